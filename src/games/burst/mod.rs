//! Cube Burst: charge a throw, and burst the stacks.

pub mod bench;
mod bot;
mod rules;
mod view;

use serde_json::json;

use self::bot::BurstBot;
use self::rules::Burst;
use self::view::BurstView;
use super::{Game, Opening};
use crate::sim::Dice;
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "burst",
    title: "Cube Burst",
    tagline: "Throw balls, smash the stacks",
    color: theme::rgb(0xffa62b),
    code_prefix: *b"CB",
    rules_version: rules::VERSION,
    levels: include_str!("../../../levels/burst.json"),
    level_key: "stacks",
    read_level: rules::level::Level::read,
    level_modes: &[],
    saves: &[],
    headless_ticks: Some(3600),
    has_opponent: false,
    rules: |setup| Ok(Box::new(Burst::new(setup)?)),
    bot: |setup, seat, difficulty| {
        let stance = Burst::new(setup)?.stances[seat.index()];
        Ok(Box::new(BurstBot::new(stance, difficulty, Dice::for_seat(setup.seed, seat))))
    },
    inspect: |setup| Ok(json!({ "cubes": Burst::new(setup)?.level.cube_count() })),
    modes: &[],
    actions: view::ACTIONS,
    handicaps: ["+25% points", "+50% points", "+100% points"],
    opening: |_, party| {
        let setup = GAME.built_in_levels().setup(0, party.players, party.seed);
        Opening::New(setup.expect("there is a level 0"))
    },
    view: |_, seating| {
        Ok(Box::new(BurstView::new(Burst::new(seating.setup)?, seating.setup, seating.people)))
    },
    highlight: |event| match event.detail()? {
        rules::Event::Burst { seat, .. } => Some(*seat),
        _ => None,
    },
    bench: bench::figures,
    judge: None,
    poster: view::poster,
    #[cfg(test)]
    monkey: |_, pad, rng| match rng.u32(..400) {
        0 => pad.send(rules::Command::Reset),
        1..4 => pad.send(rules::Command::Color(rules::components::BallColor::ALL[rng.usize(..3)])),
        4..40 => pad.hold(rng.u8(..2)),
        40..80 => pad.aim([rng.i16(-1100..1100), rng.i16(-500..1100)]),
        _ => {}
    },
};
