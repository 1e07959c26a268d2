//! Reading levels as people really save them, for every game.
//!
//! A game gives a type that derives `Deserialize`, and a function that checks its values. In return
//! it gets any spelling of its keys, names and numbers, all of a level's faults at once, and one
//! canonical JSON text for the level, however it was saved.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

mod deserializer;
mod faults;
mod file;
mod reader;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;

use fixed::types::I40F24;
use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};
use serde_json::Value;

pub use self::faults::Faults;
pub use self::file::{Finding, Findings, LevelFile};
pub use self::reader::Reading;
pub use self::spelling::fold;
pub use self::tree::{Content, Node};
use crate::sim::LevelError;
use crate::sim::math::Fx;

pub const MAX_FILE_BYTES: usize = 8 << 20;
/// Reading stops here, and so does the list of warnings.
pub const MAX_FAULTS: usize = 100;

/// Reads a level of a file as an `L`. Where a value cannot be read, `check` sees a stand-in.
pub fn read<L: DeserializeOwned>(node: &Node, check: impl FnOnce(&L, &mut Faults)) -> Reading {
    reader::read(node, MAX_FAULTS, check).1
}

/// Reads the level of a setup, which may come from a peer or a replay. Reports only the first
/// fault.
pub fn parse<L: DeserializeOwned>(
    json: &str,
    check: impl FnOnce(&L, &mut Faults),
) -> Result<L, LevelError> {
    let node = Node::parse(json.as_bytes()).map_err(|finding| finding.error)?;
    let (level, reading) = reader::read(&node, 1, check);
    match reading.faults.into_iter().next() {
        Some(fault) => Err(fault),
        None => Ok(level.expect("a level without faults has been read")),
    }
}

/// For `#[serde(deserialize_with)]`: a JSON number as fixed point.
// Parsing and rounding a float are exact, so they agree everywhere. No arithmetic is done on it.
#[expect(clippy::disallowed_types)]
pub fn decimal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fx, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let fixed = fixed::types::I16F16::checked_from_num(number).map(fixed::Wrapping);
    fixed.ok_or_else(|| D::Error::custom(format!("{number:e} is out of range")))
}

/// The same for a wider type, to this many decimal places. See [`Reading::rounded`].
#[expect(clippy::disallowed_types)]
pub fn rounded<'de, D: Deserializer<'de>>(
    deserializer: D,
    places: usize,
) -> Result<I40F24, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let fixed =
        format!("{number:.places$}").parse().ok().filter(|it: &I40F24| it.unsigned_abs() < 1 << 20);
    fixed.ok_or_else(|| D::Error::custom(format!("{number:e} is out of range")))
}

impl Reading {
    /// Drops the decimal places that [`rounded`] does not read. A script writes 17 of them.
    pub fn rounded(mut self, places: usize) -> Self {
        fn round(value: &mut Value, places: usize) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(|it| round(it, places)),
                Value::Object(members) => members.values_mut().for_each(|it| round(it, places)),
                Value::Number(number) if number.is_f64() => {
                    let text = format!("{:.places$}", number.as_f64().unwrap_or_default());
                    let text = text.trim_end_matches('0').trim_end_matches('.');
                    *value = serde_json::from_str(if text == "-0" { "0" } else { text })
                        .unwrap_or_default();
                }
                _ => {}
            }
        }
        round(&mut self.canonical, places);
        self
    }
}
