//! The meshes of the world: its tiles and plants, the building cubes, the items and the markers.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::Color;
use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::space::{CUBE_HEIGHT, Footing, normal};
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::components::Cube;
use crate::games::walker::rules::grid::{Face, Grid, Tile};
use crate::stage::lod::Lod;
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::shapes::{
    TEAM, ball, blob, ellipsoid, join, paint, pair, rod, slab, spike, taper,
};
use crate::stage::theme::{WHITE, mix, rgb};

/// Each face has a season of its own, so that one knows it again. None is a team's colour.
pub fn tile_color(grid: &Grid, tile: Tile) -> Color {
    let seasons = [0xe6cc85, 0xb79fd6, 0x62c7a0, 0xc5cf5e, 0x7fc75b, 0xd3dde3];
    let [u, v] = grid.coordinates(tile);
    mix(rgb(seasons[grid.face(tile) as usize]), WHITE, if (u + v) % 2 == 0 { 0.0 } else { 0.16 })
}

/// The tiles of one face, over its soil.
pub fn terrain(grid: &Grid, face: Face) -> Mesh {
    let (rim, top) = (vec2(0.69, -0.05), vec2(0.65, 0.0));
    let turf = Mesh::lathe(&[rim, top], 4).rotated(Quat::from_rotation_y(TAU / 8.0));
    let turf = turf.with(Mesh::tile().scaled(Vec3::splat(0.92))).gloss(0.1);
    let tiles = grid.tiles().filter(|&tile| grid.face(tile) == face).map(|tile| {
        let ground = Footing::ground(grid, tile);
        turf.clone().painted(tile_color(grid, tile)).rotated(ground.rotation()).at(ground.point)
    });
    let soil =
        Mesh::rounded_box(Vec3::splat(f32::from(grid.size) - 0.07), 0.04).keeping(|corners| {
            let middle: Vec3 = corners.into_iter().sum();
            middle.dot(normal(face)) >= middle.abs().max_element()
        });
    tiles.fold(Mesh::default(), Mesh::with).with(soil.painted(rgb(0x5a4a48)).gloss(0.0))
}

/// Each face's grass, flowers and bushes, at corners so that they never hide what is on a tile.
pub fn plants(grid: &Grid) -> [Lod; 6] {
    let mut rng = fastrand::Rng::with_seed(grid.size.into());
    let round = |index: u8, count: u8| Vec2::from_angle(f32::from(index) * TAU / f32::from(count));
    let speck = |centre: Vec3, radius: f32, color| {
        paint(Lod::new(|detail| ellipsoid(detail, Vec3::splat(radius), 5)).at(centre), color)
    };
    let plants = grid.tiles().filter_map(|tile| {
        let ground = Footing::ground(grid, tile);
        let corner = ground.point + ground.rotation() * vec3(0.5, -0.02, 0.5);
        let is_inner =
            corner.reject_from(ground.up).abs().max_element() < f32::from(grid.size) / 2.0 - 0.1;
        let plant = match rng.u8(..if grid.size < 4 { 4 } else { 9 }) {
            _ if !is_inner => return None,
            0 | 1 => join((0..3).map(|blade| round(blade, 3)).map(|out| {
                spike(
                    [out.x * 0.03, 0.0, out.y * 0.03],
                    [out.x * 0.09, 0.2, out.y * 0.09],
                    0.03,
                    0x3f9e4d,
                )
            })),
            2 => {
                let color = [0xffffff, 0xff8fc0, 0xffe066][rng.usize(..3)];
                let petals = (0..5).map(|petal| round(petal, 5) * 0.058);
                join(petals.map(|out| speck(vec3(out.x, 0.14, out.y), 0.04, color)))
                    .with(speck(Vec3::Y * 0.155, 0.036, 0xff9d2e))
                    .with(rod([0.0; 3], [0.0, 0.14, 0.0], 0.012, 0x3f9e4d))
            }
            3 => join(
                (0..3)
                    .map(|leaf| round(leaf, 3) * 0.06)
                    .map(|out| speck(vec3(out.x, 0.06, out.y), 0.085, 0x35955a)),
            ),
            _ => return None,
        };
        Some((grid.face(tile), plant.rotated(ground.rotation()).at(corner)))
    });
    let plants: Vec<_> = plants.collect();
    Face::ALL.map(|face| join(plants.iter().filter(|it| it.0 == face).map(|it| it.1.clone())))
}

pub fn cube(look: Cube) -> Lod {
    let middle = CUBE_HEIGHT / 2.0;
    match look {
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
        Cube::Tree => {
            let mut parts = vec![
                taper([0.0; 3], [0.0, 0.3, 0.0], [0.16, 0.11], 0x8a5a33),
                blob([0.0, 0.52, 0.0], [0.33, 0.21, 0.33], 0x3aa856),
            ];
            for x in [-1.0, 1.0] {
                parts.push(ball([x * 0.2, 0.43, x * 0.2], 0.21, 0x2c8f4c));
                parts.push(ball([x * 0.2, 0.43, x * -0.2], 0.21, 0x33a05a));
                parts.push(ball([x * 0.3, 0.57, x * 0.13], 0.045, 0xffd23f));
                parts.push(ball([x * -0.1, 0.5, x * 0.38], 0.045, 0xffd23f));
            }
            Lod::union(&parts)
        }
        Cube::Rock => {
            let outline =
                [[0.4, 0.0], [0.47, 0.24], [0.4, 0.55], [0.25, CUBE_HEIGHT], [0.0, CUBE_HEIGHT]];
            let boulder = Mesh::lathe(&outline.map(Vec2::from), 6).each(|vertex| {
                let at = vertex.position;
                vertex.position +=
                    vec3((at.y * 9.0 + at.z * 5.0).sin(), 0.0, (at.x * 8.0).cos()) * 0.045;
            });
            join([
                paint(boulder.faceted(), 0x9299ad),
                paint(
                    Mesh::sphere(5).scaled(Vec3::splat(0.14)).at(vec3(0.32, 0.05, 0.3)).faceted(),
                    0x7c8398,
                ),
                blob([-0.08, CUBE_HEIGHT - 0.01, 0.03], [0.13, 0.025, 0.11], 0x79b860),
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
pub fn star() -> Mesh {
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
