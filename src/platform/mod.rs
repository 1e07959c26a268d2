//! What differs between a desktop and a browser. Both halves offer the same names.

mod gamepads;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod host;
mod store;
mod task;
mod text;
mod websocket;

pub use gamepads::{GamepadButton, GamepadChange, GamepadId, Gamepads, Stick, Way};
pub use host::*;
pub use store::{Claim, Disk, Document, DocumentError, Pending, Storage, Store, Synced};
#[cfg(test)]
pub use store::{MemoryStorage, open_samples};
pub use task::Task;
pub use text::decode_text;
pub use websocket::{Frame, WebSocket, WebSocketEvent};

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Effects,
    Music,
}

/// How to play a clip. Music loops.
#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub bus: Bus,
    pub gain: f32,
    /// 2 is an octave up.
    pub pitch: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
}

impl Default for Playing {
    fn default() -> Self {
        Self { bus: Bus::Effects, gain: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

/// Which files a dialog offers.
#[derive(Clone, Copy)]
pub struct FileKind {
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a browser names the kind itself")
    )]
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub max_bytes: usize,
}

pub struct ChosenFile {
    pub name: String,
    pub bytes: Result<Vec<u8>, FileError>,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is over the limit of {} MB", .0 >> 20)]
    TooLarge(usize),
    #[error("{0}")]
    Unreadable(String),
}

/// `N` unpredictable bytes in hexadecimal, for ids and keys.
pub fn random_hex<const N: usize>() -> String {
    random::<N>().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Unpredictable bytes, for room codes and seeds.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
