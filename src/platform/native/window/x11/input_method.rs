//! Dead keys, the Compose key and IMEs, through Xlib's input methods.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_ulong, c_void};
use std::ptr::{null, null_mut};

use macroquad::math::Rect;
use x11_dl::xlib::{
    self, Display, Window, XIC, XIM, XIMCallback, XKeyEvent, XPoint, XPointer, Xlib,
};

/// The most that one key can finish.
const MAX_TEXT_BYTES: usize = 1024;

thread_local!(static HAS_ENDED: Cell<bool> = const { Cell::new(false) });

unsafe extern "C" fn note_end(_: XIM, _: XPointer, _: XPointer) {
    HAS_ENDED.set(true);
}

pub struct InputMethod {
    xlib: &'static Xlib,
    context: XIC,
}

impl InputMethod {
    /// Xlib has dead keys for letters of any script only in a UTF-8 locale.
    pub fn use_locale(xlib: &Xlib) {
        for locale in [c"", c"C.UTF-8", c"en_US.UTF-8"] {
            // SAFETY: no other thread of ours reads the C locale, and the strings end in NUL.
            let is_good = unsafe {
                !libc::setlocale(libc::LC_CTYPE, locale.as_ptr()).is_null()
                    && std::ffi::CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
                    && (xlib.XSupportsLocale)() != 0
            };
            if is_good {
                return;
            }
        }
    }

    /// The player's IME if one is running, and otherwise Xlib's own table of dead keys.
    pub fn open(xlib: &'static Xlib, display: *mut Display, window: Window) -> Option<Self> {
        // The IME shows the unfinished text itself.
        let style = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong;
        [c"", c"@im=none"].into_iter().find_map(|choice| {
            // SAFETY: the display is open, each value has the type that its name asks for, and the
            // list ends in a null.
            let context = unsafe {
                (xlib.XSetLocaleModifiers)(choice.as_ptr());
                let method = (xlib.XOpenIM)(display, null_mut(), null_mut(), null_mut());
                if method.is_null() {
                    return None;
                }
                let mut on_end = XIMCallback { client_data: null_mut(), callback: Some(note_end) };
                (xlib.XSetIMValues)(
                    method,
                    c"destroyCallback".as_ptr(),
                    &raw mut on_end,
                    null::<c_void>(),
                );
                let names = [c"inputStyle", c"clientWindow"].map(|name| name.as_ptr());
                (xlib.XCreateIC)(method, names[0], style, names[1], window, null::<c_void>())
            };
            (!context.is_null()).then_some(Self { xlib, context })
        })
    }

    /// Whether the IME has quit since this was last asked. Xlib has then freed the context.
    pub fn has_ended() -> bool {
        HAS_ENDED.take()
    }

    pub fn set_field(&mut self, field: Option<Rect>) {
        let (xlib, end) = (self.xlib, null::<c_void>());
        // SAFETY: the context is open, the lists end in a null, and what Xlib returns is freed once.
        unsafe {
            let Some(field) = field else {
                (xlib.XFree)((xlib.Xutf8ResetIC)(self.context).cast());
                return (xlib.XUnsetICFocus)(self.context);
            };
            let spot = XPoint { x: field.x as i16, y: field.bottom() as i16 };
            let list =
                (xlib.XVaCreateNestedList)(0, c"spotLocation".as_ptr(), &raw const spot, end);
            (xlib.XSetICValues)(self.context, c"preeditAttributes".as_ptr(), list, end);
            (xlib.XFree)(list);
            (xlib.XSetICFocus)(self.context);
        }
    }

    pub fn text(&self, press: &mut XKeyEvent) -> String {
        let (mut bytes, mut status) = ([0_u8; MAX_TEXT_BYTES], 0);
        let (buffer, room) = (bytes.as_mut_ptr().cast::<c_char>(), bytes.len() as c_int);
        // SAFETY: the context is open, and the buffer has that much room.
        let length = unsafe {
            (self.xlib.Xutf8LookupString)(
                self.context,
                press,
                buffer,
                room,
                null_mut(),
                &raw mut status,
            )
        };
        String::from_utf8_lossy(bytes.get(..length as usize).unwrap_or_default()).into_owned()
    }
}
