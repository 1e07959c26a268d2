//! The cube unfolded into a cross, so that nothing hides behind it.

use std::f32::consts::FRAC_PI_4;

use macroquad::math::{Rect, Vec2, vec2};

use super::battle::Situation;
use super::marks::{self, Marks, effect_color};
use super::orbit::Orbit;
use super::scenery::Look;
use super::space::Footing;
use super::{portraits, sites, strikes, tags};
use crate::games::walker::rules::board::Occupant;
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::grid::{Dir, Face, Grid, Tile};
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GOLD, INK, WHITE, mix, rgb};
use crate::stage::ui::Layout;

/// Between faces, in tiles.
const SEAM: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Net {
    grid: &'static Grid,
    centre: Vec2,
    /// Where `u` grows: to the right, or downward if the cross stands upright to fit.
    across: Vec2,
    pitch: f32,
}

impl Net {
    pub fn fitted(grid: &'static Grid, area: Rect) -> Self {
        let (across, faces) =
            if area.h > area.w { (Vec2::Y, vec2(3.0, 4.0)) } else { (Vec2::X, vec2(4.0, 3.0)) };
        let pitch = (area.size() / faces / (f32::from(grid.size) + SEAM)).min_element();
        Self { grid, centre: area.center(), across, pitch }
    }

    pub fn on_screen(&self, dir: Dir) -> Vec2 {
        self.across.rotate([Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y][dir as usize])
    }

    fn cell(&self, tile: Tile) -> Rect {
        let face = match self.grid.face(tile) {
            Face::Top => vec2(-0.5, -1.0),
            Face::Left => vec2(-1.5, 0.0),
            Face::Front => vec2(-0.5, 0.0),
            Face::Right => vec2(0.5, 0.0),
            Face::Back => vec2(1.5, 0.0),
            Face::Bottom => vec2(-0.5, 1.0),
        };
        let middle = (self.grid.span().start() + self.grid.span().end()) as f32 / 2.0;
        let [u, v] = self.grid.coordinates(tile).map(|at| at as f32 - middle);
        let place = face * (f32::from(self.grid.size) + SEAM) + vec2(u, -v);
        centred(self.centre + self.across.rotate(place) * self.pitch, Vec2::splat(self.pitch))
    }

    pub fn pick(&self, point: Vec2) -> Option<Tile> {
        self.grid.tiles().find(|&tile| self.cell(tile).contains(point))
    }

    /// With an `orbit`, the faces that it does not see are dimmed.
    pub fn draw(
        &self,
        paint: &mut Painter,
        (now, look): (&Situation, &Look),
        marks: &Marks,
        selection: &[u8],
        orbit: Option<&Orbit>,
    ) {
        let board = &now.board;
        let (pitch, gap) = (self.pitch, (self.pitch * 0.05).max(0.25));
        for tile in self.grid.tiles() {
            let (area, cell) = (self.cell(tile).inset(gap), board.cell(tile));
            let mut color = look.tile_color(self.grid, tile);
            if marks.range.binary_search(&tile).is_ok() {
                color = mix(color, mix(marks.range_color, WHITE, 0.45), 0.7);
            }
            if orbit.is_some_and(|orbit| !orbit.sees(Footing::ground(self.grid, tile))) {
                color = mix(color, INK, 0.42);
            }
            paint.fill(area, pitch * 0.12, color);
            if cell.has_cube {
                paint.fill(area.inset(pitch * 0.08), pitch * 0.15, rgb(0x4a3a3a));
            } else if let Some(color) = marks.threat_color(tile) {
                paint.fill(area, pitch * 0.12, color);
                if pitch > 14.0 && cell.is_free() {
                    let style = Text::new((pitch * 0.42).max(10.0)).color(INK).centred();
                    paint.label(marks.threats[tile.index()], self.cell(tile), style);
                }
            }
            if let Some(item) = cell.item {
                let (color, corner) = match item {
                    Item::Coin => (GOLD, pitch),
                    Item::Potion => (rgb(0xff4f9a), pitch * 0.16),
                    Item::Book => (rgb(0x7a3fe0), 0.0),
                };
                paint.fill(area.inset(pitch * 0.14), corner, INK);
                paint.fill(area.inset(pitch * 0.2), corner, color);
            }
            if orbit.is_none() && paint.transcript.is_some() {
                paint.transcribe(format_args!("Map {}", self.grid.name(tile)), area);
            }
        }
        self.draw_sites(paint, now);
        self.draw_lines(paint, marks);
        for tile in self.grid.tiles() {
            let (area, radius) = (self.cell(tile), (pitch * 0.54).max(4.0));
            match board.cell(tile).occupant {
                Occupant::Unit(number) => {
                    if selection.contains(&number) {
                        paint.shape(Shape::disc(area.center(), radius * 1.2 + 1.5, GOLD));
                    }
                    paint.fill(
                        centred(area.center(), Vec2::splat(2.0 * radius + 2.0)),
                        radius * 0.6,
                        INK,
                    );
                    portraits::draw(paint, &board.piece(number).unit, area.center(), radius);
                    if pitch > 14.0 {
                        let (piece, bar) =
                            (board.piece(number), Rect { y: area.y - 3.0, h: 2.5, ..area });
                        tags::health_bar(paint, bar, piece, piece.stats.hp, 0.0);
                    }
                }
                Occupant::Merchant => {
                    paint.shape(Shape::disc(area.center(), radius, rgb(0x8e54c9)));
                    if pitch > 10.0 {
                        paint.label("$", area, Text::new(pitch * 0.75).centred());
                    }
                }
                Occupant::Nobody => {}
            }
        }
        let aim = marks.aim.map(|tile| (tile, WHITE));
        for (tile, color) in marks.targets.iter().copied().chain(aim) {
            let frame = self.cell(tile).inset(-pitch * 0.16);
            paint.shape(Shape::new(frame, pitch * 0.2, color).outlined((pitch * 0.1).max(1.0)));
        }
        if pitch > 14.0 {
            for (tile, words, colors) in
                strikes::labels(marks, marks.after.as_ref().unwrap_or(board))
            {
                tags::badge(
                    paint,
                    words,
                    self.cell(tile).center() + Vec2::Y * pitch * 0.45,
                    10.0,
                    colors,
                );
            }
        }
    }

    fn draw_sites(&self, paint: &mut Painter, now: &Situation) {
        for face in sites::held_faces(&now.board) {
            let corners = [*self.grid.span().start(), *self.grid.span().end()];
            let [low, high] = corners.map(|at| self.cell(self.grid.tile(face, at, at)));
            paint.shape(Shape::new(low.combine_with(high).inset(-1.0), 2.0, GOLD).outlined(2.0));
        }
        for (tile, site) in sites::all(now) {
            let ((icon, color), centre) = (site.look(), self.cell(tile).center());
            // It shows round a unit that stands on it.
            let radius = (self.pitch * 0.5).max(5.0)
                * if now.board.cell(tile).is_vacant() { 1.0 } else { 1.7 };
            paint.shape(Shape::disc(centre, radius + 1.0, INK));
            paint.shape(Shape::disc(centre, radius, color));
            paint.icon(icon, centre, radius * 1.4, INK);
        }
    }

    fn draw_lines(&self, paint: &mut Painter, marks: &Marks) {
        for strike in &marks.strikes {
            for tile in marks::line(self.grid, strike.from, &strike.deed) {
                let area = self.cell(tile).inset(self.pitch * 0.2);
                paint.shape(Shape::new(area, 0.0, marks::strike_color(strike)).turned(FRAC_PI_4));
            }
        }
        let mut dot = |tile, size: f32, color| {
            paint.shape(Shape::disc(self.cell(tile).center(), self.pitch * (size + 0.06), INK));
            paint.shape(Shape::disc(self.cell(tile).center(), self.pitch * size, color));
        };
        marks.shots.iter().for_each(|&(tile, color)| dot(tile, 0.26, color));
        for walk in &marks.walks {
            walk.route.iter().for_each(|&tile| dot(tile, 0.15, WHITE));
            walk.route.last().inspect(|&&tile| dot(tile, 0.32, WHITE));
        }
        if let Some((from, deed)) = marks.deed {
            let line = marks::line(self.grid, from, &deed);
            line.into_iter().for_each(|tile| dot(tile, 0.18, effect_color(deed.effect)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_that_touch_on_the_map_touch_on_the_cube() {
        let areas = [Rect::new(0.0, 0.0, 800.0, 600.0), Rect::new(0.0, 0.0, 300.0, 600.0)];
        for net in (2..=7).flat_map(|size| areas.map(|area| Net::fitted(Grid::of_size(size), area)))
        {
            let mut crossings = 0;
            for (tile, dir) in net.grid.tiles().flat_map(|tile| Dir::ALL.map(|dir| (tile, dir))) {
                let Some(next) = net.pick(net.cell(tile).center() + net.on_screen(dir) * net.pitch)
                else {
                    continue;
                };
                assert_eq!(next, net.grid.step(tile, dir).tile);
                crossings += u8::from(net.grid.face(next) != net.grid.face(tile));
            }
            assert_eq!(crossings, 10 * net.grid.size);
        }
    }
}
