//! The one packet of a match in play: a peer's latest inputs, and how far it has got.
//!
//! It repeats every input that has not been acknowledged, so no packet is ever sent again. Each is
//! stored as a change from the one before, which takes two bytes for a moving aim and none at rest.

use serde::{Deserialize, Serialize};

use crate::sim::{Held, Input};

/// Frames count from the start of the session. The `i16`s count from `frame`, to take one byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputPacket {
    /// So that a late packet cannot reach the next session.
    pub session: u16,
    /// The frame that the sender is about to play.
    pub frame: u32,
    /// How many frames of the receiver's inputs it has.
    pub received: i16,
    /// How many frames it has made final. Only the host's word counts.
    pub confirmed: i16,
    /// By how many frames it was ahead of the last packet that it got.
    pub advantage: Option<i8>,
    pub first: i16,
    pub count: u8,
    /// For each of the sender's seats, `count` inputs from frame `first`.
    pub seats: Vec<Vec<Run>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Run {
    Same(u8),
    /// For each frame, how far the axes move.
    Moves(Vec<[i8; 2]>),
    Held(Held),
    Whole(Input),
}

/// At most 255 `inputs`, which follow `last`.
pub fn pack(mut last: Input, inputs: impl Iterator<Item = Input>) -> Vec<Run> {
    let mut runs = Vec::new();
    for input in inputs {
        let before = std::mem::replace(&mut last, input);
        let [x, y] = [0, 1]
            .map(|axis| i8::try_from(input.held.axes[axis].wrapping_sub(before.held.axes[axis])));
        match (&mut runs[..], x, y) {
            _ if before.holding(input.held) != input => runs.push(Run::Whole(input)),
            (_, Err(_), _) | (_, _, Err(_)) => runs.push(Run::Held(input.held)),
            _ if before.held.buttons != input.held.buttons => runs.push(Run::Held(input.held)),
            ([.., Run::Same(count)], Ok(0), Ok(0)) => *count += 1,
            (_, Ok(0), Ok(0)) => runs.push(Run::Same(1)),
            ([.., Run::Moves(moves)], Ok(x), Ok(y)) => moves.push([x, y]),
            // A hand that is read at 30 frames a second moves in every other tick.
            ([.., Run::Moves(moves), Run::Same(1)], Ok(x), Ok(y)) => {
                moves.extend([[0, 0], [x, y]]);
                runs.pop();
            }
            (_, Ok(x), Ok(y)) => runs.push(Run::Moves(vec![[x, y]])),
        }
    }
    runs
}

/// `None` unless the runs hold exactly `count` inputs.
pub fn unpack(mut last: Input, runs: &[Run], count: u8) -> Option<Vec<Input>> {
    let mut inputs = Vec::new();
    for run in runs {
        match run {
            Run::Same(repeats) => inputs.extend((0..*repeats).map(|_| last)),
            Run::Moves(moves) => inputs.extend(moves.iter().map(|step| {
                last.held.axes =
                    [0, 1].map(|axis| last.held.axes[axis].wrapping_add(step[axis].into()));
                last
            })),
            Run::Held(held) => inputs.push(last.holding(*held)),
            Run::Whole(input) => inputs.push(*input),
        }
        last = *inputs.last().filter(|_| inputs.len() <= usize::from(count))?;
    }
    (inputs.len() == usize::from(count)).then_some(inputs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Pad, Seat, World, codec};

    #[test]
    fn any_inputs_come_back_and_a_moving_aim_takes_two_bytes_a_frame() {
        let (mut rng, mut pad) = (fastrand::Rng::with_seed(1), Pad::new(Seat::First));
        let mut aim = [0_i16; 2];
        for _ in 0..500 {
            let count = rng.u8(..);
            let inputs = (0..=count).map(|_| {
                match rng.u8(..20) {
                    0 => pad.hold(rng.u8(..)),
                    1 => aim = [rng.i16(..), rng.i16(..)],
                    2 => pad = Pad::new(Seat::First),
                    3 => pad.send(rng.u16(..)),
                    4..12 => aim = aim.map(|axis| axis.wrapping_add(rng.i16(-140..140))),
                    _ => {}
                }
                pad.aim(aim);
                pad.next_input(&World::new(0))
            });
            let inputs: Vec<_> = inputs.collect();
            let runs = pack(inputs[0], inputs[1..].iter().copied());
            assert_eq!(unpack(inputs[0], &runs, count).unwrap(), inputs[1..]);
            assert_eq!(unpack(inputs[0], &runs, count.wrapping_add(1)), None);
        }
        let sweep =
            (1..=20).map(|x| Input::default().holding(Held { axes: [x * 30, x], buttons: 0 }));
        assert_eq!(codec::encode(&pack(Input::default(), sweep)).len(), 3 + 2 * 20);
    }
}
