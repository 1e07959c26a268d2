//! Everything that fixes a match before its first input.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Handicap, LevelError, MAX_SEATS, Seat, TICKS_PER_SECOND, plain_text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const NAMED: [(&str, Self); 3] =
        [("Easy", Self::Easy), ("Normal", Self::Normal), ("Hard", Self::Hard)];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Empty for a player who gave none.
    pub name: String,
    pub cpu: Option<Difficulty>,
}

impl Player {
    pub const MAX_NAME_CHARS: usize = 16;
    /// What someone who plays alone is called until they give a name.
    pub const UNNAMED: &str = "Player 1";

    pub fn cpu(difficulty: Difficulty) -> Self {
        Self { name: String::new(), cpu: Some(difficulty) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub rules_version: u16,
    /// The level's JSON, so that a guest or a replay needs no level file.
    pub level: String,
    /// The level's place in its file.
    pub level_index: u32,
    pub seed: u64,
    pub players: Vec<Player>,
    /// The stored form of the game's own `Options`, the handicaps, the turn clock and the practice mark.
    pub options: BTreeMap<String, i64>,
    /// The match stops here if it has not ended.
    pub tick_limit: Option<u32>,
}

impl Setup {
    /// Keeps a setup within one WebRTC message.
    pub const MAX_LEVEL_BYTES: usize = 48 * 1024;

    pub const MAX_TURN_SECONDS: u16 = 3600;

    const PRACTICE: &str = "practice";
    const TURN_CLOCK: &str = "turn-seconds";

    /// The same match, but one that counts towards no record and touches no save.
    pub fn for_practice(mut self) -> Self {
        self.options.insert(Self::PRACTICE.to_owned(), 1);
        self
    }

    /// The same match, but one that counts.
    pub fn for_real(mut self) -> Self {
        self.options.remove(Self::PRACTICE);
        self
    }

    /// Keeps only the options that every game has.
    pub fn clear_game_options(&mut self) {
        let shared = [[Self::PRACTICE, Self::TURN_CLOCK], Handicap::OPTIONS];
        self.options.retain(|key, _| shared.as_flattened().contains(&&**key));
    }

    /// With 0 seconds, a turn takes as long as it takes.
    pub fn set_turn_clock(&mut self, seconds: u16) {
        match seconds {
            0 => self.options.remove(Self::TURN_CLOCK),
            _ => self.options.insert(Self::TURN_CLOCK.to_owned(), seconds.into()),
        };
    }

    /// How long a turn may take, in a game that has turns.
    pub fn turn_ticks(&self) -> Option<u32> {
        let seconds = *self.options.get(Self::TURN_CLOCK)?;
        Some(seconds.clamp(1, Self::MAX_TURN_SECONDS.into()) as u32 * TICKS_PER_SECOND)
    }

    pub fn is_practice(&self) -> bool {
        self.options.contains_key(Self::PRACTICE)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.players.len())
    }

    /// What to call the player in `seat`. Safe to show, whoever wrote it.
    pub fn name(&self, seat: Seat) -> String {
        let player = self.players.get(seat.index()).cloned().unwrap_or_default();
        let name = plain_text(&player.name, Player::MAX_NAME_CHARS);
        let number = seat.index() + 1;
        let cpus = self.players.iter().filter(|player| player.cpu.is_some()).count();
        match player.cpu {
            _ if !name.is_empty() => name,
            Some(_) if cpus > 1 || cpus == self.players.len() => format!("CPU {number}"),
            Some(_) => "CPU".to_owned(),
            None => format!("Player {number}"),
        }
    }

    /// The checks that hold for every game.
    pub fn check(&self) -> Result<(), SetupError> {
        if !(1..=MAX_SEATS).contains(&self.players.len()) {
            return Err(SetupError::Seats(self.players.len()));
        }
        if self.level.len() > Self::MAX_LEVEL_BYTES {
            return Err(SetupError::LevelTooLarge(self.level.len()));
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SetupError {
    #[error("this version of Cubecade has no game called \"{}\"", plain_text(.0, 24))]
    UnknownGame(String),
    #[error("it needs version {needed} of the game's rules, and this Cubecade has up to {known}")]
    NewerRules { needed: u16, known: u16 },
    #[error("a match has 1 to {MAX_SEATS} seats, not {0}")]
    Seats(usize),
    #[error("the level takes {0} bytes, and the limit is {max}", max = Setup::MAX_LEVEL_BYTES)]
    LevelTooLarge(usize),
    #[error(transparent)]
    Level(#[from] LevelError),
}
