//! Makes sounds from tones, noise and instruments.

use std::f32::consts::TAU;

use super::instrument::{Instrument, Note};
use super::noise::FilteredNoise;
use super::reverb::Reverb;
use super::{Clip, RATE, notation};

const REVERB_TAIL_SECONDS: f32 = 0.35;

/// One part of a sound. It rises, then dies away to nothing, so it never clicks.
#[derive(Clone, Copy)]
pub struct Tone {
    /// In seconds.
    pub start: f32,
    pub length: f32,
    pub attack: f32,
    /// It glides from the first frequency to the second. For noise they are the filter's.
    pub hertz: [f32; 2],
    pub gain: f32,
}

impl Tone {
    pub fn new(hertz: f32, length: f32, gain: f32) -> Self {
        Self { start: 0.0, length, attack: 0.003, hertz: [hertz; 2], gain }
    }

    pub fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn gliding_to(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    pub fn swelling_for(self, attack: f32) -> Self {
        Self { attack, ..self }
    }
}

#[derive(Default)]
pub struct Synth {
    pub samples: Vec<f32>,
}

impl Synth {
    pub fn sine(self, tone: Tone) -> Self {
        let mut phase = 0.0_f32;
        self.add(tone, |hertz| {
            phase = (phase + hertz / RATE).fract();
            (phase * TAU).sin()
        })
    }

    /// Adds white noise through a band-pass filter.
    pub fn noise(self, tone: Tone) -> Self {
        let mut noise = FilteredNoise::new(tone.hertz[0].to_bits().into(), 0.8);
        self.add(tone, |hertz| noise.sample((TAU * hertz / RATE).min(1.0)))
    }

    /// Adds a written melody, whose steps last `step` seconds. A bass plays it two octaves down.
    pub fn tune(mut self, instrument: Instrument, melody: &str, step: f32, gain: f32) -> Self {
        let shift = if instrument == Instrument::Bass { -24 } else { 0 };
        for written in notation::melody(melody).0 {
            let mut note =
                Note::new(instrument, written.pitch + shift, written.length as f32 * step);
            let first = (written.step as f32 * step * RATE) as usize;
            let end = first + note.samples_left();
            self.samples.resize(self.samples.len().max(end), 0.0);
            let mut played = [0.0; Note::CHUNK];
            for chunk in self.samples[first..end].chunks_mut(Note::CHUNK) {
                note.fill(&mut played[..chunk.len()]);
                chunk.iter_mut().zip(&played).for_each(|(sum, sample)| *sum += sample * gain);
            }
        }
        self
    }

    /// Adds the music's reverb.
    pub fn in_room(mut self) -> Self {
        let (mut reverb, tail) = (Reverb::default(), REVERB_TAIL_SECONDS * RATE);
        let length = self.samples.len() + tail as usize;
        self.samples.resize(length, 0.0);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample += reverb.process(*sample)[0] * ((length - index) as f32 / tail).min(1.0);
        }
        self
    }

    fn add(mut self, tone: Tone, mut wave: impl FnMut(f32) -> f32) -> Self {
        let (first, count) = ((tone.start * RATE) as usize, (tone.length * RATE) as usize);
        self.samples.resize(self.samples.len().max(first + count), 0.0);
        for (index, sample) in self.samples[first..first + count].iter_mut().enumerate() {
            let seconds = index as f32 / RATE;
            let fading = ((tone.length - seconds) / (tone.length - tone.attack)).min(1.0);
            let level = (seconds / tone.attack).min(1.0) * fading.powi(3);
            let hertz = tone.hertz[0] * (tone.hertz[1] / tone.hertz[0]).powf(seconds / tone.length);
            *sample += wave(hertz) * level * tone.gain;
        }
        self
    }

    pub fn clip(&self) -> Clip {
        Clip::new(&self.samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_starts_and_ends_in_silence() {
        let samples = Synth::default().sine(Tone::new(440.0, 0.5, 0.8)).samples;
        let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((219..=220).contains(&cycles), "{cycles}");
        assert!(samples[0].abs() < 1e-4 && samples[samples.len() - 1].abs() < 1e-4);
    }
}
