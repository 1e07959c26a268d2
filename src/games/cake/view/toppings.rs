//! What sits on a slice. Each is made about the origin, with the slice's tip towards −z.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Quat, Vec2, Vec3, vec2};

use super::wedge::flat;
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::theme::{WHITE, mix, rgb};

pub fn turned(outline: &[[f32; 2]], segments: u16, color: Color) -> Mesh {
    let outline: Vec<_> = outline.iter().copied().map(Vec2::from).collect();
    Mesh::lathe(&outline, segments).without_slivers().painted(color)
}

/// A soft-edged slab, whose outline runs anticlockwise round the origin when seen from above.
fn slab(outline: &[Vec2], height: f32, dome: f32, color: Color) -> Mesh {
    let mesh = Mesh::sheet(outline.len() as u16, 2, |column, row| {
        let point = outline[usize::from(column) % outline.len()];
        let out = flat(point.normalize_or_zero(), 0.0);
        let (position, normal) = match row {
            0 => (flat(point, -0.02), out),
            1 => (flat(point * 0.9, height), (out * 0.7 + Vec3::Y).normalize()),
            _ => (Vec3::Y * (height + dome), Vec3::Y),
        };
        Vertex::new(position, normal, Vec2::ZERO)
    });
    mesh.without_slivers().painted(color)
}

/// A closed outline whose corners take these radii in turn.
fn spokes(corners: usize, radii: &[f32]) -> Vec<Vec2> {
    let towards = |corner| Vec2::from_angle(-TAU * (corner as f32 / corners as f32 + 0.25));
    (0..corners).map(|corner| towards(corner) * radii[corner % radii.len()]).collect()
}

fn bar(length: f32, width: f32, height: f32, color: Color) -> Mesh {
    let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    slab(&corners.map(|corner| Vec2::from(corner) * vec2(length, width) / 2.0), height, 0.01, color)
}

fn shaded(mesh: Mesh, color_at: impl Fn(Vec3) -> Color) -> Mesh {
    mesh.each(|vertex| vertex.paint = color_at(vertex.position).into())
}

pub fn all(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    parts.into_iter().fold(Mesh::default(), Mesh::with)
}

pub fn berries() -> Mesh {
    let berry = turned(&[[0.115, -0.02], [0.11, 0.12], [0.0, 0.17]], 7, WHITE);
    let berry = shaded(berry, |at| if at.y > 0.15 { rgb(0xb8285f) } else { rgb(0x56082c) });
    all([[-0.14, 0.09], [0.14, 0.09], [0.0, -0.16]]
        .map(|at| berry.clone().at(flat(at.into(), 0.0))))
}

pub fn icing_triangle() -> Mesh {
    let corners =
        [[-0.03, -0.3], [-0.25, 0.1], [-0.22, 0.15], [0.22, 0.15], [0.25, 0.1], [0.03, -0.3]];
    slab(&corners.map(Vec2::from), 0.09, 0.07, WHITE)
}

pub fn nuts() -> Mesh {
    let outline = [[0.92, -0.1], [0.95, 0.7], [0.55, 1.3], [0.0, 1.5]];
    let nut =
        |size: f32, segments| turned(&outline, segments, rgb(0xf6dfa4)).scaled(Vec3::splat(size));
    nut(0.175, 7).at(Vec3::Z * 0.07).with(nut(0.11, 5).at(Vec3::Z * -0.22))
}

pub fn layer_lines() -> Mesh {
    let line = |(z, length)| bar(length, 0.1, 0.06, rgb(0xfff4d6)).at(Vec3::Z * z);
    all([(-0.22, 0.26), (-0.03, 0.46), (0.16, 0.64)].map(line))
}

pub fn cherry() -> Mesh {
    let cream = slab(&spokes(12, &[0.28, 0.21]), 0.0, 0.14, WHITE);
    // The cream's wall lies in the icing, and the faces are needed for the fruit.
    let cream = Mesh { indices: cream.indices[cream.indices.len() - 36..].to_vec(), ..cream };
    let fruit = turned(&[[0.1, 0.05], [0.155, 0.17], [0.11, 0.29], [0.0, 0.32]], 9, rgb(0xe8102e));
    let stem = turned(&[[0.022, 0.0], [0.018, 0.22]], 3, rgb(0x6fb52c));
    cream.with(fruit).with(stem.rotated(Quat::from_rotation_z(-0.6)).at(Vec3::Y * 0.3))
}

pub fn lemon_slice() -> Mesh {
    let towards = |share: f32| Vec2::from_angle(PI * (1.0 - share));
    let half_moon: Vec<_> =
        (0..=8).map(|step| towards(step as f32 / 8.0) * 0.3 - Vec2::Y * 0.1).collect();
    let pulp = |segment: f32| {
        let (from, to) = (towards((segment + 0.08) / 3.0), towards((segment + 0.92) / 3.0));
        let middle = (from + to) * 0.075;
        let corners = [middle * 0.2, from * 0.235, middle.normalize() * 0.24, to * 0.235];
        slab(&corners.map(|corner| corner - middle), 0.02, 0.01, rgb(0xfffbd6))
            .at(flat(middle - Vec2::Y * 0.1, 0.085))
    };
    slab(&half_moon, 0.075, 0.0, rgb(0xdd8500)).with(all([0.0, 1.0, 2.0].map(pulp)))
}

pub fn blossom() -> Mesh {
    let petals = slab(&spokes(20, &[0.29, 0.255, 0.11, 0.255]), 0.08, -0.02, WHITE);
    shaded(petals, |at| mix(rgb(0xd6145f), WHITE, (at.with_y(0.0).length() / 0.14).min(1.0)))
}

pub fn swirl() -> Mesh {
    let mesh = Mesh::sheet(12, 3, |column, row| {
        let (radius, height) =
            [(0.27, -0.02), (0.22, 0.13), (0.11, 0.23), (0.0, 0.37)][usize::from(row)];
        let is_ridge = column % 2 == 0;
        let out =
            Quat::from_rotation_y(TAU * f32::from(column) / 12.0 + 0.55 * f32::from(row)) * Vec3::Z;
        let position = out * radius * if is_ridge { 1.0 } else { 0.72 } + Vec3::Y * height;
        let paint = if is_ridge { WHITE } else { rgb(0xd2a6f5) }.into();
        Vertex { paint, ..Vertex::new(position, (out + Vec3::Y).normalize(), Vec2::ZERO) }
    });
    mesh.without_slivers()
}

pub fn kiwi() -> Mesh {
    let fruit = turned(&[[0.27, -0.02], [0.255, 0.07], [0.0, 0.08]], 14, WHITE);
    let fruit =
        shaded(
            fruit,
            |at| if at.with_y(0.0).length() < 0.1 { rgb(0xb9e84f) } else { rgb(0x3c9612) },
        );
    let fan = |radius: f32, corners, color| turned(&[[radius, 0.085], [0.0, 0.09]], corners, color);
    let seeds =
        spokes(4, &[0.15]).into_iter().map(|at| fan(0.04, 3, rgb(0x1d2410)).at(flat(at, 0.0)));
    fruit.with(fan(0.085, 8, rgb(0xfbffd9))).with(all(seeds))
}

pub fn chocolate_square() -> Mesh {
    let piece = |at: Vec2| bar(0.17, 0.17, 0.05, rgb(0x6b3519)).at(flat(at * 0.092, 0.06));
    let pieces = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from).map(piece);
    bar(0.42, 0.42, 0.06, rgb(0x3f1c0c)).with(all(pieces)).at(Vec3::Z * 0.02)
}

pub fn lattice() -> Mesh {
    let strip = |turn: f32, height| {
        bar(0.66, 0.14, height, rgb(0xffe2a6)).rotated(Quat::from_rotation_y(turn))
    };
    strip(FRAC_PI_4, 0.05).with(strip(-FRAC_PI_4, 0.085)).at(Vec3::Z * 0.02)
}

pub fn star() -> Mesh {
    slab(&spokes(10, &[0.32, 0.145]), 0.05, 0.08, rgb(0xffc72b))
}

/// It reads the right way up from the slice's tip.
pub fn question_mark() -> Mesh {
    let corners =
        [[0.13, 0.1], [0.08, 0.21], [-0.08, 0.21], [-0.13, 0.08], [0.0, -0.02], [0.0, -0.13]];
    let strokes = corners.map(Vec2::from);
    let strokes = strokes.windows(2).map(|ends| {
        let way = ends[1] - ends[0];
        let stroke = bar(way.length() + 0.06, 0.085, 0.03, WHITE);
        stroke.rotated(Quat::from_rotation_y(-way.to_angle())).at(flat(ends[0] + way / 2.0, 0.0))
    });
    all(strokes).with(bar(0.09, 0.09, 0.03, WHITE).at(Vec3::Z * -0.27))
}
