//! What Cubecade's room server and its clients say beyond matchbox's signalling protocol.
//!
//! Text messages are JSON. A binary one is relayed: it starts with the [`tag`] of who it is for,
//! and arrives with the tag of who sent it.

use matchbox_socket::PeerId;
use serde::{Deserialize, Serialize};

pub const MAX_WATCHERS: usize = 8;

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
    /// The player who was in the room before us. They get matchbox's `NewPeer`, and make the offer.
    Partner(PeerId),
    Farewell,
    WatcherCame(u32),
    WatcherWent(u32),
    Pong,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientNote {
    Ping,
    /// From the host, with the guest's tag: reserve their seat if they disconnect.
    KeepSeat(u32),
    /// From the host, with the tag of the guest to remove, if there is one.
    FreeSeat(Option<u32>),
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such room. Check the code, and that the host is still waiting.")]
    NoSuchRoom,
    #[error("The room is full: it already has two players. You can still watch.")]
    RoomFull,
    #[error("The room has {MAX_WATCHERS} spectators, which is the most that it can have.")]
    TooManyWatchers,
    #[error("That code is already in use on this server.")]
    CodeTaken,
    #[error("That address is one player's own room, and takes no others. Ask them to host.")]
    OneRoomOnly,
    #[error("Your seat was taken over by another copy with your saved ticket.")]
    Replaced,
    #[error("The room was closed, as nobody joined it for an hour.")]
    Idle,
    #[error("The server has no space for another room. Try again later.")]
    ServerFull,
    #[error("The server has too many connections from your address.")]
    TooManyConnections,
    #[error("Too many wrong codes were tried from your address. Wait a minute.")]
    TooManyGuesses,
    #[error("A message was larger than the server allows.")]
    TooLarge,
    #[error("More was sent than the server relays.")]
    TooFast,
}

/// Short for a peer's id within one room.
pub fn tag(id: PeerId) -> u32 {
    id.0.as_fields().0
}

pub fn relay_frame(tag: u32, payload: &[u8]) -> Vec<u8> {
    [&tag.to_le_bytes(), payload].concat()
}

pub fn read_relay_frame(frame: &[u8]) -> Option<(u32, &[u8])> {
    frame.split_first_chunk().map(|(tag, payload)| (u32::from_le_bytes(*tag), payload))
}
