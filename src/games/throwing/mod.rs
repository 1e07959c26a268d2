//! Aiming, charging and letting go, for the games in which a ball is thrown.

pub mod arm;
pub mod charge;
mod controls;
mod gauge;
mod keys;
mod sounds;

pub use self::controls::{Controls, THROW_SIZE};
pub use self::gauge::Gauge;
pub use self::keys::{Keys, has_mouse, is_by_touch};
pub use self::sounds::ThrowSounds;
