//! Shuffles boards until one can be solved.

use super::rules::board::{Board, CAPACITY, Finished, Kind, Move, PlateRules, TART_CAPACITY};
use super::rules::level::{Level, Limits};
use super::rules::mix::{Mix, Rule};
use super::solver::{self, Verdict};
use crate::sim::Dice;

/// A deal that needs a longer search is passed over, so dealing takes no time to speak of.
const SEARCH_LIMIT: usize = 30_000;
const SPECIAL_SEARCH_LIMIT: usize = 8_000;
/// After this many shuffles in vain, slices are dealt in pairs, and then in halves of a cake.
const TRIES_AT_A_GRAIN: usize = 120;
const ORDER_SWAPS: u32 = 4;

pub fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in (1..items.len()).rev() {
        items.swap(last, dice.roll(last as u32 + 1) as usize);
    }
}

/// A cake of each kind, shuffled in pieces of `grain` slices, and empty plates after them.
fn lay_out(pieces: &[Kind], grain: u8, capacity: u8, empty: &[PlateRules]) -> Board {
    let slices: Vec<_> = pieces.iter().flat_map(|&kind| vec![kind; grain.into()]).collect();
    let mut board = Board::plain(slices.chunks(capacity.into()).map(Vec::from).collect(), capacity);
    board.rules.extend(empty);
    board.plates.resize(board.rules.len(), Vec::new());
    board
}

/// A shortest line, if it is soon found and no cake is whole already.
fn line(board: &Board, limit: usize) -> Option<Vec<Move>> {
    let is_mixed = !(0..board.plates.len() as u8).any(|plate| board.is_whole_cake(plate));
    match is_mixed.then(|| solver::solve(board, Finished::Leave, limit))? {
        Verdict::Solved(line) => Some(line),
        _ => None,
    }
}

/// A plain board, with its par.
pub fn solvable(kinds: &[Kind], spare_plates: usize, dice: &mut Dice) -> (Board, u32) {
    let mut slices = kinds.repeat(CAPACITY.into());
    loop {
        shuffle(&mut slices, dice);
        let board = lay_out(&slices, 1, CAPACITY, &vec![PlateRules::plain(CAPACITY); spare_plates]);
        if let Some(line) = line(&board, SEARCH_LIMIT) {
            return (board, line.len() as u32);
        }
    }
}

/// Two saucers take the place of one spare plate, and so do two painted plates. Lids add a covered
/// one.
fn empty_plates(kinds: &[Kind], spare_plates: usize, mix: Mix, capacity: u8) -> Vec<PlateRules> {
    let plain = PlateRules::plain(capacity);
    let (mut plates, mut special) = (vec![plain; spare_plates], Vec::new());
    if mix.has(Rule::Saucers) {
        plates.pop();
        special.extend([capacity / 2, 2].map(|room| PlateRules { room, ..plain }));
    }
    if mix.has(Rule::Painted) {
        let painted = &kinds[..if plates.pop().is_some() { 2 } else { 1 }];
        special.extend(painted.iter().map(|&kind| PlateRules { only: Some(kind), ..plain }));
    }
    special.extend(mix.has(Rule::Lids).then_some(PlateRules { lid: 2, ..plain }));
    [plates, special].concat()
}

/// A level under any rules. It leaves out the last of `kinds` where the table has no room for them.
pub fn special(kinds: &[Kind], spare_plates: usize, mix: Mix, dice: &mut Dice) -> Level {
    let capacity = if mix.has(Rule::Tarts) { TART_CAPACITY } else { CAPACITY };
    let empty = empty_plates(kinds, spare_plates, mix, capacity);
    let kinds = &kinds[..kinds.len().min(Limits::GAME.plates - empty.len())];
    let lids: &[u8] = match kinds.len() {
        _ if !mix.has(Rule::Lids) => &[],
        ..7 => &[1],
        _ => &[1, 3],
    };
    let mut tries = 0;
    let (mut board, mut line) = loop {
        let grain = [1, 2, capacity / 2][(tries / TRIES_AT_A_GRAIN).min(2)];
        let mut pieces = kinds.repeat((capacity / grain).into());
        shuffle(&mut pieces, dice);
        let mut board = lay_out(&pieces, grain, capacity, &empty);
        for &lid in lids {
            board.rules[dice.roll(kinds.len() as u32) as usize].lid = lid;
        }
        match line(&board, SPECIAL_SEARCH_LIMIT) {
            Some(line) => break (board, line),
            None => tries += 1,
        }
    };
    if mix.has(Rule::Orders) {
        line = add_guests(&mut board, line, dice);
    }
    Level { board, is_hidden: mix.has(Rule::FaceDown), par: Some(line.len() as u32), deal: None }
}

/// The guests begin in the order that `best` serves them, which is sure to work, and then some change
/// places. Returns a shortest line for the order that results.
fn add_guests(board: &mut Board, mut best: Vec<Move>, dice: &mut Dice) -> Vec<Move> {
    let mut played = board.clone();
    for &step in &best {
        _ = played.carry(step);
        board.orders.extend(std::iter::from_fn(|| played.serve()).map(|(_, kind)| kind));
    }
    for _ in 0..ORDER_SWAPS {
        let [one, other] = [(); 2].map(|()| dice.roll(board.orders.len() as u32) as usize);
        board.orders.swap(one, other);
        match line(board, SPECIAL_SEARCH_LIMIT) {
            Some(line) => best = line,
            None => board.orders.swap(one, other),
        }
    }
    best
}
