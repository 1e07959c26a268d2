//! Running a match, alone or in a room. Nothing here names a game.

mod address;
mod clock;
mod effects;
mod error;
mod invite;
pub mod link;
pub mod net_simulation;
mod pasted;
mod recorder;
pub mod rollback;
pub mod room;
mod room_code;
mod runner;
pub mod soak;
#[cfg(test)]
pub mod tests;
mod timeline;

pub use address::{ServerUrl, StunUrl, is_public};
pub use clock::TickClock;
pub use error::NetError;
pub use invite::Invite;
pub use recorder::Recorder;
pub use room::{Room, RoomEvent};
pub use room_code::RoomCode;
pub use runner::{Catalog, NetStats, Runner};
pub use timeline::Timeline;
