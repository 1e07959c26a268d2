//! Text that is shown to players.

/// Someone else's text, cut to `max_chars` and with nothing in it that steers a terminal.
pub fn plain_text(text: &str, max_chars: usize) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.trim().chars().filter(|&c| !steers(c)).take(max_chars).collect()
}

/// The cause of an error, as a sentence of its own.
pub fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    // A file's name keeps its case.
    let is_name = cause.split(' ').next().is_some_and(|word| word.contains('.'));
    let first =
        letters.next().map(|first| if is_name { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_peoples_text_is_bounded_and_cannot_steer_a_terminal() {
        assert_eq!(plain_text(" Zoë\u{1b}[2J\n\u{202e}Ж ", 16), "Zoë[2JЖ");
        assert_eq!(plain_text("ééééé", 3), "ééé");
    }
}
