//! A reused buffer for the canonical bytes that checksums are taken over.

use bincode::error::EncodeError;
use serde::Serialize;

/// It encodes into a slice, which is several times faster than growing a `Vec` field by field.
#[derive(Default)]
pub struct EncodeBuffer {
    storage: Vec<u8>,
    used: usize,
}

impl EncodeBuffer {
    pub fn clear(&mut self) {
        self.used = 0;
    }

    pub fn bytes(&self) -> &[u8] {
        &self.storage[..self.used]
    }

    pub fn write_raw(&mut self, bytes: &[u8]) {
        let end = self.used + bytes.len();
        self.storage.resize(self.storage.len().max(end), 0);
        self.storage[self.used..end].copy_from_slice(bytes);
        self.used = end;
    }

    /// Little-endian, fixed width, no padding.
    pub fn write(&mut self, value: &impl Serialize) {
        let fixed_width = bincode::config::legacy();
        self.used += loop {
            match bincode::serde::encode_into_slice(
                value,
                &mut self.storage[self.used..],
                fixed_width,
            ) {
                Err(EncodeError::UnexpectedEnd) => {
                    self.storage.resize(2 * self.storage.len() + 256, 0)
                }
                written => break written.expect("components are plain data"),
            }
        };
    }
}
