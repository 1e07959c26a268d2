//! The many ways to write one name or one number.

use serde_json::Number;

use crate::sim::plain_text;

/// What word processors and other keyboards put in place of a minus.
pub fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}')
}

fn straighten(letter: char) -> char {
    if is_dash(letter) { '-' } else { letter }
}

/// What `hedgeyWizard`, `HEDGEY_WIZARD` and `Hedgey-Wizard` have in common. A dash that joins no
/// two words is a sign, as in `-Z`, and stays.
pub fn fold(name: &str) -> String {
    let letters = name.chars().filter(|&letter| letter != '_' && !letter.is_whitespace());
    let mut letters = letters.map(straighten).flat_map(char::to_lowercase).peekable();
    let mut folded = String::with_capacity(name.len());
    while let Some(letter) = letters.next() {
        let joins_words = letter == '-'
            && folded.ends_with(char::is_alphabetic)
            && letters.peek().is_some_and(|next| next.is_alphabetic());
        if !joins_words {
            folded.push(letter);
        }
    }
    folded
}

/// Which of `known` is `name`, however it is spelled.
pub fn position(known: &[&str], name: &str) -> Option<usize> {
    known.iter().position(|&known| known == name).or_else(|| {
        let folded = fold(name);
        known.iter().position(|known| fold(known) == folded)
    })
}

pub fn nearest<'k>(known: &[&'k str], name: &str) -> Option<&'k str> {
    let name = fold(&excerpt(name));
    let likeness = |known: &str| strsim::jaro_winkler(&fold(known), &name);
    known.iter().copied().min_by(|one, other| likeness(other).total_cmp(&likeness(one)))
}

/// The start of a text from the file, to quote in a message.
pub fn excerpt(text: &str) -> String {
    let start = plain_text(text, 40);
    if text.chars().nth(40).is_some() { start + "…" } else { start }
}

/// A number in its one canonical form: `+3`, `3.0` and `0.3e1` are all `3`.
// Parsing a float and taking its whole part are exact, so they agree everywhere.
#[expect(clippy::disallowed_types)]
pub fn number(text: &str) -> Option<Number> {
    let text: String = text.trim().chars().map(straighten).collect();
    if let Ok(whole) = text.parse::<i128>()
        && let Some(whole) = Number::from_i128(whole)
    {
        return Some(whole);
    }
    let number: f64 = text.parse().ok()?;
    let is_whole = number.trunc() == number && number.abs() < 1e15;
    if is_whole { Some((number as i64).into()) } else { Number::from_f64(number) }
}
