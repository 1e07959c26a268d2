//! Undoing what chats, keyboards and prose do to a code or an address.

use crate::platform;

/// Without the characters that do not show, and with wide or styled ones made plain.
pub fn as_it_looks(text: &str) -> String {
    let plain = |letter| match letter {
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' => None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => None,
        '\u{fe00}'..='\u{fe0f}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ => Some(letter),
    };
    platform::compatible_form(text).chars().filter_map(plain).collect()
}

/// The Latin capital that a Cyrillic or Greek letter looks like, or else the letter itself.
pub fn latin(letter: char) -> char {
    const LOOK_ALIKE: &str = "АВЕЗІЈКМНОРСЅТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    const LATIN: &str = "ABE3IJKMHOPCSTYXABEZHIKMNOPTYX";
    let capital = letter.to_uppercase().next();
    let mut pairs = LOOK_ALIKE.chars().zip(LATIN.chars());
    pairs.find(|(other, _)| Some(*other) == capital).map_or(letter, |(_, latin)| latin)
}

/// Without the quotes, brackets and punctuation round it. An IPv6 address keeps its own brackets.
pub fn unwrapped(text: &str) -> &str {
    let is_wrapping = |letter: char| !letter.is_alphanumeric() && !"[]/:_-~%=&".contains(letter);
    let mut text = text.trim_matches(is_wrapping);
    let is_ipv6 = |text: &str| text.parse::<std::net::Ipv6Addr>().is_ok();
    while let Some(inner) = text.strip_prefix('[')
        && !inner.split(']').next().is_some_and(is_ipv6)
    {
        text = inner.trim_start_matches(is_wrapping);
    }
    while let Some(inner) = text.strip_suffix(']')
        && !inner.rsplit('[').next().is_some_and(is_ipv6)
    {
        text = inner.trim_end_matches(is_wrapping);
    }
    text
}
