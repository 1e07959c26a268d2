//! Measuring speed. Each figure stands beside a baseline from the same run.

use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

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
