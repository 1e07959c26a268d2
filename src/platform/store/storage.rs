//! Where saves are kept: a folder on a desktop, local storage in a browser, memory in a test.

use std::io;
use std::path::PathBuf;

/// A lock that is held until it is dropped or the program dies.
pub type Claim = Box<dyn Send>;

/// Named files. A write that fails, or is cut off by a kill, leaves the old file as it was.
pub trait Storage: Send {
    /// No more than `max_bytes` of a text file. `None` if there is no such file.
    fn read(&self, name: &str, max_bytes: usize) -> io::Result<Option<Vec<u8>>>;
    fn write(&self, name: &str, text: &[u8]) -> io::Result<()>;
    fn remove(&self, name: &str);
    /// The name and the size of each file in `folder`, which is empty for the top.
    fn list(&self, folder: &str) -> Vec<(String, u64)>;

    /// A log is a binary file that grows.
    fn read_log(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name, usize::MAX).ok()?
    }

    fn write_log(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(name, bytes)
    }

    /// Fails if the log is gone.
    fn append_log(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let start = self.read_log(name).ok_or(io::ErrorKind::NotFound)?;
        self.write_log(name, &[&start, bytes].concat())
    }

    /// `None` if another running copy has `name`.
    fn claim(&self, name: &str) -> Option<Claim>;

    /// Waits for other running copies, and keeps them out. `None` where there is no such lock.
    fn lock(&self) -> Option<Claim> {
        None
    }

    /// Where `name` is, if these are files on a disk.
    fn path(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Whether it has a small quota that only this program fills, as in a browser.
    fn has_quota(&self) -> bool;

    /// False if no other copy can have written since this was last asked.
    fn may_have_changed(&self) -> bool {
        true
    }
}
