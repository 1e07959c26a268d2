//! Messages that show for a while and need no answer.

use macroquad::math::{Rect, vec2};

use super::Layout;
use crate::stage::paint::{Painter, Text, centred};
use crate::stage::theme::{INK, MARGIN, WHITE};

const SIZE: f32 = 16.0;
const PADDING: f32 = 12.0;
const MAX_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// Each message, and how many seconds it has left.
    shown: Vec<(String, f32)>,
}

impl Notices {
    pub fn add(&mut self, message: String) {
        self.shown.retain(|(other, _)| *other != message);
        if self.shown.len() == MAX_SHOWN {
            self.shown.remove(0);
        }
        let reading_time = 2.0 + message.len() as f32 / 18.0;
        self.shown.push((message, reading_time));
    }

    pub fn draw(&mut self, paint: &mut Painter, screen: Rect, delta: f32) {
        // Above the controls that lie along the bottom.
        let mut bottom = screen.bottom() - (screen.h * 0.2).min(130.0);
        for (message, seconds_left) in self.shown.iter_mut().rev() {
            *seconds_left -= delta;
            let room = screen.w.min(540.0) - 2.0 * (MARGIN + PADDING);
            let size = paint.paragraph_size(message, room, SIZE) + 2.0 * PADDING;
            let area = centred(vec2(screen.center().x, bottom - size.y / 2.0), size);
            let opacity = (*seconds_left * 4.0).clamp(0.0, 1.0);
            paint.fill(area, 14.0, WHITE.with_alpha(0.96 * opacity));
            paint.paragraph(
                message,
                area.inset(PADDING),
                Text::new(SIZE).color(INK.with_alpha(opacity)).centred(),
            );
            bottom = area.y - 6.0;
        }
        self.shown.retain(|(_, seconds_left)| *seconds_left > 0.0);
    }
}
