//! A slice's shape and its skin: icing on top, crumb on the cut faces.

use std::f32::consts::{FRAC_PI_3, TAU};
use std::sync::LazyLock;

use image::{Rgba, RgbaImage};
use macroquad::color::Color;
use macroquad::math::{Vec2, Vec3, vec2, vec3};

use super::desserts::{Build, Dessert, UNSEEN, dessert};
use crate::games::cake::rules::board::Kind;
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::render::Instance;
use crate::stage::theme::{INK, WHITE, mix};

pub const HEIGHT: f32 = 0.5;
/// Where on a slice its topping sits.
pub const TOPPING_SPOT: Vec2 = vec2(0.0, 0.63);
const BEVEL: f32 = 0.06;
const ARC_STEPS: u16 = 5;
const DOUGH_GLOSS: f32 = 0.05;
const ICING_GLOSS: f32 = 0.6;
const TOPPING_GLOSS: f32 = 0.9;

/// A point of the table's plane, at a height.
pub fn flat(point: Vec2, height: f32) -> Vec3 {
    vec3(point.x, height, point.y)
}

/// One of `slices` equal parts of a cake of radius 1, with its tip at the origin and its crust towards
/// +z.
pub fn body(slices: u8) -> Mesh {
    let spread = TAU / f32::from(slices);
    let towards = |angle: f32| vec2(angle.sin(), angle.cos());
    let arc = |step: u16| towards(spread * (f32::from(step) / f32::from(ARC_STEPS) - 0.5));
    let wall = |point, out, across: f32, row: u16, band: f32| {
        let up = f32::from(row);
        let uv = vec2(across, band + 0.235 - 0.22 * up);
        Vertex::new(flat(point, up * (HEIGHT - BEVEL)), flat(out, 0.0), uv)
    };
    let crust = Mesh::sheet(ARC_STEPS, 1, |step, row| {
        wall(arc(step), arc(step), f32::from(step) / f32::from(ARC_STEPS), row, 0.5)
    });
    let cut = |from: Vec2, to: Vec2| {
        Mesh::sheet(1, 1, |end, row| {
            let point = from.lerp(to, end.into());
            wall(point, (to - from).perp(), 0.02 + 0.96 * point.length(), row, 0.75)
        })
    };
    let top = Mesh::sheet(ARC_STEPS + 2, 2, |corner, ring| {
        let edge = if (1..=ARC_STEPS + 1).contains(&corner) { arc(corner - 1) } else { Vec2::ZERO };
        let (inset, height, lean) =
            [(0.0, HEIGHT - BEVEL, 1.6), (0.13, HEIGHT, 0.3), (1.0, HEIGHT + 0.01, 0.0)]
                [usize::from(ring)];
        let point = edge.lerp(TOPPING_SPOT, inset);
        let normal = flat((edge - TOPPING_SPOT).normalize() * lean, 1.0).normalize();
        // The skin is of a sixth, and is fanned out over a wider slice.
        let skin = towards(point.x.atan2(point.y) * FRAC_PI_3 / spread) * point.length();
        Vertex::new(flat(point, height), normal, vec2(0.5 + 0.96 * skin.x, 0.02 + 0.46 * skin.y))
    });
    let walls = crust.with(cut(Vec2::ZERO, arc(0))).with(cut(arc(ARC_STEPS), Vec2::ZERO));
    walls.gloss(DOUGH_GLOSS).with(top.without_slivers().gloss(ICING_GLOSS))
}

/// Apart from the body, which is stretched to a slot's height where this is not.
pub fn topping(dessert: &Dessert) -> Mesh {
    (dessert.topping)().gloss(TOPPING_GLOSS).at(flat(TOPPING_SPOT, 0.0))
}

/// From 0 to 1 as `value` passes `edge`, softly enough to show no steps.
fn past(value: f32, edge: f32) -> f32 {
    ((value - edge) * 40.0 + 0.5).clamp(0.0, 1.0)
}

/// All skins lie side by side in one texture, so that one call draws every slice.
const ATLAS_WIDTH: u32 = 2048;
const SKIN_WIDTH: u32 = 128;
const SKIN_PITCH: u32 = ATLAS_WIDTH / (UNSEEN as u32 + 1);
/// A skin's edge is smeared this far, so that a distant slice takes no colour from its neighbour.
const SKIN_MARGIN: u32 = (SKIN_PITCH - SKIN_WIDTH) / 2;

/// The top half of a skin is the slice from above. Under it come the crust and a cut face.
pub static SKINS: LazyLock<RgbaImage> = LazyLock::new(|| {
    let mut rng = fastrand::Rng::with_seed(3);
    let pores: Vec<_> = (0..64 * 64).map(|_| rng.f32()).collect();
    RgbaImage::from_fn(ATLAS_WIDTH, 256, |x, y| {
        let dessert = dessert((x / SKIN_PITCH) as Kind);
        let x = (x % SKIN_PITCH).saturating_sub(SKIN_MARGIN).min(SKIN_WIDTH - 1);
        let (u, v) = ((x as f32 + 0.5) / SKIN_WIDTH as f32, (y as f32 + 0.5) / 256.0);
        let pore = pores[(x / 2 + y / 2 % 64 * 64) as usize];
        let down = (v % 0.25 - 0.015) / 0.22;
        let color = match y {
            ..128 => from_above(dessert, vec2((u - 0.5) / 0.96, (v - 0.02) / 0.46), pore),
            128..192 => crust(dessert, u, down, pore),
            _ => cut_face(dessert, u, down, pore),
        };
        Rgba(color.into())
    })
});

/// A body that shows this kind's part of [`SKINS`].
pub fn skinned(body: Instance, kind: Kind) -> Instance {
    let share = |pixels| pixels as f32 / ATLAS_WIDTH as f32;
    Instance {
        texture_repeats: vec2(share(SKIN_WIDTH), 1.0),
        texture_shift: share(u32::from(kind.min(UNSEEN)) * SKIN_PITCH + SKIN_MARGIN),
        ..body
    }
}

fn crumbly(color: Color, pore: f32) -> Color {
    mix(mix(color, WHITE, 0.07 * pore), INK, 0.16 * (0.3 - pore).max(0.0) / 0.3)
}

fn from_above(dessert: &Dessert, point: Vec2, pore: f32) -> Color {
    let radius = point.length();
    let icing =
        mix(dessert.icing, WHITE, 0.13 * (1.0 - point.distance(TOPPING_SPOT) * 2.2).max(0.0));
    if dessert.build == Build::Layers {
        return icing;
    }
    let crimp = (point.x / radius * TAU * 5.0).cos();
    let pastry = mix(crumbly(dessert.trim, pore), INK, 0.06 * (1.0 - crimp));
    mix(icing, pastry, past(radius, 0.9 - 0.015 * crimp))
}

fn sponge(dessert: &Dessert, across: f32, down: f32, pore: f32) -> Color {
    let wavy = down + 0.012 * (across * TAU * 3.0).sin();
    let cream = past(wavy, 0.34) - past(wavy, 0.46) + past(wavy, 0.66) - past(wavy, 0.78);
    mix(crumbly(dessert.body, pore), dessert.trim, cream)
}

fn crust(dessert: &Dessert, across: f32, down: f32, pore: f32) -> Color {
    if dessert.build == Build::Pie {
        let flute = 1.0 - (across * TAU * 5.0).cos();
        return mix(crumbly(dessert.trim, pore), INK, 0.07 * flute + 0.08 * down);
    }
    let drip = (across * 4.0).fract() * 2.0 - 1.0;
    let length = [0.2, 0.42, 0.14, 0.32][(across * 4.0) as usize % 4];
    let edge = 0.14 + length * (1.0 - (drip * 1.4).powi(2)).max(0.0).sqrt();
    mix(dessert.icing, sponge(dessert, across, down, pore), past(down, edge))
}

fn cut_face(dessert: &Dessert, outward: f32, down: f32, pore: f32) -> Color {
    if dessert.build == Build::Layers {
        return mix(dessert.icing, sponge(dessert, outward, down, pore), past(down, 0.1));
    }
    let filling = mix(dessert.icing, mix(dessert.body, WHITE, 0.08 * pore), past(down, 0.2));
    mix(filling, crumbly(dessert.trim, pore), past(down, 0.76).max(past(outward, 0.88)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cake::view::desserts::DESSERTS;

    #[test]
    fn every_slice_has_under_100_faces() {
        for dessert in &DESSERTS {
            let faces = body(6).with(topping(dessert)).indices.len() / 3;
            assert!(faces < 100, "{} has {faces}", dessert.name);
        }
    }
}
