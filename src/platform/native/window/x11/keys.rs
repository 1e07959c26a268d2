//! From X11's key events to keys by place, and to text.

use std::ffi::{c_int, c_uint};

use macroquad::input::KeyCode;
use macroquad::math::Rect;
use macroquad::miniquad::KeyMods;
use x11_dl::xlib::{self, Display, XEvent, XKeyEvent, Xlib};
use xkeysym::Keysym;

use super::input_method::InputMethod;
use crate::platform::keys::places;

/// X11's key codes are scan codes plus this.
const FIRST_KEY_CODE: u8 = 8;
const CORE_KEYBOARD: c_uint = 0x100;

pub enum Stroke {
    Down(KeyCode, KeyMods),
    Up(KeyCode),
    Letter(char, KeyMods),
}

pub struct Keyboard {
    xlib: &'static Xlib,
    /// A connection of our own, as an input method's answers would be lost on miniquad's. It stays
    /// open: an X server resets when its last client goes, and turns the next away.
    display: *mut Display,
    input_method: Option<InputMethod>,
    field: Option<Rect>,
    held: Vec<KeyCode>,
    /// Which of the player's layouts is in use.
    group: c_int,
}

impl Keyboard {
    pub fn connect(xlib: &'static Xlib) -> Option<Self> {
        // SAFETY: these are the first calls to Xlib, and the display is checked before it is used.
        let (display, group) = unsafe {
            (xlib.XInitThreads)();
            let display = Some((xlib.XOpenDisplay)(std::ptr::null())).filter(|it| !it.is_null())?;
            // x11-dl's type for the state has the wrong layout. The group is its first byte.
            let mut state = [0_u32; 16];
            (xlib.XkbGetState)(display, CORE_KEYBOARD, state.as_mut_ptr().cast());
            (display, state[0].to_ne_bytes()[0].into())
        };
        InputMethod::use_locale(xlib);
        Some(Self { xlib, display, input_method: None, field: None, held: Vec::new(), group })
    }

    pub fn has_events(&self) -> bool {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XPending)(self.display) > 0 }
    }

    pub fn set_typing(&mut self, field: Option<Rect>) {
        self.field = field;
        self.input_method.iter_mut().for_each(|method| method.set_field(field));
    }

    pub fn read(&mut self, events: Vec<XEvent>, strokes: &mut Vec<Stroke>) {
        self.read_own_events(strokes);
        for event in events {
            if event.get_type() == xlib::FocusOut {
                strokes.extend(self.held.drain(..).map(Stroke::Up));
                continue;
            }
            let mut event = XKeyEvent { display: self.display, ..event.into() };
            let key = self.key(&event);
            self.group = (event.state >> 13 & 3) as c_int;
            self.held.retain(|held| *held != key);
            if event.type_ == xlib::KeyPress {
                self.held.push(key);
            }
            if self.field.is_some() && self.input_method.is_none() {
                self.input_method = InputMethod::open(self.xlib, self.display, event.window);
                self.set_typing(self.field);
            }
            let is_taken = self.field.is_some() && self.filter(&mut event.into());
            if event.type_ == xlib::KeyRelease {
                strokes.push(Stroke::Up(key));
            } else if !is_taken {
                self.press(&mut event, strokes);
            }
            self.read_own_events(strokes);
        }
    }

    /// Finished text, keys that the input method hands back, and changes of layout.
    fn read_own_events(&mut self, strokes: &mut Vec<Stroke>) {
        while self.has_events() {
            let mut event = XEvent { pad: [0; 24] };
            // SAFETY: the display is open, and has an event.
            unsafe { (self.xlib.XNextEvent)(self.display, &raw mut event) };
            let is_taken = self.filter(&mut event);
            match event.get_type() {
                xlib::KeyPress if !is_taken => self.press(&mut event.into(), strokes),
                // SAFETY: the event is of that type.
                xlib::MappingNotify => unsafe {
                    (self.xlib.XRefreshKeyboardMapping)(&raw mut event.mapping);
                },
                _ => {}
            }
        }
    }

    /// Returns whether an input method has taken the event.
    fn filter(&mut self, event: &mut XEvent) -> bool {
        // SAFETY: the event belongs to our display.
        let is_taken = unsafe { (self.xlib.XFilterEvent)(event, 0) != 0 };
        self.input_method.take_if(|_| InputMethod::has_ended());
        is_taken
    }

    fn press(&self, event: &mut XKeyEvent, strokes: &mut Vec<Stroke>) {
        let (key, modifiers) = (self.key(event), modifiers(event));
        let text = match self.input_method.as_ref().filter(|_| self.field.is_some()) {
            Some(method) => method.text(event),
            None => self.symbol(event.keycode, event.state).key_char().into_iter().collect(),
        };
        strokes.extend(text.chars().map(|letter| Stroke::Letter(letter, modifiers)));
        // Text from an input method comes as a key with no code.
        if event.keycode != 0 {
            strokes.push(Stroke::Down(key, modifiers));
            if !self.held.contains(&key) {
                strokes.push(Stroke::Up(key));
            }
        }
    }

    fn symbol(&self, code: c_uint, state: c_uint) -> Keysym {
        let (mut used, mut symbol) = (0, 0);
        // SAFETY: the display is open.
        unsafe {
            (self.xlib.XkbLookupKeySym)(
                self.display,
                code as u8,
                state,
                &raw mut used,
                &raw mut symbol,
            );
        }
        Keysym::new(symbol as u32)
    }

    pub fn letter_at(&self, scan_code: u8) -> Option<char> {
        self.symbol((scan_code + FIRST_KEY_CODE).into(), (self.group << 13) as c_uint).key_char()
    }

    fn key(&self, event: &XKeyEvent) -> KeyCode {
        let place = places().find(|(code, _)| c_uint::from(code + FIRST_KEY_CODE) == event.keycode);
        place.map_or_else(|| named_key(self.symbol(event.keycode, 0)), |(_, key)| key)
    }
}

fn modifiers(event: &XKeyEvent) -> KeyMods {
    let [shift, ctrl, alt, logo] =
        [xlib::ShiftMask, xlib::ControlMask, xlib::Mod1Mask, xlib::Mod4Mask]
            .map(|mask| event.state & mask != 0);
    KeyMods { shift, ctrl, alt, logo }
}

/// The keys that are the same in every layout. They go by name, as people move them about.
#[rustfmt::skip]
fn named_key(symbol: Keysym) -> KeyCode {
    use KeyCode::*;
    use Keysym as X;
    let keys = [
        (X::Escape, Escape), (X::Return, Enter), (X::KP_Enter, KpEnter), (X::space, Space),
        (X::Tab, Tab), (X::BackSpace, Backspace), (X::Delete, Delete), (X::Insert, Insert),
        (X::Left, Left), (X::Right, Right), (X::Up, Up), (X::Down, Down),
        (X::Home, Home), (X::End, End), (X::Page_Up, PageUp), (X::Page_Down, PageDown),
        (X::Shift_L, LeftShift), (X::Shift_R, RightShift), (X::F3, F3), (X::F11, F11),
        (X::KP_Insert, Kp0), (X::KP_End, Kp1), (X::KP_Down, Kp2), (X::KP_Page_Down, Kp3),
        (X::KP_Left, Kp4), (X::KP_Begin, Kp5), (X::KP_Right, Kp6), (X::KP_Home, Kp7),
        (X::KP_Up, Kp8), (X::KP_Page_Up, Kp9), (X::KP_Delete, KpDecimal), (X::KP_Add, KpAdd),
        (X::KP_Subtract, KpSubtract), (X::KP_Multiply, KpMultiply), (X::KP_Divide, KpDivide),
    ];
    keys.into_iter().find(|(other, _)| *other == symbol).map_or(Unknown, |(_, key)| key)
}
