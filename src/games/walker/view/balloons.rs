//! Speech balloons.

use macroquad::math::{Rect, Vec2, vec2};

use super::battle::Situation;
use super::orbit::Orbit;
use super::space::Footing;
use super::tags::body;
use super::words;
use crate::games::walker::rules::board::Piece;
use crate::stage::paint::{Shape, Text, centred};
use crate::stage::theme::{INK, MARGIN, SLATE, WHITE};
use crate::stage::ui::{Layout, Ui};

/// A merchant speaks to whoever is selected and beside it.
pub fn draw_patter(ui: &mut Ui, now: &Situation, orbit: &Orbit, visitor: &Piece) {
    for &(tile, merchant) in now.board.merchants.iter().flatten() {
        let footing = Footing::top(&now.board, tile);
        if now.board.grid.dir_to(visitor.tile, tile).is_some() && orbit.sees(footing) {
            let words = words::patter(merchant.trader, now.turn.round);
            let speaker = body(orbit, footing).inset(-6.0);
            balloon(ui, speaker, words::trader_name(merchant.trader), words, 14.0);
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
