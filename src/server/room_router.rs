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
use super::limits::Addresses;
use super::rooms::Rooms;
use crate::platform;
use crate::session::RoomCode;
use crate::session::link::signal::{self, ClientNote, Refusal, Role, ServerNotice, Welcome};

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

    fn tag(&self) -> u32 {
        signal::tag(self.id)
    }
}

/// Who asks to join a room, as read from the WebSocket's HTTP request.
#[derive(Clone)]
pub struct JoinRequest {
    pub address: IpAddr,
    pub role: Option<Role>,
    pub key: String,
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
}

impl RoomRouter {
    pub fn new(options: ServerOptions) -> Self {
        let state =
            ServerState { rooms: Rooms::new(options.max_rooms), addresses: Addresses::default() };
        let leaderboard = options.leaderboard.as_ref().map(Leaderboard::open);
        Self { state: Arc::new(Mutex::new(state)), options: Arc::new(options), leaderboard }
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

    pub fn enter(
        &self,
        path: &str,
        join: &JoinRequest,
        member: &Member,
    ) -> Result<RoomCode, Refusal> {
        let ServerState { rooms, addresses } = &mut *self.state();
        let code = match (path.parse(), self.options.only_room) {
            (Ok(code), only) if only.is_none_or(|only| only == code) => Ok(code),
            (Ok(_), _) if join.role == Some(Role::Host) => Err(Refusal::OneRoomOnly),
            _ => Err(Refusal::NoSuchRoom),
        };
        let entered = code
            .and_then(|code| Ok((code, rooms.enter(code, join.role, &join.key, member.clone())?)));
        let (code, (role, replaced)) = entered.inspect_err(|refusal| {
            if matches!(refusal, Refusal::NoSuchRoom | Refusal::CodeTaken | Refusal::OneRoomOnly) {
                addresses.guessed_wrong(join.address, path, Instant::now());
            }
        })?;
        self.log(format_args!(
            "{} entered as {}; {} rooms are open",
            join.address,
            role.name(),
            rooms.count()
        ));
        replaced.inspect(|old| old.close_with(&ServerNotice::Refused(Refusal::Replaced)));
        member.send_json(&ServerNotice::Welcome(join.welcome.clone()));

        let Some(room) = rooms.get(code) else { return Ok(code) };
        if let Some(partner) = room.partner_of(role) {
            member.send_json(&ServerNotice::Partner(partner.id));
            match role {
                Role::Watcher => partner.send_json(&ServerNotice::WatcherCame(member.tag())),
                _ => partner.send_json(&JsonPeerEvent::NewPeer(member.id)),
            }
        }
        for watcher in room.watchers.iter().filter(|_| role == Role::Host) {
            watcher.send_json(&ServerNotice::Partner(member.id));
            member.send_json(&ServerNotice::WatcherCame(watcher.tag()));
        }
        Ok(code)
    }

    /// Players can reach each other, and the host can reach spectators. Spectators reach nobody.
    fn recipient(
        &self,
        code: RoomCode,
        sender: &Member,
        is_addressed: impl Fn(&Member) -> bool,
    ) -> Option<Member> {
        let mut state = self.state();
        let room = state.rooms.get(code)?;
        let role = room.role_of(sender).filter(|role| *role != Role::Watcher)?;
        let watchers = room.watchers.iter().filter(|_| role == Role::Host);
        room.partner_of(role)
            .into_iter()
            .chain(watchers)
            .find(|member| is_addressed(member))
            .cloned()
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
            recipient.send(Message::Binary(signal::relay_frame(from.tag(), payload).into()));
        }
    }

    pub fn handle_note(&self, code: RoomCode, from: &Member, note: &ClientNote) {
        let rooms = &mut self.state().rooms;
        let Some(room) = rooms.get(code) else { return };
        let is_guest = |tag: Option<u32>| room.guest.member.as_ref().map(Member::tag) == tag;
        match (note, room.role_of(from)) {
            (ClientNote::Ping, _) => from.send_json(&ServerNotice::Pong),
            (ClientNote::KeepSeat(tag), Some(Role::Host)) if is_guest(Some(*tag)) => {
                room.guest.is_kept = true
            }
            (ClientNote::FreeSeat(tag), Some(Role::Host)) if is_guest(*tag) || is_guest(None) => {
                room.guest
                    .vacate()
                    .inspect(|guest| guest.close_with(&ServerNotice::Refused(Refusal::RoomFull)));
            }
            (ClientNote::Leave, Some(Role::Guest)) => {
                room.guest.vacate();
                room.host.member.iter().for_each(|host| host.send_json(&ServerNotice::Farewell));
            }
            (ClientNote::Leave, Some(Role::Host)) => {
                room.members()
                    .filter(|member| *member != from)
                    .for_each(|member| member.close_with(&ServerNotice::Farewell));
                rooms.close(code);
            }
            _ => {}
        }
    }

    pub fn disconnect(&self, code: RoomCode, member: &Member) {
        let rooms = &mut self.state().rooms;
        if let Some(room) = rooms.get(code)
            && let Some(role) = room.role_of(member)
            && let Some(partner) = room.partner_of(role)
        {
            match role {
                Role::Watcher => partner.send_json(&ServerNotice::WatcherWent(member.tag())),
                _ => partner.send_json(&JsonPeerEvent::PeerLeft(member.id)),
            }
        }
        rooms.disconnect(code, member);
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
