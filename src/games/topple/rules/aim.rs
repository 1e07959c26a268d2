//! What an aim points at. The camera and the throw both come from here, so the ball goes to what is
//! under the crosshair.

use super::GRAVITY;
use super::components::Block;
use super::kinds::BallKind;
use crate::games::throwing::charge::{self, AXIS_LIMIT, clamp_axis};
use crate::physics::limits::MAX_POSITION;
use crate::physics::{Body, Pose, Real, SUBSTEP_RATE, Solid, Vector, real};
use crate::sim::{Seat, World};

/// No lob hangs in the air for longer, in seconds.
const MAX_FLIGHT: Real = real!(2.4);

/// Where one thrower stands, and how far they can aim.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub eye: Vector,
    pub hand: Vector,
    /// The middle of the upright window that the crosshair moves in.
    pub look: Vector,
    /// From there to the window's right side, and to its top.
    pub reach: [Vector; 2],
}

impl Stance {
    pub fn new(eye: Vector, look: Vector, [across, high]: [Real; 2]) -> Self {
        let forward = (look - eye).direction().unwrap_or(-Vector::Z);
        let right = forward.cross(Vector::Y).direction().unwrap_or(Vector::X);
        let up = right.cross(forward);
        // Below the eye and to its right, so that the flight is seen as an arc.
        let hand = eye + forward * real!(4) + right * real!(0.5) - up * real!(1.3);
        Self { eye, hand, look, reach: [right * across, up * high] }.with_hand(hand)
    }

    pub fn with_hand(self, hand: Vector) -> Self {
        Self { hand: hand.limited(Vector::splat(MAX_POSITION - Real::ONE)), ..self }
    }

    /// The crosshair's place in the window.
    pub fn point(&self, axes: [i16; 2]) -> Vector {
        let [x, y] = axes.map(|it| Real::ratio(clamp_axis(it.into()).into(), AXIS_LIMIT.into()));
        self.look + self.reach[0] * x + self.reach[1] * y
    }

    /// The aim that puts the crosshair on `point`, or comes nearest.
    pub fn axes_towards(&self, point: Vector) -> [i16; 2] {
        let forward = (self.look - self.eye).direction().unwrap_or(-Vector::Z);
        let depth = |of: Vector| (of - self.eye).dot(forward).max(Real::ONE);
        let offset = (point - self.eye) * (depth(self.look) / depth(point)).min(real!(4));
        self.reach.map(|reach| {
            let along = offset.dot(reach.direction().unwrap_or_default()) / reach.length();
            clamp_axis(along.limited(Real::ONE).of(AXIS_LIMIT.into()) as i32)
        })
    }

    /// The block or the ground under the crosshair, or else its place in the window. A thrower looks
    /// past their own castle.
    pub fn target(&self, world: &World, seat: Seat, axes: [i16; 2]) -> Vector {
        let way = self.point(axes) - self.eye;
        let direction = way.direction().unwrap_or(-Vector::Y);
        let window = direction.dot(way);
        let mut blocks = world.ecs.query::<(&Block, &Body, &Pose)>();
        let hits = blocks.iter().filter(|(block, ..)| block.owner != Some(seat)).filter_map(
            |(_, body, pose)| Solid::new(body.shape, pose).meet_ray(self.eye, direction),
        );
        let ground = (direction.y < real!(-0.01)).then(|| self.eye.y / -direction.y);
        let nearest = hits.min().unwrap_or(window);
        self.eye + direction * ground.map_or(nearest, |ground| ground.min(nearest))
    }

    /// The velocity that takes a ball to `target`. A weak throw takes longer, and so is a lob.
    pub fn launch(&self, target: Vector, kind: BallKind, charge_ticks: u8) -> Vector {
        let ([slowest, fastest], (part, whole)) = (kind.speeds(), charge::strength(charge_ticks));
        let speed = slowest + (fastest - slowest) * Real::ratio(part.into(), whole.into());
        let way = target - self.hand;
        let distance = way.direction().unwrap_or_default().dot(way);
        let seconds = (distance / speed).max(real!(0.05)).min(MAX_FLIGHT);
        // A body falls g·t·(t + h)/2, as each substep h moves it at its final speed.
        way / seconds + Vector::Y * (GRAVITY * (seconds + Real::ONE / SUBSTEP_RATE) / 2)
    }
}
