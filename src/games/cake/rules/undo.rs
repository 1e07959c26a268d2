//! Taking moves back. Only the slices that a move touched are moved again.
//!
//! The state holds a move as its two plates and no more, and released replays fix that by their
//! checksums. So what a move carried and served is worked out from the moves before it.

use std::mem::take;

use super::board::{Board, Kind, Move};
use super::components::{Place, Slice};
use super::{slices, specials};
use crate::sim::{Id, World};

struct Played {
    made: Move,
    count: u8,
    /// Each cake that left: its plate, its kind, and its slices by slot.
    served: Vec<(u8, Kind, Vec<Id>)>,
}

fn trace(deal: &Board, plates: &[Id], line: &[Move]) -> Vec<Played> {
    let dealt = |(plate, id): (u8, &Id)| (0..deal.height(plate)).map(|it| id.part(it)).collect();
    let mut ids: Vec<Vec<Id>> = (0..).zip(plates).map(dealt).collect();
    let mut board = deal.clone();
    let played = line.iter().map_while(|&made| {
        let count = board.carry(made).ok()?;
        let carried = ids[usize::from(made.from)].split_off(board.height(made.from).into());
        ids[usize::from(made.to)].extend(carried.into_iter().rev());
        let served = std::iter::from_fn(|| board.serve());
        let served = served.map(|(plate, kind)| (plate, kind, take(&mut ids[usize::from(plate)])));
        Some(Played { made, count, served: served.collect() })
    });
    played.collect()
}

/// Takes back all but the first `kept` moves of the `line` that stands.
pub fn take_back(world: &mut World, table: u8, deal: &Board, line: &[Move], kept: usize) {
    if kept == line.len() {
        return;
    }
    let played = trace(deal, &slices::plates_on(world, table), line);
    for Played { made, count, served } in played.into_iter().skip(kept).rev() {
        for (plate, kind, ids) in served {
            for (slot, id) in (0..).zip(ids) {
                world.spawn_as(id, (Slice { kind }, Place { table, plate, slot }));
            }
            specials::count_down_lids(world, table, -1);
            specials::move_queue(world, table, -1);
        }
        slices::shift(world, table, Move { from: made.to, to: made.from }, count);
    }
}
