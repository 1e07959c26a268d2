//! The desktop half of the platform.

mod atomic;
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sound_device.rs")]
mod device;
mod files;
mod idle;
mod mixer;
mod nearby;
mod network;
mod router;
mod speaker;
mod storage;

use std::cell::Cell;
use std::io::{IsTerminal, Write};

pub use atomic::{replace_file, write_file, write_private_file};
pub use files::{check_writable, choose_file, create_file, publish_screen_text, read_file};
pub use files::{dropped_file, save_file};
pub use idle::idle;
use macroquad::math::Rect;
use macroquad::miniquad::window;
pub use nearby::{LanAdvert, LanSearch};
pub(super) use network::run_websocket;
pub use network::{close_peer_connections, has_webrtc, spawn, stop_signal};
pub use router::PortForward;
pub use speaker::{Clip, Speaker};
pub use storage::{LocalStorage, may_erase_saves};

/// Whether the program can end. A page cannot.
pub const CAN_QUIT: bool = true;
/// What one notch of a mouse wheel reports.
pub const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") { 1.0 } else { 120.0 };

/// A line on standard output. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}

pub fn warn(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

pub fn exit(status: u8) {
    std::process::exit(status.into());
}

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

/// miniquad panics where it cannot open a display, so ask first.
#[cfg(target_os = "linux")]
pub fn has_display() -> bool {
    use std::ffi::{c_char, c_void};
    let connect = || -> Result<bool, libloading::Error> {
        // SAFETY: this is Xlib's signature, and the library is never unloaded.
        unsafe {
            let xlib = std::mem::ManuallyDrop::new(libloading::Library::new("libX11.so.6")?);
            let open =
                xlib.get::<unsafe extern "C" fn(*const c_char) -> *mut c_void>(b"XOpenDisplay")?;
            // It stays open: an X server resets when its last client goes, and turns the next away.
            Ok(!open(std::ptr::null()).is_null())
        }
    };
    connect().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn has_display() -> bool {
    true
}

pub fn can_full_screen() -> bool {
    true
}

pub fn toggle_full_screen() {
    thread_local! {
        /// The size to go back to, while the screen is filled.
        static WINDOW_SIZE: Cell<Option<(f32, f32)>> = const { Cell::new(None) };
    }
    let size = WINDOW_SIZE.take();
    window::set_fullscreen(size.is_none());
    match size {
        None => WINDOW_SIZE.set(Some(window::screen_size())),
        // Elsewhere miniquad leaves the window as large as the screen.
        Some(_) if cfg!(target_os = "macos") => {}
        Some((width, height)) => window::set_window_size(width as u32, height as u32),
    }
}

pub fn copy_text(text: &str) {
    window::clipboard_set(text);
}

pub fn paste_text() -> Option<String> {
    window::clipboard_get()
}

/// A field's text, if the system has edited it since the last frame. A page does, which brings up
/// a phone's keyboard. Here the keys come straight to the window.
pub fn edited_text(_field: u32) -> Option<String> {
    None
}

/// Says that this frame has a text field, which a tap would start to edit. `scale` gives pixels.
pub fn mark_text_field(_field: u32, _area: Rect, _scale: f32, _text: &str) {}

/// Says that the fields marked so far lie under something else.
pub fn cover_text_fields() {}

/// Says that the frame has no more fields, and which one takes the keys.
pub fn end_text_fields(_focused: Option<u32>) {}

/// Replaces the last line on a terminal. An empty line clears it.
pub fn show_progress(line: &str) {
    if std::io::stderr().is_terminal() {
        _ = write!(std::io::stderr(), "\r\x1b[K{line}");
    }
}

/// A desktop cannot vibrate.
pub fn vibrate(_milliseconds: u32) {}
