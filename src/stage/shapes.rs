//! The primitive shapes that figures and props are made of. A part takes its instance's colour,
//! such as a team's, unless it is painted.

use macroquad::math::{Quat, Vec3, vec2};

use crate::stage::lod::{Detail, Lod};
use crate::stage::mesh::Mesh;
use crate::stage::theme::rgb;

/// As a part's colour: leave it to the instance.
pub const TEAM: u32 = u32::MAX;

pub fn paint(shape: impl Into<Lod>, color: u32) -> Lod {
    let shape = shape.into().gloss(0.3);
    if color == TEAM { shape } else { shape.painted(rgb(color)) }
}

/// With at most `segments` round it. One that would be a pixel wide is left out.
pub fn ellipsoid(detail: Detail, radii: Vec3, segments: u16) -> Mesh {
    if detail.pixels(radii.max_element()) < 0.6 {
        return Mesh::default();
    }
    let (segments, factor) = detail.sides(radii.max_element(), segments);
    Mesh::sphere(segments).scaled(radii * factor)
}

pub fn blob(centre: [f32; 3], radii: [f32; 3], color: u32) -> Lod {
    let segments = if Vec3::from(radii).max_element() > 0.14 { 14 } else { 8 };
    paint(Lod::new(|detail| ellipsoid(detail, radii.into(), segments)).at(centre.into()), color)
}

pub fn ball(centre: [f32; 3], radius: f32, color: u32) -> Lod {
    blob(centre, [radius; 3], color)
}

/// A rod with flat ends, whose radius goes from the first to the second.
pub fn taper(from: [f32; 3], to: [f32; 3], [low, high]: [f32; 2], color: u32) -> Lod {
    let axis = Vec3::from(to) - Vec3::from(from);
    let rod = Lod::new(|detail| {
        let (sides, factor) = detail.sides(low, if low > 0.12 { 14 } else { 6 });
        // An end that is too small to see is a point.
        let high = if high < low && detail.pixels(high) < 0.7 { 0.0 } else { high };
        let (foot, head) = (vec2(low * factor, 0.0), vec2(high * factor, axis.length()));
        let outline = [vec2(0.0, 0.0), foot, foot, head, head, vec2(0.0, head.y)];
        let has_ends = detail.pixels(low) > 1.2;
        Mesh::lathe(if has_ends { &outline } else { &outline[2..4] }, sides)
    });
    paint(rod.rotated(Quat::from_rotation_arc(Vec3::Y, axis.normalize())).at(from.into()), color)
}

pub fn rod(from: [f32; 3], to: [f32; 3], radius: f32, color: u32) -> Lod {
    taper(from, to, [radius; 2], color)
}

pub fn spike(from: [f32; 3], tip: [f32; 3], radius: f32, color: u32) -> Lod {
    taper(from, tip, [radius, 0.004], color)
}

pub fn slab(centre: [f32; 3], size: [f32; 3], color: u32) -> Lod {
    let radius = (Vec3::from(size).min_element() * 0.3).min(0.08);
    let block = Lod::new(|detail| match detail.pixels(radius) {
        ..1.6 => Mesh::bevelled_box(size.into(), 0.0),
        ..7.0 => Mesh::bevelled_box(size.into(), radius),
        _ => Mesh::rounded_box(size.into(), radius),
    });
    paint(block.at(centre.into()), color)
}

pub fn join(parts: impl IntoIterator<Item = Lod>) -> Lod {
    parts.into_iter().fold(Lod::default(), Lod::with)
}

/// A part on the left and on the right. `part` gets −1 and then 1.
pub fn pair(part: impl Fn(f32) -> Lod) -> Lod {
    part(-1.0).with(part(1.0))
}
