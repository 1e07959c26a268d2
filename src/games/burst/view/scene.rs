//! The arena and all that is in it, in 3D.

use std::f32::consts::FRAC_PI_2;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use super::lens;
use super::textures::Slot;
use crate::games::burst::rules::aim::Sight;
use crate::games::burst::rules::components::{Ball, BallColor, Body, Cube, Fragment, Thrower};
use crate::games::burst::rules::level::Level;
use crate::games::burst::rules::{MAX_THROWERS, flight, hits, throw};
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::sim::math::{Fx, FxVec, fx};
use crate::sim::{Id, TICKS_PER_SECOND, World};
use crate::stage::Texture;
use crate::stage::camera::Camera;
use crate::stage::mesh::Mesh;
use crate::stage::motion::{Corrections, Place, to_vec3};
use crate::stage::render::{Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{CORAL, INK, TEAL, WHITE, rgb};

const SKY: Color = rgb(0xcfe9ff);
const WALL: Color = rgb(0x9db8dc);
const WALL_HEIGHT: f32 = 5.2;
/// The width of one repeat of the floor's texture.
const FLOOR_TILE: f32 = 4.0;
const FRAGMENT_COLORS: [Color; Fragment::SHADES as usize] =
    [rgb(0xffd23f), rgb(0xffa62b), rgb(0xff7f2a), rgb(0xffe58a)];

/// For each seat, the bands round its balls, by their latitudes.
pub const PATTERNS: [(&[(f32, f32)], Color); MAX_THROWERS] = [
    (&[], WHITE),
    (&[(-0.24, 0.24)], WHITE),
    (&[(-0.6, -0.3), (0.3, 0.6)], INK),
    (&[(-0.3, 0.3)], INK),
];

pub fn ball_color(color: BallColor) -> Color {
    match color {
        BallColor::Coral => CORAL,
        BallColor::Teal => TEAL,
        BallColor::Yellow => rgb(0xffe14a),
    }
}

pub struct ArenaScene {
    pub scene: Scene,
    level: Level,
    floor: Model,
    walls: Model,
    cube: Model,
    fragment: Model,
    /// Each seat's has its own pattern, as players may pick one colour.
    balls: [Model; MAX_THROWERS],
    ring: Model,
    glow: Model,
    corrections: Corrections,
    /// No rule depends on fragments, so reduced motion leaves them out.
    pub shows_fragments: bool,
}

/// Half the arena's width, its back and its front.
fn extent(level: &Level) -> [f32; 3] {
    [level.arena.half_width, level.arena.back, level.arena.front].map(Fx::to_num::<f32>)
}

fn lighting(level: &Level) -> Lighting {
    let [half_width, back, front] = extent(level);
    let depth = front - back;
    Lighting {
        sun_direction: vec3(0.72, 0.7, 0.42),
        sun: vec3(0.98, 0.9, 0.72),
        sky: vec3(0.42, 0.5, 0.62),
        ground: vec3(0.72, 0.66, 0.6),
        horizon: SKY,
        zenith: rgb(0x9fd2ff),
        fog: Some([depth * 0.55, depth * 2.6]),
        shadow_centre: vec3(0.0, 0.0, back + depth * 0.42),
        shadow_radius: vec2(half_width, depth * 0.42).length(),
    }
}

fn walls(level: &Level) -> Mesh {
    let [half_width, back, front] = extent(level);
    // Along x, with its inner face at z = 0, in panels under a rail.
    let wall = |length: f32| {
        let count = (length / 4.0).round();
        let panel =
            |index: u8| {
                let x = ((f32::from(index) + 0.5) / count - 0.5) * length;
                Mesh::rounded_box(vec3(length / count + 0.08, WALL_HEIGHT + 0.4, 0.8), 0.1)
                    .at(vec3(x, WALL_HEIGHT / 2.0 - 0.2, -0.4))
            };
        let rail = |height: f32, y: f32| {
            Mesh::rounded_box(vec3(length + 1.6, height, 1.1), 0.16).at(vec3(0.0, y, -0.4))
        };
        let panels =
            (0..count as u8).map(panel).fold(Mesh::default(), Mesh::with).painted(WALL).gloss(0.15);
        panels
            .with(rail(0.45, WALL_HEIGHT).painted(rgb(0xeef5ff)))
            .with(rail(0.9, 0.0).painted(rgb(0x7f98bd)))
    };
    let side = |sign: f32| {
        let turned = wall(front - back).rotated(Quat::from_rotation_y(-sign * FRAC_PI_2));
        turned.at(vec3(sign * half_width, 0.0, (front + back) / 2.0))
    };
    wall(2.0 * half_width + 0.6).at(Vec3::Z * back).with(side(-1.0)).with(side(1.0))
}

impl ArenaScene {
    pub fn new(level: &Level) -> Self {
        let mut scene = Scene::new(lighting(level));
        let ball = Mesh::sphere(28).gloss(0.9);
        let band = |&(from, to): &(f32, f32), color| {
            Mesh::sphere_band(from, to, 28).scaled(Vec3::splat(1.02)).painted(color).gloss(0.9)
        };
        let balls = PATTERNS.map(|(bands, color)| {
            bands.iter().fold(ball.clone(), |ball, limits| ball.with(band(limits, color)))
        });
        let mut arena = Self {
            cube: scene.add_model(&Mesh::rounded_box(Vec3::ONE, 0.08).gloss(0.6), Surface::Solid),
            fragment: scene
                .add_model(&Mesh::rounded_box(Vec3::ONE, 0.12).gloss(0.6), Surface::Solid),
            balls: balls.map(|mesh| scene.add_model(&mesh, Surface::Solid)),
            floor: scene.add_model(&Mesh::floor(8).gloss(0.12), Surface::Ground),
            walls: scene.add_model(&walls(level), Surface::Ground),
            ring: scene.add_model(&Mesh::ring(0.74, 40), Surface::Glass),
            glow: scene.add_model(&Mesh::sphere(20), Surface::Glass),
            scene,
            level: level.clone(),
            corrections: Corrections::default(),
            shows_fragments: true,
        };
        Slot::ALL
            .into_iter()
            .for_each(|slot| arena.set_texture(slot, Texture::tiling(&slot.checker())));
        arena
    }

    fn textured(&self, slot: Slot) -> Model {
        match slot {
            Slot::Cube => self.cube,
            Slot::Floor => self.floor,
        }
    }

    pub fn set_texture(&mut self, slot: Slot, texture: Texture) {
        self.scene.set_texture(self.textured(slot), texture);
    }

    pub fn texture(&self, slot: Slot) -> Option<&Texture> {
        self.scene.texture(self.textured(slot))
    }

    pub fn observe(&mut self, world: &World) {
        let mut bodies = world.ecs.query::<(&Id, &Body)>();
        let places = |body: &Body| [body.previous, body.position].map(|it| Place::at(to_vec3(it)));
        self.corrections.observe(bodies.iter().map(|(id, body)| (*id, places(body))));
    }

    pub fn forget_motion(&mut self) {
        self.corrections = Corrections::default();
    }

    /// Starts a frame with the arena and the world's entities.
    pub fn begin(&mut self, world: &World, blend: f32) {
        let Self { scene, corrections, level, .. } = self;
        scene.clear();
        let [half_width, back, front] = extent(level);
        // Well past the front, which a tall screen looks down on.
        let size = vec2(2.0 * half_width, front - back + 12.0);
        let floor = Instance::at(vec3(0.0, 0.0, back + size.y / 2.0));
        scene.place(
            self.floor,
            Instance {
                scale: vec3(size.x, 1.0, size.y),
                texture_repeats: size / FLOOR_TILE,
                ..floor
            },
        );
        scene.place(self.walls, Instance::at(Vec3::ZERO));

        let placed = |id: &Id, body: &Body| {
            let place = Place::at(to_vec3(body.previous).lerp(to_vec3(body.position), blend));
            Instance::at(corrections.ease(*id, place, blend).position)
        };
        for (id, body, _) in &mut world.ecs.query::<(&Id, &Body, &Cube)>() {
            scene.place(self.cube, placed(id, body));
        }
        for (id, body, ball) in &mut world.ecs.query::<(&Id, &Body, &Ball)>() {
            let instance =
                placed(id, body).sized(Ball::RADIUS.to_num()).colored(ball_color(ball.color));
            let roll = Quat::from_rotation_x(instance.position.z * 1.2)
                * Quat::from_rotation_z(-instance.position.x * 1.2);
            scene.place(self.balls[ball.seat.index()], instance.rotated(roll));
        }
        if !self.shows_fragments {
            return;
        }
        for (id, body, fragment) in &mut world.ecs.query::<(&Id, &Body, &Fragment)>() {
            let age = f32::from(fragment.age_ticks) - 1.0 + blend;
            let turn = Vec3::from(fragment.spin.map(f32::from)) * age / TICKS_PER_SECOND as f32;
            let instance =
                placed(id, body).sized(fragment.size(Fx::from_num(age)).to_num::<f32>().max(0.001));
            let color = FRAGMENT_COLORS[usize::from(fragment.shade)];
            scene.place(
                self.fragment,
                instance.rotated(Quat::from_scaled_axis(turn)).colored(color),
            );
        }
    }

    pub fn add_floor_ring(&mut self, world: &World, camera: &Camera, crosshair: Vec2) {
        let mut cubes = world.ecs.query::<&Body>().with::<&Cube>();
        let cubes = cubes.iter().map(|cube| to_vec3(cube.position));
        let point = lens::floor_point(&self.level, cubes, camera.ray(crosshair));
        // It is seen from low down, so a round one would be a thin line.
        let ring = Instance {
            scale: vec3(0.5, 1.0, lens::RING_DEPTH),
            ..Instance::at(point + Vec3::Y * 0.03)
        };
        self.scene.place(self.ring, ring.colored(WHITE.with_alpha(0.9)).glowing(1.0));
    }

    /// A ball of light.
    pub fn add_glow(&mut self, centre: Vec3, radius: f32, color: Color) {
        self.scene.place(self.glow, Instance::at(centre).sized(radius).colored(color).glowing(1.0));
    }

    /// The ball in the hand and, while it charges, the flight that the rules would give it.
    pub fn add_throw(&mut self, world: &World, sight: &Sight, hand: Vec3, thrower: &Thrower) {
        let charge = f32::from(thrower.charge_ticks) / f32::from(FULL_CHARGE_TICKS);
        let held =
            Instance::at(hand).sized(0.13 + 0.1 * charge).rotated(Quat::from_rotation_z(0.5));
        self.scene.place(
            self.balls[thrower.seat.index()],
            held.colored(ball_color(thrower.color)).glowing(0.3 * charge),
        );
        if thrower.charge_ticks == 0 {
            return;
        }
        let mut cubes = world.ecs.query::<&Body>().with::<&Cube>();
        let mut ball = throw::launch(sight, thrower.charge_ticks);
        for tick in 1..flight::BALL_LIFE_TICKS {
            let contact = flight::fly(&mut ball, Ball::RADIUS, &self.level.arena);
            let is_hit =
                |point: &FxVec| cubes.iter().any(|cube| hits::touches(cube.position, *point));
            if let Some(end) = hits::sweep(&ball)
                .find(is_hit)
                .or((contact.impact > fx!(0)).then_some(ball.position))
            {
                return self.add_glow(
                    to_vec3(end),
                    Ball::RADIUS.to_num::<f32>() * 0.8,
                    ball_color(thrower.color).with_alpha(0.6),
                );
            }
            if tick % 2 == 0 {
                let distance = to_vec3(ball.position - sight.eye).length();
                self.add_glow(
                    to_vec3(ball.position),
                    0.012 + 0.003 * distance,
                    WHITE.with_alpha(0.55),
                );
            }
        }
    }
}
