//! Coulomb's friction, once for a whole contact: along both tangents, and about the normal. It
//! stops the slip if it can, with at most its share of the load.

use super::{Pair, by_body, coupling, coupling_about, speed_along, within_circle};
use crate::physics::solver::Movement;
use crate::physics::{Matrix, Real, Vector, real, vector};

/// The share of a pass's correction that later substeps start from. With all of it, friction is a
/// spring with no damper, and a slab on thin legs hums for ever. What is held back acts as the damper,
/// and unlike a softer friction it lets nothing creep.
pub const FRICTION_CARRIED: Real = real!(0.3);

#[derive(Default)]
pub struct Friction {
    /// For each tangent.
    levers: [[Vector; 2]; 2],
    first_share: Real,
    turns: [Matrix; 2],
    pub impulses: Vector,
    sliding_mass: Real,
    twisting_mass: Real,
    /// What an impulse of 1 along each tangent does to the twist.
    twisting: [Real; 2],
    coefficient: Real,
    /// The mean distance of the points from the middle, at which they resist a twist.
    radius: Real,
}

impl Friction {
    #[inline(always)]
    pub(super) fn prepare(&mut self, pair: &Pair) {
        let (Matrix([normal, first, second]), manifold) = (pair.frame, pair.manifold);
        let levers = [pair.levers(first), pair.levers(second)];
        let turns = [pair.turns(levers[0]), pair.turns(levers[1]), pair.turns([normal; 2])];
        (self.levers, self.first_share, self.turns) = (levers, pair.shares[0], by_body(turns));
        // One mass for both tangents keeps friction straight against the slip. This one is never
        // too great, as no eigenvalue of K is above its greatest sum of a row.
        let greatest = coupling(levers[0], turns[0]).max(coupling(levers[1], turns[1]));
        self.sliding_mass =
            Real::ONE / (Real::ONE + greatest + coupling(levers[0], turns[1]).abs());
        self.twisting_mass = Real::ONE / coupling_about(normal, turns[2]).max(real!(0.01));
        self.twisting = [coupling_about(normal, turns[0]), coupling_about(normal, turns[1])];

        let mut spread = Real::ZERO;
        for point in manifold.points() {
            // Over 25, this is within 4% of √(u² + v²), which is close enough for a limit.
            let [u, v] = [point.place[0].abs(), point.place[1].abs()];
            spread += u.max(v) * 24 + u.min(v) * 10;
        }
        self.radius = match manifold.count {
            4 => spread / 100,
            count => spread / (25 * i64::from(count)),
        };
        let [one, other] = pair.surfaces;
        self.coefficient = real!(0.005) * (i64::from(one.friction) + i64::from(other.friction));
        let (force, torque) = (manifold.friction, manifold.torque);
        self.impulses = vector(first.dot(force), second.dot(force), normal.dot(torque));
    }

    #[inline(always)]
    fn apply(&self, frame: &Matrix, impulses: Vector, a: &mut Movement, b: &mut Movement) {
        let along = frame.apply(vector(Real::ZERO, impulses.x, impulses.y));
        let share = along * self.first_share;
        a.linear -= share;
        b.linear += along - share;
        a.angular -= self.turns[0].apply(impulses);
        b.angular += self.turns[1].apply(impulses);
    }

    #[inline(always)]
    pub fn warm_start(&self, frame: &Matrix, a: &mut Movement, b: &mut Movement) {
        if self.impulses != Vector::ZERO {
            self.apply(frame, self.impulses, a, b);
        }
    }

    /// With no load there is no friction, from this moment on.
    pub fn let_go(&mut self, frame: &Matrix, now: [&mut Movement; 2], support: [&mut Movement; 2]) {
        let undone = -std::mem::take(&mut self.impulses);
        for ([a, b], share) in [(now, Real::ONE), (support, Real::ONE - FRICTION_CARRIED)] {
            self.apply(frame, undone * share, a, b);
        }
    }

    #[inline(always)]
    pub fn solve(&mut self, frame: &Matrix, load: Real, a: &mut Movement, b: &mut Movement) {
        let (Matrix([normal, first, second]), old) = (frame, self.impulses);
        let limit = load * self.coefficient;
        let [x, y] = within_circle(
            [
                old.x - speed_along(*first, self.levers[0], a, b) * self.sliding_mass,
                old.y - speed_along(*second, self.levers[1], a, b) * self.sliding_mass,
            ],
            limit,
        );
        let twist = normal.times(b.angular - a.angular)
            + (self.twisting[0].times(x - old.x) + self.twisting[1].times(y - old.y));
        let z = old.z - twist.round().limited(real!(256)) * self.twisting_mass;
        let change = vector(x, y, z.limited(limit * self.radius)) - old;
        self.apply(frame, change, a, b);
        self.impulses += change * FRICTION_CARRIED;
    }
}
