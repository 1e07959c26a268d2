//! Checking a level file that a player brought.

use std::time::Duration;

use serde_json::Value;
use web_time::Instant;

use super::level_reader::{Findings, LevelFile, Node};
use super::{ALL, Game, Levels};
use crate::sim::{LevelError, Player, SetupError};

/// Checking can take a solver, so it goes level by level and has a time limit.
pub struct Inspection {
    file: LevelFile,
    game: &'static Game,
    /// The canonical JSON of each level so far.
    levels: Vec<String>,
    reports: Vec<Value>,
    time_left: Duration,
    /// The first level that there was no time to inspect.
    first_skipped: Option<usize>,
    pub inspector: Inspector,
}

/// What a game is asked to find out about a level, and where it puts its warnings.
#[derive(Default)]
pub struct Inspector {
    /// For a game with physics: leave the level alone for this long, and report what is where.
    pub settle_ticks: Option<u32>,
    pub warnings: Vec<LevelError>,
}

/// A level file without faults.
pub struct Inspected {
    pub levels: Levels,
    /// What [`LevelFormat::inspect`](super::LevelFormat::inspect) says of each level, as far as the time went.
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
        let mut games = ALL.iter().filter(|game| wanted.is_none_or(|it| it.key == game.key));
        let file = LevelFile::open(bytes, games.find_map(|game| game.levels.example))?;
        let game =
            owner(&file.levels, wanted).map_err(|cause| file.locate(0, LevelError::new(cause)))?;
        Ok(Self {
            file,
            game,
            levels: Vec::new(),
            reports: Vec::new(),
            time_left: time_limit,
            first_skipped: None,
            inspector: Inspector::default(),
        })
    }

    /// How many levels are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.levels.len(), self.file.levels.len())
    }

    /// Checks one more level. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let ((index, count), game, start) = (self.progress(), self.game, Instant::now());
        if index == count {
            return false;
        }
        let level = self.file.read(index, game.levels.read).map(|level| level.to_string());
        let is_read = level.is_some();
        self.levels.push(level.unwrap_or_default());
        if is_read {
            match self.inspect(index) {
                Ok(report) => self.reports.extend(report),
                Err(SetupError::Level(fault)) => self.file.blame(index, fault),
                Err(other) => self.file.blame(index, LevelError::new(other)),
            }
        }
        self.inspector.warnings.drain(..).for_each(|warning| self.file.warn(index, warning));
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        true
    }

    fn inspect(&mut self, index: usize) -> Result<Option<Value>, SetupError> {
        let level = self.levels[index].clone();
        let setup = self.game.setup(level, index as u32, vec![Player::default()], 0);
        super::start(&setup)?;
        if self.time_left.is_zero() {
            self.first_skipped.get_or_insert(index);
            return Ok(None);
        }
        Ok(Some((self.game.levels.inspect)(&setup, &mut self.inspector)?))
    }

    pub fn finish(mut self, file_name: &str) -> Result<Inspected, Findings> {
        while self.advance() {}
        if let Some(index) = self.first_skipped {
            let cause = "the time ran out, so from here on levels are read but not tried";
            let warning = self.file.locate(index, LevelError::new(cause));
            self.file.findings.warnings.push(warning);
        }
        let Self { file: LevelFile { findings, .. }, game, levels, reports, .. } = self;
        if findings.faults.is_empty() {
            let levels = Levels::own(game, file_name, levels.into()).expect("a file has a level");
            Ok(Inspected { levels, reports, findings })
        } else {
            Err(findings)
        }
    }
}

fn owner(levels: &[Node], wanted: Option<&'static Game>) -> Result<&'static Game, String> {
    let claimants = |level: &Node| -> Vec<_> {
        ALL.iter().copied().filter(|game| level.member(game.levels.key).is_some()).collect()
    };
    let keys = |games: &[&Game]| {
        let keys = games.iter().map(|game| format!("\"{}\" for {}", game.levels.key, game.title));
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

/// For a level that lacks the key that names its game: the game that finds that list under another
/// name, or that knows most of its keys.
fn likeliest(level: &Node) -> Option<&'static Game> {
    let known_keys = |game: &Game| {
        let canonical = (game.levels.read)(level).canonical;
        if canonical[game.levels.key].as_array().is_some_and(|list| !list.is_empty()) {
            return usize::MAX;
        }
        let keys = canonical.as_object().into_iter().flat_map(|members| members.keys());
        keys.filter(|key| level.member(key).is_some()).count()
    };
    let counts = ALL.iter().map(|&game| (known_keys(game), game));
    counts.filter(|&(count, _)| count >= 2).max_by_key(|&(count, _)| count).map(|(_, game)| game)
}
