//! The systems of the special rules that change in play. Saucers, painted plates and tarts only
//! limit moves, which [`Board::check`] does.

use hecs::Entity;

use super::board::Board;
use super::components::{FaceDown, Guest, Lid, Place, Plate};
use crate::sim::World;

/// `served` is 1 for a cake that leaves, and -1 for one that an undo brings back.
pub fn count_down_lids(world: &mut World, table: u8, served: i8) {
    for (plate, lid) in world.ecs.query_mut::<(&Plate, &mut Lid)>() {
        lid.cakes_to_go -= served * i8::from(plate.table == table);
    }
}

pub fn move_queue(world: &mut World, table: u8, served: i8) {
    for guest in world.ecs.query_mut::<&mut Guest>() {
        guest.ahead -= served * i8::from(guest.table == table);
    }
}

pub fn uncover_top_runs(world: &mut World, table: u8) {
    if world.count::<FaceDown>() == 0 {
        return;
    }
    let board = Board::read(world, table);
    let hidden = world.ecs.query_mut::<(Entity, &Place, &FaceDown)>().into_iter();
    let on_top =
        hidden.filter(|(_, at, _)| at.table == table && board.is_on_top(at.plate, at.slot));
    for entity in Vec::from_iter(on_top.map(|(entity, ..)| entity)) {
        _ = world.ecs.remove_one::<FaceDown>(entity);
    }
}
