//! A match to play in tests, and a player that does things at random.

mod blocks;
mod matches;
mod properties;
mod puzzles;
mod recovery;
mod sieges;

use serde_json::{Value, json};

use super::GAME;
use super::rules::components::{Block, Phase, Referee, Thrower};
use super::rules::effects::is_calm;
use super::rules::field::TOWER_STOPS;
use super::rules::kinds::{BallKind, Kind};
use super::rules::{Command, Event, Topple};
use crate::games::throwing::charge::{FULL_CHARGE_TICKS, THROW_BUTTON};
use crate::physics::{Pose, Real, Vector};
use crate::sim::{Events, Pad, Player, Seat, Setup, Sim, World};

pub fn puzzle(index: u32) -> Setup {
    GAME.built_in_levels().setup(index, vec![Player::default()], 1).unwrap()
}

/// `index` is the level's number, which comes after the puzzles'.
pub fn castle(index: u32, seats: usize) -> Setup {
    Setup { players: vec![Player::default(); seats], ..puzzle(index) }
}

pub fn monkey(_: &World, pad: &mut Pad, rng: &mut fastrand::Rng) {
    match rng.u32(..400) {
        0..3 => pad.send(Command::Walk(rng.u8(..3) * rng.u8(..=TOWER_STOPS / 2))),
        3..6 => pad.send(Command::Take(BallKind::ALL[rng.usize(..3)])),
        6..30 => pad.hold(rng.u8(..2)),
        30..60 => pad.aim([rng.i16(-1100..1100), rng.i16(-1100..1100)]),
        _ => {}
    }
}

fn setup_of(level: &Value, seats: usize) -> Setup {
    Setup { level: level.to_string(), ..castle(0, seats) }
}

fn cube(kind: &str, at: [f64; 3]) -> Value {
    json!({ "kind": kind, "at": at })
}

/// A gem on a post, which stands at `x`.
fn perch(x: f64) -> [Value; 2] {
    [json!({ "at": [x, 1, 0], "size": [0.5, 2, 0.5] }), cube("gem", [x, 2.5, 0.0])]
}

fn point(at: [f64; 3]) -> Vector {
    at.map(|it| Real::from_fixed(fixed::types::I40F24::from_num(it))).into()
}

struct Match {
    rules: Topple,
    sim: Sim,
    pads: Vec<Pad>,
    seen: Vec<Event>,
}

impl Match {
    fn of(setup: &Setup) -> Self {
        let (rules, sim) = (Topple::new(setup).unwrap(), crate::games::start(setup).unwrap());
        Self { rules, sim, pads: setup.seats().map(Pad::new).collect(), seen: Vec::new() }
    }

    fn alone(level: Value) -> Self {
        Self::of(&setup_of(&level, 1))
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        let mut events = Events::default();
        for _ in 0..ticks {
            let inputs = Pad::next_inputs(&mut self.pads, self.sim.world());
            self.sim.step(&inputs, &mut events);
        }
        self.seen.extend(events.drain().map(|event| *event.detail::<Event>().unwrap()));
        self
    }

    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..12_000 {
            if is_done(self) {
                return self;
            }
            self.run(1);
        }
        panic!("it never came to that");
    }

    fn rest(&mut self) -> &mut Self {
        self.run_until(|it| is_calm(it.sim.world()) || it.sim.is_finished())
    }

    fn finish(&mut self) -> Option<Seat> {
        self.run_until(|it| it.sim.is_finished()).sim.standing().winner
    }

    /// These seats each let go of a ball at the same tick.
    fn throw_together(&mut self, throws: &[(Seat, Vector)], charge_ticks: u8) -> &mut Self {
        for &(seat, at) in throws {
            let stance = self.rules.field.stance(seat, self.thrower(seat).stop);
            self.pads[seat.index()].aim(stance.axes_towards(at));
            self.pads[seat.index()].hold(THROW_BUTTON);
        }
        self.run(charge_ticks.into()).pads.iter_mut().for_each(|pad| pad.hold(0));
        self.run(1)
    }

    fn throw_at(&mut self, at: [f64; 3]) -> &mut Self {
        self.throw_together(&[(Seat::First, point(at))], FULL_CHARGE_TICKS)
    }

    fn send(&mut self, seat: Seat, command: Command) -> &mut Self {
        self.pads[seat.index()].send(command);
        self.run(1)
    }

    fn referee(&self) -> Referee {
        Referee::of(self.sim.world())
    }

    fn thrower(&self, seat: Seat) -> Thrower {
        Thrower::of(self.sim.world(), seat).unwrap()
    }

    /// In the order of the file.
    fn places(&mut self, kind: Kind) -> Vec<Vector> {
        let blocks = self.sim.world_mut().in_order::<(&Block, &Pose)>().into_iter();
        blocks.filter(|(_, it)| it.0.kind == kind).map(|(_, it)| it.1.position).collect()
    }

    fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.seen.iter().filter(|event| is_wanted(event)).count()
    }

    fn explosions(&self) -> usize {
        self.count(|event| matches!(event, Event::Exploded { .. }))
    }
}
