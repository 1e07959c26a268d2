//! Matches with no window: local ones at full speed, and online ones in real time.

use std::time::Duration;

use futures_timer::Delay;

use super::{Connection, Failure, Outputs, Start};
use crate::platform::{self, Store};
use crate::session::{RoomEvent, Runner, TickClock};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A wait that is worth a line.
const NOTICEABLE: Duration = Duration::from_secs(6);

pub async fn run_headless(
    start: Start,
    mut outputs: Outputs,
    mut store: Store,
) -> Result<(), Failure> {
    let (runner, outcome) = match start {
        Start::Menu => (None, Ok(())),
        Start::Match(mut runner) => {
            let outcome = play_locally(&mut runner, &mut outputs, &mut store);
            (Some(*runner), outcome)
        }
        Start::Online(mut connection) => {
            let outcome = play_online(&mut connection, &mut outputs, &mut store).await;
            let current =
                connection.leave(&mut store, outcome.as_ref().is_err_and(Failure::keeps_seat));
            while !connection.room.has_left() {
                Delay::new(POLL_INTERVAL).await;
                connection.update(&mut store);
            }
            match outcome {
                Ok(ended) => (ended.or(current), Ok(())),
                Err(failure) => (current, Err(failure)),
            }
        }
    };
    let Some(mut runner) = runner else { return outcome };
    // A match that failed still keeps its replay.
    let outcome = outcome.and(outputs.finish(&mut store, &mut runner));
    store.take_notices().iter().for_each(|notice| platform::warn(notice));
    outcome?;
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
    outputs.print_result(&runner);
    Ok(())
}

fn play_locally(
    runner: &mut Runner,
    outputs: &mut Outputs,
    store: &mut Store,
) -> Result<(), Failure> {
    if !runner.people().is_empty() && runner.setup().tick_limit.is_none() {
        return Err(
            "A human seat cannot move without a window. Seat the CPU, or give --ticks.".into()
        );
    }
    while runner.tick()? {
        outputs.record(store, runner)?;
    }
    Ok(())
}

/// Plays until a match has ended. Returns it if the room has already handed it over.
async fn play_online(
    connection: &mut Connection,
    outputs: &mut Outputs,
    store: &mut Store,
) -> Result<Option<Runner>, Failure> {
    let (mut clock, mut is_waiting, mut has_played) = (TickClock::default(), false, false);
    loop {
        let before = connection.age();
        for event in connection.update(store) {
            match event {
                RoomEvent::Ended(runner) if runner.has_ended() => return Ok(Some(*runner)),
                RoomEvent::Ended(mut runner) => outputs.finish(store, &mut runner)?,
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
            outputs.record(store, runner)?;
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
        store.take_notices().iter().for_each(|notice| platform::warn(notice));
        Delay::new(POLL_INTERVAL).await;
    }
}
