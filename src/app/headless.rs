//! Matches with no window: local ones at full speed, and online ones in real time.

use std::time::Duration;

use futures_timer::Delay;

use super::{Connection, Failure, Outputs, Start};
use crate::platform;
use crate::session::{NetError, RoomEvent, Runner, TickClock};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// With no player to ask, a silent peer is given up on after this.
const PATIENCE: Duration = Duration::from_secs(8);

pub async fn run_headless(start: Start, mut outputs: Outputs) -> Result<(), Failure> {
    let (runner, outcome) = match start {
        Start::Menu => (None, Ok(())),
        Start::Match(mut runner) => {
            let outcome = play_locally(&mut runner, &mut outputs);
            (Some(runner), outcome)
        }
        Start::Online(mut connection) => {
            let mut runner = None;
            let outcome = play_online(&mut connection, &mut runner, &mut outputs).await;
            connection.room.leave();
            while !connection.room.has_left() {
                Delay::new(POLL_INTERVAL).await;
                connection.update();
            }
            (runner, outcome)
        }
    };
    let Some(mut runner) = runner else { return outcome };
    // A match that failed still keeps its replay.
    outcome.and(outputs.finish(&mut runner))?;
    if runner.replay().end().is_none() {
        let ticks = runner.replay().ticks();
        return Err(format!(
            "The replay is cut short. It is sound up to tick {ticks}, and plays that far."
        )
        .into());
    }
    outputs.print_result(&runner);
    Ok(())
}

fn play_locally(runner: &mut Runner, outputs: &mut Outputs) -> Result<(), Failure> {
    if !runner.people().is_empty() && runner.setup().tick_limit.is_none() {
        return Err(
            "A human seat cannot move without a window. Seat the CPU, or give --ticks.".into()
        );
    }
    while runner.tick()? {
        outputs.record(runner)?;
    }
    Ok(())
}

async fn play_online(
    connection: &mut Connection,
    current: &mut Option<Box<Runner>>,
    outputs: &mut Outputs,
) -> Result<(), Failure> {
    let (mut clock, mut last_poll) = (TickClock::default(), connection.age());
    loop {
        let elapsed = connection.age() - last_poll;
        last_poll += elapsed;
        for event in connection.update() {
            let next = match event {
                RoomEvent::Opened { .. } => continue,
                _ if current.as_ref().is_some_and(|runner| runner.has_ended()) => return Ok(()),
                RoomEvent::Started(runner) => Some(runner),
                RoomEvent::BackToRoom => None,
                RoomEvent::GuestLost(cause) if current.is_none() => {
                    platform::warn(&format!("{cause} The room stays open."));
                    None
                }
                RoomEvent::GuestLost(cause) | RoomEvent::Closed(cause) => return Err(cause.into()),
            };
            if let Some(mut last) = std::mem::replace(current, next) {
                outputs.finish(&mut last)?;
            }
        }
        if let Some(runner) = current {
            for _ in 0..clock.ticks_due(elapsed, runner.pace()) {
                runner.tick()?;
            }
            connection.room.flush();
            outputs.record(runner)?;
            if runner.has_ended() {
                return Ok(());
            }
        }
        if connection.room.status().silence > PATIENCE {
            return Err(NetError::PeerSilent.into());
        }
        Delay::new(POLL_INTERVAL).await;
    }
}
