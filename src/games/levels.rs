//! A game's level file, and the setups made from it.

use serde_json::Value;

use super::{ALL, Game};
use crate::sim::level::{self, LevelError};
use crate::sim::{Player, Setup, SetupError};

pub struct Levels {
    game: &'static Game,
    levels: Vec<Value>,
}

impl Game {
    pub fn built_in_levels(&'static self) -> Levels {
        let levels =
            level::split_file(self.levels.as_bytes()).expect("the built-in levels are sound");
        Levels { game: self, levels }
    }
}

impl Levels {
    /// Reads a level file that a player brought, and inspects each of its levels. Its keys tell
    /// which game it is for.
    pub fn read(
        file: &[u8],
        wanted: Option<&'static Game>,
    ) -> Result<(Self, Vec<Value>), LevelError> {
        let levels = level::split_file(file)?;
        let owner = ALL.iter().copied().find(|game| levels[0].get(game.level_key).is_some());
        let Some(game) = owner.or(wanted) else {
            let keys: Vec<_> = ALL
                .iter()
                .map(|game| format!("\"{}\" for {}", game.level_key, game.title))
                .collect();
            return Err(LevelError::new(format!(
                "level 0 has no key that names a game: {}",
                keys.join(", ")
            )));
        };
        if let Some(wanted) = wanted.filter(|wanted| wanted.key != game.key) {
            return Err(LevelError::new(format!("it is for {}, not {}", game.title, wanted.title)));
        }
        let levels = Self { game, levels };
        let inspect = |index| -> Result<Value, SetupError> {
            let setup = levels.setup(index, vec![Player::default()], 0)?;
            super::start(&setup)?;
            Ok((game.inspect)(&setup)?)
        };
        let named =
            |index| inspect(index).map_err(|error| LevelError::at(format!("level {index}"), error));
        let reports = (0..levels.count()).map(named).collect::<Result<_, _>>()?;
        Ok((levels, reports))
    }

    pub fn game(&self) -> &'static Game {
        self.game
    }

    pub fn count(&self) -> u32 {
        self.levels.len() as u32
    }

    pub fn setup(&self, index: u32, players: Vec<Player>, seed: u64) -> Result<Setup, LevelError> {
        let level = self.levels.get(index as usize).ok_or_else(|| {
            LevelError::new(format!(
                "there is no level {index}: they run from 0 to {}",
                self.count() - 1
            ))
        })?;
        Ok(Setup {
            game: self.game.key.to_owned(),
            rules_version: self.game.rules_version,
            level: level.to_string(),
            level_index: index,
            seed,
            players,
            options: Default::default(),
            tick_limit: None,
        })
    }
}
