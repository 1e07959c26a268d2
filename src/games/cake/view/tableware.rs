//! The meshes of plates, of the marks on them, and of lids.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::pose::PLATE_FLOOR;
use super::wedge::flat;
use crate::stage::lod::Detail;
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::theme::rgb;

pub const PLATE_RADIUS: f32 = 1.3;
pub const DOME_HEIGHT: f32 = 1.3;

/// With no underside, as it is only seen from above. An instance's colour tints its edge, or all of it
/// if it `is_painted`.
pub fn plate(detail: Detail, is_painted: bool) -> Mesh {
    let outline = [
        [1.28, 0.09],
        [PLATE_RADIUS, 0.13],
        [1.25, 0.155],
        [1.16, 0.135],
        [1.02, PLATE_FLOOR],
        [0.9, PLATE_FLOOR],
        [0.0, PLATE_FLOOR],
    ];
    let shade = |vertex: &mut Vertex| {
        let radius = vertex.position.length();
        let is_well = (1.0..1.1).contains(&radius);
        vertex.paint = if is_well { rgb(0xdfe5f0) } else { rgb(0xfbfcff) }.into();
        vertex.tinted = match is_painted {
            true if radius < 1.0 => 0.45,
            true => 1.0,
            false => f32::from(radius > 1.2),
        };
    };
    // White on wood shows every corner, so it gets the sides of one twice as large.
    let (sides, factor) = detail.sides(2.0 * PLATE_RADIUS, 36);
    let plate = Mesh::lathe(&outline.map(Vec2::from), sides).gloss(0.7).each(shade);
    plate.scaled(vec3(factor, 1.0, factor))
}

/// A band across `share` of a circle. Each of its rows has a radius and a height.
fn band(share: f32, rows: &[(f32, f32)]) -> Mesh {
    Mesh::sheet(6, rows.len() as u16 - 1, |step, row| {
        let (angle, (radius, height)) =
            (TAU * share * (f32::from(step) / 6.0 - 0.5), rows[usize::from(row)]);
        Vertex::new(flat(vec2(angle.sin(), angle.cos()) * radius, height), Vec3::Y, Vec2::ZERO)
    })
}

pub fn rim_mark(slots: u8) -> Mesh {
    let rows = [(PLATE_RADIUS + 0.08, 0.1), (PLATE_RADIUS + 0.04, 0.18), (1.2, 0.17)];
    // Gold on white china is lost in grey, so a dark line runs on each side of it.
    let (share, [outer, .., inner]) = (1.0 / f32::from(slots), rows);
    let lines = [[(outer.0 + 0.07, 0.09), outer], [inner, (0.8, inner.1)]];
    let lines = lines.map(|rows| band(share, &rows).painted(rgb(0x3d2205)));
    lines.into_iter().fold(band(share, &rows).painted(rgb(0xffb800)), Mesh::with)
}

/// Shows one place on a saucer.
pub fn hollow(slots: u8) -> Mesh {
    let rows = [0.86, 0.0].map(|radius| (radius, PLATE_FLOOR + 0.02));
    band(1.0 / f32::from(slots), &rows).at(Vec3::Z * 0.09).painted(rgb(0xa9b6cf))
}

/// A halo round a plate, bright at its edge and fading outward.
pub fn ring() -> Mesh {
    let bands = [(1.8, 0), (1.5, 120), (1.46, 255), (1.2, 255)];
    Mesh::sheet(40, 3, |step, band| {
        let (radius, alpha) = bands[usize::from(band)];
        let position = Quat::from_rotation_y(TAU * f32::from(step) / 40.0) * Vec3::Z * radius;
        Vertex { paint: [255, 255, 255, alpha], ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    })
}

/// Clear in the middle, so that the slices show, and milky at its edge.
pub fn dome() -> Mesh {
    let to_eye = vec3(0.0, 0.82, 0.57);
    let glass = Mesh::sphere_band(0.0, FRAC_PI_2, 28).gloss(1.0).each(|vertex| {
        let edge = 1.0 - vertex.normal.dot(to_eye).max(0.0);
        let foot = f32::from(vertex.position.y < 0.01);
        vertex.paint = [205, 238, 255, (46.0 + 200.0 * (edge * edge).max(0.85 * foot)) as u8];
    });
    let knob = Mesh::sphere(10).scaled(Vec3::splat(0.17)).painted(rgb(0xdff3ff)).gloss(1.0);
    let glass = glass.scaled(vec3(1.3, DOME_HEIGHT, 1.3)).at(Vec3::Y * 0.1);
    glass.with(knob.at(Vec3::Y * (DOME_HEIGHT + 0.2)))
}
