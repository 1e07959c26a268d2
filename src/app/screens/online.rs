//! A room in the window: its lobby, or the round that is being played.

use super::lobby::Lobby;
use super::net_hud;
use super::play::{self, Match, Outcome};
use super::screen::{Next, Route, Screen};
use crate::app::progress::{Step, Tracker};
use crate::app::{App, Connection, Failure};
use crate::games::{Levels, View};
use crate::session::{RoomEvent, Runner};
use crate::stage::input::KeyCode;

pub struct Online {
    connection: Connection,
    /// The level file that the host brought.
    levels: Option<Levels>,
    lobby: Lobby,
    round: Option<Match>,
    shows_debug: bool,
    /// A round that a command was waiting for has ended.
    is_done: bool,
    keeps_seat: bool,
}

impl Online {
    pub fn new(connection: Connection, levels: Option<Levels>) -> Self {
        Self {
            connection,
            levels,
            lobby: Lobby::default(),
            round: None,
            shows_debug: false,
            is_done: false,
            keeps_seat: false,
        }
    }

    /// A round can end before it has been shown, and is then still recorded.
    fn close_round(&mut self, app: &mut App, runner: &mut Runner) -> Option<Box<dyn View>> {
        let round =
            self.round.take().or_else(|| open_round(app, runner, self.levels.as_ref()).ok());
        Some(round?.close(app, runner))
    }

    fn update(&mut self, app: &mut App) -> Result<(), Failure> {
        let (mut outcome, mut has_started) = (Ok(()), false);
        // Kept until the next view is made, so that music can carry on.
        let mut _last_view = None;
        for event in self.connection.update() {
            match event {
                RoomEvent::Started => has_started = true,
                RoomEvent::Ended(mut runner) => {
                    self.is_done |= play::is_done(app, &runner);
                    _last_view = self.close_round(app, &mut runner);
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
                Some(round) if has_started => round.renew_view(app, runner).map(|()| round)?,
                Some(round) => round,
                missing => missing.insert(open_round(app, runner, self.levels.as_ref())?),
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
        let hud = net_hud::NetHud::new(runner, status);
        let mut gives_up = false;
        let choice = round.draw(app, runner, |app, corner| gives_up = hud.draw(app, corner));
        let leaves = matches!(choice, Some(Outcome::Step(Step::Leave)));
        match choice {
            Some(Outcome::Step(Step::Propose(setup))) => self.connection.room.ask_next(setup),
            Some(Outcome::ChangeGame) => self.connection.room.back_to_room(),
            _ => {}
        }
        // A player who stops waiting keeps their seat, and can rejoin.
        self.keeps_seat = gives_up;
        gives_up || leaves
    }
}

fn open_round(app: &mut App, runner: &Runner, levels: Option<&Levels>) -> Result<Match, Failure> {
    let tracker = Tracker::of(&app.progress, runner, levels)?;
    Match::new(app, runner, tracker)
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
            Err(failure) => Some(Next::Replace(Route::Message(failure))),
            Ok(()) => wants_to_leave.then_some(Next::Back),
        }
    }

    fn may_idle(&self) -> bool {
        false
    }

    fn keeps_awake(&self) -> bool {
        true
    }

    fn depth(&self) -> u32 {
        self.round.as_ref().map_or(1, Match::depth)
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        if let Some(mut runner) = self.connection.leave(self.keeps_seat) {
            self.close_round(app, &mut runner);
        }
        app.departures.push(self.connection);
    }
}
