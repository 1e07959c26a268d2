//! A* as a textbook has it, with the solver's own bound: the baseline of the benchmark.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::games::cake::rules::board::{Board, Finished};
use crate::games::cake::solver::lower_bound;

/// The fewest moves. Plates are kept sorted, and ties go to the deepest position.
pub fn fewest_moves(start: &Board, finished: Finished) -> Option<u32> {
    let mut start = start.clone().settled(finished);
    start.plates.sort();
    let mut best = HashMap::from([(start.plates.clone(), 0)]);
    let mut queue = BinaryHeap::from([(Reverse(lower_bound(&start)), 0, 0)]);
    let mut boards = vec![start];
    while let Some((Reverse(estimate), moves, index)) = queue.pop() {
        if estimate == moves {
            return Some(moves);
        }
        let board = boards[index].clone();
        if best[&board.plates] < moves {
            continue;
        }
        for step in board.legal_moves() {
            let mut next = board.clone();
            _ = next.play(step, finished);
            next.plates.sort();
            if best.get(&next.plates).is_none_or(|&known| moves + 1 < known) {
                best.insert(next.plates.clone(), moves + 1);
                queue.push((Reverse(moves + 1 + lower_bound(&next)), moves + 1, boards.len()));
                boards.push(next);
            }
        }
    }
    None
}
