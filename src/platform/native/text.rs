//! Bytes as text.

use std::borrow::Cow;

/// UTF-8, unless a byte-order mark says UTF-16. What cannot be read becomes U+FFFD, and the flag
/// says whether there was any.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    (text, has_errors)
}
