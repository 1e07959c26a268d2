//! Frame pacing: lowers the quality when frames run late, and sleeps while nothing moves.

use std::time::Duration;

use web_time::Instant;

use crate::platform;
use crate::stage::DrawStats;
use crate::stage::render::{Governor, Quality};

/// After an input there may be work that does not show yet, such as the search for a hint.
const WAKEFUL: Duration = Duration::from_secs(3);
/// No longer than a match's clock can catch up on in one frame.
const LONGEST_SLEEP: Duration = Duration::from_millis(450);
/// A gamepad sends no window event, so it is polled often enough to catch a tap.
const SLEEP_WITH_GAMEPAD: Duration = Duration::from_millis(40);
const FRAME: Duration = Duration::from_micros(16_667);

pub struct Pacing {
    governor: Governor,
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
        Self {
            governor: Governor::default(),
            last_frame: now,
            last_input: now,
            look: 0,
            has_slept: false,
        }
    }

    pub fn begin_frame(&mut self) -> FrameTime {
        let whole = self.last_frame.elapsed();
        self.last_frame += whole;
        let awake = if self.has_slept { whole.min(FRAME) } else { whole };
        FrameTime { asleep: whole - awake, awake }
    }

    /// For a frame that drew a scene.
    pub fn quality(&mut self, frame_time: FrameTime) -> Option<Quality> {
        (!self.has_slept).then(|| self.governor.after_frame(frame_time.awake))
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
        self.has_slept = is_still && may_idle && self.last_input.elapsed() > WAKEFUL;
        if self.has_slept {
            platform::idle(if has_gamepad { SLEEP_WITH_GAMEPAD } else { LONGEST_SLEEP });
        }
    }
}
