//! Holds a document to the samples of it in tests/stored.

use serde_json::Value;

use super::{Document, Store};

/// A replay's magic, in base64.
const REPLAY: &str = "Q1VCRUNBRE";

/// Every version up to today's has a sample, which opens. Nothing in today's is lost by that.
pub fn open_samples<D: Document>() {
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    for version in 1..=D::VERSION {
        let path =
            format!("{}/tests/stored/{}.v{version}.json", env!("CARGO_MANIFEST_DIR"), D::NAME);
        let sample = std::fs::read(&path).unwrap_or_else(|_| panic!("save a sample as {path}"));
        assert_eq!(json(&sample)["version"], version, "{path}");
        let opened: D = Store::decode(&sample).unwrap_or_else(|fault| panic!("{path} {fault}"));
        let saved = Store::encode(&opened);
        assert_ne!(saved, Store::encode(&D::default()), "{path} opens as empty");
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
