//! Carrying slices, and serving the cakes that are whole.

use super::board::{Board, Move};
use super::components::{Place, Plate, Table};
use super::{Event, specials};
use crate::sim::{Events, Id, ShortList, World};

/// The ids of a table's plates, by their numbers.
pub fn plates_on(world: &mut World, table: u8) -> Vec<Id> {
    let plates = world.in_order::<&Plate>().into_iter();
    plates.filter(|(_, plate)| plate.table == table).map(|(id, _)| id).collect()
}

/// Makes a move, if it is legal.
pub fn carry(world: &mut World, table: u8, made: Move) {
    _ = Board::read(world, table).check(made).map(|count| shift(world, table, made, count));
}

/// The top slice leaves first, and so lands lowest.
pub fn shift(world: &mut World, table: u8, Move { from, to }: Move, count: u8) {
    let [source, target] = [from, to].map(|plate| {
        let mut places = world.ecs.query::<&Place>();
        places.iter().filter(|place| (place.table, place.plate) == (table, plate)).count() as u8
    });
    for place in world.ecs.query_mut::<&mut Place>() {
        if (place.table, place.plate) == (table, from) && place.slot + count >= source {
            *place = Place { table, plate: to, slot: target + (source - 1 - place.slot) };
        }
    }
}

/// One cake's leaving can let another go, from under a lid or to the next guest.
pub fn serve_whole_cakes(world: &mut World, table: u8, events: &mut Events) {
    while let Some((plate, kind)) = Board::read(world, table).next_cake() {
        let is_in_cake = |place: &Place| (place.table, place.plate) == (table, plate);
        let mut slices = world.in_order::<&Place>();
        slices.retain(|(_, place)| is_in_cake(place));
        slices.sort_short_by_key(|(_, place)| place.slot);
        let slices = slices.into_iter().map(|(id, _)| id).collect();
        let id = plates_on(world, table)[usize::from(plate)];
        let occurrence = Table::of(world, table).commands;
        events.emit(id, occurrence, Event::Fused { table, plate, kind, slices });
        world.despawn_where(is_in_cake);
        specials::count_down_lids(world, table, 1);
        specials::move_queue(world, table, 1);
    }
}
