//! The rules of Cube Walker. docs/players/cube-walker.md gives them in words.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod actions;
pub mod aiming;
pub mod announcements;
pub mod board;
pub mod cast;
pub mod combat;
mod commands;
pub mod components;
pub mod draft;
pub mod goals;
pub mod grid;
pub mod level;
pub mod mission;
pub mod movement;
pub mod options;
pub mod orders;
pub mod reach;
pub mod real_time;
pub mod seats;
pub mod turns;
mod undo;
pub mod upgrades;
mod validation;

use std::sync::Arc;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use self::actions::Deed;
use self::announcements::Aim;
use self::board::Board;
use self::cast::{Character, Class, Item, Ware};
use self::components::{
    Activity, Allowance, Anchor, Cube, Ending, Merchant, Phase, Place, Purse, Stats, Team, Turn,
    Unit,
};
use self::draft::Draft;
use self::grid::{Grid, Tile};
use self::level::Level;
use self::mission::{Mission, Script};
use self::options::Options;
use self::orders::{Order, Refusal};
use self::real_time::{Contest, Duty, Flight};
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
    Pick(Character),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    TurnBegan(Team),
    Hopped {
        unit: u8,
        to: Tile,
        is_over_edge: bool,
    },
    FellShort {
        unit: u8,
        cause: Refusal,
    },
    Launched {
        class: Class,
        deed: Deed,
    },
    Landed {
        deed: Deed,
    },
    PickedUp {
        unit: u8,
        item: Item,
    },
    Bought {
        unit: u8,
        ware: Ware,
    },
    Undone,
    Refused {
        seat: Seat,
        refusal: Refusal,
    },
    Ended(Ending),
    Announced {
        unit: u8,
    },
    Arrived {
        unit: u8,
    },
    /// The unit stood on a reinforcement's tile.
    Blocked {
        unit: u8,
    },
    Scored {
        team: Team,
        points: u16,
        tile: Tile,
    },
}

#[derive(Clone)]
pub struct Walker {
    pub level: Level,
    pub script: Arc<Script>,
    pub grid: &'static Grid,
    pub is_real_time: bool,
    /// The per cent that each team's handicap adds to its health.
    pub bonuses: [u32; 2],
    options: Options,
    seats: usize,
    /// How long a seat may think in a turn.
    pub turn_ticks: Option<u32>,
    /// In real time: where each unit returns, and where stars fall.
    homes: Vec<Tile>,
    star_sites: Vec<Tile>,
}

impl Walker {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let (level, options) = (Level::parse(&setup.level)?, Options::of(setup));
        let script = Arc::new(level.script(options.upgrades));
        if script.has_mission && (options.is_real_time || options.is_drafted) {
            let cause = "this level has goals or enemies that announce, so it is played in turns \
                         and with its own teams";
            return Err(LevelError::new(cause));
        }
        let mut rules = Self {
            grid: level.grid(),
            homes: level.homes(),
            level,
            script,
            is_real_time: options.is_real_time,
            bonuses: Handicap::of(setup).map(|it| it.pick([25, 50, 100]).unwrap_or(0)),
            options,
            seats: setup.players.len(),
            turn_ticks: setup.turn_ticks().filter(|_| !options.is_real_time),
            star_sites: Vec::new(),
        };
        if rules.is_real_time {
            let mut world = World::new(0);
            rules.spawn_level(&mut world);
            rules.star_sites = real_time::star_sites(&Board::of(&world, &rules));
        }
        Ok(rules)
    }

    /// The board as the seat whose turn it is may use it.
    pub fn board(&self, world: &World) -> Board {
        self.board_for(world, self.mover(world))
    }

    /// The board as `seat` may use it, in its turn or in real time.
    pub fn board_for(&self, world: &World, seat: Seat) -> Board {
        let mut board = Board::of(world, self);
        board.waiting = self.partners_units(world, seat);
        if self.is_real_time {
            board.turn = Team::of(seat);
        }
        board
    }

    /// Whether rounds without damage lead to a draw. A goal with a last round needs none.
    pub fn can_stall(&self) -> bool {
        self.script.goals[0].rounds.is_none()
    }

    /// Adds its team's upgrades and handicap. A reinforcement that is still to come keeps 0 health.
    fn with_bonuses(&self, unit: &Unit, mut stats: Stats) -> Stats {
        let is_late = stats.hp == 0;
        if unit.team == Team::Blue {
            self.options.upgrades.equip(unit.class, &mut stats);
        }
        stats.raise_max_hp(
            (u32::from(stats.max_hp) * self.bonuses[unit.team as usize] / 100) as u16,
        );
        Stats { hp: if is_late { 0 } else { stats.hp }, ..stats }
    }

    /// Spawns the part of the opening position that is not random.
    fn spawn_level(&self, world: &mut World) {
        let team = self.script.first_team();
        let phase = if self.options.is_drafted { Phase::Drafting } else { Phase::Battle };
        let turn = Turn { team, phase, round: 1, last_damage_round: 0, orders: 0, events: 0 };
        world.spawn(Owner::Level, (turn,));
        for (team, carried) in [(Team::Blue, self.options.coins), (Team::Red, 0)] {
            world.spawn(Owner::Level, (Purse { team, coins: self.level.coins + carried },));
        }
        self.level.populate(world);
        for (unit, stats, allowance) in world.ecs.query_mut::<(&Unit, &mut Stats, &mut Allowance)>()
        {
            *stats = self.with_bonuses(unit, *stats);
            *allowance = Allowance::full(stats);
        }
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
        .with::<Aim>("aim")
        .with::<Mission>("mission")
        .with::<Draft>("draft")
        .with::<Contest>("contest")
        .with::<Duty>("duty")
        .with::<Flight>("flight")
}

impl Rules for Walker {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        self.spawn_level(world);
        let board = Board::of(world, self);
        for (tile, item) in level::scatter(&board, &mut world.dice, self.level.scatter.into()) {
            world.spawn(Owner::Level, (Place(tile), item));
        }
        if self.has_mover() {
            world.spawn(Owner::Level, (Mover::FIRST,));
            seats::begin_turn(world, self);
        }
        if self.script.has_mission {
            world.spawn(Owner::Level, (self.script.opening(),));
        }
        if self.options.is_drafted {
            world.spawn(Owner::Level, (Draft::default(),));
        }
        if self.is_real_time {
            let contest = Contest::opening(world, self);
            world.spawn(Owner::Level, (contest,));
            for piece in &board.pieces {
                let unit = entity_of(world, piece.unit.number);
                world.ecs.insert_one(unit, Duty::default()).expect("the unit exists");
            }
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        commands::obey(world, self, intents, events);
        if self.options.is_drafted {
            draft::run_clock(world, self, intents, events);
        }
        if self.is_real_time {
            return real_time::step(world, self, events);
        }
        movement::land_hops(world, self, events);
        combat::act(world, self, events);
        movement::settle(world);
        announcements::strike(world, self, events);
        turns::judge(world, self, events);
        seats::run_clock(world, self, intents, events);
        movement::start_hops(world, self.grid, events);
    }

    /// A seat's score is the health that its units have left, or in real time its team's points.
    fn standing(&self, world: &World) -> Standing {
        let mut scores = vec![0; self.seats.max(2)];
        for (unit, stats) in &mut world.ecs.query::<(&Unit, &Stats)>() {
            scores[self.owner(unit).index()] += i64::from(stats.hp);
        }
        if self.is_real_time {
            let points = Contest::of(world).points;
            scores =
                Seat::up_to(scores.len()).map(|it| points[Team::of(it) as usize].into()).collect();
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
fn report(world: &mut World, events: &mut Events, event: Event) {
    for (&id, turn) in world.ecs.query_mut::<(&Id, &mut Turn)>() {
        turn.events += 1;
        events.emit(id, turn.events, event);
    }
}
