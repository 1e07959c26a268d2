//! The primitive shapes that the animals and the props are made of. A part takes its instance's
//! colour, which is the team's, unless it is painted.

use macroquad::math::{Quat, Vec3, vec2};

use crate::stage::mesh::Mesh;
use crate::stage::theme::rgb;

/// As a part's colour: leave it to the instance.
pub const TEAM: u32 = u32::MAX;

pub fn paint(mesh: Mesh, color: u32) -> Mesh {
    let mesh = mesh.gloss(0.3);
    if color == TEAM { mesh } else { mesh.painted(rgb(color)) }
}

pub fn blob(centre: [f32; 3], radii: [f32; 3], color: u32) -> Mesh {
    let segments = if Vec3::from(radii).max_element() > 0.14 { 14 } else { 8 };
    paint(Mesh::sphere(segments).scaled(radii.into()).at(centre.into()), color)
}

pub fn ball(centre: [f32; 3], radius: f32, color: u32) -> Mesh {
    blob(centre, [radius; 3], color)
}

/// A rod with flat ends, whose radius goes from the first to the second.
pub fn taper(from: [f32; 3], to: [f32; 3], [low, high]: [f32; 2], color: u32) -> Mesh {
    let axis = Vec3::from(to) - Vec3::from(from);
    let (foot, head) = (vec2(low, 0.0), vec2(high, axis.length()));
    let outline = [vec2(0.0, 0.0), foot, foot, head, head, vec2(0.0, head.y)];
    let rod = Mesh::lathe(&outline, if low > 0.12 { 14 } else { 6 });
    paint(rod.rotated(Quat::from_rotation_arc(Vec3::Y, axis.normalize())).at(from.into()), color)
}

pub fn rod(from: [f32; 3], to: [f32; 3], radius: f32, color: u32) -> Mesh {
    taper(from, to, [radius; 2], color)
}

pub fn spike(from: [f32; 3], tip: [f32; 3], radius: f32, color: u32) -> Mesh {
    taper(from, tip, [radius, 0.004], color)
}

pub fn slab(centre: [f32; 3], size: [f32; 3], color: u32) -> Mesh {
    let radius = (Vec3::from(size).min_element() * 0.3).min(0.08);
    paint(Mesh::rounded_box(size.into(), radius).at(centre.into()), color)
}

pub fn join(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    parts.into_iter().fold(Mesh::default(), Mesh::with)
}

/// A part on the left and on the right. `part` gets −1 and then 1.
pub fn pair(part: impl Fn(f32) -> Mesh) -> Mesh {
    part(-1.0).with(part(1.0))
}
