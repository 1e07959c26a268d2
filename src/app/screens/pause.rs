//! The menu over a match: controls, settings, restart and leave.

use macroquad::math::Rect;

use super::chrome::PADDING;
use super::preferences::{self, SettingsCard};
use crate::app::App;
use crate::games;
use crate::games::{ControlHelp, View};
use crate::session::{RoomCode, Runner};
use crate::sim::{Handicap, Setup};
use crate::stage::input::{Action, GamepadButton, Hands, KeyCode, KeyEvent};
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, MARGIN, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout};

const HELP_ROW: f32 = 24.0;
const HEADING: f32 = TOUCH + GAP;

#[derive(Clone, Copy, PartialEq)]
pub enum PauseChoice {
    Resume,
    Restart,
    /// Online: back to the room, to pick another game.
    ChangeGame,
    /// Online: the invitation, and who is there.
    ShowRoom,
    Leave,
}

/// What the menu knows of the room that its match is in.
#[derive(Clone, Copy)]
pub struct InRoom {
    pub code: RoomCode,
    pub has_say: bool,
}

#[derive(Default)]
pub struct PauseMenu {
    is_open: bool,
    settings: Option<SettingsCard>,
    /// Whether the view has a use for Escape. Set it before the view sees a frame's keys.
    pub is_escape_taken: bool,
    pub room: Option<InRoom>,
}

impl PauseMenu {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open(&mut self) {
        self.is_open = true;
    }

    /// Opens, draws and closes it. `is_clicked` is about the pause button.
    pub fn frame(
        &mut self,
        app: &mut App,
        view: &dyn View,
        runner: &Runner,
        is_clicked: bool,
    ) -> Option<PauseChoice> {
        let input = &app.stage.ui.input;
        let is_start = input.gamepads.pressed(GamepadButton::Start);
        if !self.is_open {
            // In a match a gamepad's B is the game's.
            let is_escape = input.keys.contains(&KeyEvent::Down(KeyCode::Escape));
            let is_unplugged = input.gamepads.has_lost_one() && !runner.people().is_empty();
            self.is_open =
                is_clicked || is_start || is_unplugged || (is_escape && !self.is_escape_taken);
            return None;
        }
        let is_browser_back = input.is_browser_back;
        let is_dismissed = is_start || input.pressed(KeyCode::Escape);
        app.stage.ui.scrim();
        if self.settings.is_some() {
            self.settings.take_if(|card| card.draw(app));
            return None;
        }
        let (choice, wants_settings) = draw(app, view, runner, self.room);
        // Escape returns to the match. A browser's Back leaves it, as its first press paused.
        let choice = choice.or(is_browser_back.then_some(PauseChoice::Leave));
        self.settings = wants_settings.then(|| SettingsCard::new(app));
        self.is_open = choice.is_none() && !is_dismissed;
        choice
    }
}

/// Returns the player's choice, and whether they want the settings.
fn draw(
    app: &mut App,
    view: &dyn View,
    runner: &Runner,
    room: Option<InRoom>,
) -> (Option<PauseChoice>, bool) {
    let (is_online, is_player) = (room.is_some(), room.is_some_and(|room| room.has_say));
    let (input, has_seat) = (&app.stage.ui.input, !runner.people().is_empty());
    let mut help = view.help(input);
    help.retain(|row| has_seat || !row.needs_seat);
    let has_keys = !input.is_touch && !input.has_gamepad(Hands::Any);
    if !has_seat && has_keys {
        help.push(ControlHelp::new("Mute", input.hint(Action::MUTE, Hands::Any)));
    }
    help.extend(handicaps(runner.setup()));
    let buttons = [
        (PauseChoice::Resume, Button::new("Resume").icon(&icons::PLAY).primary()),
        (PauseChoice::Restart, Button::new("Restart").icon(&icons::RESTART)),
        (PauseChoice::ChangeGame, Button::new("Change game")),
        (PauseChoice::Leave, Button::new("Leave").color(CORAL)),
    ];
    let buttons = buttons.into_iter().filter(|(choice, _)| match choice {
        PauseChoice::Restart => is_player || !is_online,
        PauseChoice::ChangeGame => is_player,
        _ => true,
    });
    let count = buttons.clone().count();
    let buttons_height = count as f32 * (TOUCH + 4.0 + GAP) - GAP;
    let notes_height = HELP_ROW * (help.len() + 1) as f32;

    let ui = &mut app.stage.ui;
    let is_portrait = ui.is_portrait();
    let (width, height) = if is_portrait {
        (400.0, buttons_height + GAP + notes_height)
    } else {
        (640.0, buttons_height.max(notes_height))
    };
    let card = ui.screen.inset(MARGIN).at_most(width, height + HEADING + 2.0 * PADDING);
    ui.card(card);
    let mut body = card.inset(PADDING);
    let mut heading = body.cut_top(HEADING).cut_top(TOUCH);

    let column = if is_portrait {
        body.cut_bottom(buttons_height)
    } else {
        body.cut_left(210.0).at_most(210.0, buttons_height)
    };
    _ = if is_portrait { body.cut_bottom(GAP) } else { body.cut_left(2.0 * GAP) };
    let clicked =
        buttons.zip(column.grid(1, count)).filter(|((_, button), cell)| button.show(ui, *cell));
    let choice = clicked.fold(None, |_, ((choice, _), _)| Some(choice));
    controls(app, body, &help, is_online);
    let wants_settings =
        preferences::settings_button().show(&mut app.stage.ui, heading.cut_left(TOUCH));
    preferences::mute_button(app, heading.cut_right(TOUCH));
    let ui = &mut app.stage.ui;
    let Some(InRoom { code, .. }) = room else {
        ui.paint.label("Paused", heading.inset(6.0), Text::new(26.0).centred());
        return (choice, wants_settings);
    };
    let area = heading.at_most((heading.w - 2.0 * GAP).min(230.0), TOUCH);
    let wants_room =
        Button::new(&format!("Room {code}")).icon(&icons::QR_CODE).color(TEAL).show(ui, area);
    (choice.or(wants_room.then_some(PauseChoice::ShowRoom)), wants_settings)
}

fn handicaps(setup: &Setup) -> impl Iterator<Item = ControlHelp> {
    setup.seats().zip(Handicap::of(setup)).filter_map(|(seat, handicap)| {
        let worth = handicap.pick(games::find(&setup.game).ok()?.rules.handicaps)?;
        Some(ControlHelp::new("Handicap", format!("{}: {worth}", setup.name(seat))))
    })
}

fn controls(app: &mut App, mut area: Rect, help: &[ControlHelp], is_online: bool) {
    let paint = &mut app.stage.ui.paint;
    let row_height = HELP_ROW.min(area.h / (help.len() + 1) as f32);
    area.cut_left(4.0);
    let heading = match (help.is_empty(), is_online) {
        (true, _) => "You are watching",
        (false, true) => "The match goes on",
        (false, false) => "Controls",
    };
    paint.label(heading, area.cut_top(row_height), Text::new(17.0).color(GOLD));
    let widest = help.iter().map(|row| paint.text_width(row.action, 15.0)).fold(60.0, f32::max);
    for ControlHelp { action, how, .. } in help {
        let mut row = area.cut_top(row_height);
        paint.label(action, row.cut_left(widest + GAP), Text::new(15.0));
        paint.label(how, row, Text::new(15.0).color(MUTED));
    }
}
