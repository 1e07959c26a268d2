//! Storage for tests, which can be shared, filled up and looked into.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use super::{Claim, Storage};

#[derive(Default)]
pub struct Contents {
    pub files: BTreeMap<String, Vec<u8>>,
    /// A browser's limit on all the files together.
    pub quota: Option<usize>,
    /// How many more writes succeed before the disk is full.
    pub writes_left: Option<u32>,
}

/// Its clones are the same storage, as seen by other tabs.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Contents>>);

impl MemoryStorage {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    /// A separate storage with the same files.
    pub fn copy(&self) -> Self {
        let copy = Self::default();
        copy.contents().files = self.contents().files.clone();
        copy
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str, _max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(self.contents().files.get(name).cloned())
    }

    fn write(&self, name: &str, text: &[u8]) -> io::Result<()> {
        let contents = &mut *self.contents();
        let others = contents.files.iter().filter(|(other, _)| *other != name);
        let size = || others.map(|(_, bytes)| bytes.len()).sum::<usize>() + text.len();
        if contents.writes_left == Some(0) || contents.quota.is_some_and(|quota| size() > quota) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        contents.writes_left = contents.writes_left.map(|left| left - 1);
        contents.files.insert(name.to_owned(), text.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.contents().files.remove(name);
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let describe = |(path, bytes): (&String, &Vec<u8>)| {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            (parent == folder).then(|| (name.to_owned(), bytes.len() as u64))
        };
        self.contents().files.iter().filter_map(describe).collect()
    }

    fn claim(&self, _name: &str) -> Option<Claim> {
        Some(Box::new(()))
    }

    fn has_quota(&self) -> bool {
        self.contents().quota.is_some()
    }
}
