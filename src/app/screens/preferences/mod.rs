//! The settings, as a screen or over a paused match, and the mute button.

mod icons;
mod keys;
mod tabs;

use macroquad::math::{Rect, vec2};

use self::keys::KeysCard;
use self::tabs::{Draft, TABS, Tab};
use super::chrome::{self, Page};
use super::screen::{Next, Screen};
use crate::app::App;
use crate::stage::theme::{CORAL, GAP, GOLD, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

/// Closer than usual, so that five rows fit the lowest screen.
const ROW_GAP: f32 = 6.0;
const ROWS_HEIGHT: f32 = 5.0 * (TOUCH + ROW_GAP) - ROW_GAP;

pub struct Preferences {
    card: SettingsCard,
}

impl Preferences {
    pub fn new(app: &App) -> Self {
        Self { card: SettingsCard::new(app) }
    }

    pub fn on_online_tab(mut self) -> Self {
        self.card.tab = Tab::Online;
        self
    }
}

impl Screen for Preferences {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        chrome::backdrop(&mut app.stage.ui);
        self.card.draw(app).then_some(Next::Back)
    }
}

pub struct SettingsCard {
    tab: Tab,
    draft: Draft,
    keys: Option<KeysCard>,
}

impl SettingsCard {
    pub fn new(app: &App) -> Self {
        Self { tab: Tab::Players, draft: Draft::of(app), keys: None }
    }

    /// Returns whether the player is done.
    pub fn draw(&mut self, app: &mut App) -> bool {
        if self.keys.is_some() {
            self.keys.take_if(|card| card.draw(app));
            return false;
        }
        let ui = &mut app.stage.ui;
        let size = if ui.is_portrait() {
            vec2(420.0, ROWS_HEIGHT + 130.0)
        } else {
            vec2(620.0, ROWS_HEIGHT)
        };
        let mut page = Page::without_backdrop(ui, "Settings", size);
        self.pick_tab(ui, &mut page.body);
        let mut is_done = false;
        match self.tab {
            Tab::Players => is_done = tabs::players(app, page.body, &mut self.draft),
            Tab::Sound => tabs::sound(app, page.body),
            Tab::Display => tabs::display(app, page.body),
            Tab::Controls => self.keys = tabs::controls(app, page.body).then(|| KeysCard::new(app)),
            Tab::Online => is_done = tabs::online(app, page.body, &mut self.draft),
        }
        if !(page.end(&mut app.stage.ui) || is_done) {
            return false;
        }
        let Err(complaint) = self.draft.check() else { return true };
        app.stage.ui.notify(format!("{complaint} Correct it, or leave it empty."));
        self.tab = Tab::Online;
        false
    }

    /// Cuts the tabs off the top of an upright card, and off the left of a wide one.
    fn pick_tab(&mut self, ui: &mut Ui, body: &mut Rect) {
        let place = (self.tab as usize + TABS.len()).saturating_add_signed(ui.pages_turned());
        self.tab = TABS[place % TABS.len()].0;
        let is_portrait = ui.is_portrait();
        let mut strip = if is_portrait { body.cut_top(TOUCH) } else { body.cut_left(140.0) };
        let mut cells = strip.grid(TABS.len(), 1);
        for &(tab, name, icon) in &TABS {
            let (button, cell) = match is_portrait {
                true => (Button::symbol(name, icon), cells.next().unwrap_or_default()),
                false => (Button::new(name).icon(icon), next_row(&mut strip)),
            };
            if button.color(if tab == self.tab { GOLD } else { SLATE }).show(ui, cell) {
                self.tab = tab;
            }
        }
        if is_portrait {
            tabs::heading(ui, body.cut_top(42.0), TABS[self.tab as usize].1);
        } else {
            body.cut_left(2.0 * GAP);
        }
    }
}

fn next_row(body: &mut Rect) -> Rect {
    body.cut_top(TOUCH + ROW_GAP).cut_top(TOUCH)
}

pub fn settings_button() -> Button<'static> {
    Button::symbol("Settings", &icons::GEAR)
}

pub fn mute_button(app: &mut App, area: Rect) {
    let button = match app.settings.is_muted {
        true => Button::symbol("Unmute", &icons::SILENCE).color(CORAL),
        false => Button::symbol("Mute", &icons::SOUND),
    };
    if button.known_as("Mute").show(&mut app.stage.ui, area) {
        app.toggle_mute();
    }
}
