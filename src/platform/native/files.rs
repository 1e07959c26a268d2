//! Files that the player names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[cfg(target_os = "macos")]
use super::window::{ask_to_open, ask_to_save};
use super::{replace_file, write_file, write_private_file};
use crate::platform::{ChosenFile, FileError, FileKind, NoDialog};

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

/// A file that grows. An old one is replaced only once `start` is written.
pub fn create_file(path: &Path, start: &[u8]) -> io::Result<Box<dyn Write + Send>> {
    // A pipe's reader would stop if it were closed in between.
    let is_stream = fs::metadata(path).is_ok_and(|old| !old.is_file());
    if !is_stream {
        write_file(path, start)?;
    }
    let mut file = File::options().append(true).open(path)?;
    file.write_all(if is_stream { start } else { &[] })?;
    Ok(Box::new(file))
}

/// With no dialog to show, rfd answers as if cancelled, but faster than any person.
fn had_no_dialog(asked: Instant) -> bool {
    cfg!(target_os = "linux") && asked.elapsed() < Duration::from_millis(400)
}

#[cfg(not(target_os = "macos"))]
async fn ask_to_open(kind: FileKind) -> Option<PathBuf> {
    let capitals = kind.extensions.iter().map(|extension| extension.to_uppercase());
    let extensions: Vec<_> =
        kind.extensions.iter().map(ToString::to_string).chain(capitals).collect();
    let dialog = rfd::AsyncFileDialog::new().add_filter(kind.name, &extensions);
    Some(dialog.pick_file().await?.into())
}

#[cfg(not(target_os = "macos"))]
async fn ask_to_save(name: &str) -> Option<PathBuf> {
    Some(rfd::AsyncFileDialog::new().set_file_name(name).save_file().await?.into())
}

/// `Ok(None)` if the player cancels.
pub async fn choose_file(kind: FileKind) -> Result<Option<ChosenFile>, NoDialog> {
    let asked = Instant::now();
    match ask_to_open(kind).await {
        Some(path) => Ok(Some(ChosenFile::at(&path, kind).await)),
        None if had_no_dialog(asked) => Err(NoDialog),
        None => Ok(None),
    }
}

/// A path as people type or paste it: in quotes, from their home folder, or as a file manager's URL.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    let of_url =
        || url::Url::parse(text).ok().filter(|it| it.scheme() == "file")?.to_file_path().ok();
    in_home.or_else(of_url).unwrap_or_else(|| text.into())
}

/// Hands the player a file, and returns what to tell them: nothing if they cancel.
pub async fn save_file(name: String, bytes: Vec<u8>) -> Option<String> {
    let asked = Instant::now();
    let saved = match ask_to_save(&name).await {
        Some(path) => write_private_file(&path, &bytes).map(|()| path),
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
    write_private_file(&path, bytes).map(|()| path)
}

/// The next file that is dropped on the page. A window takes none.
pub async fn dropped_file(_max_bytes: usize) -> ChosenFile {
    std::future::pending().await
}

/// Replaces the file at `path` with what the screen says.
pub fn publish_screen_text(path: &Path, json: &str) {
    _ = replace_file(path, |draft| fs::write(draft, json));
}
