//! The real [`Link`]: it meets the peer at a room server and then talks to them directly.

use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId, PeerRequest};

use super::direct::{Direct, State};
use super::signal::{Refusal, Role, ServerNotice};
use super::{Channel, Link, LinkEvent};
use crate::platform::{WebSocket, WebSocketEvent};
use crate::session::{NetError, RoomCode, ServerUrl};

const SERVER_TIMEOUT: Duration = Duration::from_secs(6);
/// A stock matchbox server sends no welcome, and never says that a room is empty.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(1);
const HOST_TIMEOUT: Duration = Duration::from_secs(7);
/// A WebRTC handshake that fails never says so.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);
/// Proxies close a silent WebSocket.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

struct Peer {
    direct: Direct,
    met_at: Duration,
    is_connected: bool,
}

pub struct InternetLink {
    server: ServerUrl,
    code: RoomCode,
    role: Role,
    socket: Option<WebSocket>,
    opened_at: Option<Duration>,
    kept_alive_at: Duration,
    /// Our id in the room, and when we got it.
    identity: Option<(PeerId, Duration)>,
    has_entered: bool,
    peer: Option<Peer>,
    events: Vec<LinkEvent>,
}

impl InternetLink {
    pub fn open(server: ServerUrl, code: RoomCode, role: Role) -> Self {
        let url = server.websocket(&format!("{code}?{}={}", Role::QUERY_KEY, role.name()));
        Self {
            server,
            code,
            role,
            socket: Some(WebSocket::open(url)),
            opened_at: None,
            kept_alive_at: Duration::ZERO,
            identity: None,
            has_entered: false,
            peer: None,
            events: Vec::new(),
        }
    }

    fn tell_server(&mut self, request: &PeerRequest) {
        if let (Some(socket), Ok(text)) = (&mut self.socket, serde_json::to_string(request)) {
            socket.send(text);
        }
    }

    fn unreachable(&self, cause: impl Into<String>) -> NetError {
        NetError::Unreachable { server: self.server.clone(), cause: cause.into() }
    }

    fn enter(&mut self, public_url: Option<ServerUrl>) {
        if !std::mem::replace(&mut self.has_entered, true) {
            self.events.push(LinkEvent::Entered { public_url });
        }
    }

    fn lose_peer(&mut self, cause: NetError) {
        self.peer = None;
        self.events.push(LinkEvent::PeerLost(cause));
    }

    fn hear_server(&mut self, now: Duration) -> Result<(), NetError> {
        while let Some(event) = self.socket.as_mut().and_then(WebSocket::receive) {
            match event {
                WebSocketEvent::Text(text) => match serde_json::from_str(&text) {
                    Ok(event) => self.hear_signal(event, now),
                    Err(_) => self.hear_notice(&text)?,
                },
                WebSocketEvent::Closed(cause) if self.identity.is_none() => {
                    return Err(self.unreachable(cause));
                }
                WebSocketEvent::Closed(_) => self.socket = None,
            }
        }
        Ok(())
    }

    fn hear_notice(&mut self, text: &str) -> Result<(), NetError> {
        match serde_json::from_str(text) {
            Ok(ServerNotice::Welcome { public_url }) => {
                self.enter(public_url.and_then(|url| url.parse().ok()))
            }
            Ok(ServerNotice::Refused(Refusal::NoSuchRoom)) => {
                return Err(NetError::NoSuchRoom(self.code));
            }
            Ok(ServerNotice::Refused(Refusal::RoomFull)) => {
                return Err(NetError::RoomFull(self.code));
            }
            Ok(ServerNotice::Refused(Refusal::CodeTaken)) => {
                return Err(NetError::CodeTaken(self.code));
            }
            // A newer server may say more than we know.
            Err(_) => {}
        }
        Ok(())
    }

    fn hear_signal(&mut self, event: PeerEvent, now: Duration) {
        let sender = match event {
            PeerEvent::IdAssigned(id) => {
                self.identity.get_or_insert((id, now));
                return;
            }
            PeerEvent::PeerLeft(id) => {
                if self.peer.as_ref().is_some_and(|peer| peer.direct.peer == id) {
                    self.hear_peer(now);
                    self.lose_peer(NetError::PeerLeft);
                }
                return;
            }
            PeerEvent::NewPeer(_) if self.peer.is_some() => return,
            PeerEvent::NewPeer(sender) | PeerEvent::Signal { sender, .. } => sender,
        };
        let Some((us, _)) = self.identity else { return };
        self.enter(None);
        let meet = || Peer { direct: Direct::new(us, sender), met_at: now, is_connected: false };
        let peer = self.peer.get_or_insert_with(meet);
        if peer.direct.peer == sender {
            peer.direct.signal(event);
        }
    }

    fn hear_peer(&mut self, now: Duration) {
        while let Some(request) = self.peer.as_mut().and_then(|peer| peer.direct.next_request()) {
            self.tell_server(&request);
        }
        let Some(peer) = &mut self.peer else { return };
        let state = peer.direct.state();
        if state == State::Open && !std::mem::replace(&mut peer.is_connected, true) {
            self.events.push(LinkEvent::PeerConnected);
        }
        if peer.is_connected {
            self.events.extend(peer.direct.receive().map(LinkEvent::Packet));
            if state == State::Closed {
                self.lose_peer(NetError::PeerLeft);
            }
        } else if state == State::Closed || now - peer.met_at > HANDSHAKE_TIMEOUT {
            self.lose_peer(NetError::NoPath);
        }
    }

    fn mind_the_time(&mut self, now: Duration) -> Result<(), NetError> {
        let waited = now - *self.opened_at.get_or_insert(now);
        match self.identity {
            None if waited > SERVER_TIMEOUT => return Err(self.unreachable("it does not answer")),
            Some((_, since)) if now - since > WELCOME_TIMEOUT => self.enter(None),
            _ => {}
        }
        if self.peer.is_none() && self.socket.is_none() {
            return Err(NetError::ServerLost);
        }
        if self.peer.is_none() && self.role == Role::Guest && waited > HOST_TIMEOUT {
            return Err(NetError::NoSuchRoom(self.code));
        }
        if now - self.kept_alive_at > KEEP_ALIVE {
            self.kept_alive_at = now;
            self.tell_server(&PeerRequest::KeepAlive);
        }
        Ok(())
    }
}

impl Link for InternetLink {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        self.hear_peer(now);
        if let Err(error) = self.hear_server(now).and_then(|()| self.mind_the_time(now)) {
            self.events.push(LinkEvent::Failed(error));
        }
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        if let Some(peer) = self.peer.as_mut().filter(|peer| peer.is_connected) {
            peer.direct.send(channel, packet);
        }
    }
}
