//! Writes a tick's outcome back to the bodies' components.

use super::awake::{Awake, GROUND, TICK_RATE, confine};
use super::contact::Contacts;
use super::islands::{STILL_SPEED, TICKS_TO_SLEEP};
use super::solver::{Outcome, SUBSTEP_RATE};
use super::{Body, Motion, Pose, Real, real};
use crate::sim::World;

/// So that rounding cannot add up, even a contact at rest is found again in the end.
const SLACK_EACH_TICK: Real = real!(0.00005);

/// The spin stays as it is in the world's frame, with no gyroscopic term. So a tumbling box keeps
/// its energy exactly, and does not wobble as a real one would.
pub fn apply(
    world: &mut World,
    awake: &[Awake],
    outcomes: &[Outcome],
    pairs: &[[u16; 2]],
    contacts: &mut Contacts,
) {
    let mut moved = vec![Real::ZERO; awake.len()];
    let bodies = world.in_order::<(&mut Body, &mut Pose, &mut Motion)>();
    for (index, (_, (body, pose, motion))) in (GROUND + 1..).zip(bodies) {
        let Outcome { movement, travel } = outcomes[index];
        let (shift, turn) = (travel.linear / SUBSTEP_RATE, travel.angular / SUBSTEP_RATE);
        (motion.previous, motion.velocity, motion.spin) =
            (*pose, movement.linear, movement.angular);
        pose.position += shift;
        pose.rotation = pose.rotation.turned(turn);
        confine(&mut pose.position, &mut motion.velocity);
        *body = awake[index].body;

        moved[index] = shift.taxicab_length() + turn.taxicab_length() * awake[index].swing;
        let is_still = moved[index] * TICK_RATE < STILL_SPEED;
        motion.still_ticks = if is_still { TICKS_TO_SLEEP.min(motion.still_ticks + 1) } else { 0 };
    }
    for (contact, &[a, b]) in contacts.0.iter_mut().zip(pairs) {
        contact.slack -= moved[usize::from(a)] + moved[usize::from(b)] + SLACK_EACH_TICK;
    }
}
