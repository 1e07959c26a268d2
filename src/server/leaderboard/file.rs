//! The SQLite file: its version, its backup, and what is done when it is damaged or missing.
//!
//! It is opened afresh for each question, under a lock. So when two servers share it, neither goes
//! on writing to a file that the other has set aside or upgraded.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::entries::{KEY_INDEX, SCHEMA};
use crate::platform;

pub const NAME: &str = "leaderboard.sqlite";
/// SQLite's `user_version`.
pub const VERSION: u32 = 1;
/// SQLite's `application_id`.
const APPLICATION: u32 = u32::from_be_bytes(*b"Cube");
/// 1 GB, in SQLite's pages of 4 KB.
const MAX_PAGES: u32 = 1 << 18;
const BACKUP_INTERVAL: Duration = Duration::from_secs(60 * 60);
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// Players see these messages too, so they hold no paths.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{NAME} is from a newer Cubecade (format {0}), and is left as it is")]
    Newer(u32),
    #[error("{NAME} is damaged")]
    Damaged,
    #[error("the server's disk is full")]
    Full,
    #[error("another program is holding {NAME}")]
    Busy,
    #[error("{NAME} cannot be used: {0}")]
    Unusable(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error() {
            Some(failure) => match failure.code {
                ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Self::Damaged,
                ErrorCode::DiskFull => Self::Full,
                ErrorCode::DatabaseBusy => Self::Busy,
                _ => Self::Unusable(failure.to_string()),
            },
            None => Self::Unusable(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            kind => Self::Unusable(kind.to_string()),
        }
    }
}

pub struct BoardFile {
    folder: PathBuf,
}

impl BoardFile {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, suffix: &str) -> PathBuf {
        self.folder.join(format!("{NAME}{suffix}"))
    }

    /// Looks for damage in all of the file, and backs it up.
    pub fn inspect(&self) -> Result<(), Fault> {
        self.with(|db| {
            let report: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
            if report != "ok" {
                return Err(Fault::Damaged);
            }
            self.back_up(db)
        })
    }

    pub fn read<T>(&self, work: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        self.with(|db| Ok(work(db)?))
    }

    /// Runs `work` in one transaction, which is on disk when this returns.
    pub fn write<T>(&self, work: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        self.with(|db| {
            // Only a speed-up, so a full disk must not stop a withdrawal here.
            _ = db.execute_batch(KEY_INDEX);
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let outcome = work(&transaction)?;
            transaction.commit()?;
            let backed_up = fs::metadata(self.path(".backup")).and_then(|file| file.modified());
            if !backed_up.is_ok_and(|at| at.elapsed().is_ok_and(|age| age < BACKUP_INTERVAL)) {
                // The write is already on disk, so a failed backup is left for the next write to
                // retry.
                _ = self.back_up(db);
            }
            Ok(outcome)
        })
    }

    fn with<T>(&self, work: impl Fn(&mut Connection) -> Result<T, Fault>) -> Result<T, Fault> {
        let _lock = self.lock()?;
        // Otherwise an empty file would be made, and then backed up over the good copy.
        if !self.path("").try_exists()? && self.restore_backup()? {
            platform::warn(&format!("{NAME} was missing. The last good copy is used."));
        }
        let attempt = || work(&mut self.open()?);
        let mut outcome = attempt();
        // The backup may be damaged as well.
        for uses_backup in [true, false] {
            if matches!(outcome, Err(Fault::Damaged)) {
                self.set_aside(uses_backup)?;
                outcome = attempt();
            }
        }
        outcome
    }

    fn lock(&self) -> Result<File, Fault> {
        fs::create_dir_all(&self.folder)?;
        let (lock, since) = (File::create(self.path(".lock"))?, Instant::now());
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(_) if since.elapsed() > LOCK_TIMEOUT => return Err(Fault::Busy),
                Err(_) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn open(&self) -> Result<Connection, Fault> {
        let path = self.path("");
        // SQLite may change a file just by opening it, so read a newer version from the header.
        if let Some(version) = version_in_header(&path).filter(|&version| version > VERSION) {
            return Err(Fault::Newer(version));
        }
        if !path.exists() {
            self.create()?;
        }
        let db = Connection::open(&path)?;
        let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        match (number("application_id")? as u32, number("user_version")? as u32) {
            (APPLICATION, VERSION) => {}
            (APPLICATION, version) if version > VERSION => return Err(Fault::Newer(version)),
            _ => return Err(Fault::Damaged),
        }
        db.execute_batch(&format!(
            "PRAGMA synchronous = EXTRA; PRAGMA max_page_count = {MAX_PAGES};"
        ))?;
        Ok(db)
    }

    /// The file appears only once it is complete, so an empty file always means damage.
    fn create(&self) -> Result<(), Fault> {
        self.replace("", |draft| {
            Ok(Connection::open(draft)?.execute_batch(&format!(
                "PRAGMA journal_mode = MEMORY; BEGIN; {SCHEMA}
                 PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; COMMIT;"
            ))?)
        })
    }

    fn back_up(&self, db: &Connection) -> Result<(), Fault> {
        self.replace(".backup", |draft| {
            Ok(db.execute("VACUUM INTO ?", [draft.to_string_lossy()]).map(drop)?)
        })
    }

    /// Replaces the file with this suffix atomically, with the new contents synced to disk first.
    fn replace(
        &self,
        suffix: &str,
        fill: impl FnOnce(&Path) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        platform::replace_file(&self.path(suffix), |draft| {
            fill(draft)?;
            Ok(File::options().write(true).open(draft)?.sync_all()?)
        })
    }

    /// Copies the backup to where the file is missing. Returns false if there is no backup.
    fn restore_backup(&self) -> Result<bool, Fault> {
        let backup = self.path(".backup");
        if !backup.try_exists()? {
            return Ok(false);
        }
        // SQLite would apply the missing file's journal to the copy, and corrupt it.
        _ = fs::remove_file(self.path("-journal"));
        self.replace("", |draft| Ok(fs::copy(&backup, draft).map(drop)?))?;
        Ok(true)
    }

    /// If the backup cannot be copied now, the next question finds the file missing and tries again.
    fn set_aside(&self, uses_backup: bool) -> Result<(), Fault> {
        let mut suffixes = (1_u64..).map(|number| format!(".damaged-{number}"));
        let aside = suffixes.find(|suffix| !self.path(suffix).exists()).unwrap_or_default();
        _ = fs::rename(self.path("-journal"), self.path(&format!("{aside}-journal")));
        fs::rename(self.path(""), self.path(&aside))?;
        let restored = if uses_backup { self.restore_backup() } else { Ok(false) };
        let remedy = match restored {
            Ok(true) => "The last good copy is used",
            Ok(false) => "It starts afresh",
            Err(_) => "The last good copy cannot be restored yet",
        };
        platform::warn(&format!("{NAME} was damaged and is kept as {NAME}{aside}. {remedy}."));
        restored.map(drop)
    }
}

/// SQLite keeps `user_version` at byte 60 of a file, and `application_id` at byte 68.
fn version_in_header(path: &Path) -> Option<u32> {
    let mut header = [0; 72];
    File::open(path).and_then(|mut file| file.read_exact(&mut header)).ok()?;
    let (words, _) = header.as_chunks();
    (u32::from_be_bytes(words[68 / 4]) == APPLICATION).then(|| u32::from_be_bytes(words[60 / 4]))
}
