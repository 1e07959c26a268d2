//! How long Cube Walker's CPU takes over a turn.

use crate::bench::{self, Figure};
use crate::games::walker::rules::Walker;
use crate::games::walker::{GAME, cpu, opening_board};
use crate::sim::{Dice, Difficulty, Player, TICKS_PER_SECOND};

/// The first turn on the largest map, when every unit is still standing.
pub fn figures() -> Vec<Figure> {
    let levels = GAME.built_in_levels();
    let setup = levels.setup(levels.count() - 1, vec![Player::default(); 2], 1);
    let setup = setup.expect("there is a last level");
    let board = opening_board(&Walker::new(&setup).expect("the built-in level is sound"), &setup);
    let turn = |difficulty| {
        bench::milliseconds(|| cpu::whole_turn(board.clone(), difficulty, &mut Dice::new(1)))
    };
    let hard = turn(Difficulty::Hard);
    vec![
        Figure::new(
            "cpu-turn/walker",
            hard,
            "ms",
            (3000.0 / f64::from(TICKS_PER_SECOND), "three frames"),
        ),
        Figure::new("cpu-turn-easy/walker", turn(Difficulty::Easy), "ms", (hard, "the hard CPU")),
    ]
}
