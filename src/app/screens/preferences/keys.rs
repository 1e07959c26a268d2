//! Rebinding keys, for any game in the registry.

use macroquad::math::{Rect, vec2};

use super::{ROW_GAP, next_row};
use crate::app::App;
use crate::app::screens::chrome::Page;
use crate::games::{self, Game};
use crate::stage::input::{Action, KeyCode, Keymap, is_bindable, key_name};
use crate::stage::paint::Text;

use crate::stage::theme::{BLUE, GAP, GOLD, MUTED, SLATE, TOUCH};
use crate::stage::ui::{Button, Caught, Layout, Ui};

/// Menus need these, so a key that works on every screen cannot be one of them.
const MENU_KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [Enter, Space, Tab, Left, Right, Up, Down, PageUp, PageDown]
};

pub struct KeysCard {
    /// An index into the registry.
    game: usize,
    page: usize,
    /// The action and the column that the next key goes to.
    awaited: Option<(Action, usize)>,
}

impl KeysCard {
    pub fn new(app: &App) -> Self {
        let game = games::ALL.iter().position(|game| game.key == app.settings.game);
        Self { game: game.unwrap_or(0), page: 0, awaited: None }
    }

    /// Returns whether the player is done.
    pub fn draw(&mut self, app: &mut App) -> bool {
        self.take_key(app);
        let ui = &mut app.stage.ui;
        let mut page = Page::without_backdrop(ui, "Keys", vec2(620.0, 500.0));
        let (mut body, count) = (page.body, games::ALL.len());
        let name = |game: &Game| if body.w < 480.0 { game.short_title() } else { game.title };
        let names = Vec::from_iter(games::ALL.iter().map(|game| name(game)).zip(0..count));
        if ui.choice(next_row(&mut body), &names, &mut self.game) {
            self.page = 0;
        }
        let mut footer = page.body.cut_bottom(TOUCH);
        body.cut_bottom(TOUCH);
        let actions = [games::ALL[self.game].look.actions, &[Action::MUTE]].concat();
        let has_buttons = body.w > 400.0;
        // The lowest screen has no room for the columns' names.
        if body.h > 4.0 * TOUCH {
            column_names(ui, body.cut_top(24.0), has_buttons);
        }
        let rows = ((body.h / (TOUCH + ROW_GAP)) as usize).max(1);
        let pages = actions.len().div_ceil(rows);
        self.page = self.page.min(pages - 1);
        for &action in actions.iter().skip(self.page * rows).take(rows) {
            self.row(ui, next_row(&mut body), action, has_buttons);
        }

        let wants_reset = Button::new("Reset all").show(ui, footer.cut_left(110.0));
        self.page = ui.pager(footer.cut_right(Ui::PAGER_WIDTH), self.page, pages);
        if has_buttons {
            let note = if self.awaited.is_some() {
                "Escape cancels, Delete clears"
            } else {
                "Two who play at once have a key each"
            };
            ui.paint.label(note, footer.inset(GAP), Text::new(13.0).color(MUTED).centred());
        }

        let is_done = page.end(ui);
        if wants_reset {
            ui.notify("Every game has its usual keys again.");
            app.change_settings(|settings| settings.keys = Keymap::default());
        }
        is_done
    }

    fn row(&mut self, ui: &mut Ui, row: Rect, action: Action, has_buttons: bool) {
        let (name, cells, button) = columns(row, has_buttons);
        ui.paint.label(action.name, name, Text::new(16.0));
        if let Some((name, area)) = action.button_name().zip(button) {
            ui.paint.label(name, area, Text::new(15.0).color(MUTED).centred());
        }
        for (column, (key, cell)) in ui.input.keymap.keys(action).into_iter().zip(cells).enumerate()
        {
            let (label, color) = match key {
                _ if self.awaited == Some((action, column)) => ("Press a key", GOLD),
                Some(key) => (key_name(key), BLUE),
                None => ("—", SLATE),
            };
            if Button::new(label).known_as("key").color(color).show(ui, cell) {
                self.awaited = Some((action, column));
                ui.catch_key();
            }
        }
    }

    fn take_key(&mut self, app: &mut App) {
        let Some((action, column)) = self.awaited else { return };
        let Some(caught) = app.stage.ui.catch_key() else { return };
        self.awaited = None;
        let key = match caught {
            Caught::Other | Caught::Key(KeyCode::Escape) => return,
            Caught::Key(KeyCode::Delete) => None,
            Caught::Key(key) => Some(key),
        };
        let game = games::ALL[self.game];
        let outcome = rebind(&mut app.settings.keys.clone(), game, action, column, key);
        app.change_settings(move |it| _ = rebind(&mut it.keys, game, action, column, key));
        if let Ok(Some(message)) | Err(message) = outcome {
            app.stage.ui.notify(message);
        }
    }
}

/// The places of a row's name, its two keys and, if there is room, its gamepad button.
fn columns(mut row: Rect, has_buttons: bool) -> (Rect, [Rect; 2], Option<Rect>) {
    let button = has_buttons.then(|| row.cut_right(96.0));
    (row.cut_left(row.w * 0.35).inset(4.0), row.columns(), button)
}

fn column_names(ui: &mut Ui, row: Rect, has_buttons: bool) {
    let (_, cells, button) = columns(row, has_buttons);
    for (name, area) in
        ["Player 1", "Player 2", "Gamepad"].into_iter().zip(cells.into_iter().chain(button))
    {
        ui.paint.label(name, area, Text::new(13.0).color(MUTED).centred());
    }
}

/// Two actions of one game swap their keys, and the player is told so. The mute key works in every
/// game, so a clash with it is refused.
fn rebind(
    keymap: &mut Keymap,
    game: &Game,
    action: Action,
    column: usize,
    key: Option<KeyCode>,
) -> Result<Option<String>, String> {
    key.map_or(Ok(()), |key| check(keymap, action, key))?;
    let old = keymap.keys(action)[column];
    let rivals = if action == Action::MUTE { &[Action::MUTE] } else { game.look.actions };
    let rival = keymap.bind(action, column, key, rivals);
    Ok(rival.zip(key).map(|(Action { name, .. }, key)| match old {
        Some(old) => format!("{name} had {}, and now has {}.", key_name(key), key_name(old)),
        None => format!("{name} had {}, and has lost it.", key_name(key)),
    }))
}

fn check(keymap: &Keymap, action: Action, key: KeyCode) -> Result<(), String> {
    let name = key_name(key);
    if !is_bindable(key) || (action == Action::MUTE && MENU_KEYS.contains(&key)) {
        return Err(format!("{name} is kept for the menus or the system. Pick another."));
    }
    let clash = if action == Action::MUTE {
        games::ALL
            .iter()
            .find_map(|game| Some((keymap.holder(key, game.look.actions)?.0, game.title)))
    } else {
        keymap.holder(key, &[Action::MUTE]).map(|(mute, _)| (mute, "every game"))
    };
    clash.map_or(Ok(()), |(rival, place)| {
        Err(format!("{name} is {} in {place}. Change that first.", rival.name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_game_starts_with_a_clash_or_a_key_that_could_not_be_chosen() {
        let (keymap, mut ids) = (Keymap::default(), vec![Action::MUTE.id, Action::BACK.id]);
        for game in games::ALL {
            let mut buttons = vec![crate::stage::input::GamepadButton::Start];
            for &action in game.look.actions {
                assert!(!ids.contains(&action.id) && action.keys.len() <= 2, "{}", action.id);
                assert!(!action.buttons.iter().any(|it| buttons.contains(it)), "{}", action.id);
                ids.push(action.id);
                buttons.extend(action.buttons);
                for (column, &key) in action.keys.iter().enumerate() {
                    assert_eq!(check(&keymap, action, key), Ok(()));
                    assert_eq!(keymap.holder(key, game.look.actions), Some((action, column)));
                }
            }
        }
    }

    #[test]
    fn a_clash_is_swapped_within_a_game_and_refused_with_the_mute_key() {
        let (mut keymap, game) = (Keymap::default(), games::find("burst").unwrap());
        let throw = keymap.holder(KeyCode::Space, game.look.actions).unwrap().0;
        let mut bind = |action, key| rebind(&mut keymap, game, action, 0, Some(key));
        let told = |message: &str| Ok(Some(message.to_owned()));
        let refused = |message: &str| Err(message.to_owned());
        assert_eq!(bind(throw, KeyCode::R), told("Reset had R, and now has Space."));
        assert_eq!(bind(throw, KeyCode::N), refused("N is Mute in every game. Change that first."));
        assert_eq!(
            bind(Action::MUTE, KeyCode::M),
            refused("M is Menu in Cake Sort. Change that first.")
        );
        assert!(bind(Action::MUTE, KeyCode::PageUp).is_err() && bind(throw, KeyCode::F5).is_err());
        assert_eq!([bind(Action::MUTE, KeyCode::P), bind(throw, KeyCode::N)], [Ok(None), Ok(None)]);
    }
}
