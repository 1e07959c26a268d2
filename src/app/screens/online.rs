//! A room in the window: its lobby, or the round that is being played.

use std::time::Duration;

use macroquad::math::Rect;

use super::lobby::Lobby;
use super::menu::Menu;
use super::message::Message;
use super::pause::Choice;
use super::play::{Match, banner};
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{Connection, Failure};
use crate::session::{RoomEvent, RoomStatus};
use crate::sim::Setup;
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, PANEL};
use crate::stage::ui::{Button, Layout, Ui};

/// A gap that a player would notice, and one that they may not want to wait out.
const QUIET: Duration = Duration::from_secs(1);
const SILENT: Duration = Duration::from_secs(5);

pub struct Online {
    connection: Connection,
    lobby: Lobby,
    round: Option<Match>,
}

impl Online {
    pub fn new(connection: Connection) -> Self {
        Self { connection, lobby: Lobby::default(), round: None }
    }

    fn is_done(&self) -> bool {
        self.round.as_ref().is_some_and(Match::is_done)
    }

    fn update(&mut self, app: &mut App) -> Result<(), Failure> {
        for event in self.connection.update() {
            let next = match event {
                RoomEvent::Opened { .. } => continue,
                _ if self.is_done() => break,
                RoomEvent::Started(runner) => Some(Match::new(app, *runner)?),
                RoomEvent::BackToRoom => None,
                RoomEvent::GuestLost(cause) => {
                    app.stage.ui.notify(format!("{cause} The room stays open."));
                    None
                }
                RoomEvent::Closed(cause) => return Err(cause.into()),
            };
            if let Some(last) = std::mem::replace(&mut self.round, next) {
                last.close(app);
            }
        }
        self.round.as_mut().map_or(Ok(()), |round| round.advance(app))?;
        self.connection.room.flush();
        Ok(())
    }

    /// Returns whether the player wants to leave.
    fn draw(&mut self, app: &mut App) -> bool {
        let Some(round) = &mut self.round else {
            return self.lobby.draw(app, &mut self.connection);
        };
        let room = &mut self.connection.room;
        let status = room.status();
        let name = round
            .runner
            .online_seat()
            .map(|seat| round.runner.setup().name(seat.other()))
            .unwrap_or_default();
        let is_over = round.runner.confirmed().is_finished();
        let mut gives_up = false;
        let choice = round.draw(app, |app, corner| {
            draw_ping(&mut app.stage.ui, corner, &status);
            if status.silence > SILENT {
                gives_up = draw_silence(&mut app.stage.ui, &name);
            } else if status.silence > QUIET {
                banner(app, &format!("Waiting for {name}…"));
            } else if status.they_want_next && is_over {
                banner(app, &format!("{name} is ready to go on."));
            } else if status.they_want_next {
                banner(app, &format!("{name} wants to restart. Agree in the pause menu."));
            } else if status.we_want_next {
                banner(app, &format!("Waiting for {name} to agree…"));
            }
        });
        match &choice {
            Some(Choice::Restart) => room.ask_next(round.runner.setup().clone()),
            Some(Choice::Play(setup)) => room.ask_next(Setup::clone(setup)),
            Some(Choice::ChangeGame) => room.back_to_room(),
            _ => {}
        }
        gives_up || choice == Some(Choice::Leave)
    }
}

impl Screen for Online {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.update(app);
        let wants_to_leave = self.draw(app);
        match outcome {
            Err(failure) if app.outputs.json => Some(Next::Exit(Err(failure))),
            Err(failure) => Some(Next::to(Message::new(failure))),
            Ok(()) if self.is_done() => Some(Next::Exit(Ok(()))),
            Ok(()) => wants_to_leave.then(|| Next::to(Menu)),
        }
    }

    fn close(self: Box<Self>, app: &mut App) {
        self.round.into_iter().for_each(|round| round.close(app));
        app.leave(self.connection);
    }
}

fn draw_ping(ui: &mut Ui, mut corner: Rect, status: &RoomStatus) {
    let pill = corner.cut_bottom(22.0).cut_right(58.0);
    if let Some(ping) = status.ping {
        ui.paint.fill(pill, 11.0, PANEL);
        ui.paint.label(
            format_args!("{} ms", ping.as_millis()),
            pill.inset(4.0),
            Text::new(13.0).centred(),
        );
    }
}

/// Returns whether the player has had enough of waiting.
fn draw_silence(ui: &mut Ui, name: &str) -> bool {
    ui.scrim();
    let card = ui.screen.inset(GAP).at_most(400.0, 170.0);
    ui.card(card);
    let mut body = card.inset(20.0);
    let text = format!("{name} has stopped answering. The match goes on when they are back.");
    ui.paint.paragraph(&text, body, Text::new(18.0).centred());
    Button::new("Leave").show(ui, body.cut_bottom(48.0))
}
