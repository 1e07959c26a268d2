//! Whether the peer is there, and how far away.

use std::time::Duration;

const PING_INTERVAL: Duration = Duration::from_millis(250);

pub struct Pulse {
    last_heard: Duration,
    next_ping: Duration,
    /// Smoothed, so that the HUD can be read and one late packet changes nothing.
    round_trip: Option<Duration>,
}

impl Pulse {
    pub fn new(now: Duration) -> Self {
        Self { last_heard: now, next_ping: now, round_trip: None }
    }

    pub fn hear(&mut self, now: Duration) {
        self.last_heard = now;
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_heard)
    }

    /// The time to put in a ping, if one is due.
    pub fn ping_due(&mut self, now: Duration) -> Option<u32> {
        (now >= self.next_ping).then(|| {
            self.next_ping = now + PING_INTERVAL;
            now.as_millis() as u32
        })
    }

    pub fn hear_pong(&mut self, sent_ms: u32, now: Duration) {
        let sample = Duration::from_millis((now.as_millis() as u32).wrapping_sub(sent_ms).into());
        // A longer one measured a sleeping peer, not the network.
        if sample < Duration::from_secs(1) {
            self.round_trip = Some(self.round_trip.map_or(sample, |old| (old * 7 + sample) / 8));
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }
}
