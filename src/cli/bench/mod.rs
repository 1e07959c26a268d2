mod matches;
mod replays;

use clap::Args;

use super::options::Common;
use crate::app::{Failure, Start, Window};
use crate::bench::{Figure, Report};
use crate::games::{self, Game};
use crate::{platform, server};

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

fn of_game(game: &'static Game) -> Result<Vec<Figure>, Failure> {
    let own = (game.bench)();
    let mut figures =
        vec![matches::rollback(game)?, matches::verify(game)?, matches::traffic(game)?];
    figures.retain(|common| own.iter().all(|figure| figure.name != common.name));
    figures.extend(own);
    Ok(figures)
}

impl Bench {
    pub fn run(self, common: Common) -> Result<Option<Window>, Failure> {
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
            measure(game.title, &|| of_game(game))?;
        }
        if self.game.is_none() {
            measure("long replays", &replays::figures)?;
            measure("the room server", &|| Ok(server::bench()?))?;
            measure("the download", &|| Ok(Vec::from_iter(server::download_figure())))?;
        }
        if self.frames || (!self.headless && platform::has_display()) {
            return common.window(Start::Bench(games, report), Default::default()).map(Some);
        }
        if !self.headless {
            platform::warn("There is no display, so frames were not measured.");
        }
        report.finish();
        Ok(None)
    }
}
