//! What the host can decide, and how one match leads to the next.

use std::time::Duration;

use super::Host;
use super::round::HostRound;
use crate::platform;
use crate::session::link::signal::Refusal;
use crate::session::room::context::Context;
use crate::session::room::{
    Holder, MemberId, Mix, Notice, Pick, Plan, Presence, RoomEvent, Round, Wish,
};
use crate::session::{NetError, Runner, ServerUrl};
use crate::sim::{Handicap, Seat};

/// How long a party looks at a result before the scoreboard, and at that before a mix goes on.
const RESULT_TIME: Duration = Duration::from_secs(7);
const MIX_PAUSE: Duration = Duration::from_secs(6);

/// What only the host can do.
#[derive(Clone, Debug)]
pub enum Command {
    Pick(Pick),
    /// In place of the match that is being played, if there is one.
    Start(Plan),
    /// Plays these one after the other, and ends on the podium.
    Mix(Vec<Plan>),
    StopMix,
    Lock(bool),
    Remove(MemberId),
    /// The seat of someone who is not there goes to a member, or with `None` to the CPU.
    Give(Seat, Option<MemberId>),
    Podium(bool),
    ResetScores,
    /// The room's old address is dead, and this is its new one.
    Move(ServerUrl),
}

impl Host {
    pub fn command(&mut self, command: Command, context: &mut Context) {
        let (party, is_in_lobby) = (&mut self.save.party, self.round.is_none());
        self.must_share = true;
        match command {
            Command::Pick(pick) => (party.pick, party.starts_with) = (pick, None),
            Command::Start(plan) => {
                party.starts_with = None;
                self.start(plan, context);
            }
            Command::Mix(plans) if is_in_lobby => {
                (party.mix, party.starts_with) =
                    (Some(Mix { started: 0, total: plans.len() as u8 }), None);
                (self.save.queue, self.next_at) = (plans, Some(context.now));
            }
            Command::StopMix => self.stop_mix(),
            Command::Lock(is_locked) => party.is_locked = is_locked,
            Command::Remove(id) => {
                let address = self.door.address_of(id);
                self.let_go(id, context);
                address
                    .into_iter()
                    .for_each(|peer| self.door.turn_away(peer, Refusal::Removed, context));
            }
            Command::Give(seat, to) => self.give(seat, to),
            Command::Podium(is_shown) if is_in_lobby => party.shows_podium = is_shown,
            Command::ResetScores => {
                party.members.iter_mut().for_each(|member| (member.points, member.gained) = (0, 0));
                party.shows_podium = false;
            }
            Command::Move(server) => self.move_to(&server, context),
            Command::Mix(_) | Command::Podium(_) => {}
        }
    }

    fn give(&mut self, seat: Seat, to: Option<MemberId>) {
        let (party, strength) =
            (&mut self.save.party, self.save.plan.as_ref().map(|it| it.strength));
        let holder = party.round.as_ref().and_then(|round| round.holders.get(seat.index()));
        let Some(&holder) = holder.filter(|it| {
            it.is_idle || it.player().is_none_or(|id| party.presence(id) != Presence::Here)
        }) else {
            return;
        };
        let new = match to {
            Some(id) if party.presence(id) != Presence::Here || party.owns_seat(id) => return,
            Some(_) => Holder { owner: to, cpu: None, ..holder },
            None => Holder { cpu: strength, ..holder },
        };
        party.round.iter_mut().for_each(|round| round.holders[seat.index()] = new);
    }

    fn stop_mix(&mut self) {
        (self.save.party.mix, self.save.party.countdown, self.next_at) = (None, None, None);
        self.save.queue.clear();
    }

    fn start(&mut self, mut plan: Plan, context: &mut Context) {
        self.end_round(false, context);
        let party = &mut self.save.party;
        let holders = party.deal(&plan);
        plan.setup.players = Seat::ALL
            .into_iter()
            .zip(&holders)
            .map(|(seat, it)| party.player_in(seat, it))
            .collect();
        // A handicap is for the host and one friend, and not for whoever's turn it is in their seats.
        if party.present().filter(|member| !member.is_spectator).count() > 2 {
            Handicap::clear(&mut plan.setup);
        }
        let runner = match Runner::online(context.catalog, plan.setup.clone()) {
            Ok(runner) => runner,
            Err(error) => {
                party.starts_with = None;
                return context.emit(RoomEvent::Trouble(NetError::Unplayable(error.to_string())));
            }
        };
        let number = u32::from_le_bytes(platform::random());
        (party.round, party.shows_podium) =
            (Some(Round { number, holders, is_over: false }), false);
        party
            .members
            .iter_mut()
            .for_each(|it| (it.is_ready, it.wish, it.declined) = (false, None, None));
        self.save.plan = Some(plan);
        self.open_round(HostRound::new(number, runner, false, context.now), context);
    }

    pub(super) fn open_round(&mut self, round: HostRound, context: &mut Context) {
        let round = self.round.insert(round);
        self.door.admitted().for_each(|(id, peer)| round.connect(id, Some(peer)));
        (self.must_share, self.seated) = (true, Vec::new());
        context.emit(RoomEvent::Started);
    }

    /// A match with no result counts towards the rotation only if it `was_played`: a restart does not.
    fn end_round(&mut self, was_played: bool, context: &mut Context) {
        let party = &mut self.save.party;
        if let Some(mut round) = self.round.take() {
            let ranks = round.runner.confirmed().ranks();
            if party.round.as_ref().is_some_and(|it| !it.is_over) && (was_played || ranks.is_some())
            {
                party.count_match(ranks);
            }
            if round.runner.confirmed().is_finished() {
                round.conclude(context);
            }
            round.runner.stop();
            context.emit(RoomEvent::Ended(Box::new(round.runner)));
        }
        (party.round, self.save.plan, self.must_share) = (None, None, true);
    }

    pub(super) fn return_to_lobby(&mut self, context: &mut Context) {
        self.end_round(true, context);
        self.save.party.starts_with = None;
    }

    pub(super) fn update_evening(&mut self, context: &mut Context) {
        self.follow_round(context);
        let party = &mut self.save.party;
        let is_over = party.round.as_ref().is_some_and(|round| round.is_over);
        match self.votes.count(party, context.now, &mut self.notices) {
            Some(_) if is_over && party.mix.is_some() => self.return_to_lobby(context),
            Some(Wish::Lobby) => {
                self.stop_mix();
                self.return_to_lobby(context);
            }
            Some(wish) => context.emit(RoomEvent::Agreed(wish)),
            None => {}
        }
        if self.round.is_none() {
            self.run_mix(context);
        }
        // The result line says which way the packets went, so WebRTC gets its chance first.
        let is_settled = |id| {
            self.door
                .address_of(id)
                .and_then(|it| context.contacts.get(&it))
                .is_none_or(|it| it.path.is_settled)
        };
        let ready = self
            .save
            .party
            .members
            .iter()
            .filter(|it| it.wants_seat() && is_settled(it.id))
            .count();
        if self.round.is_none()
            && self.save.party.starts_with.is_some_and(|count| ready >= usize::from(count))
        {
            self.start(self.save.first_plan.clone(), context);
        }
    }

    fn follow_round(&mut self, context: &mut Context) {
        let party = &mut self.save.party;
        let Some((round, shared)) = self.round.as_mut().zip(party.round.as_mut()) else { return };
        if let Some(id) = round.hopeless.take() {
            if !shared.goes_on_without() {
                self.notices.push(Notice::Stopped(round.runner.replay().ticks()));
                return self.return_to_lobby(context);
            }
            // The seat stays counted as a person's, so that the others still wait for nobody.
            let holders = shared.holders.iter_mut().filter(|holder| holder.owner == Some(id));
            holders.for_each(|holder| holder.owner = Some(MemberId::NOBODY));
            self.notices.push(Notice::Unseated(id));
        }
        let Some(since) = round.over_since() else { return };
        let had_many = shared.goes_on_without();
        if !std::mem::replace(&mut shared.is_over, true) {
            party.count_match(round.runner.confirmed().ranks());
            (party.starts_with, self.must_share) = (None, true);
        }
        // Two stay with the game's own result card, to go on from there.
        let is_party = had_many || party.mix.is_some() || party.present().count() > 2;
        if is_party && context.now - since > RESULT_TIME {
            self.return_to_lobby(context);
        }
    }

    fn run_mix(&mut self, context: &mut Context) {
        let party = &mut self.save.party;
        let Some(mix) = &mut party.mix else { return };
        if self.save.queue.is_empty() {
            party.shows_podium = true;
            return self.stop_mix();
        }
        let left = self.next_at.get_or_insert(context.now + MIX_PAUSE).saturating_sub(context.now);
        party.countdown = Some(left.as_secs_f32().ceil() as u8);
        if left.is_zero() {
            (mix.started, party.countdown, self.next_at) =
                (mix.started.saturating_add(1), None, None);
            let plan = self.save.queue.remove(0);
            self.start(plan, context);
        }
    }
}
