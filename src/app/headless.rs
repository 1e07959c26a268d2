//! Matches with no window: local ones at full speed, and online ones in real time. Nobody plays
//! them, so they touch neither progress nor the library.

use std::time::Duration;

use futures_timer::Delay;

use super::outputs::MatchOutput;
use super::{Connection, Failure, Outputs};
use crate::platform::{self, Disk};
use crate::session::{RoomEvent, Runner, TickClock};
use crate::sim::replay::Replay;

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// After this long without the other player, a line says so.
const NOTICEABLE: Duration = Duration::from_secs(6);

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

pub async fn play_online(
    mut connection: Connection,
    mut outputs: Outputs,
    disk: &Disk,
) -> Result<(), Failure> {
    let mut output = None;
    let mut outcome = play_a_round(&mut connection, &mut outputs, &mut output, disk).await;
    let current = connection.leave(outcome.as_ref().is_err_and(Failure::keeps_seat));
    while !connection.room.has_left() {
        Delay::new(POLL_INTERVAL).await;
        connection.update();
    }
    let last = outcome.as_mut().ok().and_then(Option::take).or(current).map(|runner| {
        let output = output.unwrap_or_else(|| outputs.begin_match(disk, &runner));
        (runner, output)
    });
    conclude(last, outcome.map(drop), outputs, disk).await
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

/// Plays until a match has ended. Returns it if the room has already handed it over.
async fn play_a_round(
    connection: &mut Connection,
    outputs: &mut Outputs,
    output: &mut Option<MatchOutput>,
    disk: &Disk,
) -> Result<Option<Runner>, Failure> {
    let (mut clock, mut is_waiting, mut has_played) = (TickClock::default(), false, false);
    loop {
        let before = connection.age();
        for event in connection.update() {
            match event {
                RoomEvent::Ended(runner) if runner.has_ended() => return Ok(Some(*runner)),
                RoomEvent::Ended(mut runner) => {
                    output
                        .take()
                        .unwrap_or_else(|| outputs.begin_match(disk, &runner))
                        .finish(&mut runner);
                }
                _ if connection.room.runner().is_some_and(|runner| runner.has_ended()) => {}
                RoomEvent::Started => has_played = true,
                RoomEvent::GuestLost(cause) if !has_played => {
                    platform::warn(&format!("{cause} The room stays open."))
                }
                RoomEvent::GuestLost(cause) | RoomEvent::Closed(cause) => return Err(cause.into()),
                RoomEvent::Opened { .. } | RoomEvent::Desync(_) | RoomEvent::Note(_) => {}
            }
        }
        let elapsed = connection.age() - before;
        if let Some(runner) = connection.room.runner() {
            for _ in 0..clock.ticks_due(elapsed, runner.pace()) {
                runner.tick()?;
            }
            output.get_or_insert_with(|| outputs.begin_match(disk, runner)).record(runner);
            outputs.check_recording()?;
            if runner.has_ended() {
                return Ok(None);
            }
        }
        connection.room.flush();
        let is_silent = connection.link.is_some() || has_played;
        let is_silent = is_silent && connection.room.status().silence > NOTICEABLE;
        if std::mem::replace(&mut is_waiting, is_silent) != is_silent {
            platform::warn(if is_silent {
                "Waiting for the other player, for up to 5 minutes…"
            } else {
                "The other player is back."
            });
        }
        disk.notices().for_each(|notice| platform::warn(&notice));
        Delay::new(POLL_INTERVAL).await;
    }
}
