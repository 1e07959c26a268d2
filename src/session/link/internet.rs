//! The real [`Link`].

use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId};

use super::pairing::Pairing;
use super::server_line::{Destination, Heard, ServerLine};
use super::signal::{self, ClientNote, Refusal, Role, ServerNotice};
use super::{Channel, Link, LinkEvent, Transport, WatcherId};
use crate::session::NetError;

/// A stock matchbox server never says that a room is empty.
const HOST_TIMEOUT: Duration = Duration::from_secs(6);

pub struct InternetLink {
    line: ServerLine,
    pairing: Option<Pairing>,
    /// Someone whom a stock server introduced while we had a peer. They may be that peer, back
    /// from another address.
    newcomer: Option<PeerId>,
    /// When a newcomer to a room entered it, until they find somebody there.
    alone_since: Option<Duration>,
    is_new_here: bool,
    watchers: Vec<WatcherId>,
    transport: Transport,
    now: Duration,
    events: Vec<LinkEvent>,
}

impl InternetLink {
    pub fn open(to: Destination) -> Self {
        Self {
            is_new_here: !to.is_returning && to.role != Role::Host,
            line: ServerLine::new(to),
            pairing: None,
            newcomer: None,
            alone_since: None,
            watchers: Vec::new(),
            transport: Transport::Relay,
            now: Duration::ZERO,
            events: Vec::new(),
        }
    }

    fn pair_with(&mut self, peer: PeerId, makes_offers: bool) {
        if self.pairing.replace(Pairing::new(peer, makes_offers, self.now)).is_some() {
            self.events.push(LinkEvent::PeerLost);
        }
        self.alone_since = None;
    }

    fn pairing_with(&mut self, is_them: impl Fn(PeerId) -> bool) -> Option<&mut Pairing> {
        self.pairing.as_mut().filter(|pairing| is_them(pairing.peer))
    }

    fn hear(&mut self, heard: Heard) {
        match heard {
            Heard::Entered(public_url) => {
                self.alone_since = std::mem::take(&mut self.is_new_here).then_some(self.now);
                self.events
                    .push(LinkEvent::Entered { server: self.line.to.server.clone(), public_url });
            }
            Heard::Broken(cause) => {
                self.pairing.iter_mut().for_each(|pairing| pairing.is_at_server = false);
                self.events.extend(self.watchers.drain(..).map(LinkEvent::WatcherWent));
                self.events.push(LinkEvent::Note(cause.to_string()));
            }
            Heard::Relayed(from, frame) => {
                if let Some(pairing) =
                    self.pairing.as_mut().filter(|pairing| signal::tag(pairing.peer) == from)
                {
                    pairing.hear_relay(&frame, &mut self.events);
                }
            }
            Heard::Signal(event) if self.line.to.role != Role::Watcher => self.hear_signal(event),
            Heard::Signal(_) => {}
            Heard::Notice(ServerNotice::Partner(peer)) => self.pair_with(peer, false),
            Heard::Notice(ServerNotice::Farewell) => {
                self.pairing = None;
                self.events.push(LinkEvent::Farewell);
            }
            Heard::Notice(ServerNotice::WatcherCame(tag))
                if self.watchers.len() < signal::MAX_WATCHERS =>
            {
                self.watchers.push(WatcherId(tag));
                self.events.push(LinkEvent::WatcherCame(WatcherId(tag)));
            }
            Heard::Notice(ServerNotice::WatcherWent(tag)) => {
                self.watchers.retain(|watcher| watcher.0 != tag);
                self.events.push(LinkEvent::WatcherWent(WatcherId(tag)));
            }
            Heard::Notice(_) => {}
        }
    }

    fn hear_signal(&mut self, event: PeerEvent) {
        match event {
            // Our own server introduces nobody but the holder of the other seat.
            PeerEvent::NewPeer(peer) if self.line.can_relay() => self.pair_with(peer, true),
            PeerEvent::NewPeer(peer) => self.newcomer = Some(peer),
            PeerEvent::PeerLeft(peer) => {
                self.newcomer.take_if(|newcomer| *newcomer == peer);
                if let Some(pairing) = self.pairing_with(|id| id == peer) {
                    pairing.is_at_server = false;
                }
            }
            PeerEvent::Signal { sender, data } => {
                if self.pairing.as_ref().is_none_or(|pairing| !pairing.is_at_server) {
                    self.pair_with(sender, false);
                }
                if let Some(pairing) =
                    self.pairing.as_mut().filter(|pairing| pairing.peer == sender)
                {
                    pairing.hear_signal(data, &self.line);
                }
            }
            PeerEvent::IdAssigned(_) => {}
        }
    }

    fn poll_pairing(&mut self) -> Result<(), NetError> {
        let is_vacant = self
            .pairing
            .as_ref()
            .is_none_or(|pairing| !pairing.is_at_server || !pairing.is_lively());
        if let Some(peer) = self.newcomer.take_if(|_| is_vacant) {
            self.pair_with(peer, true);
        }
        let Some(pairing) = &mut self.pairing else {
            return match self.alone_since {
                Some(since) if !self.line.can_relay() && self.now - since > HOST_TIMEOUT => {
                    Err(match self.line.to.role {
                        Role::Watcher => NetError::NoSpectators,
                        _ => NetError::Refused(self.line.to.code, Refusal::NoSuchRoom),
                    })
                }
                _ => Ok(()),
            };
        };
        pairing.poll(self.now, &mut self.line, &mut self.events);
        let has_failed = pairing.has_failed() && pairing.is_at_server && !self.line.can_relay();
        if pairing.is_lively()
            && std::mem::replace(&mut self.transport, pairing.transport()) != self.transport
        {
            self.events.push(LinkEvent::Note(format!("Packets go by {}", self.transport.name())));
        }
        if has_failed && self.line.to.role == Role::Guest {
            return Err(NetError::NoPath);
        }
        if has_failed || !pairing.has_path() {
            self.pairing = None;
            self.events.push(LinkEvent::PeerLost);
        }
        Ok(())
    }
}

impl Link for InternetLink {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        self.now = now;
        let outcome = self.poll_pairing().and_then(|()| self.line.poll(now));
        match outcome {
            Ok(heard) => heard.into_iter().for_each(|heard| self.hear(heard)),
            Err(error) => self.events.push(LinkEvent::Failed(error)),
        }
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        if let Some(pairing) = &mut self.pairing {
            pairing.send(channel, packet, &mut self.line);
        }
    }

    fn send_to_watcher(&mut self, watcher: WatcherId, packet: Vec<u8>) {
        self.line.relay(watcher.0, &Pairing::one_way_frame(packet));
    }

    fn keep_seat(&mut self) {
        if let Some(pairing) = &self.pairing {
            self.line.note(&ClientNote::KeepSeat(signal::tag(pairing.peer)));
        }
    }

    fn free_seat(&mut self) {
        // On a stock server the pairing is left to carry our last words, and ends by itself.
        let guest = self.pairing.take_if(|_| self.line.can_relay());
        self.line.note(&ClientNote::FreeSeat(guest.map(|pairing| signal::tag(pairing.peer))));
    }

    fn leave(&mut self) {
        self.line.note(&ClientNote::Leave);
    }

    fn transport(&self) -> Transport {
        self.transport
    }
}
