//! Reads one level, and finds all its faults.
//!
//! serde stops at the first fault. To find them all, the level is read again and again, each time
//! with a stand-in for the fields that have failed so far.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::deserializer::{Pass, ReadError, Reader, Step, UnknownKey};
use super::tree::Node;
use super::{Faults, LevelError};
use crate::sim::Setup;

/// What came of reading one level.
#[derive(Default)]
pub struct Reading {
    /// Known keys only, in the type's order and spelling, with plain numbers and no nulls.
    pub canonical: Value,
    pub(super) faults: Vec<LevelError>,
    pub(super) unknown_keys: Vec<UnknownKey>,
}

impl Reading {
    pub fn refused(fault: LevelError) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }
}

pub(super) fn read<L: DeserializeOwned>(
    node: &Node,
    max_faults: usize,
    check: impl FnOnce(&L, &mut Faults),
) -> (Option<L>, Reading) {
    let (mut pass, mut reading) = (Pass::default(), Reading::default());
    if node.size() > Setup::MAX_LEVEL_BYTES {
        let cause = format!("it is over a level's limit of {} KB", Setup::MAX_LEVEL_BYTES >> 10);
        return (None, Reading::refused(LevelError::new(cause)));
    }
    let level = loop {
        let reader =
            Reader { node: Some(node), pass: &mut pass, canonical: &mut reading.canonical };
        let error = match L::deserialize(reader) {
            Ok(level) => break Some(level),
            Err(error) => error,
        };
        if let ReadError::Missing(key) = error {
            pass.path.push(Step::Key(key));
        }
        let (fault, path) = (LevelError::at(pass.field(), error), std::mem::take(&mut pass.path));
        let is_whole_level = path.is_empty();
        if !pass.failed.insert(path) {
            // The type rejects even the stand-in, so another pass would get no further.
            break None;
        }
        reading.faults.push(fault);
        if is_whole_level || reading.faults.len() == max_faults {
            break None;
        }
        pass.unknown_keys.clear();
    };
    let mut faults = Faults::after(reading.faults);
    level.as_ref().inspect(|level| check(level, &mut faults));
    (level, Reading { faults: faults.found, unknown_keys: pass.unknown_keys, ..reading })
}
