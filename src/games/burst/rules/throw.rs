//! Aiming, charging and letting go.

use super::aim::Sight;
use super::components::{Ball, Body, Thrower};
use super::{Burst, Command, DROP_BUTTON, Event, THROW_BUTTON};
use crate::sim::math::{Fx, FxVec, fx, lerp, ratio};
use crate::sim::{Events, Intent, Owner, World};

/// 0.9 seconds.
pub const FULL_CHARGE_TICKS: u8 = 54;
/// A shorter press throws as hard as this one.
pub const MIN_CHARGE_TICKS: u8 = 6;
const SLOWEST: Fx = fx!(12);
const FASTEST: Fx = fx!(28);

pub fn launch_speed(charge_ticks: u8) -> Fx {
    let gained = charge_ticks.clamp(MIN_CHARGE_TICKS, FULL_CHARGE_TICKS) - MIN_CHARGE_TICKS;
    lerp(SLOWEST, FASTEST, ratio(gained.into(), (FULL_CHARGE_TICKS - MIN_CHARGE_TICKS).into()))
}

/// A ball as it leaves the hand for the point under the crosshair.
pub fn launch(sight: &Sight, charge_ticks: u8) -> Body {
    let direction = (sight.target - sight.hand).direction().unwrap_or(FxVec::UP);
    Body::new(sight.hand, direction * launch_speed(charge_ticks))
}

pub fn charge_and_release(
    world: &mut World,
    intents: &[Intent],
    rules: &Burst,
    events: &mut Events,
) {
    let mut released = Vec::new();
    for (_, thrower) in world.in_order::<&mut Thrower>() {
        let intent = intents[thrower.seat.index()];
        thrower.aim = intent.held.axes;
        if let Some(Command::Color(color)) = intent.command() {
            thrower.color = color;
        }
        if rules.version >= 2 && intent.held.buttons & DROP_BUTTON != 0 {
            thrower.charge_ticks = 0;
        } else if intent.held.buttons & THROW_BUTTON != 0 {
            thrower.charge_ticks = FULL_CHARGE_TICKS.min(thrower.charge_ticks + 1);
        } else if thrower.charge_ticks > 0 {
            released.push(*thrower);
            thrower.charge_ticks = 0;
        }
    }
    for Thrower { seat, aim, charge_ticks, color, .. } in released {
        let body = launch(&rules.stances[seat.index()].sight(aim), charge_ticks);
        let ball = world.spawn(Owner::Seat(seat), (Ball::new(seat, color), body));
        events.emit(ball, 0, Event::Thrown { seat, speed: launch_speed(charge_ticks) });
    }
}
