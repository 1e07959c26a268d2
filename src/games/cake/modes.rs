//! The ways that several can play Cake Sort.

use super::campaign::with_deal;
use super::deal::{DealId, Series, USUAL_SPARE_PLATES};
use super::rules::mix::{Mix, Rule};
use super::rules::options::Options;
use super::view::SURPRISE;
use crate::games::Mode;
use crate::sim::Setup;
use crate::stage::paint::Stroke::{self, Dot};
use crate::stage::paint::{Icon, icons};

const fn plate(x: f32, y: f32, radius: f32) -> Stroke {
    Dot { centre: [x, y], radius }
}

static SMALL: Icon = Icon(&[plate(-0.48, 0.0, 0.42), plate(0.48, 0.0, 0.42)]);
static MEDIUM: Icon = Icon(&[
    plate(-0.44, -0.44, 0.38),
    plate(0.44, -0.44, 0.38),
    plate(-0.44, 0.44, 0.38),
    plate(0.44, 0.44, 0.38),
]);
static LARGE: Icon = Icon(&[
    plate(-0.66, -0.36, 0.28),
    plate(0.0, -0.36, 0.28),
    plate(0.66, -0.36, 0.28),
    plate(-0.66, 0.36, 0.28),
    plate(0.0, 0.36, 0.28),
    plate(0.66, 0.36, 0.28),
]);

const RACE: Mode = Mode { key: "race", seats: &[2, 3, 4, 5, 6, 7, 8], ..Mode::PLAIN };

pub const MODES: &[Mode] = &[
    Mode { name: "Race", picture: &SMALL, is_short: true, ..RACE },
    Mode {
        name: "Big race",
        picture: &MEDIUM,
        has_level: true,
        is_short: true,
        apply: |setup| deal(setup, Series::Medium),
        ..RACE
    },
    Mode {
        name: "Epic race",
        picture: &LARGE,
        has_level: true,
        apply: |setup| deal(setup, Series::Large),
        ..RACE
    },
    Mode {
        name: "Surprise",
        picture: &SURPRISE,
        has_level: true,
        is_short: true,
        apply: |setup| {
            let id = DealId::from_seed(Series::Small, setup.seed);
            let rule = Rule::ALL[id.number as usize % Rule::ALL.len()];
            *setup = with_deal(setup, id.with(Mix::of([rule]), USUAL_SPARE_PLATES));
        },
        ..RACE
    },
    Mode {
        name: "Together",
        key: "together",
        picture: &icons::HEART,
        seats: &[2, 3, 4],
        turn_seconds: 30,
        apply: |setup| Options { is_together: true, ..Options::default() }.store(setup),
        ..Mode::PLAIN
    },
];

fn deal(setup: &mut Setup, series: Series) {
    *setup = with_deal(setup, DealId::from_seed(series, setup.seed));
}

pub fn mode_of(setup: &Setup) -> usize {
    if Options::of(setup).is_together { MODES.len() - 1 } else { 0 }
}
