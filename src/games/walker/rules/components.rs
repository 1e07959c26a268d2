//! Units, building cubes, items and merchants each have a [`Place`]. All but items can move, and
//! have an [`Activity`]. One more entity holds the [`Turn`], and one for each team its [`Purse`].
//! Goals, announcements, the draft and real time keep their components beside their systems.

use serde::{Deserialize, Serialize};

use super::actions::Deed;
use super::cast::{Character, Class, Profile, Trader, Ware};
use super::grid::Tile;
use crate::sim::{Seat, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    Blue,
    Red,
}

impl Team {
    pub const ALL: [Self; 2] = [Self::Blue, Self::Red];

    pub fn of(seat: Seat) -> Self {
        Self::ALL[seat.index() % 2]
    }

    /// The first of its seats.
    pub fn seat(self) -> Seat {
        Seat::ALL[self as usize]
    }

    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}

/// The tile that something is on. During a hop it is the tile that the hop began on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place(pub Tile);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// Identifies it in orders: blue's units in the level's order from 0, then red's.
    pub number: u8,
    pub team: Team,
    pub character: Character,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub hp: u16,
    pub max_hp: u16,
    pub attack: u16,
    pub range: u8,
}

impl Stats {
    pub fn of(character: Character) -> Self {
        let Profile { class, hp, attack, .. } = character.profile();
        Self { hp, max_hp: hp, attack, range: class.range() }
    }

    /// Raises the current health by as much.
    pub fn raise_max_hp(&mut self, by: u16) {
        (self.hp, self.max_hp) = (self.hp + by, self.max_hp + by);
    }

    pub fn wounds(&self) -> u16 {
        self.max_hp - self.hp
    }

    pub fn apply_item(&mut self, ware: Ware, allowance: &mut Allowance) {
        let benefit = ware.benefit();
        self.max_hp += benefit.max_hp;
        self.hp += benefit.healing.min(self.wounds());
        self.attack += benefit.attack;
        self.range += benefit.steps;
        allowance.steps += benefit.steps;
    }
}

/// What a unit has left of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    pub steps: u8,
    pub has_action: bool,
}

impl Allowance {
    pub fn full(stats: &Stats) -> Self {
        Self { steps: stats.range, has_action: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// The tiles still to be entered.
    pub route: Vec<Tile>,
    /// In a group, a higher rank gives way to a lower.
    pub rank: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Idle,
    /// Between hops, until the next tile is clear.
    Waiting(Journey),
    Hopping {
        journey: Journey,
        ticks: u8,
    },
    Acting {
        deed: Deed,
        ticks: u8,
    },
    Falling {
        ticks: u8,
    },
    /// Also a reinforcement that has not arrived yet.
    Fallen,
    /// Pushed one tile. Its [`Place`] is the new tile already.
    Sliding {
        from: Tile,
        ticks: u8,
    },
    /// Dropping onto its tile: a reinforcement, a boss at a new lair, or a unit that returns.
    Arriving {
        ticks: u8,
    },
}

impl Activity {
    pub fn is_down(&self) -> bool {
        matches!(self, Self::Falling { .. } | Self::Fallen)
    }

    pub fn journey(&self) -> Option<&Journey> {
        match self {
            Self::Waiting(journey) | Self::Hopping { journey, .. } => Some(journey),
            _ => None,
        }
    }
}

/// Where undo puts a unit back. Only units with moves to take back have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    pub tile: Tile,
    pub steps: u8,
    /// The values of [`Turn::orders`] at the first and the last order that moved it from there.
    pub first_order: u32,
    pub last_order: u32,
}

/// A building cube. Its look changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cube {
    Crate,
    Tree,
    Rock,
    Conjured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Merchant {
    pub trader: Trader,
    /// How many it has sold of each [`Ware`].
    pub sold: [u8; 5],
}

impl Merchant {
    pub fn stock(&self, ware: Ware) -> u8 {
        let shelved = self.trader.shelf().iter().find(|(other, _)| *other == ware);
        shelved.map_or(0, |(_, count)| count - self.sold[ware as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    pub team: Team,
    pub coins: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Battle,
    /// The battle is won, and the survivors walk to each other.
    Gathering(Team),
    Over(Ending),
    /// Blue's turn is over, and what red announced is happening.
    Striking,
    Drafting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Won(Team),
    Resigned(Team),
    Stalemate,
    OutOfRounds,
    /// On points, in real time.
    Tied,
}

impl Ending {
    pub fn winner(self) -> Option<Team> {
        match self {
            Self::Won(team) => Some(team),
            Self::Resigned(team) => Some(team.other()),
            Self::Stalemate | Self::OutOfRounds | Self::Tied => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub team: Team,
    pub phase: Phase,
    /// From 1. A round is a turn for each team.
    pub round: u16,
    pub last_damage_round: u16,
    /// How many commands have been obeyed, and how many events reported.
    pub orders: u32,
    pub events: u32,
}

impl Turn {
    pub fn of(world: &World) -> Self {
        world.find(|_: &Self| true).expect("a battle has a turn")
    }

    pub fn change(world: &mut World, change: impl FnMut(&mut Self)) {
        world.ecs.query_mut::<&mut Self>().into_iter().for_each(change);
    }

    /// Whole rounds since anyone was hurt.
    pub fn quiet_rounds(&self) -> u16 {
        (self.round - self.last_damage_round).saturating_sub(1)
    }
}
