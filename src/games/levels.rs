//! A game's level file, and the setups made from it.

use std::time::Duration;

use serde_json::Value;
use web_time::Instant;

use super::{ALL, Game};
use crate::games::level_reader::{Findings, LevelFile, Node};
use crate::sim::{LevelError, Player, Setup, SetupError, plain_text};

/// A way for two to play any level: its name, and the setup's options for it.
pub type LevelMode = (&'static str, &'static [(&'static str, i64)]);

pub struct Levels {
    game: &'static Game,
    /// Each one's canonical JSON.
    levels: Vec<String>,
}

impl Game {
    pub fn built_in_levels(&'static self) -> Levels {
        const SOUND: &str = "the built-in levels are sound";
        let mut file = LevelFile::open(self.levels.as_bytes()).expect(SOUND);
        let indices = 0..file.levels.len();
        let levels =
            indices.map(|index| file.read(index, self.read_level).expect(SOUND).to_string());
        Levels { game: self, levels: levels.collect() }
    }
}

impl Levels {
    pub fn game(&self) -> &'static Game {
        self.game
    }

    pub fn count(&self) -> u32 {
        self.levels.len() as u32
    }

    /// Safe to show, whoever wrote the level.
    pub fn name(&self, index: u32) -> Option<String> {
        let level: Value = serde_json::from_str(self.levels.get(index as usize)?).ok()?;
        Some(plain_text(level["name"].as_str()?, 40)).filter(|name| !name.is_empty())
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
            level: level.clone(),
            level_index: index,
            seed,
            players,
            options: Default::default(),
            tick_limit: None,
        })
    }
}

/// A level file that a player brought, while it is checked. That can take a solver, so it goes
/// level by level and has a time limit.
pub struct Inspection {
    file: LevelFile,
    levels: Levels,
    reports: Vec<Value>,
    time_left: Duration,
    /// The first level that there was no time to inspect.
    first_skipped: Option<usize>,
}

/// A level file without faults.
pub struct Inspected {
    pub levels: Levels,
    /// What [`Game::inspect`] says of each level, as far as the time went.
    pub reports: Vec<Value>,
    pub findings: Findings,
}

impl Inspection {
    /// How long someone who wants to play is kept waiting.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// The file's keys tell which game it is for.
    pub fn begin(
        bytes: &[u8],
        wanted: Option<&'static Game>,
        time_limit: Duration,
    ) -> Result<Self, Findings> {
        let file = LevelFile::open(bytes)?;
        let game =
            owner(&file.levels, wanted).map_err(|cause| file.locate(0, LevelError::new(cause)))?;
        let levels = Levels { game, levels: Vec::new() };
        Ok(Self { file, levels, reports: Vec::new(), time_left: time_limit, first_skipped: None })
    }

    /// How many levels are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.levels.levels.len(), self.file.levels.len())
    }

    /// Checks one more level. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let ((index, count), game, start) = (self.progress(), self.levels.game, Instant::now());
        if index == count {
            return false;
        }
        let level = self.file.read(index, game.read_level).map(|level| level.to_string());
        let is_read = level.is_some();
        self.levels.levels.push(level.unwrap_or_default());
        if is_read {
            match self.inspect(index) {
                Ok(report) => self.reports.extend(report),
                Err(SetupError::Level(fault)) => self.file.blame(index, fault),
                Err(other) => self.file.blame(index, LevelError::new(other)),
            }
        }
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        true
    }

    fn inspect(&mut self, index: usize) -> Result<Option<Value>, SetupError> {
        let setup = self.levels.setup(index as u32, vec![Player::default()], 0)?;
        super::start(&setup)?;
        if self.time_left.is_zero() {
            self.first_skipped.get_or_insert(index);
            return Ok(None);
        }
        Ok(Some((self.levels.game.inspect)(&setup)?))
    }

    pub fn finish(mut self) -> Result<Inspected, Findings> {
        while self.advance() {}
        if let Some(index) = self.first_skipped {
            let cause = "the time ran out, so from here on levels are read but not tried";
            let warning = self.file.locate(index, LevelError::new(cause));
            self.file.findings.warnings.push(warning);
        }
        let Self { file: LevelFile { findings, .. }, levels, reports, .. } = self;
        if findings.faults.is_empty() {
            Ok(Inspected { levels, reports, findings })
        } else {
            Err(findings)
        }
    }
}

fn owner(levels: &[Node], wanted: Option<&'static Game>) -> Result<&'static Game, String> {
    let claimants = |level: &Node| -> Vec<_> {
        ALL.iter().copied().filter(|game| level.member(game.level_key).is_some()).collect()
    };
    let keys = |games: &[&Game]| {
        let keys = games.iter().map(|game| format!("\"{}\" for {}", game.level_key, game.title));
        keys.collect::<Vec<_>>().join(", ")
    };
    let games = levels.iter().map(claimants).find(|games| !games.is_empty()).unwrap_or_default();
    match (&games[..], wanted) {
        (&[game], Some(wanted)) if game.key != wanted.key => {
            Err(format!("it is for {}, not {}", game.title, wanted.title))
        }
        (&[game], _) | (_, Some(game)) => Ok(game),
        ([], None) => likeliest(&levels[0])
            .ok_or_else(|| format!("it has no key that names a game: {}", keys(ALL))),
        (several, None) => Err(format!("it has the keys of several games: {}", keys(several))),
    }
}

/// For a level whose telling key is missing or mistyped: the game that knows most of its others.
fn likeliest(level: &Node) -> Option<&'static Game> {
    let known_keys = |game: &Game| {
        let canonical = (game.read_level)(level).canonical;
        let keys = canonical.as_object().into_iter().flat_map(|members| members.keys());
        keys.filter(|key| level.member(key).is_some()).count()
    };
    let counts = ALL.iter().map(|&game| (known_keys(game), game));
    counts.filter(|&(count, _)| count >= 2).max_by_key(|&(count, _)| count).map(|(_, game)| game)
}
