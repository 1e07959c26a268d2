mod matches;
mod replays;

use clap::Args;
use serde_json::json;

use super::options::Common;
use crate::app::Failure;
use crate::bench::Figure;
use crate::games::{self, Game};
use crate::{platform, server};

#[derive(Args)]
pub struct Bench {
    /// Only this game's benchmarks
    #[arg(value_parser = super::options::game_parser(), ignore_case = true)]
    game: Option<&'static Game>,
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
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let mut results = Vec::new();
        let mut measure = |what: &str, work: &dyn Fn() -> Result<Vec<Figure>, Failure>| {
            platform::show_progress(&format!("Measuring {what}…"));
            let figures = work();
            platform::show_progress("");
            for figure in figures? {
                (!common.json).then(|| platform::print(&figure.to_string()));
                results.push(figure);
            }
            Ok::<_, Failure>(())
        };
        for game in
            games::ALL.iter().filter(|game| self.game.is_none_or(|only| only.key == game.key))
        {
            measure(game.title, &|| of_game(game))?;
        }
        if self.game.is_none() {
            measure("long replays", &replays::figures)?;
            measure("the room server", &|| Ok(server::bench()?))?;
        }
        if common.json {
            platform::print(&json!({ "results": results }).to_string());
        }
        Ok(())
    }
}
