//! Measuring speed. Each figure stands beside a baseline from the same run.

mod meter;

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

pub use self::meter::{Cost, Meter};
use crate::platform;
use crate::sim::{Events, Inputs, Sim, Snapshot, baseline};

/// Long enough for a browser's coarse clock.
const SAMPLE_TIME: Duration = Duration::from_millis(40);
const SAMPLES: usize = 9;

#[derive(Serialize)]
pub struct Figure {
    pub name: String,
    pub value: f64,
    pub unit: &'static str,
    pub baseline: f64,
    /// What the baseline is, in a few words.
    pub baseline_is: &'static str,
}

pub const FRAME_MS: f64 = 1000.0 / 60.0;

impl Figure {
    pub fn new(
        name: impl Into<String>,
        value: f64,
        unit: &'static str,
        (baseline, baseline_is): (f64, &'static str),
    ) -> Self {
        Self { name: name.into(), value, unit, baseline, baseline_is }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, unit, baseline, baseline_is } = self;
        write!(f, "{name:26} {value:10.4} {unit:5} against {baseline:.4} for {baseline_is}")
    }
}

/// Prints figures as they come, or at the end as one JSON line.
pub struct Report {
    is_json: bool,
    results: Vec<Figure>,
}

impl Report {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, results: Vec::new() }
    }

    pub fn add(&mut self, figures: impl IntoIterator<Item = Figure>) {
        for figure in figures {
            (!self.is_json).then(|| platform::print(&figure.to_string()));
            self.results.push(figure);
        }
    }

    pub fn finish(&self) {
        self.is_json
            .then(|| platform::print(&serde_json::json!({ "results": self.results }).to_string()));
    }
}

/// Goes back to the world in `sim`, and plays 8 ticks, each with its save and checksum.
pub fn rollback(game: &str, mut sim: Sim, inputs: &[Inputs; 8]) -> Figure {
    let (start, (baseline_start, _)) = (sim.snapshot(), baseline::save(&sim));
    let (mut saves, mut events) = (<[Snapshot; 8]>::default(), Events::default());
    let ours = milliseconds(|| {
        sim.restore(&start);
        for (inputs, save) in inputs.iter().zip(&mut saves) {
            sim.step(inputs, &mut events);
            sim.save(save);
        }
        events.drain().count()
    });
    let theirs = milliseconds(|| {
        baseline::restore(&mut sim, &baseline_start);
        for inputs in inputs {
            sim.step(inputs, &mut events);
            std::hint::black_box(baseline::save(&sim));
        }
        events.drain().count()
    });
    Figure::new(format!("rollback/{game}"), ours, "ms", (theirs, "hecs's row serde"))
}

/// How long one call takes, in milliseconds.
pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

/// The median time of one call, in milliseconds.
pub fn milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let sample = |_| {
        let (start, mut calls) = (Instant::now(), 0);
        while start.elapsed() < SAMPLE_TIME {
            std::hint::black_box(work());
            calls += 1;
        }
        start.elapsed().as_secs_f64() * 1000.0 / f64::from(calls)
    };
    median((0..SAMPLES).map(sample).collect())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
