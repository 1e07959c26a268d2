//! A match in the window.

use std::rc::Rc;

use macroquad::math::Rect;

use super::menu::Menu;
use super::message::Message;
use super::pause::{Choice, PauseMenu};
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{self, Failure, Games};
use crate::games::{self, Game, Seating};
use crate::session::{Runner, TickClock};
use crate::sim::{Player, Setup};
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{MARGIN, PANEL, TOUCH};
use crate::stage::ui::{Button, Layout};
use crate::stage::{Play, Request, View};

/// When only the last frame is wanted, all but this many ticks are skipped.
const WATCHED_TICKS: u32 = 45;

/// The view of a runner, with the pause menu.
pub struct Match {
    view: Box<dyn View>,
    clock: TickClock,
    menu: PauseMenu,
}

impl Match {
    pub fn new(app: &mut App, runner: &Runner) -> Result<Self, Failure> {
        let game = games::find(&runner.setup().game)?;
        let own_levels = app.levels.clone().filter(|levels| levels.game().key == game.key);
        let seating = Seating {
            setup: runner.setup(),
            people: &runner.people(),
            is_online: runner.is_shared(),
            levels: own_levels.unwrap_or_else(|| Rc::new(game.built_in_levels())),
        };
        let view = (game.view)(&mut app.stage, &seating)?;
        Ok(Self { view, clock: TickClock::default(), menu: PauseMenu::default() })
    }

    /// Where the pause button is, with room under it for the ping.
    fn corner(runner: &Runner, screen: Rect) -> Rect {
        let height = TOUCH + if runner.is_shared() { 28.0 } else { 0.0 };
        screen.inset(MARGIN).cut_right(TOUCH).cut_top(height)
    }

    /// Reads the players' input and plays the ticks that are due.
    pub fn advance(&mut self, app: &mut App, runner: &mut Runner) -> Result<(), Failure> {
        if self.menu.is_open() && !runner.is_shared() {
            return Ok(());
        }
        let corner = Self::corner(runner, app.stage.ui.screen);
        let (predicted, confirmed, replay, pads) = runner.controls();
        let mut play =
            Play { predicted, confirmed, replay, pads, blend: self.clock.blend(), corner };
        self.menu.is_escape_taken = !self.menu.is_open() && self.view.takes_escape();
        app.stage.muted_if(self.menu.is_open(), |stage| self.view.control(stage, &mut play));

        let pace = if runner.is_shared() { runner.pace() } else { self.view.pace() };
        for _ in 0..self.clock.ticks_due(app.elapsed, pace) {
            if runner.tick()? || !runner.events().is_empty() {
                self.view.observe(&mut app.stage, runner.predicted(), runner.events());
            }
        }
        if app.outputs.json && runner.has_ended() {
            app.outputs.print_result(runner);
        }
        if let Err(failure) = app.outputs.record(runner) {
            app.stage.ui.notify(failure.to_string());
        }
        Ok(())
    }

    /// Draws the match, then `overlay`, then the pause menu if it is open.
    pub fn draw(
        &mut self,
        app: &mut App,
        runner: &mut Runner,
        overlay: impl FnOnce(&mut App, Rect),
    ) -> Option<Choice> {
        let corner = Self::corner(runner, app.stage.ui.screen);
        // A world that stands still has nothing to blend.
        let blend = if runner.is_moving() { self.clock.blend() } else { 1.0 };
        let (predicted, confirmed, replay, pads) = runner.controls();
        let mut play = Play { predicted, confirmed, replay, pads, blend, corner };
        let request =
            app.stage.muted_if(self.menu.is_open(), |stage| self.view.draw(stage, &mut play));

        let ui = &mut app.stage.ui;
        let is_clicked =
            Button::symbol("Pause", &icons::PAUSE).in_hud().show(ui, Rect { h: TOUCH, ..corner });
        overlay(app, corner);

        let choice = self.menu.frame(app, &*self.view, runner, is_clicked);
        choice.or(request.map(|request| match request {
            Request::Play(setup) => Choice::Play(Box::new(setup)),
            Request::Leave => Choice::Leave,
        }))
    }
}

/// Whether the command that opened the window ends with this match: it set a limit, or it wants
/// the outcome of a match that nobody here plays.
pub fn is_done(app: &App, runner: &Runner) -> bool {
    let is_limited = runner.setup().tick_limit.is_some() && !runner.is_replaying();
    runner.has_ended() && (is_limited || (app.outputs.is_scripted() && runner.people().is_empty()))
}

/// Completes the replay, and gives the result to a script that asked for it.
pub fn close(app: &mut App, runner: &mut Runner) {
    if app.outputs.json || is_done(app, runner) {
        app.outputs.print_result(runner);
    }
    if let Err(failure) = app.outputs.finish(runner) {
        crate::platform::warn(&failure.to_string());
    }
}

/// A match on this machine alone, or a replay.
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

    fn start(app: &mut App, setup: Setup) -> Result<Self, Failure> {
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

    fn restarted(&self, app: &mut App) -> Result<Self, Failure> {
        let runner = &self.runner;
        if runner.is_replaying() {
            return Self::new(app, Runner::replaying(&Games, runner.replay().clone())?);
        }
        Self::start(app, runner.setup().clone())
    }
}

impl Screen for LocalMatch {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.shown.advance(app, &mut self.runner);
        let runner = &self.runner;
        let (is_scripted, is_done) = (app.outputs.is_scripted(), is_done(app, runner));
        let caption = match runner.has_ended() {
            _ if !runner.is_replaying() || is_done => None,
            true => Some("End of the replay"),
            false => Some("Replay"),
        };
        let choice = self.shown.draw(app, &mut self.runner, |app, _| {
            caption.into_iter().for_each(|text| banner(app, text))
        });
        match (outcome, choice) {
            (Err(failure), _) if is_scripted => Some(Next::Exit(Err(failure))),
            (Err(failure), _) => Some(Next::to(Message::new(failure))),
            _ if is_done => Some(Next::Exit(Ok(()))),
            (_, Some(Choice::Restart)) => Some(Next::trying(self.restarted(app))),
            (_, Some(Choice::Play(setup))) => Some(Next::trying(Self::start(app, *setup))),
            (_, Some(Choice::Leave)) => Some(Next::to(Menu)),
            _ => None,
        }
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        close(app, &mut self.runner);
    }
}

/// A line about the match itself, low in the middle of the screen.
pub fn banner(app: &mut App, text: &str) {
    let ui = &mut app.stage.ui;
    let mut screen = ui.screen.inset(MARGIN);
    screen.cut_bottom(screen.h * 0.2);
    let pill = screen.cut_bottom(38.0).at_most(ui.paint.text_width(text, 17.0) + 36.0, 38.0);
    ui.paint.fill(pill, 19.0, PANEL);
    ui.paint.label(text, pill.inset(10.0), Text::new(17.0).centred());
}
