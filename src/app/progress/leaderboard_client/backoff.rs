//! When to send next. The wait doubles with each failure in a row.

use std::time::Duration;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Backoff {
    pub now: Duration,
    pub failures: u32,
    next_try: Duration,
}

impl Backoff {
    pub fn is_due(&self) -> bool {
        self.now >= self.next_try
    }

    pub fn pause(&mut self, time: Duration) {
        self.next_try = self.now + time;
    }

    pub fn fail(&mut self) {
        self.pause(SLOWEST_RETRY.min(FIRST_RETRY * (1 << self.failures.min(8))));
        self.failures += 1;
    }

    pub fn reset(&mut self) {
        (self.next_try, self.failures) = (self.now, 0);
    }
}
