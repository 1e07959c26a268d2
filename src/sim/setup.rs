//! Everything that fixes a match before its first input.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::LevelError;

pub const MAX_SEATS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const ALL: [Self; MAX_SEATS] = [Self::First, Self::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::ALL[1 - self.index()]
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;
    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Empty for a player who gave none.
    pub name: String,
    pub cpu: Option<Difficulty>,
}

impl Player {
    pub const MAX_NAME_CHARS: usize = 16;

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
    /// The game's own numbers: a mode, or what is carried in from the last level.
    pub options: BTreeMap<String, i64>,
    /// The match stops here if it has not ended.
    pub tick_limit: Option<u32>,
}

impl Setup {
    /// Keeps a setup within one WebRTC message.
    pub const MAX_LEVEL_BYTES: usize = 48 * 1024;

    const PRACTICE: &str = "practice";

    /// The same match, but one that counts towards no record and touches no save.
    pub fn for_practice(mut self) -> Self {
        self.options.insert(Self::PRACTICE.to_owned(), 1);
        self
    }

    pub fn is_practice(&self) -> bool {
        self.options.contains_key(Self::PRACTICE)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::ALL.into_iter().take(self.players.len())
    }

    /// What to call the player in `seat`. Safe to show, whoever wrote it.
    pub fn name(&self, seat: Seat) -> String {
        let player = self.players.get(seat.index()).cloned().unwrap_or_default();
        let name = plain_text(&player.name, Player::MAX_NAME_CHARS);
        let number = seat.index() + 1;
        match player.cpu {
            _ if !name.is_empty() => name,
            Some(_) if self.players.iter().all(|player| player.cpu.is_some()) => {
                format!("CPU {number}")
            }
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

/// Someone else's text, cut to `max_chars` and with nothing in it that steers a terminal.
pub fn plain_text(text: &str, max_chars: usize) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.trim().chars().filter(|&c| !steers(c)).take(max_chars).collect()
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SetupError {
    #[error("this version of Cubecade has no game called \"{}\"", plain_text(.0, 24))]
    UnknownGame(String),
    #[error("it needs version {needed} of the game's rules, and this Cubecade has up to {known}")]
    NewerRules { needed: u16, known: u16 },
    #[error("a match has one or two seats, not {0}")]
    Seats(usize),
    #[error("the level takes {0} bytes, and the limit is {max}", max = Setup::MAX_LEVEL_BYTES)]
    LevelTooLarge(usize),
    #[error(transparent)]
    Level(#[from] LevelError),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_peoples_text_is_bounded_and_cannot_steer_a_terminal() {
        assert_eq!(plain_text(" Zoë\u{1b}[2J\n\u{202e}Ж ", 16), "Zoë[2JЖ");
        assert_eq!(plain_text("ééééé", 3), "ééé");
    }
}
