//! The report that is saved after a desync.

use miniz_oxide::{deflate, inflate};
use serde::Serialize;
use serde_json::Value;

use crate::sim::codec::MAX_DECODED_BYTES;
use crate::sim::plain_text;
use crate::sim::replay::Replay;

/// Fits one message. A larger world is left out of the peer's report.
pub const MAX_PART_BYTES: usize = 60_000;

#[derive(Serialize)]
pub struct DesyncReport {
    pub tick: u32,
    pub first_difference: String,
    pub ours: Value,
    pub theirs: Value,
    /// Our replay from before the rebuild, with the checksums that went wrong.
    pub replay: Replay,
}

pub fn pack(dump: &str) -> Vec<u8> {
    let packed = deflate::compress_to_vec(dump.as_bytes(), 6);
    if packed.len() <= MAX_PART_BYTES { packed } else { Vec::new() }
}

impl DesyncReport {
    pub fn new(replay: Replay, ours: &str, theirs_packed: &[u8]) -> Self {
        let theirs = inflate::decompress_to_vec_with_limit(theirs_packed, MAX_DECODED_BYTES)
            .unwrap_or_default();
        let [ours, theirs] =
            [ours.as_bytes(), &theirs].map(|json| serde_json::from_slice(json).unwrap_or_default());
        Self {
            tick: replay.ticks(),
            first_difference: plain_text(&first_difference(&ours, &theirs), 200),
            ours,
            theirs,
            replay,
        }
    }
}

fn first_difference(ours: &Value, theirs: &Value) -> String {
    let (Some(our_entities), Some(their_entities)) =
        (ours["entities"].as_array(), theirs["entities"].as_array())
    else {
        return "unknown: the other side's world could not be read".to_owned();
    };
    for index in 0..our_entities.len().max(their_entities.len()) {
        let [one, other] = [our_entities, their_entities]
            .map(|entities| entities.get(index).unwrap_or(&Value::Null));
        if one["id"] != other["id"] {
            return format!("entity {} here, and {} there", one["id"], other["id"]);
        }
        let mut tags =
            [one, other].into_iter().filter_map(Value::as_object).flat_map(serde_json::Map::keys);
        if let Some(tag) = tags.find(|tag| one[tag] != other[tag]) {
            return format!("component \"{tag}\" of entity {}", one["id"]);
        }
    }
    if ours["checksum"] == theirs["checksum"] {
        return "none in the confirmed worlds: a rollback restored something wrongly".to_owned();
    }
    "the random generator or a counter".to_owned()
}
