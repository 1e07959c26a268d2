//! The versus maps, as the ways that several can play.

use super::GAME;
use super::campaign::LEVELS;
use crate::games::Mode;
use crate::sim::Setup;
use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Dot, Fill, Line};

static TREE: Icon =
    Icon(&[Dot { centre: [0.0, -0.25], radius: 0.62 }, Line(&[[0.0, 0.2], [0.0, 0.8]])]);
static COLUMNS: Icon = Icon(&[
    Line(&[[-0.8, 0.72], [0.8, 0.72]]),
    Line(&[[-0.55, 0.7], [-0.55, -0.6]]),
    Line(&[[0.0, 0.7], [0.0, -0.6]]),
    Line(&[[0.55, 0.7], [0.55, 0.1]]),
    Line(&[[-0.75, -0.65], [0.2, -0.65]]),
]);
static STALL: Icon = Icon(&[
    Fill(&[[-0.5, -0.65], [0.5, -0.65], [0.78, -0.25], [-0.78, -0.25]]),
    Line(&[[-0.55, -0.2], [-0.55, 0.7], [0.55, 0.7], [0.55, -0.2]]),
    Line(&[[-0.55, 0.42], [0.55, 0.42]]),
]);
static PEAKS: Icon =
    Icon(&[Fill(&[[-0.8, 0.6], [-0.25, -0.6], [0.15, 0.2], [0.42, -0.15], [0.8, 0.6]])]);

const MAP: Mode = Mode {
    key: "turns",
    seats: &[2, 4],
    turn_seconds: 60,
    has_level: true,
    has_opponent: true,
    ..Mode::PLAIN
};

pub const MODES: &[Mode] = &[
    Mode { name: "Glade", picture: &TREE, is_short: true, apply: |it| use_map(it, 0), ..MAP },
    Mode { name: "Ruins", picture: &COLUMNS, apply: |it| use_map(it, 1), ..MAP },
    Mode { name: "Bazaar", picture: &STALL, apply: |it| use_map(it, 2), ..MAP },
    Mode { name: "Wilds", picture: &PEAKS, apply: |it| use_map(it, 3), ..MAP },
];

fn use_map(setup: &mut Setup, number: u32) {
    setup.level_index = LEVELS + number;
    setup.level.clone_from(&GAME.built_in_levels().texts()[setup.level_index as usize]);
}
