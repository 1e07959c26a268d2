//! Keys go by their place on the keyboard, and are named for what a US keyboard has there.

use macroquad::input::KeyCode::{self, *};

/// The rows whose keys differ between layouts, each with the PC scan code of its first key. The
/// systems' own tables are in this order too.
const ROWS: [(u8, &[KeyCode]); 4] = [
    (2, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
    (16, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (30, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (43, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
];

/// Each of those keys, with its scan code.
pub(super) fn places() -> impl Iterator<Item = (u8, KeyCode)> {
    ROWS.into_iter().flat_map(|(first, keys)| (first..).zip(keys.iter().copied()))
}

/// What is printed on the player's own key in that place, where the system tells.
pub fn key_cap(key: KeyCode) -> Option<char> {
    let (index, (scan_code, _)) = places().enumerate().find(|(_, (_, other))| *other == key)?;
    // Every keyboard shows the ten digits, even where they need Shift.
    let typed = super::host::letter_at(index, scan_code).filter(|_| index >= 10)?;
    let mut capitals = typed.to_uppercase();
    let cap = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(typed);
    (is_text(cap) && !cap.is_whitespace()).then_some(cap)
}

/// macOS reports arrows and function keys as private characters.
pub fn is_text(letter: char) -> bool {
    !letter.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scan_codes_are_those_of_a_pc_keyboard() {
        for known in [(11, Key0), (17, W), (30, A), (40, Apostrophe), (44, Z), (53, Slash)] {
            assert!(places().any(|place| place == known), "{known:?}");
        }
    }

    #[test]
    fn arrows_are_no_text() {
        assert_eq!(
            ['\u{f700}', '\u{f703}', '\r', 'é', '語'].map(is_text),
            [false, false, false, true, true]
        );
    }
}
