//! The replays that are kept without being asked for. The files are the truth, and an index only
//! adds what they cannot say quickly: how each match came out, and which are favourites.

use std::collections::BTreeMap;

use chrono::{DateTime, Local, Utc};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Failure;
use crate::platform::{self, Document, Storage, Store};
use crate::session::{Recorder, Runner};
use crate::sim::replay::Replay;
use crate::sim::{Seat, Setup, TICKS_PER_SECOND, codec};

const FOLDER: &str = "replays";
pub const EXTENSION: &str = "cubecade";
/// Favourites count towards neither this nor [`Storage::LOG_BUDGET`].
pub const MAX_KEPT: usize = 500;
/// A match that is left sooner was only looked at.
const GLANCE_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub game: String,
    pub level: u32,
    pub players: Vec<String>,
    pub ticks: u32,
    /// Empty if the recording was cut short.
    pub scores: Vec<i64>,
    pub winner: Option<Seat>,
    pub is_over: bool,
    pub is_favourite: bool,
}

impl Summary {
    fn of(replay: &Replay) -> Self {
        let setup = replay.setup();
        Self {
            game: setup.game.clone(),
            level: setup.level_index,
            players: setup.seats().map(|seat| setup.name(seat)).collect(),
            ticks: replay.ticks(),
            ..Self::default()
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Index {
    replays: BTreeMap<String, Summary>,
}

impl Document for Index {
    const NAME: &str = "replays";
    const VERSION: u32 = 1;
}

/// A file named `MILLISECONDS-SETUP-RANDOM.cubecade`. Any other in the folder is left alone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shelved {
    pub began: DateTime<Local>,
    name: String,
    bytes: u64,
}

fn fingerprint(setup: &Setup) -> String {
    format!("-{:08x}-", xxh3_64(&codec::encode(setup)) as u32)
}

impl Shelved {
    fn new(setup: &Setup) -> Self {
        let (now, random) = (Utc::now(), u16::from_le_bytes(platform::random()));
        let name =
            format!("{}{}{random:04x}.{EXTENSION}", now.timestamp_millis(), fingerprint(setup));
        Self { began: now.into(), name, bytes: 0 }
    }

    /// Newest first.
    fn all(store: &Store) -> Vec<Self> {
        let recognise = |(name, bytes): (String, u64)| {
            let stem = name.strip_suffix(EXTENSION).filter(|stem| stem.split('-').count() == 3)?;
            let began = DateTime::from_timestamp_millis(stem.split_once('-')?.0.parse().ok()?)?;
            Some(Self { began: began.into(), name, bytes })
        };
        let mut all: Vec<_> =
            store.storage.logs_in(FOLDER).into_iter().filter_map(recognise).collect();
        all.sort_unstable_by(|a, b| b.cmp(a));
        all
    }

    fn path(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn read(&self, store: &Store) -> Result<Vec<u8>, Failure> {
        let bytes = store.storage.read_log(&self.path());
        bytes.ok_or_else(|| format!("Cannot read {}.", self.path()).into())
    }

    pub fn set_favourite(&self, store: &mut Store, known: &Summary, is_favourite: bool) {
        store.update(|index: &mut Index| {
            index.replays.entry(self.name.clone()).or_insert(known.clone()).is_favourite =
                is_favourite;
        });
    }

    pub fn delete(&self, store: &mut Store) {
        store.storage.remove(&self.path());
        store.update(|index: &mut Index| _ = index.replays.remove(&self.name));
    }
}

/// Newest first. A file that cannot be read is listed with no game, so that opening it says why.
pub fn list(store: &mut Store) -> Vec<(Shelved, Summary)> {
    let mut index: Index = store.load();
    let describe = |file: Shelved| {
        let read = || match Replay::from_bytes(&file.read(store).ok()?) {
            Ok(replay) => Some(Summary::of(&replay)).filter(|summary| summary.ticks > 0),
            Err(_) => Some(Summary::default()),
        };
        let summary = index.replays.remove(&file.name).or_else(read)?;
        Some((file, summary))
    };
    Shelved::all(store).into_iter().filter_map(describe).collect()
}

/// Removes the oldest until the rest are within the budget. The newest always stays.
fn prune(index: &mut Index, files: &[Shelved], budget: u64) -> Vec<String> {
    let is_favourite =
        |file: &&Shelved| index.replays.get(&file.name).is_some_and(|it| it.is_favourite);
    let mut total = 0;
    let over =
        files.iter().filter(|file| !is_favourite(file)).enumerate().filter(|(count, file)| {
            total += file.bytes;
            *count > 0 && (*count >= MAX_KEPT || total > budget)
        });
    let over: Vec<_> = over.map(|(_, file)| file).collect();
    over.iter().for_each(|file| _ = index.replays.remove(&file.name));
    over.into_iter().map(Shelved::path).collect()
}

/// Writes one match into the library as it is played.
pub struct Archivist {
    file: Shelved,
    /// `None` once writing has failed, or there is no more to write.
    recorder: Option<Recorder>,
}

impl Archivist {
    /// A match that is resumed or rejoined goes on in the file that it had.
    pub fn new(store: &mut Store, replay: &Replay) -> Self {
        let (setup, mut file) = (replay.setup(), None);
        if replay.ticks() > 0 && !setup.is_practice() {
            let (index, fingerprint) = (store.load::<Index>(), fingerprint(setup));
            let is_open = |file: &Shelved| {
                index.replays.get(&file.name).is_none_or(|it| !it.is_over && !it.is_favourite)
            };
            file = Shelved::all(store)
                .into_iter()
                .find(|file| file.name.contains(&fingerprint))
                .filter(is_open);
            file.iter().for_each(|file| {
                _ = store.update(|index: &mut Index| _ = index.replays.remove(&file.name))
            });
        }
        Self {
            file: file.unwrap_or_else(|| Shelved::new(setup)),
            recorder: Some(Recorder::default()),
        }
    }

    pub fn keep_up(&mut self, store: &mut Store, runner: &Runner) {
        let (Some(recorder), replay) = (&mut self.recorder, runner.replay()) else { return };
        let has_ended = replay.end().is_some();
        if replay.ticks() < GLANCE_TICKS && !runner.confirmed().is_finished() {
            return;
        }
        if let Err(error) =
            recorder.catch_up(replay, || store.storage.create_log(&self.file.path()))
        {
            store.cannot_save(&error);
            self.recorder = None;
        } else if recorder.bytes() > Storage::LOG_BUDGET {
            store.say(
                "This match has outgrown the room for replays, so its rest is not recorded."
                    .to_owned(),
            );
            self.recorder = None;
        } else if has_ended && (runner.has_ended() || !runner.confirmed().is_finished()) {
            self.recorder = None;
            self.enter(store, runner);
        }
    }

    fn enter(&self, store: &mut Store, runner: &Runner) {
        let standing = runner.confirmed().standing();
        let (scores, winner, is_over) = (standing.scores, standing.winner, standing.is_over);
        let summary = Summary { scores, winner, is_over, ..Summary::of(runner.replay()) };
        let (files, mut dropped) = (Shelved::all(store), Vec::new());
        store.update(|index: &mut Index| {
            let entry = index.replays.entry(self.file.name.clone()).or_default();
            *entry = Summary { is_favourite: entry.is_favourite, ..summary };
            dropped = prune(index, &files, Storage::LOG_BUDGET);
        });
        // An index that could not be read or written may hide a favourite.
        if store.is_stored::<Index>() {
            dropped.iter().for_each(|path| store.storage.remove(path));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_index_opens() {
        crate::platform::open_samples::<Index>();
    }

    #[test]
    fn the_oldest_give_way_but_never_a_favourite_or_the_newest() {
        let file =
            |age: usize, bytes| Shelved { began: Local::now(), name: age.to_string(), bytes };
        let mut index = Index::default();
        index.replays.insert("3".to_owned(), Summary { is_favourite: true, ..Summary::default() });
        index.replays.insert("4".to_owned(), Summary::default());
        let files: Vec<_> = (0..6).map(|age| file(age, 10)).collect();
        assert_eq!(prune(&mut index, &files, 30), ["replays/4", "replays/5"]);
        assert_eq!(Vec::from_iter(index.replays.keys()), ["3"]);
        assert_eq!(prune(&mut index, &files[..2], 5), ["replays/1"]);
        let many: Vec<_> = (0..MAX_KEPT + 2).map(|age| file(age, 1)).collect();
        assert_eq!(prune(&mut index, &many, u64::MAX).len(), 1);
    }
}
