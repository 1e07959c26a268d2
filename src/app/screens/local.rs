//! A match on this machine alone, or a replay that a script is waiting on.

use super::menu::Menu;
use super::message::Message;
use super::pause::Choice;
use super::play::{Match, close, is_done};
use super::viewer::Viewer;
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{self, Failure, Games};
use crate::games::{self, Game};
use crate::session::Runner;
use crate::sim::replay::Replay;
use crate::sim::{Player, Setup};

/// When only the last frame is wanted, all but this many ticks are skipped.
const WATCHED_TICKS: u32 = 45;

pub struct LocalMatch {
    runner: Runner,
    shown: Match,
}

impl LocalMatch {
    pub fn usual(
        app: &mut App,
        game: &Game,
        players: Vec<Player>,
        mode: usize,
    ) -> Result<Self, Failure> {
        let runner = app::usual_match(&mut app.stage.store, game, players, mode)?;
        Self::new(app, runner)
    }

    pub fn start(app: &mut App, setup: Setup) -> Result<Self, Failure> {
        Self::new(app, Runner::local(&Games, setup)?)
    }

    pub fn new(app: &mut App, mut runner: Runner) -> Result<Self, Failure> {
        if app.outputs.screenshot.is_some() && runner.people().is_empty() {
            let end = if runner.is_replaying() {
                Some(runner.replay().ticks())
            } else {
                runner.setup().tick_limit
            };
            for _ in WATCHED_TICKS..end.unwrap_or(0) {
                if !runner.tick()? {
                    break;
                }
            }
        }
        Ok(Self { shown: Match::new(app, &runner)?, runner })
    }

    /// Leaving the replay leads back to the same game.
    fn watch(&self, app: &mut App, replay: Replay) -> Result<Viewer, Failure> {
        let game = games::find(&self.runner.setup().game)?;
        let back =
            move |app: &mut App| Next::trying(Self::usual(app, game, vec![Player::default()], 0));
        Viewer::new(app, replay, back)
    }
}

impl Screen for LocalMatch {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.shown.advance(app, &mut self.runner);
        let runner = &self.runner;
        let (is_scripted, is_done) = (app.outputs.is_scripted(), is_done(app, runner));
        let choice = self.shown.draw(app, &mut self.runner, |_, _| {});
        match (outcome, choice) {
            (Err(failure), _) if is_scripted => Some(Next::Exit(Err(failure))),
            (Err(failure), _) => Some(Next::to(Message::new(failure))),
            _ if is_done => Some(Next::Exit(Ok(()))),
            (_, Some(Choice::Restart)) => {
                Some(Next::trying(Self::start(app, self.runner.setup().clone())))
            }
            (_, Some(Choice::Watch(replay))) => Some(Next::trying(self.watch(app, *replay))),
            (_, Some(Choice::Play(setup))) => Some(Next::trying(Self::start(app, *setup))),
            (_, Some(Choice::Leave)) => Some(Next::to(Menu)),
            _ => None,
        }
    }

    fn may_idle(&self) -> bool {
        let has_cpu = self.runner.people().len() < self.runner.setup().players.len();
        !has_cpu || self.shown.is_menu_open() || self.runner.has_ended()
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        close(app, &mut self.runner);
    }
}
