//! Lets a light body carry a heavy one.
//!
//! Each pass hands a load on only in the ratio of the two masses, so a small block under a great
//! stone is squeezed like foam. Such a block is given more inertia, for as long as it is squeezed.
//! It keeps its weight, so what stands and what tips is just as it should be.
//!
//! That inertia would also swallow a blow. So in an island where anything moves fast, only the
//! blocks that would really be crushed keep any.

use super::awake::{Awake, GROUND, TICK_RATE};
use super::contact::Contacts;
use super::islands::roots;
use super::limits::MAX_MASS;
use super::solver::SUBSTEP_RATE;
use super::{Real, real};

/// A body's inertia doubles until it carries at most this many times as much, under a gravity of 10.
const MAX_LOAD_AT_REST: i64 = 3;
const MAX_LOAD_IN_MOTION: i64 = 24;
/// Inertia that a moving body gains would be momentum from nowhere.
const MAX_SPEED: Real = real!(1);
const RELIEF_TICKS: u8 = 8;

pub fn adjust(awake: &mut [Awake], pairs: &[[u16; 2]], contacts: &Contacts) {
    // Each body's pushes from above and from below, as the masses that would weigh as much.
    let mut loads = vec![[0; 2]; awake.len()];
    for (contact, &[a, b]) in contacts.0.iter().zip(pairs) {
        let Some(manifold) = &contact.manifold else { continue };
        let [first, second, third, fourth] = &manifold.points;
        let impulse = first.impulse + second.impulse + third.impulse + fourth.impulse;
        let up = impulse * manifold.normal.y;
        let load = up.abs().of(manifold.mass.into()) * (SUBSTEP_RATE / 10);
        loads[usize::from(a)][usize::from(up.is_negative())] += load;
        loads[usize::from(b)][usize::from(!up.is_negative())] += load;
    }
    let is_slow = |it: &Awake| it.velocity.is_within(MAX_SPEED) && it.play * TICK_RATE < MAX_SPEED;
    // While all is slow, the islands need not be found.
    let joints = if awake.iter().all(is_slow) { &[] } else { pairs };
    let (roots, mut is_at_rest) = (roots(awake.len(), joints), vec![true; awake.len()]);
    for (body, &root) in awake.iter().zip(&roots) {
        is_at_rest[root] &= is_slow(body);
    }
    for ((awake, [above, below]), root) in awake.iter_mut().zip(loads).zip(roots).skip(GROUND + 1) {
        let (load, body) = (if is_slow(awake) { above.min(below) } else { 0 }, &mut awake.body);
        let max_load = if is_at_rest[root] { MAX_LOAD_AT_REST } else { MAX_LOAD_IN_MOTION };
        let mut needed = 0;
        while load > max_load * (i64::from(body.mass) << needed)
            && body.mass <= MAX_MASS >> (needed + 1)
        {
            needed += 1;
        }
        // The legs of a table take turns to carry it, so a short relief must change nothing.
        let is_relieved = needed + 1 < body.doublings || (load == 0 && body.doublings > 0);
        body.relieved_ticks = if is_relieved { body.relieved_ticks.saturating_add(1) } else { 0 };
        if needed > body.doublings || !is_at_rest[root] || body.relieved_ticks > RELIEF_TICKS {
            body.doublings = needed;
        }
    }
}
