//! The models: a wooden table, plates, and one instanced wedge and topping for each dessert.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_6, TAU};

use image::{Rgba, RgbaImage};
use macroquad::color::Color;
use macroquad::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};

use super::desserts::dessert;
use super::wedge::{self, flat};
use crate::games::cake::rules::board::{CAPACITY, Kind};
use crate::stage::Texture;
use crate::stage::camera::Camera;
use crate::stage::lod::{Detail, Lod};
use crate::stage::mesh::{Mesh, Vertex};
use crate::stage::render::{Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{WHITE, mix, rgb};

pub const PLATE_RADIUS: f32 = 1.3;
const PLATE_FLOOR: f32 = 0.07;
const WHOLE_HEIGHT: f32 = 0.6;

/// How a slice stands.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    pub turn: f32,
    pub height: f32,
}

impl Pose {
    /// Slots run clockwise from the front, and rise like a spiral stair. So the step from the last
    /// to the first faces the player, and so do the cut faces of a plate with room on it.
    pub fn in_slot(plate: Vec3, slot: u8, outward: f32) -> Self {
        let turn = -FRAC_PI_6 - FRAC_PI_3 * f32::from(slot);
        let position = plate + vec3(turn.sin() * outward, PLATE_FLOOR, turn.cos() * outward);
        Self { position, turn, height: 0.38 + 0.06 * f32::from(slot) }
    }

    pub fn in_whole_cake(plate: Vec3, slot: u8) -> Self {
        Self { height: WHOLE_HEIGHT, ..Self::in_slot(plate, slot, 0.0) }
    }

    pub fn towards(self, goal: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(goal.position, share),
            turn: self.turn + (goal.turn - self.turn) * share,
            height: self.height + (goal.height - self.height) * share,
        }
    }
}

pub struct TableScene {
    pub scene: Scene,
    wood: Model,
    plate: Model,
    rim_mark: Model,
    ring: Model,
    sprinkle: Model,
    body: Model,
    /// Each kind's, made when it is first shown.
    toppings: Vec<(Kind, Model)>,
    /// Two tables at once leave out these small shadows, which cost a call for each kind.
    toppings_cast_shadows: bool,
}

impl TableScene {
    pub fn new() -> Self {
        let mut scene = Scene::new(Lighting {
            sun_direction: vec3(-0.5, 1.0, 0.42),
            sun: vec3(0.52, 0.49, 0.43),
            sky: vec3(0.58, 0.59, 0.63),
            ground: vec3(0.66, 0.58, 0.5),
            horizon: rgb(0xc98a4b),
            zenith: rgb(0xc98a4b),
            fog: None,
            shadow_centre: Vec3::ZERO,
            shadow_radius: 5.0,
        });
        let wood = scene.add_model(&Mesh::floor(6).gloss(0.1), Surface::Ground);
        scene.set_texture(wood, Texture::tiling(&planks()).seen_from_afar());
        let body = scene.add_model(&wedge::body(), Surface::Solid);
        scene.set_texture(body, Texture::tiling(&wedge::SKINS).seen_from_afar());
        Self {
            wood,
            body,
            plate: scene.add_lod_model(&Lod::new(plate), Surface::Solid),
            rim_mark: scene.add_model(&rim_mark(), Surface::Ground),
            sprinkle: scene.add_model(&Mesh::sphere(6).scaled(vec3(1.0, 1.0, 2.2)), Surface::Solid),
            ring: scene.add_model(&ring(), Surface::Glass),
            toppings: Vec::new(),
            toppings_cast_shadows: true,
            scene,
        }
    }

    /// For `tables` side by side, whose wood fills the view.
    pub fn from_above(tables: usize) -> Self {
        let mut table = Self { toppings_cast_shadows: tables == 1, ..Self::new() };
        table.scene.has_sky = false;
        table
    }

    /// An empty table, with shadows as far as `reach` from its middle.
    pub fn begin(&mut self, reach: f32) {
        self.scene.clear();
        self.scene.lighting.shadow_radius = reach;
        let table = Instance::at(Vec3::ZERO).sized(120.0);
        self.scene.place(self.wood, Instance { texture_repeats: vec2(9.0, 12.0), ..table });
    }

    pub fn add_plate(&mut self, at: Vec3) {
        self.scene.place(self.plate, Instance::at(at));
    }

    /// Gilds the rim beside a slot.
    pub fn add_rim_mark(&mut self, plate: Vec3, slot: u8) {
        let turn = Quat::from_rotation_y(Pose::in_slot(plate, slot, 0.0).turn);
        self.scene.place(self.rim_mark, Instance::at(plate).rotated(turn).glowing(0.7));
    }

    pub fn add_ring(&mut self, plate: Vec3, size: f32, color: Color) {
        let ring = Instance::at(plate + Vec3::Y * 0.03).sized(size).colored(color).glowing(1.0);
        self.scene.place(self.ring, ring);
    }

    pub fn add_sprinkle(&mut self, sprinkle: Instance) {
        self.scene.place(self.sprinkle, sprinkle);
    }

    pub fn add_slice(&mut self, kind: Kind, pose: Pose, size: f32, glow: f32) {
        let topping = self.topping(kind);
        let slice =
            Instance::at(pose.position).rotated(Quat::from_rotation_y(pose.turn)).glowing(glow);
        let scale = vec3(1.0, pose.height / wedge::HEIGHT, 1.0) * size;
        self.scene.place(self.body, wedge::skinned(Instance { scale, ..slice }, kind));
        let position = pose.position + Vec3::Y * pose.height * size;
        self.scene.place(topping, Instance { position, ..slice.sized(size) });
    }

    pub fn add_whole_cake(&mut self, kind: Kind, at: Vec3, turn: f32, size: f32, glow: f32) {
        for slot in 0..CAPACITY {
            let pose = Pose::in_whole_cake(at, slot);
            self.add_slice(kind, Pose { turn: pose.turn + turn, ..pose }, size, glow);
        }
    }

    fn topping(&mut self, kind: Kind) -> Model {
        if let Some(&(_, model)) = self.toppings.iter().find(|(known, _)| *known == kind) {
            return model;
        }
        let surface = if self.toppings_cast_shadows { Surface::Solid } else { Surface::Ground };
        let model = self.scene.add_model(&wedge::topping(dessert(kind)), surface);
        self.toppings.push((kind, model));
        model
    }
}

/// With no underside, as it is only seen from above.
fn plate(detail: Detail) -> Mesh {
    let outline = [
        [1.28, 0.09],
        [PLATE_RADIUS, 0.13],
        [1.27, 0.155],
        [1.14, 0.13],
        [1.02, PLATE_FLOOR],
        [0.9, PLATE_FLOOR],
        [0.0, PLATE_FLOOR],
    ];
    let shade = |vertex: &mut Vertex| {
        let is_well = (1.0..1.1).contains(&vertex.position.length());
        vertex.paint = if is_well { rgb(0xdfe5f0) } else { rgb(0xfbfcff) }.into();
    };
    // White on wood shows every corner, so it gets the sides of one twice as large.
    let (sides, factor) = detail.sides(2.0 * PLATE_RADIUS, 36);
    let plate = Mesh::lathe(&outline.map(Vec2::from), sides).gloss(0.7).each(shade);
    plate.scaled(vec3(factor, 1.0, factor))
}

fn rim_mark() -> Mesh {
    let outline = [(PLATE_RADIUS + 0.08, 0.1), (PLATE_RADIUS + 0.04, 0.18), (1.13, 0.15)];
    let mark = Mesh::sheet(6, 2, |step, row| {
        let (angle, (radius, height)) =
            (FRAC_PI_3 * f32::from(step) / 6.0 - FRAC_PI_6, outline[usize::from(row)]);
        Vertex::new(flat(vec2(angle.sin(), angle.cos()) * radius, height), Vec3::Y, Vec2::ZERO)
    });
    mark.painted(rgb(0xffb800))
}

/// A halo round a plate, bright at its edge and fading outward.
fn ring() -> Mesh {
    let bands = [(1.8, 0), (1.5, 120), (1.46, 255), (1.2, 255)];
    Mesh::sheet(40, 3, |step, band| {
        let (radius, alpha) = bands[usize::from(band)];
        let position = Quat::from_rotation_y(TAU * f32::from(step) / 40.0) * Vec3::Z * radius;
        Vertex { paint: [255, 255, 255, alpha], ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    })
}

/// Four planks. Every wave fits a whole number of times, so the picture tiles.
fn planks() -> RgbaImage {
    RgbaImage::from_fn(128, 512, |x, y| {
        let (along, across, plank) =
            (x as f32 / 128.0 * TAU, (y % 128) as f32 / 128.0, (y / 128) as f32);
        let bend =
            0.05 * (along + plank * 2.1).sin() + 0.025 * (along * 2.0 + across * 7.0 + plank).sin();
        let line = across + bend + plank * 0.37;
        let grain = 0.5
            + 0.16 * (line * 43.0).sin()
            + 0.1 * (line * 101.0).sin()
            + 0.2 * (line * 9.0).sin();
        let wood = mix(rgb(0xc4813f), rgb(0xdfa560), grain + 0.14 * (plank * 2.4).sin());
        let color = match y % 128 {
            0 | 127 => mix(wood, rgb(0x6b3a17), 0.55),
            1 => mix(wood, WHITE, 0.14),
            _ => wood,
        };
        Rgba(color.into())
    })
}

/// The game's picture in the menu.
pub fn poster() -> (Scene, Camera) {
    let mut table = TableScene::new();
    table.begin(6.0);
    let plates: [([f32; 2], &[Kind]); 5] = [
        ([-2.8, 0.2], &[1, 1, 2, 2, 5]),
        ([2.8, 0.2], &[7, 3, 3, 4, 4, 2]),
        ([-1.5, -2.2], &[3, 6, 6, 5, 7, 7]),
        ([1.5, -2.2], &[4, 9, 9, 1]),
        ([0.0, 0.7], &[0, 0, 0, 0, 0]),
    ];
    for (at, kinds) in plates {
        table.add_plate(flat(at.into(), 0.0));
        for (slot, &kind) in (0..).zip(kinds) {
            table.add_slice(kind, Pose::in_slot(flat(at.into(), 0.0), slot, 0.04), 1.0, 0.0);
        }
    }
    table.add_ring(vec3(0.0, 0.0, 0.7), 1.0, rgb(0xfff3b0));
    table.add_slice(0, Pose::in_slot(vec3(0.1, 0.7, 0.7), 5, 0.45), 1.0, 0.0);
    (table.scene, Camera::new(vec3(0.0, 7.2, 7.4), vec3(0.0, 0.3, -0.5), 30.0, Rect::default()))
}
