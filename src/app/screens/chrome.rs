//! What the menus have in common: the backdrop and the frame of a page.

use macroquad::math::{Rect, Vec2, vec2};

use crate::games::{Game, Mode};
use crate::stage::input::KeyCode;
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{BLUE, GAP, MARGIN, MUTED, SLATE, TEAL, TOUCH, WHITE, rgb};
use crate::stage::ui::{Button, Layout, Ui};

pub const PADDING: f32 = 16.0;

pub fn backdrop(ui: &mut Ui) {
    let screen = ui.screen;
    ui.paint.shape(Shape::new(screen.inset(-2.0), 0.0, rgb(0x2b2270)).fading_to(rgb(0x2a6fd0)));
    let mut rng = fastrand::Rng::with_seed(11);
    for index in 0..14 {
        let place = vec2((index as f32 + rng.f32()) / 14.0, rng.f32()) * screen.size();
        let size = 36.0 + rng.f32() * 110.0;
        let tile =
            Shape::new(centred(place, Vec2::splat(size)), size * 0.22, WHITE.with_alpha(0.075));
        ui.paint.shape(tile.fading_to(WHITE.with_alpha(0.02)).turned(rng.f32() - 0.5));
    }
}

/// A card with a heading, in the middle of the screen.
pub struct Page {
    /// As large as was asked for, if the screen has room.
    pub body: Rect,
    back: Rect,
}

impl Page {
    pub fn begin(ui: &mut Ui, title: &str, body: Vec2) -> Self {
        backdrop(ui);
        Self::without_backdrop(ui, title, body)
    }

    pub fn without_backdrop(ui: &mut Ui, title: &str, body: Vec2) -> Self {
        let size = body + 2.0 * PADDING + vec2(0.0, TOUCH + GAP);
        let card = ui.screen.inset(MARGIN).at_most(size.x, size.y);
        ui.card(card);
        let mut body = card.inset(PADDING);
        let mut heading = body.cut_top(TOUCH);
        body.cut_top(GAP);
        let back = heading.cut_left(TOUCH);
        heading.cut_right(TOUCH);
        ui.paint.label(title, heading.inset(8.0), Text::new(26.0).centred());
        Self { body, back }
    }

    /// Adds the back button last, so that the keyboard starts in the body. Returns whether the
    /// player wants to go back.
    pub fn end(self, ui: &mut Ui) -> bool {
        Button::symbol("Back", &icons::BACK).show(ui, self.back)
            || ui.input.pressed(KeyCode::Escape)
    }
}

/// Returns whether the player gives up.
pub fn waiting_page(ui: &mut Ui, title: &str, words: &str) -> bool {
    let mut page = Page::begin(ui, title, vec2(380.0, 130.0));
    waiting_dots(ui, page.body.cut_bottom(30.0).center());
    let height = ui.paint.paragraph_height(words, page.body.w, 17.0);
    let style = Text::new(17.0).color(MUTED).centred();
    ui.paint.paragraph(words, page.body.at_most(page.body.w, height), style);
    page.end(ui)
}

/// Three dots that say "wait".
pub fn waiting_dots(ui: &mut Ui, centre: Vec2) {
    for index in [-1.0, 0.0, 1.0] {
        let lift = (ui.idle_time() * 6.0 - index).sin().max(0.0);
        ui.paint.shape(Shape::disc(centre + vec2(index * 16.0, -5.0 * lift), 4.5, MUTED));
    }
}

/// A page with a button for each mode. Returns the one picked, and whether to go back.
pub fn pick_mode(
    ui: &mut Ui,
    game: &Game,
    modes: &[&'static Mode],
) -> (Option<&'static Mode>, bool) {
    let count = modes.len();
    let page = Page::begin(ui, game.title, vec2(380.0, count as f32 * (56.0 + GAP) - GAP));
    let mut picked = None;
    for (&mode, cell) in modes.iter().zip(page.body.grid(1, count)) {
        picked = Button::new(mode.name).color(BLUE).show(ui, cell).then_some(mode).or(picked);
    }
    (picked, page.end(ui))
}

/// Whether the players pick their teams.
pub fn draft_button(ui: &mut Ui, area: Rect, is_on: &mut bool) {
    *is_on ^= Button::new("Draft").color(if *is_on { TEAL } else { SLATE }).show(ui, area);
    if *is_on {
        ui.tick_badge(area);
    }
}
