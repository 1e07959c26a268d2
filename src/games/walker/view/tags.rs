//! What floats over the animals: health bars, move counters and speech balloons.

use std::fmt::Display;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::battle::{Situation, team_color};
use super::marks::{DANGER, HEALTH, Marks};
use super::orbit::Orbit;
use super::space::Footing;
use super::{panels, portraits, proposal};
use crate::games::walker::rules::board::Piece;
use crate::games::walker::rules::components::Phase;
use crate::games::walker::rules::grid::Face;
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GOLD, INK, MARGIN, SLATE, TOUCH, WHITE, mix};
use crate::stage::ui::{Layout, Ui};

/// On the screen, just clear of the animal that stands on `footing`, whichever way up it is.
pub fn overhead(orbit: &Orbit, footing: Footing) -> Vec2 {
    let (middle, top) =
        (orbit.project(footing.raised(0.6).point), orbit.project(footing.raised(1.45).point));
    vec2(middle.x, top.y.min(middle.y - orbit.tile_width() * 0.5) - 3.0)
}

/// `expected` is the health that the previewed order would leave. The difference blinks.
pub fn health_bar(paint: &mut Painter, bar: Rect, piece: &Piece, expected: u16, time: f32) {
    let (hp, radius) = (piece.stats.hp, bar.h / 2.0);
    let part = |hp: u16| Rect {
        w: bar.w * (f32::from(hp) / f32::from(piece.stats.max_hp)).min(1.0),
        ..bar
    };
    paint.fill(bar.inset(-1.5), radius + 1.5, INK);
    if expected != hp {
        let change = if expected < hp { GOLD } else { HEALTH };
        paint.fill(
            part(hp.max(expected)),
            radius,
            mix(change, WHITE, 0.4 + 0.4 * (time * 8.0).sin()),
        );
    }
    if hp.min(expected) > 0 {
        paint.fill(part(hp.min(expected)), radius, team_color(piece.unit.team));
    }
}

fn badge(
    paint: &mut Painter,
    words: impl Display,
    centre: Vec2,
    size: f32,
    [fill, ink]: [Color; 2],
) {
    let width = (paint.text_width(&words, size) + size * 0.7).max(size * 1.35);
    let area = centred(centre, vec2(width, size * 1.35));
    paint.fill(area.inset(-1.5), size, INK);
    paint.fill(area, size, fill);
    paint.label(words, area, Text::new(size).color(ink).centred());
}

pub fn draw(
    ui: &mut Ui,
    now: &Situation,
    marks: &Marks,
    selection: &[u8],
    orbit: &Orbit,
    footings: &[Footing],
) {
    let (board, time, paint) = (&now.board, ui.idle_time(), &mut ui.paint);
    if paint.transcript.is_some() {
        for tile in board.grid.tiles().filter(|&it| orbit.sees(Footing::top(board, it))) {
            let area = centred(orbit.project(Footing::top(board, tile).point), Vec2::splat(2.0));
            paint.transcribe(format_args!("Tile {}", board.grid.name(tile)), area);
        }
    }
    if now.turn.phase != Phase::Battle {
        return;
    }
    let after = marks.proposal().map_or(board, |proposal| &proposal.after);
    let width = (orbit.tile_width() * 0.78).clamp(28.0, 64.0);
    let size = (width * 0.28).clamp(10.0, 14.0);
    let shown =
        board.pieces.iter().zip(footings).filter(|(it, at)| it.is_standing() && orbit.sees(**at));
    for (piece, &footing) in shown {
        let then = after.piece(piece.unit.number);
        // Full tags would hide a crowd, so only the units that the current order involves get one.
        let is_full = orbit.tile_width() > 85.0
            || selection.contains(&piece.unit.number)
            || marks.aim == Some(piece.tile)
            || then.stats.hp != piece.stats.hp;
        let bar = centred(overhead(orbit, footing), vec2(width, if is_full { size } else { 4.0 }));
        let body = centred(orbit.project(footing.raised(0.5).point), Vec2::splat(width));
        paint.transcribe(format_args!("{:?} {}", piece.unit.team, proposal::name(piece)), body);
        health_bar(paint, bar, piece, then.stats.hp, time);
        if !is_full {
            continue;
        }
        paint.label(piece.stats.hp, bar, Text::new(size).centred().shadowed());
        if piece.unit.team == board.turn {
            move_counter(paint, then, vec2(bar.x - size * 0.6, bar.center().y), size);
        }
        let above = vec2(bar.center().x, bar.y - 16.0);
        match i32::from(then.stats.hp) - i32::from(piece.stats.hp) {
            0 => {}
            _ if !then.is_standing() => badge(paint, "KO", above, 18.0, [DANGER, WHITE]),
            change @ ..0 => badge(paint, change, above, 18.0, [DANGER, WHITE]),
            change => badge(paint, format_args!("+{change}"), above, 18.0, [HEALTH, INK]),
        }
    }
}

/// A badge for each enemy behind the cube, in a row. Returns the face of one that is clicked.
pub fn draw_hidden(ui: &mut Ui, now: &Situation, orbit: &Orbit, row: Rect) -> Option<Face> {
    let (board, mut clicked) = (&now.board, None);
    let enemies = || board.team(now.viewpoint().other());
    let hidden = || enemies().filter(|it| !orbit.sees(Footing::top(board, it.tile)));
    let pitch = (row.w / hidden().count() as f32).min(TOUCH);
    for (index, piece) in hidden().enumerate() {
        let area = Rect { x: row.x + pitch * index as f32, w: pitch, ..row };
        let (centre, name) = (area.center(), proposal::name(piece));
        portraits::draw(&mut ui.paint, &piece.unit, centre - vec2(0.0, 4.0), pitch * 0.36);
        let bar = centred(centre + vec2(0.0, 17.0), vec2(pitch * 0.7, 3.0));
        health_bar(&mut ui.paint, bar, piece, piece.stats.hp, 0.0);
        ui.paint.transcribe(format_args!("Hidden {name}"), area);
        if ui.interact(name, area, false).clicks > 0 {
            clicked = Some(board.grid.face(piece.tile));
        }
    }
    clicked
}

/// The steps that a unit has left, on gold while it has its action.
pub fn move_counter(paint: &mut Painter, piece: &Piece, centre: Vec2, size: f32) {
    let colors = if piece.allowance.has_action { [GOLD, INK] } else { [SLATE, WHITE] };
    badge(paint, piece.allowance.steps, centre, size, colors);
}

/// A merchant speaks to whoever is selected and beside it.
pub fn draw_patter(ui: &mut Ui, now: &Situation, orbit: &Orbit, visitor: &Piece) {
    for &(tile, merchant) in now.board.merchants.iter().flatten() {
        let footing = Footing::top(&now.board, tile);
        if now.board.grid.dir_to(visitor.tile, tile).is_some() && orbit.sees(footing) {
            let words = panels::patter(merchant.trader, now.turn.round);
            balloon(
                ui,
                overhead(orbit, footing) - vec2(0.0, 14.0),
                proposal::trader_name(merchant.trader),
                words,
                14.0,
            );
        }
    }
}

/// A speech balloon whose tail points down at `tip`.
pub fn balloon(ui: &mut Ui, tip: Vec2, speaker: &str, words: &str, size: f32) {
    let (screen, paint) = (ui.screen.inset(MARGIN), &mut ui.paint);
    let widest = paint.text_width(words, size).max(paint.text_width(speaker, size));
    let width = (widest + 2.0).min(size * 16.0).min(screen.w - 24.0);
    let extent = vec2(width, paint.paragraph_height(words, width, size) + size) + vec2(24.0, 20.0);
    let corner = (tip - vec2(extent.x / 2.0, extent.y + 9.0))
        .min(screen.point() + screen.size() - extent)
        .max(screen.point());
    let area = Rect::new(corner.x, corner.y, extent.x, extent.y);
    let tail = vec2(tip.x.max(area.x + 20.0).min(area.right() - 20.0), area.bottom() - 1.0);
    paint.shadow(area, 14.0);
    paint.shape(Shape::new(centred(tail, Vec2::splat(15.0)), 2.0, WHITE).turned(0.785));
    paint.fill(area, 14.0, WHITE);
    let mut inside = Rect::new(area.x + 12.0, area.y + 9.0, width, extent.y);
    paint.label(speaker, inside.cut_top(size), Text::new(size * 0.78).color(SLATE));
    paint.paragraph(words, inside, Text::new(size).color(INK));
}
