//! Routes signalling and relayed messages within each room, as members join and leave.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::extract::ws::Message;
use matchbox_protocol::{JsonPeerEvent, PeerId};
use serde::Serialize;
use tokio::sync::mpsc::UnboundedSender;

use super::ServerOptions;
use super::leaderboard::Leaderboard;
use super::limits::{Addresses, MAX_WRONG_CODES};
use super::metrics::Metrics;
use super::rooms::{Claim, Rooms};
use crate::platform;
use crate::session::RoomCode;
use crate::session::link::Peer;
use crate::session::link::signal::{
    self, ClientNote, MAX_CONNECTIONS, Refusal, Role, ServerNotice, Welcome,
};

#[derive(Clone)]
pub struct Member {
    pub id: PeerId,
    pub channel: UnboundedSender<Message>,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Member {
    pub fn send_json(&self, message: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(message) {
            self.send(Message::Text(text.into()));
        }
    }

    pub fn send(&self, message: Message) {
        _ = self.channel.send(message);
    }

    pub fn close_with(&self, notice: &ServerNotice) {
        self.send_json(notice);
        self.send(Message::Close(None));
    }

    fn tag(&self) -> Peer {
        signal::tag(self.id)
    }
}

/// Who asks to join a room, as read from the WebSocket's HTTP request.
#[derive(Clone)]
pub struct JoinRequest {
    pub address: IpAddr,
    pub claim: Claim,
    pub welcome: Welcome,
}

pub struct ServerState {
    pub rooms: Rooms<Member>,
    pub addresses: Addresses,
}

#[derive(Clone)]
pub struct RoomRouter {
    state: Arc<Mutex<ServerState>>,
    pub options: Arc<ServerOptions>,
    pub leaderboard: Option<Arc<Leaderboard>>,
    pub metrics: Arc<Metrics>,
}

impl RoomRouter {
    pub fn new(options: ServerOptions) -> Self {
        let state =
            ServerState { rooms: Rooms::new(options.max_rooms), addresses: Addresses::default() };
        let leaderboard = options.leaderboard.as_ref().map(Leaderboard::open);
        let (state, options) = (Arc::new(Mutex::new(state)), Arc::new(options));
        Self { state, options, leaderboard, metrics: Arc::default() }
    }

    pub fn state(&self) -> MutexGuard<'_, ServerState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Never log a code, a key or a credential: each would let a reader of the log into a room.
    pub fn log(&self, line: std::fmt::Arguments) {
        if self.options.logs {
            platform::warn(&line.to_string());
        }
    }

    /// The room's code, unless the client has been guessing. One with a ticket is never stopped, and
    /// one whose pass fits no room learns nothing of who else has that code.
    fn check_code(&self, path: &str, join: &JoinRequest) -> Result<RoomCode, Refusal> {
        let (ServerState { rooms, addresses }, now) = (&mut *self.state(), Instant::now());
        let JoinRequest { address, claim, .. } = join;
        let code = path
            .parse()
            .ok()
            .filter(|&code| self.options.only_room.is_none_or(|only| only == code));
        match code {
            Some(code) if rooms.is_ticket(code, claim) => return Ok(code),
            Some(code) if claim.pass.is_some() && claim.role != Some(Role::Host) => {
                return Err(rooms.absence(code));
            }
            _ => {}
        }
        let is_open = code.is_some_and(|code| rooms.get(code).is_some());
        if claim.role.map_or(!is_open, |role| role == Role::Host) {
            if addresses.hosted_codes.count(*address, now)
                >= 2 * self.options.max_per_address as usize
            {
                return Err(Refusal::TooManyRooms);
            }
            addresses.hosted_codes.add(*address, path, now);
        }
        if claim.role != Some(Role::Host) {
            if addresses.wrong_codes.count(*address, now) >= MAX_WRONG_CODES {
                return Err(Refusal::TooManyGuesses);
            }
            if !is_open && claim.role.is_some() {
                addresses.wrong_codes.add(*address, path, now);
            }
        }
        let is_other_room = self.options.only_room.is_some() && claim.role == Some(Role::Host);
        code.ok_or(if is_other_room { Refusal::OneRoomOnly } else { Refusal::NoSuchRoom })
    }

    pub fn enter(
        &self,
        path: &str,
        join: &JoinRequest,
        member: &Member,
    ) -> Result<RoomCode, Refusal> {
        let code = self.check_code(path, join)?;
        let rooms = &mut self.state().rooms;
        let (role, replaced) = rooms.enter(code, &join.claim, member.clone())?;
        self.log(format_args!(
            "{} entered as {}; {} rooms are open",
            join.address,
            role.name(),
            rooms.count()
        ));
        let Some(room) = rooms.get(code) else { return Ok(code) };
        member.send_json(&ServerNotice::Welcome(Welcome {
            pass: room.pass(),
            ..join.welcome.clone()
        }));
        let others = || room.places.iter().filter(|place| place.member != *member);
        if let Some(old) = replaced {
            old.close_with(&ServerNotice::Refused(Refusal::Replaced));
            others().for_each(|other| other.member.send_json(&JsonPeerEvent::PeerLeft(old.id)));
        }
        for other in others() {
            member.send_json(&match other.role {
                Role::Watcher => ServerNotice::WatcherCame(other.member.tag()),
                _ => ServerNotice::Partner(other.member.id),
            });
            match role {
                Role::Watcher => other.member.send_json(&ServerNotice::WatcherCame(member.tag())),
                _ => other.member.send_json(&JsonPeerEvent::NewPeer(member.id)),
            }
        }
        if role == Role::Host {
            others().for_each(|other| other.member.send_json(&ServerNotice::Host(member.id)));
            room.farewells.drain(..).for_each(|peer| member.send_json(&ServerNotice::Left(peer)));
        } else if let Some(host) = room.host() {
            member.send_json(&ServerNotice::Host(host.id));
        }
        Ok(code)
    }

    fn recipient(
        &self,
        code: RoomCode,
        sender: &Member,
        is_addressed: impl Fn(&Member) -> bool,
    ) -> Option<Member> {
        let mut state = self.state();
        let room = state.rooms.get(code).filter(|room| room.role_of(sender).is_some())?;
        room.members().find(|member| is_addressed(member)).cloned()
    }

    pub fn signal(&self, code: RoomCode, from: &Member, to: PeerId, data: serde_json::Value) {
        if let Some(recipient) = self.recipient(code, from, |member| member.id == to) {
            recipient.send_json(&JsonPeerEvent::Signal { sender: from.id, data });
        }
    }

    pub fn relay(&self, code: RoomCode, from: &Member, frame: &[u8]) {
        if let Some((to, payload)) = signal::read_relay_frame(frame)
            && let Some(recipient) = self.recipient(code, from, |member| member.tag() == to)
        {
            self.metrics.relayed_bytes.inc_by(payload.len() as u64);
            recipient.send(Message::Binary(signal::relay_frame(from.tag(), payload).into()));
        }
    }

    pub fn handle_note(&self, code: RoomCode, from: &Member, note: &ClientNote) {
        let rooms = &mut self.state().rooms;
        let Some(room) = rooms.get(code) else { return };
        match (note, room.role_of(from)) {
            (ClientNote::Ping, _) => from.send_json(&ServerNotice::Pong),
            (ClientNote::Remove(peer), Some(Role::Host)) => {
                room.members()
                    .filter(|it| it.tag() == *peer)
                    .for_each(|it| it.send(Message::Close(None)));
            }
            (ClientNote::Leave, Some(Role::Host)) => {
                let guests = room.members().filter(|member| *member != from);
                guests
                    .for_each(|guest| guest.close_with(&ServerNotice::Refused(Refusal::HostLeft)));
                rooms.close(code);
            }
            (ClientNote::Leave, Some(_)) => match room.host() {
                Some(host) => host.send_json(&ServerNotice::Left(from.tag())),
                None => {
                    room.farewells.push(from.tag());
                    room.farewells.truncate(MAX_CONNECTIONS);
                }
            },
            _ => {}
        }
    }

    pub fn disconnect(&self, code: RoomCode, member: &Member, is_done: bool) {
        let rooms = &mut self.state().rooms;
        if let Some(room) = rooms.get(code).filter(|room| room.role_of(member).is_some()) {
            let others = room.members().filter(|other| *other != member);
            others.for_each(|other| other.send_json(&JsonPeerEvent::PeerLeft(member.id)));
        }
        rooms.disconnect(code, member, is_done);
    }

    pub fn sweep(&self) {
        let (mut state, now) = (self.state(), Instant::now());
        state.addresses.forget_old(now);
        self.leaderboard.iter().for_each(|leaderboard| leaderboard.forget_old(now));
        for room in state.rooms.close_idle(now) {
            room.members()
                .for_each(|member| member.close_with(&ServerNotice::Refused(Refusal::Idle)));
        }
    }
}
