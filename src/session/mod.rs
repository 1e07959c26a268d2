//! Running a match, alone or with a peer. Nothing here names a game.

mod address;
mod clock;
mod effects;
mod error;
pub mod link;
mod recorder;
pub mod rollback;
mod room;
mod room_code;
mod runner;
#[cfg(test)]
mod tests;

pub use address::{Invite, ServerUrl};
pub use clock::TickClock;
pub use error::NetError;
pub use recorder::Recorder;
pub use room::{Room, RoomEvent, RoomStatus};
pub use room_code::RoomCode;
pub use runner::{Catalog, MatchError, Runner};
