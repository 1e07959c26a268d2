//! Dealing slices, carrying them, and fusing six alike into a cake.

use super::Event;
use super::board::{Board, Move};
use super::components::{Place, Plate, Slice, Table};
use crate::sim::{Events, Id, World};

fn plates_on(world: &mut World, table: u8) -> Vec<(Id, u8)> {
    let plates = world.in_order::<&Plate>().into_iter();
    plates.filter(|(_, plate)| plate.table == table).map(|(id, plate)| (id, plate.number)).collect()
}

/// Lays a table afresh. A slice always gets the same id, so a view can follow it through an undo.
pub fn deal(world: &mut World, table: u8, deal: &Board) {
    world.despawn_where(|place: &Place| place.table == table);
    for ((id, plate), kinds) in plates_on(world, table).into_iter().zip(&deal.plates) {
        for (slot, &kind) in (0..).zip(kinds) {
            world.spawn_as(id.part(slot), (Slice { kind }, Place { table, plate, slot }));
        }
    }
}

/// The top slice leaves first, and so lands lowest.
pub fn carry(world: &mut World, table: u8, Move { from, to }: Move) {
    let board = Board::read(world, table);
    let Ok(count) = board.check(Move { from, to }) else { return };
    for place in world.ecs.query_mut::<&mut Place>() {
        if (place.table, place.plate) == (table, from) {
            let depth = board.height(from) - 1 - place.slot;
            if depth < count {
                *place = Place { table, plate: to, slot: board.height(to) + depth };
            }
        }
    }
}

pub fn fuse_whole_cakes(world: &mut World, table: u8, events: &mut Events) {
    let board = Board::read(world, table);
    for (id, plate) in plates_on(world, table) {
        if !board.is_whole_cake(plate) {
            continue;
        }
        let is_in_cake = |place: &Place| (place.table, place.plate) == (table, plate);
        let mut slices = world.in_order::<&Place>();
        slices.retain(|(_, place)| is_in_cake(place));
        slices.sort_by_key(|(_, place)| place.slot);
        let slices = slices.into_iter().map(|(id, _)| id).collect();
        let kind = board.plates[usize::from(plate)][0];
        let occurrence = Table::of(world, table).commands;
        events.emit(id, occurrence, Event::Fused { table, plate, kind, slices });
        world.despawn_where(is_in_cake);
    }
}
