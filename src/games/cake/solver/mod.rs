//! Finds the fewest moves, or proves that there is no way.
//!
//! A board needs at least [`lower_bound`] moves, and each move either lowers that bound by one or
//! leaves it alone. Call the second sort a detour: the shortest solution is the one with the fewest
//! detours. So the search needs no priority queue. It visits all that can be reached with no
//! detour, depth first, then all that one detour reaches, and so on.
//!
//! Under special rules a move can also raise the bound by one, and that counts as two detours.

mod adviser;
mod piles;
mod special;
#[cfg(test)]
mod tests;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

pub use self::adviser::Adviser;
use self::piles::{EMPTY, KIND_SLOTS, PileId, Piles};
use self::special::Special;
use super::rules::board::{Board, Finished, Kind, Move};
use super::rules::level::Limits;

const MAX_PLATES: usize = 20;
pub const BOARDS: Limits = Limits {
    capacities: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
    plates: MAX_PLATES,
    kinds: MAX_PLATES,
};
/// The most positions that a search keeps, at about 70 bytes each: for commands and the CPU, and
/// for the hints and notices of a game in play.
pub const DEEP_LIMIT: usize = 4_000_000;
pub const PLAY_LIMIT: usize = 400_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved(Vec<Move>),
    Unsolvable,
    /// The search met its limit.
    Unknown,
}

/// `board` is within [`BOARDS`].
pub fn solve(board: &Board, finished: Finished, limit: usize) -> Verdict {
    Search::new(board, finished, limit).advance(usize::MAX).unwrap_or(Verdict::Unknown)
}

/// Each boundary between two kinds takes a move. So does each plate with a kind at its bottom,
/// beyond as many plates as that kind has cakes, and each saucer that is not empty.
pub fn lower_bound(board: &Board) -> u32 {
    let mut surplus = cakes_by_kind(board).map(|cakes| -i32::from(cakes));
    let mut saucers = 0;
    for (slices, rules) in board.plates.iter().zip(&board.rules) {
        match slices.first() {
            Some(_) if rules.room < board.capacity => saucers += 1,
            Some(&kind) => surplus[usize::from(kind)] += 1,
            None => {}
        }
    }
    board.boundaries() + saucers + surplus.into_iter().map(|count| count.max(0) as u32).sum::<u32>()
}

fn cakes_by_kind(board: &Board) -> [u8; KIND_SLOTS] {
    let mut slices = [0_u16; KIND_SLOTS];
    board.slices().for_each(|kind| slices[usize::from(kind)] += 1);
    slices.map(|count| (count / u16::from(board.capacity)) as u8)
}

type Plates = [PileId; MAX_PLATES];

#[derive(Clone, Copy)]
struct Position {
    plates: Plates,
    hash: u64,
    bound: u16,
    parent: u32,
    reached_by: Move,
}

/// Whole plates are compared, so two positions with one hash are never confused.
fn is_same_but_for_order(mut one: Plates, mut other: Plates) -> bool {
    one == other || {
        one.sort_unstable();
        other.sort_unstable();
        one == other
    }
}

/// Marks a position in a list of detours whose double ones are still to be tried.
const DOUBLE: u32 = 1 << 31;

/// A search that can be paused and resumed.
pub struct Search {
    piles: Piles,
    /// `None` for a plain board.
    special: Option<Special>,
    plate_count: usize,
    capacity: u8,
    finished: Finished,
    cakes_dealt: [u8; KIND_SLOTS],
    limit: usize,
    positions: Vec<Position>,
    seen: HashTable<u32>,
    /// Positions whose direct moves are still to be tried.
    open: Vec<u32>,
    /// Positions whose detours are tried in this round, and in the next, by their bound.
    detours_now: Vec<Vec<u32>>,
    detours_next: Vec<Vec<u32>>,
    moves: Vec<Move>,
}

impl Search {
    pub fn new(board: &Board, finished: Finished, limit: usize) -> Self {
        let board = board.clone().settled(finished);
        let piles = Piles::new(&board);
        let mut plates = [EMPTY; MAX_PLATES];
        plates[..piles.dealt.len()].copy_from_slice(&piles.dealt);
        let hash = plates.iter().fold(0_u64, |sum, &id| sum.wrapping_add(piles.get(id).hash));
        let bound = lower_bound(&board) as u16;
        let mut seen = HashTable::with_capacity(3000);
        seen.insert_unique(hash, 0, |_| hash);
        let mut positions = Vec::with_capacity(2048);
        positions.push(Position { plates, hash, bound, parent: 0, reached_by: [0, 0].into() });
        let by_bound = vec![Vec::new(); usize::from(bound) + 1];
        Self {
            piles,
            special: Special::of(&board),
            plate_count: board.plates.len(),
            capacity: board.capacity,
            finished,
            cakes_dealt: cakes_by_kind(&board),
            limit,
            positions,
            seen,
            open: vec![0],
            detours_now: by_bound.clone(),
            detours_next: by_bound,
            moves: Vec::new(),
        }
    }

    /// Looks at up to `budget` positions. Returns the verdict, once there is one.
    pub fn advance(&mut self, budget: usize) -> Option<Verdict> {
        for _ in 0..budget {
            if self.positions.len() >= self.limit {
                return Some(Verdict::Unknown);
            } else if let Some(index) = self.open.pop() {
                if self.is_solved(&self.positions[index as usize]) {
                    return Some(Verdict::Solved(self.line_to(index)));
                }
                self.expand(index, 0);
            } else if let Some(index) = self.detours_now.iter_mut().find_map(Vec::pop) {
                // The nearest to the goal goes first, which ends the last round soonest.
                self.expand(index & !DOUBLE, 1 + u16::from(index >= DOUBLE));
            } else if self.detours_next.iter().all(Vec::is_empty) {
                return Some(Verdict::Unsolvable);
            } else {
                std::mem::swap(&mut self.detours_now, &mut self.detours_next);
            }
        }
        None
    }

    /// With a bound of 0 every cake is whole, but one may be stuck under its lid.
    fn is_solved(&self, Position { bound, plates, .. }: &Position) -> bool {
        let is_empty = |&id: &PileId| self.piles.get(id).height == 0;
        *bound == 0 && (self.finished == Finished::Stay || plates.iter().all(is_empty))
    }

    fn line_to(&self, index: u32) -> Vec<Move> {
        let at = |index: u32| (index != 0).then(|| &self.positions[index as usize]);
        let way_back = std::iter::successors(at(index), |position| at(position.parent));
        let mut line: Vec<_> = way_back.map(|position| position.reached_by).collect();
        line.reverse();
        line
    }

    /// Tries the moves that cost this many detours.
    fn expand(&mut self, index: u32, detours: u16) {
        let position = self.positions[index as usize];
        let has_longer = match self.special {
            Some(_) => self.list_special_moves(&position.plates, detours),
            None => self.list_moves(&position.plates, detours > 0) && detours == 0,
        };
        if has_longer {
            let list = usize::from(position.bound).min(self.detours_next.len() - 1);
            self.detours_next[list].push(if detours == 0 { index } else { index | DOUBLE });
        }
        let bound = (position.bound + detours).saturating_sub(1);
        while let Some(reached_by) = self.moves.pop() {
            let mut child = Position { bound, parent: index, reached_by, ..position };
            match &self.special {
                Some(special) => self.make_special_move(special, &mut child),
                None => self.make_move(&mut child),
            }
            self.visit(child);
        }
    }

    /// Lists either the detours or the direct moves. Returns whether there are any of the others.
    fn list_moves(&mut self, plates: &Plates, wants_detours: bool) -> bool {
        let plates = &plates[..self.plate_count];
        // For each kind: the plates that would take it, as bits, and how many it is the bottom of.
        let (mut takers, mut bottoms) = ([0_u32; KIND_SLOTS], [0_u8; KIND_SLOTS]);
        for (plate, &id) in plates.iter().enumerate() {
            let pile = self.piles.get(id);
            takers[usize::from(pile.top)] |= u32::from(pile.room > 0) << plate;
            bottoms[usize::from(pile.bottom)] += 1;
        }
        // One empty plate is as good as another.
        let empties = takers[usize::from(self.piles.get(EMPTY).top)];
        let first_empty = empties & empties.wrapping_neg();

        let mut has_others = false;
        for (from, &id) in plates.iter().enumerate() {
            let source = self.piles.get(id);
            let (kind, is_alone) = (usize::from(source.top), source.below == EMPTY);
            let mut targets = takers[kind] & !(1 << from) | if is_alone { 0 } else { first_empty };
            while id != EMPTY && targets != 0 {
                let to = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                let (target, step) = (self.piles.get(plates[to]), [from as u8, to as u8].into());
                // The only cake of a kind is never worth holding back, as its leaving blocks nothing.
                let ends_kind = target.below == EMPTY && target.room == source.run;
                if ends_kind && self.cakes_dealt[kind] == 1 && self.finished == Finished::Leave {
                    self.moves.clear();
                    self.moves.push(step);
                    return false;
                }
                let is_direct = match plates[to] {
                    _ if source.run > target.room => false,
                    EMPTY => bottoms[kind] < self.cakes_left(source.top, plates),
                    _ => !is_alone || bottoms[kind] > self.cakes_left(source.top, plates),
                };
                if is_direct == wants_detours {
                    has_others = true;
                } else {
                    self.moves.push(step);
                }
            }
        }
        has_others
    }

    /// For a kind that is still on the table.
    fn cakes_left(&self, kind: Kind, plates: &[PileId]) -> u8 {
        if self.cakes_dealt[usize::from(kind)] == 1 {
            return 1;
        }
        let slices: u32 = plates.iter().map(|&id| self.piles.slices_of(kind, id)).sum();
        (slices / u32::from(self.capacity)) as u8
    }

    fn make_move(&self, position: &mut Position) {
        let Position { plates, hash, reached_by: Move { from, to }, .. } = position;
        let (from, to) = (usize::from(*from), usize::from(*to));
        let (source, target) = (self.piles.get(plates[from]), self.piles.get(plates[to]));
        let count = source.run.min(target.room);
        let fills_cake = target.below == EMPTY && count == target.room;
        plates[from] =
            if count == source.run { source.below } else { plates[from] - PileId::from(count) };
        plates[to] = match plates[to] {
            _ if fills_cake && self.finished == Finished::Leave => EMPTY,
            EMPTY => self.piles.alone[0][usize::from(source.top)] + PileId::from(count) - 1,
            pile => pile + PileId::from(count),
        };
        let added = self.piles.get(plates[from]).hash.wrapping_add(self.piles.get(plates[to]).hash);
        *hash = hash.wrapping_sub(source.hash).wrapping_sub(target.hash).wrapping_add(added);
    }

    /// Rounds go in order of detours, so the first way to a position is a shortest one.
    fn visit(&mut self, new: Position) {
        let positions = &self.positions;
        let is_same = |&index: &u32| {
            let old = &positions[index as usize];
            old.hash == new.hash && is_same_but_for_order(old.plates, new.plates)
        };
        let entry = self.seen.entry(new.hash, is_same, |&index| positions[index as usize].hash);
        if let Entry::Vacant(gap) = entry {
            gap.insert(positions.len() as u32);
            self.open.push(positions.len() as u32);
            self.positions.push(new);
        }
    }
}
