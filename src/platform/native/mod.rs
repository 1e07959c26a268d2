//! The desktop half of the platform.

mod adapters;
mod atomic;
mod clipboard;
mod console;
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sound_device.rs")]
mod device;
mod files;
mod fonts;
mod mixer;
mod nearby;
mod network;
mod router;
mod signals;
mod speaker;
mod storage;
mod text;
mod tunnel;
mod window;

use unicode_normalization::UnicodeNormalization;

pub use self::adapters::lan_addresses;
pub use self::atomic::{replace_file, write_file, write_private_file};
pub use self::clipboard::{copy_text, paste_text};
pub use self::console::{attach_console, exit, print, show_progress, warn};
pub use self::files::{check_writable, choose_file, create_file, publish_screen_text, read_file};
pub use self::files::{dropped_file, save_file, typed_path};
pub use self::fonts::{draw_system_text, system_text_width};
pub use self::nearby::{LanAdvert, LanSearch};
pub(super) use self::network::run_websocket;
pub use self::network::{close_peer_connection, has_webrtc, label_peer_connection, spawn};
pub use self::router::PortForward;
pub use self::signals::stop_signal;
pub use self::speaker::{Clip, Speaker};
pub use self::storage::{LocalStorage, may_erase_saves};
pub use self::text::decode_text;
#[cfg(test)]
pub use self::tunnel::Log as TunnelLog;
pub use self::tunnel::{Tunnel, tunnel_install_line};
pub use self::window::*;

/// Whether the program can end. A page cannot.
pub const CAN_QUIT: bool = true;

/// The address of the page that we run in.
pub fn page_url() -> Option<String> {
    None
}

/// The room server that goes with that page. A static host may have none.
pub fn page_room_server() -> Option<String> {
    None
}

/// Makes a reload of the page join this room, or with `None`, open the menu.
pub fn set_page_room(_query: Option<&str>) {}

/// Says how many times a browser's Back should stay within the game.
pub fn set_history_depth(_depth: u32) {}

/// Takes one press of a browser's Back, if there has been one.
pub fn take_back_press() -> bool {
    false
}

pub fn is_touch_device() -> bool {
    false
}

/// A desktop cannot vibrate.
pub fn vibrate(_milliseconds: u32) {}

/// Keeps a phone's screen on.
pub fn keep_awake(_is_wanted: bool) {}

/// Unicode's NFKC.
pub fn compatible_form(text: &str) -> String {
    text.nfkc().collect()
}
