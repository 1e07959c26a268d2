//! The crosshair and the bar of a charge.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::charge::{FULL_CHARGE_TICKS, MIN_CHARGE_TICKS};
use crate::stage::paint::{Painter, Shape, centred};
use crate::stage::theme::{INK, MUTED, WHITE, mix};
use crate::stage::ui::Layout;

#[derive(Clone, Copy)]
pub struct Gauge {
    pub charge_ticks: u8,
    /// With no ball in hand: the share of the wait that is left.
    pub wait: Option<f32>,
    pub color: Color,
}

impl Gauge {
    pub fn charge(self) -> f32 {
        f32::from(self.charge_ticks) / f32::from(FULL_CHARGE_TICKS)
    }

    /// With the bar over it, where the player is looking.
    pub fn crosshair(self, paint: &mut Painter, centre: Vec2) {
        for (edge, color) in [(1.0, INK.with_alpha(0.45)), (0.0, WHITE)] {
            for size in [vec2(22.0, 3.0), vec2(3.0, 22.0)] {
                paint.fill(centred(centre, size).inset(-edge), 2.5, color);
            }
        }
        if self.charge_ticks > 0 || self.wait.is_some() {
            self.bar(paint, centred(centre + vec2(0.0, -26.0), vec2(48.0, 7.0)));
        }
    }

    /// A notch marks the least charge that a throw gets. A wait drains away in grey.
    pub fn bar(self, paint: &mut Painter, track: Rect) {
        let minimum = f32::from(MIN_CHARGE_TICKS) / f32::from(FULL_CHARGE_TICKS);
        paint.fill(track, track.h, mix(INK, WHITE, 0.22).with_alpha(0.9));
        if let Some(left) = self.wait.map(|share| track.w * share) {
            return paint.fill(Rect { x: track.right() - left, w: left, ..track }, track.h, MUTED);
        }
        if self.charge_ticks > 0 {
            let filled = Rect { w: track.w * self.charge().max(minimum), ..track };
            let shine = if self.charge_ticks == FULL_CHARGE_TICKS { 0.8 } else { 0.3 };
            let top = mix(self.color, WHITE, shine);
            paint.shape(Shape::new(filled, track.h, top).fading_to(self.color));
        }
        let notch = Rect { x: track.x + track.w * minimum - 1.0, w: 2.0, ..track };
        paint.fill(notch, 0.0, WHITE.with_alpha(0.55));
    }
}
