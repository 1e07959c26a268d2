//! The benchmarks that every game gets.

use crate::app::{Failure, Games};
use crate::bench::{self, Figure};
use crate::games::Game;
use crate::session::Runner;
use crate::session::link::simulated::Faults;
use crate::session::net_simulation::NetSimulation;
use crate::sim::{Events, TICKS_PER_SECOND};

/// What one player sends in a second, at a round trip of 100 ms and of none.
pub fn traffic(game: &'static Game) -> Result<Figure, Failure> {
    let setup = game.busy_match();
    let [value, baseline] = [50, 0].map(|one_way_ms| {
        let mut simulation =
            NetSimulation::new(&Games, setup.clone(), Faults { one_way_ms, ..Faults::default() });
        (0..15 * TICKS_PER_SECOND).for_each(|_| simulation.frame(|_, _| {}));
        let bytes = simulation.wire.borrow().bytes_sent[0];
        bytes as f64 / 1000.0 / simulation.now.as_secs_f64()
    });
    Ok(Figure {
        name: format!("traffic/{}", game.key),
        value,
        unit: "KB/s",
        baseline,
        baseline_is: "no latency",
    })
}

pub fn verify(game: &'static Game) -> Result<Figure, Failure> {
    let mut runner = Runner::local(&Games, game.busy_match())?;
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

/// From the first tick with a event among those with the most entities.
pub fn rollback(game: &'static Game) -> Result<Figure, Failure> {
    let mut runner = Runner::local(&Games, game.busy_match())?;
    let mut busiest = (0, 0);
    while runner.tick()? {
        let world = runner.confirmed().world();
        if !runner.events().is_empty() && world.ecs.len() > busiest.0 {
            busiest = (world.ecs.len(), world.tick() - 1);
        }
    }
    let (replay, mut sim) = (runner.replay(), crate::games::start(runner.setup())?);
    let inputs_at = |tick| replay.inputs_from(tick).first().copied().unwrap_or_default();
    (0..busiest.1).for_each(|tick| sim.step(&inputs_at(tick), &mut Events::default()));
    Ok(bench::rollback(
        game.key,
        sim,
        &std::array::from_fn(|later| inputs_at(busiest.1 + later as u32)),
    ))
}
