//! Real rooms on a simulated network, for the soak, the benchmarks and the tests.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::link::simulated::{CODE, Faults, SimulatedLink, Wire};
use super::room::{Command, DesyncReport, GuestSave, HostSave, Notice, Pick, Plan, RoomSave};
use super::{Catalog, Room, RoomEvent, Runner, TickClock};
use crate::sim::replay::Replay;
use crate::sim::{AnyEvent, Player, Setup};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub struct Side {
    pub room: Room,
    /// How fast its clock runs. At 0 it is frozen.
    pub speed: f64,
    pub rounds: u32,
    /// The errors that a player would have been shown.
    pub troubles: Vec<String>,
    pub notices: Vec<Notice>,
    pub desyncs: Vec<DesyncReport>,
    /// The rollbacks of its earlier runs and matches.
    pub rollbacks: u64,
    /// It has left, or been turned away.
    pub is_out: bool,
    catalog: &'static dyn Catalog,
    player: Player,
    clock: TickClock,
}

/// Side 0 is the host.
pub struct NetSimulation {
    pub wire: Rc<RefCell<Wire>>,
    pub sides: Vec<Side>,
    pub now: Duration,
}

impl NetSimulation {
    /// A program for each of the setup's players. The match starts once they are all there.
    pub fn new(catalog: &'static dyn Catalog, setup: Setup, faults: Faults) -> Self {
        let (players, seats) = (setup.players.clone(), setup.players.len() as u8);
        let plan = Plan { setup, seats: vec![seats], cpus: 0, strength: Default::default() };
        let mut simulation = Self::hosting(catalog, plan, Some(seats), faults);
        players
            .into_iter()
            .skip(1)
            .for_each(|player| _ = simulation.add_guest(catalog, player, false));
        simulation
    }

    /// The host alone, as the first of the plan's players.
    pub fn hosting(
        catalog: &'static dyn Catalog,
        plan: Plan,
        starts_with: Option<u8>,
        faults: Faults,
    ) -> Self {
        let (mut simulation, player) =
            (Self::empty(faults, plan.setup.seed), plan.setup.players[0].clone());
        let save = RoomSave::Host(Box::new(HostSave::new(plan, Pick::default(), starts_with)));
        simulation.add(catalog, player, (save, None));
        simulation
    }

    pub fn empty(faults: Faults, seed: u64) -> Self {
        Self { wire: Wire::new(faults, seed), sides: Vec::new(), now: Duration::ZERO }
    }

    /// Returns its side.
    pub fn add_guest(
        &mut self,
        catalog: &'static dyn Catalog,
        player: Player,
        is_spectator: bool,
    ) -> usize {
        self.add(catalog, player, (RoomSave::Guest(GuestSave::new(is_spectator)), None))
    }

    pub fn add(
        &mut self,
        catalog: &'static dyn Catalog,
        player: Player,
        saved: (RoomSave, Option<Replay>),
    ) -> usize {
        let index = self.sides.len();
        let room = Room::new(
            Box::new(SimulatedLink::new(&self.wire, index)),
            catalog,
            CODE,
            player.clone(),
            saved,
        );
        let (rounds, troubles, notices, desyncs, rollbacks, is_out, clock) = Default::default();
        self.sides.push(Side {
            room,
            speed: 1.0,
            rounds,
            troubles,
            notices,
            desyncs,
            rollbacks,
            is_out,
            catalog,
            player,
            clock,
        });
        self.wire.borrow_mut().connect(index);
        index
    }

    pub fn runner(&mut self, side: usize) -> Option<&mut Runner> {
        self.sides[side].room.runner()
    }

    /// Plays a sixtieth of a second. `observe` gets each side's events, as a view would.
    pub fn frame(&mut self, mut observe: impl FnMut(usize, &AnyEvent)) {
        self.now += FRAME;
        for (index, side) in self.sides.iter_mut().enumerate().filter(|(_, side)| side.speed > 0.0)
        {
            side.room.update(self.now).into_iter().for_each(|event| side.handle(event));
            if let Some(runner) = side.room.runner() {
                for _ in 0..side.clock.ticks_due(FRAME, runner.pace() * side.speed) {
                    _ = runner.tick();
                    runner.events().iter().for_each(|event| observe(index, event));
                }
            }
            side.room.flush();
        }
    }

    /// A program dies, and starts again with what it had written to disk. It is not connected yet.
    pub fn crash(&mut self, index: usize) {
        let file =
            self.runner(index).map(|runner| runner.replay().bytes_since(&mut Default::default()));
        self.restart(index, file.and_then(|file| Replay::from_bytes(&file).ok()));
    }

    pub fn restart(&mut self, index: usize, log: Option<Replay>) {
        let (side, link) = (&mut self.sides[index], SimulatedLink::new(&self.wire, index));
        side.rollbacks +=
            side.room.runner().map_or(0, |runner| u64::from(runner.stats().rollbacks));
        side.room = Room::new(
            Box::new(link),
            side.catalog,
            CODE,
            side.player.clone(),
            (side.room.save(), log),
        );
        side.is_out = false;
        self.wire.borrow_mut().disconnect(index);
    }

    pub fn leave(&mut self, index: usize) {
        self.sides[index].room.leave(true);
        self.sides[index].is_out = true;
    }
}

impl Side {
    fn handle(&mut self, event: RoomEvent) {
        match event {
            RoomEvent::Started => self.rounds += 1,
            RoomEvent::Ended(runner) => self.rollbacks += u64::from(runner.stats().rollbacks),
            RoomEvent::Agreed(_) => {
                let plan = self.room.plans().and_then(|(_, plan)| plan.cloned());
                plan.into_iter().for_each(|plan| self.room.command(Command::Start(plan)));
            }
            RoomEvent::Notice(notice) => self.notices.push(notice),
            RoomEvent::Desync(report) => self.desyncs.push(*report),
            RoomEvent::Trouble(error) => self.troubles.push(error.to_string()),
            RoomEvent::Closed(error) => {
                self.room.leave(!error.keeps_seat());
                self.troubles.push(error.to_string());
                self.is_out = true;
            }
            RoomEvent::Opened(_) | RoomEvent::Reseated | RoomEvent::Note(_) => {}
        }
    }
}
