//! The data folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::write_private_file;
use crate::platform::{Claim, Storage};

pub struct LocalStorage {
    folder: Option<PathBuf>,
}

impl LocalStorage {
    /// `folder` is the user's choice of data folder, if they made one.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder: folder.or_else(|| Some(dirs::data_dir()?.join("cubecade"))) }
    }

    pub fn folder(&self) -> io::Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder; use --data-dir"))
    }

    /// The path of a file that is about to be written.
    fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.folder()?.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(path)
    }
}

/// The kind alone, as the system's error number would mean nothing to a player.
fn plainly(error: io::Error) -> io::Error {
    error.kind().into()
}

impl Storage for LocalStorage {
    fn read(&self, name: &str, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(self.folder()?.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file?.take(max_bytes as u64).read_to_end(&mut bytes).map(|_| Some(bytes)),
        }
    }

    fn write(&self, name: &str, text: &[u8]) -> io::Result<()> {
        write_private_file(&self.prepare(name)?, text).map_err(plainly)
    }

    fn append_log(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let file = File::options().append(true).open(self.folder()?.join(name));
        file.and_then(|mut file| file.write_all(bytes)).map_err(plainly)
    }

    fn remove(&self, name: &str) {
        _ = self.folder().and_then(|folder| fs::remove_file(folder.join(name)));
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let entries = self.folder().and_then(|data| fs::read_dir(data.join(folder)));
        let describe = |entry: fs::DirEntry| {
            Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.len()))
        };
        entries.into_iter().flatten().flatten().filter_map(describe).collect()
    }

    fn claim(&self, name: &str) -> Option<Claim> {
        let file = self.prepare(name).and_then(File::create).ok();
        let is_taken =
            matches!(file.as_ref().map(File::try_lock), Some(Err(fs::TryLockError::WouldBlock)));
        (!is_taken).then(|| Box::new(file) as Claim)
    }

    fn lock(&self) -> Option<Claim> {
        let file = self.prepare("lock").and_then(File::create).ok()?;
        file.lock().is_ok().then(|| Box::new(file) as Claim)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn has_quota(&self) -> bool {
        false
    }
}

/// Asks that saves be kept for good, and returns whether they may still be erased. A desktop's are
/// safe.
pub fn may_erase_saves() -> bool {
    false
}
