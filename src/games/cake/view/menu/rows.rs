//! The rows that the menu's pages are laid out in.

use macroquad::math::Rect;

use crate::stage::paint::Text;
use crate::stage::theme::{GAP, MUTED, TOUCH};
use crate::stage::ui::{Layout, Ui};

pub const NOTE: Text = Text::new(15.0).color(MUTED);

/// The next row of a page, with a gap under it.
pub fn row(body: &mut Rect) -> Rect {
    let height = if body.w > 1.5 * body.h { TOUCH } else { TOUCH + 6.0 };
    body.cut_top(height + GAP).cut_top(height)
}

pub fn note(ui: &mut Ui, body: &mut Rect, text: &str) {
    ui.paint.label(text, body.cut_top(26.0).inset(2.0), NOTE);
}

/// Cuts the place for a short button off the right of a text field's row.
pub fn beside(field: &mut Rect) -> Rect {
    field.cut_right(80.0 + GAP).cut_right(80.0)
}
