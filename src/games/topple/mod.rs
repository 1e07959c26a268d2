//! Cube Topple: throw balls at towers that tip, slide and crash.

pub mod campaign;
mod cpu;
mod inspection;
mod modes;
pub mod rules;
#[cfg(test)]
mod tests;
mod view;

use self::cpu::Cpu;
use self::rules::Topple;
use self::view::ToppleView;
use super::{Game, LevelFormat, Presentation, RuleSet, SaveFormat};
use crate::sim::Dice;
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "topple",
    title: "Cube Topple",
    tagline: "Bring the towers crashing down",
    color: theme::rgb(0x5ec8ff),
    code_prefix: *b"CT",
    modes: modes::MODES,
    maps: None,
    rules: RuleSet {
        version: rules::VERSION,
        start: |setup| Ok(Box::new(Topple::new(setup)?)),
        bot: |setup, seat, difficulty| {
            let dice = Dice::for_seat(setup.seed, seat);
            Ok(Box::new(Cpu::new(Topple::new(setup)?, difficulty, dice)))
        },
        mode_of: |setup| usize::from(modes::of_setup(setup) == rules::level::Mode::Puzzle),
        headless_ticks: None,
        handicaps: ["15% less reloading", "30% less reloading", "50% less reloading"],
        judge: None,
        #[cfg(test)]
        monkey: tests::monkey,
    },
    levels: LevelFormat {
        built_in: include_str!("../../../levels/topple.json"),
        key: "blocks",
        example: None,
        title: super::levels::name_or_number,
        read: rules::level::Level::read,
        inspect: inspection::inspect,
    },
    saves: SaveFormat::of::<campaign::Progress>(Some("topple")),
    look: Presentation {
        view: |_, seating| Ok(Box::new(ToppleView::new(Topple::new(seating.setup)?, seating))),
        actions: view::ACTIONS,
        highlight: |event| match event.detail()? {
            rules::Event::GemDown { by, .. } => *by,
            _ => None,
        },
        next: "the next level",
        poster: view::poster,
        level_map: None,
    },
};
