//! Bodies with no game round them, and the standard stacks, for tests and benchmarks.

use super::{Body, Physics, Pose, Real, Shape, Surface, Vector, real, vector};
use crate::sim::{Events, Intent, Owner, Registry, Rules, Sim, Standing, World};

pub const SURFACE: Surface = Surface { friction: 60, restitution: 0, rolling_resistance: 0 };
pub const PHYSICS: Physics = Physics {
    gravity: vector(Real::ZERO, real!(-10), Real::ZERO),
    ground: SURFACE,
    can_sleep: true,
};
/// The mass of a unit cube.
pub const DENSITY: i64 = 10_000;

#[derive(Clone, Copy)]
pub struct Thing {
    pub body: Body,
    pub pose: Pose,
    pub velocity: Vector,
}

impl Thing {
    pub fn block(at: Vector, size: Vector) -> Self {
        let mass = (size.x * size.y * size.z).of(DENSITY) as u32;
        let body = Body::new(Shape::Box(size / 2), mass, SURFACE);
        Self { body, pose: Pose::at(at), velocity: Vector::ZERO }
    }

    pub fn cube(at: Vector) -> Self {
        Self::block(at, Vector::splat(Real::ONE))
    }

    pub fn moved(mut self, by: Vector) -> Self {
        self.pose.position += by;
        self
    }
}

#[cfg(test)]
pub fn column(count: i64) -> Vec<Thing> {
    (0..count).map(|row| Thing::cube(Vector::Y * Real::ratio(2 * row + 1, 2))).collect()
}

/// Crossed layers of three planks.
pub fn planks(layers: i64) -> Vec<Thing> {
    let plank = |layer: i64, place: i64| {
        let (y, side) = (real!(0.3) * (2 * layer + 1), real!(1.02) * place);
        let [at, size] = [[side, y, Real::ZERO], [Real::ONE, real!(0.6), real!(3.04)]]
            .map(|[x, y, z]| if layer % 2 == 0 { vector(x, y, z) } else { vector(z, y, x) });
        Thing::block(at, size)
    };
    (0..layers).flat_map(|layer| (-1..=1).map(move |place| plank(layer, place))).collect()
}

/// 14 rows make 105 cubes.
pub fn pyramid(rows: i64) -> Vec<Thing> {
    let cube = |row: i64, place: i64| {
        let x = real!(0.525) * (2 * place + row + 1 - rows);
        Thing::cube(vector(x, Real::ratio(2 * row + 1, 2), Real::ZERO))
    };
    (0..rows).flat_map(|row| (0..rows - row).map(move |place| cube(row, place))).collect()
}

/// A heavy slab that reaches `target` after half a second. A plank tower must be hit slowly, or it
/// only drops by the layers that it has lost.
pub fn ram(target: Vector, speed: i64) -> Thing {
    let start = target + Vector::Z * (Real::ratio(speed, 2) + real!(2));
    let mut slab = Thing::block(start, vector(real!(12), real!(2), real!(2)));
    (slab.body.mass, slab.velocity) =
        (60 * DENSITY as u32, vector(real!(0), real!(2.5), Real::whole(-speed)));
    slab
}

struct Sandbox(Physics, Vec<Thing>);

impl Rules for Sandbox {
    fn components(&self) -> Registry {
        super::register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        for thing in &self.1 {
            world.spawn(Owner::Level, thing.body.placed(thing.pose, thing.velocity));
        }
        super::start(world);
    }

    fn step(&self, world: &mut World, _: &[Intent], _: &mut Events) {
        self.0.step(world);
    }

    fn standing(&self, _: &World) -> Standing {
        Standing::default()
    }

    fn accepts(&self, world: &World) -> bool {
        super::accepts(world)
    }
}

/// The things get their ids in order.
pub fn sim(physics: Physics, things: Vec<Thing>) -> Sim {
    Sim::unattended(Box::new(Sandbox(physics, things)), 1)
}

pub fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step(&Default::default(), &mut Events::default()));
}
