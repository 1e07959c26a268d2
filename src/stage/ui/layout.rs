//! Laying out by cutting pieces off a rectangle.

use macroquad::math::{Rect, Vec2};

use crate::stage::paint::centred;
use crate::stage::theme::GAP;

pub trait Layout: Sized {
    fn inset(self, by: f32) -> Rect;
    /// Each `cut` returns a strip from that side, and leaves the rest.
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Equal cells with a [`GAP`] between them, row by row.
    fn grid(self, columns: usize, rows: usize) -> impl Iterator<Item = Rect>;
    /// The middle of it, no larger than this.
    fn at_most(self, width: f32, height: f32) -> Rect;

    fn columns<const N: usize>(self) -> [Rect; N] {
        let mut cells = self.grid(N, 1);
        [(); N].map(|()| cells.next().unwrap_or_default())
    }

    fn rows<const N: usize>(self) -> [Rect; N] {
        let mut cells = self.grid(1, N);
        [(); N].map(|()| cells.next().unwrap_or_default())
    }
}

impl Layout for Rect {
    fn inset(self, by: f32) -> Rect {
        centred(self.center(), (self.size() - 2.0 * by).max(Vec2::ZERO))
    }

    fn cut_top(&mut self, height: f32) -> Rect {
        let strip = Rect { h: height, ..*self };
        *self = Rect { y: self.y + height, h: self.h - height, ..*self };
        strip
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        self.h -= height;
        Rect { y: self.bottom(), h: height, ..*self }
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let strip = Rect { w: width, ..*self };
        *self = Rect { x: self.x + width, w: self.w - width, ..*self };
        strip
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        self.w -= width;
        Rect { x: self.right(), w: width, ..*self }
    }

    fn grid(self, columns: usize, rows: usize) -> impl Iterator<Item = Rect> {
        let pitch = (self.size() + GAP) / Vec2::new(columns as f32, rows as f32);
        (0..columns * rows).map(move |cell| {
            let corner =
                self.point() + pitch * Vec2::new((cell % columns) as f32, (cell / columns) as f32);
            Rect::new(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
        })
    }

    fn at_most(self, width: f32, height: f32) -> Rect {
        centred(self.center(), self.size().min(Vec2::new(width, height)))
    }
}
