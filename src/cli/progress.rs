use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{self, Common};
use crate::app::progress::transfer;
use crate::app::{Failure, Progress};
use crate::platform;

#[derive(Args)]
pub struct Export {
    file: PathBuf,
}

#[derive(Args)]
pub struct Import {
    file: PathBuf,
    /// Go on with the file's unfinished games, ahead of this machine's
    #[arg(long)]
    take_unfinished: bool,
}

/// Waits for the disk, and passes on what it has to say.
async fn finish(progress: &mut Progress) {
    progress.flush().await;
    progress.disk.notices().for_each(|notice| platform::warn(&notice));
}

impl Export {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let (path, mut progress) = (self.file.display(), common.progress().await);
        finish(&mut progress).await;
        let bytes = progress.export().map_err(|cause| format!("Cannot export: {cause}."))?;
        let written = platform::write_private_file(&self.file, &bytes);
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
            (self.file.display(), options::read(&self.file, transfer::MAX_FILE_BYTES).await?);
        let mut progress = common.progress().await;
        let imported = progress.import(&bytes, self.take_unfinished);
        finish(&mut progress).await;
        let imported = imported.map_err(|error| format!("Cannot import {path}: {error}."))?;
        if let Some(name) = progress.unsaved() {
            return Err(format!("Cannot import {path}: {name}.json could not be saved.").into());
        }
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
