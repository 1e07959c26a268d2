//! Hostile bytes for every reader of files and messages. None may panic.
//!
//! `quick` feeds each target seeded mutations of sound inputs, on every `cargo test`. `guided`
//! hands the same targets to libFuzzer, for scripts/fuzz.

mod files;
#[cfg(feature = "fuzz")]
mod guided;
mod peers;
mod quick;

struct Target {
    /// Sound inputs to start from.
    seeds: fn() -> Vec<Vec<u8>>,
    /// Reads the bytes, and uses what they hold. Returns whether they were accepted.
    read: fn(&[u8]) -> bool,
}
