//! The registry. A game is one folder and one entry in [`ALL`].

pub mod burst;
pub mod cake;
pub mod level_reader;
mod levels;
pub mod saves;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "example-game"))]
mod tower;
mod walker;

use std::rc::Rc;

use macroquad::color::Color;

pub use self::levels::{Inspected, Inspection, LevelMode, Levels};
use crate::bench::Figure;
use crate::games::level_reader::{Node, Reading};
use crate::leaderboard::{Judge, Judged};
use crate::platform::Store;
use crate::sim::replay::Replay;
use crate::sim::{
    AnyEvent, Bot, Difficulty, Handicap, LevelError, Player, Rules, Seat, Setup, SetupError, Sim,
    TICKS_PER_SECOND,
};
use crate::stage::camera::Camera;
use crate::stage::input::Action;
use crate::stage::render::Scene;
use crate::stage::{Stage, View};

pub static ALL: &[&Game] = &[
    &burst::GAME,
    &cake::GAME,
    &walker::GAME,
    #[cfg(any(test, feature = "example-game"))]
    &tower::GAME,
];

type Made<T> = Result<Box<T>, LevelError>;

/// All that the rest of the program knows of a game.
pub struct Game {
    /// Its name on the command line and in files.
    pub key: &'static str,
    pub title: &'static str,
    pub tagline: &'static str,
    pub color: Color,
    /// How its room codes begin.
    pub code_prefix: [u8; 2],
    /// Replays made under any version up to this one still play.
    pub rules_version: u16,
    /// The built-in level file.
    pub levels: &'static str,
    /// A key that this game's levels have and no other's do.
    pub level_key: &'static str,
    pub read_level: fn(&Node) -> Reading,
    /// The ways that two can play a level of their own, if there are several.
    pub level_modes: &'static [LevelMode],
    /// The documents that an export of progress holds.
    pub saves: &'static [saves::Portable],
    /// Where a headless match stops, for a game that has no end.
    pub headless_ticks: Option<u32>,
    /// Whether someone who plays alone gets the CPU in the other seat.
    pub has_opponent: bool,
    pub rules: fn(&Setup) -> Made<dyn Rules>,
    pub bot: fn(&Setup, Seat, Difficulty) -> Made<dyn Bot>,
    /// Checks a level more deeply than a match needs to, and says what `cubecade check` shows.
    pub inspect: fn(&Setup) -> Result<serde_json::Value, LevelError>,
    /// The ways that two can play, if there are several. The menu offers them.
    pub modes: &'static [&'static str],
    /// What its keys and buttons do. The settings offer them for rebinding.
    pub actions: &'static [Action],
    /// What each step of a handicap gives, in words.
    pub handicaps: [&'static str; Handicap::STEPS],
    /// What the menu starts: a saved game, the next level, or a level for two.
    pub opening: fn(&mut Store, Party) -> Opening,
    pub view: fn(&mut Stage, &Seating) -> Made<dyn View>,
    /// Whose doing an event is, if it deserves a mark on a replay's timeline.
    pub highlight: fn(&AnyEvent) -> Option<Seat>,
    /// For a game that has a shared leaderboard.
    pub judge: Option<Judge>,
    /// Benchmarks of its own. One with the name of those that every game gets takes its place.
    pub bench: fn() -> Vec<Figure>,
    /// What the menu photographs. The camera's area is filled in.
    pub poster: fn() -> (Scene, Camera),
    /// Does something at random that a player could do, for the determinism tests.
    #[cfg(test)]
    pub monkey: fn(&crate::sim::World, &mut crate::sim::Pad, &mut fastrand::Rng),
}

impl Game {
    /// Fifteen seconds of two strong CPUs on the last level, for the benchmarks.
    pub fn busy_match(&'static self) -> Setup {
        let levels = self.built_in_levels();
        let setup = levels.setup(levels.count() - 1, vec![Player::cpu(Difficulty::Hard); 2], 1);
        Setup { tick_limit: Some(15 * TICKS_PER_SECOND), ..setup.expect("there is a last level") }
    }
}

/// Who wants to play, and how.
pub struct Party {
    pub players: Vec<Player>,
    /// An index into [`Game::modes`].
    pub mode: usize,
    pub seed: u64,
}

pub enum Opening {
    New(Setup),
    /// Only for one player.
    Resume(Replay),
}

/// What a view is made from.
pub struct Seating<'a> {
    pub setup: &'a Setup,
    /// The seats of the people at this machine.
    pub people: &'a [Seat],
    pub is_online: bool,
    /// Where the next level comes from: the player's own file, or else the built-in one.
    pub levels: Rc<Levels>,
}

pub fn find(key: &str) -> Result<&'static Game, SetupError> {
    let found = ALL.iter().find(|game| game.key == key);
    found.copied().ok_or_else(|| SetupError::UnknownGame(key.to_owned()))
}

/// What a replay proves, for the shared leaderboard.
pub fn judge(replay: Replay, name: &str) -> Result<Judged, String> {
    let game = find(&replay.setup().game).map_err(|error| error.to_string())?;
    game.judge.ok_or_else(|| format!("{} has no leaderboard", game.title))?(replay, name)
}

/// The match at its first tick. A setup may come from a file or a peer, so all of it is checked.
pub fn start(setup: &Setup) -> Result<Sim, SetupError> {
    let game = find(&setup.game)?;
    setup.check()?;
    if setup.rules_version > game.rules_version {
        return Err(SetupError::NewerRules {
            needed: setup.rules_version,
            known: game.rules_version,
        });
    }
    Ok(Sim::new((game.rules)(setup)?, setup))
}
