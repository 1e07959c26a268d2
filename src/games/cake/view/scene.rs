//! The models of one table, and how each is placed.

use std::f32::consts::{PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};

use super::desserts::dessert;
use super::pose::{PLATE_FLOOR, Pose, Spot};
use super::settings::{Setting, setting};
use super::wedge::{self, flat};
use super::{props, tableware};
use crate::games::cake::rules::board::{CAPACITY, Kind, PlateRules};
use crate::stage::Texture;
use crate::stage::camera::Camera;
use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::render::{Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{INK, WHITE, mix, rgb};

/// How wide one tile of a cloth's pattern is.
const CLOTH_TILE: f32 = 1.5;

pub struct TableScene {
    pub scene: Scene,
    setting: &'static Setting,
    cloth: Model,
    top: Model,
    props: [Model; 2],
    plate: Model,
    painted_plate: Model,
    hollow: Model,
    rim_mark: Model,
    dome: Model,
    guest: Model,
    ring: Model,
    sprinkle: Model,
    body: Model,
    /// Each kind's, made when it is first shown.
    toppings: Vec<(Kind, Model)>,
    /// Several tables at once leave out the props, and the toppings' shadows, which cost a call for
    /// each kind.
    is_alone: bool,
}

impl TableScene {
    pub fn new(chapter: u32, capacity: u8) -> Self {
        let setting = setting(chapter);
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
        // The cloth comes first, so that the table under it is not shaded in vain.
        let [cloth, top] = [setting.cloth(), setting.table_top()].map(|image| {
            let model = scene.add_model(&Mesh::floor(6).gloss(0.1), Surface::Ground);
            scene.set_texture(model, Texture::tiling(&image).seen_from_afar());
            model
        });
        let [plate, painted_plate] = [false, true].map(|is_painted| {
            scene.add_lod_model(&Lod::new(|it| tableware::plate(it, is_painted)), Surface::Solid)
        });
        let body = scene.add_model(&wedge::body(capacity), Surface::Solid);
        scene.set_texture(body, Texture::tiling(&wedge::SKINS).seen_from_afar());
        Self {
            setting,
            cloth,
            top,
            props: (setting.props)().map(|mesh| scene.add_model(&mesh, Surface::Solid)),
            body,
            plate,
            painted_plate,
            hollow: scene.add_model(&tableware::hollow(capacity), Surface::Ground),
            rim_mark: scene.add_model(&tableware::rim_mark(capacity), Surface::Ground),
            guest: scene.add_model(&props::guest(), Surface::Solid),
            sprinkle: scene.add_model(&Mesh::sphere(6).scaled(vec3(1.0, 1.0, 2.2)), Surface::Solid),
            ring: scene.add_model(&tableware::ring(), Surface::Glass),
            dome: scene.add_model(&tableware::dome(), Surface::Glass),
            toppings: Vec::new(),
            is_alone: true,
            scene,
        }
    }

    /// For `tables` side by side, whose top fills the view.
    pub fn seen_from_above(mut self, tables: usize) -> Self {
        (self.is_alone, self.scene.has_sky) = (tables == 1, false);
        self
    }

    /// An empty table, with shadows as far as `reach` from its middle.
    pub fn begin(&mut self, reach: f32) {
        self.scene.clear();
        self.scene.lighting.shadow_radius = reach;
        let table = Instance::at(Vec3::Y * -0.03).sized(120.0);
        self.scene.place(self.top, Instance { texture_repeats: vec2(9.0, 12.0), ..table });
    }

    /// Spreads the cloth under plates that take up `size`, and stands props round it wherever
    /// `is_free` allows.
    pub fn lay(&mut self, size: Vec2, is_free: impl Fn(Vec3) -> bool) {
        let cloth = size + 0.5;
        let (scale, texture_repeats) = (flat(cloth, 1.0), cloth / CLOTH_TILE);
        self.scene
            .place(self.cloth, Instance { scale, texture_repeats, ..Instance::at(Vec3::ZERO) });
        let (side, end) = (cloth.x / 2.0 + 1.1, cloth.y / 2.0 + 1.2);
        let [across, down] = (size * 0.26).max(Vec2::splat(1.1)).to_array();
        let places = [
            [-side, -down],
            [side, -down + 0.5],
            [side + 0.2, down + 0.3],
            [-side - 0.2, down],
            [-across, -end + 0.2],
            [across, -end + 0.3],
            [across + 0.3, end + 0.5],
            [-across, end + 0.6],
        ];
        for (index, place) in places.into_iter().enumerate() {
            let at = flat(place.into(), 0.0);
            if is_free(at) {
                self.add_prop(index, at, 1.1);
            }
        }
    }

    pub fn add_prop(&mut self, index: usize, at: Vec3, size: f32) {
        if !self.is_alone {
            return;
        }
        let turn = Quat::from_rotation_y(0.9 * index as f32 - 0.4);
        self.scene.place(self.props[index % 2], Instance::at(at).rotated(turn).sized(size));
    }

    pub fn add_plate(&mut self, spot: Spot, PlateRules { room, only, .. }: PlateRules) {
        let plate = Instance::at(spot.centre).sized(spot.size);
        for slot in (0..room).filter(|_| room < spot.capacity) {
            self.scene.place(self.hollow, plate.rotated(Quat::from_rotation_y(spot.turn(slot))));
        }
        let Some(kind) = only else {
            return self.scene.place(self.plate, plate.colored(rgb(self.setting.rim)));
        };
        self.scene.place(self.painted_plate, plate.colored(dessert(kind).icing));
        // Its picture is the dessert's topping, pressed flat: once in the middle, and round the rim.
        let motif = self.topping(kind);
        let rim = (0..10_u8).map(|step| (TAU * f32::from(step) / 10.0, 1.15, 0.15, 0.42));
        for (turn, radius, height, size) in rim.chain([(0.0, 0.0, PLATE_FLOOR + 0.02, 2.0)]) {
            let (rotation, size) = (Quat::from_rotation_y(turn), size * spot.size);
            let at =
                flat(Vec2::Y * radius, height) * spot.size - flat(wedge::TOPPING_SPOT, 0.0) * size;
            let motif_at = Instance::at(spot.centre + rotation * at).rotated(rotation).glowing(0.6);
            self.scene.place(motif, Instance { scale: vec3(size, 0.08, size), ..motif_at });
        }
    }

    /// Gilds the rim beside a slot.
    pub fn add_rim_mark(&mut self, spot: Spot, slot: u8) {
        let mark = Instance::at(spot.centre).rotated(Quat::from_rotation_y(spot.turn(slot)));
        self.scene.place(self.rim_mark, mark.sized(spot.size).glowing(0.7));
    }

    /// `lifted` runs from 0 for a lid that is on to 1 for one that is gone.
    pub fn add_dome(&mut self, spot: Spot, lifted: f32) {
        let dome = Instance::at(spot.centre + Vec3::Y * 3.5 * lifted).sized(spot.size);
        let dome = dome.rotated(Quat::from_rotation_z(0.2 * PI * lifted)).glowing(0.4);
        self.scene.place(self.dome, dome.colored(WHITE.with_alpha(1.0 - lifted * lifted)));
    }

    pub fn add_guest(&mut self, guest: Instance) {
        self.scene.place(self.guest, guest);
    }

    pub fn add_ring(&mut self, plate: Vec3, size: f32, color: Color) {
        let ring = Instance::at(plate + Vec3::Y * 0.03).sized(size).colored(color).glowing(1.0);
        self.scene.place(self.ring, ring);
    }

    pub fn add_sprinkle(&mut self, sprinkle: Instance) {
        self.scene.place(self.sprinkle, sprinkle);
    }

    pub fn add_slice(&mut self, kind: Kind, pose: Pose, glow: f32) {
        let topping = self.topping(kind);
        let rotation = Quat::from_rotation_y(pose.turn);
        let slice = Instance::at(pose.position).rotated(rotation).glowing(glow);
        let scale = vec3(1.0, pose.height / wedge::HEIGHT, 1.0) * pose.size;
        let body = Instance { scale, ..slice.colored(mix(WHITE, INK, 0.24 * pose.buried)) };
        self.scene.place(self.body, wedge::skinned(body, kind));
        // The topping shrinks about its own spot.
        let shrunk = 0.22 * pose.buried;
        let offset = rotation * flat(wedge::TOPPING_SPOT * shrunk, pose.height) * pose.size;
        let position = pose.position + offset;
        self.scene.place(topping, Instance { position, ..slice.sized(pose.size * (1.0 - shrunk)) });
    }

    pub fn add_whole_cake(&mut self, kind: Kind, spot: Spot, turn: f32, glow: f32) {
        for slot in 0..spot.capacity {
            let pose = Pose::in_whole_cake(spot, slot);
            self.add_slice(kind, Pose { turn: pose.turn + turn, ..pose }, glow);
        }
    }

    fn topping(&mut self, kind: Kind) -> Model {
        if let Some(&(_, model)) = self.toppings.iter().find(|(known, _)| *known == kind) {
            return model;
        }
        let surface = if self.is_alone { Surface::Solid } else { Surface::Ground };
        let model = self.scene.add_model(&wedge::topping(dessert(kind)), surface);
        self.toppings.push((kind, model));
        model
    }
}

/// The game's picture in the menu.
pub fn poster() -> (Scene, Camera) {
    let mut table = TableScene::new(0, CAPACITY);
    table.begin(6.0);
    let plates: [([f32; 2], &[Kind]); 5] = [
        ([-2.8, 0.2], &[1, 1, 2, 2, 5]),
        ([2.8, 0.2], &[7, 3, 3, 4, 4, 2]),
        ([-1.5, -2.2], &[3, 6, 6, 5, 7, 7]),
        ([1.5, -2.2], &[4, 9, 9, 1]),
        ([0.0, 0.7], &[0, 0, 0, 0, 0]),
    ];
    for (at, kinds) in plates {
        let spot = Spot::at(flat(at.into(), 0.0));
        table.add_plate(spot, PlateRules::plain(CAPACITY));
        for (slot, &kind) in (0..).zip(kinds) {
            let height = 0.38 + 0.06 * f32::from(slot);
            table.add_slice(kind, Pose { height, ..Pose::on_top(spot, slot, 0.04) }, 0.0);
        }
    }
    table.add_ring(vec3(0.0, 0.0, 0.7), 1.0, rgb(0xfff3b0));
    table.add_slice(0, Pose::on_top(Spot::at(vec3(0.1, 0.7, 0.7)), 5, 0.45), 0.0);
    (table.scene, Camera::new(vec3(0.0, 7.2, 7.4), vec3(0.0, 0.3, -0.5), 30.0, Rect::default()))
}
