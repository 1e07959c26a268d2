//! What a [`Room`] does with each message: greeting, seating and starting rounds.

use super::message::{Message, PROTOCOL_VERSION, Position, Probe, RoundMessage};
use super::proof::{Proof, Secret};
use super::round::Round;
use super::rtt_estimator::RttEstimator;
use super::{Peer, Room, RoomEvent};
use crate::platform;
use crate::session::link::signal::{Refusal, Role};
use crate::session::{NetError, Runner};
use crate::sim::replay::Chunk;
use crate::sim::{Player, Seat, Setup, plain_text};

impl Room {
    pub(super) fn greet(&mut self) {
        let nonce = platform::random();
        self.peer = Some(Peer {
            rtt: RttEstimator::new(self.now),
            nonce,
            has_same_protocol: false,
            is_seated: false,
        });
        self.round.iter_mut().for_each(Round::interrupt);
        if self.role != Role::Watcher {
            self.send(&Message::Hello { protocol: PROTOCOL_VERSION });
            self.send(&Message::Challenge(nonce));
        }
    }

    pub(super) fn handle_message(&mut self, message: Message) {
        let Some(peer) = &mut self.peer else { return };
        match message {
            Message::Hello { protocol: PROTOCOL_VERSION } => {
                peer.has_same_protocol = true;
                peer.is_seated |= self.role == Role::Watcher;
            }
            Message::Hello { protocol } => self
                .reject_peer(NetError::OtherVersion { theirs: protocol, ours: PROTOCOL_VERSION }),
            _ if !peer.has_same_protocol => {}
            Message::Challenge(nonce) => {
                let proof =
                    self.secret.zip(self.seat()).map(|(secret, seat)| secret.prove(seat, &nonce));
                self.send(&Message::Introduction { player: self.me.clone(), proof });
            }
            Message::Introduction { player, proof } if !peer.is_seated => {
                self.seat_peer(&player, proof)
            }
            message if peer.is_seated => {
                self.last_received = Some(self.now);
                self.handle_seated_message(message);
            }
            _ => {}
        }
    }

    fn seat_peer(&mut self, player: &Player, proof: Option<Proof>) {
        let (Some(seat), Some(peer)) = (self.seat(), &mut self.peer) else { return };
        let is_known = self
            .secret
            .zip(proof)
            .is_some_and(|(secret, proof)| secret.accepts(seat.other(), &peer.nonce, &proof));
        // A guest who has not heard from this host yet demands no proof, as its ticket may be for
        // an earlier room with the same code.
        let is_kept =
            self.round.is_some() && (self.role == Role::Host || self.last_received.is_some());
        if is_kept && !is_known {
            self.send(&Message::SeatTaken);
            return self.reject_peer(NetError::Impostor);
        }
        peer.is_seated = true;
        self.last_received = Some(self.now);
        self.partner = Some(Player {
            name: plain_text(&player.name, Player::MAX_NAME_CHARS),
            cpu: player.cpu,
        });
        if !is_known {
            self.end_round();
        }
        if self.role == Role::Host {
            self.link.keep_seat();
            if !is_known {
                let secret = *self.secret.insert(Secret::fresh());
                self.send(&Message::Seated(secret));
            }
            self.send(&self.round.as_ref().map_or(Message::BackToRoom, Round::start_message));
            self.round.iter_mut().for_each(Round::greet);
        }
    }

    /// Drops a peer who has no seat. A match in progress is not disturbed.
    fn reject_peer(&mut self, cause: NetError) {
        self.peer = None;
        if self.role != Role::Host {
            return self.events.push(RoomEvent::Closed(cause));
        }
        self.link.free_seat();
        self.events.push(if self.round.is_some() {
            RoomEvent::Note(cause.to_string())
        } else {
            RoomEvent::GuestLost(cause)
        });
    }

    fn handle_seated_message(&mut self, message: Message) {
        match message {
            Message::Seated(secret) if self.role == Role::Guest => self.secret = Some(secret),
            Message::SeatTaken if self.role == Role::Guest => {
                self.events
                    .push(RoomEvent::Closed(NetError::Refused(self.code, Refusal::RoomFull)));
            }
            Message::Start { round, setup } if self.role != Role::Host => self.start(round, setup),
            Message::Unplayable(cause) => {
                self.drop_partner(NetError::Unplayable(plain_text(&cause, 200)))
            }
            Message::BackToRoom => self.end_round(),
            Message::Goodbye => self.drop_partner(NetError::PeerLeft),
            Message::Ping(probe) => {
                self.send(&Message::Pong(probe, self.round.as_ref().and_then(Round::position)))
            }
            Message::Pong(probe, position) => self.handle_pong(probe, position),
            Message::Rollback { session, packet } => {
                if let Some(mailbox) = self.round.as_ref().and_then(|round| round.mailbox(session))
                {
                    mailbox.deliver(packet);
                }
            }
            Message::Round(number, message) => {
                if let RoundMessage::Inputs { first_tick, chunk } = &message
                    && self.role == Role::Watcher
                {
                    self.rewind_if_undone(number, *first_tick, chunk);
                }
                if let Some(round) = self.round.as_mut().filter(|round| round.number == number) {
                    round.handle_message(message);
                    self.update_round();
                }
            }
            _ => {}
        }
    }

    /// A spectator may have seen ticks that the host then lost in a crash. The players play those
    /// again with other inputs, so the spectator restarts the round and keeps only the ticks before
    /// them.
    fn rewind_if_undone(&mut self, number: u32, first_tick: u32, chunk: &Chunk) {
        let Some(round) = self.round.as_ref().filter(|round| round.number == number) else {
            return;
        };
        let inputs = chunk.unpack().unwrap_or_default();
        if inputs.starts_with(&round.runner.watched(first_tick, inputs.len())) {
            return;
        }
        let (setup, kept) =
            (round.runner.setup().clone(), round.runner.watched(0, first_tick as usize));
        self.end_round();
        self.start(number, setup);
        self.runner().into_iter().for_each(|runner| runner.feed(0, &kept));
    }

    fn handle_pong(&mut self, probe: Probe, theirs: Option<Position>) {
        let Some(peer) = &mut self.peer else { return };
        let Some(ping) = peer.rtt.handle_pong(probe.sent_ms, self.now) else { return };
        let positions =
            probe.position.zip(theirs).filter(|(then, theirs)| then.session == theirs.session);
        if let Some((then, theirs)) = positions
            && let Some(mailbox) = self.round.as_ref().and_then(|round| round.mailbox(then.session))
        {
            // They answered half-way between our ping and now, so compare with our frame at that
            // time.
            let ours = (f64::from(then.frame) + f64::from(mailbox.frame())) / 2.0;
            mailbox.report_timing(ping, ours - f64::from(theirs.frame));
        }
    }

    pub(super) fn start_when_ready(&mut self) {
        let is_ready = self.role == Role::Host
            && self.peer.as_ref().is_some_and(|peer| peer.is_seated)
            && self.gone_at.is_none();
        let Some(guest) = self.partner.clone().filter(|_| is_ready) else { return };
        let chosen = match &mut self.round {
            Some(round) => round.next.take_if(|_| round.they_want_next),
            None => self.proposal.take(),
        };
        let Some(setup) = chosen else { return };
        let setup = Setup { players: vec![self.me.clone(), guest], ..setup };
        // Random, so that no round of an earlier run can be taken for this one.
        let round = u32::from_le_bytes(platform::random());
        self.send(&Message::Start { round, setup: setup.clone() });
        self.start(round, setup);
    }

    fn start(&mut self, number: u32, setup: Setup) {
        if self
            .round
            .as_ref()
            .is_none_or(|round| round.number != number || *round.runner.setup() != setup)
        {
            self.end_round();
            if let Err(cause) = self.open_round(number, setup) {
                self.send(&Message::Unplayable(cause.clone()));
                return self.events.push(RoomEvent::Closed(NetError::Unplayable(cause)));
            }
        }
        if self.role != Role::Watcher {
            self.round.iter_mut().for_each(Round::greet);
        }
    }

    pub(super) fn open_round(&mut self, number: u32, setup: Setup) -> Result<(), String> {
        if setup.players.len() != Seat::ALL.len() {
            return Err("an online match has two seats".to_owned());
        }
        let runner = match self.seat() {
            Some(seat) => Runner::online(self.catalog, setup, seat, self.me.cpu),
            None => Runner::watching(self.catalog, setup),
        };
        self.round = Some(Round::new(number, runner.map_err(|error| error.to_string())?));
        self.events.push(RoomEvent::Started);
        Ok(())
    }
}
