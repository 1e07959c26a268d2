//! Aiming, charging and letting go.

use super::aim::Sight;
use super::components::{Ball, Body, Recovery, Thrower};
use super::{Burst, Command, Event};
use crate::games::throwing::charge::{self, FULL_CHARGE_TICKS};
use crate::sim::math::{Fx, FxVec, fx, lerp, ratio};
use crate::sim::{Events, Intent, Owner, World};

const SLOWEST: Fx = fx!(12);
const FASTEST: Fx = fx!(28);
/// Between rivals, the ticks until the next ball is in hand: after a bare tap, and after a full
/// charge. So hurried throws come no faster than careful ones.
pub const RECOVERY_TICKS: [u8; 2] = [90, 12];

fn recovery_after(charge_ticks: u8) -> Recovery {
    let [slow, quick] = RECOVERY_TICKS.map(u32::from);
    let saved = (slow - quick) * u32::from(charge_ticks) / u32::from(FULL_CHARGE_TICKS);
    let ticks = (slow - saved) as u8;
    Recovery { ticks_left: ticks, ticks }
}

pub fn launch_speed(charge_ticks: u8) -> Fx {
    let (part, whole) = charge::strength(charge_ticks);
    lerp(SLOWEST, FASTEST, ratio(part.into(), whole.into()))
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
    for (_, (thrower, recovery)) in world.in_order::<(&mut Thrower, Option<&mut Recovery>)>() {
        let intent = intents[thrower.seat.index()];
        thrower.aim = intent.held.axes;
        if let Some(Command::Color(color)) = intent.command() {
            thrower.color = color;
        }
        let mut unused = Recovery::default();
        let recovery = recovery.unwrap_or(&mut unused);
        if recovery.ticks_left > 0 {
            recovery.ticks_left -= 1;
        } else if rules.version >= 2 && charge::is_dropped(&intent) {
            thrower.charge_ticks = 0;
        } else if let Some(charge_ticks) = charge::advance(&mut thrower.charge_ticks, &intent) {
            released.push(Thrower { charge_ticks, ..*thrower });
            *recovery = recovery_after(charge_ticks);
        }
    }
    for Thrower { seat, aim, charge_ticks, color, .. } in released {
        let body = launch(&rules.stances[seat.index()].sight(aim), charge_ticks);
        let ball = world.spawn(Owner::Seat(seat), (Ball::new(seat, color), body));
        events.emit(ball, 0, Event::Thrown { seat, speed: launch_speed(charge_ticks) });
    }
}
