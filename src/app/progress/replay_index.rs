//! The library's files, and the index that says how each match came out, which are favourites, and
//! which may go to make room.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::games;
use crate::platform::{self, Document, Storage};
use crate::sim::replay::Replay;
use crate::sim::{Seat, Setup, codec};

const FOLDER: &str = "replays";
pub const EXTENSION: &str = "cubecade";
/// Favourites count towards neither this nor the budget in bytes.
pub const MAX_KEPT: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub game: String,
    pub level: u32,
    /// What the game calls that level. `None` in an entry from before this was kept.
    pub title: Option<String>,
    pub is_practice: bool,
    pub players: Vec<String>,
    pub ticks: u32,
    /// Empty if the recording was cut short, or the index has lost it.
    pub scores: Vec<i64>,
    pub winner: Option<Seat>,
    pub is_over: bool,
    /// Whether the file has its end. Only [`Summary::of`] knows.
    #[serde(skip)]
    pub is_whole: bool,
    pub is_favourite: bool,
    /// It rises with each match, whatever the clock does.
    pub order: u64,
}

impl Summary {
    pub fn of(replay: &Replay) -> Self {
        let setup = replay.setup();
        Self {
            game: setup.game.clone(),
            level: setup.level_index,
            title: games::find(&setup.game).ok().map(|game| (game.levels.title)(setup)),
            is_practice: setup.is_practice(),
            players: setup.seats().map(|seat| setup.name(seat)).collect(),
            ticks: replay.ticks(),
            is_whole: replay.end().is_some(),
            ..Self::default()
        }
    }

    /// A match alone carries no name, so that its replay can be shared. The list still gives one.
    pub fn played_by(mut self, setup: &Setup, name: &str) -> Self {
        let mut people =
            setup.players.iter().zip(&mut self.players).filter(|it| it.0.cpu.is_none());
        if let (Some((player, shown)), None) = (people.next(), people.next())
            && player.name.is_empty()
        {
            name.clone_into(shown);
        }
        self
    }
}

/// A file named `MILLISECONDS-SETUP-RANDOM.cubecade`. Any other in the folder is left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayFile {
    pub began: DateTime<Local>,
    pub name: String,
    pub bytes: u64,
}

fn fingerprint(setup: &Setup) -> String {
    format!("-{:08x}-", xxh3_64(&codec::encode(setup)) as u32)
}

impl ReplayFile {
    pub fn new(setup: &Setup) -> Self {
        let (now, random) = (Local::now(), u16::from_le_bytes(platform::random()));
        let name =
            format!("{}{}{random:04x}.{EXTENSION}", now.timestamp_millis(), fingerprint(setup));
        Self { began: now, name, bytes: 0 }
    }

    pub fn path(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn may_be_of(&self, setup: &Setup) -> bool {
        self.name.contains(&fingerprint(setup))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Index {
    #[serde(default)]
    pub replays: BTreeMap<String, Summary>,
    /// It was begun from nothing, so a file that it does not list may be a favourite of an index
    /// that was lost.
    #[serde(default)]
    pub spares_unlisted: bool,
}

impl Default for Index {
    fn default() -> Self {
        Self { replays: BTreeMap::new(), spares_unlisted: true }
    }
}

impl Document for Index {
    const VERSION: u32 = 1;

    fn name(&self) -> &'static str {
        "replays"
    }

    fn read(&self, _: u32, json: Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }
}

impl Index {
    /// Newest first.
    pub fn files(&self, storage: &dyn Storage) -> Vec<ReplayFile> {
        let recognise = |(name, bytes): (String, u64)| {
            let stem = name.strip_suffix(EXTENSION).filter(|stem| stem.split('-').count() == 3)?;
            let began = DateTime::from_timestamp_millis(stem.split_once('-')?.0.parse().ok()?)?;
            Some(ReplayFile { began: began.into(), name, bytes })
        };
        let mut files: Vec<_> = storage.list(FOLDER).into_iter().filter_map(recognise).collect();
        let order = |file: &ReplayFile| self.replays.get(&file.name).map_or(0, |it| it.order);
        files.sort_by_cached_key(|file| std::cmp::Reverse((order(file), file.began)));
        files
    }

    /// Adds or updates an entry. An update keeps `is_favourite` and `order`.
    pub fn enter(&mut self, name: &str, summary: &Summary) {
        let last = self.replays.values().map(|it| it.order).max().unwrap_or(0);
        let (is_favourite, order) = self
            .replays
            .get(name)
            .map_or((false, last.saturating_add(1)), |it| (it.is_favourite, it.order));
        self.replays.insert(name.to_owned(), Summary { is_favourite, order, ..summary.clone() });
    }

    /// The files that are surely no favourites, newest first. `new_favourites` may not be stored yet.
    pub fn expendable(
        &self,
        storage: &dyn Storage,
        new_favourites: &BTreeSet<String>,
    ) -> Vec<ReplayFile> {
        let mut files = self.files(storage);
        files.retain(|file| {
            let is_kept =
                self.replays.get(&file.name).map_or(self.spares_unlisted, |it| it.is_favourite);
            !is_kept && !new_favourites.contains(&file.name)
        });
        files
    }
}
