//! The instruments, and one note of any of them as it sounds.

use std::f32::consts::TAU;

use super::RATE;
use super::noise::FilteredNoise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Guitar,
    /// A string that rings on after its written length.
    Harp,
    Bass,
    ElectricPiano,
    Marimba,
    Vibraphone,
    MusicBox,
    Kick,
    Brush,
    Shaker,
    Woodblock,
}

/// A decaying sine, as a complex number that is multiplied by `rotation` at each sample. That is far
/// cheaper than calling `sin`.
struct Partial {
    phasor: [f32; 2],
    rotation: [f32; 2],
}

enum Source {
    /// Karplus-Strong: a delay line with a low-pass filter in its loop. An all-pass filter tunes it.
    String {
        line: Vec<f32>,
        at: usize,
        decay: f32,
        tuning: f32,
        last: [f32; 3],
    },
    /// Frequency modulation whose depth dies away, which gives an electric piano its attack.
    Fm {
        phase: f32,
        phase_step: f32,
        depth: f32,
        level: f32,
    },
    Partials(Vec<Partial>),
    Noise {
        noise: FilteredNoise,
        centre: f32,
    },
}

impl Source {
    fn string(hertz: f32, ring_seconds: f32) -> Self {
        let period = (RATE / hertz).max(4.0);
        let length = (period - 0.6) as usize;
        let fraction = period - 0.5 - length as f32;
        // The string is pulled aside near its bridge, and the finger adds a little scrape.
        let (mut rng, mut scrape) = (fastrand::Rng::with_seed(length as u64), 0.0);
        let pulled = (0..length).map(|index| {
            let along = index as f32 / length as f32;
            scrape += 0.4 * (rng.f32() - 0.5 - scrape);
            2.0 * (along / 0.13).min((1.0 - along) / 0.87) + scrape
        });
        let mut line: Vec<f32> = pulled.collect();
        let mean = line.iter().sum::<f32>() / length as f32;
        line.iter_mut().for_each(|sample| *sample -= mean);
        let (decay, tuning) =
            ((-1.0 / (hertz * ring_seconds)).exp(), (1.0 - fraction) / (1.0 + fraction));
        Self::String { line, at: 0, decay, tuning, last: [0.0; 3] }
    }

    /// Each is its ratio to `hertz`, its level, and the seconds in which it falls to a third.
    fn partials(hertz: f32, partials: &[[f32; 3]]) -> Self {
        let audible = partials.iter().filter(|[ratio, ..]| hertz * ratio < 12_000.0);
        let partials = audible.map(|&[ratio, level, seconds]| {
            let (sin, cos) = (TAU * hertz * ratio / RATE).sin_cos();
            let decay = (-1.0 / (seconds * RATE)).exp();
            Partial { phasor: [level, 0.0], rotation: [decay * cos, decay * sin] }
        });
        Self::Partials(partials.collect())
    }

    fn noise(hertz: f32, seed: u64) -> Self {
        Self::Noise { noise: FilteredNoise::new(seed, 1.0), centre: TAU * hertz / RATE }
    }

    fn fill(&mut self, samples: &mut [f32]) {
        match self {
            Self::String { line, at, decay, tuning, last } => {
                for sample in samples {
                    *sample = line[*at];
                    let filtered = 0.5 * *decay * (*sample + last[0]);
                    line[*at] = *tuning * (filtered - last[2]) + last[1];
                    *last = [*sample, filtered, line[*at]];
                    *at = if *at + 1 == line.len() { 0 } else { *at + 1 };
                }
            }
            Self::Fm { phase, phase_step, depth, level } => {
                for sample in samples {
                    *phase += *phase_step - if *phase >= 1.0 { 1.0 } else { 0.0 };
                    *sample = *level * sine(*phase + (0.08 + *depth) * sine(*phase));
                    *depth *= 1.0 - 4.0 / RATE;
                    *level *= 1.0 - 1.3 / RATE;
                }
            }
            Self::Partials(partials) => {
                samples.fill(0.0);
                for Partial { phasor, rotation: [cos, sin] } in partials.iter_mut() {
                    let [mut x, mut y] = *phasor;
                    for sample in samples.iter_mut() {
                        (x, y) = (x * *cos - y * *sin, x * *sin + y * *cos);
                        *sample += y;
                    }
                    *phasor = [x, y];
                }
                partials.retain(|it| it.phasor[0].abs() + it.phasor[1].abs() > 1e-4);
            }
            Self::Noise { noise, centre } => samples.fill_with(|| noise.sample(*centre)),
        }
    }
}

/// Within 0.1% of the sine of `turns`, which must be over −1.
fn sine(turns: f32) -> f32 {
    let half_turns = 2.0 * (turns + 1.0 - (turns + 1.5) as i32 as f32);
    let parabola = 4.0 * half_turns * (1.0 - half_turns.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A source under an attack and release envelope, so that it never clicks.
pub struct Note {
    source: Source,
    /// These are in samples.
    age: usize,
    life: usize,
    attack: f32,
    release: f32,
}

impl Note {
    /// The most samples that [`Note::fill`] takes, so that no partial decays to a slow denormal.
    pub const CHUNK: usize = 256;

    /// `pitch` is a MIDI number. A drum has no pitch, and takes it as the seed of its noise.
    pub fn new(instrument: Instrument, pitch: i32, seconds: f32) -> Self {
        let hertz = 440.0 * ((pitch as f32 - 69.0) / 12.0).exp2();
        let ringing = |partials| Source::partials(hertz, partials);
        let (source, [attack, held, release]) = match instrument {
            Instrument::Guitar => (Source::string(hertz, 0.6), [0.002, seconds, 0.15]),
            Instrument::Harp => (Source::string(hertz, 0.8), [0.004, seconds, 0.8]),
            Instrument::Bass => (
                ringing(&[[1.0, 0.8, 0.8], [2.0, 0.5, 0.4], [3.0, 0.25, 0.2], [5.0, 0.1, 0.06]]),
                [0.006, seconds, 0.1],
            ),
            Instrument::ElectricPiano => (
                Source::Fm { phase: 0.0, phase_step: hertz / RATE, depth: 0.22, level: 0.8 },
                [0.003, seconds, 0.2],
            ),
            Instrument::Marimba => (
                ringing(&[[1.0, 1.2, 0.25], [3.98, 0.4, 0.06], [9.9, 0.15, 0.015]]),
                [0.001, 0.4, 0.4],
            ),
            Instrument::Vibraphone => (
                // Two partials a few hertz apart beat, as the fans in its pipes do.
                ringing(&[
                    [1.0, 0.65, 1.0],
                    [1.007, 0.15, 1.0],
                    [4.0, 0.2, 0.2],
                    [10.0, 0.05, 0.04],
                ]),
                [0.002, seconds, 0.5],
            ),
            Instrument::MusicBox => (
                ringing(&[[1.0, 0.85, 0.55], [2.0, 0.2, 0.3], [6.27, 0.16, 0.07]]),
                [0.001, 0.6, 0.7],
            ),
            Instrument::Kick => (
                Source::partials(58.0, &[[1.0, 1.0, 0.09], [1.7, 0.5, 0.04], [3.3, 0.3, 0.012]]),
                [0.002, 0.1, 0.15],
            ),
            Instrument::Woodblock => (
                Source::partials(880.0, &[[1.0, 1.0, 0.018], [2.6, 0.5, 0.008]]),
                [0.001, 0.05, 0.05],
            ),
            Instrument::Brush => (Source::noise(3000.0, pitch as u64), [0.012, 0.0, 0.24]),
            Instrument::Shaker => (Source::noise(6200.0, pitch as u64), [0.012, 0.0, 0.08]),
        };
        let life = ((held + release) * RATE) as usize;
        Self { source, age: 0, life, attack: attack * RATE, release: release * RATE }
    }

    pub fn samples_left(&self) -> usize {
        self.life.saturating_sub(self.age)
    }

    pub fn fill(&mut self, samples: &mut [f32]) {
        self.source.fill(samples);
        let (age, left) = (self.age as f32, self.samples_left() as f32);
        self.age += samples.len();
        if age < self.attack || left - (samples.len() as f32) < self.release {
            let (rise, fall) = (1.0 / self.attack, 1.0 / self.release);
            let mut passed = 0.0;
            for sample in samples {
                let damping = ((left - passed) * fall).clamp(0.0, 1.0);
                *sample *= ((age + passed) * rise).clamp(0.0, 1.0) * damping * damping;
                passed += 1.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pitched_instrument_is_in_tune_and_starts_and_ends_in_silence() {
        use Instrument::*;
        for instrument in [Guitar, Harp, Bass, ElectricPiano, Marimba, Vibraphone, MusicBox] {
            let mut note = Note::new(instrument, 81, 0.5);
            let mut samples = vec![0.0; note.samples_left()];
            samples.chunks_mut(Note::CHUNK).for_each(|chunk| note.fill(chunk));
            let strength = |hertz: f32| {
                let turned = samples.iter().take(10_000).enumerate().map(|(index, sample)| {
                    let (sin, cos) = (TAU * hertz * index as f32 / RATE).sin_cos();
                    (sample * sin, sample * cos)
                });
                let (x, y) = turned.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
                f32::hypot(x, y)
            };
            assert!(strength(880.0) > strength(877.0).max(strength(883.0)), "{instrument:?}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-4, "{instrument:?}");
        }
    }
}
