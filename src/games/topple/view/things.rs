//! Blocks and balls as they are drawn, in floats.

use macroquad::math::{Quat, Vec3};

use crate::games::topple::rules::components::{Ball, Block};
use crate::games::topple::rules::kinds::BallKind;
use crate::games::topple::rules::throw::BALL_LIFE_TICKS;
use crate::physics::{Body, Motion, Pose, Real, Rotation, Shape, Vector};
use crate::sim::{Id, Seat, World};
use crate::stage::motion::Place;

pub fn to_f32(number: Real) -> f32 {
    number.to_fixed().to_num()
}

pub fn to_vec3(vector: Vector) -> Vec3 {
    vector.to_array().map(to_f32).into()
}

fn to_place(&Pose { position, rotation: Rotation(axis, w) }: &Pose) -> Place {
    let rotation = Quat::from_vec4(to_vec3(axis).extend(to_f32(w))).normalize();
    Place { position: to_vec3(position), rotation }
}

#[derive(Clone, Copy)]
pub enum Look {
    Block(Block),
    Ball { kind: BallKind, seat: Seat, age_ticks: u16 },
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub id: Id,
    pub look: Look,
    pub size: Vec3,
    /// As the last tick began, and as it ended.
    pub places: [Place; 2],
}

impl Thing {
    pub fn each(world: &World, mut visit: impl FnMut(Self)) {
        type Parts<'a> = (&'a Body, &'a Pose, Option<&'a Motion>);
        let mut thing = |id: &Id, look, (body, pose, motion): Parts| {
            let half = match body.shape {
                Shape::Box(half) => half,
                Shape::Sphere(radius) => Vector::splat(radius),
            };
            let places = [motion.map_or(pose, |it| &it.previous), pose].map(to_place);
            visit(Self { id: *id, look, size: 2.0 * to_vec3(half), places });
        };
        for (id, block, parts) in &mut world.ecs.query::<(&Id, &Block, Parts)>() {
            thing(id, Look::Block(*block), parts);
        }
        for (id, ball, parts) in &mut world.ecs.query::<(&Id, &Ball, Parts)>() {
            let age_ticks = BALL_LIFE_TICKS.saturating_sub(ball.ticks_left);
            thing(id, Look::Ball { kind: ball.kind, seat: ball.seat, age_ticks }, parts);
        }
    }

    pub fn place(&self, blend: f32) -> Place {
        self.places[0].towards(self.places[1], blend)
    }

    pub fn is_within(&self, distance: f32, of: Vec3) -> bool {
        let Place { position, rotation } = self.places[1];
        let outside = (rotation.inverse() * (of - position)).abs() - self.size / 2.0;
        outside.max(Vec3::ZERO).length() < distance
    }
}
