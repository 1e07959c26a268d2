//! Two players in a room: the handshake, and one round after another.

pub(super) mod message;
mod pulse;

use std::time::Duration;

use self::message::{Message, PROTOCOL_VERSION};
use self::pulse::Pulse;
use super::link::signal::Role;
use super::link::{Link, LinkEvent};
use super::rollback::Mailbox;
use super::{Catalog, NetError, Runner, ServerUrl};
use crate::sim::{Player, Seat, Setup, codec, plain_text};

/// How long a goodbye gets to arrive before the link is dropped.
const GOODBYE_WAIT: Duration = Duration::from_secs(1);

pub enum RoomEvent {
    Opened {
        public_url: Option<ServerUrl>,
    },
    Started(Box<Runner>),
    /// The round is over, and both players are still in the room.
    BackToRoom,
    /// The host waits for another guest.
    GuestLost(NetError),
    Closed(NetError),
}

/// What there is to show about the other player.
#[derive(Clone, Debug, Default)]
pub struct RoomStatus {
    pub peer: Option<Player>,
    pub ping: Option<Duration>,
    pub silence: Duration,
    pub we_want_next: bool,
    pub they_want_next: bool,
}

struct Peer {
    pulse: Pulse,
    speaks_our_protocol: bool,
    player: Option<Player>,
}

struct Round {
    number: u32,
    /// What is played, or once we have asked for it, what we want next.
    setup: Setup,
    mailbox: Mailbox,
    has_sent_end: bool,
    we_want_next: bool,
    they_want_next: bool,
}

pub struct Room {
    link: Box<dyn Link>,
    catalog: &'static dyn Catalog,
    role: Role,
    me: Player,
    now: Duration,
    peer: Option<Peer>,
    /// What the host will start as soon as there is a guest.
    proposal: Option<Setup>,
    round: Option<Round>,
    rounds_started: u32,
    leaving_since: Option<Duration>,
    events: Vec<RoomEvent>,
}

impl Room {
    pub fn new(link: Box<dyn Link>, catalog: &'static dyn Catalog, role: Role, me: Player) -> Self {
        Self {
            link,
            catalog,
            role,
            me,
            now: Duration::ZERO,
            peer: None,
            proposal: None,
            round: None,
            rounds_started: 0,
            leaving_since: None,
            events: Vec::new(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.role == Role::Host
    }

    /// For the host: plays `setup` next, with the two players in the room in its seats.
    pub fn propose(&mut self, setup: Setup) {
        self.proposal = Some(setup).filter(|_| self.is_host());
    }

    /// Ends the round for a new one once both players have asked. It is the host's `setup` that
    /// is played. A CPU always agrees.
    pub fn ask_next(&mut self, setup: Setup) {
        let Some(round) = &mut self.round else { return };
        round.setup = setup;
        round.we_want_next = true;
        let round = round.number;
        self.send(&Message::WantNext { round });
    }

    pub fn back_to_room(&mut self) {
        if let Some(Round { number, .. }) = self.round.take() {
            self.send(&Message::BackToRoom { round: number });
            self.events.push(RoomEvent::BackToRoom);
        }
    }

    /// Says goodbye. Keep updating until [`Room::has_left`], so that it arrives.
    pub fn leave(&mut self) {
        if self.leaving_since.is_none() {
            self.flush();
            self.send(&Message::Goodbye);
            self.leaving_since = Some(self.now);
        }
    }

    pub fn has_left(&self) -> bool {
        self.leaving_since
            .is_some_and(|since| self.peer.is_none() || self.now - since > GOODBYE_WAIT)
    }

    pub fn status(&self) -> RoomStatus {
        let Some(peer) = &self.peer else { return RoomStatus::default() };
        RoomStatus {
            peer: peer.player.clone(),
            ping: peer.pulse.round_trip(),
            silence: peer.pulse.silence(self.now),
            we_want_next: self.round.as_ref().is_some_and(|round| round.we_want_next),
            they_want_next: self.round.as_ref().is_some_and(|round| round.they_want_next),
        }
    }

    /// Takes in what has arrived. Call it before the frame's ticks, and [`Room::flush`] after.
    pub fn update(&mut self, now: Duration) -> Vec<RoomEvent> {
        self.now = now;
        for event in self.link.poll(now) {
            match event {
                LinkEvent::Entered { public_url } => {
                    self.events.push(RoomEvent::Opened { public_url })
                }
                LinkEvent::PeerConnected => self.greet(),
                LinkEvent::Packet(packet) => {
                    if let Some(message) = codec::decode(&packet) {
                        self.hear(message);
                    }
                }
                // After a goodbye or a refusal, the link's closing is no news.
                LinkEvent::PeerLost(NetError::PeerLeft)
                    if self.peer.is_none() && self.is_host() => {}
                LinkEvent::PeerLost(cause) => self.lose_peer(cause),
                LinkEvent::Failed(error) => self.events.push(RoomEvent::Closed(error)),
            }
        }
        if let Some(sent_ms) = self.peer.as_mut().and_then(|peer| peer.pulse.ping_due(now)) {
            self.send(&Message::Ping { sent_ms });
        }
        self.start_when_ready();
        std::mem::take(&mut self.events)
    }

    /// Sends what the round's ticks have produced.
    pub fn flush(&mut self) {
        let Some(current) = &mut self.round else { return };
        let round = current.number;
        let packets = current.mailbox.collect().into_iter();
        let mut messages: Vec<_> =
            packets.map(|packet| Message::Rollback { round, packet }).collect();
        if let Some(end) = current.mailbox.our_end()
            && !std::mem::replace(&mut current.has_sent_end, true)
        {
            messages.push(Message::Finished { round, end });
        }
        messages.iter().for_each(|message| self.send(message));
    }

    fn send(&mut self, message: &Message) {
        self.link.send(message.channel(), codec::encode(message));
    }

    fn greet(&mut self) {
        let pulse = Pulse::new(self.now);
        self.peer = Some(Peer { pulse, speaks_our_protocol: false, player: None });
        self.send(&Message::Hello { protocol: PROTOCOL_VERSION });
        self.send(&Message::Introduction(self.me.clone()));
    }

    fn lose_peer(&mut self, cause: NetError) {
        self.peer = None;
        if let Some(round) = self.round.take().filter(|_| self.is_host()) {
            self.proposal.get_or_insert(round.setup);
        }
        self.events.push(if self.is_host() {
            RoomEvent::GuestLost(cause)
        } else {
            RoomEvent::Closed(cause)
        });
    }

    fn hear(&mut self, message: Message) {
        let Some(peer) = &mut self.peer else { return };
        peer.pulse.hear(self.now);
        match message {
            Message::Hello { protocol: PROTOCOL_VERSION } => peer.speaks_our_protocol = true,
            Message::Hello { protocol } => {
                self.lose_peer(NetError::OtherVersion { theirs: protocol, ours: PROTOCOL_VERSION });
            }
            _ if !peer.speaks_our_protocol => {}
            Message::Introduction(player) => {
                let name = plain_text(&player.name, Player::MAX_NAME_CHARS);
                peer.player = Some(Player { name, ..player });
            }
            Message::Ping { sent_ms } => self.send(&Message::Pong { sent_ms }),
            Message::Pong { sent_ms } => {
                peer.pulse.hear_pong(sent_ms, self.now);
                if let (Some(round), Some(ping)) = (&self.round, peer.pulse.round_trip()) {
                    round.mailbox.set_ping(ping);
                }
            }
            Message::Start { round, setup } if self.role == Role::Guest => self.start(round, setup),
            Message::Unplayable(cause) => {
                self.lose_peer(NetError::Unplayable(plain_text(&cause, 200)))
            }
            Message::Goodbye => self.lose_peer(NetError::PeerLeft),
            message => self.hear_in_round(message),
        }
    }

    fn hear_in_round(&mut self, message: Message) {
        let Some(current) = &mut self.round else { return };
        match message {
            Message::Rollback { round, packet } if round == current.number => {
                current.mailbox.deliver(packet)
            }
            Message::Finished { round, end } if round == current.number => {
                current.mailbox.set_their_end(end)
            }
            Message::WantNext { round } if round == current.number => {
                current.they_want_next = true;
                if self.me.cpu.is_some() && !current.we_want_next {
                    let again = current.setup.clone();
                    self.ask_next(again);
                }
            }
            Message::BackToRoom { round } if round == current.number => {
                self.round = None;
                self.events.push(RoomEvent::BackToRoom);
            }
            _ => {}
        }
    }

    fn start_when_ready(&mut self) {
        let guest = self.peer.as_ref().and_then(|peer| peer.player.clone());
        let Some(guest) = guest.filter(|_| self.is_host() && self.leaving_since.is_none()) else {
            return;
        };
        let agreed = self.round.as_ref().filter(|round| round.we_want_next && round.they_want_next);
        let restart = || agreed.map(|round| round.setup.clone());
        let Some(mut setup) = self.proposal.take().or_else(restart) else { return };
        setup.players = vec![self.me.clone(), guest];
        self.rounds_started += 1;
        self.send(&Message::Start { round: self.rounds_started, setup: setup.clone() });
        self.start(self.rounds_started, setup);
    }

    fn start(&mut self, number: u32, mut setup: Setup) {
        let seat = if self.is_host() { Seat::First } else { Seat::Second };
        // Who plays our seat is not the host's to say.
        setup.players.resize(Seat::ALL.len(), Player::default());
        setup.players[seat.index()] = self.me.clone();
        let mailbox = Mailbox::default();
        match Runner::online(self.catalog, setup.clone(), seat, mailbox.clone()) {
            Ok(runner) => {
                self.events.push(RoomEvent::Started(Box::new(runner)));
                self.round = Some(Round {
                    number,
                    setup,
                    mailbox,
                    has_sent_end: false,
                    we_want_next: false,
                    they_want_next: false,
                });
            }
            Err(error) => {
                self.send(&Message::Unplayable(error.to_string()));
                self.events.push(RoomEvent::Closed(NetError::Unplayable(error.to_string())));
            }
        }
    }
}
