//! The systems that play an action out in a turn: a wind-up, a flight, the impact and a pause.

use super::actions::{self, Deed, Effect};
use super::board::Board;
use super::components::{Activity, Turn, Unit};
use super::{Event, Walker, entity_of, report};
use crate::sim::{Events, ShortList, World};

pub const WIND_UP_TICKS: u8 = 14;
const FLIGHT_TICKS_PER_TILE: u8 = 4;
pub const RECOVERY_TICKS: u8 = 18;

pub fn impact_tick(deed: &Deed) -> u8 {
    WIND_UP_TICKS + deed.distance * FLIGHT_TICKS_PER_TILE
}

pub fn wind_up(world: &mut World, unit: u8, deed: Deed) {
    let activity = world.ecs.query_one_mut::<&mut Activity>(entity_of(world, unit));
    *activity.expect("a unit has one") = Activity::Acting { deed, ticks: 0 };
}

/// Moves every action on a tick, and ends those that have lasted `length`. Returns them all, in
/// the order of their units.
pub fn advance(world: &mut World, length: impl Fn(&Deed) -> u8) -> Vec<(Unit, Deed, u8)> {
    let mut acting = Vec::new();
    for (&unit, activity) in world.ecs.query_mut::<(&Unit, &mut Activity)>() {
        let Activity::Acting { deed, ticks } = activity else { continue };
        *ticks += 1;
        acting.push((unit, *deed, *ticks));
        if *ticks >= length(deed) {
            *activity = Activity::Idle;
        }
    }
    acting.sort_short_by_key(|(unit, ..)| unit.number);
    acting
}

pub fn act(world: &mut World, rules: &Walker, events: &mut Events) {
    for (actor, aimed, ticks) in advance(world, |deed| impact_tick(deed) + RECOVERY_TICKS) {
        if ticks == WIND_UP_TICKS {
            report(world, events, Event::Launched { class: actor.class, deed: aimed });
        } else if ticks == impact_tick(&aimed) {
            let mut board = Board::of(world, rules);
            let deed = land(&mut board, actor.number, aimed);
            board.store(world);
            if let Effect::Damage { amount: 1.., .. } | Effect::Raid { amount: 1.. } = deed.effect {
                Turn::change(world, |turn| turn.last_damage_round = turn.round);
            }
            report(world, events, Event::Landed { deed });
        }
    }
}

/// An action does what it can to the board as it is at the impact, whatever it was aimed at.
pub fn land(board: &mut Board, actor: u8, aimed: Deed) -> Deed {
    let miss = Deed { effect: Effect::Nothing, ..aimed };
    let deed = actions::resolve(board, board.piece(actor), aimed.action).unwrap_or(miss);
    board.apply_effect(actor, deed);
    deed
}
