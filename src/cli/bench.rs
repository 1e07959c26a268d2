use clap::Args;
use serde_json::json;

use super::options::Common;
use crate::app::{Failure, Games};
use crate::bench::{self, Figure};
use crate::games::{self, Game};
use crate::session::Runner;
use crate::session::link::simulated::Faults;
use crate::session::rehearsal::Rehearsal;
use crate::sim::{Difficulty, Player, Setup, TICKS_PER_SECOND};
use crate::{platform, server};

#[derive(Args)]
pub struct Bench {
    /// Only this game's benchmarks
    #[arg(value_parser = super::options::game_parser(), ignore_case = true)]
    game: Option<&'static Game>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let mut results = Vec::new();
        let mut report = |figures: Vec<Figure>| {
            for Figure { name, value, unit, baseline, baseline_is } in
                figures.iter().filter(|_| !common.json)
            {
                platform::print(&format!(
                    "{name:24} {value:10.3} {unit:4} against {baseline:.3} for {baseline_is}"
                ));
            }
            results.extend(figures);
        };
        for game in
            games::ALL.iter().filter(|game| self.game.is_none_or(|only| only.key == game.key))
        {
            report(vec![verify(game)?, traffic(game)?]);
            report((game.bench)());
        }
        if self.game.is_none() {
            report(server::bench()?);
            report(Vec::from_iter(server::download_figure()));
        }
        if common.json {
            platform::print(&json!({ "results": results }).to_string());
        }
        Ok(())
    }
}

/// Fifteen seconds of two strong CPUs on the game's last level.
fn busy_match(game: &'static Game) -> Result<Setup, Failure> {
    let levels = game.built_in_levels();
    let setup = levels.setup(levels.count() - 1, vec![Player::cpu(Difficulty::Hard); 2], 1)?;
    Ok(Setup { tick_limit: Some(15 * TICKS_PER_SECOND), ..setup })
}

/// What one player sends in a second, at a round trip of 100 ms and of none.
fn traffic(game: &'static Game) -> Result<Figure, Failure> {
    let setup = busy_match(game)?;
    let [value, baseline] = [50, 0].map(|one_way_ms| {
        let mut rehearsal =
            Rehearsal::new(&Games, setup.clone(), Faults { one_way_ms, ..Faults::default() });
        (0..15 * TICKS_PER_SECOND).for_each(|_| rehearsal.frame(|_, _| {}));
        let bytes = rehearsal.wire.borrow().bytes_sent[0];
        bytes as f64 / 1000.0 / rehearsal.now.as_secs_f64()
    });
    Ok(Figure {
        name: format!("traffic/{}", game.key),
        value,
        unit: "KB/s",
        baseline,
        baseline_is: "no latency",
    })
}

fn verify(game: &'static Game) -> Result<Figure, Failure> {
    let mut runner = Runner::local(&Games, busy_match(game)?)?;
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
