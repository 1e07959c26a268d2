//! What stands round the field in each setting. Each prop stands on y = 0.

use macroquad::math::{Quat, Vec3, vec2, vec3};

use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::shapes::{TEAM, join, paint, pair, rod, slab};

/// A rough ball.
fn lump(centre: [f32; 3], radii: [f32; 3], color: u32) -> Lod {
    paint(Mesh::sphere(7).scaled(radii.into()).faceted().at(centre.into()), color)
}

/// A rough, closed cone or drum between two heights.
fn drum([low, high]: [f32; 2], [foot, head]: [f32; 2], color: u32) -> Lod {
    let outline = [vec2(foot, low), vec2(head, high), vec2(0.0, high)];
    paint(Mesh::lathe(&outline, 7).faceted(), color)
}

fn plank(centre: [f32; 3], size: [f32; 3], color: u32) -> Lod {
    paint(Mesh::bevelled_box(size.into(), 0.0).at(centre.into()), color)
}

pub fn cloud() -> Lod {
    lump([0.0; 3], [2.2, 1.1, 1.4], TEAM)
        .with(pair(|x| lump([2.0 * x, -0.3, 0.0], [1.6, 0.7, 1.1], TEAM)))
}

pub fn boulder() -> Lod {
    lump([0.0, 0.2, 0.0], [1.0, 0.7, 0.8], TEAM)
}

pub fn hill() -> Lod {
    paint(Mesh::sphere_band(0.0, 1.57, 12).scaled(vec3(1.0, 0.36, 1.0)), TEAM)
}

pub fn tree() -> Lod {
    drum([0.0, 1.6], [0.3, 0.22], 0x8a5a36).with(lump([0.0, 2.7, 0.0], [1.5, 1.5, 1.5], TEAM))
}

pub fn pine() -> Lod {
    let tiers = [drum([0.7, 2.7], [1.4, 0.4], 0x2c7a62), drum([2.3, 4.4], [0.95, 0.0], TEAM)];
    drum([0.0, 0.7], [0.25, 0.25], 0x6d4a30).with(join(tiers))
}

pub fn flower() -> Lod {
    drum([0.1, 0.2], [0.03, 0.13], TEAM).with(plank([0.0, 0.05, 0.0], [0.04, 0.12, 0.04], 0x3f9a3a))
}

pub fn windmill() -> Lod {
    let sail = |quarter: u8| {
        let turn = Quat::from_rotation_z(0.5 + f32::from(quarter) * std::f32::consts::FRAC_PI_2);
        plank([0.3, 2.0, 0.0], [0.8, 3.2, 0.1], 0xfff7e6).rotated(turn).at(vec3(0.0, 4.6, 1.5))
    };
    let body = [drum([0.0, 4.6], [1.7, 1.1], 0xf3e3c3), drum([4.6, 6.2], [1.45, 0.0], 0xd9534a)];
    join(body).with(join((0..4).map(sail)))
}

pub fn bollard() -> Lod {
    drum([0.0, 0.5], [0.2, 0.16], 0x3a3f58).with(drum([0.5, 0.66], [0.27, 0.24], 0x3a3f58))
}

pub fn boat() -> Lod {
    let hull = Mesh::lathe(&[vec2(0.6, -0.3), vec2(1.0, 0.7), vec2(0.0, 0.7)], 6);
    let sail = Mesh::lathe(&[vec2(1.5, 1.1), vec2(0.0, 4.8)], 4).scaled(vec3(1.0, 1.0, 0.12));
    join([
        paint(hull.faceted().scaled(vec3(2.4, 1.0, 0.9)), TEAM),
        paint(sail.faceted(), 0xfffaf0),
        rod([0.0; 3], [0.0, 5.1, 0.0], 0.07, 0x7a5236),
    ])
}

pub fn lighthouse() -> Lod {
    let ring = |step: u8| {
        let [low, high] = [step, step + 1].map(f32::from);
        let color = if step.is_multiple_of(2) { 0xffffff } else { 0xe5483f };
        drum([low, high].map(|it| 1.5 * it), [low, high].map(|it| 1.3 - 0.1 * it), color)
    };
    let top = [drum([7.5, 8.4], [0.6, 0.6], 0xffe27a), drum([8.4, 9.3], [1.0, 0.0], 0x3a3f58)];
    join((0..5).map(ring)).with(join(top)).with(lump([0.0; 3], [3.2, 1.2, 3.0], 0x7d8498))
}

pub fn cottages() -> Lod {
    let cottage = |x: f32, height: f32, color| {
        let roof = drum([height, height + 1.1], [1.5, 0.0], 0xc9553f);
        plank([0.0, height / 2.0, 0.0], [1.8, height, 1.8], color).with(roof).at(Vec3::X * x)
    };
    let row =
        [cottage(-2.3, 2.0, 0xffe08a), cottage(0.0, 2.8, 0xffffff), cottage(2.3, 2.2, 0x9fd8f0)];
    join(row).with(plank([0.0; 3], [9.0, 0.6, 4.5], 0xb9b2a4))
}

pub fn mesa() -> Lod {
    join([
        drum([0.0, 0.3], [1.0, 0.62], 0xd98a52),
        drum([0.3, 0.55], [0.6, 0.56], 0xb9553a),
        drum([0.55, 0.66], [0.57, 0.55], 0xf0b27a),
        drum([0.66, 0.95], [0.54, 0.5], 0xc4603e),
    ])
}

pub fn cactus() -> Lod {
    let arm = |side: f32| {
        let low = 1.2 + 0.3 * side;
        let elbow = plank([0.4 * side, low, 0.0], [0.9, 0.3, 0.3], TEAM);
        elbow.with(drum([low, low + 1.0], [0.2, 0.17], TEAM).at(Vec3::X * 0.75 * side))
    };
    drum([0.0, 3.0], [0.34, 0.27], TEAM).with(pair(arm))
}

pub fn peak() -> Lod {
    drum([0.0, 0.55], [1.0, 0.42], 0x6f86b8).with(drum([0.55, 1.0], [0.43, 0.0], 0xffffff))
}

pub fn ice() -> Lod {
    let shard = |lean: f32, height| {
        drum([-0.3, height], [0.5, 0.0], TEAM).rotated(Quat::from_rotation_z(lean))
    };
    join([shard(0.0, 2.6), shard(0.5, 1.8), shard(-0.6, 1.4)])
}

pub fn igloo() -> Lod {
    let dome = Mesh::sphere_band(0.0, 1.57, 10).faceted().scaled(Vec3::splat(2.0));
    let porch = [
        slab([0.0, 0.5, 1.9], [1.4, 1.3, 1.4], 0xe6f2ff),
        plank([0.0, 0.4, 2.6], [0.8, 0.9, 0.1], 0x24305c),
    ];
    paint(dome, 0xf6fbff).with(join(porch))
}

/// In a castle's colour.
pub fn flag() -> Lod {
    rod([0.0; 3], [0.0, 2.6, 0.0], 0.05, 0xfff7e6).with(plank(
        [0.45, 2.25, 0.0],
        [0.9, 0.6, 0.05],
        TEAM,
    ))
}
