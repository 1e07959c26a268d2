//! The one bincode configuration for files and packets.

use bincode::config;
use serde::{Serialize, de::DeserializeOwned};

/// No length in a record or packet may claim more than this, so none can exhaust memory.
pub const MAX_DECODED_BYTES: usize = 1 << 20;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config::standard()).expect("plain data always encodes")
}

/// `None` unless `bytes` holds exactly one `T`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    decode_prefix(bytes).and_then(|(value, rest)| rest.is_empty().then_some(value))
}

/// The `T` at the start of `bytes`, and what follows it.
pub fn decode_prefix<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let limited = config::standard().with_limit::<MAX_DECODED_BYTES>();
    let (value, used) = bincode::serde::decode_from_slice(bytes, limited).ok()?;
    Some((value, &bytes[used..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trailing_bytes_and_huge_lengths_are_refused() {
        assert_eq!(decode::<u8>(&[7]), Some(7));
        assert_eq!(decode::<u8>(&[7, 0]), None);
        assert_eq!(decode::<String>(&encode(&(1_u64 << 40))), None);
    }
}
