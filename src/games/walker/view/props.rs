//! The meshes of the world: its tiles and plants, the building cubes, the items and the markers.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::Color;
use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::shapes::{TEAM, ball, blob, join, paint, pair, rod, slab, spike, taper};
use super::space::{CUBE_HEIGHT, Footing};
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::components::Cube;
use crate::games::walker::rules::grid::{Grid, Tile};
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::theme::{WHITE, mix, rgb};

/// Each face has a season of its own, so that one knows it again. None is a team's colour.
pub fn tile_color(grid: &Grid, tile: Tile) -> Color {
    let seasons = [0xe6cc85, 0xb79fd6, 0x62c7a0, 0xc5cf5e, 0x7fc75b, 0xd3dde3];
    let [u, v] = grid.coordinates(tile);
    mix(rgb(seasons[grid.face(tile) as usize]), WHITE, if (u + v) % 2 == 0 { 0.0 } else { 0.16 })
}

pub fn terrain(grid: &Grid) -> Mesh {
    let (rim, top) = (vec2(0.69, -0.05), vec2(0.65, 0.0));
    let turf = Mesh::lathe(&[rim, top], 4).rotated(Quat::from_rotation_y(TAU / 8.0));
    let turf = turf.with(Mesh::tile().scaled(Vec3::splat(0.92))).gloss(0.1);
    let tiles = grid.tiles().map(|tile| {
        let ground = Footing::ground(grid, tile);
        turf.clone().painted(tile_color(grid, tile)).rotated(ground.rotation()).at(ground.point)
    });
    let soil = Mesh::rounded_box(Vec3::splat(f32::from(grid.size) - 0.07), 0.04);
    join(tiles).with(paint(soil, 0x5a4a48).gloss(0.0))
}

/// Grass, flowers and bushes, at corners so that they never hide what is on a tile.
pub fn plants(grid: &Grid) -> Mesh {
    let mut rng = fastrand::Rng::with_seed(grid.size.into());
    let round = |index: u8, count: u8| Vec2::from_angle(f32::from(index) * TAU / f32::from(count));
    let speck = |centre: Vec3, radius: f32, color| {
        paint(Mesh::sphere(5).scaled(Vec3::splat(radius)).at(centre), color)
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
        Some(plant.rotated(ground.rotation()).at(corner))
    });
    join(plants)
}

pub fn cube(look: Cube) -> Mesh {
    let middle = CUBE_HEIGHT / 2.0;
    match look {
        Cube::Crate | Cube::Conjured => {
            let batten = |x: f32, z: f32| {
                slab([x * 0.33, middle, z * 0.33], [0.14, CUBE_HEIGHT, 0.14], TEAM)
            };
            let rail = |y: f32, side: f32| {
                slab([side * 0.33, y, 0.0], [0.13, 0.12, 0.7], TEAM).with(slab(
                    [0.0, y, side * 0.33],
                    [0.7, 0.12, 0.13],
                    TEAM,
                ))
            };
            let planks = slab([0.0, middle, 0.0], [0.72, CUBE_HEIGHT - 0.04, 0.72], TEAM);
            join([
                planks.each(|vertex| vertex.paint = [205, 195, 190, 255]),
                pair(|x| pair(|z| batten(x, z))),
                pair(|side| rail(CUBE_HEIGHT - 0.062, side)),
            ])
        }
        Cube::Tree => join([
            taper([0.0; 3], [0.0, 0.3, 0.0], [0.16, 0.11], 0x8a5a33),
            blob([0.0, 0.52, 0.0], [0.33, 0.21, 0.33], 0x3aa856),
            pair(|x| {
                pair(|z| {
                    ball([x * 0.2, 0.43, z * 0.2], 0.21, if x == z { 0x2c8f4c } else { 0x33a05a })
                })
            }),
            pair(|x| ball([x * 0.3, 0.57, x * 0.13], 0.045, 0xffd23f)),
            pair(|x| ball([x * -0.1, 0.5, x * 0.38], 0.045, 0xffd23f)),
        ]),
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
pub fn item(item: Item) -> Mesh {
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
    join([-0.72, -0.36, 0.0, 0.36, 0.72].map(stripe))
}

/// A disc that fades towards its edge, and faces along z.
pub fn halo() -> Mesh {
    let outline = [1.0, 0.8, 0.6, 0.4, 0.0].map(|radius| vec2(radius, 0.0));
    let fade = |vertex: &mut Vertex| {
        vertex.paint[3] = ((1.0 - vertex.position.length()).powi(2) * 255.0) as u8
    };
    Mesh::lathe(&outline, 32).each(fade).rotated(Quat::from_rotation_x(FRAC_PI_2))
}

/// It flies along z.
pub fn arrow() -> Mesh {
    join([
        rod([0.0, 0.0, -0.35], [0.0, 0.0, 0.2], 0.028, 0x8a5a33),
        spike([0.0, 0.0, 0.15], [0.0, 0.0, 0.42], 0.09, 0xffffff),
        spike([0.0, 0.0, -0.42], [0.0, 0.0, -0.15], 0.09, TEAM),
    ])
}
