//! A sphere against a box or another sphere.
//!
//! A ball covers more than its own width in a tick. The plane through its nearest point now would
//! stop a ball that is in fact going to pass by, so the plane is taken where it is going to hit. That
//! place is found by conservative advancement: a convex body lies wholly behind such a plane, so the
//! ball can safely be moved up to it, and then the next plane is closer to the truth.

use super::Patch;
use crate::physics::awake::{Awake, TICK_RATE};
use crate::physics::contact::MARGIN;
use crate::physics::{Real, Shape, Solid, Vector, real};

const ADVANCES: usize = 4;

/// The way out of `solid` at a point that is `offset` from its centre, and how far outside that is.
fn way_out(solid: &Solid, offset: Vector) -> (Vector, Real) {
    match solid.shape {
        Shape::Sphere(radius) => {
            let normal = offset.direction().unwrap_or(Vector::Y);
            (normal, normal.dot(offset) - radius)
        }
        Shape::Box(half) => {
            let local = solid.axes.project(offset);
            let outside = local - local.limited(half);
            if let Some(normal) = outside.direction() {
                return (solid.axes.apply(normal), normal.dot(outside));
            }
            let heights = (local.abs() - half).to_array();
            let face = (0..3).max_by_key(|&axis| heights[axis]).unwrap_or(0);
            (solid.axes.0[face] * Real::ONE.signed_like(local.to_array()[face]), heights[face])
        }
    }
}

/// At least one of the two is a sphere.
pub fn collide(a: &Awake, b: &Awake, margin: Real, patch: &mut Patch) {
    let (other, ball, radius, sign) = match (a.solid.shape, b.solid.shape) {
        (_, Shape::Sphere(radius)) => (a, b, radius, 1),
        (Shape::Sphere(radius), _) => (b, a, radius, -1),
        _ => return,
    };
    let start = ball.solid.centre - other.solid.centre;
    let way = (ball.velocity - other.velocity) / TICK_RATE;
    let (mut normal, height) = way_out(&other.solid, start);
    let mut gap = height - radius;
    if gap >= margin {
        return patch.clearance = gap;
    }
    let (mut offset, mut time, mut left) = (start, Real::ZERO, gap);
    for _ in 0..ADVANCES {
        let closing = -way.dot(normal);
        if left < MARGIN / 4 || closing * (Real::ONE - time) <= left {
            break;
        }
        time += left / closing;
        offset = start + way * time;
        let (next, height) = way_out(&other.solid, offset);
        (normal, left) = (next, height - radius);
        gap = left - way.dot(normal) * time;
        if way.dot(normal) > real!(-0.001) {
            // It is past its closest. The plane here only matters if something turns it aside.
            gap = gap.max(left);
        }
    }
    (patch.normal, patch.offset) = (normal * sign, offset * sign);
    let on_ball = normal * -radius;
    patch.add(if sign > 0 { on_ball } else { offset + on_ball }, gap);
}
