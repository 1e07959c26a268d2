//! What Cubecade's room server and its clients say beyond matchbox's signalling protocol.
//!
//! Text messages are JSON. A binary one is relayed: it starts with the [`tag`] of who it is for,
//! and arrives with the tag of who sent it.

use matchbox_socket::PeerId;
use serde::{Deserialize, Serialize};

use super::Peer;

pub const MAX_WATCHERS: usize = 8;
/// A room's eight players and eight spectators, and a few whom the host has yet to turn away.
pub const MAX_CONNECTIONS: usize = 20;

/// Sent as `?as=ROLE`, which a stock matchbox server ignores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Guest,
    Watcher,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Guest => "guest",
            Self::Watcher => "watcher",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Welcome {
    pub public_url: Option<String>,
    /// The UDP port on which the server's host answers STUN.
    pub stun_port: Option<u16>,
    pub turn: Option<Turn>,
    /// Sent back as `&pass=`, it shows that a client has been in this very room and is not guessing
    /// its code. It comes from the host's key, so it outlasts a restart of the server.
    pub pass: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub url: String,
    pub username: String,
    pub credential: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerNotice {
    Welcome(Welcome),
    Refused(Refusal),
    /// Someone who was in the room before us. They get matchbox's `NewPeer`, and make the offer.
    Partner(PeerId),
    Host(PeerId),
    /// In place of `NewPeer` or `Partner`, as a spectator gets no offer.
    WatcherCame(Peer),
    /// For the host: a guest has left for good.
    Left(Peer),
    Pong,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientNote {
    Ping,
    /// From the host: closes that guest's connection.
    Remove(Peer),
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such room. Check the code, and that the host is still waiting.")]
    NoSuchRoom,
    #[error("The room is full: it has 8 players and {MAX_WATCHERS} spectators.")]
    RoomFull,
    #[error("The host has left.")]
    HostLeft,
    #[error("The host has locked the room. Ask them to unlock it.")]
    Locked,
    #[error("The host has removed you from the room.")]
    Removed,
    #[error("The room has {MAX_WATCHERS} spectators, which is the most that it can have.")]
    TooManyWatchers,
    #[error("That code is already in use on this server.")]
    CodeTaken,
    #[error("That address is one player's own room, and takes no others. Ask them to host.")]
    OneRoomOnly,
    #[error("You have come in from another tab or copy, which has taken over your place.")]
    Replaced,
    #[error("The room was closed, as nobody else was in it for an hour.")]
    Idle,
    #[error("The server has no space for another room. Try again later.")]
    ServerFull,
    #[error("The server has too many connections from your address.")]
    TooManyConnections,
    #[error("Too many wrong codes were tried from your address. Wait a minute.")]
    TooManyGuesses,
    #[error("Too many rooms were opened from your address. Wait a minute.")]
    TooManyRooms,
    #[error("A message was larger than the server allows.")]
    TooLarge,
    #[error("More was sent than the server relays.")]
    TooFast,
}

/// Short for a peer's id within one room.
pub fn tag(id: PeerId) -> Peer {
    Peer(id.0.as_fields().0)
}

pub fn relay_frame(Peer(tag): Peer, payload: &[u8]) -> Vec<u8> {
    [&tag.to_le_bytes(), payload].concat()
}

pub fn read_relay_frame(frame: &[u8]) -> Option<(Peer, &[u8])> {
    frame.split_first_chunk().map(|(tag, payload)| (Peer(u32::from_le_bytes(*tag)), payload))
}
