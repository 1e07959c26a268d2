//! Holds a document to the samples of it in tests/stored.

use serde_json::Value;

use super::Document;

/// A replay's magic, in base64.
const REPLAY: &str = "Q1VCRUNBRE";

/// Every version up to today's has a sample, which opens. Opening and saving today's loses nothing.
pub fn open_samples<D: Document>(blank: &D) {
    open_samples_since(1, blank);
}

/// The games share a format, so a later game's document has no samples of its first versions.
pub fn open_samples_since<D: Document>(first: u32, blank: &D) {
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    for version in first..=D::VERSION {
        let path =
            format!("{}/tests/stored/{}.v{version}.json", env!("CARGO_MANIFEST_DIR"), blank.name());
        let sample = std::fs::read(&path).unwrap_or_else(|_| panic!("save a sample as {path}"));
        assert_eq!(json(&sample)["version"], version, "{path}");
        let opened = blank.parse(&sample).unwrap_or_else(|fault| panic!("{path} {fault}"));
        let saved = opened.to_bytes();
        assert_ne!(saved, blank.to_bytes(), "{path} opens as empty");
        if version == D::VERSION {
            assert_kept(&json(&sample), &json(&saved), &path);
        }
    }
}

fn assert_kept(sample: &Value, saved: &Value, place: &str) {
    match sample {
        Value::Object(members) => members
            .iter()
            .for_each(|(key, it)| assert_kept(it, &saved[key], &format!("{place}/{key}"))),
        Value::Array(items) => (0..items.len())
            .for_each(|at| assert_kept(&items[at], &saved[at], &format!("{place}/{at}"))),
        // A replay has a version of its own, and is saved in the latest.
        Value::String(text) if text.starts_with(REPLAY) => {
            assert!(saved.as_str().is_some_and(|saved| saved.starts_with(REPLAY)), "{place}")
        }
        _ => assert_eq!(sample, saved, "{place}"),
    }
}
