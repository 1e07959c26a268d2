//! Shots in flight, and all that lands in a tick.

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::tasks::Task;
use super::{SECOND, Tick};
use crate::games::walker::rules::Event;
use crate::games::walker::rules::actions::{Action, Deed, Effect, Shot};
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::combat::{self, WIND_UP_TICKS};
use crate::games::walker::rules::grid::Dir;
use crate::sim::{Owner, ShortList, World};

/// Slow enough to step aside from, at three tiles or more.
pub const TICKS_PER_TILE: u8 = 13;
const RECOVERY_TICKS: u8 = 8;
/// A unit that has had no order for this long goes after whoever hurts it.
const PATIENCE_TICKS: u16 = 3 * SECOND / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    pub shooter: u8,
    pub aimed: Dir,
    pub shot: Shot,
    /// How long it has been over its tile.
    pub ticks: u8,
}

/// Healing and work with cubes come first, so that a cube made in the nick of time still blocks.
/// Then every blow is worked out before any is dealt, so two who kill each other both fall.
pub fn land(world: &mut World, tick: &mut Tick) {
    let mut due = combat::advance(world, |_| WIND_UP_TICKS + RECOVERY_TICKS);
    due.retain(|&(.., ticks)| ticks == WIND_UP_TICKS);
    due.sort_short_by_key(|(actor, ..)| actor.team == tick.second);
    for (actor, aimed, _) in due {
        let shooter = actor.number;
        tick.events.push((shooter, Event::Launched { class: actor.class, deed: aimed }));
        if let Action::Attack(dir) = aimed.action {
            let shot = Shot::leaving(&tick.board, tick.board.piece(shooter).tile, dir);
            let flight = Flight { shooter, aimed: dir, shot, ticks: 0 };
            world.spawn(Owner::Seat(actor.team.seat()), (flight,));
        } else {
            let deed = combat::land(&mut tick.board, shooter, aimed);
            tick.events.push((shooter, Event::Landed { deed }));
        }
    }
    for (shooter, deed) in fly(world, tick) {
        strike(tick, shooter, deed);
    }
}

/// Returns what the shots that are stopped would do. A shot hits whatever enters its tile.
fn fly(world: &mut World, Tick { board, .. }: &Tick) -> Vec<(u8, Deed)> {
    let (mut hits, mut spent) = (Vec::new(), Vec::new());
    for (_, (entity, flight)) in world.in_order::<(Entity, &mut Flight)>() {
        let shooter = board.piece(flight.shooter);
        flight.ticks += 1;
        if flight.ticks > TICKS_PER_TILE && !flight.shot.is_stopped(board) {
            match flight.shot.onward(board.grid, shooter.unit.class) {
                Some(shot) => (flight.shot, flight.ticks) = (shot, 1),
                None => spent.push(entity),
            }
        }
        if flight.shot.is_stopped(board) {
            hits.push((flight.shooter, flight.shot.impact(board, shooter, flight.aimed)));
            spent.push(entity);
        }
    }
    spent.into_iter().for_each(|entity| world.despawn(entity));
    hits
}

fn strike(tick: &mut Tick, shooter: u8, deed: Deed) {
    let victim = match deed.effect {
        Effect::Damage { unit, .. } => Some(unit).filter(|&it| tick.board.piece(it).is_standing()),
        _ => None,
    };
    tick.board.apply_effect(shooter, deed);
    tick.events.push((shooter, Event::Landed { deed }));
    let Some(victim) = victim.map(|unit| *tick.board.piece(unit)) else { return };
    let duty = &mut tick.duties[usize::from(victim.unit.number)];
    if !victim.is_standing() {
        duty.task = Task::Guard;
        tick.score(victim.unit.team.other(), 1, &victim);
    } else if duty.idle_ticks >= PATIENCE_TICKS && victim.tile != tick.contest.star {
        // A healer has no weapon, and runs to the nearest friend.
        let friends = tick.board.team(victim.unit.team).filter(|it| it.unit != victim.unit);
        let friend = friends.min_by_key(|it| tick.board.grid.gap(it.tile, victim.tile));
        duty.task = match victim.unit.class {
            Class::Healer => friend.map_or(Task::Guard, |it| Task::Chase(it.unit.number)),
            _ => Task::Chase(shooter),
        };
    }
}
