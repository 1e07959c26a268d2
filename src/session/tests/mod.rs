//! Rooms joined by a simulated network, playing the counting game.

mod desync;
mod evening;
mod hostile;
mod model;
mod rejoining;
mod rollback;

use super::link::simulated::Faults;
use super::link::{LinkEvent, Peer};
use super::net_simulation::NetSimulation;
use super::room::message::Message;
use super::room::*;
use super::*;
use crate::sim::replay::Replay;
use crate::sim::testing::{self, Tally};
use crate::sim::{Bot, Difficulty, Pad, Player, Seat, Setup, SetupError, Sim, World, codec};

const BAD_NETWORK: Faults =
    Faults { one_way_ms: 110, jitter_ms: 40, loss_percent: 20, duplicate_percent: 5 };

pub struct CountingCatalog;

/// It holds its button down, so that its ticks can be counted.
struct Holding;

impl Bot for Holding {
    fn play(&mut self, _: &World, pad: &mut Pad) {
        pad.hold(1);
    }
}

impl Catalog for CountingCatalog {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        Ok(testing::sim(setup))
    }

    fn bot(&self, _: &Setup, _: Seat, _: Difficulty) -> Result<Box<dyn Bot>, SetupError> {
        Ok(Box::new(Holding))
    }
}

fn latency(one_way_ms: u64) -> Faults {
    Faults { one_way_ms, ..Faults::default() }
}

fn plan(seats: &[u8], tick_limit: Option<u32>) -> Plan {
    let setup = Setup { tick_limit, ..testing::setup() };
    Plan { setup, seats: seats.to_vec(), cpus: 0, strength: Difficulty::Normal }
}

impl NetSimulation {
    fn counting(faults: Faults, seed: u64, tick_limit: Option<u32>) -> Self {
        Self::new(&CountingCatalog, Setup { seed, tick_limit, ..testing::setup() }, faults)
    }

    fn playing(faults: Faults) -> Self {
        let mut simulation = Self::counting(faults, 1, None);
        simulation.run(200);
        simulation
    }

    /// In the lobby, where each one's id is their side.
    fn party_of(people: usize, faults: Faults) -> Self {
        let mut net = Self::hosting(&CountingCatalog, plan(&[2], None), None, faults);
        (1..people).for_each(|_| net.welcome(false));
        net
    }

    fn party_playing(people: u8, faults: Faults) -> Self {
        let mut net = Self::party_of(people.into(), faults);
        net.command(Command::Start(plan(&[people], None)));
        net.run(200);
        net
    }

    fn welcome(&mut self, is_spectator: bool) {
        self.add_guest(&CountingCatalog, Player::default(), is_spectator);
        self.run(60);
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(|_, _| {}));
    }

    fn command(&mut self, command: Command) {
        self.sides[0].room.command(command);
    }

    fn ask(&mut self, side: usize, request: Request) {
        self.sides[side].room.request(request);
        self.run(40);
    }

    fn party(&self, side: usize) -> &Party {
        self.sides[side].room.party()
    }

    fn holder(&self, seat: usize) -> Holder {
        self.party(0).round.as_ref().unwrap().holders[seat]
    }

    fn reconnect(&mut self, side: usize) {
        self.wire.borrow_mut().connect(side);
    }

    fn game(&mut self, side: usize) -> &mut Runner {
        self.runner(side).unwrap()
    }

    fn pad(&mut self, side: usize) -> &mut Pad {
        &mut self.game(side).controls().2[0]
    }

    fn tick_of(&mut self, side: usize) -> u32 {
        self.game(side).confirmed().world().tick()
    }

    /// How many ticks the host confirms in so many frames.
    fn ticks_in(&mut self, frames: u32) -> u32 {
        let before = self.tick_of(0);
        self.run(frames);
        self.tick_of(0) - before
    }

    fn tally(&mut self, side: usize, seat: usize) -> Tally {
        testing::tally(self.game(side).confirmed().world(), Seat::ALL[seat])
    }

    fn address(&self, side: usize) -> Peer {
        self.wire.borrow().ports[side].peer.unwrap()
    }

    fn tell(&mut self, from: usize, to: usize, message: impl Into<Message>) {
        let packet = LinkEvent::Packet(self.address(from), codec::encode(&message.into()));
        self.wire.borrow_mut().inject(to, packet);
    }

    /// Every player moves their aim in every frame, so that every prediction is wrong.
    fn wave(&mut self, frames: u32) {
        for frame in 0..frames {
            let runners = self.sides.iter_mut().filter_map(|side| side.room.runner());
            runners.flat_map(|it| it.controls().2).for_each(|pad| pad.aim([frame as i16, 0]));
            self.run(1);
        }
    }
}

#[track_caller]
fn assert_verifies(replay: &Replay) {
    let mut again =
        Runner::replaying(&CountingCatalog, Replay::from_bytes(&replay.to_bytes()).unwrap())
            .unwrap();
    while again.tick().unwrap() {}
    assert_eq!(again.confirmed().world().tick(), replay.ticks());
}
