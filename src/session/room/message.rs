//! What the programs in a room say to each other.

use serde::{Deserialize, Serialize};

use super::proof::{Nonce, Proof, Secret};
use crate::session::link::Channel;
use crate::sim::replay::{Chunk, End};
use crate::sim::{Player, Setup};

/// Raise this whenever a message, or the meaning of one, changes.
pub const PROTOCOL_VERSION: u16 = 2;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Stays the first variant, in this shape, so that any two versions can tell that they differ.
    Hello {
        protocol: u16,
    },
    Challenge(Nonce),
    /// `proof` answers the challenge, from someone who has had a seat here before.
    Introduction {
        player: Player,
        proof: Option<Proof>,
    },
    /// From the host to a new guest: what proves their seat from now on.
    Seated(Secret),
    /// The seat is kept for somebody else.
    SeatTaken,
    /// From the host. A guest who has this round already keeps what it has.
    Start {
        round: u32,
        setup: Setup,
    },
    /// The guest cannot play what the host started.
    Unplayable(String),
    /// Ends the round, if there is one, and keeps the room.
    BackToRoom,
    Goodbye,
    /// With the round's number, so that a late message cannot reach the next round.
    Round(u32, RoundMessage),
    /// A ggrs packet, with its session's number so that a late one cannot reach the next session.
    Rollback {
        session: u16,
        packet: Vec<u8>,
    },
    Ping(Probe),
    /// The probe, and where the answering side was.
    Pong(Probe, Option<Position>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum RoundMessage {
    /// How many confirmed ticks the sender has. Play stops until both sides have the same.
    Progress {
        ticks: u32,
        is_desync: bool,
    },
    Inputs {
        first_tick: u32,
        chunk: Chunk,
    },
    /// The sender's world after a desync, as deflated JSON, for the report.
    Dump(Vec<u8>),
    /// Where the sender will play on from, and its half of the next session's number.
    Ready {
        base: End,
        session: u16,
    },
    Finished(End),
    WantNext,
    /// The host's world after a desync, for a guest whose own is still different once rebuilt.
    World(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub sent_ms: u32,
    pub position: Option<Position>,
}

/// A frame of a ggrs session.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub session: u16,
    pub frame: i32,
}

impl Message {
    pub fn channel(&self) -> Channel {
        match self {
            Self::Rollback { .. } | Self::Ping(_) | Self::Pong(..) => Channel::Unreliable,
            _ => Channel::Reliable,
        }
    }
}
