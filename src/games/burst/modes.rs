//! The ways that several can play Cube Burst.

use super::rules::options::Options;
use crate::games::Mode;
use crate::sim::Setup;
use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Fill};

static ENDLESS: Icon = Icon(&[
    Arc { centre: [-0.42, 0.0], radius: 0.42, from: 0.0, to: 360.0 },
    Arc { centre: [0.42, 0.0], radius: 0.42, from: 0.0, to: 360.0 },
]);
static ONE_CUBE: Icon =
    Icon(&[Fill(&[[-0.45, -0.45], [0.45, -0.45], [0.45, 0.45], [-0.45, 0.45]])]);
static THREE_CUBES: Icon = Icon(&[
    Fill(&[[-0.22, -0.68], [0.22, -0.68], [0.22, -0.24], [-0.22, -0.24]]),
    Fill(&[[-0.68, 0.24], [-0.24, 0.24], [-0.24, 0.68], [-0.68, 0.68]]),
    Fill(&[[0.24, 0.24], [0.68, 0.24], [0.68, 0.68], [0.24, 0.68]]),
]);

const ARENA: Mode = Mode { seats: &[2, 3, 4], ..Mode::PLAIN };

pub const MODES: &[Mode] = &[
    Mode { name: "Endless", key: "endless", picture: &ENDLESS, has_end: false, ..ARENA },
    Mode {
        name: "1 arena",
        key: "single",
        picture: &ONE_CUBE,
        apply: |setup| Options { arenas: Some(1) }.store(setup),
        ..ARENA
    },
    Mode {
        name: "3 arenas",
        key: "triple",
        picture: &THREE_CUBES,
        is_short: true,
        apply: |setup| Options { arenas: Some(3) }.store(setup),
        ..ARENA
    },
];

pub fn mode_of(setup: &Setup) -> usize {
    Options::of(setup).arenas.map_or(0, |arenas| if arenas == 1 { 1 } else { 2 })
}
