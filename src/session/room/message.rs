//! What two players' programs say to each other.

use serde::{Deserialize, Serialize};

use crate::session::link::Channel;
use crate::sim::replay::End;
use crate::sim::{Player, Setup};

/// Raise this whenever a message, or the meaning of one, changes.
pub const PROTOCOL_VERSION: u16 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Stays the first variant, in this shape, so that any two versions can tell that they differ.
    Hello {
        protocol: u16,
    },
    Introduction(Player),
    /// From the host. Rounds are numbered, so that a late packet cannot reach the next one.
    Start {
        round: u32,
        setup: Setup,
    },
    /// The guest cannot play what the host started.
    Unplayable(String),
    Finished {
        round: u32,
        end: End,
    },
    WantNext {
        round: u32,
    },
    /// Ends the round and keeps the room.
    BackToRoom {
        round: u32,
    },
    Goodbye,
    Rollback {
        round: u32,
        packet: Vec<u8>,
    },
    Ping {
        sent_ms: u32,
    },
    Pong {
        sent_ms: u32,
    },
}

impl Message {
    pub fn channel(&self) -> Channel {
        match self {
            Self::Rollback { .. } | Self::Ping { .. } | Self::Pong { .. } => Channel::Unreliable,
            _ => Channel::Reliable,
        }
    }
}
