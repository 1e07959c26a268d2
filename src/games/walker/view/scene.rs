//! The 3D picture of the world: the cube, and everything that stands on it.

use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3, vec2, vec3};

use super::battle::team_color;
use super::orbit::Orbit;
use super::poses::Poses;
use super::scenery::Look;
use super::space::{self, CUBE_HEIGHT, Footing};
use super::{animals, plants, props};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::{Character, Class, Item, Trader};
use crate::games::walker::rules::components::{
    Activity, Cube, Merchant, Phase, Place, Team, Turn, Unit,
};
use crate::games::walker::rules::grid::Face;
use crate::games::walker::rules::orders::Squad;
use crate::sim::{Id, World};
use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::render::{Glow, Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{INK, WHITE, mix, rgb};

/// With its hat on, and in a cheer.
const ANIMAL_HEIGHT: f32 = 1.6;

/// What markers and effects are made of, in the order of drawing.
#[derive(Clone, Copy)]
pub struct Glass {
    mote: Model,
    pub square: Model,
    pub hatching: Model,
    pub frame: Model,
    pub ring: Model,
    pub ball: Model,
}

/// The moment that is drawn.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub world: &'a World,
    pub board: &'a Board,
    pub blend: f32,
    /// In seconds: since the match began, and since the last frame.
    pub time: f32,
    pub delta: f32,
    /// For reduced motion, under which `time` stands still too.
    pub is_calm: bool,
}

impl Moment<'_> {
    /// The world stops at the end, though in real time much is then in mid-air.
    pub fn is_over(&self) -> bool {
        matches!(Turn::of(self.world).phase, Phase::Over(_))
    }
}

pub struct Diorama {
    pub scene: Scene,
    pub glass: Glass,
    pub arrow: Model,
    pub flag: Model,
    pub star: Model,
    pub look: &'static Look,
    /// Where each unit was drawn, by number.
    pub footings: Vec<Footing>,
    turn: Quat,
    /// Where the camera is, in the cube's own space.
    eye: Vec3,
    half_size: f32,
    /// The plants and the terrain of each of [`Face::ALL`].
    ground: [[Model; 6]; 2],
    /// Each is made when it is first seen, as a draft can bring in any.
    characters: Vec<(Character, Model)>,
    crown: Model,
    /// The units that began with more than twice their character's health.
    kings: Squad,
    /// By [`Trader`], [`Cube`] and [`Item`].
    merchants: [Model; 2],
    cubes: [Model; 4],
    pub items: [Model; 3],
    poses: Poses,
}

impl Diorama {
    pub fn new(board: &Board, look: &'static Look) -> Self {
        let mut scene = Scene::new(Lighting {
            sun_direction: vec3(-0.35, 0.85, 0.62),
            sun: vec3(0.56, 0.53, 0.46),
            sky: vec3(0.56, 0.58, 0.66),
            ground: vec3(0.46, 0.44, 0.56),
            horizon: rgb(look.sky[1]),
            zenith: rgb(look.sky[0]),
            fog: None,
            shadow_centre: Vec3::ZERO,
            shadow_radius: f32::from(board.grid.size) * 0.87 + 1.5,
        });
        let mut solid = |shape: Lod| scene.add_lod_model(&shape, Surface::Solid);
        let merchants = [Trader::Merchant, Trader::Nai].map(animals::merchant).map(&mut solid);
        let [boxy, tree, rock] =
            [Cube::Crate, Cube::Tree, Cube::Rock].map(|it| solid(props::cube(it, look)));
        let [crown, flag] = [props::crown(), props::flag()].map(solid);
        let kings =
            board.pieces.iter().filter(|it| it.stats.max_hp > 2 * it.unit.character.profile().hp);

        let mut shadowless = |shape: Lod| scene.add_lod_model(&shape, Surface::Ground);
        let items = [Item::Coin, Item::Potion, Item::Book].map(props::item).map(&mut shadowless);
        let [arrow, star] = [props::arrow(), props::star()].map(&mut shadowless);
        let plants = plants::small(board.grid, look).map(shadowless);
        let terrain = Face::ALL
            .map(|it| scene.add_model(&props::terrain(board.grid, it, look), Surface::Ground));
        let [mote, square, hatching, frame, ring] = [
            props::mote(),
            Mesh::tile(),
            props::hatching(),
            props::frame(0.07),
            Mesh::ring(0.78, 24),
        ]
        .map(|mesh| scene.add_model(&mesh, Surface::Glass));
        let ball = Lod::new(|detail| Mesh::sphere(if detail.pixels(1.0) < 40.0 { 6 } else { 8 }));
        let ball = scene.add_lod_model(&ball, Surface::Glass);
        Self {
            scene,
            glass: Glass { mote, square, hatching, frame, ring, ball },
            arrow,
            flag,
            star,
            look,
            footings: board.pieces.iter().map(|piece| Footing::top(board, piece.tile)).collect(),
            turn: Quat::IDENTITY,
            eye: Vec3::ZERO,
            half_size: f32::from(board.grid.size) / 2.0,
            ground: [plants, terrain],
            characters: Vec::new(),
            crown,
            kings: Squad::of(kings.map(|it| it.unit.number)),
            merchants,
            cubes: [boxy, tree, rock, boxy],
            items,
            poses: Poses::default(),
        }
    }

    /// Places an instance that is given in the cube's own space.
    pub fn put(&mut self, model: Model, instance: Instance) {
        let (position, rotation) = (self.turn * instance.position, self.turn * instance.rotation);
        self.scene.place(model, Instance { position, rotation, ..instance });
    }

    /// Whether the cube hides all of something that stands there, up to `height` and a tile wide.
    fn hides(&self, footing: Footing, height: f32) -> bool {
        let (top, turn) = (footing.raised(height).point, footing.rotation());
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        // The cube is convex, so what hides the corners hides what is between them.
        (self.eye - footing.point).dot(footing.up) < 0.0
            && corners.into_iter().all(|[x, z]| {
                let corner = top + turn * vec3(x, 0.0, z) * 0.5;
                space::is_behind_cube(corner, self.eye, self.half_size - 0.05)
            })
    }

    /// Lays a flat marker on the ground.
    pub fn mark(&mut self, model: Model, footing: Footing, size: f32, color: Color) {
        if (self.eye - footing.point).dot(footing.up) < 0.0 {
            return;
        }
        let flat = Instance::at(footing.raised(0.02).point).rotated(footing.rotation());
        self.put(model, flat.sized(size).colored(color).glowing(1.0));
    }

    pub fn spark(&mut self, point: Vec3, radius: f32, color: Color) {
        self.put(self.glass.ball, Instance::at(point).sized(radius).colored(color).glowing(1.0));
    }

    /// Starts the picture afresh. `flinch` says how recently a unit was hit, from 1 down to 0.
    pub fn build(&mut self, moment: Moment, orbit: &Orbit, flinch: impl Fn(u8) -> f32) {
        self.scene.clear();
        (self.turn, self.eye) = (orbit.turn, orbit.turn.inverse() * orbit.camera.eye);
        self.add_sky(orbit, moment.time);
        self.add_ground();
        self.add_cubes(moment);
        self.add_items(moment);
        for (&id, merchant, place, activity) in
            &mut moment.world.ecs.query::<(&Id, &Merchant, &Place, &Activity)>()
        {
            let (footing, pose) = self.poses.pose(id, place.0, activity, moment, orbit);
            if *activity != Activity::Fallen && !self.hides(footing, ANIMAL_HEIGHT) {
                self.put(self.merchants[merchant.trader as usize], pose);
            }
        }
        let (phase, is_over) = (Turn::of(moment.world).phase, moment.is_over());
        for (&id, unit, place, activity) in
            &mut moment.world.ecs.query::<(&Id, &Unit, &Place, &Activity)>()
        {
            if *activity == Activity::Fallen
                || (is_over && !moment.board.piece(unit.number).is_standing())
            {
                continue;
            }
            let activity = if is_over { &Activity::Idle } else { activity };
            let (footing, mut pose) = self.poses.pose(id, place.0, activity, moment, orbit);
            self.footings[usize::from(unit.number)] = footing;
            let stature = self.stature(unit);
            pose.scale *= stature;
            if stature == 1.0
                && self.hides(Footing { point: pose.position, ..footing }, ANIMAL_HEIGHT)
            {
                continue;
            }
            if matches!(phase, Phase::Over(ending) if ending.winner() == Some(unit.team))
                && !moment.is_calm
            {
                let cheer = (moment.time * 5.0 + f32::from(unit.number)).sin().max(0.0);
                pose.position += footing.up * cheer * 0.22;
            }
            let flinch = flinch(unit.number);
            if !moment.is_calm {
                pose.rotation *= Quat::from_rotation_z((flinch * 16.0).sin() * flinch * 0.35);
            }
            let color = mix(team_color(unit.team), WHITE, flinch);
            let model = self.character(unit.character);
            self.put(model, pose.colored(color).glowing(flinch));
            if self.kings.has(unit.number) {
                self.put(self.crown, pose);
            }
            self.add_base(unit.team, footing, moment.time);
        }
    }

    /// A boss is larger than the rest.
    pub fn stature(&self, unit: &Unit) -> f32 {
        match unit.class {
            Class::Dragon => 1.75,
            _ if self.kings.has(unit.number) => 1.4,
            _ => 1.0,
        }
    }

    fn character(&mut self, character: Character) -> Model {
        let known =
            self.characters.iter().find(|(it, _)| *it == character).map(|(_, model)| *model);
        known.unwrap_or_else(|| {
            let model = self.scene.add_lod_model(&animals::character(character), Surface::Solid);
            self.characters.push((character, model));
            model
        })
    }

    fn add_ground(&mut self) {
        let [plants, terrain] = self.ground;
        for ((face, plants), terrain) in Face::ALL.into_iter().zip(plants).zip(terrain) {
            let up = space::normal(face);
            // A face that has only just turned away still shows its rim and its tallest plants.
            if (self.eye - up * self.half_size).normalize().dot(up) > -0.25 {
                [plants, terrain].into_iter().for_each(|it| self.put(it, Instance::at(Vec3::ZERO)));
            }
        }
    }

    /// Blue stands in a ring and red in a diamond, so colour is not the only cue.
    fn add_base(&mut self, team: Team, footing: Footing, time: f32) {
        let (model, size, angle) = match team {
            Team::Blue => (self.glass.ring, 0.43, 0.0),
            Team::Red => (self.glass.frame, 0.7, PI / 4.0),
        };
        let base = Instance::at(footing.raised(0.03).point).colored(team_color(team)).glowing(1.0);
        let base = base.rotated(footing.rotation() * Quat::from_rotation_y(angle));
        for scale in [1.0, 0.88] {
            self.put(model, base.sized(size * scale * (1.0 + 0.04 * (time * 3.0).sin())));
        }
    }

    fn add_cubes(&mut self, Moment { world, board, blend, .. }: Moment) {
        for (&look, &Place(tile), activity) in &mut world.ecs.query::<(&Cube, &Place, &Activity)>()
        {
            let start = Footing::ground(board.grid, tile);
            let footing = space::hop(board.grid, tile, activity, blend)
                .map_or(start, |(to, progress)| {
                    start.towards(Footing::ground(board.grid, to), progress)
                });
            if self.hides(footing, CUBE_HEIGHT + 0.06) {
                continue;
            }
            let rotation = Quat::from_rotation_arc(start.up, footing.up) * start.rotation();
            let color = rgb(if look == Cube::Conjured { 0xc9a2ff } else { 0xdc9f5c });
            let cube = Instance::at(footing.point).rotated(rotation).colored(color);
            self.put(self.cubes[look as usize], cube);
        }
    }

    fn add_items(&mut self, Moment { world, board, time, .. }: Moment) {
        for (&item, &Place(tile)) in &mut world.ecs.query::<(&Item, &Place)>() {
            let (ground, phase) =
                (Footing::ground(board.grid, tile), time * 2.0 + f32::from(tile.0));
            if self.hides(ground, CUBE_HEIGHT) {
                continue;
            }
            let spin =
                ground.rotation() * Quat::from_rotation_y(phase) * Quat::from_rotation_x(0.35);
            let floating = Instance::at(ground.raised(0.36 + 0.05 * phase.sin()).point);
            self.put(self.items[item as usize], floating.rotated(spin).glowing(0.35));
            let shadow = Instance::at(ground.point).rotated(ground.rotation());
            let shadow = Instance { scale: vec3(0.19, 0.03, 0.19), ..shadow };
            self.put(self.glass.ball, shadow.colored(INK.with_alpha(0.2)).glowing(1.0));
        }
    }

    /// Motes and a glow, far behind the cube and fixed to the screen.
    fn add_sky(&mut self, orbit: &Orbit, time: f32) {
        let (camera, distance) = (&orbit.camera, 8.0 * orbit.radius);
        let back = (camera.eye - camera.target).normalize();
        let (centre, color) = (-back * 2.0 * orbit.radius, rgb(self.look.sky[2]).with_alpha(0.75));
        self.scene.glow = Some(Glow { centre, radius: 3.6 * orbit.radius, color });
        let facing = Quat::from_rotation_arc(Vec3::Z, back);
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..70 {
            let (motes, start) = (&self.look.motes, vec2(rng.f32(), rng.f32()));
            let drifted = start + motes.drift * vec2(0.5, 1.0) * time * (0.6 + start.y);
            let place = (drifted - drifted.floor() - 0.5) * vec2(4.0, 2.0) * camera.spread;
            let ray = (Vec3::X * place.x + back.cross(Vec3::X) * place.y - back) * distance;
            let twinkle = 0.55 + 0.35 * (time * (0.5 + rng.f32()) + start.x * 90.0).sin();
            let size = (0.002 + 0.004 * rng.f32().powi(2)) * motes.size * camera.spread * distance;
            let mote = Instance::at(camera.eye + ray).rotated(facing).sized(size).glowing(1.0);
            self.scene.place(self.glass.mote, mote.colored(rgb(motes.color).with_alpha(twinkle)));
        }
    }
}
