//! Reading levels from JSON, for every game.

use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};
use serde_json::Value;

use super::math::Fx;
use super::plain_text;

pub const MAX_FILE_BYTES: usize = 8 << 20;

/// What is wrong with a level, and in which field.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct LevelError(String);

impl LevelError {
    pub fn new(cause: impl ToString) -> Self {
        // Parsers quote the file, which may come from anyone.
        Self(plain_text(&cause.to_string(), 300))
    }

    pub fn at(field: impl ToString, cause: impl ToString) -> Self {
        Self::new(format!("{}: {}", field.to_string(), cause.to_string()))
    }
}

/// The levels in a file that holds a list of them, or just one.
pub fn split_file(bytes: &[u8]) -> Result<Vec<Value>, LevelError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice(bytes) {
        Ok(Value::Array(levels)) if levels.is_empty() => Err(LevelError::new("it has no levels")),
        Ok(Value::Array(levels)) => Ok(levels),
        Ok(level) => Ok(vec![level]),
        Err(error) => Err(LevelError::at("it is not valid JSON", error)),
    }
}

/// Reads one level. An error names the field.
pub fn parse<L: DeserializeOwned>(json: &str) -> Result<L, LevelError> {
    let value: Value = serde_json::from_str(json).map_err(LevelError::new)?;
    serde_path_to_error::deserialize(value).map_err(LevelError::new)
}

/// For `#[serde(deserialize_with)]`: a JSON number as fixed point.
// Parsing and rounding a float are exact, so they agree everywhere. No arithmetic is done on it.
#[expect(clippy::disallowed_types)]
pub fn decimal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fx, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let fixed = fixed::types::I16F16::checked_from_num(number).map(fixed::Wrapping);
    fixed.ok_or_else(|| D::Error::custom(format!("{number:e} is out of range")))
}

/// Refuses a `value` outside `low..=high`.
pub fn within<T>(field: impl ToString, value: T, low: T, high: T) -> Result<(), LevelError>
where
    T: PartialOrd + std::fmt::Display,
{
    if low <= value && value <= high {
        return Ok(());
    }
    Err(LevelError::at(field, format!("{value} is outside {low} to {high}")))
}
