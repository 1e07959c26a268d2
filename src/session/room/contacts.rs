//! The peers that can be reached: how long each has been silent, and its round-trip time.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::session::link::{PathStatus, Peer};

const PING_INTERVAL: Duration = Duration::from_millis(250);
/// So that a flood of pings cannot make us flood the relay.
const PONG_INTERVAL: Duration = Duration::from_millis(100);
/// A longer round trip means that the peer was asleep.
const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Contact {
    pub path: PathStatus,
    pub last_heard: Duration,
    /// Smoothed, so that the HUD can be read and one late packet changes nothing.
    pub round_trip: Option<Duration>,
    next_ping: Duration,
    next_pong: Duration,
    /// An answer can come by both paths, and only the first counts.
    last_answered_ms: u32,
}

impl Contact {
    /// The time to put in a ping, if one is due.
    pub fn ping_due(&mut self, now: Duration) -> Option<u32> {
        is_due(&mut self.next_ping, now, PING_INTERVAL).then_some(now.as_millis() as u32)
    }

    pub fn may_pong(&mut self, now: Duration) -> bool {
        is_due(&mut self.next_pong, now, PONG_INTERVAL)
    }

    pub fn handle_pong(&mut self, sent_ms: u32, now: Duration) {
        let sample = Duration::from_millis((now.as_millis() as u32).wrapping_sub(sent_ms).into());
        if sample < LONGEST_ROUND_TRIP && sent_ms > self.last_answered_ms {
            self.last_answered_ms = sent_ms;
            self.round_trip = Some(self.round_trip.map_or(sample, |old| (old * 7 + sample) / 8));
        }
    }
}

/// Whether `next` has come. If so, it moves on.
pub fn is_due(next: &mut Duration, now: Duration, interval: Duration) -> bool {
    (now >= *next).then(|| *next = now + interval).is_some()
}

pub type Contacts = BTreeMap<Peer, Contact>;
