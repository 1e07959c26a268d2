//! The game's own menu: levels, deals, the gallery, the leaderboards and options.

mod gallery;
mod pages;
mod shared;
mod sharing;

use macroquad::math::Rect;

pub use self::gallery::Photos;
use self::shared::SharedBoard;
use super::sitting::Sitting;
use super::symbols::{CALENDAR, CLOSE, GRID, PODIUM, SLIDERS};
use crate::games::cake::progress::{CHAPTER_LEVELS, Origin};
use crate::sim::Setup;
use crate::sim::replay::Replay;
use crate::stage::Stage;
use crate::stage::input::KeyCode;
use crate::stage::paint::{Icon, icons};
use crate::stage::theme::{GAP, GOLD, MARGIN, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Levels,
    Deals,
    Gallery,
    Leaders,
    Options,
}

static TABS: [(Page, &str, &Icon); 5] = [
    (Page::Levels, "Levels", &GRID),
    (Page::Deals, "Deals", &CALENDAR),
    (Page::Gallery, "Gallery", &icons::PICTURE),
    (Page::Leaders, "Leaderboard", &PODIUM),
    (Page::Options, "Options", &SLIDERS),
];

/// Which leaderboard is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Level,
    Overall,
    Shared,
}

pub enum Outcome {
    Close,
    Play(Setup),
    Watch(Replay),
}

pub struct Menu {
    page: Page,
    chapter: u32,
    scope: Scope,
    shared: SharedBoard,
    typed_id: String,
    typed_name: String,
}

impl Menu {
    pub fn new(sitting: &Sitting) -> Self {
        let level = match sitting.origin {
            Origin::Campaign(index) | Origin::Own { index, .. } => index,
            Origin::Deal(_) => sitting.progress.next_level().unwrap_or(0),
        };
        Self {
            page: if matches!(sitting.origin, Origin::Deal(_)) {
                Page::Deals
            } else {
                Page::Levels
            },
            chapter: level.min(sitting.levels.count() - 1) / CHAPTER_LEVELS,
            scope: Scope::Level,
            shared: SharedBoard::new(sitting),
            typed_id: String::new(),
            typed_name: String::new(),
        }
    }

    pub fn at_shared_board(sitting: &Sitting) -> Self {
        Self { page: Page::Leaders, scope: Scope::Shared, ..Self::new(sitting) }
    }

    /// `corner` is taken by the pause button.
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        sitting: &mut Sitting,
        photos: &mut Photos,
        corner: Rect,
    ) -> Option<Outcome> {
        let ui = &mut stage.ui;
        ui.scrim();
        let mut room = ui.screen.inset(MARGIN);
        let card = if ui.is_portrait() {
            room.cut_top(corner.h + GAP);
            let card = room.at_most(460.0, 580.0);
            let is_short = matches!(self.page, Page::Deals | Page::Options);
            Rect { h: if is_short { card.h.min(380.0) } else { card.h }, ..card }
        } else {
            room.at_most((room.w - 2.0 * (TOUCH + GAP)).min(760.0), 440.0)
        };
        ui.card(card);
        let mut body = card.inset(11.0);
        let cells: [Rect; 6] = body.cut_top(TOUCH + 4.0).columns();
        body.cut_top(GAP);
        for (&(page, name, icon), cell) in TABS.iter().zip(cells) {
            let tab = if cell.w > 110.0 { Button::new(name) } else { Button::symbol(name, icon) };
            if tab.color(if page == self.page { GOLD } else { SLATE }).show(ui, cell) {
                self.page = page;
            }
        }
        if Button::symbol("Close", &CLOSE)
            .round()
            .show(ui, cells[5].at_most(TOUCH + 4.0, TOUCH + 4.0))
            || ui.input.pressed(KeyCode::Escape)
        {
            return Some(Outcome::Close);
        }
        match self.page {
            Page::Levels => return self.levels(stage, sitting, photos, body).map(Outcome::Play),
            Page::Deals => return self.deals(ui, sitting, body).map(Outcome::Play),
            Page::Gallery => gallery::draw(stage, &sitting.progress, photos, body),
            Page::Leaders => return self.leaders(stage, sitting, body),
            Page::Options => self.options(stage, sitting, body),
        }
        None
    }
}
