//! The queue of guests above the plates, each with the cake that they want over their head.

use macroquad::math::{Rect, Vec2, Vec3, vec2};

use super::desserts::dessert;
use super::layout::Grid;
use super::scene::TableScene;
use super::tags;
use crate::games::cake::rules::board::{Board, Kind};
use crate::stage::motion::approach;
use crate::stage::paint::{Painter, Shape};
use crate::stage::render::Instance;
use crate::stage::theme::{GOLD, INK, WHITE, rgb};

const FURS: [u32; 5] = [0xc98d56, 0xf2e3c8, 0x8a5a3a, 0xb9b4bd, 0xe8b070];

pub struct Queue {
    orders: Vec<Kind>,
    /// How many have been served, and how far the queue has shuffled up for them.
    served: usize,
    shuffled: f32,
}

impl Queue {
    pub fn new(deal: &Board) -> Self {
        Self { orders: deal.orders.clone(), served: 0, shuffled: 0.0 }
    }

    /// Returns whether a guest has just been served.
    pub fn follow(&mut self, board: &Board, seconds: f32, is_calm: bool) -> bool {
        let served = self.orders.len() - board.orders.len();
        self.shuffled +=
            (served as f32 - self.shuffled) * if is_calm { 1.0 } else { approach(3.0, seconds) };
        std::mem::replace(&mut self.served, served) < served
    }

    /// Each guest in sight: their number, where their feet are, and their width. One who has been served
    /// hops and shrinks away.
    fn places(&self, strip: Rect) -> impl Iterator<Item = (usize, Vec2, f32)> {
        let pitch = (strip.w / self.orders.len() as f32).min(strip.h * 0.55);
        let left = strip.center().x - pitch * (self.orders.len() as f32 - 1.0) / 2.0;
        (0..self.orders.len()).filter_map(move |guest| {
            let place = guest as f32 - self.shuffled;
            let gone = (-place).max(0.0);
            let hop = 1.6 * pitch * gone * (1.0 - gone);
            let feet = vec2(left + pitch * place.max(0.0), strip.bottom() - 0.22 * pitch - hop);
            (gone < 0.95).then_some((guest, feet, pitch * (1.0 - gone * gone)))
        })
    }

    pub fn add_to(&self, scene: &mut TableScene, grid: &Grid, strip: Rect) {
        for (guest, feet, width) in self.places(strip) {
            let at = grid.under(feet, 0.0).unwrap_or(Vec3::ZERO);
            let fur = rgb(FURS[guest % FURS.len()]);
            scene.add_guest(Instance::at(at).sized(0.95 * width / grid.scale).colored(fur));
        }
    }

    pub fn draw_orders(&self, paint: &mut Painter, strip: Rect) {
        for (guest, feet, width) in self.places(strip).filter(|place| place.0 >= self.served) {
            let is_next = guest == self.served;
            let radius = width * if is_next { 0.4 } else { 0.33 };
            let centre = feet - vec2(0.0, 1.12 * width);
            paint.shape(Shape::disc(centre + Vec2::Y * 1.15 * radius, 0.24 * radius, WHITE));
            if is_next {
                paint.shape(Shape::disc(centre, radius + 4.5, INK));
                paint.shape(Shape::disc(centre, radius + 3.5, GOLD));
                paint.transcribe(
                    format_args!("Next guest: {}", dessert(self.orders[guest]).name),
                    strip,
                );
            }
            tags::badge(paint, centre, radius, self.orders[guest]);
        }
    }
}
