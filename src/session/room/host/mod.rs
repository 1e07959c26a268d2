//! The host's side of a room. It owns the party, and tells the guests whenever that changes.

mod door;
mod evening;
mod follower;
mod members;
mod moving;
mod round;
mod votes;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::door::{Door, Key};
pub use self::evening::Command;
use self::round::HostRound;
use self::votes::Votes;
use super::contacts::is_due;
use super::context::Context;
use super::message::{Message, Notice, Request, ToGuest, ToHost};
use super::party::{Holder, Member, MemberId, Party, Pick, Plan, Presence, Round, Wish};
use super::{PATIENCE, RoomEvent, Secret};
use crate::session::link::signal::Refusal;
use crate::session::link::{LinkEvent, Peer};
use crate::session::{NetError, RoomCode, Runner};
use crate::sim::replay::Replay;
use crate::sim::{Player, plain_text};

/// Small changes to the party are sent together, and pings seldom.
const SHARE_INTERVAL: Duration = Duration::from_millis(250);
const PINGS_INTERVAL: Duration = Duration::from_secs(1);
const MAX_DEAL_CHARS: usize = 16;

/// How often a member may do something: once in `every`, after a first few.
#[derive(Default)]
struct RateLimit(Duration);

impl RateLimit {
    const BURST: u32 = 3;

    fn allows(&mut self, now: Duration, every: Duration) -> bool {
        let spent = self.0.max(now) + every;
        (spent <= now + every * Self::BURST).then(|| self.0 = spent).is_some()
    }
}

const PHRASE_INTERVAL: Duration = Duration::from_secs(3);
const VOTE_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostSave {
    pub(super) party: Party,
    keys: Vec<Key>,
    /// What the room was opened for.
    pub(super) first_plan: Plan,
    /// The match that is being played, with its players.
    pub(super) plan: Option<Plan>,
    /// The rest of a mix.
    queue: Vec<Plan>,
}

impl HostSave {
    pub fn new(first_plan: Plan, pick: Pick, starts_with: Option<u8>) -> Self {
        let party =
            Party { members: vec![Member::default()], pick, starts_with, ..Party::default() };
        Self { party, keys: Vec::new(), first_plan, plan: None, queue: Vec::new() }
    }

    /// From a ticket of version 1, which had one guest and perhaps a round with them.
    pub fn with_guest(mut self, secret: Secret, round: Option<u32>) -> Self {
        let id = MemberId(1);
        self.party.members.push(Member { id, ..Member::default() });
        self.keys.push(Key { id, secret, address: None });
        let holders =
            [MemberId::HOST, id].map(|id| Holder { owner: Some(id), ..Holder::default() });
        self.party.round =
            round.map(|number| Round { number, holders: holders.to_vec(), is_over: false });
        self
    }

    /// Keeps the people and their points. A match that was put aside is kept too.
    pub fn reopened(self, fresh: Self) -> Self {
        let party =
            Party { pick: fresh.party.pick, starts_with: fresh.party.starts_with, ..self.party };
        Self { party, first_plan: fresh.first_plan, ..self }
    }

    pub fn has_guests(&self) -> bool {
        self.party.staying().count() > 1
    }
}

pub struct Host {
    pub save: HostSave,
    pub pings: Vec<(MemberId, u16)>,
    pub revision: u64,
    code: RoomCode,
    door: Door,
    round: Option<HostRound>,
    /// The holders that the runner was last seated for.
    seated: Vec<Holder>,
    votes: Votes,
    /// For each member: phrases, and votes.
    limits: BTreeMap<MemberId, [RateLimit; 2]>,
    last_heard: BTreeMap<MemberId, Duration>,
    /// Those who have not come in since the room's address changed.
    cut_off: Vec<MemberId>,
    /// When a mix goes on.
    next_at: Option<Duration>,
    /// What the guests have been told, and what they have yet to be.
    shared: Party,
    notices: Vec<Notice>,
    must_share: bool,
    next_share: Duration,
    next_pings: Duration,
}

impl Host {
    pub fn new(
        code: RoomCode,
        me: Player,
        mut save: HostSave,
        log: Option<Replay>,
        context: &mut Context,
    ) -> Self {
        for member in &mut save.party.members {
            (member.wish, member.declined) = (None, None);
            match member.id {
                MemberId::HOST => member.player = me.clone(),
                _ if member.presence == Presence::Here => member.presence = Presence::Away,
                _ => {}
            }
        }
        let (pings, revision, door, round, seated, votes, limits, last_heard, next_at) =
            Default::default();
        let (cut_off, shared, notices, next_share, next_pings) = Default::default();
        let mut host = Self {
            save,
            pings,
            revision,
            code,
            door,
            round,
            seated,
            votes,
            limits,
            last_heard,
            cut_off,
            next_at,
            shared,
            notices,
            must_share: true,
            next_share,
            next_pings,
        };
        if host.restore_round(log, context).is_none() {
            (host.save.party.round, host.save.plan) = (None, None);
        }
        host
    }

    fn restore_round(&mut self, log: Option<Replay>, context: &mut Context) -> Option<()> {
        let HostSave { party, plan, first_plan, .. } = &mut self.save;
        let saved = party.round.as_ref()?;
        // A ticket of version 1 left the setup to the log.
        let logged = || Some(Plan { setup: log.as_ref()?.setup().clone(), ..first_plan.clone() });
        *plan = plan
            .take()
            .or_else(logged)
            .filter(|plan| plan.setup.players.len() == saved.holders.len());
        let mut runner = Runner::online(context.catalog, plan.as_ref()?.setup.clone()).ok()?;
        log.iter().for_each(|log| runner.restore(log));
        let mut round = HostRound::new(saved.number, runner, !saved.is_over, context.now);
        if saved.is_over {
            round.runner.confirmed().is_finished().then(|| round.conclude(context))?;
        }
        self.open_round(round, context);
        Some(())
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        self.round.as_mut().map(|round| &mut round.runner)
    }

    pub fn peers(&self) -> Vec<Peer> {
        self.door.admitted().map(|(_, peer)| peer).collect()
    }

    pub fn is_result_sent(&self, context: &Context) -> bool {
        self.round.as_ref().is_some_and(|round| round.is_result_sent(context))
    }

    /// The player who has been silent longest, of those whom the match depends on.
    pub fn waiting_for(&self, context: &Context) -> Option<(MemberId, Duration)> {
        let party = &self.save.party;
        let round = party.round.as_ref().filter(|round| !round.is_over)?;
        let players = round.holders.iter().filter(|it| !it.is_idle).filter_map(Holder::player);
        let silence = |id| context.now - self.last_heard.get(&id).copied().unwrap_or_default();
        let guests =
            players.filter(|&id| id != MemberId::HOST && party.presence(id) != Presence::Left);
        guests.map(|id| (id, silence(id))).max_by_key(|(_, silence)| *silence)
    }

    pub fn leave(&mut self, says_goodbye: bool, context: &mut Context) -> Option<Runner> {
        for peer in self.peers().into_iter().filter(|_| says_goodbye) {
            self.door.turn_away(peer, Refusal::HostLeft, context);
        }
        self.round.take().map(|round| round.runner)
    }

    pub fn handle_link_event(&mut self, event: &LinkEvent, context: &mut Context) {
        match *event {
            LinkEvent::Met(peer) => self.door.greet(peer, context),
            LinkEvent::Lost(peer) => {
                if let Some((id, round)) = self.door.member_at(peer).zip(self.round.as_mut()) {
                    round.connect(id, None);
                }
                self.door.forget(peer);
            }
            LinkEvent::Left(peer) => {
                let key = self.save.keys.iter().find(|key| key.address == Some(peer));
                key.map(|key| key.id).into_iter().for_each(|id| self.let_go(id, context));
            }
            _ => {}
        }
    }

    pub fn handle_message(&mut self, from: Peer, message: Message, context: &mut Context) {
        match (message, self.door.member_at(from)) {
            (Message::Hello { protocol }, None) => self.door.hear_hello(from, protocol, context),
            (Message::ToHost(ToHost::Join { credential, player, is_spectator }), None) => {
                if let Some(secret) = self.door.check(from, &credential, &self.save.keys, context) {
                    self.let_in(
                        from,
                        secret,
                        Member { player, is_spectator, ..Member::default() },
                        context,
                    );
                }
            }
            (Message::ToHost(ToHost::Request(request)), Some(id)) => {
                self.handle_request(id, request, context)
            }
            (Message::ToHost(ToHost::Round(number, report)), Some(id)) => {
                let shared = self.save.party.round.as_ref().filter(|round| round.number == number);
                if let Some((round, shared)) = self.round.as_mut().zip(shared) {
                    round.handle_report(id, report, shared, context);
                }
            }
            (Message::ToHost(ToHost::Goodbye), Some(id)) => self.let_go(id, context),
            _ => {}
        }
    }

    pub fn handle_request(&mut self, id: MemberId, request: Request, context: &mut Context) {
        let (party, now) = (&mut self.save.party, context.now);
        let [phrases, votes] = self.limits.entry(id).or_default();
        match request {
            Request::Rename(name) => {
                party.change(id, |it| it.player.name = plain_text(&name, Player::MAX_NAME_CHARS));
                self.recognise(id, context);
            }
            Request::Ready(is_ready) => party.change(id, |it| it.is_ready = is_ready),
            Request::Spectate(is_spectator) => {
                party.change(id, |it| (it.is_spectator, it.is_ready) = (is_spectator, false))
            }
            Request::Say(phrase) if phrases.allows(now, PHRASE_INTERVAL) => {
                self.notices.push(Notice::Said(id, phrase))
            }
            Request::Wish(Wish::Deal(id)) | Request::Decline(Wish::Deal(id))
                if id != plain_text(&id, MAX_DEAL_CHARS) => {}
            Request::Wish(wish) if votes.allows(now, VOTE_INTERVAL) => {
                self.votes.wish(party, id, wish, now)
            }
            Request::Decline(wish) if votes.allows(now, VOTE_INTERVAL) => {
                self.votes.decline(party, id, wish, now)
            }
            Request::Say(_) | Request::Wish(_) | Request::Decline(_) => {}
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        self.door.update(context);
        self.update_presence(context);
        self.update_evening(context);
        self.take_seats(context);
        // A guest needs the party's seats before the order to play them.
        self.share(context);
        self.round.iter_mut().for_each(|round| round.update(&mut self.save.party, context));
        let is_alone = self.save.party.present().count() == 1;
        if is_alone && self.waiting_for(context).is_some_and(|(_, silence)| silence > PATIENCE) {
            context.emit(RoomEvent::Closed(NetError::PutAside(self.code)));
        }
    }

    fn take_seats(&mut self, context: &mut Context) {
        let party = &self.save.party;
        let Some((round, shared)) = self.round.as_mut().zip(party.round.as_ref()) else { return };
        let holders = || shared.holders.iter().map(|holder| Holder { is_idle: false, ..*holder });
        if !holders().eq(self.seated.iter().copied()) {
            let cpu = party.member(MemberId::HOST).and_then(|host| host.player.cpu);
            context.seat(&mut round.runner, party, MemberId::HOST, cpu);
            (self.seated, self.must_share) = (holders().collect(), true);
        }
    }

    fn share(&mut self, context: &mut Context) {
        let (now, peers) = (context.now, self.peers());
        let mut tell_all = |message: &dyn Fn() -> ToGuest| {
            peers.iter().for_each(|&peer| context.send(peer, message()))
        };
        let has_changed = self.shared != self.save.party;
        if std::mem::take(&mut self.must_share)
            || (has_changed && is_due(&mut self.next_share, now, SHARE_INTERVAL))
        {
            self.shared = self.save.party.clone();
            self.revision += 1;
            tell_all(&|| ToGuest::Party(self.shared.clone()));
        }
        self.notices.iter().for_each(|notice| tell_all(&|| ToGuest::Notice(notice.clone())));
        if is_due(&mut self.next_pings, now, PINGS_INTERVAL) {
            tell_all(&|| ToGuest::Pings(self.pings.clone()));
            let ping = |peer| Some(context.contacts.get(&peer)?.round_trip?.as_millis() as u16);
            self.pings =
                self.door.admitted().filter_map(|(id, peer)| Some((id, ping(peer)?))).collect();
        }
        self.notices.drain(..).for_each(|notice| context.emit(RoomEvent::Notice(notice)));
    }
}
