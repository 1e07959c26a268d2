//! The window, and all that miniquad gets wrong about it. Each system has a file of its own.

#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::conf::Conf;
use macroquad::math::Rect;
use macroquad::miniquad::conf::Icon;
use macroquad::miniquad::{EventHandler, window};

pub(in crate::platform) use self::system::letter_at;
pub use self::system::{WHEEL_NOTCH, check_display, is_minimised};
#[cfg(target_os = "macos")]
pub(super) use self::system::{ask_to_open, ask_to_save};
use crate::sim::plain_text;

/// How long to sleep where the window's events cannot be polled. It bounds the delay to an input.
const FALLBACK_SLEEP: Duration = Duration::from_millis(30);
const POLL_INTERVAL: Duration = Duration::from_millis(4);

thread_local! {
    /// The text fields of the frame that is being drawn, in pixels.
    static FIELDS: Cell<Vec<(u32, Rect)>> = const { Cell::new(Vec::new()) };
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(include_bytes!("../../../../assets/web/icon-192.png"));
    let picture = picture.ok()?;
    let pixels = |side| picture.thumbnail_exact(side, side).into_rgba8().into_raw();
    Some(Icon {
        small: pixels(16).try_into().ok()?,
        medium: pixels(32).try_into().ok()?,
        big: pixels(64).try_into().ok()?,
    })
}

pub fn open_window(mut conf: Conf, frames: impl Future<Output = ()> + 'static) {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    conf.miniquad_conf.icon = icon();
    // A Linux desktop finds the window's entry in its menu by this.
    conf.miniquad_conf.platform.linux_wm_class = "cubecade";
    // miniquad panics at whatever a driver lacks.
    let (usual_hook, main) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == main && !IS_OPEN.load(Ordering::Relaxed) {
            give_up_drawing(panic.payload_as_str().unwrap_or_default());
        }
        usual_hook(panic);
    }));
    macroquad::Window::from_config(conf, async {
        IS_OPEN.store(true, Ordering::Relaxed);
        system::adopt_window();
        frames.await;
    });
}

pub fn give_up_drawing(cause: &str) -> ! {
    let cause = plain_text(cause.lines().next().unwrap_or_default(), 160);
    let message = format!(
        "Cubecade cannot draw on this computer, as it needs a graphics driver with OpenGL 2.1 or \
         later. Update the driver, or run `cubecade serve` and play in a browser. The cause: {cause}"
    );
    super::warn(&message);
    system::show_alert(&message);
    std::process::exit(1)
}

/// Returns whether the window has them from now on. A desktop's always has.
pub fn ask_for_smooth_edges(_is_wanted: bool) -> bool {
    true
}

/// How often the graphics context has been replaced.
pub fn graphics_generation() -> u32 {
    0
}

/// Gives `handler` this frame's keys and text that did not go through miniquad.
pub fn read_own_input(handler: &mut dyn EventHandler) {
    system::read_input(handler);
}

/// Returns at the window's next event, or after `longest`.
pub fn idle(longest: Duration) {
    let start = Instant::now();
    while start.elapsed() < longest {
        match system::has_events() {
            Some(true) => return,
            Some(false) => std::thread::sleep(POLL_INTERVAL),
            None => return std::thread::sleep(FALLBACK_SLEEP.min(longest)),
        }
    }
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

/// A field's text, if the system has edited it since the last frame. A page does, which brings up
/// a phone's keyboard. Here the keys come straight to the window.
pub fn edited_text(_field: u32) -> Option<String> {
    None
}

/// Says that this frame has a text field, which a tap would start to edit. `scale` gives pixels.
pub fn mark_text_field(field: u32, area: Rect, scale: f32, _text: &str) {
    let mut fields = FIELDS.take();
    fields.push((field, Rect::new(area.x * scale, area.y * scale, area.w * scale, area.h * scale)));
    FIELDS.set(fields);
}

/// Says that the fields marked so far lie under something else.
pub fn cover_text_fields() {
    FIELDS.take();
}

/// Says that the frame has no more fields, and which one takes the keys. An input method works only
/// while one does, so that it never takes the keys of a game.
pub fn end_text_fields(focused: Option<u32>) {
    thread_local!(static TYPED_IN: Cell<Option<Rect>> = const { Cell::new(None) });
    let area = FIELDS.take().into_iter().find(|it| Some(it.0) == focused).map(|it| it.1);
    if TYPED_IN.replace(area) != area {
        system::set_typing(area);
    }
}
