//! Places in a race, and the time that stragglers get in one of three or more.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Cake;
use super::board::Board;
use super::components::Table;
use crate::sim::{Intent, MAX_SEATS, Seat, TICKS_PER_SECOND, World};

/// Stragglers get half the winner's time again, and at least this.
pub const LEAST_EXTRA_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// Which seats nobody is at. The race does not wait for them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Absences([bool; MAX_SEATS]);

pub fn note_absences(world: &mut World, intents: &[Intent]) {
    for Absences(seats) in world.ecs.query_mut::<&mut Absences>() {
        *seats = std::array::from_fn(|seat| intents.get(seat).is_some_and(Intent::is_away));
    }
}

/// How much longer the race lasts, once somebody has finished it.
pub fn ticks_left(world: &World) -> Option<u32> {
    let Absences(is_away) = world.find(|_: &Absences| true)?;
    let mut tables = world.ecs.query::<&Table>();
    let first = tables.iter().filter(|table| table.is_cleared).map(|table| table.ticks).min()?;
    let is_racing = |table: &Table| !table.is_cleared && !is_away[usize::from(table.number)];
    let limit = first.saturating_add(LEAST_EXTRA_TICKS.max(first / 2));
    Some(if tables.iter().any(is_racing) { limit.saturating_sub(world.tick()) } else { 0 })
}

/// Each seat's place, from 1. Finishers go by time and then by moves, and the rest by score.
pub fn places(world: &World, rules: &Cake) -> Vec<u8> {
    let result = |seat| {
        let table = Table::of(world, rules.table_of(seat));
        let finish = table.is_cleared.then(|| Reverse((table.ticks, table.history.moves())));
        (finish, rules.score(&Board::read(world, table.number)))
    };
    let results: Vec<_> = Seat::up_to(rules.seats.into()).map(result).collect();
    let place = |result| 1 + results.iter().filter(|&other| other > result).count() as u8;
    results.iter().map(place).collect()
}
