//! The CPU seat. It settles one unit's turn at a time, and gives the same orders that people do.

mod candidates;
mod greedy;
mod search;

use std::collections::VecDeque;

use self::candidates::Candidate;
use self::search::Search;
use super::rules::board::Board;
use super::rules::components::{Phase, Team, Turn};
use super::rules::orders::Order;
use super::rules::{Command, Walker, is_at_rest};
use crate::sim::{Bot, Dice, Difficulty, Pad, World};

/// Search steps in one tick. It is a count and not a time, so that every machine plays the same.
const WORK_PER_TICK: u32 = 4;
/// A pause between units, so that a player can tell their turns apart.
const PAUSE_TICKS: u8 = 12;

pub struct Cpu {
    rules: Walker,
    difficulty: Difficulty,
    dice: Dice,
    /// The round and team that `waiting` is for.
    turn: Option<(u16, Team)>,
    waiting: Vec<u8>,
    search: Option<Search>,
    orders: VecDeque<Order>,
    pause_ticks: u8,
}

impl Cpu {
    pub fn new(rules: Walker, difficulty: Difficulty, dice: Dice) -> Self {
        let (turn, waiting, search, orders) = Default::default();
        Self { rules, difficulty, dice, turn, waiting, search, orders, pause_ticks: 0 }
    }

    fn think(&mut self, world: &World, turn: &Turn) {
        let mut search = self.search.take().unwrap_or_else(|| {
            let board = self.rules.board(world);
            Search::new(board, self.waiting.clone(), self.difficulty, turn.quiet_rounds())
        });
        if (0..WORK_PER_TICK).all(|_| search.advance(&mut self.dice)) {
            self.search = Some(search);
        } else if let Some(Candidate { unit, orders, .. }) = search.best() {
            self.waiting.retain(|&other| other != unit);
            self.pause_ticks = if orders.is_empty() { 0 } else { PAUSE_TICKS };
            self.orders = orders.into();
        }
    }
}

impl Bot for Cpu {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let turn = Turn::of(world);
        let is_ours = turn.phase == Phase::Battle && self.rules.mover(world) == pad.seat();
        if !is_ours || !pad.is_settled(world) || !is_at_rest(world) {
            return;
        }
        if self.turn.replace((turn.round, turn.team)) != Some((turn.round, turn.team)) {
            self.waiting = roster(&self.rules.board(world));
            (self.search, self.orders) = Default::default();
        }
        if self.pause_ticks > 0 {
            self.pause_ticks -= 1;
        } else if let Some(order) = self.orders.pop_front() {
            pad.send(Command::Order(order));
        } else if self.waiting.is_empty() {
            pad.send(Command::EndTurn);
        } else {
            self.think(world, &turn);
        }
    }
}

fn roster(board: &Board) -> Vec<u8> {
    board.movers().map(|piece| piece.unit.number).collect()
}

/// All of a turn's thinking at once, for the benchmark. Returns the board that it leaves.
pub fn whole_turn(mut board: Board, difficulty: Difficulty, dice: &mut Dice) -> Board {
    let mut waiting = roster(&board);
    loop {
        let mut search = Search::new(board.clone(), waiting.clone(), difficulty, 0);
        while search.advance(dice) {}
        let Some(candidate) = search.best() else { return board };
        waiting.retain(|&unit| unit != candidate.unit);
        board = candidate.board;
    }
}
