//! The benchmarks that every game gets.

use crate::app::{Failure, Games};
use crate::bench::{self, FRAME_MS, Figure, milliseconds};
use crate::games::{Game, cake};
use crate::session::Runner;
use crate::session::link::simulated::Faults;
use crate::session::net_simulation::NetSimulation;
use crate::sim::{Difficulty, Events, Inputs, Player, Setup, Sim, Snapshot, TICKS_PER_SECOND};

/// Fifteen seconds of two strong CPUs on the last map, or else the last level that is no special.
pub fn busy_match(game: &'static Game) -> Setup {
    let levels = game.built_in_levels();
    let count = if game.key == cake::GAME.key { cake::progress::LEVELS } else { levels.count() };
    let last = game.maps.as_ref().map_or(count, |maps| maps.levels.end) - 1;
    let setup = levels.setup(last, vec![Player::cpu(Difficulty::Hard); 2], 1);
    Setup { tick_limit: Some(15 * TICKS_PER_SECOND), ..setup.expect("there is a last level") }
}

/// What one player sends to one peer in a second, at a round trip of 300 ms and of none.
pub fn traffic(game: &'static Game) -> Result<Figure, Failure> {
    let setup = busy_match(game);
    let [value, baseline] = [150, 0].map(|one_way_ms| {
        let mut simulation =
            NetSimulation::new(&Games, setup.clone(), Faults { one_way_ms, ..Faults::default() });
        (0..15 * TICKS_PER_SECOND).for_each(|_| simulation.frame(|_, _| {}));
        let bytes = simulation.wire.borrow().bytes_sent(0, 1);
        bytes as f64 / 1000.0 / simulation.now.as_secs_f64()
    });
    Ok(Figure::new(format!("traffic/{}", game.key), value, "KB/s", (baseline, "no latency")))
}

pub fn verify(game: &'static Game) -> Result<Figure, Failure> {
    let mut runner = Runner::local(&Games, busy_match(game))?;
    while runner.tick()? {}
    let replay = runner.replay();
    let value = milliseconds(|| -> Result<(), Failure> {
        let mut again = Runner::replaying(&Games, replay.clone())?;
        while again.tick()? {}
        Ok(())
    });
    let baseline = f64::from(replay.ticks()) * 1000.0 / f64::from(TICKS_PER_SECOND);
    Ok(Figure::new(format!("verify/{}", game.key), value, "ms", (baseline, "real time")))
}

/// From the first tick with an event among those with the most entities.
pub fn rollback(game: &'static Game) -> Result<Figure, Failure> {
    let mut runner = Runner::local(&Games, busy_match(game))?;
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
    Ok(rollback_from(game, sim, &std::array::from_fn(|later| inputs_at(busiest.1 + later as u32))))
}

/// Goes back to the world in `sim`, and plays 8 ticks, each with its save and checksum.
pub fn rollback_from(game: &Game, mut sim: Sim, inputs: &[Inputs; 8]) -> Figure {
    let start = sim.snapshot();
    let (mut saves, mut events) = (<[Snapshot; 8]>::default(), Events::default());
    let ours = milliseconds(|| {
        sim.restore(&start);
        for (inputs, save) in inputs.iter().zip(&mut saves) {
            sim.step(inputs, &mut events);
            sim.save(save);
        }
        events.drain().count()
    });
    let theirs = bench::games::row_serde(game).map(|row_serde| {
        sim.restore(&start);
        let (start, _) = row_serde.save(sim.world());
        let time = milliseconds(|| {
            *sim.world_mut() = row_serde.restore(&start);
            for inputs in inputs {
                sim.step(inputs, &mut events);
                std::hint::black_box(row_serde.save(sim.world()));
            }
            events.drain().count()
        });
        (time, "hecs's row serde")
    });
    Figure::new(
        format!("rollback/{}", game.key),
        ours,
        "ms",
        theirs.unwrap_or((FRAME_MS, "a frame")),
    )
}
