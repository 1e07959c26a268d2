//! Moves the awake bodies through one tick, in substeps, by sequential impulses.
//!
//! Small steps with one pass each hold a tower far better than one step with many passes. The
//! contacts are found and prepared only once, and their gaps follow from how far the bodies have
//! gone since.

use std::ops::{AddAssign, Sub};

use super::awake::{Awake, GROUND, TICK_RATE, max_spin};
use super::constraint::{BOUNCE_SPEED, Constraint, FRICTION_CARRIED};
use super::contact::Contacts;
use super::limits::MAX_SPEED;
use super::{Touch, Vector, real};

pub const SUBSTEPS: i64 = 3;
pub const SUBSTEP_RATE: i64 = SUBSTEPS * TICK_RATE;

/// A velocity and a spin, or a sum of them.
#[derive(Clone, Copy, Default)]
pub struct Movement {
    pub linear: Vector,
    pub angular: Vector,
}

impl Movement {
    #[inline(always)]
    pub fn of(body: &Awake) -> Self {
        Self { linear: body.velocity, angular: body.spin }
    }
}

impl AddAssign for Movement {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.linear += other.linear;
        self.angular += other.angular;
    }
}

impl Sub for Movement {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

/// What a tick did to a body.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub movement: Movement,
    /// The sum of its movement in each substep.
    pub travel: Movement,
}

#[inline(always)]
pub fn both(movements: &mut [Movement], [a, b]: [usize; 2]) -> [&mut Movement; 2] {
    let (before, after) = movements.split_at_mut(b);
    [&mut before[a], &mut after[0]]
}

// Each pass is a function of its own, which keeps registers free and a profile readable.

/// One constraint for each manifold, in their order.
#[inline(never)]
fn prepare(awake: &[Awake], pairs: &[[u16; 2]], contacts: &mut Contacts) -> Vec<Constraint> {
    let count = contacts.0.iter().filter(|contact| contact.manifold.is_some()).count();
    let mut constraints = Vec::new();
    constraints.resize_with(count, Constraint::default);
    let manifolds = contacts.0.iter_mut().zip(pairs);
    let manifolds =
        manifolds.filter_map(|(contact, pair)| Some((contact.manifold.as_mut()?, pair)));
    for (constraint, (manifold, pair)) in constraints.iter_mut().zip(manifolds) {
        let (a, b) = (usize::from(pair[0]), usize::from(pair[1]));
        constraint.bodies = [a, b];
        constraint.prepare(manifold, &awake[a], &awake[b]);
    }
    constraints
}

#[inline(never)]
fn warm_start(constraints: &[Constraint], support: &mut [Movement]) {
    for constraint in constraints {
        constraint.warm_start(both(support, constraint.bodies));
    }
}

#[inline(never)]
fn push(constraints: &mut [Constraint], now: &mut [Movement]) {
    for Constraint { bodies, pressure, .. } in constraints {
        pressure.push(both(now, *bodies));
    }
}

#[inline(never)]
fn relax(constraints: &mut [Constraint], now: &mut [Movement], travel: &[Movement]) {
    for Constraint { bodies, pressure, .. } in constraints {
        pressure.measure_gaps([&travel[bodies[0]], &travel[bodies[1]]]);
        pressure.relax(both(now, *bodies));
    }
}

/// It follows the relaxing pass, when the loads have no spring's push in them.
#[inline(never)]
fn apply_friction(constraints: &mut [Constraint], now: &mut [Movement], support: &mut [Movement]) {
    for constraint in constraints {
        constraint.solve_friction(now, support);
    }
}

/// Returns each body's outcome, and adds the pairs that met to `touches`.
pub fn solve(
    awake: &[Awake],
    pairs: &[[u16; 2]],
    contacts: &mut Contacts,
    gravity: Vector,
    touches: &mut Vec<Touch>,
) -> Vec<Outcome> {
    let mut constraints = prepare(awake, pairs, contacts);
    let mut now: Vec<_> = awake.iter().map(Movement::of).collect();
    let mut travel = vec![Movement::default(); awake.len()];
    // What the contacts did to each body in the last substep. The next one starts from the same
    // impulses, so this warms it for the cost of one sum a body.
    let mut support = travel.clone();
    warm_start(&constraints, &mut support);

    let mut free = now.clone();
    let fall = gravity / SUBSTEP_RATE;
    for _ in 0..SUBSTEPS {
        for (index, Awake { body, .. }) in awake.iter().enumerate().skip(GROUND + 1) {
            now[index].linear += match body.doublings {
                0 => fall,
                doublings => fall / (1_i64 << doublings),
            };
            free[index] = now[index];
            now[index] += support[index];
        }
        push(&mut constraints, &mut now);
        for index in GROUND + 1..awake.len() {
            keep_within_limits(&mut now[index], &awake[index]);
            travel[index] += now[index];
        }
        relax(&mut constraints, &mut now, &travel);
        for index in GROUND + 1..awake.len() {
            (support[index], free[index]) = (now[index] - free[index], now[index]);
        }
        apply_friction(&mut constraints, &mut now, &mut support);
        for index in GROUND + 1..awake.len() {
            let Movement { linear, angular } = now[index] - free[index];
            support[index] +=
                Movement { linear: linear * FRICTION_CARRIED, angular: angular * FRICTION_CARRIED };
        }
    }

    let manifolds = contacts.0.iter_mut().filter_map(|it| Some((it.pair, it.manifold.as_mut()?)));
    for (constraint, (pair, manifold)) in constraints.iter_mut().zip(manifolds) {
        let impact = constraint.store(manifold);
        if impact.is_some_and(|speed| speed > BOUNCE_SPEED) {
            constraint.pressure.bounce(both(&mut now, constraint.bodies));
        }
        let was_touching = std::mem::replace(&mut manifold.is_touching, impact.is_some());
        if let (Some(speed), [other, Some(body)]) = (impact, pair)
            && (!was_touching || speed > BOUNCE_SPEED)
        {
            let at = awake[constraint.bodies[1]].solid.centre + manifold.arms[1];
            touches.push(Touch { body, other, at, speed, mass: manifold.mass });
        }
    }
    let outcomes = now.into_iter().zip(travel).zip(awake).map(|((mut movement, travel), body)| {
        keep_within_limits(&mut movement, body);
        Outcome { movement, travel }
    });
    outcomes.collect()
}

#[inline(always)]
fn keep_within_limits(movement: &mut Movement, body: &Awake) {
    if movement.linear.taxicab_length() + movement.angular.taxicab_length() > real!(4) {
        movement.linear = movement.linear.limited(Vector::splat(MAX_SPEED));
        movement.angular = movement.angular.limited(Vector::splat(max_spin(body.swing)));
    }
}
