//! The rules of Cube Burst. Lengths are in cube widths, and speeds in widths a second.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod aim;
mod blocks;
pub mod components;
pub mod flight;
pub mod fragments;
pub mod hits;
pub mod level;
mod reset;
mod stacks;
#[cfg(test)]
mod tests;
pub mod throw;
mod validation;

use serde::{Deserialize, Serialize};

use self::aim::Stance;
use self::components::{Ball, BallColor, Body, Cube, Fragment, Thrower};
use self::level::Level;
use crate::sim::math::{Fx, FxVec};
use crate::sim::{
    Events, Handicap, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup, Standing,
    World,
};

pub const VERSION: u16 = 2;
/// The bit of the held buttons that charges while down and throws on release.
pub const THROW_BUTTON: u8 = 1;
/// Ends a charge with no throw, from version 2 on.
pub const DROP_BUTTON: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Reset,
    Color(BallColor),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Thrown { seat: Seat, speed: Fx },
    Bounced { at: FxVec, speed: Fx },
    Blocked { at: FxVec },
    Burst { seat: Seat, at: FxVec },
    CubeLanded { at: FxVec },
    ResetAsked { seat: Seat },
    Reset,
}

#[derive(Clone)]
pub struct Burst {
    pub level: Level,
    /// One for each seat.
    pub stances: Vec<Stance>,
    /// The per cent that each seat's handicap adds to its points.
    pub bonuses: [u32; 2],
    pub version: u16,
}

impl Burst {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let level = Level::parse(&setup.level)?;
        let is_shared = setup.players.len() > 1;
        let stances = setup.seats().map(|seat| Stance::new(&level, is_shared.then_some(seat)));
        let bonuses = Handicap::of(setup).map(|it| it.pick([25, 50, 100]).unwrap_or(0));
        Ok(Self { stances: stances.collect(), level, bonuses, version: setup.rules_version })
    }

    /// What `points` are worth to `seat`. The world counts them without the handicap.
    pub fn worth(&self, seat: Seat, points: u32) -> i64 {
        i64::from(points) * i64::from(100 + self.bonuses[seat.index()]) / 100
    }
}

pub fn register<R: Register>(registry: R) -> R {
    registry
        .with::<Thrower>("thrower")
        .with::<Body>("body")
        .with::<Ball>("ball")
        .with::<Cube>("cube")
        .with::<Fragment>("fragment")
}

impl Rules for Burst {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        for seat in Seat::ALL.into_iter().take(self.stances.len()) {
            world.spawn(Owner::Seat(seat), (Thrower::new(seat),));
        }
        stacks::build(world, &self.level);
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        reset::count_votes(world, intents, &self.level, events);
        throw::charge_and_release(world, intents, self, events);
        stacks::drop_unsupported(world, events);
        flight::move_balls(world, &self.level.arena, events);
        blocks::collide_balls(world, events);
        hits::strike_cubes(world, events);
        flight::retire_balls(world, &self.level.arena);
        fragments::tumble(world, &self.level.arena);
    }

    /// There is no winner and no end: play goes on until someone resets or leaves.
    fn standing(&self, world: &World) -> Standing {
        let throwers = Seat::ALL.into_iter().filter_map(|seat| Thrower::of(world, seat));
        let scores = throwers.map(|thrower| self.worth(thrower.seat, thrower.score)).collect();
        Standing { scores, ..Standing::default() }
    }

    fn is_over(&self, _: &World) -> bool {
        false
    }

    fn accepts(&self, world: &World) -> bool {
        validation::validate_world(world, self)
    }
}
