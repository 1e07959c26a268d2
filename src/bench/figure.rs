//! A measurement beside its baseline, and the ways to take one.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use crate::platform;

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

/// How long one call takes, in milliseconds.
pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

fn sample<T>(work: &mut impl FnMut() -> T) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < SAMPLE_TIME {
        std::hint::black_box(work());
        calls += 1;
    }
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(calls)
}

/// The median time of one call, in milliseconds.
pub fn milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    median((0..SAMPLES).map(|_| sample(&mut work)).collect())
}

/// The same for two pieces of work, which take turns so that a busy machine slows both alike.
pub fn by_turns(mut one: impl FnMut(), mut other: impl FnMut()) -> [f64; 2] {
    let times: (Vec<_>, _) = (0..SAMPLES).map(|_| (sample(&mut one), sample(&mut other))).unzip();
    [times.0, times.1].map(median)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
