//! What a room does to its [`Runner`]: feeding it inputs that were confirmed elsewhere, and
//! stopping and starting its rollback.

use super::{Catalog, LocalSeats, Runner, Source};
use crate::session::link::Transport;
use crate::session::rollback::{ConfirmedMatch, Mailbox, Rollback};
use crate::sim::replay::{End, Replay};
use crate::sim::{Difficulty, Events, Inputs, Seat, Setup, SetupError};

/// A spectator who is further behind than this skips ahead.
const MAX_QUEUED_TICKS: usize = 120;

pub(super) struct Online {
    pub seat: Seat,
    pub confirmed: ConfirmedMatch,
    /// `None` while the two sides have not agreed where to play from.
    pub rollback: Option<Rollback>,
    had_ended: bool,
}

impl Online {
    pub fn has_ended(&self) -> bool {
        self.had_ended || self.rollback.as_ref().is_some_and(Rollback::is_end_agreed)
    }
}

impl Runner {
    /// `cpu` says who plays `seat`. It is this machine's choice, so it is not read from the host's
    /// setup.
    pub(in crate::session) fn online(
        catalog: &dyn Catalog,
        setup: Setup,
        seat: Seat,
        cpu: Option<Difficulty>,
    ) -> Result<Self, SetupError> {
        let sim = catalog.start(&setup)?;
        let seats = LocalSeats::new(catalog, &setup, [(seat, cpu)].into_iter())?;
        let confirmed = ConfirmedMatch { sim: catalog.start(&setup)?, replay: Replay::new(setup) };
        Ok(Self::new(
            sim,
            Source::Online(Box::new(Online { seat, confirmed, rollback: None, had_ended: false })),
            seats,
        ))
    }

    pub(in crate::session) fn watching(
        catalog: &dyn Catalog,
        setup: Setup,
    ) -> Result<Self, SetupError> {
        let sim = catalog.start(&setup)?;
        let source = Source::Watching { replay: Replay::new(setup), queue: Default::default() };
        Ok(Self::new(sim, source, LocalSeats::default()))
    }

    /// Takes confirmed inputs that begin at `first_tick`. Those that it has are skipped, and so
    /// are all of them if they would leave a gap.
    pub(in crate::session) fn feed(&mut self, first_tick: u32, inputs: &[Inputs]) {
        let new_inputs = |known: usize| {
            known
                .checked_sub(first_tick as usize)
                .and_then(|old| inputs.get(old..))
                .unwrap_or_default()
        };
        match &mut self.source {
            Source::Online(online) => {
                let known = online.confirmed.sim.world().tick() as usize;
                new_inputs(known).iter().for_each(|inputs| online.confirmed.append(*inputs));
            }
            Source::Watching { queue, .. } => {
                queue.extend(new_inputs(self.sim.world().tick() as usize + queue.len()));
                if queue.len() > MAX_QUEUED_TICKS {
                    self.skip_queue();
                }
            }
            Source::Local(_) | Source::Recording { .. } => {}
        }
    }

    /// Up to `count` of the inputs that a spectator has been sent, whether shown yet or not.
    pub(in crate::session) fn watched(&self, first_tick: u32, count: usize) -> Vec<Inputs> {
        let Source::Watching { replay, queue } = &self.source else { return Vec::new() };
        let mut watched = Vec::new();
        while watched.len() < count
            && let shown = replay.inputs_from(first_tick + watched.len() as u32)
            && !shown.is_empty()
        {
            watched.extend(shown);
        }
        let passed = first_tick.saturating_sub(self.sim.world().tick());
        watched.extend(queue.iter().skip(passed as usize));
        watched.truncate(count);
        watched
    }

    fn feed_all(&mut self, log: &Replay) {
        let mut tick = 0;
        while let inputs = log.inputs_from(tick)
            && !inputs.is_empty()
        {
            self.feed(tick, &inputs);
            tick += inputs.len() as u32;
        }
        self.sim.restore(&self.confirmed().snapshot());
    }

    fn skip_queue(&mut self) {
        if let Source::Watching { replay, queue } = &mut self.source {
            queue
                .drain(..)
                .for_each(|inputs| replay.play(inputs, &mut self.sim, &mut Events::default()));
        }
    }

    /// Jumps to the end of the match at once, as the host may close the room before the queue has
    /// played.
    pub(in crate::session) fn finish_watching(&mut self, end: End) {
        if matches!(&self.source, Source::Watching { queue, .. } if self.sim.world().tick() as usize + queue.len() == end.ticks as usize)
        {
            self.skip_queue();
        }
    }

    pub(in crate::session) fn interrupt(&mut self) {
        if let Source::Online(online) = &mut self.source {
            (online.had_ended, online.rollback) = (online.has_ended(), None);
        }
    }

    /// Starts a ggrs session at the last confirmed tick.
    pub(in crate::session) fn resume(&mut self, mailbox: Mailbox) {
        if let Source::Online(online) = &mut self.source {
            self.sim.restore(&online.confirmed.sim.snapshot());
            self.seats.pads().for_each(|pad| pad.rewind(self.sim.world()));
            online.rollback = Some(Rollback::new(online.seat, mailbox));
        }
    }

    /// Plays the confirmed inputs again from the start, into a new world and a new replay. Both
    /// sides do this after a desync. `adopted` is a world to take once the inputs are played.
    pub(in crate::session) fn rebuild(
        &mut self,
        catalog: &dyn Catalog,
        adopted: Option<Vec<u8>>,
    ) -> Result<(), SetupError> {
        if let Source::Online(online) = &mut self.source {
            let old = &online.confirmed.replay;
            let replay = old.restarted_for_recovery(adopted);
            let fresh = ConfirmedMatch { sim: catalog.start(old.setup())?, replay };
            let old = std::mem::replace(&mut online.confirmed, fresh);
            self.feed_all(&old.replay);
        }
        Ok(())
    }

    /// Plays the log of an earlier run of the program into a runner that has played nothing yet.
    pub(in crate::session) fn restore(&mut self, log: &Replay) {
        if let Source::Online(online) = &mut self.source {
            online.confirmed.replay = log.restarted();
            self.feed_all(log);
        }
    }

    pub(in crate::session) fn set_transport(&mut self, transport: Transport) {
        if !self.has_ended() || self.stats.transport == Transport::Local {
            self.stats.transport = transport;
        }
    }

    /// Changes both worlds alike, as a fault in memory or in a rule would.
    #[cfg(test)]
    pub fn corrupt(&mut self, change: impl Fn(&mut crate::sim::World)) {
        if let Source::Online(online) = &mut self.source {
            change(online.confirmed.sim.world_mut());
            self.sim.restore(&online.confirmed.sim.snapshot());
        }
    }
}
