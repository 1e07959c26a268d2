//! Each setting as a place: its light, its ground, and where its props stand.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::models::{pattern, seat_color};
use super::props;
use super::things::{to_f32, to_vec3};
use crate::games::topple::rules::Topple;
use crate::games::topple::rules::level::Setting;
use crate::sim::Seat;
use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::render::{Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{mix, rgb};

/// Past the camera's reach.
const GROUND_WIDTH: f32 = 480.0;

#[derive(Clone, Copy)]
enum Zone {
    /// Among the throwers, and so too low to hide anything.
    Field,
    Rim,
    Near,
    Far,
    Sky,
}

/// A prop, where and how often it stands, its size, and its colours.
type Scatter = (fn() -> Lod, Zone, u8, f32, &'static [u32]);

struct Place {
    name: &'static str,
    /// The horizon and the zenith.
    sky: [u32; 2],
    sun: Vec3,
    shade: Vec3,
    /// Two shades each of the land or sea, and of the floor that the blocks stand on.
    ground: [u32; 2],
    floor: [u32; 2],
    props: &'static [Scatter],
}

const MEADOW: Place = Place {
    name: "Meadow",
    sky: [0xeaf7ff, 0x8ecbff],
    sun: vec3(0.78, 0.72, 0.56),
    shade: vec3(0.46, 0.52, 0.62),
    ground: [0x7cc850, 0x6fbb48],
    floor: [0x9ad862, 0x8fd05b],
    props: &[
        (props::flower, Zone::Field, 70, 1.2, &[0xffffff, 0xffe14a, 0xff9ac1]),
        (props::tree, Zone::Near, 26, 1.1, &[0x4fae45, 0x74c442, 0x3c9a4c]),
        (props::windmill, Zone::Near, 3, 1.1, &[]),
        (props::hill, Zone::Far, 14, 24.0, &[0x6cbd57, 0x86cb5f]),
        (props::cloud, Zone::Sky, 12, 3.0, &[0xffffff]),
    ],
};

const HARBOUR: Place = Place {
    name: "Harbour",
    sky: [0xfff3dc, 0x6fbdf2],
    sun: vec3(0.8, 0.74, 0.6),
    shade: vec3(0.44, 0.52, 0.64),
    ground: [0x2fa8d8, 0x49bbe2],
    floor: [0xd9cfbb, 0xcdc1aa],
    props: &[
        (props::bollard, Zone::Rim, 28, 1.2, &[]),
        (props::boat, Zone::Near, 11, 1.0, &[0xe5483f, 0xffc531, 0x2f5fb8]),
        (props::lighthouse, Zone::Near, 2, 1.0, &[]),
        (props::cottages, Zone::Far, 7, 2.0, &[]),
        (props::cloud, Zone::Sky, 12, 3.0, &[0xffffff]),
    ],
};

const CANYON: Place = Place {
    name: "Canyon",
    sky: [0xffe3b0, 0xf79d7a],
    sun: vec3(0.86, 0.7, 0.5),
    shade: vec3(0.48, 0.44, 0.56),
    ground: [0xd9875a, 0xcf7c52],
    floor: [0xc4704e, 0xbd6949],
    props: &[
        (props::boulder, Zone::Field, 36, 0.2, &[0xb5623f, 0xf0b27a]),
        (props::cactus, Zone::Near, 18, 1.2, &[0x4c9a55, 0x63ad58]),
        (props::boulder, Zone::Near, 14, 1.8, &[0xb5623f, 0xc9774a]),
        (props::mesa, Zone::Far, 15, 14.0, &[]),
        (props::cloud, Zone::Sky, 7, 3.0, &[0xffe9d6]),
    ],
};

const GLACIER: Place = Place {
    name: "Glacier",
    sky: [0xf3e9ff, 0x7d93e8],
    sun: vec3(0.58, 0.54, 0.48),
    shade: vec3(0.46, 0.52, 0.7),
    ground: [0xf2f7ff, 0xe2ecfb],
    floor: [0x8fbde6, 0x86b4e0],
    props: &[
        (props::boulder, Zone::Field, 30, 0.25, &[0xffffff]),
        (props::pine, Zone::Near, 22, 1.1, &[0xffffff]),
        (props::ice, Zone::Near, 12, 1.3, &[0x9fe3ff, 0xbfeeff]),
        (props::igloo, Zone::Near, 3, 1.0, &[]),
        (props::peak, Zone::Far, 16, 19.0, &[]),
    ],
};

fn place(setting: Setting) -> &'static Place {
    [&MEADOW, &HARBOUR, &CANYON, &GLACIER][setting as usize]
}

pub fn name(setting: Setting) -> &'static str {
    place(setting).name
}

pub struct Scenery {
    placed: Vec<(Model, Instance)>,
    centre: Vec3,
    /// How far from there the sea begins.
    shore: Option<f32>,
    pub dust: Color,
}

/// The middle of the field, how far its blocks reach, and how far its throwers' eyes do.
pub fn extent(rules: &Topple) -> (Vec3, f32, f32) {
    let field = &rules.field;
    let centre =
        if field.castles.is_empty() { to_vec3(field.foot(Seat::First, 0)) } else { Vec3::ZERO };
    let out = |point| (to_vec3(point) - centre).with_y(0.0).length();
    let ring = field.castles.first().map_or(0.0, |castle| out(castle.position));
    let eyes = (0..field.stops().min(3)).map(|stop| out(field.stance(Seat::First, stop).eye));
    (centre, ring + to_f32(field.radius), eyes.fold(0.0, f32::max))
}

impl Scenery {
    /// With the scene that it is in.
    pub fn new(rules: &Topple) -> (Self, Scene) {
        let (place, (centre, blocks, eyes)) = (place(rules.level.setting), extent(rules));
        let height = to_f32(rules.field.height);
        let mut scene = Scene::new(Lighting {
            sun_direction: vec3(-0.55, 0.8, 0.5),
            sun: place.sun,
            sky: place.shade,
            ground: vec3(0.5, 0.46, 0.42),
            horizon: rgb(place.sky[0]),
            zenith: rgb(place.sky[1]),
            fog: Some([eyes + blocks + 12.0, 230.0]),
            shadow_centre: centre + Vec3::Y * height * 0.25,
            shadow_radius: vec2(blocks + 6.0, height * 0.75).length(),
        });
        let has_sea = rules.level.setting == Setting::Harbour;
        let floor = if has_sea { (blocks + 8.0).max(eyes * 0.9) } else { blocks + 2.5 };
        let dust = mix(rgb(place.floor[0]), rgb(0xfff8ec), 0.65);
        let mut scenery =
            Self { placed: Vec::new(), centre, shore: has_sea.then_some(floor), dust };
        scenery.lay_ground(&mut scene, place, floor);
        let mut rng = fastrand::Rng::with_seed(rules.level.blocks.len() as u64);
        for &(prop, zone, count, size, colors) in place.props {
            let model = scene.add_lod_model(&prop().gloss(0.1), Surface::Ground);
            let first = rng.f32();
            for index in 0..count {
                let [distance, lift, stray] = match zone {
                    Zone::Field => [floor + 0.5 + 12.0 * rng.f32(), 0.0, rng.f32()],
                    Zone::Rim => [floor - 0.6, 0.0, 0.0],
                    Zone::Near => [eyes + 6.0 + 20.0 * rng.f32(), -0.2, 0.6 * rng.f32()],
                    Zone::Far => [eyes + 55.0 + 25.0 * rng.f32(), -0.3, 0.7 * rng.f32()],
                    Zone::Sky => [eyes + 70.0, 15.0 + 22.0 * rng.f32(), rng.f32()],
                };
                let bearing = (f32::from(index) + first + stray) / f32::from(count) * TAU;
                let position = centre + Quat::from_rotation_y(bearing) * vec3(0.0, lift, -distance);
                let instance = Instance::at(position)
                    .rotated(Quat::from_rotation_y(bearing + stray))
                    .sized(size * (0.85 + 0.5 * stray))
                    .colored(rgb(rng.choice(colors).copied().unwrap_or(0xffffff)))
                    .glowing(if matches!(zone, Zone::Sky) { 0.6 } else { 0.0 });
                scenery.placed.push((model, instance));
            }
        }
        scenery.mark_castles(&mut scene, rules);
        (scenery, scene)
    }

    fn lay_ground(&mut self, scene: &mut Scene, place: &Place, radius: f32) {
        let drop = if self.shore.is_some() { 0.3 } else { 0.05 };
        let outline = [vec2(radius, -drop), vec2(radius, 0.0), vec2(radius, 0.0), Vec2::ZERO];
        let disc =
            Mesh::lathe(&outline, 56).each(|it| it.uv = vec2(it.position.x, it.position.z) / 4.0);
        let floor = scene.add_model(&disc.gloss(0.1), Surface::Ground);
        let square = |at: Vec2| usize::from((at.x < 0.5) != (at.y < 0.5));
        scene.set_texture(floor, pattern(|at| rgb(place.floor[square(at)])));
        let land = scene.add_model(&Mesh::floor(12).gloss(0.1), Surface::Ground);
        let patches = |at: Vec2| {
            let Vec2 { x, y } = at * TAU;
            let level = (x + 1.3 * y.sin()).sin() * (2.0 * y + x.cos()).sin();
            mix(rgb(place.ground[0]), rgb(place.ground[1]), (level * 4.0).clamp(0.0, 1.0))
        };
        scene.set_texture(land, pattern(patches));
        let wide = Instance::at(self.centre - Vec3::Y * drop).sized(GROUND_WIDTH);
        self.placed.push((floor, Instance::at(self.centre)));
        self.placed
            .push((land, Instance { texture_repeats: Vec2::splat(GROUND_WIDTH / 12.0), ..wide }));
    }

    fn mark_castles(&mut self, scene: &mut Scene, rules: &Topple) {
        let ring = scene.add_model(&Mesh::ring(0.93, 40).gloss(0.1), Surface::Ground);
        let flag = scene.add_lod_model(&props::flag().gloss(0.1), Surface::Ground);
        let radius = to_f32(rules.field.radius) + 0.8;
        for (seat, castle) in rules.seats().zip(&rules.field.castles) {
            let (foot, color) = (to_vec3(castle.position), seat_color(seat));
            self.placed
                .push((ring, Instance::at(foot + Vec3::Y * 0.03).sized(radius).colored(color)));
            let side = foot.normalize_or_zero().cross(Vec3::Y) * radius;
            self.placed
                .extend([side, -side].map(|it| (flag, Instance::at(foot + it).colored(color))));
        }
    }

    pub fn add_to(&self, scene: &mut Scene) {
        self.placed.iter().for_each(|&(model, instance)| scene.place(model, instance));
    }

    /// The rules' ground has no end, so what rolls off a quay is lowered into the sea here.
    pub fn sunk(&self, position: Vec3) -> Vec3 {
        let beyond =
            self.shore.map_or(0.0, |it| (position - self.centre).with_y(0.0).length() - it);
        position - Vec3::Y * 0.3 * beyond.max(0.0).powi(2)
    }
}
