//! What is painted by each plate: its slices in a row, its lid's number and its key.

use std::fmt;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, Vec3, vec2};

use super::desserts::{UNSEEN, dessert};
use super::pane::Pane;
use super::tableware::DOME_HEIGHT;
use crate::games::cake::rules::board::{Kind, PlateRules};
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{INK, PANEL, WHITE, is_light, mix, rgb};
use crate::stage::ui::{Layout, Ui};

pub fn draw(Ui { paint, input, .. }: &mut Ui, pane: &Pane, shows_tags: bool) {
    for ((plate, slices), &rules) in pane.grid.plates().zip(&pane.seen).zip(&pane.board.rules) {
        let (area, tag) = (pane.grid.area(plate), pane.grid.tag(plate));
        let kinds = slices.iter().map(|&kind| {
            fmt::from_fn(move |text| {
                if kind == UNSEEN { text.write_str("null") } else { write!(text, "{kind}") }
            })
        });
        let list = fmt::from_fn(|text| text.debug_list().entries(kinds.clone()).finish());
        paint.transcribe(
            format_args!("Table {} plate {}: {list}", pane.number + 1, plate + 1),
            area,
        );
        if shows_tags && tag.h >= 9.0 {
            let width = tag.w * f32::from(rules.room) / f32::from(pane.board.capacity);
            draw_tag(paint, centred(tag.center(), vec2(width, tag.h)), slices, rules);
        }
        let radius = (pane.grid.scale * 0.33).clamp(9.0, 20.0);
        if let Some(kind) = rules.only {
            badge(paint, vec2(area.right() - radius, area.y + radius), radius * 0.9, kind);
        }
        if rules.lid > 0 {
            let knob = pane.grid.on_screen(pane.grid.centre(plate) + Vec3::Y * (DOME_HEIGHT + 0.3));
            paint.shape(Shape::disc(knob, radius + 1.5, WHITE));
            paint.shape(Shape::disc(knob, radius, INK));
            let style = Text::new((radius * 1.35).max(13.0)).centred();
            paint.label(rules.lid, centred(knob, Vec2::splat(radius * 2.4)), style);
        }
        if pane.controls.as_ref().is_some_and(|controls| controls.cursor == Some(plate)) {
            let around = area.combine_with(tag).inset(-3.0);
            paint.shape(Shape::new(around.inset(-1.5), 21.0, INK.with_alpha(0.6)).outlined(6.0));
            paint.shape(Shape::new(around, 20.0, WHITE).outlined(3.0));
        }
        if let Some(key) = pane.controls.as_ref().and_then(|controls| controls.key_of(input, plate))
        {
            let cap =
                Rect::new(area.x - 1.5, area.y - 1.5, paint.text_width(key, 13.0) + 11.0, 19.0);
            paint.fill(cap, 6.0, PANEL);
            paint.label(key, cap, Text::new(13.0).centred());
        }
    }
}

fn ink_on(icing: Color) -> Color {
    if is_light(icing) { mix(icing, INK, 0.75) } else { WHITE }
}

/// A dessert's colour and shape, in a disc.
pub fn badge(paint: &mut Painter, centre: Vec2, radius: f32, kind: Kind) {
    let dessert = dessert(kind);
    paint.shape(Shape::disc(centre, radius + 1.5, WHITE));
    paint.shape(Shape::disc(centre, radius, dessert.icing));
    paint.icon(&dessert.glyph, centre, radius * 1.25, ink_on(dessert.icing));
}

/// From first laid to top.
fn draw_tag(paint: &mut Painter, tag: Rect, slices: &[Kind], rules: PlateRules) {
    let back = rgb(0x2a1608).with_alpha(if slices.is_empty() { 0.2 } else { 0.45 });
    paint.fill(tag, tag.h * 0.36, back);
    let mut rest = tag.inset(1.0);
    let width = rest.w / f32::from(rules.room);
    let mut runs = slices.chunk_by(Kind::eq).peekable();
    while let Some(run) = runs.next() {
        let (dessert, mut bar) = (dessert(run[0]), rest.cut_left(width * run.len() as f32));
        if runs.peek().is_none() {
            paint.fill(bar.inset(-1.5), tag.h * 0.4, WHITE);
        }
        paint.fill(bar.inset(0.5), tag.h * 0.3, dessert.icing);
        for _ in run {
            let centre = bar.cut_left(width).center();
            paint.icon(&dessert.glyph, centre, tag.h * 0.66, ink_on(dessert.icing));
        }
    }
    // A saucer's free places can be counted.
    for _ in slices.len()..rules.room.into() {
        let centre = rest.cut_left(width).center();
        paint.shape(Shape::disc(centre, tag.h * 0.1, WHITE.with_alpha(0.55)));
    }
}
