//! A battle to play in tests, and a player that does things at random.

mod abilities;
mod cpu;
mod levels;
mod partners;
mod properties;
mod turns;

use serde_json::{Value, json};

use super::GAME;
use super::rules::actions::Action;
use super::rules::board::{Board, Piece};
use super::rules::cast::Ware;
use super::rules::components::{Place, Team, Turn, Unit};
use super::rules::grid::{Dir, Face, Tile};
use super::rules::orders::{Order, Refusal, Squad};
use super::rules::{Command, Event, Walker, is_at_rest};
use crate::sim::{Events, MAX_SEATS, Pad, Player, Seat, Setup, Sim, World};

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

impl Battle {
    fn start(setup: &Setup) -> Self {
        let (rules, sim) = (Walker::new(setup).unwrap(), crate::games::start(setup).unwrap());
        Self { rules, sim, pads: Seat::ALL.map(Pad::new), events: Vec::new() }
    }

    /// On a cube of size 7, with the `rest` of the level's fields.
    fn between(blue: &[Value], red: &[Value], rest: Value) -> Self {
        let level = with(with(with(rest, "cubeSize", 7), "blueTeam", blue), "redTeam", red);
        Self::start(&setup_of(&level))
    }

    fn board(&self) -> Board {
        Board::of(self.sim.world(), self.rules.grid)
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
            if is_at_rest(self.sim.world()) {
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
    let action = match rng.u8(..10) {
        0 | 1 => return Order::Move { unit, to },
        2 => return Order::Group { squad: Squad::of([unit, unit / 2, rng.u8(..units)]), to },
        3 => return Order::Buy { unit, ware: wares[rng.usize(..5)] },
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
        2..10 => {
            pad.send(Command::Order(random_order(rng, world.count::<Unit>() as u8, last_tile + 3)));
        }
        _ => {}
    }
}
