//! A match, as the host leads it. Its record is the one that counts.
//!
//! A start, a rejoin, a change of seats and a desync all go the same way. The host halts the
//! players, each says how many confirmed ticks it has, the host sends the rest, and a new ggrs
//! session begins from there. Whoever is not playing is sent the confirmed inputs all along, so they
//! can be taken in with no more than that pause.

use std::collections::BTreeMap;
use std::time::Duration;

use super::follower::{Follower, State};
use crate::platform;
use crate::session::Runner;
use crate::session::link::Peer;
use crate::session::rollback::{Exchange, Source};
use crate::session::room::context::Context;
use crate::session::room::message::{Order, Report};
use crate::session::room::{
    AWAY_AFTER, DesyncReport, MemberId, Party, Presence, RoomEvent, Round, desync,
};
use crate::sim::TICKS_PER_SECOND;
use crate::sim::replay::{End, Replay};

/// A slow phone takes a while to build a new match's scene.
const LOADING_TIME: Duration = Duration::from_secs(10);
const LONGEST_HOLD_UP: u32 = AWAY_AFTER.as_secs() as u32 * TICKS_PER_SECOND;
/// Someone who answers but holds the match up stands idle for this long, and twice that next time.
const FIRST_BENCHING: Duration = Duration::from_secs(2);
/// After this many desyncs of one guest, rebuilding does not help: with two, and with more.
const MAX_DESYNCS: [u32; 2] = [20, 3];

enum Phase {
    /// Waiting for the players to be level with us, for so long at most if they can be done without.
    Gathering {
        since: Duration,
        patience: Duration,
    },
    Playing {
        lineup: Lineup,
        finished_at: Option<Duration>,
    },
    Over {
        since: Duration,
    },
}

/// For each seat, the member whose machine plays it.
type Lineup = Vec<Option<MemberId>>;

pub struct HostRound {
    pub runner: Runner,
    number: u32,
    phase: Phase,
    session: u16,
    followers: BTreeMap<MemberId, Follower>,
    /// We have restarted, so until play goes on a player's record may be longer than ours.
    is_restored: bool,
    /// Our world and replay from before the last repair.
    evidence: Option<(String, Replay)>,
    /// A guest whose world cannot be mended.
    pub hopeless: Option<MemberId>,
}

impl HostRound {
    pub fn new(number: u32, runner: Runner, is_restored: bool, now: Duration) -> Self {
        Self {
            runner,
            number,
            phase: Phase::Gathering {
                since: now,
                patience: if is_restored { AWAY_AFTER } else { LOADING_TIME },
            },
            session: u16::from_le_bytes(platform::random()),
            followers: BTreeMap::new(),
            is_restored,
            evidence: None,
            hopeless: None,
        }
    }

    /// A member has a new connection, or none.
    pub fn connect(&mut self, id: MemberId, peer: Option<Peer>) {
        let follower = self.followers.entry(id).or_default();
        (follower.peer, follower.state) = (peer, State::Uninvited);
    }

    pub fn over_since(&self) -> Option<Duration> {
        if let Phase::Over { since } = self.phase { Some(since) } else { None }
    }

    pub fn is_result_sent(&self, context: &Context) -> bool {
        let is_served =
            |it: &Follower| it.state == State::Done || context.silence(it.peer) > AWAY_AFTER;
        self.over_since().is_some_and(|since| {
            context.now - since > LOADING_TIME || self.followers.values().all(is_served)
        })
    }

    pub fn handle_report(
        &mut self,
        id: MemberId,
        report: Report,
        round: &Round,
        context: &mut Context,
    ) {
        let Some(follower) = self.followers.get_mut(&id) else { return };
        let (runner, ticks) = (&mut self.runner, |runner: &Runner| runner.replay().ticks());
        let may_supply = self.is_restored && round.seat_of(id).is_some();
        match (report, follower.state) {
            (Report::Progress { ticks: theirs, .. }, State::Halted)
                if theirs > ticks(runner) && may_supply && !follower.has_supplied =>
            {
                follower.order(self.number, Order::Fetch(ticks(runner)), context);
                (follower.state, follower.has_supplied) =
                    (State::Supplying { until: theirs, since: context.now }, true);
            }
            (Report::Progress { ticks: theirs, digest }, State::Halted) => {
                let is_ours = theirs <= ticks(runner) && digest == runner.replay().digest(theirs);
                if !is_ours {
                    follower.order(self.number, Order::Rewind, context);
                }
                follower.is_suspect &= is_ours;
                follower.state = State::Following { sent: if is_ours { theirs } else { 0 } };
            }
            (Report::Inputs { first_tick, chunk }, State::Supplying { until, .. })
                if may_supply =>
            {
                let (before, inputs) =
                    (ticks(runner), chunk.unpack(runner.replay().seats()).unwrap_or_default());
                // Another guest may have supplied some of them meanwhile.
                let news =
                    before.checked_sub(first_tick).and_then(|known| inputs.get(known as usize..));
                runner.feed(before, news.unwrap_or_default());
                if ticks(runner) > before {
                    follower.state = State::Supplying { until, since: context.now };
                }
            }
            (Report::Checksum { session, report }, State::Playing { .. })
                if session == self.session =>
            {
                runner
                    .rollback()
                    .zip(follower.peer)
                    .into_iter()
                    .for_each(|(it, peer)| it.compare(peer, report));
            }
            (Report::Finished(end), State::Playing { .. }) => {
                follower.state = State::Playing { end: Some(end) }
            }
            (Report::Differs, State::Playing { .. }) => follower.is_suspect = true,
            (Report::Dump(theirs), State::Comparing { tick })
                if tick == ticks(runner) && !runner.is_predicting() =>
            {
                self.repair(id, &theirs, round, context);
            }
            (Report::Dump(_), State::Comparing { .. }) => follower.halt(self.number, context),
            _ => {}
        }
    }

    fn repair(&mut self, id: MemberId, their_dump: &[u8], round: &Round, context: &mut Context) {
        let (tick, runner) = (self.runner.replay().ticks(), &mut self.runner);
        let Some(follower) = self.followers.get_mut(&id) else { return };
        (follower.state, follower.is_suspect) = (State::Following { sent: tick }, false);
        follower.desyncs += 1;
        if follower.repaired_at.replace(tick) == Some(tick)
            || follower.desyncs > MAX_DESYNCS[usize::from(round.goes_on_without())]
        {
            return self.hopeless = Some(id);
        }
        self.evidence.take_if(|(_, replay)| replay.ticks() != tick);
        let (dump, replay) = self.evidence.get_or_insert_with(|| {
            let evidence = (runner.confirmed().snapshot().dump(), runner.replay().clone());
            runner.rebuild(context.catalog, None);
            evidence
        });
        context.emit(RoomEvent::Desync(Box::new(DesyncReport::new(
            replay.clone(),
            dump,
            their_dump,
        ))));
        follower.order(self.number, Order::Dump(desync::pack(dump)), context);
        for part in runner.confirmed().export().chunks(desync::MAX_PART_BYTES) {
            context.spend(part.len());
            follower.order(self.number, Order::WorldPart(part.to_vec()), context);
        }
        follower.order(self.number, Order::Repair { base: End::of(runner.confirmed()) }, context);
    }

    /// The guests who have a seat to play.
    fn players(party: &Party) -> impl Iterator<Item = MemberId> + Clone {
        let players = party
            .round
            .iter()
            .flat_map(|round| &round.holders)
            .filter_map(|holder| holder.player());
        players.filter(|&id| id != MemberId::HOST && party.presence(id) != Presence::Left)
    }

    fn lineup(&self, round: &Round, can_play: impl Fn(&Follower) -> bool) -> Lineup {
        let machines = round
            .holders
            .iter()
            .map(|holder| holder.cpu.map_or(holder.owner, |_| Some(MemberId::HOST)));
        let is_in =
            |id: &MemberId| *id == MemberId::HOST || self.followers.get(id).is_some_and(&can_play);
        machines.map(|machine| machine.filter(is_in)).collect()
    }

    pub fn update(&mut self, party: &mut Party, context: &mut Context) {
        let Some(round) = &party.round else { return };
        let (is_gathering, ticks) =
            (matches!(self.phase, Phase::Gathering { .. }), self.runner.replay().ticks());
        for (&id, follower) in &mut self.followers {
            if matches!(follower.state, State::Supplying { until, since } if ticks >= until || context.now - since > AWAY_AFTER)
            {
                follower.halt(self.number, context);
            }
            follower.serve(
                self.number,
                &self.runner,
                is_gathering && round.seat_of(id).is_some(),
                context,
            );
        }
        match self.phase {
            Phase::Gathering { .. } => self.gather(party, round, context),
            Phase::Playing { .. } => self.supervise(party, round, context),
            Phase::Over { .. } => {}
        }
        if let (Phase::Playing { lineup, .. }, Some(round)) = (&self.phase, &mut party.round) {
            round
                .holders
                .iter_mut()
                .zip(lineup)
                .for_each(|(holder, machine)| holder.is_idle = machine.is_none());
        }
    }

    fn gather(&mut self, party: &Party, round: &Round, context: &mut Context) {
        let Phase::Gathering { since, patience } = &mut self.phase else { return };
        let (ticks, players) =
            (self.runner.replay().ticks(), Self::players(party).map(|id| self.followers.get(&id)));
        let is_level = |follower: &Follower| follower.is_level(ticks, context);
        let is_supplying = |it: &Follower| matches!(it.state, State::Supplying { .. });
        // A host who has restarted may have lost the whole match, so it waits to hear from somebody.
        if self.is_restored
            && (!players.clone().flatten().any(is_level)
                || players.clone().flatten().any(is_supplying))
        {
            *since = context.now;
        }
        let is_expected = |follower: Option<&Follower>| {
            let answers = |it: &Follower| {
                context.silence(it.peer) < *patience && context.now >= it.benched_until
            };
            context.now - *since < *patience && (self.is_restored || follower.is_some_and(answers))
        };
        let is_awaited = |it: Option<&Follower>| {
            !it.is_some_and(is_level) && (!round.goes_on_without() || is_expected(it))
        };
        if players.clone().any(is_awaited) {
            return;
        }
        let lineup = self.lineup(round, is_level);
        let address = |id: MemberId| self.followers.get(&id).and_then(|follower| follower.peer);
        // A guest knows the host's address by itself.
        let addresses: Vec<_> =
            lineup.iter().map(|id| id.map(|id| (id, address(id).unwrap_or(Peer(0))))).collect();
        let source = |player: &Option<_>| match *player {
            Some((MemberId::HOST, _)) => Source::Here,
            Some((_, peer)) => Source::Peer(peer),
            None => Source::Nobody,
        };
        (self.session, self.is_restored) = (self.session.wrapping_add(1), false);
        let (session, base) = (self.session, End::of(self.runner.confirmed()));
        self.runner.resume(Exchange::new(session, addresses.iter().map(source).collect(), None));
        for (_, follower) in
            self.followers.iter_mut().filter(|(id, _)| lineup.contains(&Some(**id)))
        {
            follower.order(
                self.number,
                Order::Play { session, base, lineup: addresses.clone() },
                context,
            );
            follower.state = State::Playing { end: None };
        }
        context.note(format!("Playing from tick {ticks}"));
        self.phase = Phase::Playing { lineup, finished_at: None };
    }

    /// Regroups when somebody has dropped out, come back, or parted from us.
    fn supervise(&mut self, party: &Party, round: &Round, context: &mut Context) {
        let (sim, now, ticks) =
            (self.runner.confirmed(), context.now, self.runner.replay().ticks());
        let our_end = sim.is_finished().then(|| End::of(sim));
        let Some(rollback) = self.runner.rollback() else { return };
        rollback.take_checksum();
        let (desynced, laggard) =
            (rollback.take_desync(), rollback.exchange.laggard(LONGEST_HOLD_UP));
        for follower in self.followers.values_mut() {
            let State::Playing { end } = follower.state else { continue };
            follower.is_suspect |=
                follower.peer == desynced || end.is_some_and(|end| Some(end) != our_end);
            let is_silent = context.silence(follower.peer) > AWAY_AFTER;
            let holds_up = follower.peer == laggard;
            if round.goes_on_without() && (is_silent || holds_up) {
                follower.benchings += u32::from(!is_silent);
                follower.benched_until =
                    now + FIRST_BENCHING * ((1 << follower.benchings.min(6)) / 2);
                follower.halt(self.number, context);
            }
        }
        let wanted = self.lineup(round, |it| it.is_playing() || it.is_near(ticks, context));
        let Phase::Playing { lineup, finished_at } = &mut self.phase else { return };
        let playing = |id: MemberId| self.followers.get(&id).filter(|it| it.is_playing());
        let guests =
            || lineup.iter().flatten().filter(|&&id| id != MemberId::HOST).map(|&id| playing(id));
        let is_whole = guests().all(|it| it.is_some_and(|it| !it.is_suspect));
        let is_agreed = guests().flatten().all(|it| it.state == State::Playing { end: our_end });
        let is_overdue = our_end.is_some()
            && now - *finished_at.get_or_insert(now) > AWAY_AFTER
            && round.goes_on_without();
        let lacks_one =
            !round.goes_on_without() && Self::players(party).any(|id| playing(id).is_none());
        if is_whole && our_end.is_some() && (is_agreed || is_overdue) {
            self.conclude(context);
        } else if !is_whole || lacks_one || (wanted != *lineup && our_end.is_none()) {
            self.runner.interrupt();
            self.followers
                .values_mut()
                .filter(|it| it.is_playing())
                .for_each(|it| it.halt(self.number, context));
            self.phase = Phase::Gathering { since: now, patience: AWAY_AFTER };
        }
    }

    pub fn conclude(&mut self, context: &mut Context) {
        self.runner.finish();
        self.phase = Phase::Over { since: context.now };
        let ours = End::of(self.runner.confirmed());
        for follower in self.followers.values_mut() {
            match follower.state {
                State::Playing { end } if end == Some(ours) => {
                    follower.state = State::Following { sent: ours.ticks }
                }
                State::Playing { .. } => follower.halt(self.number, context),
                _ => {}
            }
            follower.serve(self.number, &self.runner, false, context);
        }
    }
}
