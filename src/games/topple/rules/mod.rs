//! The rules of Cube Topple. Lengths are in the widths of a unit block, and speeds in those a second.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod aim;
pub mod components;
pub mod effects;
pub mod field;
pub mod kinds;
pub mod level;
pub mod options;
pub mod puzzle;
pub mod siege;
pub mod throw;
pub mod trial;
mod validation;

use serde::{Deserialize, Serialize};

use self::components::{Ball, Block, Phase, Referee, Thrower};
use self::field::Field;
use self::kinds::{BallKind, GROUND, Kind};
use self::level::{Level, Mode};
use self::options::Options;
use crate::physics::{self, Physics, Real, Vector, real, vector};
use crate::sim::{
    Events, Handicap, Id, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup,
    Standing, World,
};

pub const VERSION: u16 = 1;
pub const MAX_THROWERS: usize = 4;
pub const GRAVITY: Real = real!(10);
pub const PHYSICS: Physics = Physics {
    gravity: vector(Real::ZERO, real!(-10), Real::ZERO),
    ground: GROUND,
    can_sleep: true,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// To another of the field's stops: round the tower, or to face another rival.
    Walk(u8),
    Take(BallKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Thrown {
        seat: Seat,
        speed: Real,
    },
    /// `kind` is `None` for a ball on the ground or on another ball.
    Knock {
        at: Vector,
        speed: Real,
        mass: u32,
        kind: Option<Kind>,
        is_on_ground: bool,
    },
    Shattered {
        at: Vector,
        extent: Vector,
    },
    Exploded {
        at: Vector,
    },
    /// `by` threw the last ball that hit its tower.
    GemDown {
        at: Vector,
        owner: Option<Seat>,
        by: Option<Seat>,
    },
    PenaltyDown {
        at: Vector,
    },
    BallGone {
        at: Vector,
    },
    RoundBegan,
    Decided(Option<Seat>),
}

#[derive(Clone)]
pub struct Topple {
    pub level: Level,
    pub mode: Mode,
    pub field: Field,
    pub seats: usize,
    /// The per cent that each seat's handicap takes off its reload.
    haste: [u16; 2],
    turn_ticks: Option<u32>,
}

impl Topple {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let (level, seats) = (Level::parse(&setup.level)?, setup.players.len());
        // With nobody to besiege, a castle is a puzzle.
        let mode =
            Options::of(setup).mode.or(level.mode).filter(|_| seats > 1).unwrap_or(Mode::Puzzle);
        let field = match mode {
            Mode::Puzzle => Field::of_tower(&level),
            Mode::Siege => Field::of_castles(&level, seats)?,
        };
        let haste = Handicap::of(setup).map(|it| it.pick([15, 30, 50]).unwrap_or(0));
        Ok(Self { level, mode, field, seats, haste, turn_ticks: setup.turn_ticks() })
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.seats)
    }
}

pub fn register<R: Register>(registry: R) -> R {
    physics::register(registry)
        .with::<Block>("block")
        .with::<Ball>("ball")
        .with::<Thrower>("thrower")
        .with::<Referee>("referee")
}

/// One tick of the physics and its effects, with no throws and no judging.
pub fn step_physics(world: &mut World, physics: &Physics, events: &mut Events) {
    effects::remember_speeds(world);
    let touches = physics.step(world);
    effects::react(world, &touches, events);
}

impl Rules for Topple {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        world.spawn(Owner::Level, (Referee::default(),));
        physics::start(world);
        for seat in self.seats() {
            world.spawn(Owner::Seat(seat), (Thrower::new(seat),));
        }
        match self.mode {
            Mode::Puzzle => puzzle::begin(world, self),
            Mode::Siege => siege::begin_round(world, self),
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        throw::charge_and_release(world, intents, self, events);
        step_physics(world, &PHYSICS, events);
        match self.mode {
            Mode::Puzzle => puzzle::judge(world, intents, self, events),
            Mode::Siege => siege::judge(world, self, events),
        }
    }

    /// A puzzle's scores are the gems that each brought down. A siege's are 100 for each round taken,
    /// and 1 for each gem that outlasted a round or stands in this one.
    fn standing(&self, world: &World) -> Standing {
        let Referee { phase, taker, .. } = Referee::of(world);
        let throwers = self.seats().filter_map(|seat| Thrower::of(world, seat));
        let gems = |seat| if phase == Phase::Throwing { Block::gems(world, Some(seat)) } else { 0 };
        let score = |it: Thrower| match self.mode {
            Mode::Puzzle => i64::from(it.gems_felled),
            Mode::Siege => 100 * i64::from(it.rounds) + i64::from(it.gems_kept + gems(it.seat)),
        };
        let is_over = phase == Phase::Over;
        Standing {
            scores: throwers.map(score).collect(),
            is_over,
            winner: taker.filter(|_| is_over),
        }
    }

    fn is_over(&self, world: &World) -> bool {
        Referee::of(world).phase == Phase::Over
    }

    /// Those who share a puzzle share its result.
    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        let throwers = self.seats().filter_map(|seat| Thrower::of(world, seat));
        let rank = |it: Thrower| if self.mode == Mode::Siege { siege::rank(&it) } else { 0 };
        self.is_over(world).then(|| throwers.map(rank).collect())
    }

    fn accepts(&self, world: &World) -> bool {
        validation::validate_world(world, self)
    }
}

/// Reports an event of the referee's, which happens at most once in a round.
fn announce(world: &World, referee: &Referee, event: Event, events: &mut Events) {
    for id in &mut world.ecs.query::<&Id>().with::<&Referee>() {
        events.emit(*id, referee.rounds.into(), event);
    }
}
