//! Cube Walker: turn-based tactics on all six faces of a cube.

pub mod campaign;
pub mod cpu;
mod modes;
pub mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde_json::{Value, json};

use self::cpu::Cpu;
use self::rules::Walker;
use self::rules::board::{Board, Piece};
use self::rules::components::Team;
use self::rules::reach::Reach;
use self::view::WalkerView;
use super::{Game, LevelFormat, Presentation, RuleSet};
use crate::sim::{Dice, LevelError, Setup, Sim};
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "walker",
    title: "Cube Walker",
    tagline: "Tactics on all six faces of a cube",
    color: theme::rgb(0x7ddc5c),
    code_prefix: *b"CW",
    modes: modes::MODES,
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
        mode_of: |_| 0,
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
        title: super::levels::name_or_number,
        read: rules::level::Level::read,
        inspect: |setup, _| inspect(setup),
    },
    saves: campaign::FORMAT,
    look: Presentation {
        view: |_, seating| Ok(Box::new(WalkerView::new(Walker::new(seating.setup)?, seating))),
        actions: view::ACTIONS,
        highlight: |event| match event.detail()? {
            rules::Event::TurnBegan(team) => Some(team.seat()),
            _ => None,
        },
        next: "the next map",
        poster: view::poster,
    },
};

pub fn opening_board(rules: &Walker, setup: &Setup) -> Board {
    Board::of(Sim::new(Box::new(rules.clone()), setup).world(), rules.grid)
}

fn inspect(setup: &Setup) -> Result<Value, LevelError> {
    let rules = Walker::new(setup)?;
    let board = opening_board(&rules, setup);
    let reach = |piece: &Piece| Reach::of(&board, piece).tiles().len() - 1;
    let [blue, red] = Team::ALL.map(|team| board.team(team).map(reach).collect::<Vec<_>>());
    Ok(json!({ "versus": rules.level.versus, "reach": { "blueTeam": blue, "redTeam": red } }))
}
