//! What grows on the cube, by its scenery.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, Vec3, vec3};

use super::scenery::Look;
use super::space::Footing;
use crate::games::walker::rules::grid::{Face, Grid};
use crate::games::walker::rules::level::Scenery;
use crate::stage::lod::Lod;
use crate::stage::shapes::{ball, blob, ellipsoid, join, paint, pair, rod, spike, taper};

const BARK: u32 = 0x8a5a33;

fn round(index: u8, count: u8) -> Vec2 {
    Vec2::from_angle(f32::from(index) * TAU / f32::from(count))
}

/// Each face's grass, flowers and bushes, at corners so that they never hide what is on a tile.
pub fn small(grid: &Grid, look: &Look) -> [Lod; 6] {
    let mut rng = fastrand::Rng::with_seed(grid.size.into());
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
                    look.leaves[1],
                )
            })),
            2 => {
                let color = [0xffffff, look.blooms[0], look.blooms[1]][rng.usize(..3)];
                let petals = (0..5).map(|petal| round(petal, 5) * 0.058);
                join(petals.map(|out| speck(vec3(out.x, 0.14, out.y), 0.04, color)))
                    .with(speck(Vec3::Y * 0.155, 0.036, 0xff9d2e))
                    .with(rod([0.0; 3], [0.0, 0.14, 0.0], 0.012, look.leaves[1]))
            }
            3 => join(
                (0..3)
                    .map(|leaf| round(leaf, 3) * 0.06)
                    .map(|out| speck(vec3(out.x, 0.06, out.y), 0.085, look.leaves[2])),
            ),
            _ => return None,
        };
        Some((grid.face(tile), plant.rotated(ground.rotation()).at(corner)))
    });
    let plants: Vec<_> = plants.collect();
    Face::ALL.map(|face| join(plants.iter().filter(|it| it.0 == face).map(|it| it.1.clone())))
}

/// What stands in for a building cube. Each has a top that a rogue can stand on.
pub fn tree(look: &Look) -> Lod {
    let ([light, middle, dark], [fruit, flower]) = (look.leaves, look.blooms);
    let ring =
        |count: u8, part: &dyn Fn(Vec2) -> Lod| join((0..count).map(|it| part(round(it, count))));
    let trunk = |height, color| taper([0.0; 3], [0.0, height, 0.0], [0.16, 0.11], color);
    Lod::union(&match look.scenery {
        Scenery::Meadow | Scenery::Autumn => vec![
            trunk(0.3, BARK),
            blob([0.0, 0.52, 0.0], [0.33, 0.21, 0.33], light),
            ball([0.2, 0.43, 0.2], 0.21, dark),
            ball([-0.2, 0.43, -0.2], 0.21, dark),
            ball([0.2, 0.43, -0.2], 0.21, middle),
            ball([-0.2, 0.43, 0.2], 0.21, middle),
            pair(|x| ball([x * 0.3, 0.57, x * 0.13], 0.045, fruit)),
            pair(|x| ball([x * -0.1, 0.5, x * 0.38], 0.045, fruit)),
        ],
        Scenery::Desert => vec![
            blob([0.0, 0.33, 0.0], [0.23, 0.38, 0.23], light),
            pair(|x| rod([0.0, 0.26, 0.0], [x * 0.34, 0.29, 0.0], 0.08, middle)),
            pair(|x| blob([x * 0.34, 0.4, 0.0], [0.1, 0.2, 0.1], middle)),
            ball([0.34, 0.62, 0.0], 0.07, fruit),
        ],
        Scenery::Snow => vec![
            trunk(0.2, BARK),
            taper([0.0, 0.14, 0.0], [0.0, 0.4, 0.0], [0.45, 0.22], dark),
            taper([0.0, 0.36, 0.0], [0.0, 0.6, 0.0], [0.36, 0.15], light),
            blob([0.0, 0.61, 0.0], [0.21, 0.09, 0.21], fruit),
        ],
        Scenery::Shore => vec![
            trunk(0.6, 0xb98a55),
            ring(6, &|out| spike([0.0, 0.64, 0.0], [out.x * 0.56, 0.5, out.y * 0.56], 0.13, light)),
            ring(3, &|out| ball([out.x * 0.15, 0.45, out.y * 0.15], 0.08, fruit)),
        ],
        Scenery::Marsh => vec![
            trunk(0.5, fruit),
            blob([0.0, 0.52, 0.0], [0.43, 0.18, 0.43], light),
            ring(5, &|out| blob([out.x * 0.26, 0.63, out.y * 0.26], [0.08, 0.04, 0.08], fruit)),
        ],
        Scenery::Cave => vec![
            taper([0.0; 3], [0.0, 0.68, 0.0], [0.26, 0.16], middle).gloss(0.9),
            ring(3, &|out| spike([0.0; 3], [out.x * 0.44, 0.6, out.y * 0.44], 0.24, light))
                .gloss(0.9),
            ring(3, &|out| spike([0.0; 3], [out.x * -0.48, 0.4, out.y * -0.48], 0.2, dark))
                .gloss(0.9),
        ],
        Scenery::Volcano => vec![
            taper([0.0; 3], [0.0, 0.64, 0.0], [0.46, 0.25], light),
            blob([0.0, 0.64, 0.0], [0.21, 0.05, 0.21], flower),
            ring(3, &|out| {
                spike(
                    [out.x * 0.2, 0.63, out.y * 0.2],
                    [out.x * 0.4, 0.2, out.y * 0.4],
                    0.07,
                    fruit,
                )
            }),
        ],
    })
}
