//! Cube Walker: tactics on all six faces of a cube, in turns or in real time.

pub mod campaign;
pub mod cpu;
mod inspection;
mod modes;
pub mod rules;
#[cfg(test)]
mod tests;
mod view;

use self::cpu::Cpu;
use self::rules::Walker;
use self::rules::board::Board;
use self::rules::options::Options;
use self::view::WalkerView;
use super::{Game, LevelFormat, Presentation, RuleSet};
use crate::sim::{Dice, Setup, Sim};
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "walker",
    title: "Cube Walker",
    tagline: "Tactics on all six faces of a cube",
    color: theme::rgb(0x7ddc5c),
    code_prefix: *b"CW",
    modes: modes::MODES,
    maps: Some(modes::VERSUS_MAPS),
    rules: RuleSet {
        version: rules::VERSION,
        start: |setup| Ok(Box::new(Walker::new(setup)?)),
        bot: |setup, seat, difficulty| {
            Ok(Box::new(Cpu::new(
                Walker::new(setup)?,
                difficulty,
                Dice::for_seat(setup.seed, seat),
            )))
        },
        mode_of: modes::mode_of,
        headless_ticks: None,
        handicaps: ["+25% health", "+50% health", "+100% health"],
        judge: None,
        #[cfg(test)]
        monkey: tests::monkey,
    },
    levels: LevelFormat {
        built_in: include_str!("../../../levels/walker.json"),
        key: "cubeSize",
        example: None,
        title: |setup| {
            let pace = if Options::of(setup).is_real_time { " (real time)" } else { "" };
            super::levels::name_or_number(setup) + pace
        },
        read: rules::level::Level::read,
        inspect: |setup, _| inspection::inspect(setup),
    },
    saves: campaign::FORMAT,
    look: Presentation {
        view: |_, seating| Ok(Box::new(WalkerView::new(Walker::new(seating.setup)?, seating))),
        actions: view::ACTIONS,
        highlight: |event| match event.detail()? {
            rules::Event::TurnBegan(team) | rules::Event::Scored { team, .. } => Some(team.seat()),
            _ => None,
        },
        next: "the next map",
        poster: view::poster,
        level_map: Some(|| Box::<view::CampaignMap>::default()),
    },
};

pub fn opening_board(rules: &Walker, setup: &Setup) -> Board {
    Board::of(Sim::new(Box::new(rules.clone()), setup).world(), rules)
}
