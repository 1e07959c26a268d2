//! Reads melodies and chord names. docs/sound.md describes the notation.

/// Lengths are in steps, and pitches are MIDI numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenNote {
    pub step: usize,
    pub pitch: i32,
    pub length: usize,
}

fn semitones_over_c(letter: u8) -> Option<i32> {
    let index = b"C D EF G A B".iter().position(|&it| it == letter && it != b' ')?;
    Some(index as i32)
}

/// Returns the notes, and the length of them all with their rests.
pub fn melody(text: &str) -> (Vec<WrittenNote>, usize) {
    let (mut notes, mut step, mut shift) = (Vec::new(), 0, 0);
    let mut symbols = text.bytes().peekable();
    while let Some(symbol) = symbols.next() {
        match symbol {
            b'^' => shift = 1,
            b'_' => shift = -1,
            b'A'..=b'G' | b'a'..=b'g' | b'z' => {
                let octave = 60
                    + 12 * i32::from(symbol.is_ascii_lowercase())
                    + symbols.next_if_eq(&b'\'').map_or(0, |_| 12);
                let length = symbols.next_if(u8::is_ascii_digit).map_or(1, |it| (it - b'0').into());
                if let Some(note) = semitones_over_c(symbol.to_ascii_uppercase()) {
                    notes.push(WrittenNote { step, pitch: octave + note + shift, length });
                }
                (step, shift) = (step + length, 0);
            }
            _ => {}
        }
    }
    (notes, step)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chord {
    /// In semitones over C.
    pub root: i32,
    /// The root, third, fifth and seventh, in semitones over the root. A triad ends on its octave.
    pub tones: [i32; 4],
}

pub fn chord(name: &str) -> Option<Chord> {
    let (root, rest) = match name.as_bytes() {
        [letter, b'b', rest @ ..] => (semitones_over_c(*letter)? - 1, rest),
        [letter, rest @ ..] => (semitones_over_c(*letter)?, rest),
        [] => return None,
    };
    let tones = match rest {
        b"" => [0, 4, 7, 12],
        b"m" => [0, 3, 7, 12],
        b"6" => [0, 4, 7, 9],
        b"m6" => [0, 3, 7, 9],
        b"7" => [0, 4, 7, 10],
        b"m7" => [0, 3, 7, 10],
        b"M7" => [0, 4, 7, 11],
        _ => return None,
    };
    Some(Chord { root, tones })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_melody_has_octaves_accidentals_lengths_and_rests() {
        let (notes, length) = melody("C2 ^f z3 | _Bc'4");
        let notes: Vec<_> = notes.iter().map(|it| (it.step, it.pitch, it.length)).collect();
        assert_eq!((notes, length), (vec![(0, 60, 2), (2, 78, 1), (6, 70, 1), (7, 84, 4)], 11));
    }

    #[test]
    fn a_chord_is_read_from_its_name() {
        assert_eq!(chord("Bbm7"), Some(Chord { root: 10, tones: [0, 3, 7, 10] }));
        assert_eq!([chord("H"), chord("C13"), chord("")], [None; 3]);
    }
}
