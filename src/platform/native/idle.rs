//! Waiting between frames without missing an input.

use std::time::{Duration, Instant};

/// How long to sleep where the window's events cannot be polled. It bounds the delay to an input.
const FALLBACK_SLEEP: Duration = Duration::from_millis(30);
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// Returns at the window's next event, or after `longest`.
pub fn idle(longest: Duration) {
    let start = Instant::now();
    while start.elapsed() < longest {
        match has_events() {
            Some(true) => return,
            Some(false) => std::thread::sleep(POLL_INTERVAL),
            None => return std::thread::sleep(FALLBACK_SLEEP.min(longest)),
        }
    }
}

/// Asks X11 whether events are waiting, as miniquad cannot wait for one with a timeout and does not
/// expose its display.
#[cfg(target_os = "linux")]
fn has_events() -> Option<bool> {
    use std::ffi::{c_int, c_void};
    use std::sync::LazyLock;

    type CurrentDisplay = unsafe extern "C" fn() -> *mut c_void;
    type Pending = unsafe extern "C" fn(*mut c_void) -> c_int;
    static FUNCTIONS: LazyLock<Option<(CurrentDisplay, Pending)>> = LazyLock::new(|| {
        // SAFETY: these are GLX's and Xlib's signatures, and the libraries are never unloaded.
        unsafe {
            let open = |name| libloading::Library::new(name).ok().map(std::mem::ManuallyDrop::new);
            let (glx, xlib) = (open("libGL.so.1")?, open("libX11.so.6")?);
            Some((*glx.get(b"glXGetCurrentDisplay").ok()?, *xlib.get(b"XPending").ok()?))
        }
    });
    let (current_display, pending) = (*FUNCTIONS)?;
    // SAFETY: a thread's current display is open, and is used by that thread alone.
    unsafe {
        Some(current_display())
            .filter(|display| !display.is_null())
            .map(|display| pending(display) > 0)
    }
}

#[cfg(not(target_os = "linux"))]
fn has_events() -> Option<bool> {
    None
}
