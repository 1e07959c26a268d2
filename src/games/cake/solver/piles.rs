//! Everything that a plate can ever hold, numbered in advance.
//!
//! Slices land only on their own kind or on an empty plate. So a plate always holds one run on top
//! of some lower part of a dealt plate, and there are few such piles: some hundreds in a game.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::games::cake::rules::board::{Board, Kind};

/// A pile with one more slice in its top run has the next number.
pub type PileId = u16;
pub const EMPTY: PileId = 0;
/// Every kind is below this. The last stands for the kind of an empty plate.
pub const KIND_SLOTS: usize = 32;
const NO_KIND: Kind = KIND_SLOTS as Kind - 1;

#[derive(Clone, Copy)]
pub struct Pile {
    pub top: Kind,
    pub bottom: Kind,
    pub run: u8,
    pub room: u8,
    /// What is left without the top run.
    pub below: PileId,
    /// A position's hash is the sum of these, so the order of its plates does not count.
    pub hash: u64,
}

pub struct Piles {
    pub all: Vec<Pile>,
    /// One slice of each kind, alone on a plate.
    pub alone: [PileId; KIND_SLOTS],
    pub dealt: Vec<PileId>,
}

impl Piles {
    pub fn new(board: &Board) -> Self {
        let room = board.capacity;
        let mut all =
            vec![Pile { top: NO_KIND, bottom: NO_KIND, run: 0, room, below: EMPTY, hash: 0 }];
        let mut known = BTreeMap::new();
        let mut one_on = |below: PileId, top: Kind| {
            *known.entry((below, top)).or_insert_with(|| {
                let (first, under) = (all.len() as PileId, all[usize::from(below)]);
                let bottom = if below == EMPTY { top } else { under.bottom };
                all.extend((1..=under.room).zip(first..).map(|(run, id)| {
                    let hash = xxh3_64(&id.to_le_bytes());
                    Pile { top, bottom, run, room: under.room - run, below, hash }
                }));
                first
            })
        };
        let mut alone = [EMPTY; KIND_SLOTS];
        let dealt = board.plates.iter().map(|slices| {
            slices.chunk_by(Kind::eq).fold(EMPTY, |below, run| {
                alone[usize::from(run[0])] = one_on(EMPTY, run[0]);
                one_on(below, run[0]) + run.len() as PileId - 1
            })
        });
        let dealt = dealt.collect();
        Self { all, alone, dealt }
    }

    #[inline(always)]
    pub fn get(&self, id: PileId) -> &Pile {
        &self.all[usize::from(id)]
    }

    pub fn slices_of(&self, kind: Kind, mut id: PileId) -> u32 {
        let mut count = 0;
        while id != EMPTY {
            let pile = self.get(id);
            count += if pile.top == kind { u32::from(pile.run) } else { 0 };
            id = pile.below;
        }
        count
    }
}
