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
    #[error(
        "No direct connection to the other player could be made, and this server has no relay."
    )]
    NoPath,
    #[error("This server does not let spectators in. Cubecade's own does.")]
    NoSpectators,
    #[error(
        "The other player has another version of Cubecade (protocol {theirs}, and yours is {ours}). \
         Whoever has the lower number needs to update."
    )]
    OtherVersion { theirs: u16, ours: u16 },
    #[error("Somebody who is not your opponent has come for their seat.")]
    Impostor,
    #[error("The match cannot be played: {0}.")]
    Unplayable(String),
    #[error("{0}")]
    NoWayIn(String),
    #[error("The other player left.")]
    PeerLeft,
    #[error("The other player has not answered for 5 minutes.")]
    PeerSilent,
    #[error(
        "The other player has not answered for 5 minutes, so the match is put aside. Join {0} to take it up again."
    )]
    PutAside(RoomCode),
    #[error(
        "The two games keep disagreeing (at tick {0}), so the match was stopped. A report is saved."
    )]
    Desync(u32),
}

impl NetError {
    /// Whether the seat and the match are still there to come back to.
    pub fn keeps_seat(&self) -> bool {
        matches!(self, Self::PutAside(_) | Self::Impostor | Self::Refused(_, Refusal::Replaced))
    }
}
