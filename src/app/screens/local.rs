//! A match on this machine alone, or a replay that a script is waiting on.

use super::play::{Match, Outcome, is_done};
use super::screen::{Next, Route, Screen};
use crate::app::progress::{Started, Step};
use crate::app::{App, Failure};
use crate::session::Runner;

/// When only the last frame is wanted, all but this many ticks are skipped.
const WATCHED_TICKS: u32 = 45;

pub struct LocalMatch {
    runner: Runner,
    shown: Match,
}

impl LocalMatch {
    pub fn new(app: &mut App, Started { mut runner, tracker }: Started) -> Result<Self, Failure> {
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
        Ok(Self { shown: Match::new(app, &runner, tracker)?, runner })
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
            (Err(failure), _) => Some(Next::Replace(Route::Message(failure))),
            _ if is_done => Some(Next::Exit(Ok(()))),
            (_, Some(Outcome::Step(Step::Start(next)))) => Some(Next::Replace(Route::Match(next))),
            (_, Some(Outcome::Step(Step::Watch(replay)))) => {
                Some(Next::Open(Route::Viewer(replay)))
            }
            (_, Some(Outcome::Step(Step::Leave))) => Some(Next::Back),
            _ => None,
        }
    }

    fn may_idle(&self) -> bool {
        let has_cpu = self.runner.people().len() < self.runner.setup().players.len();
        !has_cpu || self.shown.is_menu_open() || self.runner.has_ended()
    }

    fn keeps_awake(&self) -> bool {
        !self.shown.is_menu_open() && !self.runner.has_ended()
    }

    fn depth(&self) -> u32 {
        self.shown.depth()
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        self.shown.close(app, &mut self.runner);
    }
}
