//! Cube Burst: charge a throw, and burst the stacks.

mod bot;
mod modes;
pub mod rules;
mod view;

use serde_json::json;

use self::bot::BurstBot;
use self::rules::Burst;
use self::view::BurstView;
use super::{Game, LevelFormat, Presentation, RuleSet, SaveFormat};
use crate::sim::Dice;
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "burst",
    title: "Cube Burst",
    tagline: "Throw balls, smash the stacks",
    color: theme::rgb(0xffa62b),
    code_prefix: *b"CB",
    modes: modes::MODES,
    maps: None,
    rules: RuleSet {
        version: rules::VERSION,
        start: |setup| Ok(Box::new(Burst::new(setup)?)),
        bot: |setup, seat, difficulty| {
            let stance = Burst::new(setup)?.stances[seat.index()];
            Ok(Box::new(BurstBot::new(stance, difficulty, Dice::for_seat(setup.seed, seat))))
        },
        mode_of: modes::mode_of,
        headless_ticks: Some(3600),
        handicaps: ["+25% points", "+50% points", "+100% points"],
        judge: None,
        #[cfg(test)]
        monkey: |_, pad, rng| match rng.u32(..400) {
            0 => pad.send(rules::Command::Reset),
            1..4 => {
                pad.send(rules::Command::Color(rules::components::BallColor::ALL[rng.usize(..3)]))
            }
            4..40 => pad.hold(rng.u8(..2)),
            40..80 => pad.aim([rng.i16(-1100..1100), rng.i16(-500..1100)]),
            _ => {}
        },
    },
    levels: LevelFormat {
        built_in: include_str!("../../../levels/burst.json"),
        key: "stacks",
        example: None,
        title: |setup| super::levels::text_in(&setup.level, "name").unwrap_or_default(),
        read: rules::level::Level::read,
        inspect: |setup, _| Ok(json!({ "cubes": Burst::new(setup)?.level.cube_count() })),
    },
    saves: SaveFormat::NONE,
    look: Presentation {
        view: |_, seating| Ok(Box::new(BurstView::new(Burst::new(seating.setup)?, seating))),
        actions: view::ACTIONS,
        highlight: |event| match event.detail()? {
            rules::Event::Burst { seat, .. } => Some(*seat),
            _ => None,
        },
        next: "more arenas",
        poster: view::poster,
        level_map: None,
    },
};
