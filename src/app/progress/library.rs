//! The replays that are kept without being asked for.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::log_writer::LogWriter;
use super::replay_index::{Index, MAX_KEPT, ReplayFile, Summary};
use super::reports;
use crate::platform::{Disk, Document, Pending, Storage, Store, Synced};
use crate::sim::replay::Replay;
use crate::sim::{Sim, TICKS_PER_SECOND};

/// A match that is left sooner than this is not kept.
const MIN_KEPT_TICKS: u32 = 3 * TICKS_PER_SECOND;
const DESKTOP_BUDGET: u64 = 100_000_000;
/// Browsers keep about 5 MB of text. As base64 this is two fifths of that.
const BROWSER_BUDGET: u64 = 1_500_000;

/// The replays made favourites since the start. The disk's jobs must spare them even before the
/// index is written.
#[derive(Clone, Default)]
struct NewFavourites(Arc<Mutex<BTreeSet<String>>>);

impl NewFavourites {
    fn get(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Library {
    pub(super) index: Synced<Index>,
    /// In bytes.
    pub budget: u64,
    disk: Disk,
    new_favourites: NewFavourites,
    needs_pruning: bool,
}

/// One match's file, as it is being written.
pub enum Recording {
    NotBegun { is_resumed: bool },
    Open { file: ReplayFile, log: LogWriter, is_resumed: bool },
    Closed,
}

impl Library {
    /// From here on, old replays make room for whatever else has to be written.
    pub async fn load(disk: &Disk) -> Self {
        let new_favourites = NewFavourites::default();
        let spared = new_favourites.clone();
        let has_quota = disk.run(move |store| {
            store.evict = Some(Box::new(move |storage| evict(storage, &spared.get())));
            store.storage.has_quota()
        });
        let budget = if has_quota.await { BROWSER_BUDGET } else { DESKTOP_BUDGET };
        let index = Synced::load(disk, Index::default()).await;
        Self { index, budget, disk: disk.clone(), new_favourites, needs_pruning: false }
    }

    /// Newest first. A file that cannot be read is listed with no game, so that opening it says why.
    pub fn list(&self) -> Pending<Vec<(ReplayFile, Summary)>> {
        let index = Index::clone(&self.index);
        self.disk.run(move |store| {
            let describe = |file: ReplayFile| {
                let known = index.replays.get(&file.name).cloned().unwrap_or_default();
                if !known.scores.is_empty() && known.title.is_some() {
                    return Some((file, known));
                }
                let summary = match Replay::from_bytes(&store.storage.read_log(&file.path())?) {
                    Ok(replay) => Some(Summary::of(&replay)).filter(|it| it.ticks > 0)?,
                    Err(_) => Summary::default(),
                };
                let Summary { title, is_practice, .. } = summary.clone();
                let summary = match known.scores.is_empty() {
                    true => Summary { is_favourite: known.is_favourite, ..summary },
                    false => Summary { title, is_practice, ..known },
                };
                Some((file, summary))
            };
            index.files(&*store.storage).into_iter().filter_map(describe).collect()
        })
    }

    pub fn read(&self, file: &ReplayFile) -> Pending<Result<Vec<u8>, String>> {
        let path = file.path();
        self.disk
            .run(move |store| store.storage.read_log(&path).ok_or(format!("Cannot read {path}.")))
    }

    pub fn set_favourite(&mut self, file: &ReplayFile, is_favourite: bool) {
        let name = file.name.clone();
        _ = match is_favourite {
            true => self.new_favourites.get().insert(name.clone()),
            false => self.new_favourites.get().remove(&name),
        };
        self.index.change(move |index| {
            index.replays.entry(name.clone()).or_default().is_favourite = is_favourite;
        });
    }

    pub fn delete(&mut self, file: &ReplayFile) {
        let (path, name) = (file.path(), file.name.clone());
        self.disk.run(move |store| store.storage.remove(&path));
        self.index.change(move |index| _ = index.replays.remove(&name));
    }

    /// Writes what is new in a match. `is_last` says that no more will come.
    pub(super) fn record(
        &mut self,
        recording: &mut Recording,
        replay: &Replay,
        sim: &Sim,
        player: &str,
        is_last: bool,
    ) {
        let summary = || Summary::of(replay).played_by(replay.setup(), player);
        if let Recording::NotBegun { is_resumed } = *recording
            && (replay.ticks() >= MIN_KEPT_TICKS || sim.is_finished())
        {
            let file = ReplayFile::new(replay.setup());
            let mut log = LogWriter::new(file.path());
            log.catch_up(&self.disk, replay);
            self.enter(&file, summary());
            *recording = Recording::Open { file, log, is_resumed };
        }
        let Recording::Open { log, .. } = recording else { return };
        if log.bytes() > self.budget {
            self.disk
                .say("This match has outgrown the room for replays, so its rest is not recorded.");
            *recording = Recording::Closed;
        } else if !is_last {
            log.catch_up(&self.disk, replay);
        } else if let Recording::Open { file, log, is_resumed } =
            std::mem::replace(recording, Recording::Closed)
        {
            log.finish(&self.disk, replay);
            let standing = sim.standing();
            let (scores, winner, is_over) = (standing.scores, standing.winner, standing.is_over);
            self.enter(&file, Summary { scores, winner, is_over, ..summary() });
            if is_resumed {
                self.remove_earlier_parts(file);
            }
            self.needs_pruning = true;
        }
    }

    fn enter(&mut self, file: &ReplayFile, summary: Summary) {
        let name = file.name.clone();
        self.index.change(move |index| index.enter(&name, &summary));
    }

    /// A match that was resumed or rejoined is listed once, as its newest file holds all of it.
    fn remove_earlier_parts(&self, whole: ReplayFile) {
        let new_favourites = self.new_favourites.clone();
        self.disk.run(move |store| {
            let (index, storage) = (store.load(&Index::default())?, &*store.storage);
            let read =
                |file: &ReplayFile| Replay::from_bytes(&storage.read_log(&file.path())?).ok();
            let replay = read(&whole)?;
            for file in index.expendable(storage, &new_favourites.get()) {
                let is_open = index.replays.get(&file.name).is_none_or(|it| !it.is_over);
                let is_part = |part: Replay| replay.continues(&part);
                if is_open
                    && file.name != whole.name
                    && file.may_be_of(replay.setup())
                    && read(&file).is_some_and(is_part)
                {
                    storage.remove(&file.path());
                    // With no commands to compare, only the latest file is surely of this match.
                    replay.commands().first()?;
                }
            }
            Some(())
        });
    }

    pub(super) fn sync(&mut self, refresh: bool) {
        self.index.sync(&self.disk, refresh);
        if self.index.is_saved() && std::mem::take(&mut self.needs_pruning) {
            let (budget, new_favourites) = (self.budget, self.new_favourites.clone());
            self.disk.run(move |store| prune(store, budget, &new_favourites));
        }
    }
}

/// Removes the oldest until the rest are within the budget. The newest always stays.
fn prune(store: &mut Store, budget: u64, new_favourites: &NewFavourites) {
    let Some(index) = store.load(&Index::default()) else { return };
    let (mut total, files) = (0, index.expendable(&*store.storage, &new_favourites.get()));
    for (count, file) in files.into_iter().enumerate() {
        total += file.bytes;
        if count > 0 && (count >= MAX_KEPT || total > budget) {
            store.storage.remove(&file.path());
        }
    }
    let names: BTreeSet<_> = index.files(&*store.storage).into_iter().map(|it| it.name).collect();
    let is_gone =
        |(name, summary): &(String, Summary)| !summary.is_favourite && !names.contains(name);
    let gone: Vec<_> = index.replays.into_iter().filter(is_gone).collect();
    if !gone.is_empty() {
        store.update(&Index::default(), |index| {
            gone.iter().for_each(|(name, _)| _ = index.replays.remove(name))
        });
    }
}

/// Makes room in a full browser: a desync report goes first, then the oldest replay.
fn evict(storage: &dyn Storage, new_favourites: &BTreeSet<String>) -> bool {
    let oldest_replay = || {
        let blank = Index::default();
        let files = storage.list("").into_iter().map(|(name, _)| name);
        let traces: Vec<_> = files.filter(|name| name.starts_with("replays.json")).collect();
        let mut index = match Store::peek(storage, blank.name()) {
            Some(json) => blank.parse_json(json).ok()?,
            None => traces.is_empty().then_some(blank)?,
        };
        // A browser never loses the index alone, so only a damaged one can hide a favourite.
        index.spares_unlisted &= traces.iter().any(|name| name.contains("damaged"));
        index.expendable(storage, new_favourites).pop().map(|file| file.path())
    };
    let victim = reports::list(storage).pop().map(|(name, _)| name).or_else(oldest_replay);
    victim.inspect(|name| storage.remove(name)).is_some()
}
