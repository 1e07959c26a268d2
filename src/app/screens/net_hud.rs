//! What an online match shows about the network: the ping, any wait, and the F3 overlay.

use std::time::Duration;

use macroquad::math::Rect;

use super::chrome;
use super::play::banner;
use crate::app::App;
use crate::app::Connection;
use crate::session::link::Transport;
use crate::session::{RoomStatus, Runner};
use crate::sim::Seat;
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, INK, MARGIN, MUTED, PANEL, TEAL};
use crate::stage::ui::{Button, Layout, Ui};

/// A gap that a player would notice, and one that they may not want to wait out.
const QUIET: Duration = Duration::from_secs(1);
const SILENT: Duration = Duration::from_secs(5);

pub struct NetHud {
    status: RoomStatus,
    /// The other player, or for a spectator, the host.
    name: String,
    is_watching: bool,
    is_over: bool,
}

impl NetHud {
    pub fn new(runner: &Runner, status: RoomStatus) -> Self {
        let seat = runner.online_seat();
        let name = runner.setup().name(seat.map_or(Seat::First, Seat::other));
        Self {
            status,
            name,
            is_watching: seat.is_none(),
            is_over: runner.confirmed().is_finished(),
        }
    }

    /// Returns whether the player has had enough of waiting.
    pub fn draw(&self, app: &mut App, corner: Rect) -> bool {
        let Self { status, name, .. } = self;
        self.draw_ping(&mut app.stage.ui, corner);
        let text = match () {
            () if status.silence > SILENT && !self.is_watching => {
                return self.draw_silence(&mut app.stage.ui);
            }
            () if status.silence > QUIET && self.is_watching => {
                "Waiting for the players…".to_owned()
            }
            () if status.silence > QUIET => format!("Waiting for {name}…"),
            () if !status.is_playing => "Getting ready…".to_owned(),
            () if status.they_want_next && self.is_over => format!("{name} is ready to go on."),
            () if status.they_want_next => {
                format!("{name} wants to restart. Agree in the pause menu.")
            }
            () if status.we_want_next => format!("Waiting for {name} to agree…"),
            () => return false,
        };
        banner(app, &text, self.is_over);
        false
    }

    fn draw_ping(&self, ui: &mut Ui, mut corner: Rect) {
        let text = match (self.status.ping, self.status.transport) {
            _ if self.is_watching => "Watching".to_owned(),
            (Some(ping), Transport::Relay) => format!("Relay {} ms", ping.as_millis()),
            (Some(ping), _) => format!("{} ms", ping.as_millis()),
            (None, _) => return,
        };
        let pill = corner.cut_bottom(22.0).cut_right(ui.paint.text_width(&text, 13.0) + 14.0);
        ui.paint.fill(pill, 11.0, PANEL);
        ui.paint.label(text, pill.inset(4.0), Text::new(13.0).centred());
    }

    fn draw_silence(&self, ui: &mut Ui) -> bool {
        ui.scrim();
        let card = ui.screen.inset(GAP).at_most(420.0, 226.0);
        ui.card(card);
        let mut body = card.inset(20.0);
        ui.paint.label(
            format_args!("Waiting for {}…", self.name),
            body.cut_top(32.0),
            Text::new(24.0).centred(),
        );
        chrome::waiting_dots(ui, body.cut_top(30.0).center());
        let advice = "The match goes on by itself when you are both back. If you leave now, Join takes it up again.";
        ui.paint.paragraph(advice, body, Text::new(16.0).color(MUTED).centred());
        // Out of the keyboard's reach, as Space or Enter may still be in use for the game.
        Button::new("Leave for now").in_hud().show(ui, body.cut_bottom(48.0))
    }
}

pub fn draw_debug(ui: &mut Ui, connection: &mut Connection) {
    const ROW: f32 = 16.0;
    let status = connection.room.status();
    let peer = status
        .partner
        .as_ref()
        .map_or("none", |player| if player.name.is_empty() { "one player" } else { &player.name });
    let ping = status.ping.map_or("unknown".to_owned(), |ping| format!("{} ms", ping.as_millis()));
    let mut facts = vec![
        format!(
            "Room: {} as {}, at {}",
            connection.code,
            connection.room.role().name(),
            connection.server
        ),
        format!("Peers: {peer}, and {} watching", status.watchers),
        format!("Transport: {}, ping {ping}", status.transport.name()),
    ];
    if let Some(runner) = connection.room.runner() {
        let (stats, confirmed) = (runner.stats(), runner.confirmed());
        let state = if status.is_playing { "in step" } else { "being compared" };
        facts.push(format!(
            "Rollback: depth {}, {} so far, input delay {}",
            stats.rollback_depth, stats.rollbacks, stats.input_delay
        ));
        facts.push(format!(
            "Checksum: {} at tick {}, {state}, {} desyncs",
            confirmed.checksum(),
            confirmed.world().tick(),
            status.desyncs
        ));
    }
    let height = (facts.len() + connection.log.len()) as f32 * ROW + 2.0 * GAP;
    let mut screen = ui.screen.inset(MARGIN);
    let panel = screen.cut_left(screen.w.min(460.0)).cut_bottom(height);
    ui.paint.fill(panel, 10.0, INK.with_alpha(0.92));
    let mut rows = panel.inset(GAP);
    facts
        .iter()
        .for_each(|fact| ui.paint.label(fact, rows.cut_top(ROW), Text::new(12.0).color(TEAL)));
    for (time, line) in &connection.log {
        let (minutes, seconds) = (time.as_secs() / 60, time.as_secs_f32() % 60.0);
        ui.paint.label(
            format_args!("{minutes:02}:{seconds:04.1}  {line}"),
            rows.cut_top(ROW),
            Text::new(12.0).color(MUTED),
        );
    }
}
