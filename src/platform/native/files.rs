//! Files that the player names, and the data folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::platform::{ChosenFile, FileError, FileKind};

pub async fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(max_bytes as u64 + 1).read_to_end(&mut bytes));
    match read.map_err(|error| FileError::Unreadable(error.to_string()))? {
        length if length > max_bytes => Err(FileError::TooLarge(max_bytes)),
        _ => Ok(bytes),
    }
}

/// Changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            File::options().append(true).open(path).map(drop)
        }
        Err(error) => Err(error),
    }
}

pub fn create_file(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(Box::new(File::create(path)?))
}

/// With no dialog to show, rfd answers as if cancelled, but faster than any person.
fn had_no_dialog(asked: Instant) -> bool {
    cfg!(target_os = "linux") && asked.elapsed() < Duration::from_millis(400)
}

/// `Ok(None)` if the player cancels.
pub async fn choose_file(kind: FileKind) -> Result<Option<ChosenFile>, String> {
    let asked = Instant::now();
    let capitals = kind.extensions.iter().map(|extension| extension.to_uppercase());
    let extensions: Vec<_> =
        kind.extensions.iter().map(ToString::to_string).chain(capitals).collect();
    match rfd::AsyncFileDialog::new().add_filter(kind.name, &extensions).pick_file().await {
        Some(file) => {
            let bytes = read_file(file.path(), kind.max_bytes).await;
            Ok(Some(ChosenFile { name: file.file_name(), bytes }))
        }
        None if had_no_dialog(asked) => {
            Err("No file dialog could be opened. Install xdg-desktop-portal or zenity.".to_owned())
        }
        None => Ok(None),
    }
}

/// Hands the player a file, and returns what to tell them: nothing if they cancel.
pub async fn save_file(name: String, bytes: Vec<u8>) -> Option<String> {
    let asked = Instant::now();
    let saved = match rfd::AsyncFileDialog::new().set_file_name(&name).save_file().await {
        Some(file) => super::write_file(file.path(), &bytes).map(|()| file.path().to_owned()),
        None if had_no_dialog(asked) => save_in_downloads(&name, &bytes),
        None => return None,
    };
    Some(match saved {
        Ok(path) => format!("Saved as {}.", path.display()),
        Err(error) => format!("Cannot save {name}: {error}."),
    })
}

/// Never replaces a file.
fn save_in_downloads(name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_default();
    let numbered = (2..1000).map(|number| format!("{number}-{name}"));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| !path.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    File::create_new(&path)?.write_all(bytes).map(|()| path)
}

/// The next file that is dropped on the page. A window takes none.
pub async fn dropped_file(_max_bytes: usize) -> ChosenFile {
    std::future::pending().await
}

/// Replaces the file at `path` with what the screen says.
pub fn publish_screen_text(path: &Path, json: &str) {
    _ = super::replace_file(path, |draft| fs::write(draft, json));
}

/// Held until it is dropped or the program dies.
pub struct Claim {
    _lock: Option<File>,
}

/// The data folder.
pub struct Storage {
    folder: Option<PathBuf>,
}

impl Storage {
    /// How many bytes of logs may pile up here.
    pub const LOG_BUDGET: u64 = 100_000_000;

    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder: folder.or_else(|| Some(dirs::data_dir()?.join("cubecade"))) }
    }

    pub fn folder(&self) -> io::Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder; use --data-dir"))
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.folder()?.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// No more than `max_bytes` of it.
    pub fn read_start(&self, name: &str, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(self.folder()?.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file?.take(max_bytes as u64).read_to_end(&mut bytes).map(|_| Some(bytes)),
        }
    }

    /// All of `bytes` or none, whenever the program is killed.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.folder()?;
        fs::create_dir_all(folder)?;
        // Writers take turns at one draft, so that kills leave no pile of them behind.
        let turn =
            File::create(folder.join("draft.lock")).and_then(|lock| lock.lock().map(|()| lock));
        let own = if turn.is_ok() { String::new() } else { format!("-{}", std::process::id()) };
        let draft = folder.join(format!("draft{own}"));
        let mut options = File::options();
        // A ticket holds the secret of a seat.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(true).open(&draft);
        let written =
            file.and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
        written.and_then(|()| fs::rename(&draft, folder.join(name))).map_err(|error| {
            _ = fs::remove_file(&draft);
            // The kind alone, as the system's error number would mean nothing to a player.
            error.kind().into()
        })
    }

    /// A file that grows. Each write reaches the system at once, so a crash loses none.
    pub fn create_log(&self, name: &str) -> io::Result<Box<dyn Write>> {
        let path = self.folder()?.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        create_file(&path)
    }

    /// The name and the size of each log whose name begins with `folder/`.
    pub fn logs_in(&self, folder: &str) -> Vec<(String, u64)> {
        let entries = self.folder().and_then(|data| fs::read_dir(data.join(folder)));
        let describe = |entry: fs::DirEntry| {
            Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.len()))
        };
        entries.into_iter().flatten().flatten().filter_map(describe).collect()
    }

    pub fn read_log(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name).ok()?
    }

    pub fn remove(&self, name: &str) {
        _ = self.folder().and_then(|folder| fs::remove_file(folder.join(name)));
    }

    /// `None` if another running copy has `name`.
    pub fn claim(&self, name: &str) -> Option<Claim> {
        let open = |folder: &Path| {
            fs::create_dir_all(folder).and_then(|()| File::create(folder.join(name)))
        };
        let file = self.folder().and_then(open).ok();
        let is_taken =
            matches!(file.as_ref().map(File::try_lock), Some(Err(fs::TryLockError::WouldBlock)));
        (!is_taken).then_some(Claim { _lock: file })
    }

    /// Keeps other copies of the program out until the result is dropped.
    pub fn lock(&self) -> Option<File> {
        let folder = self.folder().ok()?;
        fs::create_dir_all(folder).ok()?;
        File::create(folder.join("lock")).ok().filter(|file| file.lock().is_ok())
    }
}
