//! Rigid bodies in fixed point: boxes and spheres on the ground y = 0. It knows no game.
//!
//! A body is an entity with a [`Body`], a [`Pose`] and, while it is awake, a [`Motion`]. All that is
//! remembered between ticks is in components, so a restored world goes on to the same bits.
//! [`Physics::step`] names the stages, and each has a file. docs/physics.md is the overview.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

mod awake;
mod body;
mod broad_phase;
mod constraint;
mod contact;
mod integration;
mod islands;
pub mod limits;
mod mass_scaling;
mod narrow_phase;
mod real;
pub mod sandbox;
mod solver;
#[cfg(test)]
mod tests;
mod validation;
mod vector;

use self::awake::{Awake, GROUND};
pub use self::body::{Body, Motion, Pose, Shape, Solid, Surface};
pub use self::broad_phase::Bounds;
use self::contact::Contacts;
use self::islands::Island;
pub use self::narrow_phase::overlap;
pub use self::real::Real;
pub(crate) use self::real::real;
pub use self::solver::SUBSTEP_RATE;
pub use self::validation::{OWN_SHAPES, accepts};
pub use self::vector::{Matrix, Rotation, Vector, vector};
use crate::sim::{Frozen, Id, Owner, Register, World};

/// Looking for islands that can sleep is cheap, but need not be done on every tick.
const SLEEP_CHECK_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Physics {
    pub gravity: Vector,
    pub ground: Surface,
    pub can_sleep: bool,
}

/// Two bodies have begun to touch, or have knocked together.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub body: Id,
    /// `None` for the ground.
    pub other: Option<Id>,
    pub at: Vector,
    /// How fast they met.
    pub speed: Real,
    /// Their reduced mass, which is about that of the lighter.
    pub mass: u32,
}

pub fn register<R: Register>(registry: R) -> R {
    registry
        .with::<Body>("body")
        .with::<Pose>("pose")
        .with::<Motion>("motion")
        .with::<Contacts>("contacts")
        .with_frozen::<Island>("island")
}

/// Call it once, on a new world.
pub fn start(world: &mut World) {
    world.spawn(Owner::Level, (Contacts::default(),));
}

/// Wakes all that reaches into `area`. Do so before a body is pushed.
pub fn wake(world: &mut World, area: Bounds) {
    islands::wake(world, std::iter::once(area));
}

/// Takes a body away, and wakes what may have rested on it.
pub fn remove(world: &mut World, body: hecs::Entity) {
    if let Ok((Body { shape, .. }, pose, None)) =
        world.ecs.query_one_mut::<(&Body, &Pose, Option<&Motion>)>(body)
    {
        let area = Solid::new(*shape, pose).bounds();
        wake(world, area);
    }
    world.despawn(body);
}

/// Takes every body away.
pub fn clear(world: &mut World) {
    world.despawn_where::<Body>(|_| true);
    world.despawn_where::<Frozen<Island>>(|_| true);
    swap_contacts(world, &mut Contacts::default());
}

fn swap_contacts(world: &mut World, with: &mut Contacts) {
    world.ecs.query_mut::<&mut Contacts>().into_iter().for_each(|it| std::mem::swap(it, with));
}

impl Physics {
    /// Plays one tick. The touches come in the order of their ids.
    pub fn step(&self, world: &mut World) -> Vec<Touch> {
        let mut awake = loop {
            let mut awake = Awake::gather(world, self.ground);
            broad_phase::expect_knocks(&mut awake);
            if !islands::wake(world, awake[GROUND + 1..].iter().map(|body| body.bounds)) {
                break awake;
            }
        };
        let (mut contacts, mut touches) = (Contacts::default(), Vec::new());
        swap_contacts(world, &mut contacts);

        let pairs = broad_phase::pairs(&awake);
        contacts.update(&awake, &pairs);
        mass_scaling::adjust(&mut awake, &pairs, &contacts);
        let outcomes = solver::solve(&awake, &pairs, &mut contacts, self.gravity, &mut touches);
        integration::apply(world, &awake, &outcomes, &pairs, &mut contacts);
        if self.can_sleep && world.tick().is_multiple_of(SLEEP_CHECK_TICKS) {
            islands::sleep(world, &awake, &pairs, &mut contacts);
        }

        swap_contacts(world, &mut contacts);
        touches
    }
}
