//! Cube Walker: turn-based tactics on all six faces of a cube.

mod campaign;
mod cpu;
mod rules;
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
use super::Game;
use crate::bench::{self, Figure};
use crate::sim::{Dice, Difficulty, LevelError, Player, Setup, Sim, TICKS_PER_SECOND};
use crate::stage::theme;

pub static GAME: Game = Game {
    key: "walker",
    title: "Cube Walker",
    tagline: "Tactics on all six faces of a cube",
    color: theme::rgb(0x7ddc5c),
    code_prefix: *b"CW",
    rules_version: rules::VERSION,
    levels: include_str!("../../../levels/walker.json"),
    level_key: "cubeSize",
    read_level: rules::level::Level::read,
    level_modes: &[],
    saves: campaign::SAVES,
    headless_ticks: None,
    has_opponent: true,
    rules: |setup| Ok(Box::new(Walker::new(setup)?)),
    bot: |setup, seat, difficulty| {
        Ok(Box::new(Cpu::new(Walker::new(setup)?, difficulty, Dice::for_seat(setup.seed, seat))))
    },
    inspect,
    modes: &["Glade", "Ruins", "Bazaar", "Wilds"],
    actions: view::ACTIONS,
    handicaps: ["+25% health", "+50% health", "+100% health"],
    opening: campaign::opening,
    view: |stage, seating| {
        Ok(Box::new(WalkerView::new(stage, Walker::new(seating.setup)?, seating)))
    },
    highlight: |event| match event.detail()? {
        rules::Event::TurnBegan(team) => Some(team.seat()),
        _ => None,
    },
    bench,
    judge: None,
    poster: view::poster,
    #[cfg(test)]
    monkey: tests::monkey,
};

fn opening_board(rules: &Walker, setup: &Setup) -> Board {
    Board::of(Sim::new(Box::new(rules.clone()), setup).world(), rules.grid)
}

fn inspect(setup: &Setup) -> Result<Value, LevelError> {
    let rules = Walker::new(setup)?;
    let board = opening_board(&rules, setup);
    let reach = |piece: &Piece| Reach::of(&board, piece).tiles().len() - 1;
    let [blue, red] = Team::ALL.map(|team| board.team(team).map(reach).collect::<Vec<_>>());
    Ok(json!({ "versus": rules.level.versus, "reach": { "blueTeam": blue, "redTeam": red } }))
}

/// The first turn on the largest map, when every unit is still standing.
fn bench() -> Vec<Figure> {
    let levels = GAME.built_in_levels();
    let setup = levels.setup(levels.count() - 1, vec![Player::default(); 2], 1);
    let setup = setup.expect("there is a last level");
    let board = opening_board(&Walker::new(&setup).expect("the built-in level is sound"), &setup);
    let turn = |difficulty| {
        bench::milliseconds(|| cpu::whole_turn(board.clone(), difficulty, &mut Dice::new(1)))
    };
    let hard = turn(Difficulty::Hard);
    let figure = |name: &str, value, baseline, baseline_is| Figure {
        name: name.to_owned(),
        value,
        unit: "ms",
        baseline,
        baseline_is,
    };
    vec![
        figure("cpu-turn/walker", hard, 3000.0 / f64::from(TICKS_PER_SECOND), "three frames"),
        figure("cpu-turn-easy/walker", turn(Difficulty::Easy), hard, "the hard CPU"),
    ]
}
