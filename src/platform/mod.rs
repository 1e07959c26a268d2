//! What differs between a desktop and a browser. Both halves offer the same names.

mod gamepads;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod host;
mod keys;
mod store;
mod task;
mod websocket;

use std::path::Path;

use macroquad::math::{Vec2, vec2};

pub use gamepads::{GamepadButton, GamepadChange, GamepadId, Gamepads, Stick, Way};
pub use host::*;
pub use keys::{is_text, key_cap};
pub use store::{Claim, Disk, Document, DocumentError, Pending, Storage, Store, Synced};
#[cfg(test)]
pub use store::{MemoryStorage, open_samples, open_samples_since};
pub use task::Task;
pub use websocket::{Frame, WebSocket, WebSocketEvent};

pub const SAMPLE_RATE: u32 = 44_100;
/// A tunnel's address is a name under this.
pub const TUNNEL_DOMAIN: &str = ".trycloudflare.com";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Effects,
    Music,
}

/// How to play a clip.
#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub gain: f32,
    /// 2 is an octave up.
    pub pitch: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
}

impl Default for Playing {
    fn default() -> Self {
        Self { gain: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

/// Rows of pixels from the top down, and where their corner lies from the pen.
pub struct Picture {
    pub corner: Vec2,
    pub width: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A clear one with room for a line that is `width` wide at a font size of 1. What reaches
    /// beyond it, such as a pile of accents, is cut off.
    pub fn for_text(width: f32, size: u32, [red, green, blue]: [u8; 3]) -> Self {
        let size = size as f32;
        let corner = -(vec2(0.2, 1.2) * size).ceil();
        let [width, height] = (vec2(width + 0.4, 1.7) * size).ceil().as_uvec2().to_array();
        Self { corner, width, pixels: vec![[red, green, blue, 0]; (width * height) as usize] }
    }
}

/// The system has no file dialog to show.
pub struct NoDialog;

pub struct LanAddress {
    /// As the system calls it, such as "Wi-Fi".
    pub adapter: String,
    pub address: std::net::Ipv4Addr,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page opens no tunnel"))]
pub enum TunnelFault {
    #[error("A tunnel needs Cloudflare's program, cloudflared, which is not on this computer.")]
    Missing,
    #[error("cloudflared is on this computer, but will not run: {0}.")]
    CannotRun(String),
    #[error("Cloudflare cannot be reached. Check that this computer is on the internet.")]
    Offline,
    #[error("Cloudflare has given your network too many tunnels for now. Wait a few minutes.")]
    TooMany,
    #[error("Cloudflare gave no tunnel. Its service may be down for a while.")]
    Refused,
    #[error(
        "The tunnel cannot connect to Cloudflare. Schools, offices and some VPNs block its port, \
         7844, so another network may do."
    )]
    Blocked,
    #[error("The tunnel has closed.")]
    Closed,
    #[error("cloudflared stopped before it had a tunnel. It may need an update. It said: {0}")]
    Stopped(String),
}

/// Which files a dialog offers.
#[derive(Clone, Copy)]
pub struct FileKind {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub max_bytes: usize,
}

pub struct ChosenFile {
    pub name: String,
    pub bytes: Result<Vec<u8>, FileError>,
}

impl ChosenFile {
    pub async fn at(path: &Path, kind: FileKind) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
        Self { name, bytes: read_file(path, kind.max_bytes).await }
    }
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
