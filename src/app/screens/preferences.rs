//! The settings for playing online.

use macroquad::math::vec2;

use super::chrome::Page;
use super::{Next, Screen};
use crate::app::Settings;
use crate::app::window::App;
use crate::sim::{Player, plain_text};
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, MUTED, TOUCH};
use crate::stage::ui::Layout;

pub struct Preferences {
    draft: Settings,
    back: Option<Box<dyn Screen>>,
}

impl Preferences {
    pub fn new(app: &App, back: impl Screen + 'static) -> Self {
        Self { draft: app.settings.clone(), back: Some(Box::new(back)) }
    }
}

impl Screen for Preferences {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let page = Page::begin(ui, "Settings", vec2(520.0, 4.0 * (TOUCH + 6.0 + GAP) - GAP));
        let Settings { name, host_server, stun, public_url, .. } = &mut self.draft;
        let fields = [
            ("Your name", "What friends see", name),
            ("Room server", "Any matchbox server", host_server),
            ("STUN server", "stun:host:3478", stun),
            ("Public address", "A tunnel's address", public_url),
        ];
        let mut is_done = false;
        for ((label, hint, text), mut row) in fields.into_iter().zip(page.body.rows::<4>()) {
            ui.paint.label(label, row.cut_left(112.0), Text::new(15.0).color(MUTED));
            is_done |= ui.text_field(hint, row, text);
        }
        if !(page.end(ui) || is_done) {
            return None;
        }
        if let Err(complaint) = self.draft.host_options(true) {
            ui.notify(format!("{complaint} Correct it, or leave it empty."));
            return None;
        }
        let Settings { name, host_server, stun, public_url, .. } = self.draft.clone();
        let name = plain_text(&name, Player::MAX_NAME_CHARS);
        app.change_settings(|settings| {
            *settings = Settings { name, host_server, stun, public_url, ..settings.clone() }
        });
        self.back.take().map(Next::Screen)
    }
}
