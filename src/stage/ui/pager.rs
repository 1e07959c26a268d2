//! Turning the pages of a list that is too long for the screen.

use macroquad::math::Rect;

use super::{Button, Layout, Ui};
use crate::stage::input::KeyCode;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{MUTED, TOUCH};

impl Ui {
    pub const PAGER_WIDTH: f32 = 2.0 * TOUCH + 64.0;

    /// Two arrows with the page's number between them. Returns the page to show next.
    pub fn pager(&mut self, area: Rect, page: usize, pages: usize) -> usize {
        if pages > 1 {
            let between = area.at_most(area.w - 2.0 * TOUCH - 8.0, area.h);
            let style = Text::new(16.0).color(MUTED).centred();
            self.paint.label(format_args!("{} / {pages}", page + 1), between, style);
        }
        self.page_arrows(area, page, pages)
    }

    /// An arrow at each end of `area`. The last page leads round to the first.
    pub fn page_arrows(&mut self, mut area: Rect, page: usize, pages: usize) -> usize {
        if pages < 2 {
            return 0;
        }
        let back = Button::symbol("Previous page", &icons::BACK).show(self, area.cut_left(TOUCH));
        let on = Button::symbol("Next page", &icons::ONWARD).show(self, area.cut_right(TOUCH));
        let turned = self.pages_turned() + isize::from(on) - isize::from(back);
        (page + 2 * pages).saturating_add_signed(turned) % pages
    }

    /// By Page Up and Page Down, or a gamepad's bumpers.
    pub fn pages_turned(&self) -> isize {
        isize::from(self.input.pressed(KeyCode::PageDown))
            - isize::from(self.input.pressed(KeyCode::PageUp))
    }
}
