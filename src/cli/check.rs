use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{self, Common};
use crate::app::Failure;
use crate::platform;

#[derive(Args)]
pub struct Check {
    file: PathBuf,
}

impl Check {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let (levels, reports) = options::read_levels(&self.file, None).await?;
        let (game, count) = (levels.game(), levels.count());
        platform::print(&if common.json {
            json!({ "game": game.key, "levels": reports }).to_string()
        } else {
            let noun = if count == 1 { "level" } else { "levels" };
            format!("{} holds {count} sound {} {noun}.", self.file.display(), game.title)
        });
        Ok(())
    }
}
