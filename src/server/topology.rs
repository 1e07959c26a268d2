//! matchbox signalling for rooms of two, with refusals that say why.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::ws::Message;
use axum::http::{HeaderMap, header};
use futures::StreamExt;
use matchbox_protocol::{JsonPeerEvent, PeerId, PeerRequest};
use matchbox_signaling::common_logic::{SignalingChannel, parse_request};
use matchbox_signaling::{
    ClientRequestError, NoCallbacks, SignalingState, SignalingTopology, WsStateMeta,
};
use matchbox_socket::async_trait::async_trait;
use serde::Serialize;

use super::rooms::Rooms;
use crate::session::link::signal::{Refusal, Role, ServerNotice};
use crate::session::{RoomCode, ServerUrl};

#[derive(Clone)]
struct Member {
    id: PeerId,
    channel: SignalingChannel,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Member {
    fn tell(&self, message: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(message) {
            _ = self.channel.send(Ok(Message::Text(text.into())));
        }
    }
}

/// What a request said, which matchbox does not pass on to the topology.
#[derive(Clone, Copy, Default)]
struct Arrival {
    role: Option<Role>,
    /// It called the server "localhost", which is of no use in a link.
    is_local: bool,
}

#[derive(Default)]
struct State {
    rooms: Rooms<Member>,
    by_origin: HashMap<SocketAddr, Arrival>,
    by_id: HashMap<PeerId, Arrival>,
    public_url: Option<ServerUrl>,
    network_url: Option<ServerUrl>,
}

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<State>>);

impl SignalingState for Shared {}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_urls(&self, public_url: Option<ServerUrl>, network_url: ServerUrl) {
        let mut state = self.lock();
        (state.public_url, state.network_url) = (public_url, Some(network_url));
    }

    pub fn expect(&self, origin: SocketAddr, query: &HashMap<String, String>, headers: &HeaderMap) {
        let named = query.get(Role::QUERY_KEY);
        let role = [Role::Host, Role::Guest]
            .into_iter()
            .find(|role| named.is_some_and(|it| it == role.name()));
        let host =
            headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_local = ["localhost", "127.", "[::1]"].iter().any(|name| host.starts_with(name));
        self.lock().by_origin.insert(origin, Arrival { role, is_local });
    }

    pub fn identify(&self, origin: SocketAddr, id: PeerId) {
        let mut state = self.lock();
        let arrival = state.by_origin.remove(&origin).unwrap_or_default();
        state.by_id.insert(id, arrival);
    }

    fn enter(&self, path: &str, member: &Member) -> Result<RoomCode, Refusal> {
        let mut state = self.lock();
        let arrival = state.by_id.remove(&member.id).unwrap_or_default();
        let code = path.parse().map_err(|_| Refusal::NoSuchRoom)?;
        state.rooms.enter(code, arrival.role, member.clone())?;
        let url =
            state.public_url.as_ref().or(state.network_url.as_ref().filter(|_| arrival.is_local));
        member.tell(&ServerNotice::Welcome { public_url: url.map(ServerUrl::to_string) });
        Ok(code)
    }

    fn partner(&self, code: RoomCode, member: &Member) -> Option<Member> {
        self.lock().rooms.partner(code, member).cloned()
    }
}

pub struct RoomTopology;

#[async_trait]
impl SignalingTopology<NoCallbacks, Shared> for RoomTopology {
    async fn state_machine(connection: WsStateMeta<NoCallbacks, Shared>) {
        let WsStateMeta { room, peer_id, sender, mut receiver, state, .. } = connection;
        let member = Member { id: peer_id, channel: sender };
        let code = match state.enter(&room, &member) {
            Ok(code) => code,
            Err(refusal) => return member.tell(&ServerNotice::Refused(refusal)),
        };
        if let Some(partner) = state.partner(code, &member) {
            partner.tell(&JsonPeerEvent::NewPeer(peer_id));
        }
        while let Some(request) = receiver.next().await {
            match parse_request(request) {
                Ok(PeerRequest::Signal { receiver, data }) => {
                    if let Some(partner) =
                        state.partner(code, &member).filter(|it| it.id == receiver)
                    {
                        partner.tell(&JsonPeerEvent::Signal { sender: peer_id, data });
                    }
                }
                Err(ClientRequestError::Axum(_) | ClientRequestError::Close) => break,
                Ok(PeerRequest::KeepAlive) | Err(_) => {}
            }
        }
        if let Some(partner) = state.partner(code, &member) {
            partner.tell(&JsonPeerEvent::PeerLeft(peer_id));
        }
        state.lock().rooms.leave(code, &member);
    }
}
