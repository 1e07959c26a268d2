//! What the programs in a room say to each other.

use serde::{Deserialize, Serialize};

use super::party::{MemberId, Party, Wish};
use super::proof::{Nonce, Proof, Secret};
use crate::session::link::signal::Refusal;
use crate::session::link::{Channel, Peer};
use crate::session::rollback::{FrameChecksum, InputPacket};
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
    ToHost(ToHost),
    ToGuest(ToGuest),
    /// Between any two who play.
    Inputs(InputPacket),
    /// With the sender's time in milliseconds, which the answer repeats.
    Ping(u32),
    Pong(u32),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Join {
        credential: Credential,
        player: Player,
        is_spectator: bool,
    },
    Request(Request),
    /// With the round's number, so that a late message cannot reach the next round.
    Round(u32, Report),
    Goodbye,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Credential {
    New(Secret),
    Known(Proof),
}

/// What anyone in a room can do, for themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Rename(String),
    Ready(bool),
    Spectate(bool),
    Wish(Wish),
    Decline(Wish),
    /// The number of a fixed phrase.
    Say(u8),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    Challenge(Nonce),
    /// The proof is of no secret that the host has.
    Unknown,
    Admitted(MemberId),
    Refused(Refusal),
    Party(Party),
    /// Each member's round trip to the host, in milliseconds.
    Pings(Vec<(MemberId, u16)>),
    Notice(Notice),
    /// A guest who has this round already keeps what it has. It answers as to [`Order::Halt`].
    Open {
        round: u32,
        setup: Setup,
    },
    Round(u32, Order),
    /// The host's tunnel has this address now.
    Moved(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Came(MemberId),
    Left(MemberId),
    Said(MemberId, u8),
    Declined(MemberId, Wish),
    Lapsed(Wish),
    /// Their game keeps disagreeing with the host's, so they only watch.
    Unseated(MemberId),
    /// The same, where the match cannot go on without them. With the tick.
    Stopped(u32),
}

/// The host's part in agreeing on a match.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Stop playing, and report your progress.
    Halt,
    /// Your record is not mine, so start it again from nothing.
    Rewind,
    /// I have restarted, and lack the inputs from this tick on.
    Fetch(u32),
    Inputs {
        first_tick: u32,
        chunk: Chunk,
    },
    /// Start a ggrs session. For each seat: who plays it, and at which address.
    Play {
        session: u16,
        base: End,
        lineup: Vec<Option<(MemberId, Peer)>>,
    },
    /// Our worlds differ, so send me yours.
    Compare,
    /// Mine, as deflated JSON, for the report.
    Dump(Vec<u8>),
    /// The next part of my world, which may be too large for one message.
    WorldPart(Vec<u8>),
    /// Rebuild yours from the inputs, and take my world if that does not give `base`.
    Repair {
        base: End,
    },
    Over(End),
}

/// A guest's part.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// How many confirmed ticks it has, and their `Replay::digest`.
    Progress {
        ticks: u32,
        digest: u64,
    },
    Inputs {
        first_tick: u32,
        chunk: Chunk,
    },
    Checksum {
        session: u16,
        report: FrameChecksum,
    },
    /// Its world is not the one that it was told to play from.
    Differs,
    Dump(Vec<u8>),
    Finished(End),
}

impl Message {
    pub fn channel(&self) -> Channel {
        match self {
            Self::Inputs(_)
            | Self::Ping(_)
            | Self::Pong(_)
            | Self::ToGuest(ToGuest::Pings(_))
            | Self::ToHost(ToHost::Round(_, Report::Checksum { .. })) => Channel::Unreliable,
            _ => Channel::Reliable,
        }
    }
}

impl From<ToHost> for Message {
    fn from(message: ToHost) -> Self {
        Self::ToHost(message)
    }
}

impl From<ToGuest> for Message {
    fn from(message: ToGuest) -> Self {
        Self::ToGuest(message)
    }
}
