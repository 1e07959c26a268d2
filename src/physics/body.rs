//! The components of a body. One that has no [`Motion`] is asleep.

use serde::{Deserialize, Serialize};

use super::limits::{MAX_SPEED, MAX_SPIN};
use super::{Bounds, Matrix, Real, Rotation, Vector, real, vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Half its width, height and depth.
    Box(Vector),
    Sphere(Real),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surface {
    /// In hundredths. A pair takes the mean of its two.
    pub friction: u8,
    /// The per cent of its speed that a bounce keeps. A pair takes the greater.
    pub restitution: u8,
    /// How far ahead of a rolling body the ground pushes back, in hundredths of a unit.
    pub rolling_resistance: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub shape: Shape,
    pub mass: u32,
    pub surface: Surface,
    /// How often its inertia is doubled for now: see [`mass_scaling`](super::mass_scaling).
    pub(super) doublings: u8,
    /// For how long it has needed fewer.
    pub(super) relieved_ticks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vector,
    pub rotation: Rotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub velocity: Vector,
    /// In radians a second, about the world's axes.
    pub spin: Vector,
    /// Where the tick began. Views draw in between.
    pub previous: Pose,
    pub(super) still_ticks: u8,
}

impl Body {
    /// The size and the mass are within [`limits`](super::limits).
    pub const fn new(shape: Shape, mass: u32, surface: Surface) -> Self {
        Self { shape, mass, surface, doublings: 0, relieved_ticks: 0 }
    }

    /// With what else a new body needs, to be spawned.
    pub fn placed(self, pose: Pose, velocity: Vector) -> (Self, Pose, Motion) {
        (self, pose, Motion::new(pose, velocity.limited(Vector::splat(MAX_SPEED))))
    }
}

impl Pose {
    pub const fn at(position: Vector) -> Self {
        Self { position, rotation: Rotation::NONE }
    }
}

impl Motion {
    pub(super) fn new(previous: Pose, velocity: Vector) -> Self {
        Self { velocity, spin: Vector::ZERO, previous, still_ticks: 0 }
    }

    /// A blow at the point `at`, which changes the velocity by `change`, and the spin to match.
    pub fn push(&mut self, solid: &Solid, at: Vector, change: Vector) {
        let moment = solid.axes.project((at - solid.centre).cross(change));
        let spin = solid.axes.scaled(solid.shape.inverse_inertia()).apply(moment);
        self.velocity = (self.velocity + change).limited(Vector::splat(MAX_SPEED));
        self.spin = (self.spin + spin).limited(Vector::splat(MAX_SPIN));
    }
}

impl Shape {
    /// How far turning it by one radian can move its surface, or a little more.
    #[inline(always)]
    pub(super) fn swing(self) -> Real {
        match self {
            // The longest half, and 0.42 of each other: √2 - 1 would be exact for a square.
            Self::Box(half) => {
                let longest = half.x.max(half.y).max(half.z);
                longest + (half.taxicab_length() - longest) * real!(0.42)
            }
            Self::Sphere(radius) => radius,
        }
    }

    /// About its own axes, for a mass of 1. A box's inertia is (b² + c²) / 3 for the halves b and
    /// c across the axis, and a ball's is 2r² / 5.
    #[inline(always)]
    pub(super) fn inverse_inertia(self) -> Vector {
        match self {
            Self::Box(Vector { x, y, z }) => {
                let across = |b: Real, c: Real| real!(3) / (b.times(b) + c.times(c)).round();
                vector(across(y, z), across(z, x), across(x, y))
            }
            Self::Sphere(radius) => Vector::splat(real!(2.5) / (radius * radius)),
        }
    }
}

/// A shape at its place in the world.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub shape: Shape,
    pub centre: Vector,
    pub axes: Matrix,
}

impl Solid {
    #[inline(always)]
    pub fn new(shape: Shape, pose: &Pose) -> Self {
        Self { shape, centre: pose.position, axes: pose.rotation.matrix() }
    }

    /// How far it reaches from its centre along each of the world's axes.
    #[inline(always)]
    pub fn extent(&self) -> Vector {
        match self.shape {
            Shape::Box(half) => self.axes.abs().apply(half),
            Shape::Sphere(radius) => Vector::splat(radius),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, self.extent())
    }

    /// Its point that is nearest to `point`, which is `point` itself if that is inside.
    pub fn nearest(&self, point: Vector) -> Vector {
        let offset = point - self.centre;
        self.centre
            + match self.shape {
                Shape::Box(half) => self.axes.apply(self.axes.project(offset).limited(half)),
                Shape::Sphere(radius) => {
                    let out = offset.direction().unwrap_or_default();
                    out * out.dot(offset).min(radius)
                }
            }
    }

    /// How far along the unit vector `direction` a ray from outside enters it.
    pub fn meet_ray(&self, origin: Vector, direction: Vector) -> Option<Real> {
        let offset = origin - self.centre;
        let entry = match self.shape {
            // The ray is inside once it is between each pair of opposite faces.
            Shape::Box(half) => {
                let [from, along] = [offset, direction].map(|it| self.axes.project(it).to_array());
                let (mut entry, mut exit) = (Real::ZERO, real!(1000));
                for ((from, along), half) in from.into_iter().zip(along).zip(half.to_array()) {
                    let along = along.abs().max(real!(0.00001)).signed_like(along);
                    let [one, other] = [(half - from) / along, (-half - from) / along];
                    (entry, exit) = (entry.max(one.min(other)), exit.min(one.max(other)));
                }
                (entry <= exit).then_some(entry)?
            }
            Shape::Sphere(radius) => {
                let closest = -offset.dot(direction);
                let miss = Some(offset + direction * closest).filter(|it| it.is_within(radius))?;
                (miss.length() <= radius).then_some(())?;
                closest - (radius.times(radius) - miss.times(miss)).root()
            }
        };
        entry.is_positive().then_some(entry)
    }
}
