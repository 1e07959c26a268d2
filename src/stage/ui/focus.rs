//! Moving between widgets with Tab, the arrow keys and a gamepad.

use macroquad::math::Vec2;

use super::{Widget, WidgetId};
use crate::stage::input::{Input, KeyCode};

/// The focus after this frame's keys. It starts on a screen's first widget.
pub(super) fn follow_keys(
    focus: Option<WidgetId>,
    widgets: &[Widget],
    input: &Input,
) -> Option<WidgetId> {
    let stops = || widgets.iter().filter(|widget| widget.takes_focus);
    let mut current = stops().find(|widget| Some(widget.id) == focus).or_else(|| stops().next())?;
    for key in input.strokes() {
        let is_elsewhere = |widget: &&Widget| widget.id != current.id;
        let next = match key {
            KeyCode::Tab if input.modifiers.shift => {
                stops().rev().cycle().skip_while(is_elsewhere).nth(1)
            }
            KeyCode::Tab => stops().cycle().skip_while(is_elsewhere).nth(1),
            KeyCode::Left | KeyCode::Right if current.slides => None,
            KeyCode::Left => nearest(current, Vec2::NEG_X, stops()),
            KeyCode::Right => nearest(current, Vec2::X, stops()),
            KeyCode::Up => nearest(current, Vec2::NEG_Y, stops()),
            KeyCode::Down => nearest(current, Vec2::Y, stops()),
            _ => None,
        };
        current = next.unwrap_or(current);
    }
    Some(current.id)
}

/// Sideways, a widget in the same row comes before all others.
fn nearest<'w>(
    from: &Widget,
    direction: Vec2,
    stops: impl Iterator<Item = &'w Widget>,
) -> Option<&'w Widget> {
    let scored = stops.filter_map(|to| {
        let offset = to.area.center() - from.area.center();
        let gap = offset.abs() - (to.area.size() + from.area.size()) / 2.0;
        let (ahead, aside) = (gap.dot(direction.abs()), gap.dot(direction.perp().abs()).max(0.0));
        let is_off_row = direction.x != 0.0 && aside > 0.0;
        let is_ahead = offset.dot(direction) > 0.0 && ahead > -1.0;
        is_ahead.then_some((is_off_row, ahead + 2.0 * aside, to))
    });
    scored.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., widget)| widget)
}
