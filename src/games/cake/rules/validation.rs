//! Checks that a world from a peer or a file has what the systems and the view rely on.

use std::any::TypeId;

use super::Cake;
use super::components::{Place, Plate, Slice, Table};
use super::race::Absences;
use super::turns::Turn;
use crate::sim::World;

/// Each table's history must be legal, and its plates and slices just what that leads to.
pub fn validate_world(world: &World, rules: &Cake) -> bool {
    let (mut plates, mut slices) = (Vec::new(), Vec::new());
    for number in rules.tables() {
        let Some(table) = world.find(|table: &Table| table.number == number) else { return false };
        if !table.history.is_legal(&rules.level.board) || table.ticks > world.tick() {
            return false;
        }
        let board = rules.position(&table);
        let has_legal_hint = table.hint.is_none_or(|hint| board.check(hint).is_ok());
        if !has_legal_hint || table.is_cleared != (board.cakes() == 0) {
            return false;
        }
        for (plate, kinds) in (0..).zip(&board.plates) {
            plates.push([number, plate]);
            slices.extend((0..).zip(kinds).map(|(slot, &kind)| [number, plate, slot, kind]));
        }
    }
    let found_plates = sorted(world.ecs.query::<&Plate>().iter().map(|it| [it.table, it.number]));
    let found_slices = sorted(
        world
            .ecs
            .query::<(&Place, &Slice)>()
            .iter()
            .map(|(at, it)| [at.table, at.plate, at.slot, it.kind]),
    );
    let slice = [TypeId::of::<Slice>(), TypeId::of::<Place>()];
    let [table, plate, turn, absences] = [
        TypeId::of::<Table>(),
        TypeId::of::<Plate>(),
        TypeId::of::<Turn>(),
        TypeId::of::<Absences>(),
    ];
    world.has_only(&[&[table], &[plate], &slice, &[turn], &[absences]])
        && world.count::<Turn>() == u32::from(rules.skips_turns())
        && world.count::<Absences>() == u32::from(rules.is_open_race())
        && Turn::of(world).skipped < rules.seats
        && world.count::<Table>() == u32::from(rules.tables().end)
        && (found_plates, found_slices) == (plates, slices)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items
}
