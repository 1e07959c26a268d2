//! A room of two players and their spectators, which plays round after round and survives
//! disconnects.

mod desync;
mod handshake;
pub(super) mod message;
mod proof;
mod round;
mod rtt_estimator;
mod stream;

use std::time::Duration;

pub use self::desync::DesyncReport;
use self::message::{Message, Probe};
use self::proof::Nonce;
pub use self::proof::Secret;
use self::round::Round;
use self::rtt_estimator::RttEstimator;
use self::stream::{Budget, Watcher};
use super::link::signal::Role;
use super::link::{Link, LinkEvent, Transport};
use super::{Catalog, NetError, RoomCode, Runner, ServerUrl};
use crate::sim::replay::Replay;
use crate::sim::{Player, Seat, Setup, codec};

/// How long a goodbye gets to arrive before the link is dropped.
const GOODBYE_WAIT: Duration = Duration::from_millis(600);
/// After this much silence a match is put aside, to be rejoined later.
pub const PATIENCE: Duration = Duration::from_secs(5 * 60);
/// After this much silence we stop sending ggrs packets, so that they do not pile up for the peer.
const PING_ONLY_AFTER: Duration = Duration::from_secs(1);

pub enum RoomEvent {
    Opened {
        server: ServerUrl,
        public_url: Option<ServerUrl>,
    },
    /// [`Room::runner`] is a new match, or has jumped far ahead.
    Started,
    Ended(Box<Runner>),
    /// The two worlds differed. Both have been rebuilt, and play goes on unless the room closes.
    Desync(Box<DesyncReport>),
    /// For the debug log.
    Note(String),
    /// The host waits for another guest.
    GuestLost(NetError),
    Closed(NetError),
}

/// What there is to show about the room.
#[derive(Clone, Debug, Default)]
pub struct RoomStatus {
    /// Who has the other seat, even if they are away.
    pub partner: Option<Player>,
    pub ping: Option<Duration>,
    /// How long we have been waiting to hear from them.
    pub silence: Duration,
    pub transport: Transport,
    /// Whether both sides have agreed where to play from.
    pub is_playing: bool,
    pub watchers: usize,
    pub desyncs: u32,
    pub we_want_next: bool,
    pub they_want_next: bool,
}

/// Whoever is at the other end of the link now.
struct Peer {
    rtt: RttEstimator,
    nonce: Nonce,
    has_same_protocol: bool,
    is_seated: bool,
}

pub struct Room {
    link: Box<dyn Link>,
    catalog: &'static dyn Catalog,
    code: RoomCode,
    role: Role,
    me: Player,
    now: Duration,
    peer: Option<Peer>,
    partner: Option<Player>,
    secret: Option<Secret>,
    /// When the partner's last message arrived, in this run of the program.
    last_received: Option<Duration>,
    /// What the host will start as soon as there is a guest.
    proposal: Option<Setup>,
    round: Option<Round>,
    watchers: Vec<Watcher>,
    budget: Budget,
    /// Set once we are leaving.
    gone_at: Option<Duration>,
    events: Vec<RoomEvent>,
}

impl Room {
    pub fn new(
        link: Box<dyn Link>,
        catalog: &'static dyn Catalog,
        code: RoomCode,
        role: Role,
        me: Player,
    ) -> Self {
        Self {
            link,
            catalog,
            code,
            role,
            me,
            now: Duration::ZERO,
            peer: None,
            partner: None,
            secret: None,
            last_received: None,
            proposal: None,
            round: None,
            watchers: Vec::new(),
            budget: Budget::default(),
            gone_at: None,
            events: Vec::new(),
        }
    }

    /// What [`Room::restore`] needs besides the replay: the seat's secret and the round's number.
    pub fn claim(&self) -> Option<(Secret, Option<u32>)> {
        Some((self.secret?, self.round.as_ref().map(|round| round.number)))
    }

    /// Takes up a seat from an earlier run. The peer supplies whatever `log` lacks.
    pub fn restore(&mut self, secret: Secret, round: Option<(u32, &Replay)>) {
        self.secret = Some(secret);
        let Some((number, log)) = round else { return };
        if self.open_round(number, log.setup().clone()).is_ok() {
            self.partner =
                self.seat().map(|seat| log.setup().players[seat.other().index()].clone());
            self.round.iter_mut().for_each(|round| round.runner.restore(log));
            self.proposal = None;
        }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    fn seat(&self) -> Option<Seat> {
        match self.role {
            Role::Host => Some(Seat::First),
            Role::Guest => Some(Seat::Second),
            Role::Watcher => None,
        }
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        self.round.as_mut().map(|round| &mut round.runner)
    }

    /// For the host: plays `setup` next, with the two players in the room in its seats.
    pub fn propose(&mut self, setup: Setup) {
        self.proposal = Some(setup).filter(|_| self.role == Role::Host);
    }

    /// Ends the round for a new one once both players have asked. It is the host's `setup` that
    /// is played. A CPU always agrees.
    pub fn ask_next(&mut self, setup: Setup) {
        if let Some(round) = self.round.as_mut().filter(|_| self.role != Role::Watcher) {
            round.ask_next(setup);
        }
    }

    pub fn back_to_room(&mut self) {
        if self.role != Role::Watcher {
            self.send(&Message::BackToRoom);
            self.end_round();
        }
    }

    /// Leaves the room and returns the match. Without a goodbye, the other player waits for us to
    /// come back. Keep updating until [`Room::has_left`].
    pub fn leave(&mut self, says_goodbye: bool) -> Option<Runner> {
        let wait = if says_goodbye { GOODBYE_WAIT } else { Duration::ZERO };
        if self.gone_at.replace(self.now + wait).is_none() && says_goodbye {
            self.runner().into_iter().for_each(Runner::stop);
            self.flush();
            self.send(&Message::Goodbye);
            self.link.leave();
        }
        self.round.take().map(|round| round.runner)
    }

    pub fn has_left(&self) -> bool {
        self.gone_at.is_some_and(|time| self.now >= time)
    }

    pub fn status(&self) -> RoomStatus {
        let round = self.round.as_ref();
        RoomStatus {
            partner: self.partner.clone(),
            ping: self.peer.as_ref().and_then(|peer| peer.rtt.round_trip()),
            silence: self.silence(),
            transport: self.link.transport(),
            is_playing: round.is_some_and(|round| round.is_playing() || self.role == Role::Watcher),
            watchers: self.watchers.len(),
            desyncs: round.map_or(0, Round::desyncs),
            we_want_next: round.is_some_and(|round| round.next.is_some()),
            they_want_next: round.is_some_and(|round| round.they_want_next),
        }
    }

    fn silence(&self) -> Duration {
        let expects_messages = match self.role {
            Role::Host => self.partner.is_some(),
            Role::Guest => true,
            Role::Watcher => self.round.as_ref().is_some_and(|round| !round.runner.has_ended()),
        };
        if expects_messages {
            self.now - self.last_received.unwrap_or_default()
        } else {
            Duration::ZERO
        }
    }

    /// Takes in what has arrived. Call it before the frame's ticks, and [`Room::flush`] after.
    pub fn update(&mut self, now: Duration) -> Vec<RoomEvent> {
        self.now = now;
        self.budget.refill(now);
        let events = self.link.poll(now);
        if self.gone_at.is_some() {
            return Vec::new();
        }
        events.into_iter().for_each(|event| self.handle_link_event(event));
        let position = self.round.as_ref().and_then(Round::position);
        let seated = self.peer.as_mut().filter(|peer| peer.is_seated && self.role != Role::Watcher);
        if let Some(sent_ms) = seated.and_then(|peer| peer.rtt.ping_due(now)) {
            self.send(&Message::Ping(Probe { sent_ms, position }));
        }
        self.update_round();
        self.start_when_ready();
        match (self.silence() > PATIENCE, self.role, &self.round) {
            (false, ..) => {}
            (true, Role::Host | Role::Guest, Some(_)) => {
                self.events.push(RoomEvent::Closed(NetError::PutAside(self.code)))
            }
            (true, ..) => self.drop_partner(NetError::PeerSilent),
        }
        self.flush();
        std::mem::take(&mut self.events)
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Entered { server, public_url } => {
                self.events.push(RoomEvent::Opened { server, public_url })
            }
            LinkEvent::PeerMet => self.greet(),
            LinkEvent::Packet(packet) => {
                codec::decode(&packet).into_iter().for_each(|message| self.handle_message(message))
            }
            LinkEvent::PeerLost => {
                self.peer = None;
                self.round.iter_mut().for_each(Round::interrupt);
                self.events.push(RoomEvent::Note("The way to the peer is lost".to_owned()));
            }
            // Ignore the farewell of someone who had no seat, or of a guest whose goodbye we have
            // handled.
            LinkEvent::Farewell
                if self.role == Role::Host
                    && !self.peer.as_ref().is_some_and(|peer| peer.is_seated) => {}
            LinkEvent::Farewell => self.drop_partner(NetError::PeerLeft),
            LinkEvent::WatcherCame(id) => self.watchers.push(Watcher::new(id)),
            LinkEvent::WatcherWent(id) => self.watchers.retain(|watcher| watcher.id != id),
            LinkEvent::Note(note) => self.events.push(RoomEvent::Note(note)),
            LinkEvent::Failed(error) => self.events.push(RoomEvent::Closed(error)),
        }
    }

    fn update_round(&mut self) {
        let Some(round) = &mut self.round else { return };
        if round.they_want_next && round.next.is_none() && self.me.cpu.is_some() {
            round.ask_next(round.runner.setup().clone());
        }
        round.runner.set_transport(self.link.transport());
        if let Err(error) = round.agree(self.catalog, &mut self.budget, &mut self.events) {
            self.flush();
            self.events.push(RoomEvent::Closed(error));
        }
    }

    /// Sends what the round's ticks have produced.
    pub fn flush(&mut self) {
        let is_quiet = self.silence() > PING_ONLY_AFTER;
        let mut messages = Vec::new();
        if let Some(round) = &mut self.round {
            round.collect();
            messages = std::mem::take(&mut round.outbox);
        }
        if self.peer.as_ref().is_some_and(|peer| peer.is_seated) {
            let is_worth_sending =
                |message: &&Message| !(is_quiet && matches!(message, Message::Rollback { .. }));
            messages.iter().filter(is_worth_sending).for_each(|message| self.send(message));
        }
        for watcher in &mut self.watchers {
            for message in watcher.pending_messages(self.round.as_ref(), &mut self.budget) {
                self.link.send_to_watcher(watcher.id, codec::encode(&message));
            }
        }
        // Rotate the spectators, so that one who is catching up does not always get the whole
        // budget.
        let turn = self.watchers.len().min(1);
        self.watchers.rotate_left(turn);
    }

    fn send(&mut self, message: &Message) {
        if self.role != Role::Watcher {
            self.link.send(message.channel(), codec::encode(message));
        }
    }

    fn end_round(&mut self) {
        self.runner().into_iter().for_each(Runner::stop);
        self.flush();
        self.events.extend(self.round.take().map(|round| RoomEvent::Ended(Box::new(round.runner))));
    }

    /// The partner is gone for good.
    fn drop_partner(&mut self, cause: NetError) {
        (self.peer, self.partner, self.secret, self.last_received) = (None, None, None, None);
        if self.role != Role::Host {
            return self.events.push(RoomEvent::Closed(cause));
        }
        if let Some(round) = &self.round {
            self.proposal = Some(round.runner.setup().clone());
        }
        self.end_round();
        self.link.free_seat();
        self.events.push(RoomEvent::GuestLost(cause));
    }
}
