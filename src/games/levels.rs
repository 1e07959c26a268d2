//! A game's list of levels, and the setups made from it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

use super::level_reader::LevelFile;
use super::{Game, Party};
use crate::sim::{Difficulty, LevelError, Player, Setup, plain_text};

/// Never empty, and cheap to clone.
#[derive(Clone)]
pub struct Levels {
    game: &'static Game,
    /// `None` for the built-in list.
    file_name: Option<Arc<str>>,
    /// Each one's canonical JSON.
    levels: Arc<[String]>,
}

/// A text of a level's JSON, safe to show.
pub fn text_in(level: &str, key: &str) -> Option<String> {
    let level: Value = serde_json::from_str(level).ok()?;
    Some(plain_text(level[key].as_str()?, 40)).filter(|text| !text.is_empty())
}

/// The level's name, or else its number as players count.
pub fn name_or_number(setup: &Setup) -> String {
    let number = || format!("Level {}", setup.level_index.saturating_add(1));
    text_in(&setup.level, "name").unwrap_or_else(number)
}

impl Game {
    pub fn built_in_levels(&'static self) -> Levels {
        const SOUND: &str = "the built-in levels are sound";
        static READ: Mutex<BTreeMap<&str, Arc<[String]>>> = Mutex::new(BTreeMap::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let levels = read.entry(self.key).or_insert_with(|| {
            let mut file = LevelFile::open(self.levels.built_in.as_bytes(), None).expect(SOUND);
            let indices = 0..file.levels.len();
            indices.map(|it| file.read(it, self.levels.read).expect(SOUND).to_string()).collect()
        });
        Levels { game: self, file_name: None, levels: Arc::clone(levels) }
    }

    /// Adds the CPUs without which these players could not play.
    pub fn fill_seats(&self, setup: &mut Setup, strength: Difficulty) {
        let (count, mode) = (setup.players.len(), self.mode_of(setup));
        if count > 1 || mode.has_opponent {
            setup.players.resize(mode.seats_for(count).max(count), Player::cpu(strength));
        }
    }

    /// Moves a match to one of the game's [`Maps`](super::Maps), if it has any.
    pub fn put_on_map(&'static self, setup: &mut Setup, map: u8, is_drafted: bool) {
        let Some(maps) = &self.maps else { return };
        setup.level_index = maps.levels.clone().nth(map.into()).unwrap_or(maps.levels.start);
        setup.level.clone_from(&self.built_in_levels().levels[setup.level_index as usize]);
        if is_drafted {
            (maps.draft)(setup);
        }
    }

    pub(super) fn setup(
        &self,
        level: String,
        index: u32,
        players: Vec<Player>,
        seed: u64,
    ) -> Setup {
        Setup {
            game: self.key.to_owned(),
            rules_version: self.rules.version,
            level,
            level_index: index,
            seed,
            players,
            options: Default::default(),
            tick_limit: None,
        }
    }
}

impl Levels {
    /// A player's own file. `None` if it has no levels.
    pub fn own(game: &'static Game, file_name: &str, levels: Arc<[String]>) -> Option<Self> {
        let file_name = Some(plain_text(file_name, 60).into());
        (!levels.is_empty()).then_some(Self { game, file_name, levels })
    }

    pub fn game(&self) -> &'static Game {
        self.game
    }

    pub fn file_name(&self) -> Option<&str> {
        self.file_name.as_deref()
    }

    pub fn texts(&self) -> &Arc<[String]> {
        &self.levels
    }

    pub fn count(&self) -> u32 {
        self.levels.len() as u32
    }

    /// Whether `setup` is of one of these levels.
    pub fn contains(&self, setup: &Setup) -> bool {
        self.levels.get(setup.level_index as usize) == Some(&setup.level)
    }

    /// Safe to show, whoever wrote the level.
    pub fn name(&self, index: u32) -> Option<String> {
        text_in(self.levels.get(index as usize)?, "name")
    }

    pub fn setup(&self, index: u32, players: Vec<Player>, seed: u64) -> Result<Setup, LevelError> {
        let level = self.levels.get(index as usize).ok_or_else(|| {
            LevelError::new(format!(
                "there is no level {index}: they run from 0 to {}",
                self.count() - 1
            ))
        })?;
        Ok(self.game.setup(level.clone(), index, players, seed))
    }

    /// In the party's mode, and with CPUs in any seats that it needs filled.
    pub fn setup_for(&self, index: u32, party: Party) -> Result<Setup, LevelError> {
        let mut setup = self.setup(index, party.players, party.seed)?;
        party.mode.inspect(|mode| (mode.apply)(&mut setup));
        let cpu = setup.players.iter().find_map(|player| player.cpu).unwrap_or_default();
        self.game.fill_seats(&mut setup, cpu);
        Ok(setup)
    }
}
