//! Settings and saves: versioned JSON documents that are never lost or overwritten by mistake.

#[cfg(test)]
mod samples;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[cfg(test)]
pub use self::samples::open_samples;
use super::host::Storage;

/// About what a browser lets a page store.
const MAX_DOCUMENT_BYTES: usize = 4 << 20;

/// Each has a sample of every version in tests/stored, and a test that calls `open_samples`.
pub trait Document: Serialize + DeserializeOwned + Default {
    /// The file's name, without `.json`.
    const NAME: &str;
    /// Raise it when older programs could not read the document, and keep reading the old ones.
    const VERSION: u32;
}

#[derive(Serialize)]
struct Versioned<'d, D> {
    version: u32,
    #[serde(flatten)]
    content: &'d D,
}

#[derive(Deserialize)]
struct Stamp {
    version: u32,
}

/// Why a document cannot be read. It follows the document's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer Cubecade (format {0})")]
    Newer(u32),
    #[error("is over the limit of {} MB", MAX_DOCUMENT_BYTES >> 20)]
    TooLarge,
}

pub struct Store {
    /// For what is not a document: logs, reports and claims.
    pub storage: Storage,
    /// Documents that cannot be stored last until the program ends.
    unsaved: BTreeMap<&'static str, Vec<u8>>,
    notices: Vec<String>,
    already_said: BTreeSet<String>,
    has_failed: bool,
}

impl Store {
    /// `folder` is the user's choice of data folder, if they made one.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let (unsaved, notices, already_said) = Default::default();
        Self { storage: Storage::new(folder), unsaved, notices, already_said, has_failed: false }
    }

    pub fn encode<D: Document>(content: &D) -> Vec<u8> {
        serde_json::to_vec(&Versioned { version: D::VERSION, content })
            .expect("a document is plain data")
    }

    pub fn decode<D: Document>(bytes: &[u8]) -> Result<D, Fault> {
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(Fault::TooLarge);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Stamp { version } = serde_json::from_slice(bytes).map_err(|_| Fault::Damaged)?;
        if version > D::VERSION {
            return Err(Fault::Newer(version));
        }
        serde_json::from_slice(bytes).map_err(|_| Fault::Damaged)
    }

    pub fn load<D: Document>(&mut self) -> D {
        self.load_whole().unwrap_or_default()
    }

    /// `None` if there may be something stored, but none of it can be read.
    pub fn load_whole<D: Document>(&mut self) -> Option<D> {
        // Writes are atomic, so only a repair needs the lock.
        let stored = match self.fetch(&file_name::<D>()) {
            Ok(None) => Some(D::default()),
            Ok(Some(bytes)) if let Ok(content) = Self::decode(&bytes) => Some(content),
            _ => {
                let _lock = self.storage.lock();
                self.read_or_repair().0
            }
        };
        self.unsaved_copy().or(stored)
    }

    /// Changes the stored document, not a stale copy, so two running programs lose nothing.
    pub fn update<D: Document>(&mut self, change: impl FnOnce(&mut D)) -> D {
        let _lock = self.storage.lock();
        let (stored, may_write) = self.read_or_repair();
        let mut content = self.unsaved_copy().or(stored).unwrap_or_default();
        change(&mut content);
        let (name, bytes) = (file_name::<D>(), Self::encode(&content));
        let fits = bytes.len() <= MAX_DOCUMENT_BYTES;
        if !fits {
            self.say(format!("{name} {}, so changes are not saved.", Fault::TooLarge));
        }
        if may_write && fits && self.write(&name, &bytes) {
            self.write(&backup(&name), &bytes);
            self.unsaved.remove(D::NAME);
        } else {
            self.unsaved.insert(D::NAME, bytes);
        }
        content
    }

    /// Whether the last change to the document will outlast the program.
    pub fn is_stored<D: Document>(&self) -> bool {
        !self.unsaved.contains_key(D::NAME)
    }

    /// Says that storage is full or blocked: once, however many things fail, and in whatever way.
    pub fn cannot_save(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.say(format!("Nothing can be saved: {error}. You can play on."));
        }
    }

    /// What the player should be told, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Adds a notice, unless it has been given before.
    pub fn say(&mut self, notice: String) {
        if self.already_said.insert(notice.clone()) {
            self.notices.push(notice);
        }
    }

    fn unsaved_copy<D: Document>(&self) -> Option<D> {
        serde_json::from_slice(self.unsaved.get(D::NAME)?).ok()
    }

    fn fetch(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read_start(name, MAX_DOCUMENT_BYTES + 1)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> bool {
        self.storage.write(name, bytes).inspect_err(|error| self.cannot_save(error)).is_ok()
    }

    /// The document if it can be read, and whether its file may be replaced. Needs the lock.
    fn read_or_repair<D: Document>(&mut self) -> (Option<D>, bool) {
        let name = file_name::<D>();
        let bytes = match self.fetch(&name) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return (Some(D::default()), true),
            Err(error) => {
                self.cannot_save(&error);
                return (None, false);
            }
        };
        let fault = match Self::decode(&bytes) {
            Ok(content) => return (Some(content), true),
            Err(Fault::Damaged) => {
                let last_good = self.fetch(&backup(&name)).ok().flatten();
                match last_good.map(|bytes| Self::decode(&bytes)) {
                    Some(Err(newer @ Fault::Newer(_))) => newer,
                    last_good => return self.set_aside(&bytes, last_good.and_then(Result::ok)),
                }
            }
            Err(fault) => fault,
        };
        self.say(format!("{name} {fault}. It is left as it is, and changes will not be saved."));
        (None, false)
    }

    /// The damaged file is replaced only once there is a copy of it.
    fn set_aside<D: Document>(
        &mut self,
        damaged: &[u8],
        last_good: Option<D>,
    ) -> (Option<D>, bool) {
        let name = file_name::<D>();
        let aside = format!("{name}.damaged-{:08x}", xxhash_rust::xxh3::xxh3_64(damaged) as u32);
        let remedy =
            if last_good.is_some() { "The last good copy is used" } else { "It starts afresh" };
        let (content, is_copied) = (last_good.unwrap_or_default(), self.write(&aside, damaged));
        if is_copied {
            self.write(&name, &Self::encode(&content));
            self.say(format!("{name} was damaged and is kept as {aside}. {remedy}."));
        }
        (Some(content), is_copied)
    }
}

fn file_name<D: Document>() -> String {
    format!("{}.json", D::NAME)
}

fn backup(name: &str) -> String {
    format!("{name}.backup")
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::fs;

    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Count {
        count: u32,
    }

    impl Document for Count {
        const NAME: &str = "count";
        const VERSION: u32 = 2;
    }

    fn add_one(store: &mut Store) -> u32 {
        store.update(|document: &mut Count| document.count += 1).count
    }

    #[test]
    fn copies_that_run_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(Some(folder.path().join("new")));
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| (0..10).for_each(|_| _ = add_one(&mut open())));
            }
        });
        assert_eq!(open().load::<Count>().count, 30);
    }

    #[test]
    fn a_newer_file_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, text) = (folder.path().join("count.json"), r#"{"version":3,"count":"many"}"#);
        fs::write(&path, text).unwrap();
        let mut store = Store::open(Some(folder.path().into()));
        assert_eq!([add_one(&mut store), add_one(&mut store)], [1, 2]);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        assert!(
            matches!(&store.take_notices()[..], [it] if it.contains("count.json is from a newer"))
        );
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_the_last_good_one_is_used() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(Some(folder.path().into()));
        add_one(&mut store);
        fs::write(folder.path().join("count.json"), "{\"vers").unwrap();
        assert_eq!(add_one(&mut store), 2);
        let files = fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| fs::read(entry.unwrap().path()).unwrap());
        assert_eq!(files.filter(|bytes| bytes == b"{\"vers").count(), 1);
        assert_eq!(store.take_notices().len(), 1);
    }

    #[test]
    fn a_repair_is_told_once_and_never_touches_a_newer_backup() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(Some(folder.path().into()));
        let [main, backup] = ["count.json", "count.json.backup"].map(|it| folder.path().join(it));
        add_one(&mut open());
        fs::write(&main, "").unwrap();
        for notices in [1, 0] {
            let mut store = open();
            assert_eq!((store.load::<Count>().count, store.take_notices().len()), (1, notices));
        }
        fs::write(&main, "").unwrap();
        fs::write(&backup, r#"{"version":3}"#).unwrap();
        add_one(&mut open());
        assert_eq!(fs::read_to_string(backup).unwrap(), r#"{"version":3}"#);
    }

    #[test]
    fn a_huge_file_is_neither_read_nor_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let file = fs::File::create(folder.path().join("count.json")).unwrap();
        file.set_len(1 << 30).unwrap();
        let mut store = Store::open(Some(folder.path().into()));
        assert_eq!((add_one(&mut store), store.is_stored::<Count>()), (1, false));
        assert_eq!(fs::metadata(folder.path().join("count.json")).unwrap().len(), 1 << 30);
        assert!(matches!(&store.take_notices()[..], [it] if it.contains("over the limit of 4 MB")));
    }

    #[test]
    fn without_storage_there_is_one_notice_and_play_goes_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut store = Store::open(Some(file.path().join("folder")));
        assert_eq!([add_one(&mut store), add_one(&mut store)], [1, 2]);
        assert_eq!(store.take_notices().len(), 1);
    }
}
