use clap::Args;

use super::options::Common;
use crate::app::screens::Route;
use crate::app::{Failure, Window};
use crate::bench::{self, Figure, FrameBench, Report};
use crate::games::{self, Game};
use crate::platform;

#[derive(Args)]
pub struct Bench {
    /// Only this game's benchmarks
    #[arg(value_parser = super::options::game_parser(), ignore_case = true)]
    game: Option<&'static Game>,
    /// Leave out the frames, which need a window
    #[arg(long)]
    headless: bool,
    /// Only the frames
    #[arg(long, conflicts_with = "headless")]
    frames: bool,
}

impl Bench {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let mut report = Report::new(common.json);
        let mut measure = |what: &str, work: &dyn Fn() -> Result<Vec<Figure>, Failure>| {
            platform::show_progress(&format!("Measuring {what}…"));
            let figures = if self.frames { Ok(Vec::new()) } else { work() };
            platform::show_progress("");
            figures.map(|figures| report.add(figures))
        };
        let is_chosen = |game: &&Game| self.game.is_none_or(|only| only.key == game.key);
        let games: Vec<_> = games::ALL.iter().copied().filter(is_chosen).collect();
        for game in &games {
            measure(game.title, &|| bench::of_game(game))?;
        }
        if self.game.is_none() {
            measure("long replays", &bench::replays::figures)?;
            measure("the room server", &|| Ok(bench::rooms::figures()?))?;
            measure("the download", &|| Ok(Vec::from_iter(bench::download())))?;
        }
        if self.frames || (!self.headless && platform::check_display().is_ok()) {
            Common::check_display(false)?;
            let (screen, progress) = (FrameBench::new(games, report), common.progress().await);
            return Ok(common.window(
                Some(Route::Other(Box::new(screen))),
                Default::default(),
                progress,
            ));
        }
        if !self.headless {
            platform::warn("There is no display, so frames were not measured.");
        }
        report.finish();
        Ok(None)
    }
}
