//! When to try again. The wait doubles with each failure in a row.

use std::time::Duration;

pub struct Backoff {
    pub now: Duration,
    pub failures: u32,
    next_try: Duration,
    first_wait: Duration,
    longest_wait: Duration,
}

impl Backoff {
    pub fn new(first_wait: Duration, longest_wait: Duration) -> Self {
        let (now, failures, next_try) = Default::default();
        Self { now, failures, next_try, first_wait, longest_wait }
    }

    pub fn is_due(&self) -> bool {
        self.now >= self.next_try
    }

    pub fn pause(&mut self, time: Duration) {
        self.next_try = self.now + time;
    }

    pub fn fail(&mut self) {
        self.pause(self.longest_wait.min(self.first_wait * (1 << self.failures.min(8))));
        self.failures += 1;
    }

    pub fn reset(&mut self) {
        (self.next_try, self.failures) = (self.now, 0);
    }
}

#[test]
fn the_wait_doubles_up_to_the_longest_and_a_reset_starts_it_afresh() {
    let mut backoff = Backoff::new(Duration::from_secs(2), Duration::from_secs(10));
    let wait = |backoff: &mut Backoff| {
        backoff.fail();
        (backoff.next_try - backoff.now).as_secs()
    };
    assert_eq!([(); 5].map(|()| wait(&mut backoff)), [2, 4, 8, 10, 10]);
    assert!(!backoff.is_due());
    backoff.reset();
    assert!(backoff.is_due());
    assert_eq!(wait(&mut backoff), 2);
}
