//! What can go wrong online, in words for a player.

use super::{RoomCode, ServerUrl};

#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
pub enum NetError {
    #[error("Cannot reach the room server at {server}: {cause}.")]
    Unreachable { server: ServerUrl, cause: String },
    #[error("The connection to the room server was lost.")]
    ServerLost,
    #[error("There is no room {0}. Check the code, and that the host is still waiting.")]
    NoSuchRoom(RoomCode),
    #[error("Room {0} is full: it already has two players.")]
    RoomFull(RoomCode),
    #[error("The code {0} is already in use on this server.")]
    CodeTaken(RoomCode),
    #[error("No direct connection to the other player could be made. A firewall may block UDP.")]
    NoPath,
    #[error(
        "The other player has another version of Cubecade (protocol {theirs}, and yours is {ours}). \
         Whoever has the lower number needs to update."
    )]
    OtherVersion { theirs: u16, ours: u16 },
    #[error("The match cannot be played: {0}.")]
    Unplayable(String),
    #[error("The other player left.")]
    PeerLeft,
    #[error("The other player has stopped answering.")]
    PeerSilent,
}
