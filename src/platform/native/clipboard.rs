//! The system's clipboard. miniquad's is a stub on macOS, and on X11 few programs can read it.

use std::cell::RefCell;

use arboard::Clipboard;

fn with_clipboard<T>(work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
    thread_local! {
        /// On X11 a copied text lasts only as long as this does.
        static CLIPBOARD: RefCell<Option<Clipboard>> = RefCell::new(Clipboard::new().ok());
    }
    CLIPBOARD.with_borrow_mut(|clipboard| work(clipboard.as_mut()?).ok())
}

/// Ends with whether it was copied.
pub fn copy_text(text: &str) -> impl Future<Output = bool> + use<> {
    std::future::ready(with_clipboard(|clipboard| clipboard.set_text(text)).is_some())
}

pub fn paste_text() -> Option<String> {
    with_clipboard(Clipboard::get_text)
}
