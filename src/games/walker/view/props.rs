//! The meshes of the world: its tiles, the building cubes, the items and the markers.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::scenery::Look;
use super::space::{CUBE_HEIGHT, Footing, normal};
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::components::Cube;
use crate::games::walker::rules::grid::{Face, Grid};
use crate::stage::lod::Lod;
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::shapes::{TEAM, ball, blob, join, paint, pair, rod, slab, spike, taper};
use crate::stage::theme::rgb;

/// The tiles of one face, over its soil.
pub fn terrain(grid: &Grid, face: Face, look: &Look) -> Mesh {
    let (rim, top) = (vec2(0.69, -0.05), vec2(0.65, 0.0));
    let turf = Mesh::lathe(&[rim, top], 4).rotated(Quat::from_rotation_y(TAU / 8.0));
    let turf = turf.with(Mesh::tile().scaled(Vec3::splat(0.92))).gloss(0.1);
    let tiles = grid.tiles().filter(|&tile| grid.face(tile) == face).map(|tile| {
        let ground = Footing::ground(grid, tile);
        turf.clone()
            .painted(look.tile_color(grid, tile))
            .rotated(ground.rotation())
            .at(ground.point)
    });
    let soil =
        Mesh::rounded_box(Vec3::splat(f32::from(grid.size) - 0.07), 0.04).keeping(|corners| {
            let middle: Vec3 = corners.into_iter().sum();
            middle.dot(normal(face)) >= middle.abs().max_element()
        });
    tiles.fold(Mesh::default(), Mesh::with).with(soil.painted(rgb(look.soil)).gloss(0.0))
}

pub fn cube(kind: Cube, look: &Look) -> Lod {
    let middle = CUBE_HEIGHT / 2.0;
    match kind {
        Cube::Crate | Cube::Conjured => {
            let planks = slab([0.0, middle, 0.0], [0.72, CUBE_HEIGHT - 0.04, 0.72], TEAM);
            let mut parts = vec![planks.each(|vertex| vertex.paint = [205, 195, 190, 255])];
            for [x, z] in [[0.33, 0.0], [0.0, 0.33], [-0.33, 0.0], [0.0, -0.33]] {
                let [width, depth] = if z == 0.0 { [0.13, 0.7] } else { [0.7, 0.13] };
                parts.push(slab([x, CUBE_HEIGHT - 0.062, z], [width, 0.12, depth], TEAM));
                parts.push(slab([x - z, middle, x + z], [0.14, CUBE_HEIGHT, 0.14], TEAM));
            }
            Lod::union(&parts)
        }
        Cube::Tree => super::plants::tree(look),
        Cube::Rock => {
            let outline =
                [[0.4, 0.0], [0.47, 0.24], [0.4, 0.55], [0.25, CUBE_HEIGHT], [0.0, CUBE_HEIGHT]];
            let boulder = Mesh::lathe(&outline.map(Vec2::from), 6).each(|vertex| {
                let at = vertex.position;
                vertex.position +=
                    vec3((at.y * 9.0 + at.z * 5.0).sin(), 0.0, (at.x * 8.0).cos()) * 0.045;
            });
            join([
                paint(boulder.faceted(), look.rock),
                paint(
                    Mesh::sphere(5).scaled(Vec3::splat(0.14)).at(vec3(0.32, 0.05, 0.3)).faceted(),
                    look.rock,
                ),
                blob([-0.08, CUBE_HEIGHT - 0.01, 0.03], [0.13, 0.025, 0.11], look.leaves[1]),
            ])
        }
    }
}

/// About its own middle, which it spins round.
pub fn item(item: Item) -> Lod {
    match item {
        Item::Coin => join([
            rod([0.0, 0.0, -0.035], [0.0, 0.0, 0.035], 0.22, 0xffb81f),
            rod([0.0, 0.0, -0.045], [0.0, 0.0, 0.045], 0.155, 0xffdf5e),
            slab([0.0; 3], [0.06, 0.18, 0.12], 0xf09c12),
        ]),
        Item::Potion => join([
            ball([0.0, -0.05, 0.0], 0.19, 0xff4f9a),
            rod([0.0, 0.1, 0.0], [0.0, 0.23, 0.0], 0.07, 0xdff6ff),
            rod([0.0, 0.23, 0.0], [0.0, 0.3, 0.0], 0.055, 0x8a5a33),
            slab([0.0, -0.05, 0.0], [0.16, 0.05, 0.385], 0xffffff),
            slab([0.0, -0.05, 0.0], [0.05, 0.16, 0.385], 0xffffff),
        ]),
        Item::Book => join([
            slab([0.01, 0.0, 0.0], [0.32, 0.38, 0.1], 0xfff6dd),
            pair(|z| slab([0.0, 0.0, z * 0.06], [0.36, 0.44, 0.035], 0x7a3fe0)),
            slab([-0.17, 0.0, 0.0], [0.05, 0.44, 0.15], 0x7a3fe0),
            blob([0.0; 3], [0.08, 0.11, 0.095], 0xffc531),
        ]),
    }
    .gloss(0.8)
}

/// A flat square outline, one tile wide.
pub fn frame(width: f32) -> Mesh {
    let square = Mesh::ring(1.0 - 2.0 * width, 4).rotated(Quat::from_rotation_y(TAU / 8.0));
    square.scaled(Vec3::splat(0.5_f32.sqrt()))
}

/// Diagonal stripes over a tile, so that danger is a pattern as well as a colour.
pub fn hatching() -> Mesh {
    let stripe = |middle: f32| {
        Mesh::sheet(1, 1, |column, row| {
            let offset = middle + (f32::from(column) - 0.5) * 0.11;
            let half_length = (0.88 - offset.abs()) * (1.0 - 2.0 * f32::from(row));
            let corner = vec3(offset - half_length, 0.0, offset + half_length) / 2.0;
            Vertex::new(corner, Vec3::Y, Vec2::ZERO)
        })
    };
    [-0.72, -0.36, 0.0, 0.36, 0.72].map(stripe).into_iter().fold(Mesh::default(), Mesh::with)
}

/// A small disc that faces along z.
pub fn mote() -> Mesh {
    Mesh::ring(0.0, 8).rotated(Quat::from_rotation_x(FRAC_PI_2))
}

/// It flies along z.
pub fn arrow() -> Lod {
    join([
        rod([0.0, 0.0, -0.35], [0.0, 0.0, 0.2], 0.028, 0x8a5a33),
        spike([0.0, 0.0, 0.15], [0.0, 0.0, 0.42], 0.09, 0xffffff),
        spike([0.0, 0.0, -0.42], [0.0, 0.0, -0.15], 0.09, TEAM),
    ])
}

/// Five points, about its own middle.
pub fn star() -> Lod {
    let points = (0..5).map(|point| {
        let tip = Quat::from_rotation_z(point as f32 * TAU / 5.0) * Vec3::Y * 0.42;
        spike([0.0; 3], tip.into(), 0.17, 0xffd23f)
    });
    join(points).with(ball([0.0; 3], 0.18, 0xffe57a)).gloss(0.9)
}

/// At a tile's corner, so that a unit can stand beside it.
pub fn flag() -> Lod {
    join([
        rod([0.3, 0.0, 0.3], [0.3, 1.15, 0.3], 0.03, 0xffffff),
        ball([0.3, 1.18, 0.3], 0.06, 0xffc531),
        spike([0.3, 0.92, 0.3], [-0.25, 0.9, 0.2], 0.2, TEAM),
    ])
}

/// On the head of an animal as it stands.
pub fn crown() -> Lod {
    let points = (0..6).map(|point| {
        let [x, z] = (Vec2::from_angle(point as f32 * TAU / 6.0) * 0.19).to_array();
        spike([x, 0.1, z], [x * 1.35, 0.32, z * 1.35], 0.075, 0xffc531)
    });
    let crown = join(points)
        .with(taper([0.0; 3], [0.0, 0.13, 0.0], [0.23, 0.25], 0xffc531))
        .with(ball([0.0, 0.07, 0.24], 0.05, 0x5dffd9));
    crown.gloss(0.9).rotated(Quat::from_rotation_x(-0.3)).at(vec3(0.0, 0.86, -0.08))
}
