//! The pieces that the HUDs and the sheets are built from.

use std::fmt::Display;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::layout::SPACE;
use super::{portraits, tags, words};
use crate::games::walker::rules::board::Piece;
use crate::stage::input::KeyCode;
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GAP, GOLD, INK, MARGIN, PANEL, WHITE, mix};
use crate::stage::ui::{Layout, Ui};

const NOTICE_SECONDS: f32 = 2.2;

/// Why something was not done. It shows for a moment.
#[derive(Default)]
pub struct Notice(Option<(String, f32)>);

impl Notice {
    pub fn show(&mut self, words: String) {
        self.0 = Some((words, NOTICE_SECONDS));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.0.take_if(|(_, left)| *left <= 0.0);
    }

    pub fn words(&self) -> Option<&String> {
        self.0.as_ref().map(|(words, _)| words)
    }
}

/// A card in the middle of a dimmed screen. Returns its inside.
pub fn sheet(ui: &mut Ui, width: f32, height: f32) -> Rect {
    ui.scrim();
    let card = ui.screen.inset(MARGIN).at_most(width, height + 22.0);
    ui.card(card);
    card.inset(11.0)
}

pub fn next_row(body: &mut Rect, height: f32) -> Rect {
    let row = body.cut_top(height);
    body.cut_top(GAP);
    row
}

/// Cuts the next button off the left of a row.
pub fn next_cell(row: &mut Rect, width: f32) -> Rect {
    let cell = row.cut_left(width);
    row.cut_left(SPACE);
    cell
}

pub fn is_shifted(ui: &Ui) -> bool {
    ui.input.is_down(KeyCode::LeftShift) || ui.input.is_down(KeyCode::RightShift)
}

pub fn draw_coins(paint: &mut Painter, mut area: Rect, coins: u16) {
    let coin = area.cut_left(20.0).center();
    paint.shape(Shape::disc(coin, 8.0, GOLD));
    paint.shape(Shape::disc(coin, 5.0, mix(GOLD, INK, 0.3)).outlined(1.5));
    paint.label(coins, area, Text::new(17.0).color(GOLD));
}

pub fn caption_size(ui: &Ui) -> f32 {
    if ui.screen.size().min_element() > 500.0 { 17.0 } else { 14.0 }
}

/// It stands on the lower edge of `room`.
pub fn draw_caption(ui: &mut Ui, room: Rect, words: &dyn Display, [fill, ink]: [Color; 2]) {
    let size = caption_size(ui);
    ui.paint.spell(words, |paint, words| {
        let extent = paint.paragraph_size(words, room.w - 24.0, size);
        let text = centred(vec2(room.center().x, room.bottom() - extent.y / 2.0 - 5.0), extent);
        paint.fill(centred(text.center(), text.size() + vec2(24.0, 10.0)), 14.0, fill);
        paint.paragraph(words, text, Text::new(size).color(ink).centred());
    });
}

/// Returns whether it is clicked, and the place for a badge on it.
pub fn draw_card(
    ui: &mut Ui,
    card: Rect,
    piece: &Piece,
    expected_hp: u16,
    is_selected: bool,
) -> (bool, Vec2) {
    ui.paint.fill(card, 12.0, PANEL);
    let rim = if is_selected { (GOLD, 2.5) } else { (WHITE.with_alpha(0.14), 1.0) };
    ui.paint.shape(Shape::new(card, 12.0, rim.0).outlined(rim.1));
    let mut inside = card.inset(6.0);
    let (face, bar);
    if card.w > 133.0 {
        face = inside.cut_left(inside.h);
        inside.cut_left(9.0);
        ui.paint.label(words::name(piece), inside.cut_top(20.0), Text::new(14.0));
        bar = inside.at_most(inside.w - 3.0, 13.0);
    } else {
        bar = inside.cut_bottom(11.0).at_most(inside.w - 3.0, 11.0);
        face = inside.at_most(26.0, 26.0).offset(vec2(-5.0, -1.5));
    }
    portraits::draw(&mut ui.paint, &piece.unit, face.center(), face.h / 2.0);
    let time = ui.idle_time();
    tags::health_bar(&mut ui.paint, bar, piece, expected_hp, time);
    ui.paint.label(piece.stats.hp, bar, Text::new(bar.h).centred().shadowed());
    if !piece.is_standing() {
        ui.paint.fill(card, 12.0, INK.with_alpha(0.65));
    }
    ui.paint.transcribe(format_args!("Card {}", words::name(piece)), card);
    (ui.interact("card", card, false).clicks > 0, vec2(face.center().x + 18.0, face.y + 3.0))
}

/// The cells of `count` cards in a row.
pub fn card_cells(mut row: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width = ((row.w + SPACE) / count as f32 - SPACE).min(176.0);
    (0..count).map(move |_| next_cell(&mut row, width))
}
