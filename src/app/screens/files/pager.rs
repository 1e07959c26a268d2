//! Turning the pages of a list that is too long for the screen.

use macroquad::math::Rect;

use crate::stage::input::KeyCode;
use crate::stage::paint::Stroke::Line;
use crate::stage::paint::{Icon, Text, icons};
use crate::stage::theme::{MUTED, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

static ONWARD: Icon = Icon(&[Line(&[[-0.25, -0.62], [0.37, 0.0], [-0.25, 0.62]])]);

pub const WIDTH: f32 = 2.0 * TOUCH + 64.0;

/// Returns the page to show next. The last leads round to the first.
pub fn show(ui: &mut Ui, mut area: Rect, page: usize, pages: usize) -> usize {
    if pages < 2 {
        return 0;
    }
    let goes_back = Button::symbol("Previous page", &icons::BACK).show(ui, area.cut_left(TOUCH));
    let goes_on = Button::symbol("Next page", &ONWARD).show(ui, area.cut_right(TOUCH));
    let place = format!("{} / {pages}", page + 1);
    ui.paint.label(place, area.inset(4.0), Text::new(16.0).color(MUTED).centred());
    let back = usize::from(goes_back || ui.input.pressed(KeyCode::PageUp));
    let on = usize::from(goes_on || ui.input.pressed(KeyCode::PageDown));
    (page + pages + on - back) % pages
}
