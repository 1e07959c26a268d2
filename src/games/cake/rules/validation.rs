//! Checks that a world from a peer or a file has what the systems and the view rely on.

use super::board::Board;
use super::components::{FaceDown, Guest, Lid, Painted, Place, Plate, Saucer, Slice, Table, Tarts};
use super::race::Absences;
use super::turns::Turn;
use super::{Cake, slices};
use crate::sim::{Events, Id, Rules, World};

/// Each table's history must be legal, and the entities just what playing it leads to.
pub fn validate_world(world: &World, rules: &Cake) -> bool {
    let mut played = World::new(0);
    rules.start(&mut played);
    for number in rules.tables() {
        let Some(table) = world.find(|table: &Table| table.number == number) else { return false };
        if !table.history.is_legal(&rules.level.board) || table.ticks > world.tick() {
            return false;
        }
        for made in table.history.line() {
            slices::carry(&mut played, number, made);
            slices::serve_whole_cakes(&mut played, number, &mut Events::default());
        }
        let board = Board::read(&played, number);
        let has_legal_hint = table.hint.is_none_or(|hint| board.check(hint).is_ok());
        if !has_legal_hint || table.is_cleared != (board.cakes() == 0) {
            return false;
        }
    }
    let (found, expected) = (parts(world), parts(&played));
    // Which slices have been seen depends on moves that were undone, which may be forgotten.
    let is_alike = |(found, expected): (&Parts, &Parts)| {
        (found.id, found.marks, found.table) == (expected.id, expected.marks, expected.table)
            && (found.plate, found.slice, found.guest)
                == (expected.plate, expected.slice, expected.guest)
            && (expected.is_face_down || !found.is_face_down)
    };
    found.len() == expected.len()
        && found.iter().zip(&expected).all(is_alike)
        && Turn::of(world).skipped < rules.seats
}

/// One entity, for comparing.
struct Parts {
    id: Option<Id>,
    marks: [bool; 3],
    table: Option<u8>,
    plate: (Option<Plate>, Option<Saucer>, Option<Lid>, Option<Painted>),
    slice: (Option<Slice>, Option<Place>),
    guest: Option<Guest>,
    is_face_down: bool,
}

fn parts(world: &World) -> Vec<Parts> {
    fn get<T: hecs::Component + Copy>(entity: hecs::EntityRef) -> Option<T> {
        entity.get::<&T>().map(|part| *part)
    }
    let all = world.ecs.iter().map(|it| Parts {
        id: get(it),
        marks: [it.has::<Tarts>(), it.has::<Turn>(), it.has::<Absences>()],
        table: it.get::<&Table>().map(|table| table.number),
        plate: (get(it), get(it), get(it), get(it)),
        slice: (get(it), get(it)),
        guest: get(it),
        is_face_down: it.has::<FaceDown>(),
    });
    let mut all = Vec::from_iter(all);
    all.sort_unstable_by_key(|parts| parts.id);
    all
}
