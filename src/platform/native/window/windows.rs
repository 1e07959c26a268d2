//! Windows. Our window procedure stands before miniquad's, which loses a button that is let go
//! outside, forces the IME on, drops emoji, and panics at a dropped folder.

use std::cell::{Cell, RefCell};
use std::ptr::null_mut;

use macroquad::math::Rect;
use macroquad::miniquad::{EventHandler, KeyMods};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{GetStdHandle, STD_ERROR_HANDLE};
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragAcceptFiles, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

pub const WHEEL_NOTCH: f32 = 120.0;
/// The left, right and middle buttons in a mouse message.
const BUTTONS: WPARAM = 0x13;

thread_local! {
    static WINDOW: Cell<HWND> = const { Cell::new(null_mut()) };
    /// In UTF-16, where an emoji takes two messages.
    static TYPED: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) };
}

pub fn check_display() -> Result<(), &'static str> {
    Ok(())
}

pub fn adopt_window() {
    // SAFETY: miniquad's context is current, and `intercept` has the signature that Windows calls.
    unsafe {
        WINDOW.set(WindowFromDC(wglGetCurrentDC()));
        SetWindowSubclass(WINDOW.get(), Some(intercept), 0, 0);
        DragAcceptFiles(WINDOW.get(), 0);
    }
    set_typing(None);
}

unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: the arguments are Windows's own, and are passed on as they came.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & BUTTONS == 0 => {
                _ = ReleaseCapture()
            }
            WM_CHAR => {
                TYPED.with_borrow_mut(|typed| typed.push(first as u16));
                return 0;
            }
            WM_KEYDOWN if first == usize::from(VK_PROCESSKEY) => return 0,
            WM_DROPFILES => return 0,
            // Left to itself, Windows sends an IME's text as WM_CHAR.
            WM_SETFOCUS
            | WM_IME_STARTCOMPOSITION..=WM_IME_COMPOSITION
            | WM_IME_SETCONTEXT..=WM_IME_CHAR => {
                return DefWindowProcW(window, message, first, second);
            }
            _ => {}
        }
        DefSubclassProc(window, message, first, second)
    }
}

pub fn read_input(handler: &mut dyn EventHandler) {
    let letters = char::decode_utf16(TYPED.take()).flatten();
    letters.for_each(|letter| handler.char_event(letter, KeyMods::default(), false));
}

pub fn has_events() -> Option<bool> {
    // SAFETY: it takes no pointer.
    Some(unsafe { GetQueueStatus(QS_ALLINPUT & !QS_RAWINPUT) } >> 16 != 0)
}

pub fn is_minimised() -> bool {
    // SAFETY: it checks its handle.
    unsafe { IsIconic(WINDOW.get()) != 0 }
}

pub fn letter_at(_index: usize, scan_code: u8) -> Option<char> {
    /// Keeps a dead key from waiting for the next letter.
    const LEAVE_STATE: u32 = 4;
    let (scan_code, nothing_held, mut text) = (scan_code.into(), [0; 256], [0; 4]);
    // SAFETY: the buffers are as long as is said.
    let length = unsafe {
        let key = MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK);
        ToUnicode(key, scan_code, nothing_held.as_ptr(), text.as_mut_ptr(), 4, LEAVE_STATE)
    };
    char::from_u32(text[0].into()).filter(|_| length.abs() == 1)
}

pub fn set_typing(field: Option<Rect>) {
    let window = WINDOW.get();
    // SAFETY: these check their handles, and the context is given back.
    unsafe {
        ImmAssociateContextEx(window, null_mut(), if field.is_some() { IACE_DEFAULT } else { 0 });
        let Some(field) = field else { return };
        let context = ImmGetContext(window);
        let place = POINT { x: field.x as i32, y: field.bottom() as i32 };
        let form =
            COMPOSITIONFORM { dwStyle: CFS_POINT, ptCurrentPos: place, ..Default::default() };
        ImmSetCompositionWindow(context, &raw const form);
        ImmReleaseContext(window, context);
    }
}

/// For a program that was started from Explorer, and so has nowhere to print.
pub fn show_alert(message: &str) {
    let text = Vec::from_iter(message.encode_utf16().chain([0]));
    // SAFETY: both texts end in a NUL.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(null_mut(), text.as_ptr(), windows_sys::w!("Cubecade"), MB_ICONERROR);
        }
    }
}
