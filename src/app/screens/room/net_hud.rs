//! What an online match shows about the network: the ping, and the F3 overlay.

use macroquad::math::Rect;

use super::RoomView;
use crate::session::link::Transport;
use crate::session::room::RoomStatus;
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, INK, MARGIN, MUTED, PANEL, TEAL};
use crate::stage::ui::{Layout, Ui};

pub fn draw_ping(ui: &mut Ui, mut corner: Rect, status: &RoomStatus, is_watching: bool) {
    let text = match (status.ping, status.transport) {
        _ if is_watching => "Watching".to_owned(),
        (Some(ping), Transport::Relay) => format!("Relay {} ms", ping.as_millis()),
        (Some(ping), _) => format!("{} ms", ping.as_millis()),
        (None, _) => return,
    };
    let pill = corner.cut_bottom(22.0).cut_right(ui.paint.text_width(&text, 13.0) + 14.0);
    ui.paint.fill(pill, 11.0, PANEL);
    ui.paint.label(text, pill.inset(4.0), Text::new(13.0).centred());
}

pub fn draw_debug(ui: &mut Ui, room: &mut RoomView) {
    const ROW: f32 = 16.0;
    let RoomView { connection, status, party, .. } = room;
    let ping = status.ping.map_or("unknown".to_owned(), |ping| format!("{} ms", ping.as_millis()));
    let role = if connection.room.is_host() { "host" } else { "guest" };
    let mut facts = vec![
        format!("Room: {} as {role}, at {}", connection.code, connection.server),
        format!("Peers: {} here, of {}", party.present().count(), party.staying().count()),
        format!("Transport: {}, ping {ping}", status.transport.name()),
    ];
    if let Some(runner) = connection.room.runner() {
        let (stats, confirmed) = (runner.stats(), runner.confirmed());
        let state = if status.is_getting_ready { "being compared" } else { "in step" };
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
