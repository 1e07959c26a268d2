//! A match in the window: its view, its pause menu, and the line to progress.

use std::time::Duration;

use macroquad::math::{Rect, vec2};

use super::pause::{InRoom, PauseChoice, PauseMenu};
use crate::app::outputs::MatchOutput;
use crate::app::progress::{Step, Tracker};
use crate::app::{App, Failure};
use crate::games::{Choice, Play, Seating, View};
use crate::session::{Runner, TickClock};
use crate::sim::replay::ReplayError;
use crate::stage::Stage;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GOLD, MARGIN, PANEL, TOUCH};
use crate::stage::ui::{Button, Confirm, Layout};

/// A game that is left alone pauses itself, so that its replay never reaches the 24-hour limit.
const UNATTENDED: Duration = Duration::from_secs(10 * 60);
/// Longer than a window is hidden on its way to full screen.
const MINIMISED: Duration = Duration::from_secs(1);

/// What the screen around a match has to act on.
pub enum Outcome {
    Step(Step),
    /// A replay is to play from its start.
    Rewind,
    ChangeGame,
    ShowRoom,
    Say,
}

pub struct Match {
    view: Box<dyn View>,
    tracker: Tracker,
    output: MatchOutput,
    clock: TickClock,
    menu: PauseMenu,
    /// The question before a choice that throws play away.
    question: Option<(Confirm, Choice)>,
    choices: Vec<Choice>,
    since_input: Duration,
    is_paused: bool,
    /// For a replay: how fast it plays, and how much of the screen's foot its controls take.
    pub speed: f64,
    pub footer: f32,
    /// Something of the room's lies over it, and takes the input.
    pub is_covered: bool,
}

fn make_view(app: &mut App, runner: &Runner, tracker: &Tracker) -> Result<Box<dyn View>, Failure> {
    let seating = Seating {
        setup: &runner.shown_setup(),
        people: &runner.people(),
        is_online: runner.is_shared(),
        is_replay: runner.is_replaying(),
        levels: tracker.levels(),
    };
    Ok((tracker.levels().game().look.view)(&mut app.stage, &seating)?)
}

impl Match {
    pub fn new(app: &mut App, runner: &Runner, tracker: Tracker) -> Result<Self, Failure> {
        Ok(Self {
            view: make_view(app, runner, &tracker)?,
            tracker,
            output: app.outputs.begin_match(&app.progress.disk, runner),
            clock: TickClock::default(),
            menu: PauseMenu::default(),
            question: None,
            choices: Vec::new(),
            since_input: Duration::ZERO,
            is_paused: false,
            speed: 1.0,
            footer: 0.0,
            is_covered: false,
        })
    }

    /// For an online match whose seats have changed hands.
    pub fn renew_view(&mut self, app: &mut App, runner: &Runner) -> Result<(), Failure> {
        (self.view, self.clock) = (make_view(app, runner, &self.tracker)?, TickClock::default());
        Ok(())
    }

    pub fn set_room(&mut self, room: InRoom) {
        self.menu.room = Some(room);
    }

    /// Whether leaving now would throw play away.
    pub fn is_under_way(&self, runner: &Runner) -> bool {
        let sim = runner.confirmed();
        !sim.is_finished() && self.tracker.profile().campaign.is_under_way(sim.world())
    }

    /// Where the pause button is, with room under it for the ping or the word "Practice".
    fn pause_area(runner: &Runner, screen: Rect) -> Rect {
        let has_label = runner.is_shared() || runner.setup().is_practice();
        screen.inset(MARGIN).cut_right(TOUCH).cut_top(TOUCH + if has_label { 28.0 } else { 0.0 })
    }

    /// Online, the button for phrases is beside that or under it.
    fn say_area(runner: &Runner, screen: Rect) -> Option<Rect> {
        let pause = Self::pause_area(runner, screen);
        let offset =
            if screen.h > screen.w { vec2(0.0, pause.h + 6.0) } else { vec2(-TOUCH - 6.0, 0.0) };
        runner.is_shared().then(|| Rect { h: TOUCH, ..pause }.offset(offset))
    }

    fn corner(runner: &Runner, screen: Rect) -> Rect {
        Self::say_area(runner, screen)
            .into_iter()
            .fold(Self::pause_area(runner, screen), Rect::combine_with)
    }

    pub fn is_menu_open(&self) -> bool {
        self.menu.is_open() || self.question.is_some() || self.is_covered
    }

    /// The first press of a browser's Back pauses, and the second leaves.
    pub fn depth(&self) -> u32 {
        2 - u32::from(self.is_menu_open())
    }

    /// Gives the view the screen above the footer, and no input under the menu.
    fn with_view(
        &mut self,
        app: &mut App,
        runner: &mut Runner,
        blend: f32,
        work: impl FnOnce(&mut dyn View, &mut Stage, &mut Play),
    ) {
        let (screen, delta, is_muted) =
            (app.stage.ui.screen, app.stage.ui.delta, self.is_menu_open());
        let corner = Self::corner(runner, screen);
        let (predicted, confirmed, pads) = runner.controls();
        let (profile, choices) = (self.tracker.profile(), &mut self.choices);
        let mut play = Play { predicted, confirmed, pads, blend, corner, profile, choices };
        app.stage.ui.screen.h -= self.footer;
        // Animations keep up with a fast replay. In a pause they finish, and the camera still moves.
        app.stage.ui.delta *= if self.speed > 0.0 { self.speed.min(4.0) as f32 } else { 1.0 };
        app.stage.muted_if(is_muted, |stage| work(&mut *self.view, stage, &mut play));
        (app.stage.ui.screen, app.stage.ui.delta) = (screen, delta);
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
        self.menu.is_escape_taken = !self.is_menu_open() && self.view.takes_escape();
        self.with_view(app, runner, self.clock.blend(), |view, stage, play| {
            view.control(stage, play)
        });
    }

    /// Reads the players' input and plays the ticks that are due.
    pub fn advance(&mut self, app: &mut App, runner: &mut Runner) -> Result<(), Failure> {
        let waited = self.since_input + app.frame_time.asleep + app.frame_time.awake;
        self.since_input = if app.stage.ui.input.is_idle() { waited } else { Duration::ZERO };
        let is_left = self.since_input > UNATTENDED && self.tracker.is_kept();
        let is_unseen = app.stage.renderer.is_hidden && self.since_input > MINIMISED;
        let can_wait = !runner.is_shared() && !runner.people().is_empty();
        if (is_left || (is_unseen && can_wait)) && !self.is_menu_open() {
            self.menu.open();
        }
        let was_paused = self.is_paused;
        self.is_paused = self.is_menu_open() && !runner.is_shared();
        if self.is_paused {
            // The view learns that what was held has been cut off.
            if !was_paused {
                self.control(app, runner);
            }
            return Ok(());
        }
        // The input that woke us arrived after the sleep, so do not play the sleep's ticks with it.
        self.play_for(app, runner, app.frame_time.asleep)?;
        self.control(app, runner);
        self.play_for(app, runner, app.frame_time.awake)?;
        if app.outputs.json && runner.has_ended() {
            self.output.print_result(runner);
        }
        if runner.take_jump() {
            self.jump(app, runner);
        }
        self.output.record(runner);
        Ok(())
    }

    /// Draws the match, then `overlay`, then the pause menu if it is open.
    pub fn draw(
        &mut self,
        app: &mut App,
        runner: &mut Runner,
        overlay: impl FnOnce(&mut App, Rect),
    ) -> Option<Outcome> {
        self.tracker.observe(&mut app.progress, runner);
        // A world that stands still has nothing to blend.
        let blend = if runner.is_moving() && self.speed > 0.0 { self.clock.blend() } else { 1.0 };
        let was_closable = self.view.takes_escape();
        self.with_view(app, runner, blend, |view, stage, play| view.draw(stage, play));

        let (corner, ui) = (Self::pause_area(runner, app.stage.ui.screen), &mut app.stage.ui);
        // These buttons give way to a card that the player can close.
        let card = ui.top_card.filter(|_| was_closable || self.view.takes_escape());
        let is_clear = |area: &Rect| !card.is_some_and(|card| card.overlaps(area));
        let pause = Button::symbol("Pause", &icons::PAUSE).in_hud();
        let pause_area = Some(Rect { h: TOUCH, ..corner }).filter(is_clear);
        let is_clicked = pause_area.is_some_and(|area| pause.show(ui, area));
        if runner.setup().is_practice() && !runner.is_shared() {
            let pill = { corner }.cut_bottom(22.0).cut_right(68.0);
            ui.paint.fill(pill, 11.0, PANEL);
            ui.paint.label("Practice", pill.inset(3.0), Text::new(13.0).color(GOLD).centred());
        }
        let say = Button::symbol("Say", &icons::SPEECH).in_hud();
        let say_area = Self::say_area(runner, ui.screen).filter(is_clear);
        let wants_to_say = say_area.is_some_and(|area| say.show(ui, area));
        overlay(app, corner);
        if self.is_covered || wants_to_say {
            return wants_to_say.then_some(Outcome::Say);
        }

        if let Some((question, _)) = &self.question {
            let is_confirmed = question.draw(&mut app.stage.ui)?;
            let (_, choice) = self.question.take().filter(|_| is_confirmed)?;
            return Some(Outcome::Step(self.tracker.confirm(&mut app.progress, runner, choice)));
        }
        match self.menu.frame(app, &*self.view, runner, is_clicked) {
            Some(PauseChoice::Restart) if runner.is_replaying() => return Some(Outcome::Rewind),
            Some(PauseChoice::Restart) => self.choices.push(Choice::Restart),
            Some(PauseChoice::Leave) => self.choices.push(Choice::Leave),
            Some(PauseChoice::ChangeGame) => return Some(Outcome::ChangeGame),
            Some(PauseChoice::ShowRoom) => return Some(Outcome::ShowRoom),
            Some(PauseChoice::Resume) | None => {}
        }
        self.report_choices(app, runner).map(Outcome::Step)
    }

    fn report_choices(&mut self, app: &mut App, runner: &mut Runner) -> Option<Step> {
        for choice in self.choices.drain(..) {
            match self.tracker.choose(&mut app.progress, runner, choice) {
                Step::Stay => {}
                Step::Ask { question, verb, choice } => {
                    self.question = Some((Confirm::new(&app.stage.ui, question, verb), choice));
                }
                step => return Some(step),
            }
        }
        Some(self.tracker.poll(&mut app.progress, runner))
    }

    /// Completes the replay, and gives the result to a script that asked for it.
    pub fn close(mut self, app: &mut App, runner: &mut Runner) {
        if app.outputs.json || is_done(app, runner) {
            self.output.print_result(runner);
        }
        self.tracker.close(&mut app.progress, runner);
        self.output.finish(runner);
    }
}

/// Whether the command that opened the window ends with this match: it set a limit, or it wants
/// the outcome of a match that nobody here plays.
pub fn is_done(app: &App, runner: &Runner) -> bool {
    let is_limited = runner.setup().tick_limit.is_some() && !runner.is_replaying();
    runner.has_ended() && (is_limited || (app.outputs.is_scripted() && runner.people().is_empty()))
}

/// A line about the match itself, low in the middle of the screen. Once the match is over, the
/// result's buttons are there, and it goes to the top.
pub fn banner(app: &mut App, text: &str, is_over: bool) {
    let ui = &mut app.stage.ui;
    let mut screen = ui.screen.inset(MARGIN);
    let area = match is_over {
        true => Rect { y: 3.0, h: 30.0, ..screen.at_most(screen.w - 2.0 * (TOUCH + 4.0), 0.0) },
        false => screen.cut_bottom(screen.h * 0.2 + 38.0).cut_top(38.0),
    };
    ui.paint.pill(text, area, 17.0);
}
