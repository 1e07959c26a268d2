//! What a piece of music is, and the notes that it has at each step.

use super::RATE;
use super::instrument::Instrument;
use super::notation::{self, Chord, WrittenNote};

pub const SECTION_BARS: usize = 8;
/// The sections in their order, each with its lead. The theme returns on another instrument.
pub const FORM: [(usize, usize); 4] = [(0, 0), (1, 0), (2, 1), (0, 1)];

pub struct Piece {
    pub name: &'static str,
    /// In beats a minute. A beat is two steps.
    pub tempo: f32,
    pub steps_per_bar: usize,
    /// The part of a step by which each off-beat is late.
    pub swing: f32,
    /// In semitones from what is written.
    pub key: i32,
    /// Brings it to the loudness of the others.
    pub gain: f32,
    pub leads: [Instrument; 2],
    /// The theme, its answer and a bridge: a chord for each bar, and the melody.
    pub sections: [[&'static str; 2]; 3],
    pub parts: &'static [Part],
    /// These join when play is tense.
    pub tense_parts: &'static [Part],
}

/// An accompaniment, whose pattern repeats under the chords.
pub struct Part {
    pub instrument: Instrument,
    /// A symbol for each step. docs/sound.md lists them.
    pub pattern: &'static str,
    /// The lowest MIDI note that it plays.
    pub lowest: i32,
    pub gain: f32,
    pub pan: f32,
}

/// A note that starts at a step.
#[derive(Clone, Copy)]
pub struct NoteOn {
    pub instrument: Instrument,
    pub pitch: i32,
    pub steps: usize,
    pub gain: f32,
    pub pan: f32,
    /// In samples. A chord's notes start one after another, as in a strum.
    pub delay: usize,
}

/// A piece, read and laid out in its form.
pub struct Score {
    pub piece: &'static Piece,
    chords: Vec<Chord>,
    melody: Vec<(WrittenNote, Instrument)>,
}

impl Score {
    pub fn new(piece: &'static Piece) -> Self {
        let (mut chords, mut melody) = (Vec::new(), Vec::new());
        for (section, lead) in FORM {
            let ([names, tune], start) =
                (piece.sections[section], chords.len() * piece.steps_per_bar);
            for note in notation::melody(tune).0 {
                melody.push((WrittenNote { step: start + note.step, ..note }, piece.leads[lead]));
            }
            chords.extend(names.split(' ').filter_map(notation::chord));
        }
        Self { piece, chords, melody }
    }

    pub fn steps(&self) -> usize {
        FORM.len() * SECTION_BARS * self.piece.steps_per_bar
    }

    pub fn step_seconds(&self) -> f32 {
        30.0 / self.piece.tempo
    }

    pub fn samples_in(&self, step: usize) -> usize {
        let swing = if step.is_multiple_of(2) { self.piece.swing } else { -self.piece.swing };
        (self.step_seconds() * (1.0 + swing) * RATE) as usize
    }

    /// `tension` runs from 0 to 1.
    pub fn notes_at(&self, step: usize, tension: f32, play: &mut dyn FnMut(NoteOn)) {
        for &(note, instrument) in self.melody.iter().filter(|it| it.0.step == step) {
            let (pitch, steps) = (note.pitch + self.piece.key, note.length);
            let gain = if step.is_multiple_of(2) { 0.24 } else { 0.2 };
            play(NoteOn { instrument, pitch, steps, gain, pan: 0.1, delay: 0 });
        }
        for part in self.piece.parts {
            self.accompany(part, step, 1.0, play);
        }
        for part in self.piece.tense_parts.iter().filter(|_| tension > 0.0) {
            self.accompany(part, step, tension, play);
        }
    }

    fn accompany(&self, part: &Part, step: usize, level: f32, play: &mut dyn FnMut(NoteOn)) {
        let Part { instrument, pattern, lowest, pan, .. } = *part;
        let symbols = pattern.as_bytes().get(step % pattern.len().max(1)..);
        let (Some([symbol, later @ ..]), Some(chord)) =
            (symbols, self.chords.get(step / self.piece.steps_per_bar))
        else {
            return;
        };
        let steps = 1 + later.iter().take_while(|&&it| it == b'-').count();
        let placed =
            |tone: i32| lowest + (chord.root + self.piece.key + tone - lowest).rem_euclid(12);
        let mut strike = |pitch, accent: f32, delay| {
            play(NoteOn { instrument, pitch, steps, gain: part.gain * level * accent, pan, delay });
        };
        match *symbol {
            b'1' | b'3' | b'5' | b'7' => {
                strike(placed(0) + chord.tones[usize::from(symbol - b'1') / 2], 1.0, 0);
            }
            b'8' => strike(placed(0) + 12, 1.0, 0),
            b'c' => {
                for pitch in chord.tones.into_iter().filter(|&tone| tone < 12).map(placed) {
                    strike(pitch, 1.0, 70 * (pitch - lowest) as usize);
                }
            }
            b'x' => strike(step as i32, 1.0, 0),
            b'o' => strike(step as i32, 0.5, 0),
            _ => {}
        }
    }
}
