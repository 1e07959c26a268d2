//! The CPU seat. It plays a shortest line, and its strength is its pace.

use super::rules::board::Board;
use super::rules::components::Table;
use super::rules::turns::Turn;
use super::rules::{Cake, Command};
use super::solver::{Adviser, DEEP_LIMIT, Verdict};
use crate::sim::{Bot, Dice, Difficulty, Pad, World};

pub struct CakeBot {
    rules: Cake,
    adviser: Adviser,
    dice: Dice,
    /// The ticks that a move takes on average.
    pace: u32,
    ticks_to_wait: u32,
}

impl CakeBot {
    pub fn new(rules: Cake, difficulty: Difficulty, dice: Dice) -> Self {
        let pace = match difficulty {
            Difficulty::Easy => 270,
            Difficulty::Normal => 140,
            Difficulty::Hard => 55,
        };
        let adviser = Adviser::new(&rules.level.board, DEEP_LIMIT);
        Self { rules, adviser, dice, pace, ticks_to_wait: pace }
    }
}

impl Bot for CakeBot {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let table = Table::of(world, self.rules.table_of(pad.seat()));
        let verdict = self.adviser.consider(&Board::read(world, table.number));
        if !pad.is_settled(world) || self.rules.mover(&table, Turn::of(world)) != pad.seat() {
            return;
        }
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        let command = match verdict.filter(|_| self.ticks_to_wait == 0) {
            Some(Verdict::Solved(line)) if !line.is_empty() => Command::Move(line[0]),
            // A partner has played into a dead end.
            Some(_) if table.history.can_undo() => Command::Undo,
            _ => return,
        };
        pad.send(command);
        self.ticks_to_wait = self.pace / 2 + self.dice.roll(self.pace);
    }
}
