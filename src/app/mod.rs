//! The program round the games: the window and its screens, and headless play.

mod connection;
mod headless;
mod library;
mod outputs;
mod pacing;
mod screens;
mod settings;

mod window;

pub use self::connection::{Connection, HostOptions, Ticket};
pub use self::headless::run_headless;
pub use self::outputs::Outputs;
pub use self::settings::Settings;
pub use self::window::Window;
use crate::bench::Report;
use crate::games::{self, Game, Opening, Party};
use crate::platform::{self, Store};
use crate::session::{Catalog, NetError, Runner};
use crate::sim::replay::ReplayError;
use crate::sim::{Bot, Difficulty, LevelError, Player, Seat, Setup, SetupError, Sim};

/// What the program does first.
pub enum Start {
    Menu,
    Match(Box<Runner>),
    Online(Box<Connection>),
    /// Measures these games' frames, and prints the figures after those that it is given.
    Bench(Vec<&'static Game>, Report),
}

/// One plain message for the player.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    message: String,
    keeps_seat: bool,
}

impl Failure {
    /// Whether an online match that failed this way can be rejoined.
    fn keeps_seat(&self) -> bool {
        self.keeps_seat
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, keeps_seat: false }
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
        Self { message: error.to_string(), keeps_seat: error.keeps_seat() }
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
        Ok((games::find(&setup.game)?.bot)(setup, seat, level)?)
    }
}

pub fn fresh_seed() -> u64 {
    u32::from_le_bytes(platform::random()).into()
}

/// The match that the menu starts on this machine.
pub fn usual_match(
    store: &mut Store,
    game: &Game,
    players: Vec<Player>,
    mode: usize,
) -> Result<Runner, Failure> {
    let is_for_two = players.len() > 1;
    match (game.opening)(store, Party { players, mode, seed: fresh_seed() }) {
        Opening::New(setup) if is_for_two => {
            Ok(Runner::local(&Games, store.load::<Settings>().handicapped(setup))?)
        }
        Opening::New(setup) => Ok(Runner::local(&Games, setup)?),
        Opening::Resume(saved) => {
            let setup = saved.setup().clone();
            Runner::resuming(&Games, saved).or_else(|error| {
                store.say(format!(
                    "The saved game cannot be resumed, so its level starts again: {error}."
                ));
                Ok(Runner::local(&Games, setup)?)
            })
        }
    }
}

/// The match that the menu offers online. The room fills its seats.
pub fn usual_online_setup(store: &mut Store, game: &Game, mode: usize) -> Setup {
    match (game.opening)(
        store,
        Party { players: vec![Player::default(); 2], mode, seed: fresh_seed() },
    ) {
        Opening::New(setup) => store.load::<Settings>().handicapped(setup),
        Opening::Resume(saved) => saved.setup().clone(),
    }
}
