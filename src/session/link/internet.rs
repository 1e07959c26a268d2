//! The real [`Link`].

use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId};

use super::peer_connection::PeerConnection;
use super::signal::{self, ClientNote, Refusal, Role, ServerNotice};
use super::signaling_client::{Destination, SignalingClient, SignalingEvent};
use super::{Channel, Link, LinkEvent, Transport, WatcherId};
use crate::session::NetError;

/// How long a guest waits for a host on a stock matchbox server, which never says that a room is
/// empty.
const HOST_TIMEOUT: Duration = Duration::from_secs(6);

pub struct InternetLink {
    signaling: SignalingClient,
    connection: Option<PeerConnection>,
    /// A peer that a stock server announced while we already had one. It may be the same player,
    /// back from another address.
    newcomer: Option<PeerId>,
    /// When we first entered the room as a guest or spectator. `None` once a peer is found.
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
            signaling: SignalingClient::new(to),
            connection: None,
            newcomer: None,
            alone_since: None,
            watchers: Vec::new(),
            transport: Transport::Relay,
            now: Duration::ZERO,
            events: Vec::new(),
        }
    }

    fn connect_to(&mut self, peer: PeerId, makes_offers: bool) {
        if self.connection.replace(PeerConnection::new(peer, makes_offers, self.now)).is_some() {
            self.events.push(LinkEvent::PeerLost);
        }
        self.alone_since = None;
    }

    fn connection_to(&mut self, is_peer: impl Fn(PeerId) -> bool) -> Option<&mut PeerConnection> {
        self.connection.as_mut().filter(|connection| is_peer(connection.peer))
    }

    fn handle_event(&mut self, event: SignalingEvent) {
        match event {
            SignalingEvent::Entered(public_url) => {
                self.alone_since = std::mem::take(&mut self.is_new_here).then_some(self.now);
                self.events.push(LinkEvent::Entered {
                    server: self.signaling.to.server.clone(),
                    public_url,
                });
            }
            SignalingEvent::Broken(cause) => {
                self.connection.iter_mut().for_each(|connection| connection.is_at_server = false);
                self.events.extend(self.watchers.drain(..).map(LinkEvent::WatcherWent));
                self.events.push(LinkEvent::Note(cause.to_string()));
            }
            SignalingEvent::Relayed(from, frame) => {
                if let Some(connection) = self
                    .connection
                    .as_mut()
                    .filter(|connection| signal::tag(connection.peer) == from)
                {
                    connection.handle_relayed(&frame, &mut self.events);
                }
            }
            SignalingEvent::Signal(event) if self.signaling.to.role != Role::Watcher => {
                self.handle_signal(event)
            }
            SignalingEvent::Signal(_) => {}
            SignalingEvent::Notice(ServerNotice::Partner(peer)) => self.connect_to(peer, false),
            SignalingEvent::Notice(ServerNotice::Farewell) => {
                self.connection = None;
                self.events.push(LinkEvent::Farewell);
            }
            SignalingEvent::Notice(ServerNotice::WatcherCame(tag))
                if self.watchers.len() < signal::MAX_WATCHERS =>
            {
                self.watchers.push(WatcherId(tag));
                self.events.push(LinkEvent::WatcherCame(WatcherId(tag)));
            }
            SignalingEvent::Notice(ServerNotice::WatcherWent(tag)) => {
                self.watchers.retain(|watcher| watcher.0 != tag);
                self.events.push(LinkEvent::WatcherWent(WatcherId(tag)));
            }
            SignalingEvent::Notice(_) => {}
        }
    }

    fn handle_signal(&mut self, event: PeerEvent) {
        match event {
            // Cubecade's server announces only the holder of the other seat, so connect at once.
            PeerEvent::NewPeer(peer) if self.signaling.can_relay() => self.connect_to(peer, true),
            PeerEvent::NewPeer(peer) => self.newcomer = Some(peer),
            PeerEvent::PeerLeft(peer) => {
                self.newcomer.take_if(|newcomer| *newcomer == peer);
                if let Some(connection) = self.connection_to(|id| id == peer) {
                    connection.is_at_server = false;
                }
            }
            PeerEvent::Signal { sender, data } => {
                if self.connection.as_ref().is_none_or(|connection| !connection.is_at_server) {
                    self.connect_to(sender, false);
                }
                if let Some(connection) =
                    self.connection.as_mut().filter(|connection| connection.peer == sender)
                {
                    connection.handle_signal(data, &self.signaling);
                }
            }
            PeerEvent::IdAssigned(_) => {}
        }
    }

    fn poll_connection(&mut self) -> Result<(), NetError> {
        let is_vacant = self
            .connection
            .as_ref()
            .is_none_or(|connection| !connection.is_at_server || !connection.is_responsive());
        if let Some(peer) = self.newcomer.take_if(|_| is_vacant) {
            self.connect_to(peer, true);
        }
        let Some(connection) = &mut self.connection else {
            return match self.alone_since {
                Some(since) if !self.signaling.can_relay() && self.now - since > HOST_TIMEOUT => {
                    Err(match self.signaling.to.role {
                        Role::Watcher => NetError::NoSpectators,
                        _ => NetError::Refused(self.signaling.to.code, Refusal::NoSuchRoom),
                    })
                }
                _ => Ok(()),
            };
        };
        connection.poll(self.now, &mut self.signaling, &mut self.events);
        let has_failed =
            connection.has_failed() && connection.is_at_server && !self.signaling.can_relay();
        if connection.is_responsive()
            && std::mem::replace(&mut self.transport, connection.transport()) != self.transport
        {
            self.events.push(LinkEvent::Note(format!("Packets go by {}", self.transport.name())));
        }
        if has_failed && self.signaling.to.role == Role::Guest {
            return Err(NetError::NoPath);
        }
        if has_failed || !connection.has_path() {
            self.connection = None;
            self.events.push(LinkEvent::PeerLost);
        }
        Ok(())
    }
}

impl Link for InternetLink {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        self.now = now;
        let outcome = self.poll_connection().and_then(|()| self.signaling.poll(now));
        match outcome {
            Ok(events) => events.into_iter().for_each(|event| self.handle_event(event)),
            Err(error) => self.events.push(LinkEvent::Failed(error)),
        }
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        if let Some(connection) = &mut self.connection {
            connection.send(channel, packet, &mut self.signaling);
        }
    }

    fn send_to_watcher(&mut self, watcher: WatcherId, packet: Vec<u8>) {
        self.signaling.relay(watcher.0, &PeerConnection::one_way_frame(packet));
    }

    fn keep_seat(&mut self) {
        if let Some(connection) = &self.connection {
            self.signaling.note(&ClientNote::KeepSeat(signal::tag(connection.peer)));
        }
    }

    fn free_seat(&mut self) {
        // A stock server cannot tell the guest why, so keep the connection for our last messages.
        // It ends by itself.
        let guest = self.connection.take_if(|_| self.signaling.can_relay());
        self.signaling
            .note(&ClientNote::FreeSeat(guest.map(|connection| signal::tag(connection.peer))));
    }

    fn leave(&mut self) {
        self.signaling.note(&ClientNote::Leave);
    }

    fn transport(&self) -> Transport {
        self.transport
    }
}
