//! The rows on each tab of the settings. A tab has room for five.

use macroquad::math::{Rect, vec2};

use super::{icons, next_row};
use crate::app::{App, HostOptions, Reach, Settings};
use crate::games;
use crate::sim::{Handicap, Player, Seat};
use crate::stage::InterfaceSize;
use crate::stage::input::{Action, Hands};
use crate::stage::paint::icons::{BEACON, PEOPLE, PICTURE};
use crate::stage::paint::{Icon, Text};
use crate::stage::render::Quality::{High, Low, Medium};
use crate::stage::theme::{BLUE, GOLD, MUTED};
use crate::stage::ui::{self, Button, Layout, Ui};

const NOTE: Text = Text::new(13.0).color(MUTED);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Players,
    Sound,
    Display,
    Controls,
    Online,
}

pub static TABS: [(Tab, &str, &Icon); 5] = [
    (Tab::Players, "Players", &PEOPLE),
    (Tab::Sound, "Sound", &icons::SOUND),
    (Tab::Display, "Display", &PICTURE),
    (Tab::Controls, "Controls", &icons::GAMEPAD),
    (Tab::Online, "Online", &BEACON),
];

/// What is in the text fields. It is saved as it is typed, but an address only while it is valid.
pub struct Draft {
    name: String,
    addresses: [String; 3],
    saved_addresses: [String; 3],
}

impl Draft {
    pub fn of(app: &App) -> Self {
        let Settings { host_server, stun, public_url, .. } = app.settings.clone();
        let addresses = [host_server, stun, public_url];
        Self { name: app.progress.me().name(), saved_addresses: addresses.clone(), addresses }
    }

    /// Fails if an address has been typed that cannot be saved.
    pub fn check(&self) -> Result<(), String> {
        let mut tried = Settings::default();
        [tried.host_server, tried.stun, tried.public_url] = self.addresses.clone();
        if self.addresses == self.saved_addresses {
            return Ok(());
        }
        HostOptions { reach: Reach::Internet, ..Default::default() }.or_settings(&tried).map(drop)
    }
}

pub fn heading(ui: &mut Ui, area: Rect, text: &str) {
    ui.paint.label(text, area.offset(vec2(4.0, 1.0)), Text::new(19.0).color(GOLD));
}

/// The next row, less the part that its label takes.
fn labelled(ui: &mut Ui, body: &mut Rect, label: &str, width: f32) -> Rect {
    let mut row = next_row(body);
    ui.paint.label(label, row.cut_left(width).inset(4.0), Text::new(16.0));
    row
}

/// Shows the widget for one setting, and saves that if the widget says that it has changed.
fn setting<T: Copy + Send + Sync + 'static>(
    app: &mut App,
    field: impl Fn(&mut Settings) -> &mut T + Send + Sync + 'static,
    widget: impl FnOnce(&mut Ui, &mut T) -> bool,
) -> bool {
    let has_changed = widget(&mut app.stage.ui, field(&mut app.settings));
    if has_changed {
        let chosen = *field(&mut app.settings);
        app.change_settings(move |settings| *field(settings) = chosen);
    }
    has_changed
}

fn switch(
    app: &mut App,
    body: &mut Rect,
    [label, note]: [&str; 2],
    field: fn(&mut Settings) -> &mut bool,
) -> bool {
    setting(app, field, |ui, is_on| ui.switch(label, note, next_row(body), is_on))
}

/// Returns whether Enter was pressed in the name.
pub fn players(app: &mut App, mut body: Rect, draft: &mut Draft) -> bool {
    let ui = &mut app.stage.ui;
    let row = labelled(ui, &mut body, "Your name", 92.0);
    let before = draft.name.clone();
    let is_done = ui.text_field("What friends see", row, &mut draft.name);
    if let Some((limit, _)) = draft.name.char_indices().nth(Player::MAX_NAME_CHARS) {
        draft.name.truncate(limit);
    }
    if draft.name != before {
        app.progress.rename(&app.progress.me().id.clone(), draft.name.clone());
    }
    let title = "Handicap: a boost for the weaker of two";
    ui.paint.label(title, body.cut_top(26.0).inset(4.0), Text::new(15.0).color(GOLD));
    let steps =
        [("Off", 0), ("+1", 1), ("+2", 2), ("+3", 3)].map(|(name, step)| (name, step.into()));
    for (seat, label) in Seat::ALL.into_iter().zip(["Player 1", "Player 2"]) {
        let row = labelled(&mut app.stage.ui, &mut body, label, 92.0);
        setting(
            app,
            move |it| &mut it.handicaps[seat.index()],
            |ui, it| ui.choice(row, &steps, it),
        );
    }
    explain_handicaps(&mut app.stage.ui, body, app.settings.handicaps);
    is_done
}

fn explain_handicaps(ui: &mut Ui, mut area: Rect, handicaps: [Handicap; 2]) {
    area.cut_left(4.0);
    if handicaps == [Handicap::default(); 2] {
        let note = "It gives more points, a head start, more health or quicker throws. Online \
            the host's choice counts, and the host is player 1.";
        ui.paint.paragraph(note, area, NOTE);
        return;
    }
    let line = (area.h / games::ALL.len() as f32).min(20.0);
    for game in games::ALL {
        let worths =
            Vec::from_iter(handicaps.iter().filter_map(|it| it.pick(game.rules.handicaps)));
        let mut row = area.cut_top(line);
        ui.paint.label(game.title, row.cut_left(88.0), NOTE.color(game.color));
        ui.paint.label(worths.join("  |  "), row, NOTE);
    }
}

pub fn sound(app: &mut App, mut body: Rect) {
    let key = app.stage.ui.input.hint(Action::MUTE, Hands::Any);
    switch(app, &mut body, ["Mute", &format!("Or press {key} on any screen")], |it| {
        &mut it.is_muted
    });
    setting(app, |it| &mut it.music_volume, |ui, it| ui.slider("Music", next_row(&mut body), it));
    if setting(
        app,
        |it| &mut it.effects_volume,
        |ui, it| ui.slider("Effects", next_row(&mut body), it),
    ) {
        app.click();
    }
    if app.stage.audio.is_silent() {
        app.stage.ui.paint.label(
            "No sound device was found.",
            next_row(&mut body).inset(4.0),
            NOTE,
        );
    }
}

pub fn display(app: &mut App, mut body: Rect) {
    use InterfaceSize::{Huge, Large, Normal, Small};
    let words = ["Reduced motion", "No shaking, swaying or flying bits"];
    switch(app, &mut body, words, |it| &mut it.comfort.reduces_motion);
    let row = labelled(&mut app.stage.ui, &mut body, "Quality", 80.0);
    let qualities =
        [("Auto", None), ("Low", Some(Low)), ("Mid", Some(Medium)), ("High", Some(High))];
    let mut quality = app.settings.quality;
    if app.stage.ui.choice(row, &qualities, &mut quality) {
        app.change_settings(move |settings| settings.quality = quality);
        app.restart_automatic_quality();
    }
    let row = labelled(&mut app.stage.ui, &mut body, "Interface", 80.0);
    let sizes = [("S", Small), ("M", Normal), ("L", Large), ("XL", Huge)];
    setting(app, |it| &mut it.comfort.interface_size, |ui, it| ui.choice(row, &sizes, it));
    if !ui::has_room_for(app.settings.comfort.interface_size) {
        let note = "This is as large as fits on this screen.";
        app.stage.ui.paint.label(note, body.cut_top(24.0).inset(4.0), NOTE);
    }
}

/// Returns whether the player wants to change keys.
pub fn controls(app: &mut App, mut body: Rect) -> bool {
    let words = ["Click to charge", "For trackpads: a second click throws"];
    switch(app, &mut body, words, |it| &mut it.comfort.clicks_to_charge);
    if switch(app, &mut body, ["Vibration", "On phones and gamepads"], |it| {
        &mut it.comfort.vibrates
    }) {
        app.stage.ui.vibrate(Hands::Any, 50);
    }
    let ui = &mut app.stage.ui;
    let wants_keys = Button::new("Change keys").color(BLUE).show(ui, next_row(&mut body));
    let note = match ui.input.gamepads.count() {
        0 => "No gamepad yet. Connect one and press a button on it.",
        1 => "One gamepad. When two play at once, it is player 2's.",
        _ => "When two play at once, the first gamepad is player 1's and the second player 2's.",
    };
    ui.paint.paragraph(note, body.inset(4.0), NOTE);
    wants_keys
}

/// Returns whether Enter was pressed in a field.
pub fn online(app: &mut App, mut body: Rect, draft: &mut Draft) -> bool {
    let ui = &mut app.stage.ui;
    let fields = [
        ("Room server", "Any matchbox server"),
        ("STUN server", "stun:host:3478"),
        ("Public address", "If you have your own"),
    ];
    let mut is_done = false;
    for ((label, hint), text) in fields.into_iter().zip(&mut draft.addresses) {
        let row = labelled(ui, &mut body, label, 126.0);
        is_done |= ui.text_field(hint, row, text);
    }
    let note = "These are for hosting over the internet, and each may stay empty.";
    ui.paint.paragraph(note, body.inset(4.0), NOTE);
    if draft.addresses != draft.saved_addresses && draft.check().is_ok() {
        draft.saved_addresses = draft.addresses.clone();
        let addresses = draft.addresses.clone();
        app.change_settings(move |it| [it.host_server, it.stun, it.public_url] = addresses.clone());
    }
    is_done
}
