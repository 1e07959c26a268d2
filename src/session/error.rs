//! What can go wrong online, in words for a player.

use super::link::signal::Refusal;
use super::{RoomCode, ServerUrl};

#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
pub enum NetError {
    #[error("Cannot reach the room server at {server}: {cause}.")]
    Unreachable { server: ServerUrl, cause: String },
    #[error(
        "Nobody on this network has room {code}, and the room server at {server} cannot be \
         reached. Check the code, or ask the host for their link."
    )]
    NotNearby { code: RoomCode, server: ServerUrl },
    #[error("Room {0}: {1}")]
    Refused(RoomCode, Refusal),
    #[error("No direct connection to the host could be made, and this server has no relay.")]
    NoPath,
    #[error(
        "The host has another version of Cubecade (protocol {theirs}, and yours is {ours}). \
         Whoever has the lower number needs to update."
    )]
    OtherVersion { theirs: u16, ours: u16 },
    #[error("The match cannot be played: {0}.")]
    Unplayable(String),
    #[error("{0}")]
    NoWayIn(String),
    #[error(
        "The host has left, or cannot be reached. If they open room {0} again, your place is there."
    )]
    HostGone(RoomCode),
    #[error(
        "Nobody else has answered for 5 minutes, so the match is put aside. Join {0} to take it up again."
    )]
    PutAside(RoomCode),
    #[error(
        "The games keep disagreeing (at tick {0}), so the match was stopped. A report is saved."
    )]
    Desync(u32),
    #[error("The match ended differently here than for its players, so this result is not theirs.")]
    EndDiffers,
}

impl NetError {
    /// Whether our place in the room is still there to come back to.
    pub fn keeps_seat(&self) -> bool {
        matches!(self, Self::PutAside(_) | Self::HostGone(_)) || self.is_takeover()
    }

    /// Whether another copy now has our place, and its ticket.
    pub fn is_takeover(&self) -> bool {
        matches!(self, Self::Refused(_, Refusal::Replaced))
    }
}
