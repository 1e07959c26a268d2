//! Split screen: two panes, one above the other on an upright screen and else side by side.

use macroquad::math::Rect;

use super::theme::INK;
use super::ui::{Layout, Ui};

/// The top or left pane, which takes `share` of the screen, and the other.
pub fn panes(mut screen: Rect, share: f32) -> [Rect; 2] {
    match screen.h > screen.w {
        true => [screen.cut_top(screen.h * share), screen],
        false => [screen.cut_left(screen.w * share), screen],
    }
}

pub fn draw_divider(ui: &mut Ui, [first, second]: [Rect; 2]) {
    ui.paint.fill(first.inset(-2.0).intersect(second.inset(-2.0)).unwrap_or_default(), 0.0, INK);
}
