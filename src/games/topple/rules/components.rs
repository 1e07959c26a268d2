//! Throwers, the referee, blocks and balls. The last two are also bodies of the physics.

use serde::{Deserialize, Serialize};

use super::kinds::{BallKind, Kind};
use crate::physics::Vector;
use crate::sim::{Seat, World};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Block {
    pub kind: Kind,
    /// Whose castle it is part of.
    pub owner: Option<Seat>,
    /// The ticks until it goes off, shatters or scores.
    pub fuse: Option<u8>,
    /// How many audible knocks it has had.
    pub knocks: u16,
}

impl Block {
    pub fn new(kind: Kind, owner: Option<Seat>) -> Self {
        Self { kind, owner, fuse: None, knocks: 0 }
    }

    /// How many of `owner`'s still stand. A puzzle's have no owner.
    pub fn gems(world: &World, owner: Option<Seat>) -> u16 {
        let mut blocks = world.ecs.query::<&Self>();
        blocks.iter().filter(|it| it.kind == Kind::Gem && it.owner == owner).count() as u16
    }

    /// A shorter fuse wins.
    pub fn light(&mut self, ticks: u8) {
        self.fuse = Some(self.fuse.map_or(ticks, |left| left.min(ticks)));
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    pub kind: BallKind,
    pub seat: Seat,
    pub ticks_left: u16,
    pub knocks: u16,
    /// As the tick began. Glass gives way, so a ball gets most of it back.
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Thrower {
    pub seat: Seat,
    pub aim: [i16; 2],
    pub stop: u8,
    /// How long the button has been down, up to a full charge.
    pub charge_ticks: u8,
    /// The wait for the next ball: what is left of it, and all of it.
    pub reload: [u16; 2],
    pub ball: BallKind,
    pub heavy_balls: u8,
    pub bomb_balls: u8,
    pub gems_felled: u16,
    /// In a siege: the rounds taken, and the gems that stood at the end of each, added up.
    pub rounds: u8,
    pub gems_kept: u16,
}

impl Thrower {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            aim: [0; 2],
            stop: 0,
            charge_ticks: 0,
            reload: [0; 2],
            ball: BallKind::Plain,
            heavy_balls: 0,
            bomb_balls: 0,
            gems_felled: 0,
            rounds: 0,
            gems_kept: 0,
        }
    }

    pub fn of(world: &World, seat: Seat) -> Option<Self> {
        world.find(|thrower: &Self| thrower.seat == seat)
    }

    /// `None` for plain balls, which never run out.
    pub fn stock(&self, kind: BallKind) -> Option<u8> {
        match kind {
            BallKind::Plain => None,
            BallKind::Heavy => Some(self.heavy_balls),
            BallKind::Bomb => Some(self.bomb_balls),
        }
    }

    pub fn has(&self, kind: BallKind) -> bool {
        self.stock(kind) != Some(0)
    }

    pub fn spend(&mut self, kind: BallKind) {
        self.heavy_balls = self.heavy_balls.saturating_sub((kind == BallKind::Heavy).into());
        self.bomb_balls = self.bomb_balls.saturating_sub((kind == BallKind::Bomb).into());
        if !self.has(self.ball) {
            self.ball = BallKind::Plain;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Throwing,
    /// A puzzle's gems are down, but a penalty block may yet follow them.
    Settling,
    /// The puzzle or the round is decided, and the rest of its collapse is watched.
    Decided,
    Over,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Referee {
    pub phase: Phase,
    /// Since the phase began. A puzzle's throw starts the count again.
    pub ticks: u32,
    pub throws: u16,
    /// The rounds that have been decided.
    pub rounds: u8,
    /// Whose throw it is, in a puzzle.
    pub turn: u8,
    pub is_penalty_down: bool,
    /// For each castle, or first for a puzzle: whose ball hit it last.
    pub hitters: [Option<Seat>; super::MAX_THROWERS],
    /// Who took the puzzle or the last round. Once a siege is over, who won it.
    pub taker: Option<Seat>,
}

impl Referee {
    pub fn of(world: &World) -> Self {
        world.find(|_: &Self| true).unwrap_or_default()
    }

    pub fn store(self, world: &mut World) {
        world.ecs.query_mut::<&mut Self>().into_iter().for_each(|referee| *referee = self);
    }

    pub fn enter(&mut self, phase: Phase) {
        (self.phase, self.ticks) = (phase, 0);
    }

    pub fn hitter(&mut self, owner: Option<Seat>) -> &mut Option<Seat> {
        &mut self.hitters[owner.map_or(0, Seat::index)]
    }
}
