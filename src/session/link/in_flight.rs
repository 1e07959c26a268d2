//! What is on its way by WebRTC, so that we send no more than it will carry at once.
//!
//! Even an unreliable data channel is SCTP, which has a congestion window. After a timeout that is
//! one packet's worth, and whatever does not fit waits in a queue, where it goes stale.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// A little under SCTP's smallest window.
const MAX_BYTES: usize = 1100;
/// Fewer than a [`Stamp`] has numbers.
const MAX_FRAMES: usize = 200;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stamp {
    /// Counts the sender's frames by WebRTC.
    pub number: u8,
    /// The number of the last frame that reached the sender by WebRTC.
    pub heard: u8,
}

#[derive(Default)]
pub struct InFlight {
    /// The number and size of each frame, oldest first.
    frames: VecDeque<(u8, usize)>,
    last_number: u8,
}

impl InFlight {
    pub fn next_number(&self) -> u8 {
        self.last_number.wrapping_add(1)
    }

    pub fn has_room_for(&self, bytes: usize) -> bool {
        self.frames.is_empty()
            || self.frames.iter().map(|(_, size)| size).sum::<usize>() + bytes <= MAX_BYTES
    }

    pub fn add(&mut self, bytes: usize) {
        self.last_number = self.next_number();
        self.frames.push_back((self.last_number, bytes));
        self.frames.drain(..self.frames.len().saturating_sub(MAX_FRAMES));
    }

    /// That frame has arrived, so those before it have too, or are lost. Returns whether this is news.
    pub fn acknowledge(&mut self, heard: u8) -> bool {
        let place = self.frames.iter().position(|&(number, _)| number == heard);
        place.map(|place| self.frames.drain(..=place)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_more_fits_until_something_later_has_arrived() {
        let mut in_flight = InFlight::default();
        for round in 0..100 {
            let first = in_flight.next_number();
            (0..11).for_each(|_| in_flight.add(100));
            assert!(!in_flight.has_room_for(1), "{round}");
            assert!(in_flight.acknowledge(first.wrapping_add(2)) && !in_flight.acknowledge(first));
            assert!(in_flight.has_room_for(300) && !in_flight.has_room_for(301));
            in_flight.acknowledge(first.wrapping_add(10));
        }
    }
}
