//! Long replays of two-player Cube Burst, which is the hardest on them.

use super::games::burst::RestlessHand;
use crate::app::{Failure, Games};
use crate::bench::{self, FRAME_MS, Figure};
use crate::games;
use crate::games::burst::GAME;
use crate::session::{Runner, Timeline};
use crate::sim::replay::Replay;
use crate::sim::{Bot, Events, Input, Pad, Player, Seat, TICKS_PER_SECOND};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn recording(minutes: u32) -> Result<Vec<u8>, Failure> {
    let setup = GAME.built_in_levels().setup(0, vec![Player::default(); 2], 1)?;
    let (mut sim, mut replay) = (games::start(&setup)?, Replay::new(setup));
    let mut hands = Seat::PAIR.map(|seat| (RestlessHand::new(seat), Pad::new(seat)));
    for _ in 0..minutes * MINUTE {
        hands.iter_mut().for_each(|(hand, pad)| hand.play(sim.world(), pad));
        let inputs = Pad::next_inputs(hands.iter_mut().map(|(_, pad)| pad), sim.world());
        replay.play(inputs, &mut sim, &mut Events::default());
    }
    replay.finish(&sim);
    Ok(replay.to_bytes())
}

/// What the viewer does with a file, until every tick of it can be sought.
fn open(file: &[u8]) -> Result<(Timeline, Runner), Failure> {
    let replay = Replay::from_bytes(file)?;
    let mut timeline = Timeline::new(&Games, replay.clone(), GAME.look.highlight)?;
    while timeline.survey(MINUTE) {}
    Ok((timeline, Runner::replaying(&Games, replay)?))
}

pub fn figures() -> Result<Vec<Figure>, Failure> {
    let hour = recording(60)?;
    let (opening, opened) = bench::once(|| open(&hour));
    let (timeline, mut runner) = opened?;
    let mut rng = fastrand::Rng::with_seed(1);
    let seeks = (0..1000)
        .map(|_| bench::once(|| timeline.seek(&mut runner, rng.u32(..=timeline.length()))).0);
    let slowest = seeks.fold(0.0, f64::max);
    let [megabytes, tenfold] =
        [timeline, open(&recording(600)?)?.0].map(|it| it.bytes() as f64 / 1e6);
    let raw = f64::from(10 * MINUTE) * (2 * Input::BYTES) as f64 / 1e3;
    Ok(vec![
        Figure::new(
            "replay/ten-minutes",
            recording(10)?.len() as f64 / 1e3,
            "KB",
            (raw, "its raw inputs"),
        ),
        Figure::new("replay/open-an-hour", opening / 1e3, "s", (3600.0, "real time")),
        Figure::new("replay/slowest-seek", slowest, "ms", (FRAME_MS, "a frame")),
        Figure::new("replay/index-ten-hours", tenfold, "MB", (megabytes, "one hour")),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_minutes_of_restless_aiming_take_under_100_kb() {
        let file = recording(10).unwrap();
        assert!(file.len() < 100_000, "{} bytes", file.len());
        let (timeline, _) = open(&file).unwrap();
        assert_eq!(timeline.surveyed(), 10 * MINUTE);
        assert!(timeline.marks(Seat::Second).len() > 100, "the hands hit nothing");
    }
}
