use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{self, Common};
use crate::app::Failure;
use crate::games::saves::{self, Keep};
use crate::platform::{self, Store};

#[derive(Args)]
pub struct Export {
    file: PathBuf,
}

#[derive(Args)]
pub struct Import {
    file: PathBuf,
    /// Go on with the file's unfinished games, in place of this machine's
    #[arg(long)]
    take_unfinished: bool,
}

fn with_store<T>(common: &Common, work: impl FnOnce(&mut Store) -> T) -> T {
    let mut store = common.store();
    let outcome = work(&mut store);
    store.take_notices().iter().for_each(|notice| platform::warn(notice));
    outcome
}

impl Export {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let path = self.file.display();
        let bytes = with_store(common, saves::export)
            .map_err(|cause| format!("Cannot export: {cause}."))?;
        let written = platform::create_file(&self.file).and_then(|mut file| file.write_all(&bytes));
        written.map_err(|error| format!("Cannot write {path}: {error}."))?;
        platform::print(&if common.json {
            json!({ "bytes": bytes.len() }).to_string()
        } else {
            format!("Your progress is in {path}.")
        });
        Ok(())
    }
}

impl Import {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let (path, bytes) =
            (self.file.display(), options::read(&self.file, saves::MAX_FILE_BYTES).await?);
        let keep = if self.take_unfinished { Keep::Theirs } else { Keep::Ours };
        let imported = with_store(common, |store| saves::import(store, &bytes, keep));
        let imported = imported.map_err(|error| format!("Cannot import {path}: {error}."))?;
        if common.json {
            let left_out: Vec<_> = imported.left_out.iter().map(|game| game.key).collect();
            platform::print(
                &json!({ "left_out": left_out, "unknown": imported.unknown }).to_string(),
            );
            return Ok(());
        }
        platform::print(&format!("The progress in {path} is merged with yours."));
        imported.remarks().for_each(|remark| platform::print(&remark));
        if !imported.left_out.is_empty() {
            platform::print("To go on with the file's game instead, add --take-unfinished.");
        }
        Ok(())
    }
}
