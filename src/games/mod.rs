//! The registry. A game is one folder and one entry in [`ALL`].

pub mod burst;
pub mod cake;
mod campaign;
mod inspection;
pub mod level_reader;
mod levels;
mod profile;
#[cfg(test)]
mod tests;
pub mod throwing;
pub mod topple;
#[cfg(any(test, feature = "example-game"))]
mod tower;
mod view;
pub mod walker;

use std::ops::Range;

use macroquad::color::Color;

pub use self::campaign::{
    Campaign, Change, Completion, Daily, Finished, Party, Ranked, SaveFormat, SaveV1, Slot,
};
pub use self::inspection::{Inspected, Inspection, Inspector};
use self::level_reader::{Node, Reading};
pub use self::levels::Levels;
pub use self::profile::{Delivery, Entry, Listing, Place, Profile, SharingStatus};
pub use self::view::{Choice, ControlHelp, LevelMap, Play, Seating, SharingChoice, View};
use crate::leaderboard::{Judge, Judged};
use crate::sim::replay::Replay;
use crate::sim::{
    AnyEvent, Bot, Difficulty, Handicap, LevelError, Rules, Seat, Setup, SetupError, Sim,
};
use crate::stage::Stage;
use crate::stage::camera::Camera;
use crate::stage::input::Action;
use crate::stage::paint::{Icon, icons};
use crate::stage::render::Scene;

pub static ALL: &[&Game] = &[
    &burst::GAME,
    &cake::GAME,
    &walker::GAME,
    &topple::GAME,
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
    /// The ways to play it together. The first is the usual one, and takes the most seats.
    pub modes: &'static [Mode],
    pub maps: Option<Maps>,
    pub rules: RuleSet,
    pub levels: LevelFormat,
    pub saves: SaveFormat,
    pub look: Presentation,
}

pub struct Mode {
    pub name: &'static str,
    /// Its name for `--mode`, which takes the first mode that has it.
    pub key: &'static str,
    pub picture: &'static Icon,
    /// The numbers of seats that it can have, rising.
    pub seats: &'static [u8],
    /// What its turn clock is set to online. 0 if it has no turns.
    pub turn_seconds: u16,
    /// Whether it brings its own level, and so is not offered for a player's file.
    pub has_level: bool,
    /// The built-in level that it starts on, unless one is named.
    pub first_level: u32,
    /// Whether someone who plays alone gets the CPU in another seat.
    pub has_opponent: bool,
    /// Whether "Party mix" may pick it. Such a match ends by itself within a few minutes.
    pub is_short: bool,
    /// Without one, a match is decided by how it stands when it is left.
    pub has_end: bool,
    pub apply: fn(&mut Setup),
}

impl Mode {
    /// What a game's modes leave out.
    pub const PLAIN: Self = Self {
        name: "Versus",
        key: "versus",
        picture: &icons::PEOPLE,
        seats: &[2],
        turn_seconds: 0,
        has_level: false,
        first_level: 0,
        has_opponent: false,
        is_short: false,
        has_end: true,
        apply: |_| {},
    };

    /// The fewest seats that hold `players`, or else all that it has.
    pub fn seats_for(&self, players: usize) -> usize {
        let counts = || self.seats.iter().map(|&count| usize::from(count));
        counts().find(|&count| count >= players).or(counts().max()).unwrap_or(players)
    }

    pub fn max_seats(&self) -> usize {
        self.seats_for(usize::MAX)
    }
}

/// Built-in levels that those who play together choose between, whatever the mode.
pub struct Maps {
    pub levels: Range<u32>,
    /// What the menus photograph of one. The camera's area is filled in.
    pub picture: fn(&Setup) -> (Scene, Camera),
    /// Has the players pick their teams as the match begins.
    pub draft: fn(&mut Setup),
}

pub struct RuleSet {
    /// A new match takes this one. Replays made under any version up to it still play.
    pub version: u16,
    pub start: fn(&Setup) -> Made<dyn Rules>,
    pub bot: fn(&Setup, Seat, Difficulty) -> Made<dyn Bot>,
    /// The index of the mode that a setup is in.
    pub mode_of: fn(&Setup) -> usize,
    /// Where a headless match stops, for a game that has no end.
    pub headless_ticks: Option<u32>,
    /// What each step of a handicap gives, in words.
    pub handicaps: [&'static str; Handicap::STEPS],
    /// For a game that has a shared leaderboard.
    pub judge: Option<Judge>,
    /// Does something at random that a player could do, for the determinism tests.
    #[cfg(test)]
    pub monkey: fn(&crate::sim::World, &mut crate::sim::Pad, &mut fastrand::Rng),
}

pub struct LevelFormat {
    /// The built-in level file.
    pub built_in: &'static str,
    /// A key that this game's levels have and no other's do.
    pub key: &'static str,
    /// A level on one line, for a game whose levels people may write as plain text.
    pub example: Option<&'static str>,
    /// What a list of replays calls a match's level.
    pub title: fn(&Setup) -> String,
    pub read: fn(&Node) -> Reading,
    /// Checks a level more deeply than a match needs to, and says what `cubecade check` shows.
    pub inspect: fn(&Setup, &mut Inspector) -> Result<serde_json::Value, LevelError>,
}

pub struct Presentation {
    pub view: fn(&mut Stage, &Seating) -> Made<dyn View>,
    /// What its keys and buttons do. The settings offer them for rebinding.
    pub actions: &'static [Action],
    /// Which seat caused an event, if it deserves a mark on a replay's timeline.
    pub highlight: fn(&AnyEvent) -> Option<Seat>,
    /// What [`Choice::Next`] leads to, as in "Ana asks for the next map".
    pub next: &'static str,
    /// What the menu photographs. The camera's area is filled in.
    pub poster: fn() -> (Scene, Camera),
    /// For a game whose levels the menu has a button for.
    pub level_map: Option<fn() -> Box<dyn LevelMap>>,
}

impl Game {
    /// Where four titles must share a phone's width.
    pub fn short_title(&self) -> &'static str {
        self.title.strip_prefix("Cube ").unwrap_or(self.title)
    }

    pub fn mode_of(&self, setup: &Setup) -> &'static Mode {
        &self.modes[(self.rules.mode_of)(setup)]
    }

    pub fn too_many_seats(&self, mode: &Mode, seats: usize) -> String {
        let (title, key, most) = (self.title, mode.key, mode.max_seats());
        match seats > most {
            true => format!("{title} ({key}) has up to {most} seats, not {seats}"),
            false => format!("{title} ({key}) cannot have {seats} seats"),
        }
    }
}

pub fn find(key: &str) -> Result<&'static Game, SetupError> {
    let found = ALL.iter().find(|game| game.key == key);
    found.copied().ok_or_else(|| SetupError::UnknownGame(key.to_owned()))
}

/// What a replay proves, for the shared leaderboard.
pub fn judge(replay: Replay, name: &str) -> Result<Judged, String> {
    let game = find(&replay.setup().game).map_err(|error| error.to_string())?;
    game.rules.judge.ok_or_else(|| format!("{} has no leaderboard", game.title))?(replay, name)
}

/// The match at its first tick. A setup may come from a file or a peer, so all of it is checked.
pub fn start(setup: &Setup) -> Result<Sim, SetupError> {
    let game = find(&setup.game)?;
    setup.check()?;
    if setup.rules_version > game.rules.version {
        return Err(SetupError::NewerRules {
            needed: setup.rules_version,
            known: game.rules.version,
        });
    }
    let (mode, seats) = (game.mode_of(setup), setup.players.len());
    if seats > 1 && mode.seats_for(seats) != seats {
        return Err(LevelError::new(game.too_many_seats(mode, seats)).into());
    }
    Ok(Sim::new((game.rules.start)(setup)?, setup))
}
