//! Cake Sort: sort the slices until every cake is whole.

mod bot;
mod campaign;
mod contest;
mod daily;
pub mod deal;
mod dealer;
#[cfg(test)]
mod generator;
mod ghost;
mod modes;
pub mod progress;
pub mod rules;
pub mod solver;
mod view;

use serde_json::{Value, json};

use self::bot::CakeBot;
use self::ghost::Ghost;
use self::rules::Cake;
use self::rules::board::Finished;
use self::solver::{DEEP_LIMIT, Verdict};
use self::view::CakeView;
use super::{Game, LevelFormat, Presentation, RuleSet};
use crate::sim::{Dice, LevelError, Setup};
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "cake",
    title: "Cake Sort",
    tagline: "Sort the slices into whole cakes",
    color: theme::rgb(0xff7fb0),
    code_prefix: *b"CS",
    modes: modes::MODES,
    maps: None,
    rules: RuleSet {
        version: rules::VERSION,
        start: |setup| Ok(Box::new(Cake::new(setup)?)),
        bot: |setup, seat, difficulty| {
            if let Some(ghost) = Ghost::of(setup).filter(|_| seat == Ghost::SEAT) {
                return Ok(Box::new(ghost));
            }
            Ok(Box::new(CakeBot::new(
                Cake::new(setup)?,
                difficulty,
                Dice::for_seat(setup.seed, seat),
            )))
        },
        mode_of: modes::mode_of,
        headless_ticks: None,
        handicaps: [
            "5 s head start in a race",
            "10 s head start in a race",
            "20 s head start in a race",
        ],
        judge: Some(contest::judge),
        #[cfg(test)]
        monkey: |_, pad, rng| {
            let step = [rng.u8(..14), rng.u8(..14)].into();
            match rng.u32(..200) {
                0 => pad.send(rules::Command::Restart),
                1..4 => pad.send(rules::Command::Undo),
                4..6 => pad.send(rules::Command::Redo),
                6..10 => pad.send(rules::Command::Hint(step)),
                10 => pad.send(rules::Command::DeadEndHint),
                11..120 => pad.send(rules::Command::Move(step)),
                _ => {}
            }
        },
    },
    levels: LevelFormat {
        built_in: include_str!("../../../levels/cake.json"),
        key: "plates",
        example: Some(r#"{"plates": [[0,0,0,1,1,1], [1,1,1,0,0,0], []]}"#),
        title: |setup| match super::levels::text_in(&setup.level, "deal") {
            Some(id) => format!("Deal {id}"),
            None => super::levels::name_or_number(setup),
        },
        read: |node| rules::level::Level::read(node, &rules::level::Limits::GAME),
        inspect: |setup, _| inspect(setup),
    },
    saves: progress::FORMAT,
    look: Presentation {
        view: |_, seating| Ok(Box::new(CakeView::new(Cake::new(seating.setup)?, seating))),
        actions: view::ACTIONS,
        highlight: |event| match event.detail()? {
            rules::Event::Fused { table, .. } => (*table).try_into().ok(),
            _ => None,
        },
        next: "the next board",
        poster: view::poster,
        level_map: None,
    },
};

fn inspect(setup: &Setup) -> Result<Value, LevelError> {
    let level = Cake::new(setup)?.level;
    let fewest = match solver::solve(&level.board, Finished::Leave, DEEP_LIMIT) {
        Verdict::Solved(line) => line.len() as u32,
        Verdict::Unsolvable => {
            return Err(LevelError::new("it is unsolvable: no order of moves clears the plates"));
        }
        Verdict::Unknown => {
            return Err(LevelError::new(format!(
                "whether it can be solved is unknown: the search limit is {DEEP_LIMIT} positions"
            )));
        }
    };
    if let Some(par) = level.par.filter(|&par| par != fewest) {
        return Err(LevelError::at(
            "par",
            format!("it is {par}, but the fewest moves are {fewest}"),
        ));
    }
    Ok(json!({ "plates": level.board.plates.len(), "cakes": level.board.cakes(), "par": fewest }))
}
