//! Watching a replay: play, pause, step, seek, and take over.

mod bar;
mod takeover;

use std::time::Duration;

use web_time::Instant;

use self::bar::{Action, Bar};
use self::takeover::{Answer, Takeover};
use super::play::{Match, Outcome};
use super::screen::{Next, Route, Screen};
use crate::app::App;
use crate::app::progress::{Started, Step, Tracker};
use crate::app::{Failure, Games};
use crate::games;
use crate::session::{Runner, Timeline};
use crate::sim::Seat;
use crate::sim::replay::Replay;
use crate::stage::audio::Bus;
use crate::stage::input::KeyCode;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const REAL_TIME: usize = 2;
/// Any faster, and the sounds are only noise.
const FASTEST_HEARD: f64 = 2.0;
/// The least time that a frame gives to indexing. A slow frame gives half its length.
const SURVEY_TIME: Duration = Duration::from_millis(8);
/// A jump to a mark lands this long before it, to show how it came about.
const LEAD_TICKS: u32 = 45;

pub struct Viewer {
    runner: Runner,
    shown: Match,
    timeline: Timeline,
    is_playing: bool,
    is_scrubbing: bool,
    speed: usize,
    /// A tick that was asked for before the index had reached it.
    goal: Option<u32>,
    takeover: Option<Takeover>,
}

impl Viewer {
    pub fn new(app: &mut App, replay: Replay) -> Result<Self, Failure> {
        let game = games::find(&replay.setup().game)?;
        let timeline = Timeline::new(&Games, replay.clone(), game.look.highlight)?;
        if replay.end().is_none() {
            app.stage.ui.notify("This replay was cut short. It plays as far as it goes.");
        }
        let runner = Runner::replaying(&Games, replay)?;
        let tracker = Tracker::of(&app.progress, &runner, None)?;
        Ok(Self {
            shown: Match::new(app, &runner, tracker)?,
            runner,
            timeline,
            is_playing: true,
            is_scrubbing: false,
            speed: REAL_TIME,
            goal: None,
            takeover: None,
        })
    }

    fn tick(&self) -> u32 {
        self.runner.confirmed().world().tick()
    }

    fn is_at_end(&self) -> bool {
        self.tick() == self.timeline.length()
    }

    fn survey_and_seek(&mut self, app: &mut App) {
        let (start, mut has_more) = (Instant::now(), true);
        while has_more
            && start.elapsed() < SURVEY_TIME.max(app.frame_time.awake / 2).min(8 * SURVEY_TIME)
        {
            has_more = self.timeline.survey(200);
        }
        let Some(goal) = self.goal else { return };
        if goal != self.tick() {
            self.timeline.seek(&mut self.runner, goal);
            self.shown.jump(app, &self.runner);
        }
        self.goal.take_if(|goal| !has_more || *goal <= self.timeline.surveyed());
    }

    fn act(&mut self, app: &mut App, action: Action) {
        let tick = self.goal.unwrap_or(self.tick());
        let marks = Seat::ALL.into_iter().flat_map(|seat| self.timeline.marks(seat));
        let leads = marks.map(|mark| mark.saturating_sub(LEAD_TICKS));
        self.goal = match action {
            Action::Play if self.is_at_end() => Some(0),
            Action::Seek(tick) | Action::Scrub(tick) => Some(tick),
            Action::Skip(ticks) => Some(tick.saturating_add_signed(ticks)),
            Action::StepBack => Some(tick.saturating_sub(1)),
            Action::StepOn if self.goal.is_some() => Some(tick + 1),
            Action::NextMark => leads.filter(|&lead| lead > tick).min(),
            Action::LastMark => leads.filter(|&lead| lead + LEAD_TICKS < tick).max().or(Some(0)),
            _ => self.goal,
        }
        .map(|goal| goal.min(self.timeline.length()));
        match action {
            Action::Play => self.is_playing ^= true,
            Action::Scrub(_) => self.is_scrubbing = true,
            Action::StepBack => self.is_playing = false,
            Action::StepOn => {
                self.is_playing = false;
                // A fault stops it here, and playing on says why.
                _ = self.goal.is_none().then(|| self.shown.tick(app, &mut self.runner));
            }
            Action::Slower => self.speed = self.speed.saturating_sub(1),
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::TakeOver if self.runner.confirmed().is_finished() => {
                app.stage.ui.notify("The match is over here. Go back a little to take over.");
            }
            Action::TakeOver => {
                (self.is_playing, self.takeover) =
                    (false, Some(Takeover::new(self.runner.setup())));
            }
            Action::Seek(_) | Action::Skip(_) | Action::NextMark | Action::LastMark => {}
        }
    }

    fn advance(&mut self, app: &mut App) {
        let is_running =
            !std::mem::take(&mut self.is_scrubbing) && self.is_playing && self.goal.is_none();
        self.shown.speed = if is_running { SPEEDS[self.speed] } else { 0.0 };
        self.shown.footer = Bar::height(app.stage.ui.screen);
        if self.shown.speed > FASTEST_HEARD {
            app.stage.audio.set_volume(Bus::Effects, 0.0);
        }
        if let Err(failure) = self.shown.advance(app, &mut self.runner) {
            app.stage.ui.notify(failure.to_string());
            self.is_playing = false;
        }
        self.is_playing &= !self.is_at_end();
    }
}

impl Screen for Viewer {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let mut goes_back = false;
        if self.takeover.is_none() && !self.shown.is_menu_open() {
            goes_back = app.stage.ui.input.pressed(KeyCode::Escape);
            bar::take_keys(&mut app.stage.ui.input)
                .into_iter()
                .for_each(|action| self.act(app, action));
        }
        self.survey_and_seek(app);
        self.advance(app);
        let input = &mut app.stage.ui.input;
        let is_dismissed = self.takeover.is_some() && input.pressed(KeyCode::Escape);
        if is_dismissed || goes_back {
            bar::take_escape(input);
        }

        let bar = Bar {
            timeline: &self.timeline,
            tick: self.goal.unwrap_or(self.tick()),
            is_playing: self.is_playing,
            speed: SPEEDS[self.speed],
        };
        let mut actions = Vec::new();
        let choice =
            self.shown.draw(app, &mut self.runner, |app, _| actions = bar.draw(&mut app.stage.ui));
        actions.into_iter().for_each(|action| self.act(app, action));

        let tick = self.tick();
        match self.takeover.as_mut().and_then(|takeover| takeover.draw(app, tick)) {
            Some(Answer::Play(setup)) => {
                let runner = self.runner.taken_over(&Games, setup).map_err(Failure::from);
                let started = runner.and_then(|runner| {
                    Ok(Started { tracker: Tracker::of(&app.progress, &runner, None)?, runner })
                });
                self.takeover = None;
                return Some(Next::Open(Route::of_match(started)));
            }
            answer => _ = self.takeover.take_if(|_| answer.is_some() || is_dismissed),
        }
        if let Some(Outcome::Rewind) = choice {
            (self.goal, self.is_playing) = (Some(0), true);
        }
        (goes_back || matches!(choice, Some(Outcome::Step(Step::Leave)))).then_some(Next::Back)
    }

    fn keeps_awake(&self) -> bool {
        self.is_playing
    }

    fn may_idle(&self) -> bool {
        !self.is_playing && self.timeline.surveyed() == self.timeline.length()
    }
}
