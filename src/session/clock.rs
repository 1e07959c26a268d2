//! Turns frames of any length into ticks of one length.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// Time beyond this in one frame, as after a hidden tab, is dropped rather than caught up.
const MAX_GAP: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct TickClock {
    /// Time not yet played, in ticks.
    owed: f64,
}

impl TickClock {
    /// How many ticks to play now. A `pace` of 1 is real time.
    pub fn ticks_due(&mut self, elapsed: Duration, pace: f64) -> u32 {
        self.owed += elapsed.min(MAX_GAP).as_secs_f64() * pace * f64::from(TICKS_PER_SECOND);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far this frame lies between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_rate_shows_the_same_steady_time() {
        for rate in [30, 60, 144] {
            let (mut clock, mut ticks) = (TickClock::default(), 0);
            for frame in 1..=rate * 10 {
                ticks += clock.ticks_due(Duration::from_secs(1) / rate, 1.0);
                let shown = ticks as f32 + clock.blend();
                assert!((shown - (frame * 60) as f32 / rate as f32).abs() < 0.001, "{rate} Hz");
            }
        }
    }

    #[test]
    fn a_long_gap_is_not_played_in_a_rush() {
        assert_eq!(TickClock::default().ticks_due(Duration::from_secs(90), 1.0), 30);
    }
}
