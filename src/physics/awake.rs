//! The working copy of an awake body, which lasts one tick.

use super::broad_phase::Bounds;
use super::contact::MARGIN;
use super::limits::{MAX_POSITION, MAX_SPEED, MAX_SPIN};
use super::{Body, Matrix, Motion, Pose, Real, Shape, Solid, Surface, Vector, real};
use crate::sim::{Id, TICKS_PER_SECOND, World};

/// The ground's place among the awake. The bodies follow it in id order.
pub const GROUND: usize = 0;
pub const TICK_RATE: i64 = TICKS_PER_SECOND as i64;

pub struct Awake {
    /// `None` for the ground.
    pub id: Option<Id>,
    pub body: Body,
    pub solid: Solid,
    pub velocity: Vector,
    pub spin: Vector,
    /// About the world's axes, for a mass of 1.
    pub inverse_inertia: Matrix,
    pub swing: Real,
    /// How far its surface may move in this tick apart from its velocity: by its spin, or because a
    /// ball is about to hit it.
    pub play: Real,
    /// All that it may touch in this tick.
    pub bounds: Bounds,
}

impl Awake {
    #[inline(always)]
    fn new(id: Option<Id>, body: Body, pose: &Pose, velocity: Vector, spin: Vector) -> Self {
        let (solid, swing) = (Solid::new(body.shape, pose), body.shape.swing());
        // R · diag(1/I) · Rᵀ
        let (scaled, rows) =
            (solid.axes.scaled(body.shape.inverse_inertia()), solid.axes.transposed().0);
        let inverse_inertia =
            Matrix([scaled.apply(rows[0]), scaled.apply(rows[1]), scaled.apply(rows[2])]);
        let play = match body.shape {
            Shape::Box(_) => spin.taxicab_length() * swing / TICK_RATE,
            Shape::Sphere(_) => Real::ZERO,
        };
        let bounds = Bounds::around(solid.centre, solid.extent())
            .swept(velocity / TICK_RATE)
            .grown(play + MARGIN / 2);
        Self { id, body, solid, velocity, spin, inverse_inertia, swing, play, bounds }
    }

    /// Speeds are brought within the limits here, whatever a game has added to them.
    pub fn gather(world: &mut World, ground: Surface) -> Vec<Self> {
        let bodies = world.in_order::<(&Body, &Pose, &Motion)>();
        let mut awake = Vec::with_capacity(bodies.len() + 1);
        let ground = Body::new(Shape::Sphere(Real::ONE), 0, ground);
        awake.push(Self::new(None, ground, &Pose::at(Vector::ZERO), Vector::ZERO, Vector::ZERO));
        for (id, (body, pose, motion)) in bodies {
            let velocity = motion.velocity.limited(Vector::splat(MAX_SPEED));
            let spin = motion.spin.limited(Vector::splat(max_spin(body.shape.swing())));
            awake.push(Self::new(Some(id), *body, pose, velocity, spin));
        }
        awake
    }

    /// The mass that resists a push.
    #[inline(always)]
    pub fn inertia(&self) -> i64 {
        i64::from(self.body.mass) << self.body.doublings
    }

    /// How far the two surfaces may close in this tick, unless something else hits one.
    #[inline(always)]
    pub fn approach(&self, other: &Self) -> Real {
        (other.velocity - self.velocity).taxicab_length() / TICK_RATE + self.play + other.play
    }
}

#[inline(always)]
pub fn max_spin(swing: Real) -> Real {
    if swing > real!(2) { MAX_SPEED / swing } else { MAX_SPIN }
}

/// Stops a body at the edge of the world.
#[inline(always)]
pub fn confine(position: &mut Vector, velocity: &mut Vector) {
    let inside = position.limited(Vector::splat(MAX_POSITION));
    if inside != *position {
        let kept = |speed, was: Real, is: Real| if was == is { speed } else { Real::ZERO };
        velocity.x = kept(velocity.x, position.x, inside.x);
        velocity.y = kept(velocity.y, position.y, inside.y);
        velocity.z = kept(velocity.z, position.z, inside.z);
        *position = inside;
    }
}
