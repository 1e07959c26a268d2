//! One contact's equations, and the impulses that solve them.
//!
//! A row is a way for two bodies to move against each other: along an axis at the contact's
//! middle, or about it. Its speed is J·v, for the Jacobian J. An impulse λ on it changes the
//! velocities by M⁻¹Jᵀλ, and so changes the speed of another row by Kλ, with K = J·M⁻¹·Jᵀ.
//!
//! Impulses are divided by the pair's reduced mass μ = m₁m₂ / (m₁ + m₂). That turns 1/m₁ into the
//! share μ/m₁, from 0 to 1, and λ into a speed. So the numbers are the same for any masses.
//!
//! A contact has six rows, in two sets of three. [`Pressure`] is along the normal and about both
//! tangents. [`Friction`] is along both tangents and about the normal. Each set reads the velocities
//! once, works on its three speeds through K, and writes the velocities once.

mod friction;
mod pressure;

pub use self::friction::FRICTION_CARRIED;
use self::friction::Friction;
pub use self::pressure::BOUNCE_SPEED;
use self::pressure::Pressure;
use super::awake::Awake;
use super::contact::Manifold;
use super::limits::MAX_IMPULSE;
use super::solver::{Movement, both};
use super::{Matrix, Real, Surface, Vector, real};

#[derive(Default)]
pub struct Constraint {
    /// Their places among the awake.
    pub bodies: [usize; 2],
    pub pressure: Pressure,
    friction: Friction,
}

/// What both sets of rows are made from.
struct Pair<'a> {
    /// The normal, then the tangents.
    frame: Matrix,
    arms: [Vector; 2],
    shares: [Real; 2],
    /// Each is already times its share.
    inverse_inertias: [Matrix; 2],
    surfaces: [Surface; 2],
    manifold: &'a Manifold,
}

impl Pair<'_> {
    /// For a row along `axis`: the angular part of J for each body.
    #[inline(always)]
    fn levers(&self, axis: Vector) -> [Vector; 2] {
        [self.arms[0].cross(axis), self.arms[1].cross(axis)]
    }

    /// The angular part of M⁻¹Jᵀ for each body.
    #[inline(always)]
    fn turns(&self, levers: [Vector; 2]) -> [Vector; 2] {
        [self.inverse_inertias[0].project(levers[0]), self.inverse_inertias[1].project(levers[1])]
    }
}

/// An entry of K, but for the 1 that a row along an axis has with itself, as the shares add up to 1.
#[inline(always)]
fn coupling(levers: [Vector; 2], turns: [Vector; 2]) -> Real {
    (levers[0].times(turns[0]) + levers[1].times(turns[1])).round()
}

/// The same for a row about `axis`, whose lever is the axis for both bodies.
#[inline(always)]
fn coupling_about(axis: Vector, turns: [Vector; 2]) -> Real {
    axis.dot(turns[0] + turns[1])
}

/// J·v for a row along `axis`.
#[inline(always)]
fn speed_along(axis: Vector, levers: [Vector; 2], a: &Movement, b: &Movement) -> Real {
    (axis.times(b.linear - a.linear) + levers[1].times(b.angular) - levers[0].times(a.angular))
        .round()
}

/// Three rows' turns, as one matrix for each body.
#[inline(always)]
fn by_body([x, y, z]: [[Vector; 2]; 3]) -> [Matrix; 2] {
    [Matrix([x[0], y[0], z[0]]), Matrix([x[1], y[1], z[1]])]
}

impl Constraint {
    #[inline(always)]
    pub fn prepare(&mut self, manifold: &mut Manifold, a: &Awake, b: &Awake) {
        let (first_share, mass) = match (a.id, a.inertia(), b.inertia()) {
            (None, _, mass) => (Real::ZERO, mass),
            (_, one, other) => {
                let share = Real::ratio(other, one + other);
                (share, if one < other { share.of(one) } else { (Real::ONE - share).of(other) })
            }
        };
        manifold.measure_against(mass.max(1) as u32);
        let shares = [first_share, Real::ONE - first_share];
        let pair = Pair {
            frame: Matrix::around(manifold.normal),
            arms: manifold.arms,
            shares,
            inverse_inertias: [
                a.inverse_inertia.symmetric_times(shares[0]),
                b.inverse_inertia.symmetric_times(shares[1]),
            ],
            surfaces: [a.body.surface, b.body.surface],
            manifold,
        };
        self.pressure.prepare(&pair, [&Movement::of(a), &Movement::of(b)]);
        self.friction.prepare(&pair);
    }

    /// Applies the last tick's impulses, which for a tower at rest are already the answer.
    #[inline(always)]
    pub fn warm_start(&self, [a, b]: [&mut Movement; 2]) {
        if self.pressure.load().is_positive() {
            self.pressure.warm_start(a, b);
        }
        self.friction.warm_start(&self.pressure.frame, a, b);
    }

    /// `support` is what the next substep starts from. The caller adds [`FRICTION_CARRIED`] of
    /// this pass to it, so whatever is to be carried whole gets the rest here.
    #[inline(always)]
    pub fn solve_friction(&mut self, now: &mut [Movement], support: &mut [Movement]) {
        let (load, frame) = (self.pressure.load().min(MAX_IMPULSE), &self.pressure.frame);
        let [a, b] = both(now, self.bodies);
        if load.is_positive() {
            self.friction.solve(frame, load, a, b);
        } else if self.friction.impulses != Vector::ZERO {
            self.friction.let_go(frame, [a, b], both(support, self.bodies));
        }
    }

    /// Keeps the impulses and the new gaps for the next tick. If any point now touches, returns how
    /// fast the fastest of those came in.
    #[inline(always)]
    pub fn store(&self, manifold: &mut Manifold) -> Option<Real> {
        let (grip, [first, second]) = (self.friction.impulses, self.pressure.rolling);
        manifold.friction = self.pressure.frame.apply([Real::ZERO, grip.x, grip.y].into());
        manifold.torque = self.pressure.frame.apply([grip.z, first, second].into());
        self.pressure.store(manifold)
    }
}

impl Manifold {
    /// Keeps the impulses the same in absolute terms when the reduced mass changes.
    #[inline(always)]
    fn measure_against(&mut self, mass: u32) {
        let old = std::mem::replace(&mut self.mass, mass);
        if old != mass && old != 0 {
            let sizes = self.points.iter().map(|point| point.impulse);
            let grip = self.friction.taxicab_length() + self.torque.taxicab_length();
            // No further than keeps them all within the limit.
            let most =
                (MAX_IMPULSE / 2 / sizes.fold(grip, Real::max).max(Real::ONE)).max(Real::ONE);
            let scale = Real::ratio(old.into(), mass.into()).min(most);
            (self.friction, self.torque) = (self.friction * scale, self.torque * scale);
            self.points.iter_mut().for_each(|point| point.impulse = point.impulse * scale);
        }
    }
}

/// The nearest point of a disc about the origin.
#[inline(always)]
fn within_circle([x, y]: [Real; 2], radius: Real) -> [Real; 2] {
    let size = x.abs() + y.abs();
    if size <= radius {
        return [x, y];
    }
    if radius == Real::ZERO {
        return [Real::ZERO; 2];
    }
    // Scaled down first, so that the squares are in range.
    let shrink = if size > real!(128) { real!(128) / size } else { Real::ONE };
    let (x, y) = (x * shrink, y * shrink);
    let length = (x.times(x) + y.times(y)).root();
    if length <= radius { [x, y] } else { [x * (radius / length), y * (radius / length)] }
}
