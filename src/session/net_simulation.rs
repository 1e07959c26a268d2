//! Real rooms on a simulated network, for the soak, the benchmarks and the tests.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::link::signal::Role;
use super::link::simulated::{Faults, SIDES, SimulatedLink, Wire};
use super::{Catalog, DesyncReport, Room, RoomCode, RoomEvent, Runner, TickClock};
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
    pub desyncs: Vec<DesyncReport>,
    clock: TickClock,
}

/// Side 0 is the host, 1 the guest, and 2 a spectator once the wire has let one in.
pub struct NetSimulation {
    pub wire: Rc<RefCell<Wire>>,
    pub sides: [Side; SIDES],
    pub now: Duration,
    catalogs: [&'static dyn Catalog; SIDES],
    players: Vec<Player>,
}

fn side(
    wire: &Rc<RefCell<Wire>>,
    catalog: &'static dyn Catalog,
    players: &[Player],
    index: usize,
) -> Side {
    let role = [Role::Host, Role::Guest, Role::Watcher][index];
    let (code, me) =
        (RoomCode::new(*b"CB", [0; 4]), players.get(index).cloned().unwrap_or_default());
    let room = Room::new(Box::new(SimulatedLink::new(wire, index)), catalog, code, role, me);
    Side {
        room,
        speed: 1.0,
        rounds: 0,
        troubles: Vec::new(),
        desyncs: Vec::new(),
        clock: TickClock::default(),
    }
}

impl NetSimulation {
    pub fn new(catalog: &'static dyn Catalog, setup: Setup, faults: Faults) -> Self {
        Self::on_machines([catalog; SIDES], setup, faults)
    }

    /// Gives each side its own catalog, so that a test can make their rules differ.
    pub fn on_machines(
        catalogs: [&'static dyn Catalog; SIDES],
        setup: Setup,
        faults: Faults,
    ) -> Self {
        let (wire, players) = (Wire::new(faults, setup.seed), setup.players.clone());
        let mut sides = std::array::from_fn(|index| side(&wire, catalogs[index], &players, index));
        sides[0].room.propose(setup);
        Self { wire, sides, now: Duration::ZERO, catalogs, players }
    }

    pub fn runner(&mut self, side: usize) -> Option<&mut Runner> {
        self.sides[side].room.runner()
    }

    /// Plays a sixtieth of a second. `observe` gets each side's events, as a view would.
    pub fn frame(&mut self, mut observe: impl FnMut(usize, &AnyEvent)) {
        self.now += FRAME;
        for (index, side) in self.sides.iter_mut().enumerate().filter(|(_, side)| side.speed > 0.0)
        {
            for event in side.room.update(self.now) {
                match event {
                    RoomEvent::Started => side.rounds += 1,
                    RoomEvent::Desync(report) => side.desyncs.push(*report),
                    RoomEvent::GuestLost(error) | RoomEvent::Closed(error) => {
                        side.troubles.push(error.to_string())
                    }
                    RoomEvent::Opened { .. } | RoomEvent::Ended(_) | RoomEvent::Note(_) => {}
                }
            }
            if let Some(runner) = side.room.runner() {
                for _ in 0..side.clock.ticks_due(FRAME, runner.pace() * side.speed) {
                    _ = runner.tick();
                    runner.events().iter().for_each(|event| observe(index, event));
                }
            }
            side.room.flush();
        }
    }

    /// A player's program dies, and starts again with what it had written to disk.
    pub fn crash(&mut self, index: usize) {
        let fresh = side(&self.wire, self.catalogs[index], &self.players, index);
        let mut old = std::mem::replace(&mut self.sides[index], fresh);
        if let Some((secret, round)) = old.room.claim() {
            let file = old
                .room
                .runner()
                .map(|runner| runner.replay().bytes_since(&mut Default::default()));
            let log = file.and_then(|file| Replay::from_bytes(&file).ok());
            self.sides[index].room.restore(secret, round.zip(log.as_ref()));
        }
        (self.sides[index].troubles, self.sides[index].desyncs) = (old.troubles, old.desyncs);
        self.wire.borrow_mut().disconnect();
    }
}
