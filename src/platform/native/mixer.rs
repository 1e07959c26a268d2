//! Adds the sounds that are playing into one stereo stream.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use crate::platform::{Bus, Playing, SAMPLE_RATE};

const MAX_EFFECTS: usize = 32;
/// A stopped sound fades over 10 ms, as a cut would click.
const FADES_PER_SECOND: f32 = 100.0;

struct Voice {
    id: u32,
    samples: Arc<[f32]>,
    how: Playing,
    position: f64,
    level: f32,
    is_stopping: bool,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    pub volumes: [f32; 2],
}

impl Mixer {
    pub fn play(&mut self, id: u32, samples: Arc<[f32]>, how: Playing) {
        if !samples.is_empty() && (how.bus == Bus::Music || self.voices.len() < MAX_EFFECTS) {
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
        self.voices.retain(|voice| voice.how.bus == Bus::Music && !voice.is_stopping);
    }

    /// `rate` is the device's, in frames a second.
    pub fn fill(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        frames.fill([0.0; 2]);
        self.voices
            .retain_mut(|voice| voice.add_to(frames, rate, self.volumes[voice.how.bus as usize]));
        // Soft clipping, so that many sounds at once do not crackle.
        frames.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.tanh());
    }
}

impl Voice {
    /// Returns whether there is more to play.
    fn add_to(&mut self, frames: &mut [[f32; 2]], rate: u32, volume: f32) -> bool {
        let (right, left) = ((self.how.pan + 1.0) * FRAC_PI_4).sin_cos();
        let length = self.samples.len();
        let stride = f64::from(self.how.pitch) * f64::from(SAMPLE_RATE) / f64::from(rate);
        for frame in frames {
            if self.how.bus == Bus::Music {
                self.position %= length as f64;
            }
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
    fn music_loops_follows_its_volume_and_fades_when_stopped() {
        let mut mixer = playing(Playing { bus: Bus::Music, ..Playing::default() });
        assert_eq!(audible(&mut mixer), [2000; 2]);
        mixer.volumes = [1.0, 0.0];
        assert_eq!(audible(&mut mixer), [0; 2]);
        mixer.volumes = [1.0; 2];
        mixer.stop(1);
        assert!((430..=441).contains(&audible(&mut mixer)[0]));
    }
}
