//! The menu's buttons of two lines: Continue, today's deal and the record against friends.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::SMALL_GAP;
use crate::app::progress::Friend;
use crate::games::{Daily, Game};
use crate::stage::paint::Stroke::{Fill, Line};
use crate::stage::paint::{Icon, Text, icons};
use crate::stage::theme::{GOLD, INK, SLATE, WHITE, is_light};
use crate::stage::ui::{Button, Layout, Ui};

const PADDING: f32 = 10.0;
const TITLE_SIZE: f32 = 18.0;
const NOTE_SIZE: f32 = 13.0;
const STAR_SIZE: f32 = 16.0;

static COPY: Icon = Icon(&[
    Line(&[[-0.6, 0.25], [-0.6, -0.65], [0.2, -0.65]]),
    Fill(&[[-0.15, -0.2], [0.55, -0.2], [0.55, 0.65], [-0.15, 0.65]]),
]);

struct Tile<'a> {
    title: &'a str,
    note: &'a str,
    color: Color,
    icon: &'static Icon,
    /// Out of three. With 0, none are drawn.
    stars: u32,
}

impl Tile<'_> {
    fn show(self, ui: &mut Ui, area: Rect) -> bool {
        let response = Button::new("").known_as(self.title).color(self.color).respond(ui, area);
        let ink = if is_light(self.color) { INK } else { WHITE };
        let sunk = if response.is_held { 1.0 } else { -2.0 };
        let mut face = area.at_most(area.w - 2.0 * PADDING, 36.0).offset(vec2(0.0, sunk));
        // The words come before the icon.
        let stars = if self.stars > 0 { 3.0 * STAR_SIZE } else { 0.0 };
        let heading = ui.paint.text_width(self.title, TITLE_SIZE) + stars;
        let has_room = face.w > ui.paint.text_width(self.note, NOTE_SIZE).max(heading) + 30.0;
        if has_room {
            ui.paint.icon(self.icon, face.cut_left(30.0).center() - vec2(3.0, 0.0), 22.0, ink);
        }
        let mut title = face.cut_top(21.0);
        for star in (0..3).rev().filter(|_| self.stars > 0) {
            let color = ink.with_alpha(if star < self.stars { 1.0 } else { 0.22 });
            ui.paint.icon(
                &icons::STAR,
                title.cut_right(STAR_SIZE).center(),
                STAR_SIZE - 1.0,
                color,
            );
        }
        ui.paint.label(self.title, title, Text::new(TITLE_SIZE).color(ink));
        ui.paint.label(self.note, face, Text::new(NOTE_SIZE).color(ink));
        ui.has_clicked |= response.clicks > 0;
        response.clicks > 0
    }
}

pub fn continuation(ui: &mut Ui, area: Rect, note: &str) -> bool {
    Tile { title: "Continue", note, color: GOLD, icon: &icons::PLAY, stars: 0 }.show(ui, area)
}

/// Returns whether the player wants to play it.
pub fn daily(ui: &mut Ui, mut area: Rect, game: &Game, daily: &Daily) -> bool {
    let color = game.color;
    let copy =
        daily.result.as_ref().map(|it| (it, area.cut_right(74.0 + SMALL_GAP).cut_right(74.0)));
    let title = match daily.rule {
        "" => "Today's deal".to_owned(),
        rule if area.w < 320.0 => format!("Today · {rule}"),
        rule => format!("Today's deal · {rule}"),
    };
    let wait = match daily.minutes_to_next {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    };
    let note = match daily.streak {
        0 => format!("{} · next in {wait}", game.title),
        days => format!("{days}-day streak · next in {wait}"),
    };
    let tile = Tile { title: &title, note: &note, color, icon: &icons::PLAY, stars: daily.stars };
    let is_wanted = tile.show(ui, area);
    if let Some((result, area)) = copy
        && Button::symbol("Copy result", &COPY).captioned().color(color).show(ui, area)
    {
        ui.copy(result, "Copied. It gives nothing of the deal away.");
    }
    is_wanted
}

/// Shows the wins and losses against as many of them as fit.
pub fn friends(ui: &mut Ui, area: Rect, friends: &[Friend]) -> bool {
    let mut note = String::new();
    for Friend { name, wins, losses, .. } in friends {
        let dot = if note.is_empty() { "" } else { " · " };
        let longer = format!("{note}{dot}{name} {wins}–{losses}");
        if ui.paint.text_width(&longer, NOTE_SIZE - 1.0) > area.w - 2.0 * PADDING {
            break;
        }
        note = longer;
    }
    let note = if note.is_empty() { "Your record" } else { &note };
    Tile { title: "Friends", note, color: SLATE, icon: &icons::PEOPLE, stars: 0 }.show(ui, area)
}
