//! A match's options, and the one place that knows how a setup stores them.

use super::board::Move;
use super::{Command, ROUNDS_TO_WIN};
use crate::sim::Setup;

const TOGETHER: &str = "together";
const ROUNDS_WON: [&str; 2] = ["won0", "won1"];
/// Each of a ghost's commands is stored under this and its number.
const GHOST: &str = "ghost";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The players share one table, and take turns.
    pub is_together: bool,
    /// By each seat, before this round of a race.
    pub rounds_won: [u8; 2],
    /// The commands of a recorded run that the second seat repeats, each with its tick.
    pub ghost: Vec<(u32, Command)>,
}

impl Options {
    pub fn of(setup: &Setup) -> Self {
        let number = |key| setup.options.get(key).copied().unwrap_or(0);
        let ghost = setup.options.iter().filter(|(key, _)| key.starts_with(GHOST));
        Self {
            is_together: number(TOGETHER) == 1,
            rounds_won: ROUNDS_WON
                .map(|key| number(key).clamp(0, (ROUNDS_TO_WIN - 1).into()) as u8),
            ghost: ghost.map(|(_, &packed)| unpack(packed)).collect(),
        }
    }

    /// Replaces those that `setup` has.
    pub fn store(&self, setup: &mut Setup) {
        setup.clear_game_options();
        let numbers = ROUNDS_WON.into_iter().zip(self.rounds_won.map(i64::from));
        let numbers = numbers.chain([(TOGETHER, self.is_together.into())]);
        let numbers = numbers.filter(|&(_, number)| number != 0);
        setup.options.extend(numbers.map(|(key, number)| (key.to_owned(), number)));
        let ghost = self.ghost.iter().enumerate();
        setup.options.extend(ghost.map(|(index, &cue)| (format!("{GHOST}{index:04}"), pack(cue))));
    }
}

fn pack((tick, command): (u32, Command)) -> i64 {
    let [kind, from, to] = match command {
        Command::Move(Move { from, to }) => [0, from, to],
        Command::Hint(Move { from, to }) => [1, from, to],
        Command::Undo => [2, 0, 0],
        Command::Redo => [3, 0, 0],
        Command::Restart => [4, 0, 0],
        Command::DeadEndHint => [5, 0, 0],
    };
    i64::from(tick) << 24 | i64::from_le_bytes([kind, from, to, 0, 0, 0, 0, 0])
}

fn unpack(packed: i64) -> (u32, Command) {
    let command = match packed.to_le_bytes() {
        [0, from, to, ..] => Command::Move(Move { from, to }),
        [1, from, to, ..] => Command::Hint(Move { from, to }),
        [2, ..] => Command::Undo,
        [3, ..] => Command::Redo,
        [5, ..] => Command::DeadEndHint,
        _ => Command::Restart,
    };
    ((packed >> 24) as u32, command)
}
