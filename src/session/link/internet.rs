//! The real [`Link`].

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId};

use super::peer_connection::PeerConnection;
use super::signal::{self, ClientNote, MAX_CONNECTIONS, Refusal, Role, ServerNotice};
use super::signaling_client::{Destination, SignalingClient, SignalingEvent};
use super::{Channel, Link, LinkEvent, PathStatus, Peer};
use crate::session::{NetError, ServerUrl};

/// How long a guest waits for a host on a stock matchbox server, which never says that a room is
/// empty.
const HOST_TIMEOUT: Duration = Duration::from_secs(6);

pub struct InternetLink {
    signaling: SignalingClient,
    connections: BTreeMap<Peer, PeerConnection>,
    /// When we first entered the room as a guest. `None` once a peer is found.
    alone_since: Option<Duration>,
    is_new_here: bool,
    now: Duration,
    events: Vec<LinkEvent>,
}

impl InternetLink {
    pub fn open(to: Destination) -> Self {
        Self {
            is_new_here: !to.is_returning && to.role != Role::Host,
            signaling: SignalingClient::new(to),
            connections: BTreeMap::new(),
            alone_since: None,
            now: Duration::ZERO,
            events: Vec::new(),
        }
    }

    fn connect(&mut self, peer: Peer, id: Option<PeerId>, makes_offers: bool) {
        self.disconnect(peer);
        // Those that have outlived a server count too.
        if self.connections.len() >= 2 * MAX_CONNECTIONS {
            return;
        }
        let mut connection = PeerConnection::new(peer, id, makes_offers, self.now);
        if self.signaling.can_relay() {
            connection.announce(&mut self.events);
        }
        if self.signaling.to.role == Role::Host || !self.signaling.can_relay() {
            connection.go_direct();
        }
        self.connections.insert(peer, connection);
        self.alone_since = None;
    }

    fn disconnect(&mut self, peer: Peer) {
        self.events.extend(self.connections.remove(&peer).map(|_| LinkEvent::Lost(peer)));
    }

    fn note_absence(&mut self, peer: Peer) {
        self.connections.get_mut(&peer).into_iter().for_each(|it| it.is_at_server = false);
    }

    fn handle_event(&mut self, event: SignalingEvent) {
        match event {
            SignalingEvent::Entered(entry) => {
                self.alone_since = std::mem::take(&mut self.is_new_here).then_some(self.now);
                self.events.push(LinkEvent::Entered(entry));
            }
            SignalingEvent::Broken(cause) => {
                self.connections.values_mut().for_each(|it| it.is_at_server = false);
                self.events.push(LinkEvent::Broken(cause));
            }
            SignalingEvent::Failed(cause) => self.events.push(LinkEvent::Failed(cause)),
            SignalingEvent::Relayed(from, frame) => {
                if let Some(connection) = self.connections.get_mut(&from) {
                    connection.handle_relayed(&frame, &mut self.events);
                }
            }
            SignalingEvent::Signal(event) => self.handle_signal(event),
            SignalingEvent::Notice(notice) => match notice {
                ServerNotice::Partner(id) => self.connect(signal::tag(id), Some(id), false),
                ServerNotice::Host(id) => self.events.push(LinkEvent::Host(signal::tag(id))),
                ServerNotice::WatcherCame(peer) => self.connect(peer, None, false),
                ServerNotice::Left(peer) => self.events.push(LinkEvent::Left(peer)),
                ServerNotice::Welcome(_) | ServerNotice::Refused(_) | ServerNotice::Pong => {}
            },
        }
    }

    fn handle_signal(&mut self, event: PeerEvent) {
        match event {
            PeerEvent::NewPeer(id) => self.connect(signal::tag(id), Some(id), true),
            PeerEvent::PeerLeft(id) => self.note_absence(signal::tag(id)),
            PeerEvent::Signal { sender, data } => {
                let peer = signal::tag(sender);
                // A stock server tells a newcomer of nobody.
                let is_known = self.connections.get(&peer).is_some_and(|it| it.is_at_server);
                if !is_known && !self.signaling.can_relay() {
                    self.connect(peer, Some(sender), false);
                }
                if let Some(connection) = self.connections.get_mut(&peer) {
                    connection.handle_signal(data, &self.signaling);
                }
            }
            PeerEvent::IdAssigned(_) => {}
        }
    }

    fn poll_connections(&mut self) {
        let Self { connections, signaling, events, now, .. } = self;
        connections.values_mut().for_each(|it| it.poll(*now, signaling, events));
        let has_no_path = connections.values().any(|it| it.has_failed() && it.is_at_server)
            && !connections.values().any(PeerConnection::is_announced);
        if has_no_path && signaling.to.role != Role::Host {
            events.push(LinkEvent::Failed(NetError::NoPath));
        }
        let lost = connections.extract_if(.., |_, it| it.has_failed() || !it.has_path());
        events.extend(lost.map(|(peer, _)| LinkEvent::Lost(peer)));
        if !signaling.can_relay()
            && self.alone_since.take_if(|since| *now - *since > HOST_TIMEOUT).is_some()
        {
            events
                .push(LinkEvent::Failed(NetError::Refused(signaling.to.code, Refusal::NoSuchRoom)));
        }
    }
}

impl Link for InternetLink {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        self.now = now;
        self.poll_connections();
        self.signaling.poll(now).into_iter().for_each(|event| self.handle_event(event));
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, to: Peer, channel: Channel, packet: Vec<u8>) {
        if let Some(connection) = self.connections.get_mut(&to) {
            connection.send(channel, packet, &mut self.signaling);
        }
    }

    fn go_direct(&mut self, peer: Peer) {
        self.connections.get_mut(&peer).into_iter().for_each(PeerConnection::go_direct);
    }

    fn remove(&mut self, peer: Peer) {
        self.disconnect(peer);
        self.signaling.note(&ClientNote::Remove(peer));
    }

    fn leave(&mut self) {
        self.signaling.note(&ClientNote::Leave);
    }

    fn path(&self, peer: Peer) -> PathStatus {
        self.connections.get(&peer).map(PeerConnection::status).unwrap_or_default()
    }

    fn set_outside_address(&mut self, address: IpAddr) {
        self.signaling.outside_address = Some(address);
    }

    fn follow_tunnel(&mut self, server: ServerUrl) {
        if self.signaling.follow_tunnel(server) {
            self.connections.values_mut().for_each(|it| it.is_at_server = false);
        }
    }
}
