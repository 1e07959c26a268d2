//! What a room does to its [`Runner`]: feeding it inputs that were confirmed elsewhere, and
//! stopping and starting its rollback.

use std::collections::VecDeque;

use super::{Catalog, LocalSeats, Runner, Source};
use crate::session::link::Transport;
use crate::session::rollback::{ConfirmedMatch, Exchange, Rollback};
use crate::sim::replay::Replay;
use crate::sim::{Difficulty, Inputs, Player, Seat, Setup, SetupError};

/// Someone who watches skips ahead when they are further behind than this.
const MAX_QUEUED_TICKS: usize = 120;

/// How the world on the screen stands to the confirmed one.
pub(super) enum Shown {
    Predicted(Box<Rollback>),
    /// It stays as it was last predicted.
    Still,
    /// These confirmed inputs wait to be shown at an even pace.
    Trailing(VecDeque<Inputs>),
}

pub(super) struct Online {
    pub confirmed: ConfirmedMatch,
    pub shown: Shown,
    /// Who has each seat now, which may not be who began the match.
    pub players: Vec<Player>,
    pub has_ended: bool,
    has_jumped: bool,
}

impl Runner {
    /// With no seat, until [`Runner::reseat`].
    pub(in crate::session) fn online(
        catalog: &dyn Catalog,
        setup: Setup,
    ) -> Result<Self, SetupError> {
        let (sim, players) = (catalog.start(&setup)?, setup.players.clone());
        let confirmed = ConfirmedMatch { sim: catalog.start(&setup)?, replay: Replay::new(setup) };
        let online =
            Online { confirmed, shown: Shown::Still, players, has_ended: false, has_jumped: false };
        Ok(Self::new(sim, Source::Online(Box::new(online)), LocalSeats::default()))
    }

    /// Returns whether a view has to be made anew.
    pub(in crate::session) fn reseat(
        &mut self,
        catalog: &dyn Catalog,
        here: &[(Seat, Option<Difficulty>)],
        players: Vec<Player>,
    ) -> bool {
        let people = self.people();
        let Source::Online(online) = &mut self.source else { return false };
        // A CPU is made from a setup that the rules have taken already.
        _ = self.seats.assign(catalog, online.confirmed.replay.setup(), here);
        std::mem::replace(&mut online.players, players) != online.players || people != self.people()
    }

    /// Takes confirmed inputs that begin at `first_tick`, if that is the next tick.
    pub(in crate::session) fn feed(&mut self, first_tick: u32, inputs: &[Inputs]) {
        let is_trailing =
            matches!(self.source.online().map(|it| &it.shown), Some(Shown::Trailing(_)));
        if !is_trailing {
            self.show_confirmed();
        }
        let Source::Online(online) = &mut self.source else { return };
        if let Shown::Trailing(queue) = &mut online.shown
            && first_tick == online.confirmed.replay.ticks()
        {
            inputs.iter().for_each(|inputs| online.confirmed.append(*inputs));
            queue.extend(inputs);
            if queue.len() > MAX_QUEUED_TICKS {
                self.show_confirmed();
            }
        }
    }

    fn show_confirmed(&mut self) {
        if let Source::Online(online) = &mut self.source {
            let (before, after) = (self.sim.world().tick(), online.confirmed.sim.world().tick());
            online.has_jumped |= after.saturating_sub(before) as usize > MAX_QUEUED_TICKS;
            self.sim.restore(&online.confirmed.sim.snapshot());
            online.shown = Shown::Trailing(VecDeque::new());
        }
    }

    /// Whether the world on the screen has skipped far ahead since the last call.
    pub fn take_jump(&mut self) -> bool {
        let Source::Online(online) = &mut self.source else { return false };
        std::mem::take(&mut online.has_jumped)
    }

    fn change_online(&mut self, change: impl FnOnce(&mut Online)) {
        if let Source::Online(online) = &mut self.source {
            change(online);
        }
    }

    fn feed_all(&mut self, log: &Replay) {
        self.change_online(|online| {
            let mut tick = 0;
            while let inputs = log.inputs_from(tick)
                && !inputs.is_empty()
            {
                tick += inputs.len() as u32;
                inputs.into_iter().for_each(|inputs| online.confirmed.append(inputs));
            }
        });
        self.show_confirmed();
    }

    pub(in crate::session) fn rollback(&mut self) -> Option<&mut Rollback> {
        let Source::Online(online) = &mut self.source else { return None };
        if let Shown::Predicted(rollback) = &mut online.shown { Some(rollback) } else { None }
    }

    pub(in crate::session) fn is_predicting(&self) -> bool {
        self.source.online().is_some_and(|online| matches!(online.shown, Shown::Predicted(_)))
    }

    /// Ends the ggrs session, if there is one. The match stops at its last confirmed tick.
    pub(in crate::session) fn interrupt(&mut self) {
        if self.is_predicting() {
            self.change_online(|online| online.shown = Shown::Still);
        }
    }

    /// Starts a ggrs session at the last confirmed tick.
    pub(in crate::session) fn resume(&mut self, exchange: Exchange) {
        self.show_confirmed();
        self.seats.pads().for_each(|pad| pad.rewind(self.sim.world()));
        self.change_online(|online| {
            online.shown = Shown::Predicted(Box::new(Rollback::new(exchange)))
        });
    }

    /// The room has settled the result.
    pub(in crate::session) fn finish(&mut self) {
        self.feed(self.replay().ticks(), &[]);
        self.change_online(|online| online.has_ended = true);
    }

    /// Plays the confirmed inputs again from the start, into a new world and a new replay. Both
    /// sides do this after a desync. `adopted` is a world to take once the inputs are played.
    pub(in crate::session) fn rebuild(&mut self, catalog: &dyn Catalog, adopted: Option<Vec<u8>>) {
        if let (Ok(sim), Source::Online(online)) = (catalog.start(self.setup()), &mut self.source) {
            let replay = online.confirmed.replay.restarted_for_recovery(adopted);
            let old = std::mem::replace(&mut online.confirmed, ConfirmedMatch { sim, replay });
            self.feed_all(&old.replay);
        }
    }

    /// Plays the log of an earlier run of the program into a runner that has played nothing yet.
    pub(in crate::session) fn restore(&mut self, log: &Replay) {
        if log.setup() == self.setup() {
            self.change_online(|online| online.confirmed.replay = log.restarted());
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
        change(self.sim.world_mut());
        self.change_online(|online| change(online.confirmed.sim.world_mut()));
    }
}
