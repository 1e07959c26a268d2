//! The CPU seat. It gives the same orders that people do, in turns for one unit at a time.

mod candidates;
mod evaluation;
mod greedy;
mod planner;
mod real_time;
mod search;

use std::collections::VecDeque;

use self::candidates::Candidate;
use self::planner::Planner;
use self::real_time::RealTimeCpu;
use self::search::Search;
use super::rules::board::Board;
use super::rules::components::{Phase, Team, Turn};
use super::rules::draft::Draft;
use super::rules::orders::Order;
use super::rules::{Command, Walker, is_at_rest};
use crate::sim::{Bot, Dice, Difficulty, Pad, World};

/// Search steps in one tick. It is a count and not a time, so that every machine plays the same.
const WORK_PER_TICK: u32 = 4;
/// A pause between units, so that a player can tell their turns apart.
const PAUSE_TICKS: u8 = 12;
/// How long it takes over a pick in the draft.
const PICK_TICKS: u32 = 50;

/// The search for one unit's turn, which is spread over ticks.
enum UnitSearch {
    Battle(Box<Search>),
    Mission(Box<Planner>),
}

impl UnitSearch {
    fn new(board: Board, waiting: Vec<u8>, difficulty: Difficulty, quiet_rounds: u16) -> Self {
        match board.script.has_mission {
            true => Self::Mission(Planner::new(board, waiting, difficulty).into()),
            false => Self::Battle(Search::new(board, waiting, difficulty, quiet_rounds).into()),
        }
    }

    /// Does one piece of work. Returns false once there is nothing left.
    fn advance(&mut self, dice: &mut Dice) -> bool {
        match self {
            Self::Battle(search) => search.advance(dice),
            Self::Mission(planner) => planner.advance(dice),
        }
    }

    fn best(self) -> Option<Candidate> {
        match self {
            Self::Battle(search) => search.best(),
            Self::Mission(planner) => planner.best(),
        }
    }
}

pub struct Cpu {
    rules: Walker,
    difficulty: Difficulty,
    dice: Dice,
    /// The round and team that `waiting` is for.
    turn: Option<(u16, Team)>,
    waiting: Vec<u8>,
    search: Option<UnitSearch>,
    orders: VecDeque<Order>,
    pause_ticks: u8,
    real_time: RealTimeCpu,
}

impl Cpu {
    pub fn new(rules: Walker, difficulty: Difficulty, dice: Dice) -> Self {
        let (turn, waiting, search, orders) = Default::default();
        let real_time = RealTimeCpu::new(difficulty);
        Self { rules, difficulty, dice, turn, waiting, search, orders, pause_ticks: 0, real_time }
    }

    fn think(&mut self, world: &World, turn: &Turn) {
        let mut search = self.search.take().unwrap_or_else(|| {
            let board = self.rules.board(world);
            UnitSearch::new(board, self.waiting.clone(), self.difficulty, turn.quiet_rounds())
        });
        if (0..WORK_PER_TICK).all(|_| search.advance(&mut self.dice)) {
            self.search = Some(search);
        } else if let Some(Candidate { unit, orders, .. }) = search.best() {
            self.waiting.retain(|&other| other != unit);
            self.pause_ticks = if orders.is_empty() { 0 } else { PAUSE_TICKS };
            self.orders = orders.into();
        }
    }

    fn take_turn(&mut self, world: &World, turn: &Turn, pad: &mut Pad) {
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
            self.think(world, turn);
        }
    }

    fn play_real_time(&mut self, world: &World, pad: &mut Pad) {
        if self.real_time.count_down() {
            let board = self.rules.board_for(world, pad.seat());
            let order = self.real_time.order(world, &board, &mut self.dice);
            order.inspect(|&order| pad.send(Command::Order(order)));
        }
    }

    fn pick(&mut self, world: &World, pad: &mut Pad) -> Option<()> {
        let (draft, board) = (Draft::of(world)?, self.rules.board(world));
        let is_ours = self.rules.commander(world, &draft.next(&board)?) == pad.seat();
        (is_ours && draft.ticks >= PICK_TICKS).then_some(())?;
        pad.send(Command::Pick(draft.at_random(&board, |sides| self.dice.roll(sides))?));
        Some(())
    }
}

impl Bot for Cpu {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let turn = Turn::of(world);
        match turn.phase {
            _ if !pad.is_settled(world) => {}
            Phase::Drafting => _ = self.pick(world, pad),
            Phase::Battle if self.rules.is_real_time => self.play_real_time(world, pad),
            Phase::Battle if self.rules.mover(world) == pad.seat() && is_at_rest(world) => {
                self.take_turn(world, &turn, pad);
            }
            _ => {}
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
        let mut search = UnitSearch::new(board.clone(), waiting.clone(), difficulty, 0);
        while search.advance(dice) {}
        let Some(candidate) = search.best() else { return board };
        waiting.retain(|&unit| unit != candidate.unit);
        board = candidate.board;
    }
}
