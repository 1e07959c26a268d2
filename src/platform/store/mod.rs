//! Settings and saves: documents that are never lost or overwritten by mistake.
//!
//! A [`Store`] reads and writes them, and may block. A [`Disk`] runs a store away from the frames,
//! and a [`Synced`] is a document in memory that keeps in step with it.

mod disk;
mod document;
#[cfg(test)]
mod memory;
#[cfg(test)]
mod samples;
mod storage;
mod synced;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

pub use self::disk::{Disk, Pending};
use self::document::MAX_DOCUMENT_BYTES;
pub use self::document::{Document, DocumentError};
#[cfg(test)]
pub use self::memory::MemoryStorage;
#[cfg(test)]
pub use self::samples::{open_samples, open_samples_since};
pub use self::storage::{Claim, Storage};
pub use self::synced::Synced;

/// Deletes one file that can be spared, and returns whether there was one.
type Evict = Box<dyn FnMut(&dyn Storage) -> bool + Send>;

pub struct Store {
    /// For what is not a document: logs, reports and claims.
    pub storage: Box<dyn Storage>,
    /// Called while a storage with a quota is too full for a write.
    pub evict: Option<Evict>,
    /// A hash of each document's file, as it was last read or written.
    seen: BTreeMap<&'static str, u64>,
    notices: Vec<String>,
    already_said: BTreeSet<String>,
    has_failed: bool,
}

/// What became of a change to a document.
pub struct Updated<D> {
    /// The stored document with the change made. `None` if it cannot be read.
    pub content: Option<D>,
    pub is_saved: bool,
}

impl Store {
    pub fn new(storage: impl Storage + 'static) -> Self {
        let (seen, notices, already_said) = Default::default();
        let storage = Box::new(storage);
        Self { storage, evict: None, seen, notices, already_said, has_failed: false }
    }

    /// `None` if there may be something stored, but none of it can be read.
    pub fn load<D: Document>(&mut self, blank: &D) -> Option<D> {
        // Writes are atomic, so only a repair needs the lock.
        let name = file_name(blank.name());
        match self.fetch(&name) {
            Ok(Some(bytes)) if let Ok(content) = blank.parse(&bytes) => {
                self.seen.insert(blank.name(), xxh3_64(&bytes));
                Some(content)
            }
            Ok(None) if !self.exists(blank.name()) => Some(blank.clone()),
            _ => {
                let _lock = self.storage.lock();
                self.read_or_repair(blank).content
            }
        }
    }

    /// Like [`Store::load`], but also `None` if the file is as this store last saw it.
    pub fn load_if_changed<D: Document>(&mut self, blank: &D) -> Option<D> {
        let hash = self.fetch(&file_name(blank.name())).ok()?.map(|bytes| xxh3_64(&bytes));
        let is_gone = hash.is_none() && !self.exists(blank.name());
        let is_same = hash.is_some() && self.seen.get(blank.name()) == hash.as_ref();
        if is_gone || is_same { None } else { self.load(blank) }
    }

    /// Changes the stored document, not a stale copy, so two running programs lose nothing.
    pub fn update<D: Document>(&mut self, blank: &D, change: impl FnOnce(&mut D)) -> Updated<D> {
        let _lock = self.storage.lock();
        let mut stored = self.read_or_repair(blank);
        let Some(content) = &mut stored.content else { return stored };
        change(content);
        let (name, bytes) = (file_name(blank.name()), content.to_bytes());
        if bytes.len() > MAX_DOCUMENT_BYTES {
            self.say(format!("{name} {}, so changes are not saved.", DocumentError::TooLarge));
            stored.is_saved = false;
        }
        // The backup goes first, so that it is never the older of the two.
        stored.is_saved =
            stored.is_saved && self.write(&backup(&name), &bytes) && self.write(&name, &bytes);
        if stored.is_saved {
            self.seen.insert(blank.name(), xxh3_64(&bytes));
        }
        stored
    }

    /// A document's JSON, of any version, with no repair.
    pub fn peek(storage: &dyn Storage, document: &str) -> Option<Value> {
        document::parse_json(&storage.read(&file_name(document), MAX_DOCUMENT_BYTES).ok()??)
    }

    /// Whether there is a file of this document, or a backup.
    pub fn exists(&self, document: &str) -> bool {
        let name = file_name(document);
        [backup(&name), name].iter().any(|name| !matches!(self.storage.read(name, 0), Ok(None)))
    }

    pub fn remove(&self, document: &str) {
        let name = file_name(document);
        [backup(&name), name].iter().for_each(|name| self.storage.remove(name));
    }

    /// Tries a write, making room for it if that can help. The first failure gets a notice.
    pub fn try_write(&mut self, write: impl Fn(&dyn Storage) -> io::Result<()>) -> bool {
        loop {
            let Err(error) = write(&*self.storage) else { return true };
            let needs_room = error.kind() == io::ErrorKind::StorageFull && self.storage.has_quota();
            if !(needs_room && self.evict.as_mut().is_some_and(|evict| evict(&*self.storage))) {
                self.cannot_save(&error);
                return false;
            }
        }
    }

    /// Adds a notice, unless it has been given before.
    pub fn say(&mut self, notice: String) {
        if self.already_said.insert(notice.clone()) {
            self.notices.push(notice);
        }
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Says that storage is full or blocked: once, however many things fail, and in whatever way.
    fn cannot_save(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.say(format!("Nothing can be saved: {error}. You can play on."));
        }
    }

    fn fetch(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read(name, MAX_DOCUMENT_BYTES + 1)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> bool {
        self.try_write(|storage| storage.write(name, bytes))
    }

    /// Here `is_saved` says whether the file may be replaced. The caller holds the lock.
    fn read_or_repair<D: Document>(&mut self, blank: &D) -> Updated<D> {
        let name = file_name(blank.name());
        let outcome = self.fetch(&name).and_then(|bytes| {
            Ok(match bytes.as_deref().map(|bytes| blank.parse(bytes)) {
                Some(Ok(content)) => Ok(Updated { content: Some(content), is_saved: true }),
                None | Some(Err(DocumentError::Damaged)) => {
                    let last_good = self.fetch(&backup(&name))?;
                    self.restore(blank, bytes, last_good)
                }
                Some(Err(error)) => Err(error),
            })
        });
        match outcome {
            Ok(Ok(stored)) => return stored,
            Ok(Err(error)) => self.say(format!(
                "{name} {error}. It is left as it is, and changes will not be saved."
            )),
            Err(error) => self.cannot_save(&error),
        }
        Updated { content: None, is_saved: false }
    }

    /// Puts the backup in place of a missing or damaged file. A damaged file is replaced only once
    /// there is a copy of it.
    fn restore<D: Document>(
        &mut self,
        blank: &D,
        damaged: Option<Vec<u8>>,
        backup_bytes: Option<Vec<u8>>,
    ) -> Result<Updated<D>, DocumentError> {
        let name = file_name(blank.name());
        let last_good = match backup_bytes.as_deref().map(|bytes| blank.parse(bytes)) {
            None | Some(Err(DocumentError::Damaged)) => None,
            Some(parsed) => Some(parsed?),
        };
        let good_bytes = backup_bytes.as_deref().filter(|_| last_good.is_some());
        let remedy =
            if last_good.is_some() { "The last good copy is used" } else { "It starts afresh" };
        let mut is_saved = true;
        match damaged.as_deref().or(backup_bytes.as_deref().filter(|_| last_good.is_none())) {
            Some(damaged) => {
                let aside = format!("{name}.damaged-{:08x}", xxh3_64(damaged) as u32);
                is_saved = self.write(&aside, damaged);
                if is_saved {
                    self.say(format!("{name} was damaged and is kept as {aside}. {remedy}."));
                }
            }
            None if last_good.is_some() => self.say(format!("{name} was missing. {remedy}.")),
            None => {}
        }
        match good_bytes {
            Some(bytes) if is_saved => _ = self.write(&name, bytes),
            None if is_saved => self.remove(blank.name()),
            _ => {}
        }
        Ok(Updated { content: Some(last_good.unwrap_or_else(|| blank.clone())), is_saved })
    }
}

fn file_name(document: &str) -> String {
    format!("{document}.json")
}

fn backup(name: &str) -> String {
    format!("{name}.backup")
}
