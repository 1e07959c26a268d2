//! The deterministic core. A match is a pure function of its [`Setup`] and its [`Input`]s.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod codec;
mod counters;
mod dice;
mod encode_buffer;
mod event;
mod frozen;
mod handicap;
mod input;
mod level_error;
pub mod math;
mod pad;
mod registry;
pub mod replay;
mod rules;
mod seat;
mod setup;
mod short_list;
mod snapshot;
#[cfg(test)]
pub mod testing;
mod text;
mod world;

pub use dice::Dice;
pub use event::{AnyEvent, EventKey, Events};
pub use frozen::Frozen;
pub use handicap::Handicap;
pub use input::{Held, Input, Inputs, Intent};
pub use level_error::LevelError;
pub use pad::{Bot, Pad};
pub use registry::{Component, Register, Registry};
pub use rules::{Rules, Sim, Standing};
pub use seat::{MAX_SEATS, Seat};
pub use setup::{Difficulty, Player, Setup, SetupError};
pub use short_list::ShortList;
pub use snapshot::{Checksum, Snapshot};
pub use text::{plain_text, sentence};
pub use world::{Id, Owner, World};

pub const TICKS_PER_SECOND: u32 = 60;
