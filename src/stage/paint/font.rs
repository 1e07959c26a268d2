//! Which parts of a text our own font draws, and which are left to the system's fonts.

use std::cell::RefCell;
use std::collections::HashMap;

use fontdue::FontSettings;

use crate::platform;

const NUNITO: &[u8] = include_bytes!("../../../assets/fonts/Nunito-ExtraBold.ttf");
const MAX_WIDTHS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'t> {
    Letter(char),
    /// The system shapes it as a whole, in its own direction. So a name that is written from right
    /// to left moves nothing that stands beside it.
    Run(&'t str),
}

pub struct Font {
    pub own: fontdue::Font,
    run_widths: RefCell<HashMap<String, f32>>,
}

/// It belongs to the letter before it: an accent, a joiner, a variation selector or a keycap.
fn is_mark(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}')
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

impl Font {
    pub fn new() -> Self {
        let own = fontdue::Font::from_bytes(NUNITO, FontSettings::default());
        Self { own: own.expect("the built-in font is sound"), run_widths: RefCell::default() }
    }

    fn lacks(&self, letter: char) -> bool {
        let is_blank = letter.is_whitespace() || is_invisible(letter);
        !letter.is_ascii() && !is_blank && (is_mark(letter) || !self.own.has_glyph(letter))
    }

    fn pieces<'t>(&self, mut text: &'t str) -> impl Iterator<Item = Piece<'t>> {
        std::iter::from_fn(move || self.take_piece(&mut text))
    }

    pub fn take_piece<'t>(&self, text: &mut &'t str) -> Option<Piece<'t>> {
        *text = text.trim_start_matches(is_invisible);
        let first = text.chars().next()?;
        let mut end = first.len_utf8();
        if !self.lacks(first) && !text[end..].starts_with(is_mark) {
            *text = &text[end..];
            return Some(Piece::Letter(if first.is_whitespace() { ' ' } else { first }));
        }
        // Spaces, digits and punctuation between its letters are a part of the run.
        for (index, letter) in text.char_indices().skip(1) {
            if self.lacks(letter) {
                end = index + letter.len_utf8();
            } else if letter.is_alphabetic() || letter == '\n' {
                break;
            }
        }
        let run;
        (run, *text) = text.split_at(end);
        Some(Piece::Run(run))
    }

    /// How far it moves the pen, for a font size of 1.
    pub fn advance(&self, piece: Piece) -> f32 {
        match piece {
            Piece::Letter(letter) => self.own.metrics(letter, 100.0).advance_width / 100.0,
            Piece::Run(run) => {
                let mut widths = self.run_widths.borrow_mut();
                if let Some(&width) = widths.get(run) {
                    return width;
                }
                if widths.len() == MAX_WIDTHS {
                    widths.clear();
                }
                *widths.entry(run.to_owned()).or_insert(platform::system_text_width(run))
            }
        }
    }

    pub fn width(&self, text: &str) -> f32 {
        self.pieces(text).map(|piece| self.advance(piece)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_font_lacks_goes_to_the_system_in_whole_runs() {
        let font = Font::new();
        let runs = |text| {
            let runs = font.pieces(text).filter_map(|piece| match piece {
                Piece::Letter(_) => None,
                Piece::Run(run) => Some(run),
            });
            Vec::from_iter(runs)
        };
        assert_eq!(runs("Zoë and Жора: 10…"), [""; 0]);
        assert_eq!(runs("عبد الله: 300"), ["عبد الله"]);
        assert_eq!(runs("さくら 2 号 beat 小明!"), ["さくら 2 号", "小明"]);
        assert_eq!(runs("Al 👩🏽‍🚀 no 1️⃣"), ["👩🏽‍🚀", "1️⃣"]);
        assert_eq!(runs("Zoe\u{308}y\u{200b}"), ["e\u{308}"]);
    }
}
