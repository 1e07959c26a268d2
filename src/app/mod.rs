//! The program around the games: progress, the window and its screens, and headless play.

mod backoff;
mod connection;
mod context;
mod headless;
mod outputs;
mod pacing;
pub mod plans;
mod posters;
pub mod progress;
mod room_words;
pub mod screens;
mod settings;
mod window;

pub use self::connection::{
    ABOUT_TUNNELS, Connection, HostOptions, NewRoom, Obstacle, Parting, Reach, Ticket,
    close_forgotten_ports,
};
pub use self::context::App;
pub use self::headless::{play_local, play_online};
pub use self::outputs::Outputs;
pub use self::pacing::FrameTime;
pub use self::progress::Progress;
pub use self::settings::Settings;
pub use self::window::Window;
use crate::games;
use crate::platform;
use crate::session::{Catalog, NetError};
use crate::sim::replay::ReplayError;
use crate::sim::{Bot, Difficulty, LevelError, Seat, Setup, SetupError, Sim};

/// One plain message for the player.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    message: String,
    /// How a room is left after it.
    parting: Parting,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, parting: Parting::Goodbye }
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        format!("Cannot play: {error}.").into()
    }
}

impl From<LevelError> for Failure {
    fn from(error: LevelError) -> Self {
        SetupError::from(error).into()
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        format!("The replay cannot go on: {error}.").into()
    }
}

impl From<NetError> for Failure {
    fn from(error: NetError) -> Self {
        Self { message: error.to_string(), parting: Parting::after(&error) }
    }
}

/// The registry, as sessions see it.
pub struct Games;

impl Catalog for Games {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        games::start(setup)
    }

    fn bot(
        &self,
        setup: &Setup,
        seat: Seat,
        level: Difficulty,
    ) -> Result<Box<dyn Bot>, SetupError> {
        Ok((games::find(&setup.game)?.rules.bot)(setup, seat, level)?)
    }
}

pub fn fresh_seed() -> u64 {
    u32::from_le_bytes(platform::random()).into()
}
