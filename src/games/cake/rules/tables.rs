//! Creating tables, running their clocks, and marking them as cleared.

use hecs::EntityBuilder;

use super::board::{CAPACITY, PlateRules};
use super::components::{FaceDown, Guest, Lid, Painted, Place, Plate, Saucer, Slice, Table, Tarts};
use super::level::Level;
use super::{Cake, Mode};
use crate::sim::{Owner, World};

/// A slice keeps the id of its dealt place, so a view can follow it through an undo.
pub fn spawn(world: &mut World, table: u8, Level { board, is_hidden, .. }: &Level) {
    let parts = &mut EntityBuilder::new();
    parts.add(Table { number: table, ..Table::default() });
    add_if_some(parts, (board.capacity != CAPACITY).then_some(Tarts));
    world.spawn(Owner::Level, parts.build());
    for (plate, (kinds, &PlateRules { room, lid, only })) in
        (0..).zip(board.plates.iter().zip(&board.rules))
    {
        parts.add(Plate { table, number: plate });
        add_if_some(parts, (room < board.capacity).then_some(Saucer { room }));
        add_if_some(parts, (lid > 0).then_some(Lid { cakes_to_go: lid as i8 }));
        add_if_some(parts, only.map(|kind| Painted { kind }));
        let id = world.spawn(Owner::Level, parts.build());
        for (slot, &kind) in (0..).zip(kinds) {
            parts.add(Slice { kind }).add(Place { table, plate, slot });
            add_if_some(parts, (*is_hidden && !board.is_on_top(plate, slot)).then_some(FaceDown));
            world.spawn_as(id.part(slot), parts.build());
        }
    }
    for (ahead, &wants) in (0..).zip(&board.orders) {
        world.spawn(Owner::Level, (Guest { table, wants, ahead },));
    }
}

fn add_if_some(parts: &mut EntityBuilder, part: Option<impl hecs::Component>) {
    part.into_iter().for_each(|part| _ = parts.add(part));
}

pub fn mark_cleared(world: &mut World) {
    for table in &mut world.ecs.query::<&mut Table>() {
        let mut places = world.ecs.query::<&Place>();
        table.is_cleared = places.iter().all(|place| place.table != table.number);
    }
}

/// A table's clock starts with its first command, or in a race, with the match. It stops when
/// the table is cleared, if the match goes on then.
pub fn run_clocks(world: &mut World, rules: &Cake) {
    for table in world.ecs.query_mut::<&mut Table>() {
        let has_stopped = table.is_cleared && rules.is_open_race();
        table.ticks += u32::from(!has_stopped && (table.commands > 0 || rules.mode == Mode::Race));
    }
}
