//! Where everything on the menu goes.

use macroquad::math::Rect;

use super::SMALL_GAP;
use crate::stage::theme::{GAP, MARGIN, TOUCH};
use crate::stage::ui::{Layout, Ui};

/// The parts that not every player has.
#[derive(Clone, Copy)]
pub struct Parts {
    pub has_continue: bool,
    pub has_friends: bool,
    pub has_offer: bool,
}

/// A part that is not there has an empty area.
#[derive(Default)]
pub struct Areas {
    /// `None` where the offer of an export has taken its place.
    pub logo: Option<Rect>,
    pub offer: Rect,
    pub continuation: Rect,
    pub daily: Rect,
    pub friends: Rect,
    pub posters: Rect,
    pub modes: [Rect; 4],
    pub player: Rect,
    pub tools: Rect,
}

fn top_row(page: &mut Rect, height: f32) -> Rect {
    page.cut_top(height + SMALL_GAP).cut_top(height)
}

fn bottom_row(page: &mut Rect, height: f32) -> Rect {
    page.cut_bottom(height + GAP).cut_bottom(height)
}

fn left_part(row: &mut Rect, width: f32) -> Rect {
    row.cut_left(width.round() + SMALL_GAP).cut_left(width.round())
}

impl Areas {
    pub fn new(ui: &Ui, Parts { has_continue, has_friends, has_offer }: Parts) -> Self {
        let mut areas = Self::default();
        let mut page =
            ui.screen.inset(MARGIN).at_most(1100.0, if ui.is_portrait() { 900.0 } else { 660.0 });
        let (is_low, is_narrow) = (ui.screen.h < 500.0, page.w < 600.0);
        let is_tight = is_narrow && page.h < 800.0;
        let row_height = if is_low || is_tight { 48.0 } else { 60.0 };
        let logo_height = (page.h * 0.14).clamp(TOUCH, 96.0);
        let offer_height = TOUCH + if page.w < 420.0 { 20.0 } else { 8.0 };

        // A small upright screen has room for the offer only in place of the name.
        let mut heading = match is_tight {
            true if has_offer => Rect::default(),
            true => top_row(&mut page, (ui.screen.h - 600.0).clamp(48.0, 80.0)),
            false => top_row(&mut page, logo_height),
        };
        if has_offer {
            areas.offer = top_row(&mut page, offer_height).at_most(560.0, f32::MAX);
        }
        // A low screen has its small buttons beside the name, and any other has them at its foot.
        areas.tools = match is_low {
            true => heading.cut_right(heading.w * 0.6 + GAP).cut_right(page.w * 0.6),
            false => bottom_row(&mut page, TOUCH).at_most(680.0, TOUCH),
        }
        .at_most(f32::MAX, TOUCH);
        areas.logo = (heading.h > 0.0).then_some(heading);

        if is_narrow {
            areas.player = bottom_row(&mut page, TOUCH);
            if has_friends {
                [areas.player, areas.friends] = areas.player.columns();
            }
            if has_continue {
                areas.continuation = top_row(&mut page, row_height);
            }
            areas.daily = top_row(&mut page, row_height);
        } else {
            let width = areas.tools.w * 0.27;
            areas.player = left_part(&mut areas.tools, width);
            let count = 1 + u8::from(has_continue) + u8::from(has_friends);
            let mut row = top_row(&mut page, row_height);
            row = row.at_most((420.0 * f32::from(count)).min(row.w - 6.0), f32::MAX);
            let width = row.w;
            if has_continue {
                let share = if has_friends { 0.33 } else { 0.45 };
                areas.continuation = left_part(&mut row, width * share);
            }
            if has_friends {
                let width =
                    (width * if has_continue && width < 800.0 { 0.17 } else { 0.27 }).round();
                areas.friends = row.cut_right(width + SMALL_GAP).cut_right(width);
            }
            areas.daily = row;
        }

        let (columns, rows) = if is_narrow { (2, 2) } else { (4, 1) };
        let modes = bottom_row(&mut page, (row_height + GAP) * rows as f32 - GAP);
        let mut cells = modes.at_most(860.0, f32::MAX).grid(columns, rows);
        areas.modes = [(); 4].map(|()| cells.next().unwrap_or_default());
        Self { posters: page, ..areas }
    }
}
