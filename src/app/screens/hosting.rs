//! The questions before a room opens: which mode, and where the friend is.

use macroquad::math::vec2;

use super::chrome::Page;
use super::files::OwnLevel;
use super::menu::Menu;
use super::online::Online;
use super::preferences::Preferences;
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{self, Connection, Failure};
use crate::games::Game;
use crate::platform;
use crate::sim::Player;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

/// A page with a button for each mode. Returns the one picked, and whether to go back.
pub fn pick_mode(ui: &mut Ui, game: &Game) -> (Option<usize>, bool) {
    pick_among(ui, game, game.modes)
}

fn pick_among(ui: &mut Ui, game: &Game, modes: &[&str]) -> (Option<usize>, bool) {
    let count = modes.len();
    let page = Page::begin(ui, game.title, vec2(380.0, count as f32 * (56.0 + GAP) - GAP));
    let mut picked = None;
    for (mode, cell) in page.body.grid(1, count).enumerate() {
        if Button::new(modes[mode]).color(BLUE).show(ui, cell) {
            picked = Some(mode);
        }
    }
    (picked, page.end(ui))
}

#[derive(Clone)]
pub struct Hosting {
    game: &'static Game,
    mode: Option<usize>,
    /// In place of the game's usual match.
    level: Option<OwnLevel>,
}

impl Hosting {
    pub fn new(game: &'static Game) -> Self {
        Self { game, mode: game.modes.is_empty().then_some(0), level: None }
    }

    pub fn with_level(level: OwnLevel) -> Self {
        Self { game: level.game(), mode: level.modes().is_empty().then_some(0), level: Some(level) }
    }

    fn back(&mut self) -> Next {
        self.level.take().map_or(Next::to(Menu), OwnLevel::back)
    }

    fn open(&self, app: &mut App, is_internet: bool) -> Result<Online, Failure> {
        let mode = self.mode.unwrap_or_default();
        let setup = match &self.level {
            Some(level) => level.setup(app, vec![Player::default(); 2], mode)?,
            None => app::usual_online_setup(&mut app.stage.store, self.game, mode),
        };
        let store = &mut app.stage.store;
        let options = app.settings.host_options(is_internet)?;
        Connection::host(store, self.game, setup, app.settings.player(), options).map(Online::new)
    }
}

impl Screen for Hosting {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        if Connection::lacks_server(&app.settings) {
            return Some(Next::to(super::no_server::NoServer::before(self.clone())));
        }
        let ui = &mut app.stage.ui;
        if self.mode.is_none() {
            let is_back;
            let modes = self.level.as_ref().map_or(self.game.modes.to_vec(), OwnLevel::modes);
            (self.mode, is_back) = pick_among(ui, self.game, &modes);
            return is_back.then(|| self.back());
        }
        let mut page = Page::begin(ui, "Where is your friend?", vec2(400.0, 230.0));
        let has_server = !app.settings.host_server.is_empty();
        let notes = [
            "On the same Wi-Fi or cable as you",
            match platform::page_url() {
                _ if has_server => "Through the server in your settings",
                None if app.settings.public_url.is_empty() => {
                    "Cubecade asks your router to let them in"
                }
                None => "At the public address in your settings",
                Some(_) => "Through this page's room server",
            },
        ];
        let settings = page.body.cut_bottom(TOUCH);
        let buttons =
            [Button::new("Same network").color(TEAL), Button::new("Internet").color(BLUE)];
        let mut choice = None;
        for (index, mut row) in page.body.rows::<2>().into_iter().enumerate() {
            choice = buttons[index].show(ui, row.cut_top(52.0)).then_some(index == 1).or(choice);
            ui.paint.label(notes[index], row.cut_top(24.0), Text::new(14.0).color(MUTED).centred());
        }
        if Button::new("Settings").show(ui, settings) {
            return Some(Next::to(Preferences::new(app, self.clone()).on_online_tab()));
        }
        if page.end(ui) {
            return Some(self.back());
        }
        choice.map(|is_internet| Next::trying(self.open(app, is_internet)))
    }
}
