//! How much the renderer spends on looks, and stepping that down when frames run late.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Soft shadows and smooth edges
    #[default]
    High,
    /// Hard shadows, and no smoothing
    Medium,
    /// No shadows, and half the resolution
    Low,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::High, Self::Medium, Self::Low];

    pub fn has_smooth_edges(self) -> bool {
        self == Self::High
    }

    /// `texel` is how many pixels one of the shadow map takes at most. Steps that small need little
    /// smoothing.
    pub(super) fn shadow_taps(self, texel: f32) -> u8 {
        match self {
            Self::High if texel > 1.4 => 9,
            Self::High => 2,
            Self::Medium => 1,
            Self::Low => 0,
        }
    }
}

/// Under 42 frames a second.
const LATE: Duration = Duration::from_millis(24);
/// The quality changes only after this much time and this many frames, so one hitch changes
/// nothing.
const WINDOW: Duration = Duration::from_secs(2);
const LEAST_FRAMES: usize = 8;

/// Picks the quality from frame times, when the player has not chosen one.
pub struct Governor {
    quality: Quality,
    frames: Vec<Duration>,
    /// The quality that it began with, and its median frame time once that has proved too slow.
    first: Option<(Quality, Duration)>,
    is_settled: bool,
}

impl Governor {
    pub fn starting_at(quality: Quality) -> Self {
        Self { quality, frames: Vec::new(), first: None, is_settled: false }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Takes the length of a frame that drew a scene, and returns the quality for the next.
    pub fn after_frame(&mut self, length: Duration) -> Quality {
        if self.is_settled {
            return self.quality;
        }
        self.frames.push(length);
        if self.frames.len() >= LEAST_FRAMES && self.frames.iter().sum::<Duration>() >= WINDOW {
            self.frames.sort_unstable();
            self.adjust(self.frames[self.frames.len() / 2]);
            self.frames.clear();
        }
        self.quality
    }

    fn adjust(&mut self, median: Duration) {
        if median <= LATE {
            return;
        }
        let (first, first_median) = *self.first.get_or_insert((self.quality, median));
        (self.quality, self.is_settled) = match self.quality {
            Quality::High => (Quality::Medium, false),
            Quality::Medium => (Quality::Low, false),
            // Lower quality did not help, so the display limits the frame rate, as on a phone
            // saving power.
            Quality::Low if median > first_median.mul_f32(0.9) => (first, true),
            Quality::Low => (Quality::Low, true),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where it ends up on a machine whose frames take so many milliseconds at each quality.
    fn settles_on(milliseconds: [u64; 3]) -> Quality {
        settles_from(Quality::High, milliseconds)
    }

    fn settles_from(mut quality: Quality, milliseconds: [u64; 3]) -> Quality {
        let mut governor = Governor::starting_at(quality);
        for frame in 0..2000 {
            let hitch = if frame % 100 == 0 { 900 } else { 0 };
            quality =
                governor.after_frame(Duration::from_millis(milliseconds[quality as usize] + hitch));
        }
        quality
    }

    #[test]
    fn it_steps_down_as_far_as_helps_and_no_further() {
        assert_eq!(settles_on([17, 17, 17]), Quality::High);
        assert_eq!(settles_on([33, 17, 17]), Quality::Medium);
        assert_eq!(settles_on([160, 90, 40]), Quality::Low);
        assert_eq!(settles_on([33, 33, 33]), Quality::High);
        assert_eq!(settles_from(Quality::Low, [160, 90, 40]), Quality::Low);
        assert_eq!(settles_from(Quality::Medium, [60, 33, 33]), Quality::Medium);
    }
}
