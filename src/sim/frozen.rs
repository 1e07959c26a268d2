//! A large component that never changes, and so costs a snapshot next to nothing.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::encode_buffer::EncodeBuffer;

/// Snapshots share the value, and checksums take the hash that was made with it.
#[derive(Debug)]
pub struct Frozen<T> {
    value: Arc<T>,
    pub(super) hash: u64,
}

impl<T: Serialize> Frozen<T> {
    pub fn new(value: T) -> Self {
        let mut buffer = EncodeBuffer::default();
        buffer.write(&value);
        Self { value: Arc::new(value), hash: xxh3_64(buffer.bytes()) }
    }
}

impl<T> Clone for Frozen<T> {
    fn clone(&self) -> Self {
        Self { value: Arc::clone(&self.value), hash: self.hash }
    }
}

impl<T> Deref for Frozen<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Serialize> Serialize for Frozen<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Serialize + Deserialize<'de>> Deserialize<'de> for Frozen<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
