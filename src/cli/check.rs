use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::level_file;
use super::options::Common;
use crate::app::Failure;
use crate::games::Inspected;
use crate::platform;

#[derive(Args)]
pub struct Check {
    file: PathBuf,
    /// Try no further level after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    time_limit: u32,
    /// Cube Topple: leave each level alone for this long, with no block asleep, and report where
    /// its blocks are
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(..=216_000))]
    settle: Option<u32>,
}

impl Check {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let time_limit = Duration::from_secs(self.time_limit.into());
        let Inspected { levels, reports, .. } =
            level_file::inspect(&self.file, None, time_limit, self.settle).await?;
        let (game, count) = (levels.game(), levels.count());
        if reports.len() < count as usize {
            return Err(format!(
                "Only {} of the {count} levels in {} could be checked in {} s. Raise --time-limit.",
                reports.len(),
                self.file.display(),
                self.time_limit
            )
            .into());
        }
        platform::print(&if common.json {
            json!({ "game": game.key, "levels": reports }).to_string()
        } else {
            let noun = if count == 1 { "level" } else { "levels" };
            format!("{} holds {count} sound {} {noun}.", self.file.display(), game.title)
        });
        Ok(())
    }
}
