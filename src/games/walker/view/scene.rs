//! The 3D picture of the world: the cube, and everything that stands on it.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3, vec3};

use super::battle::team_color;
use super::orbit::Orbit;
use super::space::{self, CUBE_HEIGHT, Footing};
use super::{animals, props};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::{Item, Trader};
use crate::games::walker::rules::combat::{FALL_TICKS, WIND_UP_TICKS};
use crate::games::walker::rules::components::{
    Activity, Cube, Merchant, Phase, Place, Team, Turn, Unit,
};
use crate::games::walker::rules::grid::{Face, Tile};
use crate::sim::{Id, World};
use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::motion::approach;
use crate::stage::render::{Glow, Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{INK, WHITE, mix, rgb};

const ANIMAL_SIZE: f32 = 1.04;
/// With its hat on, and in a cheer.
const ANIMAL_HEIGHT: f32 = 1.6;

/// What markers and effects are made of, in the order of drawing.
#[derive(Clone, Copy)]
pub struct Glass {
    star: Model,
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

pub struct Diorama {
    pub scene: Scene,
    pub glass: Glass,
    pub arrow: Model,
    /// Where each unit was drawn, by number.
    pub footings: Vec<Footing>,
    turn: Quat,
    /// Where the camera is, in the cube's own space.
    eye: Vec3,
    half_size: f32,
    /// The plants and the terrain of each of [`Face::ALL`].
    ground: [[Model; 6]; 2],
    /// By unit number, [`Trader`], [`Cube`] and [`Item`].
    units: Vec<Model>,
    merchants: [Model; 2],
    cubes: [Model; 4],
    items: [Model; 3],
    /// Which way each animal looks. It turns smoothly, which the rules know nothing of.
    gazes: BTreeMap<Id, Vec3>,
}

impl Diorama {
    pub fn new(board: &Board) -> Self {
        let mut scene = Scene::new(Lighting {
            sun_direction: vec3(-0.35, 0.85, 0.62),
            sun: vec3(0.56, 0.53, 0.46),
            sky: vec3(0.56, 0.58, 0.66),
            ground: vec3(0.46, 0.44, 0.56),
            horizon: rgb(0x2f2468),
            zenith: rgb(0x0e1033),
            fog: None,
            shadow_centre: Vec3::ZERO,
            shadow_radius: f32::from(board.grid.size) * 0.87 + 1.5,
        });
        let mut solid = |shape: Lod| scene.add_lod_model(&shape, Surface::Solid);
        let mut units: Vec<Model> = Vec::new();
        for character in board.pieces.iter().map(|piece| piece.unit.character) {
            let first = board.pieces.iter().position(|twin| twin.unit.character == character);
            let shared = first.and_then(|first| units.get(first).copied());
            units.push(shared.unwrap_or_else(|| solid(animals::character(character))));
        }
        let merchants = [Trader::Merchant, Trader::Nai].map(animals::merchant).map(&mut solid);
        let [boxy, tree, rock] = [Cube::Crate, Cube::Tree, Cube::Rock].map(props::cube).map(solid);

        let mut shadowless = |shape: Lod| scene.add_lod_model(&shape, Surface::Ground);
        let items = [Item::Coin, Item::Potion, Item::Book].map(props::item).map(&mut shadowless);
        let arrow = shadowless(props::arrow());
        let plants = props::plants(board.grid).map(shadowless);
        let terrain =
            Face::ALL.map(|it| scene.add_model(&props::terrain(board.grid, it), Surface::Ground));
        let [star, square, hatching, frame, ring] = [
            props::star(),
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
            glass: Glass { star, square, hatching, frame, ring, ball },
            arrow,
            footings: board.pieces.iter().map(|piece| Footing::top(board, piece.tile)).collect(),
            turn: Quat::IDENTITY,
            eye: Vec3::ZERO,
            half_size: f32::from(board.grid.size) / 2.0,
            ground: [plants, terrain],
            units,
            merchants,
            cubes: [boxy, tree, rock, boxy],
            items,
            gazes: BTreeMap::new(),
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
            let (footing, pose) = self.pose(id, place.0, activity, moment, orbit);
            if !self.hides(footing, ANIMAL_HEIGHT) {
                self.put(self.merchants[merchant.trader as usize], pose);
            }
        }
        let phase = Turn::of(moment.world).phase;
        for (&id, unit, place, activity) in
            &mut moment.world.ecs.query::<(&Id, &Unit, &Place, &Activity)>()
        {
            if *activity == Activity::Fallen {
                continue;
            }
            let (footing, mut pose) = self.pose(id, place.0, activity, moment, orbit);
            self.footings[usize::from(unit.number)] = footing;
            if self.hides(Footing { point: pose.position, ..footing }, ANIMAL_HEIGHT) {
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
            self.put(self.units[usize::from(unit.number)], pose.colored(color).glowing(flinch));
            self.add_base(unit.team, footing, moment.time);
        }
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

    /// Where an animal's feet would be without its hop, and how to draw it.
    fn pose(
        &mut self,
        id: Id,
        tile: Tile,
        activity: &Activity,
        Moment { board, blend, time, delta, is_calm, .. }: Moment,
        orbit: &Orbit,
    ) -> (Footing, Instance) {
        let mut footing = Footing::top(board, tile);
        let mut wanted = orbit.viewer() + orbit.downward() * 0.6;
        let (mut shift, mut size) = (Vec3::ZERO, ANIMAL_SIZE);
        let mut stretch = 1.0 + 0.035 * (time * 3.2 + f32::from(tile.0)).sin();
        let mut tumble = Quat::IDENTITY;
        if let Some((to, progress)) = space::hop(board.grid, tile, activity, blend) {
            let (landing, arc) = (Footing::top(board, to), (progress * PI).sin());
            wanted = landing.point - footing.point;
            footing = footing.towards(landing, progress);
            (shift, stretch) = (footing.up * arc * 0.3, 0.9 + 0.22 * arc);
        }
        match *activity {
            Activity::Acting { deed, ticks } => {
                wanted = match deed.action.dir() {
                    Some(dir) => space::along(board.grid.face(tile), dir),
                    None => Footing::ground(board.grid, deed.target).point - footing.point,
                };
                // It leans back through the wind-up, and then lunges.
                let swing = (f32::from(ticks) + blend) / f32::from(WIND_UP_TICKS);
                let lunge = if swing < 0.8 {
                    -0.2 * swing
                } else {
                    ((swing - 0.8) * 3.5).min(PI).sin() * 0.4
                };
                shift = wanted.reject_from(footing.up).normalize_or_zero() * lunge;
            }
            Activity::Falling { ticks } => {
                let progress = ((f32::from(ticks) + blend) / f32::from(FALL_TICKS)).min(1.0);
                (shift, size) =
                    (footing.up * progress * 1.4, size * (1.0 - progress.powi(3)).max(0.01));
                tumble = Quat::from_rotation_y(progress * 12.0) * Quat::from_rotation_x(-progress);
            }
            _ => {}
        }
        if is_calm {
            (shift, stretch, tumble) = (Vec3::ZERO, 1.0, Quat::IDENTITY);
        }
        let gaze = self.gazes.entry(id).or_insert(wanted);
        let turned = space::upright(footing.up, *gaze)
            .slerp(space::upright(footing.up, wanted), approach(16.0, delta));
        *gaze = turned * Vec3::Z;
        let scale = vec3(stretch.sqrt().recip(), stretch, stretch.sqrt().recip()) * size;
        (
            footing,
            Instance { scale, ..Instance::at(footing.point + shift).rotated(turned * tumble) },
        )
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

    /// Stars and a glow, far behind the cube and fixed to the screen.
    fn add_sky(&mut self, orbit: &Orbit, time: f32) {
        let (camera, distance) = (&orbit.camera, 8.0 * orbit.radius);
        let back = (camera.eye - camera.target).normalize();
        let (centre, color) = (-back * 2.0 * orbit.radius, rgb(0x6f7dff).with_alpha(0.75));
        self.scene.glow = Some(Glow { centre, radius: 3.6 * orbit.radius, color });
        let facing = Quat::from_rotation_arc(Vec3::Z, back);
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..70 {
            let place = vec3(rng.f32() * 4.0 - 2.0, rng.f32() * 2.0 - 1.0, 0.0) * camera.spread;
            let ray = (Vec3::X * place.x + back.cross(Vec3::X) * place.y - back) * distance;
            let twinkle = 0.55 + 0.35 * (time * (0.5 + rng.f32()) + place.x * 90.0).sin();
            let size = (0.002 + 0.004 * rng.f32().powi(2)) * camera.spread * distance;
            let star = Instance::at(camera.eye + ray).rotated(facing).sized(size).glowing(1.0);
            self.scene.place(self.glass.star, star.colored(WHITE.with_alpha(twinkle)));
        }
    }
}
