//! What stands beside the plates, and the guests. Each is made about its foot.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::toppings::{all, turned};
use super::wedge::flat;
use crate::stage::mesh::Mesh;
use crate::stage::theme::{INK, WHITE, rgb};

fn vessel(outline: &[[f32; 2]], color: u32) -> Mesh {
    turned(outline, 14, rgb(color)).gloss(0.8)
}

fn ball(size: [f32; 3], at: [f32; 3], color: u32) -> Mesh {
    Mesh::sphere(8).scaled(size.into()).at(at.into()).painted(rgb(color))
}

/// A ring that lies flat.
fn hoop(radius: f32, thickness: f32, color: u32) -> Mesh {
    let point =
        |step: u8| Vec2::from_angle(TAU * f32::from(step) / 5.0) * thickness + Vec2::X * radius;
    Mesh::lathe(&[0, 1, 2, 3, 4, 5].map(point), 12).painted(rgb(color))
}

fn handle(radius: f32, at: [f32; 2], color: u32) -> Mesh {
    hoop(radius, 0.07, color)
        .rotated(Quat::from_rotation_x(FRAC_PI_2))
        .at(vec2(at[0], at[1]).extend(0.0))
}

/// `count` of a thing in a circle, each leaning outward by `lean`.
fn circle(thing: &Mesh, count: u8, radius: f32, lean: f32) -> Mesh {
    let leaning = thing.clone().rotated(Quat::from_rotation_x(lean)).at(Vec3::Z * radius);
    let turn = |index| Quat::from_rotation_y(TAU * f32::from(index) / f32::from(count));
    all((0..count).map(|index| leaning.clone().rotated(turn(index))))
}

pub fn mug(color: u32, drink: u32, height: f32) -> Mesh {
    let wall = [[0.38, 0.0], [0.46, 0.12], [0.47, height], [0.4, height], [0.39, height - 0.12]];
    vessel(&wall, color)
        .with(vessel(&[[0.4, height - 0.1], [0.0, height - 0.08]], drink))
        .with(handle(0.24, [0.55, height * 0.55], color))
}

pub fn cup(color: u32, drink: u32) -> Mesh {
    vessel(&[[0.76, 0.0], [0.78, 0.1], [0.5, 0.04], [0.0, 0.04]], color)
        .with(mug(color, drink, 0.6))
}

pub fn bottle(color: u32, label: u32) -> Mesh {
    vessel(&[[0.38, 0.0], [0.4, 0.1], [0.4, 0.95], [0.15, 1.25], [0.14, 1.6]], color)
        .with(vessel(&[[0.415, 0.3], [0.415, 0.8]], label))
        .with(vessel(&[[0.17, 1.55], [0.17, 1.72], [0.0, 1.74]], 0xd9352c))
}

pub fn teapot(color: u32, trim: u32) -> Mesh {
    let spout = vessel(&[[0.17, 0.0], [0.1, 0.5], [0.08, 0.7], [0.0, 0.66]], color);
    vessel(&[[0.4, 0.0], [0.66, 0.28], [0.66, 0.58], [0.36, 0.86], [0.0, 0.92]], color)
        .with(spout.rotated(Quat::from_rotation_z(0.85)).at(vec3(-0.5, 0.35, 0.0)))
        .with(handle(0.28, [0.7, 0.5], trim))
        .with(hoop(0.36, 0.04, trim).at(Vec3::Y * 0.86))
        .with(ball([0.11; 3], [0.0, 0.98, 0.0], trim))
}

pub fn amphora(color: u32, trim: u32) -> Mesh {
    let body =
        [[0.3, 0.0], [0.2, 0.12], [0.54, 0.7], [0.46, 1.0], [0.2, 1.2], [0.32, 1.45], [0.0, 1.3]];
    let handles = [-0.4, 0.4].map(|x| handle(0.2, [x, 1.15], trim));
    vessel(&body, color).with(all(handles)).with(hoop(0.52, 0.05, trim).at(Vec3::Y * 0.72))
}

/// A bloom is `length` times as long as it is wide.
pub fn flowers(vase: u32, bloom: u32, length: f32) -> Mesh {
    let stem = turned(&[[0.03, 0.0], [0.03, 0.9]], 4, rgb(0x4c9a3a));
    let flower = stem.with(ball([0.17, 0.17 * length, 0.17], [0.0, 0.95, 0.0], bloom));
    vessel(&[[0.26, 0.0], [0.42, 0.3], [0.2, 0.7], [0.26, 0.8], [0.0, 0.72]], vase)
        .with(circle(&flower, 6, 0.05, 0.5).with(flower).at(Vec3::Y * 0.55))
}

pub fn fruit_bowl(bowl: u32, fruit: u32, length: f32) -> Mesh {
    let fruit = ball([0.25 * length, 0.25, 0.25], [0.0, 0.42, 0.0], fruit);
    vessel(&[[0.35, 0.0], [0.7, 0.2], [0.85, 0.48], [0.78, 0.48], [0.0, 0.2]], bowl)
        .with(circle(&fruit, 5, 0.44, 0.0))
        .with(fruit.at(Vec3::Y * 0.25))
}

pub fn pretzel() -> Mesh {
    let loops = [([-0.3, -0.15], 0.36), ([0.3, -0.15], 0.36), ([0.0, 0.2], 0.44)];
    all(loops.map(|(at, radius)| hoop(radius, 0.12, 0xa85a1e).at(flat(at.into(), radius - 0.22))))
}

pub fn baguette() -> Mesh {
    let cuts = [-0.55, 0.0, 0.55]
        .map(|z| ball([0.17, 0.06, 0.1], [0.0, 0.44 - z * z * 0.15, z], 0xffeec2));
    ball([0.27, 0.25, 1.15], [0.0, 0.22, 0.0], 0xdc9b48).with(all(cuts))
}

pub fn pineapple() -> Mesh {
    let leaf = turned(&[[0.11, 0.0], [0.0, 0.7]], 4, rgb(0x3c9a44));
    let fruit = ball([0.5, 0.62, 0.5], [0.0, 0.55, 0.0], 0xf0b42e).faceted();
    fruit.with(circle(&leaf, 6, 0.06, 0.55).with(leaf).at(Vec3::Y * 1.05))
}

pub fn cheese() -> Mesh {
    vessel(&[[0.6, 0.0], [0.75, 0.12], [0.75, 0.34], [0.6, 0.46], [0.0, 0.47]], 0xf6bd2a)
        .with(vessel(&[[0.32, 0.48], [0.0, 0.485]], 0xd9352c))
}

pub fn lantern() -> Mesh {
    let ribs = [(0.52, 0.3), (0.66, 0.6), (0.52, 0.9)]
        .map(|(radius, y)| hoop(radius, 0.025, 0xffc72b).at(Vec3::Y * y));
    vessel(&[[0.25, 0.0], [0.52, 0.3], [0.66, 0.6], [0.52, 0.9], [0.25, 1.1]], 0xe82a24)
        .with(all(ribs))
        .with(vessel(&[[0.27, 1.08], [0.27, 1.22], [0.0, 1.23]], 0xffc72b))
}

/// A bear, about 1 tall, who looks up at the player and takes an instance's colour.
pub fn guest() -> Mesh {
    let fur = |size: [f32; 3], at: [f32; 3]| Mesh::sphere(10).scaled(size.into()).at(at.into());
    let face = all([-1.0, 1.0].map(|side| {
        let eye = Mesh::sphere(5).scaled(Vec3::splat(0.05)).painted(INK);
        fur([0.13; 3], [0.27 * side, 0.27, 0.0]).with(eye.at(vec3(0.14 * side, 0.07, 0.3)))
    }));
    let muzzle = fur([0.14, 0.11, 0.1], [0.0, -0.08, 0.3]).painted(WHITE);
    let head = fur([0.37, 0.33, 0.34], [0.0; 3]).with(face).with(muzzle).with(ball(
        [0.045; 3],
        [0.0, -0.04, 0.4],
        0x3a2a30,
    ));
    let head = head.rotated(Quat::from_rotation_x(-0.7)).at(Vec3::Y * 0.82);
    fur([0.34, 0.4, 0.3], [0.0, 0.3, 0.08]).with(head).gloss(0.1)
}
