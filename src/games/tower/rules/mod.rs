//! A new cube makes a tower sway. Stacking on a swaying tower knocks a cube off.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

use std::any::TypeId;

use serde::{Deserialize, Serialize};

use crate::games::level_reader::{self, Faults, Node, Reading};
use crate::sim::{
    Events, Handicap, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup, Standing,
    World,
};

#[derive(Clone, Deserialize)]
pub struct Level {
    /// The height that wins.
    pub storeys: u8,
}

impl Level {
    pub fn read(node: &Node) -> Reading {
        level_reader::read(node, Self::check)
    }

    fn check(&self, faults: &mut Faults) {
        faults.within("storeys", self.storeys, 4, 12);
    }
}

/// The one component.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tower {
    pub seat: Seat,
    pub height: u8,
    /// The ticks until it stands still.
    pub sway: u32,
}

impl Tower {
    pub fn of(world: &World, seat: Seat) -> Option<Self> {
        world.find(|tower: &Self| tower.seat == seat)
    }
}

/// The one command.
#[derive(Serialize, Deserialize)]
pub struct Stack;

/// The one event.
pub struct Stacked(pub Seat);

pub struct Race {
    pub level: Level,
    opening: Vec<Tower>,
}

impl Race {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let head_start =
            |seat: Seat| Handicap::of(setup)[seat.index()].pick([1, 2, 3]).unwrap_or(0);
        let tower = |seat| Tower { seat, height: head_start(seat), sway: 0 };
        let opening = setup.seats().map(tower).collect();
        Ok(Self { level: level_reader::parse(&setup.level, Level::check)?, opening })
    }

    fn towers(&self, world: &World) -> impl Iterator<Item = Tower> {
        self.opening.iter().filter_map(|tower| Tower::of(world, tower.seat))
    }
}

impl Rules for Race {
    fn components(&self) -> Registry {
        Registry::default().with::<Tower>("tower")
    }

    fn start(&self, world: &mut World) {
        for &tower in &self.opening {
            world.spawn(Owner::Seat(tower.seat), (tower,));
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        let sway = 20 + world.dice.roll(50);
        for (id, tower) in world.in_order::<&mut Tower>() {
            tower.sway = tower.sway.saturating_sub(1);
            let Some(Stack) = intents[tower.seat.index()].command() else { continue };
            if tower.sway == 0 {
                tower.height += 1;
                events.emit(id, tower.height.into(), Stacked(tower.seat));
            } else {
                tower.height = tower.height.saturating_sub(1);
            }
            tower.sway = sway;
        }
    }

    fn standing(&self, world: &World) -> Standing {
        let mut done = self.towers(world).filter(|tower| tower.height >= self.level.storeys);
        let (first, second) = (done.next(), done.next());
        Standing {
            scores: self.towers(world).map(|tower| tower.height.into()).collect(),
            is_over: first.is_some(),
            winner: first.filter(|_| second.is_none()).map(|tower| tower.seat),
        }
    }

    fn accepts(&self, world: &World) -> bool {
        world.has_only(&[&[TypeId::of::<Tower>()]])
            && world.count::<Tower>() as usize == self.opening.len()
            && self.towers(world).count() == self.opening.len()
            && world.all(|tower: &Tower| tower.height <= self.level.storeys)
    }
}
