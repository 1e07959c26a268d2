//! Frame pacing: sleeps while nothing moves, or while nobody can see the window.

use std::time::Duration;

use web_time::Instant;

use crate::platform;
use crate::stage::DrawStats;

/// After an input there may be work that does not show yet, such as the search for a hint.
const WAKEFUL: Duration = Duration::from_secs(3);
/// No longer than a match's clock can catch up on in one frame.
const LONGEST_SLEEP: Duration = Duration::from_millis(450);
/// A gamepad sends no window event, so it is polled often enough to catch a tap.
const SLEEP_WITH_GAMEPAD: Duration = Duration::from_millis(40);
const FRAME: Duration = Duration::from_micros(16_667);

pub struct Pacing {
    last_frame: Instant,
    last_input: Instant,
    look: u64,
    has_slept: bool,
}

/// The time since the last frame began.
#[derive(Clone, Copy, Default)]
pub struct FrameTime {
    pub asleep: Duration,
    pub awake: Duration,
}

impl Pacing {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { last_frame: now, last_input: now, look: 0, has_slept: false }
    }

    pub fn begin_frame(&mut self) -> FrameTime {
        let whole = self.last_frame.elapsed();
        self.last_frame += whole;
        let awake = if self.has_slept { whole.min(FRAME) } else { whole };
        FrameTime { asleep: whole - awake, awake }
    }

    /// The last frame's length, unless a sleep was a part of it.
    pub fn whole_frame(&self, frame_time: FrameTime) -> Option<Duration> {
        (!self.has_slept).then_some(frame_time.awake)
    }

    /// Holds the next frame back, until an input or for a while, if this one changed nothing.
    pub fn end_frame(
        &mut self,
        drawn: DrawStats,
        has_input: bool,
        may_idle: bool,
        has_gamepad: bool,
    ) {
        if has_input {
            self.last_input = self.last_frame;
        }
        let is_still = std::mem::replace(&mut self.look, drawn.look) == drawn.look;
        let is_hidden = platform::is_minimised();
        self.has_slept =
            may_idle && (is_hidden || (is_still && self.last_input.elapsed() > WAKEFUL));
        if self.has_slept {
            let is_polled = has_gamepad && !is_hidden;
            platform::idle(if is_polled { SLEEP_WITH_GAMEPAD } else { LONGEST_SLEEP });
        } else if is_hidden {
            // A match goes on, with no display to set its pace.
            platform::idle(FRAME.saturating_sub(self.last_frame.elapsed()));
        }
    }
}
