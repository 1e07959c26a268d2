//! The six characters that one player tells another.

use std::fmt;
use std::str::FromStr;

use crate::sim::plain_text;

/// Crockford's base 32, which leaves out letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    /// The game's two letters, and a character for each random byte.
    pub fn new(prefix: [u8; 2], random: [u8; 4]) -> Self {
        let [a, b, c, d] = random.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]);
        Self([prefix[0], prefix[1], a, b, c, d])
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| write!(f, "{}", char::from(byte)))
    }
}

impl FromStr for RoomCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_dash = |c: char| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let typed = text.chars().filter(|&c| !c.is_whitespace() && !is_dash(c));
        let read: Option<Vec<u8>> = typed
            .map(|c| match c.to_ascii_uppercase() {
                'O' => Some(b'0'),
                'I' | 'L' => Some(b'1'),
                c => u8::try_from(c).ok().filter(|byte| ALPHABET.contains(byte)),
            })
            .collect();
        read.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or_else(|| {
            let typed = plain_text(text, 24);
            format!("\"{typed}\" is not a room code. A code has six characters, like CB7K3M.")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_forgives_case_spaces_dashes_and_lookalikes() {
        assert_eq!(" cb-oi l–z ".parse::<RoomCode>().unwrap().to_string(), "CB011Z");
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "CB123", "CB12345", "CB123U", "CB12é4", "CB12/4"] {
            assert!(text.parse::<RoomCode>().unwrap_err().contains("six characters"), "{text}");
        }
    }

    #[test]
    fn every_new_code_reads_back() {
        for byte in 0..=u8::MAX {
            let code = RoomCode::new(*b"CW", [byte; 4]);
            assert_eq!(code.to_string().parse(), Ok(code));
        }
    }
}
