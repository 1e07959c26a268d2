//! Estimates the round-trip time to the peer from pings.

use std::time::Duration;

const PING_INTERVAL: Duration = Duration::from_millis(250);

pub struct RttEstimator {
    next_ping: Duration,
    /// Smoothed, so that the HUD can be read and one late packet changes nothing.
    round_trip: Option<Duration>,
}

impl RttEstimator {
    pub fn new(now: Duration) -> Self {
        Self { next_ping: now, round_trip: None }
    }

    /// The time to put in a ping, if one is due.
    pub fn ping_due(&mut self, now: Duration) -> Option<u32> {
        (now >= self.next_ping).then(|| {
            self.next_ping = now + PING_INTERVAL;
            now.as_millis() as u32
        })
    }

    /// The new estimate. A sample of a second or more is ignored, as it means that the peer was
    /// asleep.
    pub fn handle_pong(&mut self, sent_ms: u32, now: Duration) -> Option<Duration> {
        let sample = Duration::from_millis((now.as_millis() as u32).wrapping_sub(sent_ms).into());
        let smoothed = self.round_trip.map_or(sample, |old| (old * 7 + sample) / 8);
        (sample < Duration::from_secs(1)).then(|| *self.round_trip.insert(smoothed))
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }
}
