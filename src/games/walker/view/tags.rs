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
        if board.takes_orders(piece) {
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

/// A badge for each enemy behind the cube, as many as fit. Returns the face of one that is clicked.
pub fn draw_hidden(ui: &mut Ui, now: &Situation, orbit: &Orbit, room: Rect) -> Option<Face> {
    let (board, mut clicked) = (&now.board, None);
    let enemies = || board.team(now.viewpoint().other());
    let hidden = || enemies().filter(|it| !orbit.sees(Footing::top(board, it.tile)));
    let (pitch, columns) = (TOUCH, ((room.w / TOUCH) as usize).max(1));
    let rows = ((room.h / TOUCH) as usize).min(2);
    for (index, piece) in hidden().take(rows * columns).enumerate() {
        let place = vec2((index % columns) as f32, (index / columns) as f32) * pitch;
        let area = Rect { w: pitch, h: pitch, ..room }.offset(place);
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
            let speaker = body(orbit, footing).inset(-6.0);
            balloon(ui, speaker, proposal::trader_name(merchant.trader), words, 14.0);
        }
    }
}

/// Above `body` if there is room, and otherwise on whichever side hides least of it.
fn beside(body: Rect, size: Vec2, screen: Rect) -> Rect {
    let reach = (body.size() + size) / 2.0 + 9.0;
    let places = [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X].map(|side| {
        let corner = body.center() + side * reach - size / 2.0;
        let corner = corner.min(screen.point() + screen.size() - size).max(screen.point());
        Rect::new(corner.x, corner.y, size.x, size.y)
    });
    let hidden = |place: &Rect| place.intersect(body).map_or(0, |it| (it.w * it.h) as u32);
    places.into_iter().min_by_key(hidden).unwrap_or(body)
}

/// A speech balloon whose tail points at `body`.
pub fn balloon(ui: &mut Ui, body: Rect, speaker: &str, words: &str, size: f32) {
    let (screen, paint) = (ui.screen.inset(MARGIN), &mut ui.paint);
    let widest = paint.text_width(words, size).max(paint.text_width(speaker, size));
    let width = (widest + 2.0).min(size * 16.0).min(screen.w - 24.0);
    let width = width.min(if screen.h < 400.0 { screen.w * 0.34 } else { width });
    let extent = vec2(width, paint.paragraph_height(words, width, size) + size) + vec2(24.0, 20.0);
    let area = beside(body, extent, screen);
    let nearest =
        |within: Rect| body.center().max(within.point()).min(within.point() + within.size());
    let is_beside = (area.y..area.bottom()).contains(&body.center().y);
    let (edge, clear_of_corners) = (nearest(area.inset(1.0)), nearest(area.inset(20.0)));
    let tail =
        if is_beside { edge.with_y(clear_of_corners.y) } else { edge.with_x(clear_of_corners.x) };
    paint.shadow(area, 14.0);
    paint.shape(Shape::new(centred(tail, Vec2::splat(15.0)), 2.0, WHITE).turned(0.785));
    paint.fill(area, 14.0, WHITE);
    let mut inside = Rect::new(area.x + 12.0, area.y + 9.0, width, extent.y);
    paint.label(speaker, inside.cut_top(size), Text::new(size * 0.78).color(SLATE));
    paint.paragraph(words, inside, Text::new(size).color(INK));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_balloon_never_covers_its_speaker() {
        for (screen, balloon, body) in [
            (vec2(336.0, 616.0), vec2(312.0, 130.0), vec2(90.0, 140.0)),
            (vec2(616.0, 336.0), vec2(233.0, 180.0), vec2(90.0, 140.0)),
        ] {
            let screen = Rect::new(0.0, 0.0, screen.x, screen.y);
            for step in 0..121_u8 {
                let place = vec2((step % 11).into(), (step / 11).into()) / 10.0 * screen.size();
                let area = beside(centred(place, body), balloon, screen);
                assert!(!area.overlaps(&centred(place, body)), "{place} in {screen:?}");
                assert_eq!(area.combine_with(screen), screen);
            }
        }
    }
}
