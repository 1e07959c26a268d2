//! Between rivals, whoever has the most points when the last cube goes takes the arena.

use super::components::{Cube, Tally, Thrower};
use super::{Burst, Event, reset};
use crate::sim::{Events, Seat, TICKS_PER_SECOND, World};

/// In a match of a set number of arenas, the next comes this long after the last was cleared.
pub const PAUSE_TICKS: u16 = 3 * TICKS_PER_SECOND as u16;

pub fn update(world: &mut World, rules: &Burst, events: &mut Events) {
    let Some(mut tally) = Tally::of(world) else { return };
    let is_clear = world.count::<Cube>() == 0;
    let is_just_cleared = is_clear && tally.clear_ticks == 0;
    tally.clear_ticks = if is_clear { PAUSE_TICKS.min(tally.clear_ticks + 1) } else { 0 };
    if is_just_cleared {
        let points = |seat| Thrower::of(world, seat).map_or(0, |it| rules.worth(seat, it.score));
        tally.taker = Seat::leader(rules.seats().map(|seat| (seat, points(seat))));
        tally.cleared = tally.cleared.saturating_add(1);
        for seat in rules.seats() {
            let (taken, total) = (&mut tally.taken[seat.index()], &mut tally.points[seat.index()]);
            *taken = taken.saturating_add((tally.taker == Some(seat)).into());
            *total = total.saturating_add(points(seat));
        }
    }
    for (id, stored) in world.in_order::<&mut Tally>() {
        *stored = tally;
        if is_just_cleared {
            events.emit(id, tally.cleared.into(), Event::Cleared);
        }
    }
    if tally.clear_ticks == PAUSE_TICKS && rules.arenas.is_some_and(|all| tally.cleared < all) {
        reset::rebuild(world, &rules.level);
    }
}
