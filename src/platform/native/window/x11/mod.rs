//! X11. miniquad names keys by their letters, knows no input method, and does not tell when the
//! window is minimised. It hides its connection too, so we take events as Xlib reads them.

mod input_method;
mod keys;

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::sync::{LazyLock, OnceLock};

use macroquad::math::Rect;
use macroquad::miniquad::{EventHandler, KeyMods};
use x11_dl::xlib::{self, Display, XEvent, Xlib, xEvent};

use self::keys::{Keyboard, Stroke};

pub const WHEEL_NOTCH: f32 = 1.0;

type Decode = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

static XLIB: LazyLock<Option<Xlib>> = LazyLock::new(|| Xlib::open().ok());
/// Xlib's own, which is the same for all core events.
static DECODE: OnceLock<Decode> = OnceLock::new();

thread_local! {
    /// miniquad's connection.
    static DISPLAY: Cell<*mut Display> = const { Cell::new(std::ptr::null_mut()) };
    static KEYBOARD: RefCell<Option<Keyboard>> = const { RefCell::new(None) };
}
/// A driver's thread may be the one that reads an event.
static EVENTS: std::sync::Mutex<Events> =
    std::sync::Mutex::new(Events { keys: Vec::new(), is_minimised: false });

struct Events {
    keys: Vec<XEvent>,
    is_minimised: bool,
}

// SAFETY: the only pointer in these events is their display, which is replaced before they are used.
unsafe impl Send for Events {}

fn events() -> std::sync::MutexGuard<'static, Events> {
    EVENTS.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// miniquad panics where it cannot open a display, so ask first.
pub fn check_display() -> Result<(), &'static str> {
    if KEYBOARD.with_borrow(Option::is_some) {
        return Ok(());
    }
    match XLIB.as_ref().and_then(Keyboard::connect) {
        Some(keyboard) => {
            KEYBOARD.set(Some(keyboard));
            Ok(())
        }
        None if std::env::var_os("WAYLAND_DISPLAY").is_some() => Err(
            "This Wayland desktop has no Xwayland, which Cubecade's window needs: install it or \
             switch it on",
        ),
        None if XLIB.is_none() && std::env::var_os("DISPLAY").is_some() => {
            Err("libX11, which Cubecade's window needs, is not installed")
        }
        None => Err("There is no display to open a window on"),
    }
}

pub fn adopt_window() {
    let (Some(xlib), Some(display), Ok(())) = (&*XLIB, current_display(), check_display()) else {
        return;
    };
    DISPLAY.set(display);
    for kind in
        [xlib::KeyPress, xlib::KeyRelease, xlib::FocusOut, xlib::MapNotify, xlib::UnmapNotify]
    {
        // SAFETY: the display is open, and `intercept` has the signature that Xlib calls.
        let usual = unsafe { (xlib.XESetWireToEvent)(display, kind, Some(intercept)) };
        usual.into_iter().for_each(|usual| _ = DECODE.set(usual));
    }
}

fn current_display() -> Option<*mut Display> {
    // SAFETY: this is GLX's signature, and the library is never unloaded.
    let display = unsafe {
        let glx = std::mem::ManuallyDrop::new(libloading::Library::new("libGL.so.1").ok()?);
        glx.get::<unsafe extern "C" fn() -> *mut c_void>(b"glXGetCurrentDisplay").ok()?()
    };
    (!display.is_null()).then_some(display.cast())
}

/// Returns whether miniquad is to have the event too.
unsafe extern "C" fn intercept(
    display: *mut Display,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: the arguments are Xlib's own, and its decoder fills in the event.
    let event = unsafe {
        if DECODE.get().is_none_or(|decode| decode(display, event, wire) == 0) {
            return xlib::False;
        }
        *event
    };
    match event.get_type() {
        kind @ (xlib::MapNotify | xlib::UnmapNotify) => {
            events().is_minimised = kind == xlib::UnmapNotify
        }
        _ => events().keys.push(event),
    }
    (![xlib::KeyPress, xlib::KeyRelease].contains(&event.get_type())).into()
}

pub fn read_input(handler: &mut dyn EventHandler) {
    let (keys, mut strokes) = (std::mem::take(&mut events().keys), Vec::new());
    KEYBOARD.with_borrow_mut(|keyboard| keyboard.as_mut().map(|it| it.read(keys, &mut strokes)));
    // Only now, as the handler may ask what is on a key.
    for stroke in strokes {
        match stroke {
            Stroke::Down(key, modifiers) => handler.key_down_event(key, modifiers, false),
            Stroke::Up(key) => handler.key_up_event(key, KeyMods::default()),
            Stroke::Letter(letter, modifiers) => handler.char_event(letter, modifiers, false),
        }
    }
}

pub fn has_events() -> Option<bool> {
    let (xlib, display) = (XLIB.as_ref()?, Some(DISPLAY.get()).filter(|it| !it.is_null())?);
    // SAFETY: the display is open for as long as the window is.
    let has_others = unsafe { (xlib.XPending)(display) } > 0;
    let has_text = KEYBOARD.with_borrow(|it| it.as_ref().is_some_and(Keyboard::has_events));
    Some(has_others || has_text || !events().keys.is_empty())
}

pub fn is_minimised() -> bool {
    events().is_minimised
}

pub fn letter_at(_index: usize, scan_code: u8) -> Option<char> {
    KEYBOARD.with_borrow(|keyboard| keyboard.as_ref()?.letter_at(scan_code))
}

pub fn set_typing(field: Option<Rect>) {
    KEYBOARD.with_borrow_mut(|keyboard| keyboard.as_mut().map(|it| it.set_typing(field)));
}

/// X11 has no dialog of its own, so the terminal's message must do.
pub fn show_alert(_message: &str) {}
