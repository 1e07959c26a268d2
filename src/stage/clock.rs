//! Ticks as people read time.

use std::fmt::{self, Display};

use crate::sim::TICKS_PER_SECOND;

/// Like 1:05, or 2:01:05.
pub fn clock(ticks: u32) -> impl Display + Copy {
    Clock { seconds: ticks / TICKS_PER_SECOND }
}

#[derive(Clone, Copy)]
struct Clock {
    seconds: u32,
}

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.seconds / 3600, self.seconds / 60 % 60, self.seconds % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hours_show_only_when_there_are_any() {
        let read = |seconds| clock(seconds * TICKS_PER_SECOND).to_string();
        assert_eq!([read(65), read(3599), read(7265)], ["1:05", "59:59", "2:01:05"]);
    }
}
