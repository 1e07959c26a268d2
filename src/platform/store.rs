//! Settings and saves: versioned JSON documents that are never lost or overwritten by mistake.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::host::Shelf;

pub trait Document: Serialize + DeserializeOwned + Default {
    /// The file's name, without `.json`.
    const NAME: &str;
    /// Raise it when older programs could not read the document, and keep reading the old ones.
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<D> {
    version: u32,
    #[serde(flatten)]
    content: D,
}

#[derive(Deserialize)]
struct Unread {}

enum Fault {
    Damaged,
    Newer(u32),
}

fn parse<D: Document>(bytes: &[u8]) -> Result<D, Fault> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let stamp: Versioned<Unread> = serde_json::from_slice(bytes).map_err(|_| Fault::Damaged)?;
    if stamp.version > D::VERSION {
        return Err(Fault::Newer(stamp.version));
    }
    serde_json::from_slice(bytes).map_err(|_| Fault::Damaged)
}

pub struct Store {
    /// For what is not a document: logs, reports and claims.
    pub shelf: Shelf,
    /// Documents that cannot be stored last until the program ends.
    unsaved: BTreeMap<&'static str, Vec<u8>>,
    notices: Vec<String>,
    already_said: BTreeSet<String>,
}

impl Store {
    /// `folder` is the user's choice of data folder, if they made one.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let (unsaved, notices, already_said) = Default::default();
        Self { shelf: Shelf::new(folder), unsaved, notices, already_said }
    }

    pub fn load<D: Document>(&mut self) -> D {
        self.read().0
    }

    /// Changes the stored document, not a stale copy, so two running programs lose nothing.
    pub fn update<D: Document>(&mut self, change: impl FnOnce(&mut D)) -> D {
        let _lock = self.shelf.lock();
        let (mut content, may_write) = self.read::<D>();
        change(&mut content);
        let versioned = Versioned { version: D::VERSION, content };
        let bytes = serde_json::to_vec(&versioned).expect("a document is plain data");
        let name = format!("{}.json", D::NAME);
        let write = || {
            self.shelf.write(&name, &bytes).and_then(|()| self.shelf.write(&backup(&name), &bytes))
        };
        match may_write.then(write) {
            Some(Ok(())) => _ = self.unsaved.remove(D::NAME),
            outcome => {
                if let Some(Err(error)) = outcome {
                    self.cannot_save(&error);
                }
                self.unsaved.insert(D::NAME, bytes);
            }
        }
        versioned.content
    }

    /// Whether the last change to a document reached its file.
    pub fn is_stored<D: Document>(&self) -> bool {
        !self.unsaved.contains_key(D::NAME)
    }

    pub fn cannot_save(&mut self, error: &io::Error) {
        self.say(format!("Nothing can be saved: {error}. You can play on."));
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

    /// The document, and whether its file may be replaced.
    fn read<D: Document>(&mut self) -> (D, bool) {
        let name = format!("{}.json", D::NAME);
        let (stored, may_write) = self.read_file(&name).unwrap_or_else(|error| {
            self.cannot_save(&error);
            (D::default(), false)
        });
        let unsaved = self.unsaved.get(D::NAME).and_then(|bytes| parse(bytes).ok());
        (unsaved.unwrap_or(stored), may_write)
    }

    fn read_file<D: Document>(&mut self, name: &str) -> io::Result<(D, bool)> {
        let Some(bytes) = self.shelf.read(name)? else { return Ok((D::default(), true)) };
        match parse(&bytes) {
            Ok(content) => Ok((content, true)),
            Err(Fault::Newer(version)) => {
                self.say(format!(
                    "{name} is from a newer Cubecade (format {version}). It is left as it is, \
                     and changes will not be saved."
                ));
                Ok((D::default(), false))
            }
            Err(Fault::Damaged) => {
                let aside =
                    format!("{name}.damaged-{:08x}", xxhash_rust::xxh3::xxh3_64(&bytes) as u32);
                self.shelf.write(&aside, &bytes)?;
                let last_good =
                    self.shelf.read(&backup(name))?.and_then(|bytes| parse(&bytes).ok());
                let remedy = if last_good.is_some() {
                    "The last good copy is used"
                } else {
                    "It starts afresh"
                };
                self.say(format!("{name} was damaged and is kept as {aside}. {remedy}."));
                Ok((last_good.unwrap_or_default(), true))
            }
        }
    }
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
    fn without_storage_there_is_one_notice_and_play_goes_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut store = Store::open(Some(file.path().join("folder")));
        assert_eq!([add_one(&mut store), add_one(&mut store)], [1, 2]);
        assert_eq!(store.take_notices().len(), 1);
    }
}
