//! Matches with no window: local ones at full speed, and online ones in real time. Nobody plays
//! them, so they touch neither progress nor the library.

mod online;

pub use self::online::play_online;
use super::outputs::MatchOutput;
use super::{Failure, Outputs};
use crate::platform::{self, Disk};
use crate::session::Runner;
use crate::sim::replay::Replay;

pub async fn play_local(
    mut runner: Runner,
    mut outputs: Outputs,
    disk: &Disk,
) -> Result<(), Failure> {
    if !runner.people().is_empty() && runner.setup().tick_limit.is_none() {
        return Err(
            "A human seat cannot move without a window. Seat the CPU, or give --ticks.".into()
        );
    }
    let mut output = outputs.begin_match(disk, &runner);
    let mut play = || {
        while runner.tick()? {
            output.record(&runner);
            outputs.check_recording()?;
        }
        Ok(())
    };
    let outcome = play();
    conclude(Some((runner, output)), outcome, outputs, disk).await
}

/// A match that failed still keeps its replay.
async fn conclude(
    mut last: Option<(Runner, MatchOutput)>,
    outcome: Result<(), Failure>,
    mut outputs: Outputs,
    disk: &Disk,
) -> Result<(), Failure> {
    last.iter_mut().for_each(|(runner, output)| output.finish(runner));
    disk.run(|_| ()).await;
    disk.notices().for_each(|notice| platform::warn(&notice));
    outcome.and(outputs.check_recording())?;
    let Some((runner, mut output)) = last else { return Ok(()) };
    if runner.replay().end().is_none() {
        let ticks = runner.replay().ticks();
        return Err(format!(
            "The replay is cut short. It is sound up to tick {ticks}, and plays that far."
        )
        .into());
    }
    for recovery in runner.replay().recoveries().iter().filter(|_| runner.is_replaying()) {
        let tick = recovery.tick;
        platform::warn(&format!("The players recovered from a desync at tick {tick}."));
    }
    if runner.replay().is_at_limit() && !(runner.is_replaying() && runner.confirmed().is_finished())
    {
        platform::warn(Replay::LIMIT_NOTICE);
    }
    output.print_result(&runner);
    Ok(())
}
