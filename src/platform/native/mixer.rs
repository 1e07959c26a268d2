//! Adds the sounds that are playing into one stereo stream.

use std::collections::VecDeque;
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use crate::platform::{Bus, Playing, SAMPLE_RATE};

const MAX_EFFECTS: usize = 32;
/// A stopped sound fades over 10 ms, as a cut would click.
const FADES_PER_SECOND: f32 = 100.0;
const CEILING: f32 = 0.95;
const LIMITER_RELEASE_SECONDS: f32 = 0.25;
/// The music's level under a fanfare, and how long it takes to fall and to rise.
const DUCKED: f32 = 0.1;
const DUCKING_SECONDS: [f32; 2] = [0.05, 0.6];

struct Voice {
    id: u32,
    samples: Arc<[f32]>,
    how: Playing,
    position: f64,
    level: f32,
    is_stopping: bool,
}

#[derive(Default)]
pub struct Music {
    pub frames: VecDeque<[f32; 2]>,
    pub ducked_seconds: f32,
    /// Between the first two frames.
    position: f32,
    level: f32,
}

#[derive(Default)]
pub struct Mixer {
    pub music: Music,
    /// The limiter's memory of the loudest recent sample.
    peak: f32,
    voices: Vec<Voice>,
    pub volumes: [f32; 2],
}

impl Mixer {
    pub fn play(&mut self, id: u32, samples: Arc<[f32]>, how: Playing) {
        if !samples.is_empty() && self.voices.len() < MAX_EFFECTS {
            self.voices.push(Voice {
                id,
                samples,
                how,
                position: 0.0,
                level: 1.0,
                is_stopping: false,
            });
        }
    }

    pub fn stop(&mut self, id: u32) {
        self.voices.iter_mut().for_each(|voice| voice.is_stopping |= voice.id == id);
    }

    /// For a new device, which should not play all that was missed without one.
    pub fn drop_effects(&mut self) {
        self.voices.clear();
    }

    /// `rate` is the device's, in frames a second.
    pub fn fill(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        frames.fill([0.0; 2]);
        self.music.add_to(frames, rate, self.volumes[Bus::Music as usize]);
        self.voices.retain_mut(|it| it.add_to(frames, rate, self.volumes[Bus::Effects as usize]));
        // Many sounds at once are turned down together, so their waves keep their shape.
        let kept = 1.0 - 1.0 / (LIMITER_RELEASE_SECONDS * rate as f32);
        for frame in frames {
            self.peak = (self.peak * kept).max(frame[0].abs()).max(frame[1].abs()).max(CEILING);
            *frame = frame.map(|sample| sample * CEILING / self.peak);
        }
    }
}

impl Music {
    fn add_to(&mut self, frames: &mut [[f32; 2]], rate: u32, volume: f32) {
        let goal = if self.ducked_seconds > 0.0 { DUCKED * volume } else { volume };
        let is_rising = goal > self.level;
        let ease = 1.0 / (DUCKING_SECONDS[usize::from(is_rising)] * rate as f32);
        self.ducked_seconds -= frames.len() as f32 / rate as f32;
        for frame in frames {
            while self.position >= 1.0 && self.frames.pop_front().is_some() {
                self.position -= 1.0;
            }
            let (Some(here), Some(next)) = (self.frames.front(), self.frames.get(1)) else {
                return;
            };
            self.level += (goal - self.level) * ease;
            for (sample, (here, next)) in frame.iter_mut().zip(here.iter().zip(next)) {
                *sample += (here + (next - here) * self.position) * self.level;
            }
            self.position += SAMPLE_RATE as f32 / rate as f32;
        }
        if self.level < 1e-6 {
            self.level = 0.0;
        }
    }
}

impl Voice {
    /// Returns whether there is more to play.
    fn add_to(&mut self, frames: &mut [[f32; 2]], rate: u32, volume: f32) -> bool {
        let (right, left) = ((self.how.pan + 1.0) * FRAC_PI_4).sin_cos();
        let length = self.samples.len();
        let stride = f64::from(self.how.pitch) * f64::from(SAMPLE_RATE) / f64::from(rate);
        for frame in frames {
            self.level -= if self.is_stopping { FADES_PER_SECOND / rate as f32 } else { 0.0 };
            let index = self.position as usize;
            if index >= length || self.level <= 0.0 {
                return false;
            }
            let (here, next) = (self.samples[index], self.samples[(index + 1) % length]);
            let sample = here + (next - here) * self.position.fract() as f32;
            let sample = sample * self.level * self.how.gain * volume;
            *frame = [frame[0] + sample * left, frame[1] + sample * right];
            self.position += stride;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 2,000 frames sound, on the left and on the right.
    fn audible(mixer: &mut Mixer) -> [usize; 2] {
        let mut frames = [[0.0; 2]; 2000];
        mixer.fill(&mut frames, SAMPLE_RATE);
        [0, 1].map(|side| frames.iter().filter(|frame| frame[side].abs() > 1e-4).count())
    }

    fn playing(how: Playing) -> Mixer {
        let mut mixer = Mixer { volumes: [1.0; 2], ..Mixer::default() };
        mixer.play(1, [0.5; 100].into(), how);
        mixer
    }

    #[test]
    fn an_effect_plays_once_at_its_pitch_and_side() {
        let mut mixer = playing(Playing { pitch: 2.0, pan: -1.0, ..Playing::default() });
        assert_eq!(audible(&mut mixer), [50, 0]);
        assert!(mixer.voices.is_empty());
    }

    #[test]
    fn a_sound_lasts_as_long_on_a_device_of_another_rate() {
        let mut frames = [[0.0; 2]; 400];
        playing(Playing::default()).fill(&mut frames, 2 * SAMPLE_RATE);
        assert_eq!(frames.iter().filter(|frame| frame[0] > 0.0).count(), 200);
    }

    #[test]
    fn a_stopped_sound_fades() {
        let mut mixer = Mixer { volumes: [1.0; 2], ..Mixer::default() };
        mixer.play(1, [0.5; 2000].into(), Playing::default());
        mixer.stop(1);
        assert!((430..=441).contains(&audible(&mut mixer)[0]));
    }

    fn wave(length: usize) -> impl Iterator<Item = f32> {
        (0..length).map(|index| 0.5 * (index as f32 * 0.02).sin())
    }

    #[test]
    fn blocks_of_music_join_smoothly_at_another_rate() {
        let mut mixer = Mixer { volumes: [1.0; 2], ..Mixer::default() };
        mixer.music.level = 1.0;
        let (music, mut heard) = (wave(10_000).collect::<Vec<_>>(), Vec::new());
        for block in music.chunks(1000) {
            mixer.music.frames.extend(block.iter().map(|&sample| [sample; 2]));
            let mut frames = [[0.0; 2]; 1080];
            mixer.fill(&mut frames, 48_000);
            heard.extend(frames.map(|frame| frame[0]));
        }
        for (index, sample) in heard.into_iter().enumerate() {
            let expected = 0.5 * (index as f32 * 0.02 * 44_100.0 / 48_000.0).sin();
            assert!((sample - expected).abs() < 1e-3, "{index}");
        }
    }

    #[test]
    fn music_gives_way_returns_and_follows_its_volume() {
        let mut mixer = Mixer { volumes: [1.0; 2], ..Mixer::default() };
        mixer.music.frames.extend(std::iter::repeat_n([0.5; 2], 7 * SAMPLE_RATE as usize));
        let after = |mixer: &mut Mixer, tenths| {
            let mut frames = [[0.0; 2]; 4410];
            (0..tenths).for_each(|_| mixer.fill(&mut frames, SAMPLE_RATE));
            frames[4409][0]
        };
        assert!(after(&mut mixer, 20) > 0.45);
        mixer.music.ducked_seconds = 1.0;
        assert!(after(&mut mixer, 3) < 0.06);
        assert!(after(&mut mixer, 30) > 0.45);
        mixer.volumes = [1.0, 0.0];
        assert!(after(&mut mixer, 5) < 1e-4);
    }

    #[test]
    fn the_most_sounds_that_can_play_at_once_do_not_clip() {
        let mut mixer = Mixer { volumes: [1.0; 2], ..Mixer::default() };
        mixer.music.frames.extend(wave(9000).map(|sample| [sample; 2]));
        (0..40).for_each(|id| mixer.play(id, wave(9000).collect(), Playing::default()));
        let mut frames = [[0.0; 2]; 8000];
        mixer.fill(&mut frames, SAMPLE_RATE);
        assert!(frames.iter().all(|frame| frame[0].abs() < 1.0));
        for (frame, sample) in frames.iter().zip(wave(8000)).skip(100) {
            assert!((frame[0] - 2.0 * CEILING * sample).abs() < 0.03);
        }
    }
}
