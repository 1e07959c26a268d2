use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use clap::Args;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::options::Common;
use crate::app::Failure;
use crate::session::ServerUrl;
use crate::{platform, server};

/// Lists each file that was written, with its hash, so that a later run knows which are its own.
const RECORD: &str = ".cubecade-site.json";

type Hashes = BTreeMap<String, u64>;

#[derive(Args)]
#[command(after_help = "Example:\n  cubecade site public --server https://rooms.example.org")]
pub struct Site {
    /// An earlier version in it is replaced, and other files are left alone
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The room server for playing online [default: the page asks the player]
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// The address that the site will have. Chats need it to show a picture under a link.
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerUrl>,
}

impl Site {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let files = server::static_site(self.server.as_ref(), self.public_url.as_ref())?;
        let folder = self.folder.display().to_string();
        write_site(&self.folder, &files)
            .map_err(|error| format!("Cannot write the site to {folder}: {error}."))?;
        let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        platform::print(&if common.json {
            json!({ "folder": folder, "files": files.len(), "bytes": bytes }).to_string()
        } else {
            let megabytes = bytes as f64 / 1e6;
            format!("The site is in {folder} ({megabytes:.1} MB). Put it on any static host.")
        });
        Ok(())
    }
}

/// Never replaces or removes a file that it did not write, or that was changed since.
fn write_site(folder: &Path, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    let record = fs::read(folder.join(RECORD)).unwrap_or_default();
    let old: Hashes = serde_json::from_slice(&record).unwrap_or_default();
    let new: Hashes =
        files.iter().map(|(path, bytes)| (path.to_string(), xxh3_64(bytes))).collect();
    let is_ours = |path: &str| {
        let is_inside = Path::new(path).components().all(|it| matches!(it, Component::Normal(_)));
        let is_known = |hash| [&old, &new].iter().any(|known| known.get(path) == Some(&hash));
        is_inside && fs::read(folder.join(path)).is_ok_and(|bytes| is_known(xxh3_64(&bytes)))
    };
    let exists = |path: &str| folder.join(path).symlink_metadata().is_ok();
    if let Some(path) = new.keys().find(|path| exists(path) && !is_ours(path)) {
        return Err(io::Error::other(format!(
            "its {path} is not as Cubecade wrote it. Move that away, or name another folder"
        )));
    }

    for (path, bytes) in files {
        replace(&folder.join(path), bytes)?;
    }
    for path in old.keys().filter(|path| !new.contains_key(*path) && is_ours(path)) {
        let path = folder.join(path);
        fs::remove_file(&path)?;
        // This fails while anything is left in it.
        _ = path.parent().map(fs::remove_dir);
    }
    replace(&folder.join(RECORD), &serde_json::to_vec_pretty(&new)?)
}

/// Whole or not at all, since the folder may be being served.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    platform::write_file(path, bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder that is removed when it is dropped.
    struct Folder(PathBuf);

    impl Folder {
        fn new() -> Self {
            let name = format!("cubecade-site-{}", u64::from_le_bytes(platform::random()));
            Self(std::env::temp_dir().join(name))
        }

        fn publish(&self, version: &str) -> io::Result<()> {
            let code = format!("app-{version}/game.js");
            let files = [(code.as_str(), version.into()), ("index.html", version.into())];
            write_site(&self.0.join("site"), &files)
        }

        fn write(&self, path: &str, text: &str) {
            replace(&self.0.join(path), text.as_bytes()).unwrap();
        }

        fn read(&self, path: &str) -> Option<String> {
            fs::read_to_string(self.0.join(path)).ok()
        }
    }

    impl Drop for Folder {
        fn drop(&mut self) {
            _ = fs::remove_dir_all(&self.0);
        }
    }

    #[test]
    fn a_new_version_replaces_the_old_and_nothing_else() {
        let folder = Folder::new();
        folder.write("site/CNAME", "mine");
        folder.publish("1").unwrap();
        folder.publish("2").unwrap();
        assert!(!folder.0.join("site/app-1").exists());
        folder.write("site/app-2/game.js", "edited");
        folder.publish("3").unwrap();
        let found = ["CNAME", "app-2/game.js", "app-3/game.js", "index.html"]
            .map(|path| folder.read(&format!("site/{path}")).unwrap());
        assert_eq!(found, ["mine", "edited", "3", "3"]);
    }

    #[test]
    fn a_strange_or_edited_file_in_the_way_stops_it_before_anything_is_written() {
        for was_published in [false, true] {
            let folder = Folder::new();
            if was_published {
                folder.publish("1").unwrap();
            }
            folder.write("site/index.html", "mine");
            assert!(folder.publish("2").unwrap_err().to_string().contains("index.html"));
            assert_eq!(folder.read("site/index.html").unwrap(), "mine");
            assert_eq!(folder.read("site/app-2/game.js"), None);
        }
    }

    #[test]
    fn a_record_cannot_name_a_file_outside_the_folder() {
        let folder = Folder::new();
        folder.write("diary", "mine");
        let record = json!({ "../diary": xxh3_64(b"mine") }).to_string();
        folder.write(&format!("site/{RECORD}"), &record);
        folder.publish("1").unwrap();
        assert_eq!(folder.read("diary").unwrap(), "mine");
    }
}
