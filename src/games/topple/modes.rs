//! The ways that several can play Cube Topple.

use super::campaign::PUZZLES;
use super::rules::level;
use super::rules::options::Options;
use crate::games::Mode;
use crate::games::levels::text_in;
use crate::sim::Setup;
use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Dot, Fill, Line};

static CASTLE: Icon = Icon(&[
    Fill(&[[-0.62, -0.1], [0.62, -0.1], [0.62, 0.62], [-0.62, 0.62]]),
    Line(&[[-0.62, -0.6], [-0.62, 0.0]]),
    Line(&[[0.0, -0.6], [0.0, 0.0]]),
    Line(&[[0.62, -0.6], [0.62, 0.0]]),
]);
static TOWER: Icon = Icon(&[
    Line(&[[-0.45, 0.75], [-0.45, 0.05], [0.45, 0.05], [0.45, 0.75]]),
    Line(&[[-0.75, 0.05], [0.75, 0.05]]),
    Dot { centre: [0.0, -0.52], radius: 0.32 },
]);

pub const MODES: &[Mode] = &[
    Mode {
        name: "Siege",
        key: "siege",
        picture: &CASTLE,
        seats: &[2, 3, 4],
        first_level: PUZZLES,
        has_opponent: true,
        is_short: true,
        apply: |setup| Options { mode: Some(level::Mode::Siege) }.store(setup),
        ..Mode::PLAIN
    },
    Mode {
        name: "Puzzle",
        key: "puzzle",
        picture: &TOWER,
        seats: &[2, 3, 4],
        turn_seconds: 30,
        apply: |setup| Options { mode: Some(level::Mode::Puzzle) }.store(setup),
        ..Mode::PLAIN
    },
];

/// What a level is made for, from its canonical JSON.
pub fn of_level(level: &str) -> level::Mode {
    match text_in(level, "mode").as_deref() {
        Some("siege") => level::Mode::Siege,
        _ => level::Mode::Puzzle,
    }
}

pub fn of_setup(setup: &Setup) -> level::Mode {
    Options::of(setup).mode.unwrap_or_else(|| of_level(&setup.level))
}
