//! The one way in which a file is replaced: a reader, a kill or a full disk finds the old file or
//! the new one, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Has `fill` make a draft beside `path`, and then puts the draft in its place.
///
/// A path has one draft, so kills leave no pile of them. Writers that may race need a lock.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension("draft");
    _ = fs::remove_file(&draft);
    let outcome = fill(&draft).and_then(|()| Ok(fs::rename(&draft, &path)?));
    outcome.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// The bytes are on disk when this returns.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with_mode(path, bytes, 0o666)
}

/// For saves and exports, which hold secrets: only this user can read a new file.
pub fn write_private_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with_mode(path, bytes, 0o600)
}

fn write_with_mode(path: &Path, bytes: &[u8], _unix_mode: u32) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device, such as /dev/stdout, cannot be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    replace_file(path, |draft| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, _unix_mode);
        let mut file = options.write(true).create_new(true).open(draft)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes).and_then(|()| file.sync_data())
    })
}
