//! Choosing how two will play online, for a game that has several ways.

use macroquad::math::vec2;

use super::chrome::Page;
use super::menu::Menu;
use super::online::Online;
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{self, Connection, HostOptions};
use crate::games::Game;
use crate::sim::Player;
use crate::stage::theme::{BLUE, GAP};
use crate::stage::ui::{Button, Layout, Ui};

/// A page with a button for each mode. Returns the one picked, and whether to go back.
pub fn pick(ui: &mut Ui, game: &Game) -> (Option<usize>, bool) {
    let count = game.modes.len();
    let page = Page::begin(ui, game.title, vec2(380.0, count as f32 * (56.0 + GAP) - GAP));
    let mut picked = None;
    for (mode, cell) in page.body.grid(1, count).enumerate() {
        if Button::new(game.modes[mode]).color(BLUE).show(ui, cell) {
            picked = Some(mode);
        }
    }
    (picked, page.end(ui))
}

pub fn host(app: &mut App, game: &'static Game, mode: usize) -> Next {
    let me = Player { name: app.settings.name.clone(), cpu: None };
    let setup = app::usual_online_setup(&mut app.stage.store, game, mode);
    Next::trying(Connection::host(game, setup, me, HostOptions::default()).map(Online::new))
}

pub struct HostMode(pub &'static Game);

impl Screen for HostMode {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        match pick(&mut app.stage.ui, self.0) {
            (_, true) => Some(Next::to(Menu)),
            (mode, _) => mode.map(|mode| host(app, self.0, mode)),
        }
    }
}
