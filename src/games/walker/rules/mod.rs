//! The rules of Cube Walker. docs/cube-walker.md gives them in words.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod actions;
pub mod board;
pub mod cast;
pub mod combat;
mod commands;
pub mod components;
pub mod grid;
pub mod level;
pub mod movement;
pub mod options;
pub mod orders;
pub mod reach;
pub mod seats;
pub mod turns;
mod undo;
mod validation;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use self::actions::Deed;
use self::board::Board;
use self::cast::{Class, Item, Ware};
use self::components::{
    Activity, Allowance, Anchor, Cube, Ending, Merchant, Phase, Place, Purse, Stats, Team, Turn,
    Unit,
};
use self::grid::{Grid, Tile};
use self::level::Level;
use self::options::Options;
use self::orders::{Order, Refusal};
use self::seats::Mover;
use crate::sim::{
    Events, Handicap, Id, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup,
    Standing, World,
};

pub const VERSION: u16 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Order(Order),
    Undo,
    EndTurn,
    /// The one command that needs no turn.
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    TurnBegan(Team),
    Hopped { unit: u8, to: Tile, is_over_edge: bool },
    FellShort { unit: u8, cause: Refusal },
    Launched { class: Class, deed: Deed },
    Landed { deed: Deed },
    PickedUp { unit: u8, item: Item },
    Bought { unit: u8, ware: Ware },
    Undone,
    Refused { team: Team, refusal: Refusal },
    Ended(Ending),
}

#[derive(Clone)]
pub struct Walker {
    pub level: Level,
    pub grid: &'static Grid,
    /// The per cent that each team's handicap adds to its health.
    pub bonuses: [u32; 2],
    carried_coins: u16,
    seats: usize,
    /// How long a seat may think in a turn.
    pub turn_ticks: Option<u32>,
}

impl Walker {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let level = Level::parse(&setup.level)?;
        Ok(Self {
            grid: level.grid(),
            level,
            bonuses: Handicap::of(setup).map(|it| it.pick([25, 50, 100]).unwrap_or(0)),
            carried_coins: Options::of(setup).coins,
            seats: setup.players.len(),
            turn_ticks: setup.turn_ticks(),
        })
    }

    /// The board as the seat whose turn it is may use it.
    pub fn board(&self, world: &World) -> Board {
        let mut board = Board::of(world, self.grid);
        board.waiting = self.waiting_units(world);
        board
    }
}

pub fn register<R: Register>(registry: R) -> R {
    registry
        .with::<Turn>("turn")
        .with::<Purse>("purse")
        .with::<Place>("place")
        .with::<Activity>("activity")
        .with::<Unit>("unit")
        .with::<Stats>("stats")
        .with::<Allowance>("allowance")
        .with::<Anchor>("anchor")
        .with::<Cube>("cube")
        .with::<Item>("item")
        .with::<Merchant>("merchant")
        .with::<Mover>("mover")
}

impl Rules for Walker {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        let (team, phase) = (Team::Blue, Phase::Battle);
        let turn = Turn { team, phase, round: 1, last_damage_round: 0, orders: 0, events: 0 };
        world.spawn(Owner::Level, (turn,));
        for (team, carried) in [(Team::Blue, self.carried_coins), (Team::Red, 0)] {
            world.spawn(Owner::Level, (Purse { team, coins: self.level.coins + carried },));
        }
        self.level.populate(world);
        for (unit, stats) in world.ecs.query_mut::<(&Unit, &mut Stats)>() {
            let bonus = u32::from(stats.max_hp) * self.bonuses[unit.team as usize] / 100;
            stats.max_hp += bonus as u16;
            stats.hp = stats.max_hp;
        }
        if self.has_mover() {
            world.spawn(Owner::Level, (Mover::FIRST,));
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        commands::obey(world, self, intents, events);
        movement::land_hops(world, self.grid);
        movement::pick_up_items(world, events);
        combat::act(world, events);
        combat::fall(world);
        turns::judge(world, self.grid, events);
        seats::run_clock(world, self, intents, events);
        movement::start_hops(world, self.grid, events);
    }

    /// A seat's score is the health that its units have left.
    fn standing(&self, world: &World) -> Standing {
        let mut scores = vec![0; self.seats.max(2)];
        for (unit, stats) in &mut world.ecs.query::<(&Unit, &Stats)>() {
            scores[self.owner(unit).index()] += i64::from(stats.hp);
        }
        match Turn::of(world).phase {
            Phase::Over(ending) => {
                Standing { scores, is_over: true, winner: ending.winner().map(Team::seat) }
            }
            _ => Standing { scores, ..Standing::default() },
        }
    }

    fn is_over(&self, world: &World) -> bool {
        matches!(Turn::of(world).phase, Phase::Over(_))
    }

    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        let Phase::Over(ending) = Turn::of(world).phase else { return None };
        let rank = |seat| i64::from(ending.winner() == Some(Team::of(seat)));
        Some(Seat::up_to(self.seats).map(rank).collect())
    }

    fn accepts(&self, world: &World) -> bool {
        validation::validate_world(world, self)
    }
}

/// Whether the last order has been carried out, so that the next can be given.
pub fn is_at_rest(world: &World) -> bool {
    let mut activities = world.ecs.query::<&Activity>();
    activities.iter().all(|activity| matches!(activity, Activity::Idle | Activity::Fallen))
}

fn entity_of(world: &World, number: u8) -> Entity {
    let mut units = world.ecs.query::<(Entity, &Unit)>();
    units.iter().find(|(_, unit)| unit.number == number).expect("the order was checked").0
}

/// Events are numbered in their order, which a rollback does not change.
fn announce(world: &mut World, events: &mut Events, event: Event) {
    for (&id, turn) in world.ecs.query_mut::<(&Id, &mut Turn)>() {
        turn.events += 1;
        events.emit(id, turn.events, event);
    }
}
