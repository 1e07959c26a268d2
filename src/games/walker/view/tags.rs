//! What floats over the animals: health bars and move counters.

use std::fmt::Display;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::battle::{Situation, team_color};
use super::marks::{HEALTH, MAGIC, Marks};
use super::orbit::Orbit;
use super::scene::Diorama;
use super::sites::{self, Site};
use super::space::Footing;
use super::{portraits, strikes, words};
use crate::games::walker::rules::board::Piece;
use crate::games::walker::rules::components::{Phase, Team};
use crate::games::walker::rules::grid::Face;
use crate::sim::TICKS_PER_SECOND;
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GOLD, INK, SLATE, TOUCH, WHITE, mix};
use crate::stage::ui::{Layout, Ui};

/// On the screen, just clear of the animal that stands on `footing`, whichever way up it is.
pub fn overhead(orbit: &Orbit, footing: Footing) -> Vec2 {
    let (middle, top) =
        (orbit.project(footing.raised(0.6).point), orbit.project(footing.raised(1.45).point));
    vec2(middle.x, top.y.min(middle.y - orbit.tile_width() * 0.5) - 3.0)
}

/// What an animal takes of the screen.
pub fn body(orbit: &Orbit, footing: Footing) -> Rect {
    let part = |height| {
        centred(orbit.project(footing.raised(height).point), Vec2::splat(0.8 * orbit.tile_width()))
    };
    part(0.3).combine_with(part(0.95))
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
            mix(change, INK, 0.3 + 0.15 * (time * 8.0).sin()),
        );
    }
    if hp.min(expected) > 0 {
        paint.fill(part(hp.min(expected)), radius, team_color(piece.unit.team));
    }
}

pub fn badge(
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
    diorama: &Diorama,
) {
    let (board, time, paint) = (&now.board, ui.idle_time(), &mut ui.paint);
    if paint.transcript.is_some() {
        for tile in board.grid.tiles().filter(|&it| orbit.sees(Footing::top(board, it))) {
            let area = centred(orbit.project(Footing::top(board, tile).point), Vec2::splat(2.0));
            paint.transcribe(format_args!("Tile {}", board.grid.name(tile)), area);
        }
    }
    if !matches!(now.turn.phase, Phase::Battle | Phase::Striking) {
        return;
    }
    let after = marks.after.as_ref().unwrap_or(board);
    let width = (orbit.tile_width() * 0.78).clamp(28.0, 64.0);
    let size = (width * 0.28).clamp(10.0, 14.0);
    draw_sites(paint, now, orbit, size);
    let shown = board.pieces.iter().zip(&diorama.footings);
    for (piece, &footing) in shown.filter(|(it, at)| it.is_standing() && orbit.sees(**at)) {
        let (then, stature) = (after.piece(piece.unit.number), diorama.stature(&piece.unit));
        // Full tags would hide a crowd, so only the units that the current order involves get one.
        let is_plain = !board.script.announces;
        let is_full = (is_plain && (orbit.tile_width() > 85.0 || selection == [piece.unit.number]))
            || stature > 1.0
            || marks.aim == Some(piece.tile)
            || then.stats.hp != piece.stats.hp;
        let top = overhead(orbit, footing.raised(stature - 1.0));
        // Where enemies announce, every plan counts on their health.
        let has_number = is_full || (board.script.announces && piece.unit.team == Team::Red);
        let extent = match (is_full, has_number) {
            (true, _) => vec2(width * stature, size),
            (_, true) => vec2(28.0, 10.0),
            _ => vec2(width * 0.8, 4.0),
        };
        let bar = centred(top, extent);
        let body = centred(orbit.project(footing.raised(0.5).point), Vec2::splat(width));
        paint.transcribe(format_args!("{:?} {}", piece.unit.team, words::name(piece)), body);
        health_bar(paint, bar, piece, then.stats.hp, time);
        if has_number {
            paint.label(piece.stats.hp, bar, Text::new(bar.h).centred().shadowed());
        }
        if !is_full {
            continue;
        }
        if board.takes_orders(piece) && now.contest.is_none() && !board.announces(piece) {
            move_counter(paint, then, vec2(bar.x - size * 0.6, bar.center().y), size);
        }
        let above = vec2(bar.center().x, bar.y - 16.0);
        match i32::from(then.stats.hp) - i32::from(piece.stats.hp) {
            0 => {}
            _ if !then.is_standing() => badge(paint, "KO", above, 18.0, [GOLD, INK]),
            change @ ..0 => badge(paint, change, above, 18.0, [GOLD, INK]),
            change => badge(paint, format_args!("+{change}"), above, 18.0, [HEALTH, INK]),
        }
    }
    if let Some(stall) = board.ward().map(|it| Footing::top(board, it)).filter(|&it| orbit.sees(it))
    {
        let (bar, hp) =
            (centred(overhead(orbit, stall), vec2(width, size)), board.mission.merchant_hp);
        let share = f32::from(hp) / f32::from(board.script.merchant_hp.unwrap_or(hp));
        paint.fill(bar.inset(-1.5), size, INK);
        paint.fill(Rect { w: bar.w * share.min(1.0), ..bar }, size, MAGIC);
        paint.label(hp, bar, Text::new(size).centred().shadowed());
        paint.transcribe("Merchant", body(orbit, stall));
    }
    strikes::draw_arrows(paint, marks, after, orbit, time);
    strikes::draw_labels(paint, marks, after, orbit, size);
}

/// Who is about to come, and how soon the star lands.
fn draw_sites(paint: &mut Painter, now: &Situation, orbit: &Orbit, size: f32) {
    for (tile, site) in sites::all(now) {
        let footing = Footing::top(&now.board, tile);
        if !orbit.sees(footing) {
            continue;
        }
        let (centre, (icon, color)) = (orbit.project(footing.point), site.look());
        paint.transcribe(site.name(), centred(centre, Vec2::splat(size)));
        match site {
            Site::Star(ticks @ 1..) => {
                badge(
                    paint,
                    u32::from(ticks).div_ceil(TICKS_PER_SECOND),
                    centre,
                    size,
                    [GOLD, INK],
                );
            }
            Site::Arrival(unit) if now.board.cell(tile).is_vacant() => {
                portraits::draw(
                    paint,
                    &now.board.piece(unit).unit,
                    centre - vec2(0.0, size * 1.3),
                    size * 0.8,
                );
                paint.icon(icon, centre + vec2(0.0, size * 0.2), size * 1.3, WHITE);
            }
            Site::Lair => paint.icon(icon, centre, size * 1.8, mix(color, WHITE, 0.8)),
            _ => {}
        }
    }
}

/// A badge for each site and enemy behind the cube, as many as fit. Returns the face of one that is
/// clicked.
pub fn draw_hidden(ui: &mut Ui, now: &Situation, orbit: &Orbit, room: Rect) -> Option<Face> {
    let (board, mut clicked) = (&now.board, None);
    let is_hidden = |tile| !orbit.sees(Footing::top(board, tile));
    let (pitch, columns) = (TOUCH, ((room.w / TOUCH) as usize).max(1));
    let mut cells = (0..((room.h / TOUCH) as usize).min(2) * columns).map(|index| {
        Rect { w: pitch, h: pitch, ..room }
            .offset(vec2((index % columns) as f32, (index / columns) as f32) * pitch)
    });
    let mut offer = |ui: &mut Ui, name, area, tile| {
        ui.paint.transcribe(format_args!("Hidden {name}"), area);
        if ui.interact(name, area, false).clicks > 0 {
            clicked = Some(board.grid.face(tile));
        }
    };
    for ((tile, site), area) in sites::all(now).filter(|it| is_hidden(it.0)).zip(&mut cells) {
        let (icon, color) = site.look();
        ui.paint.shape(Shape::disc(area.center(), pitch * 0.4, color));
        ui.paint.icon(icon, area.center(), pitch * 0.48, INK);
        offer(ui, site.name(), area, tile);
    }
    let enemies = board.team(now.viewpoint().other()).filter(|it| is_hidden(it.tile));
    for (piece, area) in enemies.zip(cells) {
        portraits::draw(&mut ui.paint, &piece.unit, area.center() - vec2(0.0, 4.0), pitch * 0.36);
        let bar = centred(area.center() + vec2(0.0, 17.0), vec2(pitch * 0.7, 3.0));
        health_bar(&mut ui.paint, bar, piece, piece.stats.hp, 0.0);
        offer(ui, words::name(piece), area, piece.tile);
    }
    clicked
}

/// The steps that a unit has left, on gold while it has its action.
pub fn move_counter(paint: &mut Painter, piece: &Piece, centre: Vec2, size: f32) {
    let colors = if piece.allowance.has_action { [GOLD, INK] } else { [SLATE, WHITE] };
    badge(paint, piece.allowance.steps, centre, size, colors);
}
