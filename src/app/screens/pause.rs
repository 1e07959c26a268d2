//! The menu over a match: controls, volume, restart and leave.

use macroquad::math::Rect;

use super::chrome::PADDING;
use crate::app::Settings;
use crate::app::window::App;
use crate::session::Runner;
use crate::sim::Setup;
use crate::sim::replay::Replay;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, MARGIN, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};
use crate::stage::{ControlHelp, View};

const HELP_ROW: f32 = 24.0;
const HEADING: f32 = 40.0;

#[derive(Clone, PartialEq)]
pub enum Choice {
    Resume,
    Restart,
    /// A view's own way on, such as the next level.
    Play(Box<Setup>),
    Watch(Box<Replay>),
    /// Online: back to the room, to pick another game.
    ChangeGame,
    Leave,
}

pub fn draw(app: &mut App, view: &dyn View, runner: &Runner) -> Option<Choice> {
    let (is_online, is_player) = (runner.is_shared(), runner.online_seat().is_some());
    let help = view.help(app.stage.ui.input.is_touch);
    let sliders = 1.0 + f32::from(view.has_music());
    let buttons = [
        (Choice::Resume, Button::new("Resume").icon(&icons::PLAY).primary()),
        (Choice::Restart, Button::new("Restart").icon(&icons::RESTART)),
        (Choice::ChangeGame, Button::new("Change game")),
        (Choice::Leave, Button::new("Leave").color(CORAL)),
    ];
    let buttons = buttons.into_iter().filter(|(choice, _)| match choice {
        Choice::Restart => is_player || !is_online,
        Choice::ChangeGame => is_player,
        _ => true,
    });
    let count = buttons.clone().count();
    let buttons_height = count as f32 * (TOUCH + 4.0 + GAP) - GAP;
    let notes_height = HELP_ROW * (help.len() + 1) as f32 + GAP + sliders * TOUCH;

    let ui = &mut app.stage.ui;
    let is_portrait = ui.is_portrait();
    let (width, height) = if is_portrait {
        (400.0, buttons_height + GAP + notes_height)
    } else {
        (640.0, buttons_height.max(notes_height))
    };
    ui.scrim();
    let card = ui.screen.inset(MARGIN).at_most(width, height + HEADING + 2.0 * PADDING);
    ui.card(card);
    let mut body = card.inset(PADDING);
    let title = if is_online { "The match goes on" } else { "Paused" };
    ui.paint.label(
        title,
        body.cut_top(HEADING).offset([0.0, -5.0].into()),
        Text::new(26.0).centred(),
    );

    let column = if is_portrait {
        body.cut_bottom(buttons_height)
    } else {
        body.cut_left(210.0).at_most(210.0, buttons_height)
    };
    _ = if is_portrait { body.cut_bottom(GAP) } else { body.cut_left(2.0 * GAP) };
    let clicked =
        buttons.zip(column.grid(1, count)).filter(|((_, button), cell)| button.show(ui, *cell));
    let choice = clicked.fold(None, |_, ((choice, _), _)| Some(choice));
    if view.has_music() {
        volume(app, "Music", body.cut_bottom(TOUCH), |settings| &mut settings.music_volume);
    }
    volume(app, "Volume", body.cut_bottom(TOUCH), |settings| &mut settings.effects_volume);
    controls(app, body, help);
    choice
}

fn volume(app: &mut App, label: &str, area: Rect, level: fn(&mut Settings) -> &mut f32) {
    if app.stage.ui.slider(label, area, level(&mut app.settings)) {
        let chosen = *level(&mut app.settings);
        app.change_settings(|settings| *level(settings) = chosen);
        app.click();
    }
}

fn controls(app: &mut App, mut area: Rect, help: &[ControlHelp]) {
    let paint = &mut app.stage.ui.paint;
    let row_height = HELP_ROW.min(area.h / (help.len() + 1) as f32);
    area.cut_left(4.0);
    paint.label("Controls", area.cut_top(row_height), Text::new(17.0).color(GOLD));
    for ControlHelp { action, how } in help {
        let mut row = area.cut_top(row_height);
        paint.label(action, row.cut_left(82.0), Text::new(15.0));
        paint.label(how, row, Text::new(15.0).color(MUTED));
    }
}
