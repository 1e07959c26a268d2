//! A body against the plane y = 0.

use super::Patch;
use crate::physics::{Real, Shape, Solid, Vector};

pub fn collide(solid: &Solid, margin: Real, patch: &mut Patch) {
    (patch.normal, patch.offset) = (Vector::Y, Vector::ZERO);
    patch.clearance = solid.centre.y - solid.extent().y;
    let mut add = |place: Vector| {
        if solid.centre.y + place.y < margin {
            patch.add(place, solid.centre.y + place.y);
        }
    };
    match solid.shape {
        Shape::Sphere(radius) => add(Vector::Y * -radius),
        Shape::Box(half) => {
            // The lowest corners are those of the face across the half-edge that points furthest down.
            let mut edges = solid.axes.scaled(half).0;
            for other in 1..3 {
                if edges[other].y.abs() > edges[0].y.abs() {
                    edges.swap(0, other);
                }
            }
            let [down, along, across] = edges;
            let middle = if down.y.is_positive() { -down } else { down };
            add(middle + along + across);
            add(middle - along - across);
            add(middle + along - across);
            add(middle - along + across);
        }
    }
}
