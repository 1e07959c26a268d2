//! Measures each game's frames at each quality. Two CPUs have played into the thick of the last
//! level, and a person has taken the first seat, so that all of the HUD is drawn.

use std::collections::VecDeque;
use std::time::Duration;

use super::matches::busy_match;
use super::{FRAME_MS, Figure, Report, median};
use crate::app::progress::Tracker;
use crate::app::screens::{Match, Next, Screen};
use crate::app::{App, Failure, FrameTime, Games};
use crate::games::Game;
use crate::session::Runner;
use crate::sim::{Player, Setup};
use crate::stage::DrawStats;
use crate::stage::render::Quality;

const LEAD_TICKS: u32 = 240;
/// Letters are drawn and buffers grow in the first frames.
const WARM_UP_FRAMES: usize = 20;
const FRAMES: usize = 60;

fn allocations_so_far() -> u64 {
    #[cfg(feature = "count-allocations")]
    return super::allocations::so_far();
    #[cfg(not(feature = "count-allocations"))]
    0
}

struct Sample {
    whole_ms: f64,
    script_ms: f64,
    drawn: DrawStats,
    allocations: u64,
}

struct Trial {
    runner: Runner,
    shown: Match,
    samples: Vec<Sample>,
    /// What building the last frame allocated, not counting its tick.
    allocations: u64,
}

impl Trial {
    fn new(app: &mut App, game: &'static Game) -> Result<Self, Failure> {
        let mut setup = Setup { tick_limit: None, ..busy_match(game) }.for_practice();
        let mut lead = Runner::local(&Games, setup.clone())?;
        (0..LEAD_TICKS).try_for_each(|_| lead.tick().map(drop))?;
        setup.players[0] = Player::default();
        let runner = lead.taken_over(&Games, setup)?;
        let tracker = Tracker::of(&app.progress, &runner, None)?.unrecorded();
        let samples = Vec::with_capacity(WARM_UP_FRAMES + FRAMES);
        Ok(Self { shown: Match::new(app, &runner, tracker)?, runner, samples, allocations: 0 })
    }

    fn frame(&mut self, app: &mut App) -> Result<(), Failure> {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        self.samples.push(Sample {
            whole_ms: milliseconds(app.frame_time.awake),
            script_ms: milliseconds(app.build_time),
            drawn: app.drawn,
            allocations: self.allocations,
        });
        // One tick a frame, as at 60 Hz, however slow the machine.
        (app.frame_time, app.stage.ui.delta) = (FrameTime::default(), FRAME_MS as f32 / 1000.0);
        let start = allocations_so_far();
        self.shown.control(app, &mut self.runner);
        let before_tick = allocations_so_far();
        self.shown.tick(app, &mut self.runner)?;
        let in_tick = allocations_so_far() - before_tick;
        self.shown.draw(app, &mut self.runner, |_, _| {});
        self.allocations = allocations_so_far() - start - in_tick;
        Ok(())
    }

    fn figures(&self, game: &Game, quality: Quality) -> Vec<Figure> {
        let samples = &self.samples[WARM_UP_FRAMES..];
        let usual = |value: fn(&Sample) -> f64| median(samples.iter().map(value).collect());
        let most_calls = samples.iter().map(|it| it.drawn.draw_calls).max().unwrap_or(0);
        let most_triangles = samples.iter().map(|it| it.drawn.triangles).max().unwrap_or(0);
        let budget = (if quality == Quality::Low { 20_000.0 } else { 50_000.0 }, "the budget");
        let (key, level, frame) =
            (game.key, format!("{quality:?}").to_lowercase(), (FRAME_MS, "a frame"));
        let mut figures = vec![
            Figure::new(format!("frame-{level}/{key}"), usual(|it| it.whole_ms), "ms", frame),
            Figure::new(format!("script-{level}/{key}"), usual(|it| it.script_ms), "ms", frame),
            Figure::new(
                format!("triangles-{level}/{key}"),
                most_triangles.into(),
                "a frame",
                budget,
            ),
        ];
        if quality == Quality::High {
            figures.push(Figure::new(
                format!("draw-calls/{key}"),
                most_calls.into(),
                "calls",
                (40.0, "the budget"),
            ));
        }
        if quality == Quality::High && cfg!(feature = "count-allocations") {
            let first = (self.samples[1].allocations as f64, "the first frame");
            figures.push(Figure::new(
                format!("allocations/{key}"),
                usual(|it| it.allocations as f64),
                "a frame",
                first,
            ));
        }
        figures
    }
}

pub struct FrameBench {
    waiting: VecDeque<(&'static Game, Quality)>,
    trial: Option<Trial>,
    report: Report,
}

impl FrameBench {
    pub fn new(games: Vec<&'static Game>, report: Report) -> Self {
        let waiting =
            games.into_iter().flat_map(|game| Quality::ALL.map(|quality| (game, quality)));
        Self { waiting: waiting.collect(), trial: None, report }
    }

    /// Returns whether there is more to measure.
    fn measure(&mut self, app: &mut App) -> Result<bool, Failure> {
        let Some(&(game, quality)) = self.waiting.front() else { return Ok(false) };
        app.quality = Some(quality);
        let trial = match &mut self.trial {
            Some(trial) => trial,
            missing => missing.insert(Trial::new(app, game)?),
        };
        trial.frame(app)?;
        if trial.samples.len() == WARM_UP_FRAMES + FRAMES {
            self.report.add(trial.figures(game, quality));
            self.waiting.pop_front();
            self.trial = None;
        }
        Ok(true)
    }
}

impl Screen for FrameBench {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.measure(app);
        if matches!(outcome, Ok(true)) {
            return None;
        }
        app.quality = None;
        Some(Next::Exit(outcome.map(|_| self.report.finish())))
    }

    fn may_idle(&self) -> bool {
        false
    }
}
