//! The six characters that one player tells another.

use std::fmt;
use std::str::FromStr;

use super::pasted::{as_it_looks, latin};
use crate::sim::plain_text;

/// Crockford's base 32, which leaves out letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// What new codes are drawn from. With no vowel, and nothing that passes for one, they spell no word.
const DRAWN: &[u8; 24] = b"256789BCDFGHJKMNPQRSTWXZ";
/// Slurs, obscenities and hate symbols that are known by their consonants alone.
const SHUNNED: &str = "KKK NGR NGG NGS NGZ FGT FGG FGS CNT KNT FCK FKN FKR SHT DCK DYK CHNK GKS KKS \
    SPC SPK SPZ JWS WPS TRNN RTRD PKS SSS HH 88 NSDP WPWW";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    /// The game's two letters, and a character for each random byte.
    pub const fn new(prefix: [u8; 2], random: [u8; 4]) -> Self {
        const fn symbol(byte: u8) -> u8 {
            ALPHABET[byte as usize % ALPHABET.len()]
        }
        let [a, b, c, d] = random;
        Self([prefix[0], prefix[1], symbol(a), symbol(b), symbol(c), symbol(d)])
    }

    /// A code for a new room, which anyone can read out.
    pub fn draw(prefix: [u8; 2], mut random: impl FnMut() -> [u8; 4]) -> Self {
        loop {
            // A byte that would favour the first letters is drawn again.
            let symbol = |byte: u8| (byte < 240).then(|| DRAWN[usize::from(byte) % DRAWN.len()]);
            if let [Some(a), Some(b), Some(c), Some(d)] = random().map(symbol) {
                let code = Self([prefix[0], prefix[1], a, b, c, d]);
                if !code.is_offensive() {
                    return code;
                }
            }
        }
    }

    fn is_offensive(self) -> bool {
        let as_letter = |symbol| match symbol {
            b'2' => 'Z',
            b'5' => 'S',
            b'6' | b'9' => 'G',
            b'7' => 'T',
            _ => char::from(symbol),
        };
        let spelled = String::from_iter(self.0.map(as_letter));
        SHUNNED.split_whitespace().any(|word| spelled.contains(word))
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
        let plain = as_it_looks(text);
        let typed = plain.chars().filter(|&c| !c.is_whitespace() && c != '-').map(latin);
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
    fn every_new_code_reads_back_and_spells_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = || RoomCode::draw(*b"CW", || rng.u32(..).to_le_bytes());
        let codes: std::collections::HashSet<_> = (0..100_000).map(|_| draw()).collect();
        for code in &codes {
            let text = code.to_string();
            assert_eq!(text.parse(), Ok(*code));
            assert!(!text.contains(['A', 'E', 'Y', 'V', '0', '1', '3', '4']), "{text}");
            assert!(["KKK", "N66R", "F9T", "CN7", "88"].iter().all(|it| !text.contains(it)));
        }
        // As many as come of 300,000 equally likely codes.
        assert!(codes.len() > 85_000, "{}", codes.len());
    }
}
