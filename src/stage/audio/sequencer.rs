//! Plays one piece in a loop. Notes ring on over its end, so the loop has no seam.

use std::f32::consts::FRAC_PI_4;

use super::instrument::Note;
use super::score::{Piece, Score};

/// A note beyond these is left out, which bounds the work.
pub const MAX_NOTES: usize = 32;
/// The tense parts come and go over two bars.
const TENSION_PER_STEP: f32 = 1.0 / 16.0;

struct ActiveNote {
    note: Note,
    delay: usize,
    gains: [f32; 2],
}

pub struct Sequencer {
    pub score: Score,
    /// The next to be played.
    pub step: usize,
    samples_to_step: usize,
    tension: f32,
    notes: Vec<ActiveNote>,
    rng: fastrand::Rng,
}

impl Sequencer {
    pub fn new(piece: &'static Piece) -> Self {
        let (score, rng) = (Score::new(piece), fastrand::Rng::with_seed(1));
        Self { score, step: 0, samples_to_step: 0, tension: 0.0, notes: Vec::new(), rng }
    }

    pub fn plays(&self, piece: &Piece) -> bool {
        self.score.piece.name == piece.name
    }

    #[cfg(test)]
    pub fn notes(&self) -> usize {
        self.notes.len()
    }

    pub fn add_to(&mut self, mut frames: &mut [[f32; 2]], is_tense: bool) {
        let mut samples = [0.0; Note::CHUNK];
        while !frames.is_empty() {
            if self.samples_to_step == 0 {
                self.play_step(is_tense);
            }
            let count = frames.len().min(self.samples_to_step).min(Note::CHUNK);
            let (chunk, rest) = frames.split_at_mut(count);
            for ActiveNote { note, delay, gains: [left, right] } in &mut self.notes {
                let wait = count.min(*delay);
                *delay -= wait;
                note.fill(&mut samples[wait..count]);
                for (frame, sample) in chunk[wait..].iter_mut().zip(&samples[wait..count]) {
                    *frame = [frame[0] + sample * *left, frame[1] + sample * *right];
                }
            }
            self.notes.retain(|it| it.note.samples_left() > 0);
            self.samples_to_step -= count;
            frames = rest;
        }
    }

    fn play_step(&mut self, is_tense: bool) {
        let change = if is_tense { TENSION_PER_STEP } else { -TENSION_PER_STEP };
        self.tension = (self.tension + change).clamp(0.0, 1.0);
        let Self { score, notes, rng, .. } = self;
        score.notes_at(self.step, self.tension, &mut |note_on| {
            if notes.len() < MAX_NOTES {
                // Small random changes of gain and timing keep it from sounding mechanical.
                let gain = note_on.gain * score.piece.gain * (0.9 + 0.2 * rng.f32());
                let delay = note_on.delay + usize::from(rng.u8(..));
                let (right, left) = ((note_on.pan + 1.0) * FRAC_PI_4).sin_cos();
                let seconds = note_on.steps as f32 * score.step_seconds();
                let note = Note::new(note_on.instrument, note_on.pitch, seconds);
                notes.push(ActiveNote { note, delay, gains: [gain * left, gain * right] });
            }
        });
        self.samples_to_step = score.samples_in(self.step).max(1);
        self.step = (self.step + 1) % score.steps();
    }
}
