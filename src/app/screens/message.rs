//! Says why something ended.

use macroquad::math::vec2;

use super::chrome::{self, PADDING};
use super::screen::{Next, Screen};
use crate::app::App;
use crate::app::Failure;
use crate::platform;
use crate::stage::input::KeyCode;
use crate::stage::paint::{Text, centred};
use crate::stage::theme::MARGIN;
use crate::stage::ui::{Button, Layout};

const SIZE: f32 = 20.0;

pub struct Message {
    text: String,
    is_over_menu: bool,
}

impl Message {
    pub fn new(failure: Failure, is_over_menu: bool) -> Self {
        platform::warn(&failure.to_string());
        Self { text: failure.to_string(), is_over_menu }
    }
}

impl Screen for Message {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        chrome::backdrop(ui);
        let (padding, button_height) = (1.5 * PADDING, 54.0);
        let width = (ui.screen.w - 2.0 * (MARGIN + padding)).min(460.0);
        let height = ui.paint.paragraph_height(&self.text, width, SIZE) + padding + button_height;
        let mut body = centred(ui.screen.center(), vec2(width, height));
        ui.card(body.inset(-padding));
        ui.paint.paragraph(&self.text, body, Text::new(SIZE).centred());
        let is_read = Button::new(if self.is_over_menu { "Back to the menu" } else { "Back" })
            .primary()
            .show(ui, body.cut_bottom(button_height));
        (is_read || ui.input.pressed(KeyCode::Escape)).then_some(Next::Back)
    }
}
