//! Split screen. Two panes lie one above the other on an upright screen, and else side by side.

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

/// One of `count` panes. Three or more stand in rows of two, and an odd last one has its row alone.
pub fn pane(screen: Rect, index: usize, count: usize) -> Rect {
    match count {
        ..=1 => screen,
        2 => panes(screen, 0.5)[index],
        _ => {
            let h = screen.h / count.div_ceil(2) as f32;
            let w = if index + 1 == count && count % 2 == 1 { screen.w } else { screen.w / 2.0 };
            Rect::new(screen.x + w * (index % 2) as f32, screen.y + h * (index / 2) as f32, w, h)
        }
    }
}

pub fn draw_dividers(ui: &mut Ui, panes: impl Iterator<Item = Rect> + Clone) {
    for (index, pane) in panes.clone().enumerate() {
        let edges =
            panes.clone().take(index).filter_map(|it| it.inset(-2.0).intersect(pane.inset(-2.0)));
        edges.for_each(|edge| ui.paint.fill(edge, 0.0, INK));
    }
}
