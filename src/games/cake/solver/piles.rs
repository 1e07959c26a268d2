//! Everything that a plate can ever hold, numbered in advance.
//!
//! Slices land only on their own kind or on an empty plate. So a plate always holds one run on top
//! of some lower part of a dealt plate, and there are few such piles: some hundreds in a game.
//!
//! Plates with the same room and painting form a class, and each class has its own piles. So two
//! plates can stand in for each other just if they hold piles with the same number.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::games::cake::rules::board::{Board, Kind, PlateRules};

/// A pile with one more slice in its top run has the next number.
pub type PileId = u16;
/// An empty plain plate. An empty plate of any class has that class's number.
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
    pub height: u8,
    pub class: u8,
    /// What is left without the top run.
    pub below: PileId,
    /// A position's hash is the sum of these, so the order of its plates does not count.
    pub hash: u64,
}

pub struct Piles {
    pub all: Vec<Pile>,
    /// For each class, one slice of each kind alone on a plate.
    pub alone: Vec<[PileId; KIND_SLOTS]>,
    pub classes: Vec<PlateRules>,
    pub dealt: Vec<PileId>,
}

impl Piles {
    pub fn new(board: &Board) -> Self {
        let (classes, class_of) = classify(board);
        let hash = |id: PileId| if id == EMPTY { 0 } else { xxh3_64(&id.to_le_bytes()) };
        let empty = |(class, &PlateRules { room, .. }): (u8, _)| {
            let (top, bottom, below) = (NO_KIND, NO_KIND, class.into());
            Pile { top, bottom, run: 0, room, height: 0, class, below, hash: hash(below) }
        };
        let mut all: Vec<_> = (0..).zip(&classes).map(empty).collect();
        let mut known = BTreeMap::new();
        let mut one_on = |below: PileId, top: Kind| {
            *known.entry((below, top)).or_insert_with(|| {
                let (first, under) = (all.len() as PileId, all[usize::from(below)]);
                let bottom = if under.height == 0 { top } else { under.bottom };
                all.extend((1..=under.room).zip(first..).map(|(run, id)| {
                    let (room, height) = (under.room - run, under.height + run);
                    Pile { top, bottom, run, room, height, below, hash: hash(id), ..under }
                }));
                first
            })
        };
        let mut alone = vec![[EMPTY; KIND_SLOTS]; classes.len()];
        let dealt = board.plates.iter().zip(class_of).map(|(slices, class)| {
            slices.chunk_by(Kind::eq).fold(class, |below, run| {
                for (empty, alone) in (0..).zip(&mut alone) {
                    alone[usize::from(run[0])] = one_on(empty, run[0]);
                }
                one_on(below, run[0]) + run.len() as PileId - 1
            })
        });
        let dealt = dealt.collect();
        Self { all, alone, classes, dealt }
    }

    #[inline(always)]
    pub fn get(&self, id: PileId) -> &Pile {
        &self.all[usize::from(id)]
    }

    pub fn slices_of(&self, kind: Kind, mut id: PileId) -> u32 {
        let mut count = 0;
        while self.get(id).height > 0 {
            let pile = self.get(id);
            count += if pile.top == kind { u32::from(pile.run) } else { 0 };
            id = pile.below;
        }
        count
    }
}

/// The classes, the plain one first, and each plate's. A lid makes no class: what is under it cannot
/// change, and once it lifts the plate is like any other.
fn classify(board: &Board) -> (Vec<PlateRules>, Vec<PileId>) {
    // Of two like cakes that wait for a guest, the first leaves. If one may be on a painted plate, it
    // matters which that is, and so no two plates are alike.
    let orders = &board.orders;
    let has_twins = (0..orders.len()).any(|index| orders[..index].contains(&orders[index]));
    let are_distinct = has_twins && board.rules.iter().any(|rules| rules.only.is_some());
    let mut classes = vec![PlateRules::plain(board.capacity)];
    let class_of = board.rules.iter().map(|&rules| {
        let rules = PlateRules { lid: 0, ..rules };
        let known = classes.iter().position(|&class| class == rules).filter(|_| !are_distinct);
        known.unwrap_or_else(|| {
            classes.push(rules);
            classes.len() - 1
        }) as PileId
    });
    let class_of = class_of.collect();
    (classes, class_of)
}
