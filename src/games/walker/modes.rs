//! The ways that several can play, and the maps that they play on.

use super::campaign::MAPS;
use super::rules::options::Options;
use crate::games::{Maps, Mode};
use crate::sim::Setup;
use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Line};

static HOURGLASS: Icon =
    Icon(&[Line(&[[-0.5, -0.7], [0.5, -0.7], [-0.5, 0.7], [0.5, 0.7], [-0.5, -0.7]])]);
static STOPWATCH: Icon = Icon(&[
    Arc { centre: [0.0, 0.12], radius: 0.62, from: 0.0, to: 360.0 },
    Line(&[[0.0, 0.12], [0.26, -0.16]]),
    Line(&[[-0.2, -0.78], [0.2, -0.78]]),
]);

const VERSUS: Mode = Mode { seats: &[2, 4], has_opponent: true, is_short: true, ..Mode::PLAIN };

pub const MODES: &[Mode] = &[
    Mode { name: "Turns", key: "turns", picture: &HOURGLASS, turn_seconds: 60, ..VERSUS },
    Mode {
        name: "Real time",
        key: "realtime",
        picture: &STOPWATCH,
        first_level: MAPS.start,
        apply: |setup| Options { is_real_time: true, ..Options::of(setup) }.store(setup),
        ..VERSUS
    },
];

pub const VERSUS_MAPS: Maps = Maps {
    levels: MAPS,
    picture: super::view::map_picture,
    draft: |setup| Options { is_drafted: true, ..Options::of(setup) }.store(setup),
};

pub fn mode_of(setup: &Setup) -> usize {
    Options::of(setup).is_real_time.into()
}
