//! Why a level cannot be played.

use std::fmt::{self, Display};

use super::plain_text;

/// One fault, and the field that it is in.
#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
pub struct LevelError {
    /// Such as `stacks[0].x`. Empty for the level as a whole.
    pub field: String,
    cause: String,
}

impl LevelError {
    pub fn new(cause: impl Display) -> Self {
        Self::at("", cause)
    }

    pub fn at(field: impl Display, cause: impl Display) -> Self {
        // Both may quote the file, which may come from anyone.
        let plain = |text: String| plain_text(&text, 300);
        Self { field: plain(field.to_string()), cause: plain(cause.to_string()) }
    }
}

impl Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.field.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.field, self.cause)
    }
}
