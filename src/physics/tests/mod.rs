//! The expected values here come from mechanics, and are worked out in floats.
#![expect(clippy::float_arithmetic, clippy::disallowed_types)]

mod mechanics;
mod numbers;
mod stacks;

use fixed::types::I40F24;

use super::sandbox::{self, DENSITY, PHYSICS, SURFACE, Thing, run};
use super::*;
use crate::sim::Sim;

const GRAVITY: f64 = 10.0;
const AWAKE: Physics = Physics { can_sleep: false, ..PHYSICS };
const WEIGHTLESS: Physics = Physics { gravity: Vector::ZERO, ..AWAKE };

fn number(value: f64) -> Real {
    Real::from_fixed(I40F24::from_num(value))
}

fn float(value: Real) -> f64 {
    value.to_fixed().to_num()
}

fn xyz(x: f64, y: f64, z: f64) -> Vector {
    vector(number(x), number(y), number(z))
}

fn ball(at: Vector, radius: f64, mass: f64, velocity: Vector) -> Thing {
    let body = Body::new(Shape::Sphere(number(radius)), (mass * DENSITY as f64) as u32, SURFACE);
    Thing { body, pose: Pose::at(at), velocity }
}

#[derive(Clone, Copy, Debug)]
struct State {
    body: Body,
    pose: Pose,
    velocity: Vector,
    spin: Vector,
}

impl State {
    fn mass(&self) -> f64 {
        f64::from(self.body.mass) / DENSITY as f64
    }

    /// How far its own up is from the world's, in degrees.
    fn tilt(&self) -> f64 {
        float(self.pose.rotation.matrix().0[1].y).min(1.0).acos().to_degrees()
    }

    fn energy(&self) -> f64 {
        let spin = self.pose.rotation.matrix().project(self.spin).to_array().map(float);
        let inertia = match self.body.shape {
            Shape::Sphere(radius) => [0.4 * float(radius).powi(2); 3],
            Shape::Box(half) => {
                let [x, y, z] = half.to_array().map(|it| float(it).powi(2) / 3.0);
                [y + z, z + x, x + y]
            }
        };
        let turning: f64 = spin.iter().zip(inertia).map(|(spin, it)| it * spin * spin).sum();
        let moving = float(self.velocity.length()).powi(2);
        self.mass() * ((moving + turning) / 2.0 + GRAVITY * float(self.pose.position.y))
    }
}

fn states(sim: &mut Sim) -> Vec<State> {
    let bodies = sim.world_mut().in_order::<(&Body, &Pose, Option<&Motion>)>().into_iter();
    let states = bodies.map(|(_, (&body, &pose, motion))| {
        let (velocity, spin) = motion.map(|it| (it.velocity, it.spin)).unwrap_or_default();
        State { body, pose, velocity, spin }
    });
    states.collect()
}

fn after(physics: Physics, things: Vec<Thing>, ticks: u32) -> Vec<State> {
    let mut sim = sandbox::sim(physics, things);
    run(&mut sim, ticks);
    states(&mut sim)
}

fn furthest_moved(things: &[Thing], states: &[State]) -> f64 {
    let moves = things.iter().zip(states).map(|(from, to)| to.pose.position - from.pose.position);
    moves.map(|way| float(way.length())).fold(0.0, f64::max)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
