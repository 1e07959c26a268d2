//! The rules of Cube Burst. Lengths are in cube widths, and speeds in widths a second.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod aim;
mod ball_collisions;
pub mod components;
pub mod flight;
pub mod fragments;
pub mod hits;
pub mod level;
pub mod options;
mod reset;
mod stacks;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod throw;
mod validation;

use serde::{Deserialize, Serialize};

use self::aim::Stance;
use self::components::{Ball, BallColor, Body, Cube, Fragment, Recovery, Tally, Thrower};
use self::level::Level;
use self::options::Options;
use crate::sim::math::{Fx, FxVec};
use crate::sim::{
    Events, Handicap, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup, Standing,
    World,
};

/// Version 2 lets a charge be dropped. Between rivals it adds the recovery after a throw, and the
/// tally.
pub const VERSION: u16 = 2;
pub const MAX_THROWERS: usize = 4;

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
    Cleared,
}

#[derive(Clone)]
pub struct Burst {
    pub level: Level,
    /// One for each seat.
    pub stances: Vec<Stance>,
    /// The per cent that each seat's handicap adds to its points.
    bonuses: [u32; 2],
    pub version: u16,
    /// See [`Options::arenas`].
    pub arenas: Option<u16>,
}

impl Burst {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let level = Level::parse(&setup.level)?;
        let stances = setup.seats().map(|seat| Stance::new(&level, seat, setup.players.len()));
        let bonuses = Handicap::of(setup).map(|it| it.pick([25, 50, 100]).unwrap_or(0));
        let (version, arenas) = (setup.rules_version, Options::of(setup).arenas);
        Ok(Self { stances: stances.collect(), level, bonuses, version, arenas })
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.stances.len())
    }

    /// Whether each throw has a [`Recovery`], and a [`Tally`] counts the arenas.
    fn has_rivals(&self) -> bool {
        self.version >= 2 && self.stances.len() > 1
    }

    pub fn bonus(&self, seat: Seat) -> u32 {
        self.bonuses.get(seat.index()).copied().unwrap_or(0)
    }

    /// What `points` are worth to `seat`. The world counts them without the handicap.
    pub fn worth(&self, seat: Seat, points: u32) -> i64 {
        i64::from(points) * i64::from(100 + self.bonus(seat)) / 100
    }
}

pub fn register<R: Register>(registry: R) -> R {
    registry
        .with::<Thrower>("thrower")
        .with::<Body>("body")
        .with::<Ball>("ball")
        .with::<Cube>("cube")
        .with::<Fragment>("fragment")
        .with::<Recovery>("recovery")
        .with::<Tally>("tally")
}

impl Rules for Burst {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        for seat in self.seats() {
            match self.has_rivals() {
                true => world.spawn(Owner::Seat(seat), (Thrower::new(seat), Recovery::default())),
                false => world.spawn(Owner::Seat(seat), (Thrower::new(seat),)),
            };
        }
        stacks::build(world, &self.level);
        if self.has_rivals() {
            world.spawn(Owner::Level, (Tally::default(),));
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        reset::count_votes(world, intents, &self.level, events);
        throw::charge_and_release(world, intents, self, events);
        stacks::drop_unsupported(world, events);
        flight::move_balls(world, &self.level.arena, events);
        ball_collisions::collide_balls(world, events);
        hits::strike_cubes(world, self.stances.len(), events);
        flight::retire_balls(world, &self.level.arena);
        fragments::tumble(world, &self.level.arena);
        tally::update(world, self, events);
    }

    /// The scores are those of the arena that is in play.
    fn standing(&self, world: &World) -> Standing {
        let throwers = self.seats().filter_map(|seat| Thrower::of(world, seat));
        let scores = throwers.map(|thrower| self.worth(thrower.seat, thrower.score)).collect();
        let is_over = self.is_over(world);
        let ranks = self.ranks(world).filter(|_| is_over).unwrap_or_default();
        Standing { scores, is_over, winner: Seat::leader(self.seats().zip(ranks)) }
    }

    /// Unless rivals have set a number of arenas, play goes on until they leave.
    fn is_over(&self, world: &World) -> bool {
        self.arenas.is_some_and(|all| {
            Tally::of(world).is_some_and(|tally| {
                tally.cleared >= all && tally.clear_ticks == tally::PAUSE_TICKS
            })
        })
    }

    /// By arenas taken, and then by the points in them all.
    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        let Tally { taken, points, .. } = Tally::of(world).filter(|tally| tally.cleared > 0)?;
        let rank = |seat: Seat| i64::from(taken[seat.index()]) << 40 | points[seat.index()];
        Some(self.seats().map(rank).collect())
    }

    fn accepts(&self, world: &World) -> bool {
        validation::validate_world(world, self)
    }
}
