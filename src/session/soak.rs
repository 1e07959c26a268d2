//! One seeded match under every fault that the simulated network has.

use std::time::Duration;

use super::link::simulated::Faults;
use super::net_simulation::NetSimulation;
use super::room::{Command, Presence};
use super::{Catalog, Runner};
use crate::sim::replay::End;
use crate::sim::{Player, Setup};

/// In simulated time, far more than a match with all its outages takes.
const DEADLINE_PER_TICK: Duration = Duration::from_millis(200);
/// The handshake and the start take about this many frames on the slowest link.
const HANDSHAKE_FRAMES: u32 = 60;
const MAX_SIDES: usize = 12;

#[derive(Debug, Default)]
pub struct SoakTally {
    pub ticks: u64,
    pub rollbacks: u64,
    pub outages: u64,
    pub rejoins: u64,
    pub leavers: u64,
    pub joiners: u64,
}

pub struct SoakFailure {
    pub cause: String,
    /// The last packets. Secrets and round numbers are not seeded, so they differ from run to run.
    pub trace: String,
}

struct Soak<'t> {
    net: NetSimulation,
    catalog: &'static dyn Catalog,
    rng: fastrand::Rng,
    /// The sides that are disconnected, and when each comes back.
    reconnections: Vec<(Duration, usize)>,
    /// The sides that are to be killed in their handshake, and in how many frames.
    kills: Vec<(u32, usize)>,
    player: Player,
    tally: &'t mut SoakTally,
}

/// `setup` has CPU seats and a tick limit. Its seed also fixes the faults.
pub fn soak_match(
    catalog: &'static dyn Catalog,
    setup: Setup,
    tally: &mut SoakTally,
) -> Result<(), SoakFailure> {
    let mut rng = fastrand::Rng::with_seed(setup.seed);
    let one_way_ms = rng.u64(..=150);
    let jitter_ms = rng.u64(..=60).min(one_way_ms);
    let faults = Faults {
        one_way_ms: one_way_ms - jitter_ms,
        jitter_ms,
        loss_percent: rng.u8(..=20),
        duplicate_percent: rng.u8(..=10),
    };
    let deadline = DEADLINE_PER_TICK * (setup.tick_limit.unwrap_or_default() + 600);
    let (player, seats) = (setup.players[0].clone(), setup.players.len());
    let mut net = NetSimulation::new(catalog, setup, faults);
    net.sides.iter_mut().for_each(|side| side.speed = 0.99 + 0.02 * rng.f64());
    let kills = vec![(rng.u32(..HANDSHAKE_FRAMES), rng.usize(..seats))];
    let mut soak = Soak { net, catalog, rng, reconnections: Vec::new(), kills, player, tally };
    while soak.net.now < deadline && !soak.is_done() {
        soak.reconnect();
        // Once the result is in, everyone gets the time to hear of it.
        if !soak.net.runner(0).is_some_and(|runner| runner.confirmed().is_finished()) {
            soak.cause_faults();
        }
        soak.net.frame(|_, _| {});
    }
    soak.check_results()
        .map_err(|cause| SoakFailure { cause, trace: soak.net.wire.borrow().trace() })
}

impl Soak<'_> {
    fn is_done(&mut self) -> bool {
        let mut sides = self.net.sides.iter_mut();
        sides.all(|side| side.is_out || side.room.runner().is_some_and(|runner| runner.has_ended()))
    }

    fn reconnect(&mut self) {
        let due: Vec<_> =
            self.reconnections.extract_if(.., |(at, _)| *at <= self.net.now).collect();
        for (_, side) in due {
            self.net.wire.borrow_mut().connect(side);
            self.kills
                .extend((self.rng.u8(..3) == 0).then(|| (self.rng.u32(..HANDSHAKE_FRAMES), side)));
        }
    }

    fn cause_faults(&mut self) {
        let (now, side) = (self.net.now, self.rng.usize(..self.net.sides.len()));
        // Long enough, at times, for a seat to stand idle.
        let until = now + Duration::from_millis(self.rng.u64(100..4000));
        self.kills.iter_mut().for_each(|(frames, _)| *frames = frames.saturating_sub(1));
        if let Some(index) = self.kills.iter().position(|&(frames, _)| frames == 0) {
            let (_, side) = self.kills.remove(index);
            return self.cut_off(side, until, true);
        }
        let party = self.net.sides[0].room.party();
        let round = party.round.clone().filter(|round| round.goes_on_without());
        let players = round.iter().flat_map(|it| &it.holders).filter_map(|it| it.player());
        let can_spare = players.filter(|&id| party.presence(id) != Presence::Left).count() > 2;
        match self.rng.u32(..2000) {
            0..3 => {
                self.tally.outages += 1;
                self.net.wire.borrow_mut().ports[side].down_until = until;
            }
            fault @ 3..6 => self.cut_off(side, until, fault > 3),
            6 if side > 0 && can_spare && self.is_connected(side) => {
                self.tally.leavers += 1;
                self.net.leave(side);
            }
            7..10 if party.round.is_some() && self.net.sides.len() < MAX_SIDES => {
                self.tally.joiners += 1;
                let side = self.net.add_guest(self.catalog, self.player.clone(), self.rng.bool());
                self.kills.push((self.rng.u32(..2 * HANDSHAKE_FRAMES), side));
            }
            10..40 => {
                let newcomer = self.net.sides[side].room.me().filter(|_| self.rng.bool());
                for (seat, _) in round.iter().flat_map(|it| it.seats()).filter(|(_, it)| it.is_idle)
                {
                    self.net.sides[0].room.command(Command::Give(seat, newcomer));
                }
            }
            _ => {}
        }
    }

    fn is_connected(&self, side: usize) -> bool {
        !self.net.sides[side].is_out && self.reconnections.iter().all(|&(_, other)| other != side)
    }

    fn cut_off(&mut self, side: usize, until: Duration, is_killed: bool) {
        if self.is_connected(side) {
            self.tally.rejoins += 1;
            self.reconnections.push((until, side));
            if is_killed {
                self.net.crash(side)
            } else {
                self.net.wire.borrow_mut().disconnect(side)
            }
        }
    }

    /// Everyone who stayed must end where a straight run of the confirmed inputs does.
    fn check_results(&mut self) -> Result<(), String> {
        let (mut ends, members) = (Vec::new(), self.net.sides[0].room.party().members.len());
        if members > self.net.sides.len() {
            return Err(format!("{} programs became {members} members", self.net.sides.len()));
        }
        for (index, side) in self.net.sides.iter_mut().enumerate() {
            if let Some(trouble) = side
                .troubles
                .first()
                .or(side.desyncs.first().map(|report| &report.first_difference))
            {
                return Err(format!("side {index}: {trouble}"));
            }
            self.tally.rollbacks += side.rollbacks;
            if side.is_out {
                continue;
            }
            let runner = side.room.runner().filter(|runner| runner.has_ended());
            let runner = runner.ok_or(format!("side {index} did not finish"))?;
            let mut straight = Runner::replaying(self.catalog, runner.replay().clone())
                .map_err(|error| error.to_string())?;
            while straight.tick().map_err(|error| format!("side {index}: {error}"))? {}
            ends.extend([End::of(runner.confirmed()), End::of(straight.confirmed())]);
            self.tally.rollbacks += u64::from(runner.stats().rollbacks);
        }
        self.tally.ticks += u64::from(ends[0].ticks);
        ends.iter()
            .all(|end| *end == ends[0])
            .then_some(())
            .ok_or(format!("the ends differ: {ends:?}"))
    }
}
