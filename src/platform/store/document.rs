//! A versioned JSON document.

use serde::Serialize;
use serde_json::Value;

use crate::platform::decode_text;

pub const MAX_DOCUMENT_BYTES: usize = 32 << 20;

/// Each has a sample of every version in tests/stored, and a test that calls `open_samples`.
pub trait Document: Clone + Serialize + Send + 'static {
    /// Raise it when older programs could not read the document, and keep reading the old ones.
    const VERSION: u32;

    /// The file's name, without `.json`.
    fn name(&self) -> &'static str;

    /// Reads any version up to today's. `self` is the blank document.
    fn read(&self, version: u32, json: Value) -> serde_json::Result<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Versioned<'d, D> {
            version: u32,
            #[serde(flatten)]
            content: &'d D,
        }
        serde_json::to_vec(&Versioned { version: Self::VERSION, content: self })
            .expect("a document is plain data")
    }

    fn parse(&self, bytes: &[u8]) -> Result<Self, DocumentError> {
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(DocumentError::TooLarge);
        }
        self.parse_json(parse_json(bytes).ok_or(DocumentError::Damaged)?)
    }

    fn parse_json(&self, json: Value) -> Result<Self, DocumentError> {
        let version = json["version"].as_u64().and_then(|version| version.try_into().ok());
        match version.ok_or(DocumentError::Damaged)? {
            newer if newer > Self::VERSION => Err(DocumentError::Newer(newer)),
            version => self.read(version, json).map_err(|_| DocumentError::Damaged),
        }
    }
}

pub(super) fn parse_json(bytes: &[u8]) -> Option<Value> {
    serde_json::from_str(&decode_text(bytes).0).ok()
}

/// Why a document cannot be read. In a message it follows the document's name.
#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer Cubecade (format {0})")]
    Newer(u32),
    #[error("is over the limit of {} MB", MAX_DOCUMENT_BYTES >> 20)]
    TooLarge,
}
