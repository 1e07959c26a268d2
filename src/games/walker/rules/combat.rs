//! The systems that play an action out: a wind-up, a flight, the effect and a pause.

use hecs::Entity;

use super::actions::{Deed, Effect};
use super::components::{Activity, Cube, Place, Stats, Turn, Unit};
use super::{Event, announce, entity_of, movement};
use crate::sim::{Events, Owner, World};

pub const WIND_UP_TICKS: u8 = 14;
pub const FALL_TICKS: u8 = 36;
const FLIGHT_TICKS_PER_TILE: u8 = 4;
pub const RECOVERY_TICKS: u8 = 18;

pub fn impact_tick(deed: &Deed) -> u8 {
    WIND_UP_TICKS + deed.distance * FLIGHT_TICKS_PER_TILE
}

pub fn act(world: &mut World, events: &mut Events) {
    let mut acting = None;
    for (&unit, activity) in world.ecs.query_mut::<(&Unit, &mut Activity)>() {
        let Activity::Acting { deed, ticks } = activity else { continue };
        *ticks += 1;
        // Orders are taken one at a time, so there is one actor at most.
        acting = Some((unit, *deed, *ticks));
        if *ticks == impact_tick(deed) + RECOVERY_TICKS {
            *activity = Activity::Idle;
        }
    }
    match acting {
        Some((actor, deed, WIND_UP_TICKS)) => {
            announce(world, events, Event::Launched { class: actor.class, deed });
        }
        Some((actor, deed, ticks)) if ticks == impact_tick(&deed) => {
            take_effect(world, actor, deed);
            announce(world, events, Event::Landed { deed });
        }
        _ => {}
    }
}

fn take_effect(world: &mut World, actor: Unit, deed: Deed) {
    let cube = |world: &World| {
        let mut cubes = world.ecs.query::<(Entity, &Place)>().with::<&Cube>();
        cubes.iter().find(|(_, place)| place.0 == deed.target).expect("the order was checked").0
    };
    match deed.effect {
        Effect::Damage { unit, amount } => {
            let victim = entity_of(world, unit);
            let parts = world.ecs.query_one_mut::<(&mut Stats, &mut Activity)>(victim);
            let (stats, activity) = parts.expect("a unit has these");
            stats.hp -= amount;
            if stats.hp == 0 {
                *activity = Activity::Falling { ticks: 0 };
            }
            if amount > 0 {
                Turn::change(world, |turn| turn.last_damage_round = turn.round);
            }
        }
        Effect::Heal { unit, amount } => {
            let ally = entity_of(world, unit);
            world.ecs.query_one_mut::<&mut Stats>(ally).expect("a unit has stats").hp += amount;
        }
        Effect::Break => world.despawn(cube(world)),
        Effect::Push { to } => movement::send(world, cube(world), vec![to], 0),
        Effect::Create => {
            let cube = (Place(deed.target), Activity::Idle, Cube::Conjured);
            world.spawn(Owner::Seat(actor.team.seat()), cube);
        }
        Effect::Nothing => {}
    }
}

pub fn fall(world: &mut World) {
    for activity in world.ecs.query_mut::<&mut Activity>() {
        match activity {
            Activity::Falling { ticks: FALL_TICKS } => *activity = Activity::Fallen,
            Activity::Falling { ticks } => *ticks += 1,
            _ => {}
        }
    }
}
