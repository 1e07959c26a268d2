//! Throwers, balls, cubes and fragments. The last three each have a [`Body`].

use serde::{Deserialize, Serialize};

use super::MAX_THROWERS;
use crate::sim::math::{Fx, FxVec, fx};
use crate::sim::{Seat, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BallColor {
    Coral,
    Teal,
    Yellow,
}

impl BallColor {
    pub const ALL: [Self; 3] = [Self::Coral, Self::Teal, Self::Yellow];
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Thrower {
    pub seat: Seat,
    pub aim: [i16; 2],
    /// How long the button has been down, up to a full charge.
    pub charge_ticks: u8,
    pub color: BallColor,
    pub score: u32,
    /// How much longer this player's vote to reset counts.
    pub reset_vote_ticks: u16,
    /// How often this player has asked for a reset.
    pub reset_votes: u32,
}

impl Thrower {
    pub fn new(seat: Seat) -> Self {
        let color = BallColor::ALL[seat.index() % BallColor::ALL.len()];
        Self {
            seat,
            aim: [0; 2],
            charge_ticks: 0,
            color,
            score: 0,
            reset_vote_ticks: 0,
            reset_votes: 0,
        }
    }

    pub fn of(world: &World, seat: Seat) -> Option<Self> {
        world.find(|thrower: &Self| thrower.seat == seat)
    }

    pub fn wants_reset(&self) -> bool {
        self.reset_vote_ticks > 0
    }
}

/// A rival's wait for their next ball.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Recovery {
    pub ticks_left: u8,
    pub ticks: u8,
}

impl Recovery {
    /// `None` while the seat has a ball in hand.
    pub fn of(world: &World, seat: Seat) -> Option<Self> {
        let mut throwers = world.ecs.query::<(&Thrower, &Self)>();
        let found =
            throwers.iter().find(|(it, recovery)| it.seat == seat && recovery.ticks_left > 0);
        found.map(|(_, recovery)| *recovery)
    }
}

/// The arenas that rivals have cleared.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub cleared: u16,
    /// How many each seat took, and its points in all of them.
    pub taken: [u16; MAX_THROWERS],
    pub points: [i64; MAX_THROWERS],
    /// Who took the last one. Nobody takes a tie.
    pub taker: Option<Seat>,
    /// For how long it has been clear, up to the pause between two.
    pub clear_ticks: u16,
}

impl Tally {
    pub fn of(world: &World) -> Option<Self> {
        world.find(|_: &Self| true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub position: FxVec,
    /// Where the tick began. Collisions sweep from here, and views draw in between.
    pub previous: FxVec,
    pub velocity: FxVec,
}

impl Body {
    pub fn new(position: FxVec, velocity: FxVec) -> Self {
        Self { position, previous: position, velocity }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    pub seat: Seat,
    pub color: BallColor,
    pub age_ticks: u16,
    /// How many audible knocks it has had.
    pub knocks: u16,
    /// Whether it touched the floor or a cube this tick.
    pub is_touching: bool,
}

impl Ball {
    pub const RADIUS: Fx = fx!(0.32);

    pub fn new(seat: Seat, color: BallColor) -> Self {
        Self { seat, color, age_ticks: 0, knocks: 0, is_touching: false }
    }

    /// Counts a knock, and returns which one it is.
    pub fn knock(&mut self) -> u32 {
        self.knocks = self.knocks.wrapping_add(1);
        self.knocks.into()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cube {
    /// Cubes of one column rest on each other.
    pub column: u16,
    /// Rolled when the cube is built, so that its fragments fly the same way even if a rollback
    /// changes what burst before it.
    pub shatter_seed: u64,
}

impl Cube {
    pub const HALF_SIZE: Fx = fx!(0.5);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fragment {
    pub age_ticks: u8,
    pub life_ticks: u8,
    /// Radians a second about each axis.
    pub spin: [i8; 3],
    /// Which of the warm colours it has.
    pub shade: u8,
}

impl Fragment {
    pub const SHADES: u8 = 4;
    const FULL_SIZE: Fx = fx!(0.34);

    /// Its width, which shrinks to nothing ever faster.
    pub fn size(&self, age_ticks: Fx) -> Fx {
        let spent = (age_ticks / i32::from(self.life_ticks)).min(fx!(1));
        Self::FULL_SIZE * (fx!(1) - spent * spent)
    }
}
