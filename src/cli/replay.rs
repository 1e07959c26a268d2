use std::path::PathBuf;

use clap::Args;

use super::options::{self, Common};
use crate::app::progress::{Started, Tracker};
use crate::app::screens::Route;
use crate::app::{self, Failure, Games, Outputs, Window};
use crate::platform;
use crate::session::Runner;
use crate::sim::replay::{self, ReplayError};

#[derive(Args)]
pub struct Replay {
    file: PathBuf,
    /// Play it again with no window, and check its checksums
    #[arg(long)]
    headless: bool,
    /// Print the world after this many ticks, as JSON
    #[arg(long, value_name = "TICK")]
    dump: Option<u32>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", conflicts_with_all = ["headless", "dump"])]
    screenshot: Option<PathBuf>,
}

impl Replay {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let bytes = options::read(&self.file, replay::MAX_FILE_BYTES).await?;
        let open = || {
            Ok::<_, ReplayError>(Runner::replaying(&Games, replay::Replay::from_bytes(&bytes)?)?)
        };
        let mut runner =
            open().map_err(|error| format!("Cannot play {}: {error}.", self.file.display()))?;
        let Some(tick) = self.dump else { return self.play(common, runner).await };
        for played in 0..tick {
            if !runner.tick()? {
                return Err(
                    format!("There is no tick {tick}: the replay ends at tick {played}.").into()
                );
            }
        }
        let dump = runner.confirmed().snapshot().dump();
        platform::print(&if common.json { dump.replace('\n', "") } else { dump });
        Ok(None)
    }

    async fn play(self, common: Common, runner: Runner) -> Result<Option<Window>, Failure> {
        let mut outputs = Outputs::default();
        (outputs.json, outputs.screenshot) = (common.json, self.screenshot);
        if self.headless {
            return app::play_local(runner, outputs, &common.disk()).await.map(|()| None);
        }
        Common::check_display(false)?;
        let progress = common.progress().await;
        let route = match outputs.is_scripted() {
            true => Route::of_match(
                Tracker::of(&progress, &runner, None).map(|tracker| Started { runner, tracker }),
            ),
            false => Route::Viewer(Box::new(runner.replay().clone())),
        };
        Ok(common.window(Some(route), outputs, progress))
    }
}
