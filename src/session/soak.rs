//! One seeded match under every fault that the simulated network has.

use std::time::Duration;

use super::link::simulated::Faults;
use super::net_simulation::NetSimulation;
use super::{Catalog, Runner};
use crate::sim::Setup;
use crate::sim::replay::End;

/// In simulated time, far more than a match with all its outages takes.
const DEADLINE_PER_TICK: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub struct SoakTally {
    pub ticks: u64,
    pub rollbacks: u64,
    pub outages: u64,
    pub rejoins: u64,
}

pub struct SoakFailure {
    pub cause: String,
    /// The last packets. ggrs reads the real clock, so the seed alone may not reproduce a failure.
    pub trace: String,
}

/// `setup` has two CPU seats and a tick limit. Its seed also fixes the faults.
pub fn soak_match(
    catalog: &'static dyn Catalog,
    setup: Setup,
    tally: &mut SoakTally,
) -> Result<(), SoakFailure> {
    let mut rng = fastrand::Rng::with_seed(setup.seed);
    let one_way_ms = rng.u64(..=150);
    let jitter_ms = rng.u64(..=60).min(one_way_ms);
    let faults = Faults {
        one_way_ms: one_way_ms - jitter_ms,
        jitter_ms,
        loss_percent: rng.u8(..=20),
        duplicate_percent: rng.u8(..=10),
    };
    let deadline = DEADLINE_PER_TICK * (setup.tick_limit.unwrap_or_default() + 600);
    let mut simulation = NetSimulation::new(catalog, setup, faults);
    simulation.sides[1].speed = 0.99 + 0.02 * rng.f64();
    let (watcher_comes, mut reconnect_at) = (Duration::from_millis(rng.u64(..10_000)), None);
    let mut has_watcher = false;

    while simulation.now < deadline
        && !(0..3).all(|side| simulation.runner(side).is_some_and(|runner| runner.has_ended()))
    {
        let (now, gap) = (simulation.now, Duration::from_millis(rng.u64(100..3000)));
        let is_calm =
            reconnect_at.is_none() && (0..2).all(|side| simulation.runner(side).is_some());
        match rng.u32(..2000) {
            _ if reconnect_at.take_if(|at| now >= *at).is_some() => {
                simulation.wire.borrow_mut().reconnect()
            }
            _ if !has_watcher && is_calm && now > watcher_comes => {
                has_watcher = true;
                simulation.wire.borrow_mut().add_watcher();
            }
            0..3 => {
                tally.outages += 1;
                simulation.wire.borrow_mut().down_until = now + gap;
            }
            fault @ 3..6 if is_calm => {
                match (fault as usize).checked_sub(4) {
                    Some(side) => {
                        tally.rollbacks += simulation
                            .runner(side)
                            .map_or(0, |runner| u64::from(runner.stats().rollbacks));
                        simulation.crash(side);
                    }
                    None => simulation.wire.borrow_mut().disconnect(),
                }
                (reconnect_at, has_watcher) = (Some(now + gap), false);
                tally.rejoins += 1;
            }
            _ => {}
        }
        simulation.frame(|_, _| {});
    }
    check_results(catalog, &mut simulation, tally)
        .map_err(|cause| SoakFailure { cause, trace: simulation.wire.borrow().trace() })
}

/// Both players and the spectator must end where a straight run of the confirmed inputs does.
fn check_results(
    catalog: &dyn Catalog,
    simulation: &mut NetSimulation,
    tally: &mut SoakTally,
) -> Result<(), String> {
    let mut ends = Vec::new();
    for (index, side) in simulation.sides.iter_mut().enumerate() {
        if let Some(trouble) =
            side.troubles.first().or(side.desyncs.first().map(|report| &report.first_difference))
        {
            return Err(format!("side {index}: {trouble}"));
        }
        let runner = side
            .room
            .runner()
            .filter(|runner| runner.has_ended())
            .ok_or(format!("side {index} did not finish"))?;
        runner.stop();
        let mut straight = Runner::replaying(catalog, runner.replay().clone())
            .map_err(|error| error.to_string())?;
        while straight.tick().map_err(|error| format!("side {index}: {error}"))? {}
        ends.extend([End::of(runner.confirmed()), End::of(straight.confirmed())]);
        tally.rollbacks += u64::from(runner.stats().rollbacks);
    }
    tally.ticks += u64::from(ends[0].ticks);
    if ends.iter().all(|end| *end == ends[0]) {
        Ok(())
    } else {
        Err(format!("the ends differ: {ends:?}"))
    }
}
