//! A battle to play in tests, and a player that does things at random.

mod abilities;
mod announcements;
mod cpu;
mod draft;
mod goals;
mod levels;
mod partners;
mod properties;
mod real_time;
mod turns;

use serde_json::{Value, json};

use super::GAME;
use super::rules::actions::{Action, Deed};
use super::rules::board::{Board, Piece};
use super::rules::cast::Ware;
use super::rules::components::{Phase, Place, Team, Turn, Unit};
use super::rules::draft::POOL;
use super::rules::grid::{Dir, Face, Tile};
use super::rules::options::Options;
use super::rules::orders::{Order, Refusal, Squad};
use super::rules::{Command, Event, Walker, is_at_rest};
use crate::sim::{Difficulty, Events, MAX_SEATS, Pad, Player, Seat, Setup, Sim, World};

struct Battle {
    rules: Walker,
    sim: Sim,
    pads: [Pad; MAX_SEATS],
    /// What has happened since the last command.
    events: Vec<Event>,
}

fn setup_of(level: &Value) -> Setup {
    Setup { level: level.to_string(), ..built_in(0, 1) }
}

fn built_in(level: u32, seed: u64) -> Setup {
    GAME.built_in_levels().setup(level, vec![Player::default(); 2], seed).unwrap()
}

fn in_real_time(mut setup: Setup) -> Setup {
    Options { is_real_time: true, ..Options::of(&setup) }.store(&mut setup);
    setup
}

/// A place on the front face, as a level gives it.
fn at(u: i32, v: i32) -> Value {
    json!({ "face": "+Z", "u": u, "v": v })
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

fn unit(character: &str, u: i32, v: i32) -> Value {
    with(at(u, v), "meshType", character)
}

/// An enemy who is out of the way.
fn bystander() -> Value {
    with(unit("APE_TANK", 3, 3), "face", "-Z")
}

/// On a cube of size 7, with the `rest` of the level's fields.
fn setup_between(blue: &[Value], red: &[Value], rest: Value) -> Setup {
    setup_of(&with(with(with(rest, "cubeSize", 7), "blueTeam", blue), "redTeam", red))
}

impl Battle {
    fn start(setup: &Setup) -> Self {
        let (rules, sim) = (Walker::new(setup).unwrap(), crate::games::start(setup).unwrap());
        Self { rules, sim, pads: Seat::ALL.map(Pad::new), events: Vec::new() }
    }

    fn between(blue: &[Value], red: &[Value], rest: Value) -> Self {
        Self::start(&setup_between(blue, red, rest))
    }

    /// Played to its end.
    fn between_cpus(setup: &Setup, strengths: &[Difficulty]) -> Self {
        let mut battle = Self::start(setup);
        let bot = |(seat, &strength)| (GAME.rules.bot)(setup, seat, strength).unwrap();
        let mut bots: Vec<_> = setup.seats().zip(strengths).map(bot).collect();
        while !battle.sim.is_finished() {
            assert!(battle.sim.world().tick() < 500_000, "the match does not end");
            for (bot, pad) in bots.iter_mut().zip(&mut battle.pads) {
                bot.play(battle.sim.world(), pad);
            }
            battle.tick();
        }
        battle
    }

    fn landed(&self) -> Vec<Deed> {
        let deed =
            |event: &Event| if let Event::Landed { deed } = event { Some(*deed) } else { None };
        self.events.iter().filter_map(deed).collect()
    }

    fn wounds(&self) -> Vec<u16> {
        self.board().pieces.iter().map(|piece| piece.stats.wounds()).collect()
    }

    fn board(&self) -> Board {
        Board::of(self.sim.world(), &self.rules)
    }

    fn piece(&self, number: u8) -> Piece {
        *self.board().piece(number)
    }

    fn turn(&self) -> Turn {
        Turn::of(self.sim.world())
    }

    fn tile(&self, u: i32, v: i32) -> Tile {
        self.rules.grid.tile(Face::Front, u, v)
    }

    fn has_cube(&self, u: i32, v: i32) -> bool {
        self.board().cell(self.tile(u, v)).has_cube
    }

    fn tick(&mut self) {
        let inputs = self.pads.each_mut().map(|pad| pad.next_input(self.sim.world()));
        let mut events = Events::default();
        self.sim.step(&inputs, &mut events);
        self.events.extend(events.drain().filter_map(|event| event.detail::<Event>().copied()));
    }

    fn refusal(&self) -> Option<Refusal> {
        self.events.iter().find_map(|event| match event {
            Event::Refused { refusal, .. } => Some(*refusal),
            _ => None,
        })
    }

    /// Sends a command, and plays until it is carried out.
    fn command(&mut self, team: Team, command: Command) -> Result<(), Refusal> {
        self.command_from(team as usize, command)
    }

    fn command_from(&mut self, seat: usize, command: Command) -> Result<(), Refusal> {
        self.events.clear();
        self.pads[seat].send(command);
        for _ in 0..5000 {
            self.tick();
            if is_at_rest(self.sim.world()) && self.turn().phase != Phase::Striking {
                return self.refusal().map_or(Ok(()), Err);
            }
        }
        panic!("{command:?} never finished");
    }

    fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.command(self.turn().team, Command::Order(order))
    }

    fn go(&mut self, unit: u8, u: i32, v: i32) -> Result<(), Refusal> {
        self.order(Order::Move { unit, to: self.tile(u, v) })
    }

    fn act(&mut self, unit: u8, action: Action) -> Result<(), Refusal> {
        self.order(Order::Act { unit, action })
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        self.command(self.turn().team, Command::Undo)
    }

    fn end_turns(&mut self, count: u16) {
        (0..count).for_each(|_| self.command(self.turn().team, Command::EndTurn).unwrap());
    }
}

/// An order for any unit, with any action, aimed at any tile up to `tiles`.
fn random_order(rng: &mut fastrand::Rng, units: u8, tiles: u16) -> Order {
    let (unit, to, dir) = (rng.u8(..units), Tile(rng.u16(..tiles)), Dir::ALL[rng.usize(..4)]);
    let wares = [Ware::Potion, Ware::Book, Ware::Boots, Ware::Elixir, Ware::Tome];
    let action = match rng.u8(..12) {
        0 | 1 => return Order::Move { unit, to },
        2 => return Order::Group { squad: Squad::of([unit, unit / 2, rng.u8(..units)]), to },
        3 => return Order::Buy { unit, ware: wares[rng.usize(..5)] },
        10 => return Order::Chase { squad: Squad::of([unit]), target: rng.u8(..=units) },
        11 => return Order::Clear { unit, cube: to },
        4 | 5 => Action::Attack(dir),
        6 => Action::Push(dir),
        7 => Action::Heal(dir),
        _ => Action::Create(to),
    };
    Order::Act { unit, action }
}

pub fn monkey(world: &World, pad: &mut Pad, rng: &mut fastrand::Rng) {
    let last_tile = world.ecs.query::<&Place>().iter().map(|place| place.0.0).max().unwrap_or(0);
    match rng.u8(..40) {
        0 => pad.send(Command::EndTurn),
        1 => pad.send(Command::Undo),
        10 if Turn::of(world).phase == Phase::Drafting => {
            pad.send(Command::Pick(POOL[rng.usize(..POOL.len())]));
        }
        2..10 => {
            pad.send(Command::Order(random_order(rng, world.count::<Unit>() as u8, last_tile + 3)));
        }
        _ => {}
    }
}
