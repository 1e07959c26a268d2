//! A guest's side of a room: finding the host, being let in, and keeping a copy of the party.

mod round;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::round::GuestRound;
use super::context::Context;
use super::message::{Credential, Message, Order, PROTOCOL_VERSION, Request, ToGuest, ToHost};
use super::party::{MAX_MEMBERS, MemberId, Party, Presence};
use super::proof::{Nonce, Secret};
use super::{AWAY_AFTER, PATIENCE, RoomEvent};
use crate::session::link::{LinkEvent, Peer};
use crate::session::{NetError, RoomCode, Runner};
use crate::sim::replay::Replay;
use crate::sim::{MAX_SEATS, Player, Setup};

/// As long as the server keeps a room for its host.
const LOBBY_PATIENCE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuestSave {
    pub secret: Secret,
    /// A host has taken the secret, so from now on it is only proved.
    pub is_known: bool,
    pub is_spectator: bool,
    /// The round that the log is of.
    pub round: Option<u32>,
}

impl GuestSave {
    pub fn new(is_spectator: bool) -> Self {
        Self { secret: Secret::fresh(), is_known: false, is_spectator, round: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Looking,
    /// We have answered this host's challenge.
    Joining(Peer),
    Admitted(Peer),
}

/// How we know who the host is.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// The server names them.
    Server(Option<Peer>),
    /// A stock server does not, so it is whoever says so while we have none.
    FirstToSay,
}

pub struct Guest {
    pub save: GuestSave,
    pub party: Party,
    pub me: Option<MemberId>,
    pub pings: Vec<(MemberId, u16)>,
    pub revision: u64,
    code: RoomCode,
    player: Player,
    stage: Stage,
    trust: Trust,
    /// One that waits for the host that we have to fall silent.
    challenge: Option<(Peer, Nonce)>,
    /// When the host that let us in was last heard.
    last_heard: Duration,
    round: Option<GuestRound>,
    /// The other guests in the last session.
    rivals: Vec<Peer>,
    log: Option<Replay>,
}

impl Guest {
    pub fn new(code: RoomCode, player: Player, save: GuestSave, log: Option<Replay>) -> Self {
        let (party, me, pings, revision, challenge, last_heard, round, rivals) = Default::default();
        let (stage, trust) = (Stage::Looking, Trust::Server(None));
        Self {
            save,
            party,
            me,
            pings,
            revision,
            code,
            player,
            stage,
            trust,
            challenge,
            last_heard,
            round,
            rivals,
            log,
        }
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        self.round.as_mut().map(|round| &mut round.runner)
    }

    fn host(&self) -> Option<Peer> {
        match self.stage {
            Stage::Looking => None,
            Stage::Joining(host) | Stage::Admitted(host) => Some(host),
        }
    }

    /// The host comes first.
    pub fn peers(&self) -> Vec<Peer> {
        self.host().into_iter().chain(self.rivals.iter().copied()).collect()
    }

    pub fn waiting_for(&self, context: &Context) -> Option<(MemberId, Duration)> {
        let silence = context.now - self.last_heard;
        let round = self.party.round.as_ref().filter(|round| !round.is_over);
        let players = round.into_iter().flat_map(|it| &it.holders).filter(|it| !it.is_idle);
        let absent = players
            .filter_map(|it| it.player())
            .find(|&id| self.party.presence(id) == Presence::Away);
        match absent.filter(|_| silence < AWAY_AFTER) {
            Some(id) => Some((id, AWAY_AFTER)),
            None => Some((MemberId::HOST, silence)),
        }
    }

    pub fn request(&mut self, request: Request, context: &mut Context) {
        match &request {
            Request::Rename(name) if *name == self.player.name => return,
            Request::Rename(name) => self.player.name.clone_from(name),
            _ => {}
        }
        self.host()
            .into_iter()
            .for_each(|host| context.send(host, ToHost::Request(request.clone())));
    }

    pub fn leave(&mut self, says_goodbye: bool, context: &mut Context) -> Option<Runner> {
        self.host()
            .filter(|_| says_goodbye)
            .into_iter()
            .for_each(|host| context.send(host, ToHost::Goodbye));
        self.round.take().map(|round| round.runner)
    }

    pub fn handle_link_event(&mut self, event: &LinkEvent) {
        match *event {
            LinkEvent::Entered(ref entry) => {
                self.trust =
                    if entry.pass.is_some() { Trust::Server(None) } else { Trust::FirstToSay };
            }
            LinkEvent::Host(peer) => self.trust = Trust::Server(Some(peer)),
            LinkEvent::Lost(peer) if self.host() == Some(peer) => {
                self.stage = Stage::Looking;
                self.runner().into_iter().for_each(Runner::interrupt);
            }
            _ => {}
        }
    }

    fn may_be_host(&self, peer: Peer, context: &Context) -> bool {
        match self.trust {
            Trust::Server(host) => host == Some(peer),
            Trust::FirstToSay => context.silence(self.host()) > AWAY_AFTER,
        }
    }

    pub fn handle_message(&mut self, from: Peer, message: Message, context: &mut Context) {
        match (message, self.stage) {
            (Message::Hello { protocol }, _) => {
                context.send(from, Message::Hello { protocol: PROTOCOL_VERSION });
                if protocol != PROTOCOL_VERSION && self.may_be_host(from, context) {
                    context.emit(RoomEvent::Closed(NetError::OtherVersion {
                        theirs: protocol,
                        ours: PROTOCOL_VERSION,
                    }));
                }
            }
            (Message::ToGuest(ToGuest::Challenge(nonce)), _)
                if self.trust == Trust::FirstToSay || self.may_be_host(from, context) =>
            {
                self.challenge = Some((from, nonce));
            }
            (Message::ToGuest(ToGuest::Refused(refusal)), _) if self.host() == Some(from) => {
                context.emit(RoomEvent::Closed(NetError::Refused(self.code, refusal)));
            }
            (Message::ToGuest(ToGuest::Unknown), Stage::Joining(host)) if host == from => {
                (self.save.secret, self.save.is_known) = (self.save.secret.successor(), false);
                self.revision += 1;
                self.join(host, Credential::New(self.save.secret), context);
            }
            (Message::ToGuest(ToGuest::Admitted(id)), Stage::Joining(host)) if host == from => {
                (self.stage, self.me, self.save.is_known) = (Stage::Admitted(host), Some(id), true);
                self.last_heard = context.now;
            }
            (Message::ToGuest(message), Stage::Admitted(host)) if host == from => {
                self.follow(host, message, context)
            }
            _ => {}
        }
    }

    fn join(&mut self, host: Peer, credential: Credential, context: &mut Context) {
        let (player, is_spectator) = (self.player.clone(), self.save.is_spectator);
        context.send(host, ToHost::Join { credential, player, is_spectator });
        context.out.direct.push(host);
        self.stage = Stage::Joining(host);
    }

    fn follow(&mut self, host: Peer, message: ToGuest, context: &mut Context) {
        match message {
            ToGuest::Party(party) => self.take_party(party, context),
            ToGuest::Pings(pings) => self.pings = pings,
            ToGuest::Notice(notice) => context.emit(RoomEvent::Notice(notice)),
            ToGuest::Open { round, setup } => {
                if self
                    .round
                    .as_ref()
                    .is_none_or(|it| it.number != round || *it.runner.setup() != setup)
                {
                    let log = self.log.take().filter(|_| self.save.round == Some(round));
                    self.open_round(round, setup, log, context);
                }
                self.follow(host, ToGuest::Round(round, Order::Halt), context);
            }
            ToGuest::Round(number, order) => {
                let Some((round, me)) =
                    self.round.as_mut().filter(|it| it.number == number).zip(self.me)
                else {
                    return;
                };
                if order == Order::Rewind {
                    let setup = round.runner.setup().clone();
                    return self.open_round(number, setup, None, context);
                }
                round.obey(order, host, me, context);
                if let Some(rollback) = round.runner.rollback() {
                    self.rivals = rollback.exchange.peers().filter(|&peer| peer != host).collect();
                    context.out.direct.extend(&self.rivals);
                }
            }
            ToGuest::Moved(address) => context.out.moved = address.parse().ok(),
            // The host has known us by our name, and gives us our old place.
            ToGuest::Admitted(id) => {
                self.me = Some(id);
                self.take_seats(context);
            }
            ToGuest::Challenge(_) | ToGuest::Unknown | ToGuest::Refused(_) => {}
        }
    }

    fn take_party(&mut self, mut party: Party, context: &mut Context) {
        party.members.truncate(MAX_MEMBERS);
        party.round.iter_mut().for_each(|round| round.holders.truncate(MAX_SEATS));
        let number = party.round.as_ref().map(|round| round.number);
        if self.save.round != number {
            self.end_round(context);
            (self.save.round, self.log) = (None, None);
        }
        let old = std::mem::replace(&mut self.party, party);
        self.save.is_spectator =
            self.me.and_then(|me| self.party.member(me)).is_some_and(|it| it.is_spectator);
        self.revision += 1;
        let players = |party: &Party| {
            Vec::from_iter(
                party.round.iter().flat_map(|it| &it.holders).map(|it| (it.owner, it.cpu)),
            )
        };
        if players(&old) != players(&self.party) {
            self.take_seats(context);
        }
    }

    fn take_seats(&mut self, context: &mut Context) {
        if let Some((round, me)) = self.round.as_mut().zip(self.me) {
            context.seat(&mut round.runner, &self.party, me, self.player.cpu);
        }
    }

    fn open_round(
        &mut self,
        number: u32,
        setup: Setup,
        log: Option<Replay>,
        context: &mut Context,
    ) {
        self.end_round(context);
        match Runner::online(context.catalog, setup) {
            Ok(mut runner) => {
                log.iter().for_each(|log| runner.restore(log));
                (self.round, self.save.round) =
                    (Some(GuestRound::new(number, runner)), Some(number));
                self.revision += 1;
                context.emit(RoomEvent::Started);
                self.take_seats(context);
            }
            Err(error) => context.emit(RoomEvent::Closed(NetError::Unplayable(error.to_string()))),
        }
    }

    fn end_round(&mut self, context: &mut Context) {
        if let Some(GuestRound { mut runner, .. }) = self.round.take() {
            runner.stop();
            context.emit(RoomEvent::Ended(Box::new(runner)));
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        if let Some((host, nonce)) =
            self.challenge.filter(|&(peer, _)| self.may_be_host(peer, context))
        {
            let GuestSave { secret, is_known, .. } = self.save;
            self.challenge = None;
            self.join(
                host,
                if is_known {
                    Credential::Known(secret.prove(&nonce))
                } else {
                    Credential::New(secret)
                },
                context,
            );
        }
        if let Stage::Admitted(host) = self.stage {
            self.last_heard = context.now.saturating_sub(context.silence(Some(host)));
            self.round.iter_mut().for_each(|round| round.update(host, context));
        }
        let is_playing = self.me.is_some_and(|me| self.party.seat_of(me).is_some());
        match context.now - self.last_heard {
            silence if silence > PATIENCE && is_playing => {
                context.emit(RoomEvent::Closed(NetError::PutAside(self.code)))
            }
            silence if silence > LOBBY_PATIENCE => {
                context.emit(RoomEvent::Closed(NetError::HostGone(self.code)))
            }
            _ => {}
        }
    }
}
