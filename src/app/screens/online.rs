//! A room in the window: its lobby, or the round that is being played.

use super::lobby::Lobby;
use super::menu::Menu;
use super::message::Message;
use super::pause::Choice;
use super::play::{self, Match};
use super::{Next, Screen, net_hud};
use crate::app::window::App;
use crate::app::{Connection, Failure};
use crate::session::RoomEvent;
use crate::sim::Setup;
use crate::stage::input::KeyCode;

pub struct Online {
    connection: Connection,
    lobby: Lobby,
    round: Option<Match>,
    shows_debug: bool,
    /// A round that a command was waiting for has ended.
    is_done: bool,
    keeps_seat: bool,
}

impl Online {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            lobby: Lobby::default(),
            round: None,
            shows_debug: false,
            is_done: false,
            keeps_seat: false,
        }
    }

    fn update(&mut self, app: &mut App) -> Result<(), Failure> {
        let mut outcome = Ok(());
        // Kept until the next view is made, so that music can carry on.
        let mut _last_view = None;
        for event in self.connection.update(&mut app.stage.store) {
            match event {
                RoomEvent::Started => _last_view = self.round.take().or(_last_view),
                RoomEvent::Ended(mut runner) => {
                    _last_view = self.round.take().or(_last_view);
                    self.is_done |= play::is_done(app, &runner);
                    play::close(app, &mut runner);
                }
                RoomEvent::GuestLost(cause) => {
                    app.stage.ui.notify(format!("{cause} The room stays open."))
                }
                RoomEvent::Closed(cause) => outcome = outcome.and(Err(cause.into())),
                RoomEvent::Opened { .. } | RoomEvent::Desync(_) | RoomEvent::Note(_) => {}
            }
        }
        if let Some(runner) = self.connection.room.runner() {
            let round = match &mut self.round {
                Some(round) => round,
                missing => missing.insert(Match::new(app, runner)?),
            };
            round.advance(app, runner)?;
            self.is_done |= play::is_done(app, runner);
        }
        self.connection.room.flush();
        outcome
    }

    /// Returns whether the player wants to leave.
    fn draw(&mut self, app: &mut App) -> bool {
        let status = self.connection.room.status();
        let Some((round, runner)) = self.round.as_mut().zip(self.connection.room.runner()) else {
            return self.lobby.draw(app, &mut self.connection);
        };
        let (hud, again) = (net_hud::NetHud::new(runner, status), runner.setup().clone());
        let mut gives_up = false;
        let choice = round.draw(app, runner, |app, corner| gives_up = hud.draw(app, corner));
        match &choice {
            Some(Choice::Restart) => self.connection.room.ask_next(again),
            Some(Choice::Play(setup)) => self.connection.room.ask_next(Setup::clone(setup)),
            Some(Choice::Watch(_)) => app.stage.ui.notify("Leave the room to watch a replay."),
            Some(Choice::ChangeGame) => self.connection.room.back_to_room(),
            _ => {}
        }
        // Whoever tires of waiting can still come back to the match.
        self.keeps_seat = gives_up;
        gives_up || choice == Some(Choice::Leave)
    }
}

impl Screen for Online {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.update(app);
        let wants_to_leave = self.draw(app);
        self.shows_debug ^= app.stage.ui.input.pressed(KeyCode::F3);
        if self.shows_debug {
            net_hud::draw_debug(&mut app.stage.ui, &mut self.connection);
        }
        self.keeps_seat |= outcome.as_ref().is_err_and(Failure::keeps_seat);
        match outcome {
            _ if self.is_done => Some(Next::Exit(Ok(()))),
            Err(failure) if app.outputs.json => Some(Next::Exit(Err(failure))),
            Err(failure) => Some(Next::to(Message::new(failure))),
            Ok(()) => wants_to_leave.then(|| Next::to(Menu)),
        }
    }

    fn may_idle(&self) -> bool {
        false
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        if let Some(mut runner) = self.connection.leave(&mut app.stage.store, self.keeps_seat) {
            play::close(app, &mut runner);
        }
        app.departures.push(self.connection);
    }
}
