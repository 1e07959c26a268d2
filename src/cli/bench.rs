use clap::Args;
use serde_json::json;

use super::options::Common;
use crate::app::{Failure, Games};
use crate::bench::{self, Figure};
use crate::games::{self, Game};
use crate::platform;
use crate::session::Runner;
use crate::sim::{Difficulty, Player, Setup, TICKS_PER_SECOND};

#[derive(Args)]
pub struct Bench {
    /// Only this game's benchmarks
    #[arg(value_parser = super::options::game_parser(), ignore_case = true)]
    game: Option<&'static Game>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let mut results = Vec::new();
        for game in
            games::ALL.iter().filter(|game| self.game.is_none_or(|only| only.key == game.key))
        {
            for figure in [verify(game)?].into_iter().chain((game.bench)()) {
                if !common.json {
                    let Figure { name, value, unit, baseline, baseline_is } = &figure;
                    platform::print(&format!(
                        "{name:24} {value:10.3} {unit:3} against {baseline:.3} for {baseline_is}"
                    ));
                }
                results.push(figure);
            }
        }
        if common.json {
            platform::print(&json!({ "results": results }).to_string());
        }
        Ok(())
    }
}

/// Checking the replay of two strong CPUs on the game's last level.
fn verify(game: &'static Game) -> Result<Figure, Failure> {
    let levels = game.built_in_levels();
    let setup = levels.setup(levels.count() - 1, vec![Player::cpu(Difficulty::Hard); 2], 1)?;
    let mut runner =
        Runner::local(&Games, Setup { tick_limit: Some(15 * TICKS_PER_SECOND), ..setup })?;
    while runner.tick()? {}
    let replay = runner.replay();
    let value = bench::milliseconds(|| -> Result<(), Failure> {
        let mut again = Runner::replaying(&Games, replay.clone())?;
        while again.tick()? {}
        Ok(())
    });
    let baseline = f64::from(replay.ticks()) * 1000.0 / f64::from(TICKS_PER_SECOND);
    Ok(Figure {
        name: format!("verify/{}", game.key),
        value,
        unit: "ms",
        baseline,
        baseline_is: "real time",
    })
}
