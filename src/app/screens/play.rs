//! A match in the window.

use std::rc::Rc;
use std::time::Duration;

use macroquad::math::Rect;

use super::pause::{Choice, PauseMenu};
use crate::app::Failure;
use crate::app::window::App;
use crate::games::{self, Seating};
use crate::session::{Runner, TickClock};
use crate::sim::replay::ReplayError;
use crate::stage::paint::icons;
use crate::stage::theme::{MARGIN, TOUCH};
use crate::stage::ui::{Button, Layout};
use crate::stage::{Play, Request, Stage, View};

/// The view of a runner, with the pause menu.
pub struct Match {
    view: Box<dyn View>,
    clock: TickClock,
    menu: PauseMenu,
    /// For a replay: how fast it plays, and how much of the screen's foot its controls take.
    pub speed: f64,
    pub footer: f32,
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
        Ok(Self {
            view,
            clock: TickClock::default(),
            menu: PauseMenu::default(),
            speed: 1.0,
            footer: 0.0,
        })
    }

    /// Where the pause button is, with room under it for the ping.
    fn corner(runner: &Runner, screen: Rect) -> Rect {
        let height = TOUCH + if runner.is_shared() { 28.0 } else { 0.0 };
        screen.inset(MARGIN).cut_right(TOUCH).cut_top(height)
    }

    pub fn is_menu_open(&self) -> bool {
        self.menu.is_open()
    }

    /// Gives the view the screen above the footer, and no input under the menu.
    fn with_view<T>(
        &mut self,
        app: &mut App,
        work: impl FnOnce(&mut dyn View, &mut Stage) -> T,
    ) -> T {
        let (screen, delta) = (app.stage.ui.screen, app.stage.ui.delta);
        app.stage.ui.screen.h -= self.footer;
        // Animations keep up with a replay. In a pause they run out, and the camera still moves.
        app.stage.ui.delta *= if self.speed > 0.0 { self.speed.min(4.0) as f32 } else { 1.0 };
        let result = app.stage.muted_if(self.menu.is_open(), |stage| work(&mut *self.view, stage));
        (app.stage.ui.screen, app.stage.ui.delta) = (screen, delta);
        result
    }

    fn play_for(
        &mut self,
        app: &mut App,
        runner: &mut Runner,
        time: Duration,
    ) -> Result<(), ReplayError> {
        let pace = if runner.is_shared() { runner.pace() } else { self.view.pace() };
        (0..self.clock.ticks_due(time, pace * self.speed)).try_for_each(|_| self.tick(app, runner))
    }

    /// Plays one tick, and shows it to the view.
    pub fn tick(&mut self, app: &mut App, runner: &mut Runner) -> Result<(), ReplayError> {
        if runner.tick()? || !runner.events().is_empty() {
            self.view.observe(&mut app.stage, runner.predicted(), runner.events());
        }
        Ok(())
    }

    /// Tells the view that the runner has been moved to another tick.
    pub fn jump(&mut self, app: &mut App, runner: &Runner) {
        self.view.jump();
        // Twice, as a view blends the last two ticks.
        (0..2).for_each(|_| self.view.observe(&mut app.stage, runner.predicted(), &[]));
    }

    pub fn control(&mut self, app: &mut App, runner: &mut Runner) {
        let corner = Self::corner(runner, app.stage.ui.screen);
        let (predicted, confirmed, replay, pads) = runner.controls();
        let mut play =
            Play { predicted, confirmed, replay, pads, blend: self.clock.blend(), corner };
        self.menu.is_escape_taken = !self.menu.is_open() && self.view.takes_escape();
        self.with_view(app, |view, stage| view.control(stage, &mut play));
    }

    /// Reads the players' input and plays the ticks that are due.
    pub fn advance(&mut self, app: &mut App, runner: &mut Runner) -> Result<(), Failure> {
        if self.menu.is_open() && !runner.is_shared() {
            return Ok(());
        }
        // What ends a idle came at its end.
        self.play_for(app, runner, app.frame_time.asleep)?;
        self.control(app, runner);
        self.play_for(app, runner, app.frame_time.awake)?;
        if app.outputs.json && runner.has_ended() {
            app.outputs.print_result(runner);
        }
        if let Err(failure) = app.outputs.record(&mut app.stage.store, runner) {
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
        let blend = if runner.is_moving() && self.speed > 0.0 { self.clock.blend() } else { 1.0 };
        let (predicted, confirmed, replay, pads) = runner.controls();
        let mut play = Play { predicted, confirmed, replay, pads, blend, corner };
        let request = self.with_view(app, |view, stage| view.draw(stage, &mut play));

        let ui = &mut app.stage.ui;
        let is_clicked =
            Button::symbol("Pause", &icons::PAUSE).in_hud().show(ui, Rect { h: TOUCH, ..corner });
        overlay(app, corner);

        let choice = self.menu.frame(app, &*self.view, runner, is_clicked);
        choice.or(request.map(|request| match request {
            Request::Play(setup) => Choice::Play(Box::new(setup)),
            Request::Watch(replay) => Choice::Watch(Box::new(replay)),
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
    if let Err(failure) = app.outputs.finish(&mut app.stage.store, runner) {
        crate::platform::warn(&failure.to_string());
    }
}

/// A line about the match itself, low in the middle of the screen.
pub fn banner(app: &mut App, text: &str) {
    let ui = &mut app.stage.ui;
    let mut screen = ui.screen.inset(MARGIN);
    screen.cut_bottom(screen.h * 0.2);
    ui.paint.pill(text, screen.cut_bottom(38.0), 17.0);
}
