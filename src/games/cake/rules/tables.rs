//! Creating tables, running their clocks, and marking them as cleared.

use super::board::Board;
use super::components::{Place, Plate, Table};
use super::{Cake, Mode, slices};
use crate::sim::{Owner, World};

pub fn set(world: &mut World, table: u8, deal: &Board) {
    world.spawn(Owner::Level, (Table { number: table, ..Table::default() },));
    for number in 0..deal.plates.len() as u8 {
        world.spawn(Owner::Level, (Plate { table, number },));
    }
    slices::deal(world, table, deal);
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
