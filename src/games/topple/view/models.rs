//! How each kind of block and ball looks. Each has a pattern or a shape as well as a colour.

use image::{Rgba, RgbaImage};
use macroquad::color::Color;
use macroquad::math::{IVec3, Vec2, Vec3, vec2};

use super::icons;
use crate::games::topple::rules::MAX_THROWERS;
use crate::games::topple::rules::components::Block;
use crate::games::topple::rules::kinds::{BallKind, Kind};
use crate::sim::{Id, Seat};
use crate::stage::Texture;
use crate::stage::lod::Lod;
use crate::stage::mesh::Mesh;
use crate::stage::motion::Place;
use crate::stage::paint::{Icon, icons::CROSS};
use crate::stage::render::{Instance, Model, Scene, Surface};
use crate::stage::shapes::{TEAM, ball, join, paint, rod};
use crate::stage::theme::{CORAL, GOLD, INK, TEAL, WHITE, mix, rgb};

pub const GEM_COLOR: Color = rgb(0xff4fc3);
const SEAT_COLORS: [Color; MAX_THROWERS] = [CORAL, TEAL, GOLD, rgb(0xa98bff)];
const WOODS: [Color; 4] = [rgb(0xf0b566), rgb(0xe09c4e), rgb(0xf7c987), rgb(0xd88f48)];
const STONES: [Color; 4] = [rgb(0x9aa3b5), rgb(0x8b93a6), rgb(0xa8afbd), rgb(0x939bb2)];
const TEXELS: u32 = 64;

pub fn seat_color(seat: Seat) -> Color {
    SEAT_COLORS[seat.index() % MAX_THROWERS]
}

pub fn gem_color(owner: Option<Seat>) -> Color {
    owner.map_or(GEM_COLOR, seat_color)
}

/// A texture from the colour at each place in the unit square.
pub fn pattern(color: impl Fn(Vec2) -> Color) -> Texture {
    Texture::tiling(&RgbaImage::from_fn(TEXELS, TEXELS, |x, y| {
        Rgba(color((vec2(x as f32, y as f32) + 0.5) / TEXELS as f32).into())
    }))
}

/// From 0 in the middle of the square to 1 at its edge.
fn outness(at: Vec2) -> f32 {
    (at * 2.0 - 1.0).abs().max_element()
}

fn marked(icon: &Icon, ink: Color, ground: impl Fn(Vec2) -> Color) -> Texture {
    const SIDE: i32 = 42;
    let mark = icon.rasterize(SIDE as u32);
    pattern(|at| {
        let [x, y] = ((at * TEXELS as f32).as_ivec2() - (TEXELS as i32 - SIDE) / 2).to_array();
        let is_inside = [x, y].iter().all(|it| (0..SIDE).contains(it));
        let cover = if is_inside { mark[(y * SIDE + x) as usize] } else { 0 };
        mix(ground(at), ink, f32::from(cover) / 255.0)
    })
}

fn texture(kind: Kind) -> Texture {
    let grey = |level: f32| Color::new(level, level, level, 1.0);
    let stripe = |at: Vec2, count: f32| ((at.x + at.y) * count).fract();
    match kind {
        Kind::Wood => pattern(|at| {
            let wave = |turns: f32| (at.x * turns * std::f32::consts::TAU + at.y * 18.85).sin();
            let grain = (at.y * 6.0 + 0.2 * wave(1.0) + 0.06 * wave(3.0)).rem_euclid(1.0);
            grey(1.0 - 0.17 * grain.powi(3))
        }),
        Kind::Stone => pattern(|at| {
            let brick = vec2(at.x + (at.y * 2.0).floor() / 2.0 + 0.25, at.y * 2.0).fract();
            grey(if brick.x < 0.04 || (brick.y - 0.5).abs() > 0.46 {
                0.66
            } else {
                1.0 - 0.1 * brick.y
            })
        }),
        Kind::Glass => pattern(|at| {
            let is_streak = (0.62..0.72).contains(&stripe(at, 1.0)) && outness(at) < 0.6;
            rgb(0xc8f4ff).with_alpha(if is_streak || outness(at) > 0.9 { 0.9 } else { 0.42 })
        }),
        Kind::Gem => marked(&icons::GEM, WHITE, |at| grey(0.72 + 0.16 * outness(at))),
        Kind::Bomb => marked(&icons::BOMB, INK, |at| match outness(at) > 0.76 {
            true => [GOLD, INK][usize::from(stripe(at, 4.0) < 0.5)],
            false => rgb(0xff4630),
        }),
        Kind::Pair => marked(&icons::PAIR, rgb(0x0c4a1e), |_| rgb(0x86f23f)),
        Kind::Penalty => marked(&CROSS, WHITE, |at| {
            if (0.76..0.86).contains(&outness(at)) { WHITE } else { rgb(0x35246e) }
        }),
    }
}

/// Where a point of a face is in its kind's texture.
fn texture_place(kind: Kind, size: Vec3, point: Vec3, out: Vec3) -> Vec2 {
    let up = if out.y == 0.0 { Vec3::Y } else { Vec3::Z };
    let flat = |it: Vec3| vec2(it.dot(up.cross(out)), -it.dot(up));
    let face = flat(size).abs();
    let share = flat(point) / face + 0.5;
    match kind {
        // The grain runs the long way.
        Kind::Wood if face.y > face.x => vec2(share.y * face.y / 3.0, share.x * face.x * 0.8),
        Kind::Wood => share * face * vec2(1.0 / 3.0, 0.8),
        Kind::Stone => share * face.round().max(Vec2::ONE),
        Kind::Glass => share,
        _ => share * (face / face.min_element()).round(),
    }
}

fn block_mesh(kind: Kind, size: Vec3) -> Mesh {
    let (bevel, gloss) = match kind {
        Kind::Gem => (size.min_element() * 0.2, 1.0),
        Kind::Glass => (0.03, 0.9),
        Kind::Wood | Kind::Stone => (0.06, 0.12),
        _ => (0.07, 0.5),
    };
    let whole = Mesh::bevelled_box(size, bevel).gloss(gloss);
    let is_face =
        |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize().abs().max_element() > 0.99;
    let faces = whole.clone().keeping(is_face);
    let faces = faces.each(|it| it.uv = texture_place(kind, size, it.position, it.normal));
    let edges = whole.keeping(|corners| !is_face(corners)).each(|it| it.uv = Vec2::splat(0.02));
    faces.with(if kind == Kind::Gem { edges.faceted() } else { edges })
}

/// Of radius 1.
fn ball_mesh(kind: BallKind) -> Lod {
    let band =
        |from, to, color| paint(Mesh::sphere_band(from, to, 16).scaled(Vec3::splat(1.03)), color);
    let sphere = |color| paint(Mesh::sphere(16), color);
    let studs = Vec3::AXES.into_iter().flat_map(|axis| [axis * 0.82, axis * -0.82]);
    match kind {
        BallKind::Plain => join([sphere(TEAM), band(-0.2, 0.2, 0xffffff)]),
        BallKind::Heavy => sphere(0x59607a).with(join(studs.map(|at| ball(at.into(), 0.3, TEAM)))),
        BallKind::Bomb => join([
            sphere(0x22203a),
            band(-0.16, 0.16, TEAM),
            rod([0.0, 0.9, 0.0], [0.0, 1.3, 0.0], 0.24, 0xc9b48a),
            ball([0.0, 1.42, 0.0], 0.2, 0xffd23f),
        ]),
    }
    .gloss(0.8)
}

pub struct Models {
    /// Blocks of a kind share a model if their sizes round to the same powers of two. So a level
    /// needs few, and none is stretched far.
    blocks: Vec<((Kind, IVec3), Model)>,
    balls: [Model; 3],
}

impl Models {
    pub fn new(scene: &mut Scene) -> Self {
        let balls = BallKind::ALL.map(|kind| scene.add_lod_model(&ball_mesh(kind), Surface::Solid));
        Self { blocks: Vec::new(), balls }
    }

    /// With the scale that gives it this size.
    pub fn block(&mut self, scene: &mut Scene, kind: Kind, size: Vec3) -> (Model, Vec3) {
        let powers = Vec3::from(size.to_array().map(f32::log2)).round();
        let (key, made) = ((kind, powers.as_ivec3()), Vec3::from(powers.to_array().map(f32::exp2)));
        let known = self.blocks.iter().find(|it| it.0 == key).map(|it| it.1);
        let model = known.unwrap_or_else(|| {
            let surface = if kind == Kind::Glass { Surface::Glass } else { Surface::Solid };
            let model = scene.add_model(&block_mesh(kind, made), surface);
            scene.set_texture(model, texture(kind));
            self.blocks.push((key, model));
            model
        });
        (model, size / made)
    }

    pub fn add_block(&mut self, scene: &mut Scene, id: Id, block: Block, size: Vec3, place: Place) {
        // Neighbours differ a little, so that a wall is seen as its blocks.
        let shade = (id.serial().wrapping_mul(0x9e37_79b9) >> 30) as usize;
        let (color, glow) = match block.kind {
            _ if block.fuse.is_some() => (WHITE, 1.0),
            Kind::Wood => (WOODS[shade], 0.0),
            Kind::Stone => (STONES[shade], 0.0),
            Kind::Gem => (mix(gem_color(block.owner), WHITE, 0.1), 0.45),
            _ => (WHITE, 0.15),
        };
        let (model, scale) = self.block(scene, block.kind, size);
        let instance = Instance { scale, ..Instance::at(place.position) };
        scene.place(model, instance.rotated(place.rotation).colored(color).glowing(glow));
    }

    pub fn add_ball(&self, scene: &mut Scene, kind: BallKind, seat: Seat, instance: Instance) {
        scene.place(self.balls[kind as usize], instance.colored(seat_color(seat)));
    }
}
