//! How large the interface is drawn.

use std::cell::Cell;

use macroquad::math::Vec2;
use macroquad::miniquad::window;

use crate::stage::InterfaceSize;

/// Layouts are made for screens from the first size to the second, long side first. Outside
/// that, the whole interface shrinks or grows.
const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);
const LARGEST: Vec2 = Vec2::new(1280.0, 720.0);

thread_local! {
    /// Like the window's size, it is fixed for a frame and needed by all that draws.
    static SIZE: Cell<InterfaceSize> = const { Cell::new(InterfaceSize::Normal) };
}

pub(super) fn set_size(size: InterfaceSize) {
    SIZE.set(size);
}

/// Device pixels to one unit of the interface.
pub fn pixels_per_unit() -> f32 {
    in_this_window(SIZE.get())
}

/// Whether the window is large enough to show `size` in full.
pub fn has_room_for(size: InterfaceSize) -> bool {
    in_this_window(size) >= in_this_window(InterfaceSize::Normal) * size.factor()
}

fn in_this_window(size: InterfaceSize) -> f32 {
    scale(window::screen_size().into(), window::dpi_scale(), size)
}

/// It grows only as far as leaves the layouts their smallest screen, and on a screen that is
/// smaller than that it has shrunk enough already.
fn scale(pixels: Vec2, density: f32, size: InterfaceSize) -> f32 {
    let sides = Vec2::new(pixels.max_element(), pixels.min_element()).max(Vec2::ONE);
    let [least, most] = [LARGEST, SMALLEST].map(|layout| (sides / layout).min_element());
    (density.max(least) * size.factor()).min(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_size_leaves_less_than_the_smallest_layout() {
        use InterfaceSize::*;
        let scales = |width, height, density| {
            [Small, Normal, Large, Huge].map(|it| scale(Vec2::new(width, height), density, it))
        };
        assert_eq!(scales(1280.0, 720.0, 1.0), [0.85, 1.0, 1.25, 1.6]);
        assert_eq!(scales(2560.0, 1440.0, 1.0), [1.7, 2.0, 2.5, 3.2]);
        assert_eq!(scales(720.0, 1280.0, 2.0), [1.7, 2.0, 2.0, 2.0]);
        assert_eq!(scales(320.0, 180.0, 1.0), [0.5; 4]);
    }
}
