//! A slow bossa nova in C: piano chords, a plucked bass, a melody and a shaker.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use crate::platform::SAMPLE_RATE;
use crate::stage::audio::{Synth, Tone};

/// In samples: 108 beats a minute.
const EIGHTH: usize = SAMPLE_RATE as usize * 30 / 108;
const BAR: usize = 8 * EIGHTH;

/// A bass root and the piano's notes, as MIDI numbers.
type Chord = (u8, [u8; 4]);
const C_MAJ9: Chord = (48, [52, 55, 59, 62]);
const A_MIN9: Chord = (45, [55, 59, 60, 64]);
const D_MIN9: Chord = (50, [53, 57, 60, 64]);
const G_13: Chord = (43, [53, 57, 59, 64]);
const E_MIN7: Chord = (40, [52, 55, 59, 62]);
const A_7: Chord = (45, [55, 58, 61, 64]);
const F_MAJ7: Chord = (41, [53, 57, 60, 64]);
const F_MIN6: Chord = (41, [53, 56, 60, 62]);

/// Each bar's chord, and its melody as (eighth, note). The form is A, B, A.
const SCORE: [(Chord, &[(usize, u8)]); 24] = [
    (C_MAJ9, &[(0, 76), (3, 74), (5, 71), (6, 72)]),
    (A_MIN9, &[(2, 76), (3, 79), (5, 76)]),
    (D_MIN9, &[(0, 77), (3, 76), (5, 72), (6, 74)]),
    (G_13, &[(3, 69), (5, 71), (7, 74)]),
    (E_MIN7, &[(1, 79), (3, 76), (5, 74), (6, 71)]),
    (A_7, &[(1, 73), (3, 76), (6, 79)]),
    (D_MIN9, &[(0, 77), (3, 72), (5, 69)]),
    (G_13, &[(0, 71), (6, 74), (7, 76)]),
    (F_MAJ7, &[(0, 81), (3, 79), (6, 76)]),
    (F_MIN6, &[(0, 80), (3, 77), (6, 74)]),
    (E_MIN7, &[(0, 79), (3, 83), (5, 79), (6, 76)]),
    (A_7, &[(2, 76), (3, 73), (5, 70), (7, 69)]),
    (D_MIN9, &[(1, 72), (2, 74), (3, 77), (5, 81)]),
    (F_MIN6, &[(0, 80), (3, 79), (5, 77)]),
    (D_MIN9, &[(0, 76), (3, 77), (6, 72)]),
    (G_13, &[(0, 74), (5, 71), (7, 74)]),
    (C_MAJ9, &[(0, 76), (3, 74), (5, 71), (6, 72)]),
    (A_MIN9, &[(2, 76), (3, 79), (5, 83), (6, 81)]),
    (F_MAJ7, &[(1, 81), (3, 79), (5, 76), (6, 77)]),
    (F_MIN6, &[(2, 74), (3, 72), (5, 68)]),
    (E_MIN7, &[(0, 67), (3, 71), (5, 74)]),
    (A_7, &[(0, 76), (3, 73), (6, 69)]),
    (D_MIN9, &[(0, 72), (3, 77), (5, 76)]),
    (G_13, &[(0, 74), (6, 71)]),
];
/// The chords fall on the bossa nova's two-bar pattern.
const CHORD_EIGHTHS: [&[usize]; 2] = [&[0, 3, 6], &[2, 5]];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sound {
    Melody(u8),
    Chord(u8),
    Bass(u8),
    Shaker,
}

impl Sound {
    fn samples(self) -> Vec<f32> {
        match self {
            Self::Melody(note) => string(note, 1.7, &[1.0, 0.38, 0.16, 0.08, 0.03]),
            Self::Chord(note) => string(note, 0.95, &[1.0, 0.45, 0.2, 0.08]),
            Self::Bass(note) => string(note, 1.0, &[1.0, 0.55, 0.18]),
            Self::Shaker => {
                Synth::default().noise(Tone::new(5200.0, 0.08, 1.0).swelling_for(0.015)).samples
            }
        }
    }
}

/// A struck string: its overtones are a little sharp, and the higher ones die sooner.
fn string(note: u8, seconds: f32, overtones: &[f32]) -> Vec<f32> {
    let rate = SAMPLE_RATE as f32;
    let hertz = 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2();
    let mut samples = vec![0.0; (seconds * rate) as usize];
    for (&level, number) in overtones.iter().zip(1_u8..) {
        let number = f32::from(number);
        // A point that circles and spirals inward, which is far cheaper than a sine per sample.
        let kept = (-(1.2 + number) / seconds / rate).exp();
        let (sin, cos) = (TAU * hertz * number * (1.0 + 0.0004 * number * number) / rate).sin_cos();
        let (mut x, mut y) = (level, 0.0);
        for sample in &mut samples {
            (x, y) = (kept * (x * cos - y * sin), kept * (x * sin + y * cos));
            *sample += y;
        }
    }
    let length = samples.len();
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= (index as f32 / 220.0).min(1.0) * ((length - index) as f32 / 9000.0).min(1.0);
    }
    samples
}

/// Makes the track a bar at a time, so that no frame waits for it.
#[derive(Default)]
pub struct Band {
    track: Vec<f32>,
    sounds: BTreeMap<Sound, Vec<f32>>,
    bars_played: usize,
}

impl Band {
    /// Returns the track with its last bar.
    pub fn play_a_bar(&mut self) -> Option<Vec<f32>> {
        self.track.resize(SCORE.len() * BAR, 0.0);
        let (((root, chord), melody), start) = (SCORE[self.bars_played], self.bars_played * BAR);
        let at = |eighth: usize| start + eighth * EIGHTH;
        for &(eighth, note) in melody {
            self.add(Sound::Melody(note), at(eighth), 0.15);
            // An echo gives the room some size.
            self.add(Sound::Melody(note), at(eighth) + EIGHTH * 3 / 2, 0.025);
        }
        for &eighth in CHORD_EIGHTHS[self.bars_played % 2] {
            for (finger, note) in chord.into_iter().enumerate() {
                self.add(Sound::Chord(note), at(eighth) + finger * 330, 0.048);
            }
        }
        let fifth = if root > 45 { root - 5 } else { root + 7 };
        for (eighth, note, gain) in [(0, root, 0.2), (3, fifth, 0.09), (4, fifth, 0.16)] {
            self.add(Sound::Bass(note), at(eighth), gain);
        }
        (0..8).for_each(|eighth| self.add(Sound::Shaker, at(eighth), [0.014, 0.026][eighth % 2]));
        self.bars_played += 1;
        (self.bars_played == SCORE.len()).then(|| std::mem::take(self).track)
    }

    /// What rings past the end goes on at the start, so the loop has no seam.
    fn add(&mut self, sound: Sound, start: usize, gain: f32) {
        let samples = self.sounds.entry(sound).or_insert_with(|| sound.samples());
        let start = start % self.track.len();
        let (before_end, wrapped) = samples.split_at(samples.len().min(self.track.len() - start));
        for (from, part) in [(start, before_end), (0, wrapped)] {
            self.track[from..].iter_mut().zip(part).for_each(|(sum, sample)| *sum += sample * gain);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_track_is_long_never_clips_or_falls_silent_and_loops_without_a_click() {
        let mut band = Band::default();
        let track = std::iter::repeat_with(|| band.play_a_bar()).flatten().next().unwrap();
        assert!(track.len() >= 45 * SAMPLE_RATE as usize);
        let peak = |part: &[f32]| part.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!(track.chunks(BAR).all(|bar| (0.15..0.95).contains(&peak(bar))));

        // The notes of the last bar ring on, and the seam bends the wave no more than they do.
        let seam = [&track[track.len() - 200..], &track[..2]].concat();
        let bends: Vec<_> =
            seam.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect();
        assert!(peak(&seam) > 0.01);
        assert!(peak(&bends[198..]) < 2.0 * peak(&bends[..198]), "{:?}", &bends[190..]);
    }
}
