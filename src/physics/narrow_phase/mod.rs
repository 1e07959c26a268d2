//! Finds where two bodies touch, or will in this tick.
//!
//! A point that is still apart is kept too, with its gap. The solver lets the gap close and no
//! more, so nothing passes through anything, however fast or thin. This is a speculative contact.

mod boxes;
mod ground;
mod spheres;

use super::awake::{Awake, TICK_RATE};
use super::contact::MARGIN;
use super::{Real, Shape, Solid, Vector};

/// Clipping one four-sided face to another leaves at most this many corners.
const MAX_CORNERS: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Corner {
    /// From the second body's centre.
    pub place: Vector,
    /// Negative where the bodies overlap.
    pub gap: Real,
}

/// The area in which two bodies meet.
#[derive(Default)]
pub struct Patch {
    /// From the first body towards the second.
    pub normal: Vector,
    /// From the first body's centre to the second's, at the moment that the corners describe.
    pub offset: Vector,
    corners: [Corner; MAX_CORNERS],
    count: usize,
    /// With no corners, the bodies are at least this far apart.
    pub clearance: Real,
}

impl Patch {
    #[inline(always)]
    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.count]
    }

    #[inline(always)]
    fn add(&mut self, place: Vector, gap: Real) {
        self.corners[self.count] = Corner { place, gap };
        self.count += 1;
    }

    /// Finds the patch between `a`, which may be the ground, and `b`.
    pub fn find(&mut self, a: &Awake, b: &Awake) {
        let margin = MARGIN + a.approach(b);
        (self.count, self.clearance) = (0, Real::ZERO);
        self.offset = b.solid.centre - a.solid.centre;
        match (a.solid.shape, b.solid.shape) {
            _ if a.id.is_none() => ground::collide(&b.solid, margin, self),
            (Shape::Box(half_a), Shape::Box(half_b)) => {
                boxes::collide([&a.solid, &b.solid], [half_a, half_b], margin, self);
            }
            _ => return spheres::collide(a, b, margin, self),
        }
        // Now that the normal is known, only the approach along it counts.
        let closing = (a.velocity - b.velocity).dot(self.normal).max(Real::ZERO) / TICK_RATE;
        let margin = MARGIN + closing + a.play + b.play;
        for index in 0..std::mem::take(&mut self.count) {
            let Corner { place, gap } = self.corners[index];
            if gap < margin {
                self.add(place, gap);
            }
        }
    }
}

/// How deep two boxes are in each other. Zero or less if they are not.
pub fn overlap(a: &Solid, b: &Solid) -> Real {
    let (Shape::Box(half_a), Shape::Box(half_b)) = (a.shape, b.shape) else { return Real::ZERO };
    -boxes::separation([a, b], [half_a, half_b])
}
