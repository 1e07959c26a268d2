//! macOS. miniquad knows no dead keys and no IME, so while a field is typed in, the keys go to an
//! unseen text view. It never calls `[NSApp run]` either, which makes rfd's dialogs stop the game.

use std::cell::RefCell;
use std::ffi::c_void;
use std::path::PathBuf;
use std::ptr::{NonNull, null_mut};

use block2::RcBlock;
use futures::channel::oneshot;
use macroquad::math::Rect;
use macroquad::miniquad::{EventHandler, KeyMods, window};
use objc2::rc::Retained;
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{
    NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSModalResponseOK, NSOpenPanel,
    NSSavePanel, NSTextInputClient, NSTextView, NSView,
};
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};

use crate::platform::{FileKind, is_text};

/// miniquad multiplies a wheel's lines by 10.
pub const WHEEL_NOTCH: f32 = 10.0;
/// In the order of `platform::keys`.
const KEY_CODES: [u16; 47] = [
    18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24, 12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30,
    0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50, 42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44,
];

#[derive(Clone)]
struct Views {
    game: Retained<NSView>,
    text: Retained<NSTextView>,
    is_typing: bool,
}

thread_local! {
    static VIEWS: RefCell<Option<Views>> = const { RefCell::new(None) };
}

fn views() -> Option<Views> {
    VIEWS.with_borrow(Clone::clone)
}

pub fn check_display() -> Result<(), &'static str> {
    Ok(())
}

pub fn adopt_window() {
    // SAFETY: miniquad's view is an NSView, which lives as long as the window.
    let game = unsafe { Retained::retain(window::apple_view().cast::<NSView>()) };
    let (Some(game), Some(main)) = (game, MainThreadMarker::new()) else { return };
    let text = NSTextView::initWithFrame(NSTextView::alloc(main), NSRect::ZERO);
    text.setRichText(false);
    text.setEnabledTextCheckingTypes(0);
    text.setHidden(true);
    game.addSubview(&text);
    VIEWS.set(Some(Views { game, text, is_typing: false }));
    let monitor = RcBlock::new(|event: NonNull<NSEvent>| {
        // SAFETY: AppKit's event lasts for this call.
        if is_sent_to_game(unsafe { event.as_ref() }, MainThreadMarker::new()) {
            null_mut()
        } else {
            event.as_ptr()
        }
    });
    let keys = NSEventMask::KeyDown | NSEventMask::KeyUp;
    // SAFETY: the block returns its own event or null. The monitor stays for good.
    std::mem::forget(unsafe {
        NSEvent::addLocalMonitorForEventsMatchingMask_handler(keys, &monitor)
    });
}

/// While the text view has the keys, those that type nothing are still the game's.
fn is_sent_to_game(event: &NSEvent, main: Option<MainThreadMarker>) -> bool {
    let Some(Views { game, text, is_typing: true }) = views() else { return false };
    if main.and_then(|main| event.window(main)) != game.window() {
        return false;
    }
    if event.r#type() == NSEventType::KeyUp {
        game.keyUp(event);
        return true;
    }
    let types = event.characters().is_none_or(|it| it.to_string().chars().all(is_text));
    let is_command = event.modifierFlags().contains(NSEventModifierFlags::Command);
    let is_games = (!types || is_command) && !text.hasMarkedText();
    if is_games {
        game.keyDown(event);
    }
    // Command-Q is the menu's too.
    is_games && !is_command
}

pub fn read_input(handler: &mut dyn EventHandler) {
    let Some(Views { text, is_typing: true, .. }) = views() else { return };
    let typed = text.string().to_string();
    if !typed.is_empty() && !text.hasMarkedText() {
        text.setString(&NSString::new());
        typed.chars().for_each(|letter| handler.char_event(letter, KeyMods::default(), false));
    }
}

pub fn set_typing(field: Option<Rect>) {
    VIEWS.with_borrow_mut(|views| views.iter_mut().for_each(|it| it.is_typing = field.is_some()));
    let Some(Views { game, text, .. }) = views() else { return };
    let Some(window) = game.window() else { return };
    text.setString(&NSString::new());
    text.setHidden(field.is_none());
    let Some(field) = field else {
        window.makeFirstResponder(Some(&game));
        return;
    };
    // The IME puts its list of words beside this.
    let [left, down] = [field.x, field.bottom()].map(|it| f64::from(it / window::dpi_scale()));
    let y = if game.isFlipped() { down } else { game.bounds().size.height - down };
    text.setFrame(NSRect::new(NSPoint::new(left, y), NSSize::new(1.0, 1.0)));
    window.makeFirstResponder(Some(&text));
}

pub fn has_events() -> Option<bool> {
    None
}

pub fn is_minimised() -> bool {
    views().and_then(|views| views.game.window()).is_some_and(|window| window.isMiniaturized())
}

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn CFDataGetBytePtr(data: *const c_void) -> *const c_void;
    fn CFRelease(object: *const c_void);
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const c_void,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_key: *mut u32,
        room: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
}

pub fn letter_at(index: usize, _scan_code: u8) -> Option<char> {
    const FOR_DISPLAY: u16 = 3;
    const NO_DEAD_KEYS: u32 = 1;
    // Only the window's thread may ask.
    views()?;
    let (key, mut dead_key, mut length, mut text) = (KEY_CODES[index], 0, 0, [0; 4]);
    // SAFETY: each pointer is checked, the layout lasts until its source is released, and `text`
    // has that much room.
    unsafe {
        let source = Some(TISCopyCurrentKeyboardLayoutInputSource()).filter(|it| !it.is_null())?;
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        if !data.is_null() {
            let (layout, keyboard) = (CFDataGetBytePtr(data), LMGetKbdType().into());
            let (dead_key, length, text) = (&raw mut dead_key, &raw mut length, text.as_mut_ptr());
            UCKeyTranslate(
                layout,
                key,
                FOR_DISPLAY,
                0,
                keyboard,
                NO_DEAD_KEYS,
                dead_key,
                4,
                length,
                text,
            );
        }
        CFRelease(source);
    }
    char::from_u32(text[0].into()).filter(|_| length == 1)
}

/// Every Mac has OpenGL, so there is nothing to say that the terminal has not.
pub fn show_alert(_message: &str) {}

/// It offers every file, and one of the wrong kind is refused when it is read.
pub async fn ask_to_open(_kind: FileKind) -> Option<PathBuf> {
    ask(NSOpenPanel::openPanel(MainThreadMarker::new()?).into_super()).await
}

pub async fn ask_to_save(name: &str) -> Option<PathBuf> {
    let panel = NSSavePanel::savePanel(MainThreadMarker::new()?);
    panel.setNameFieldStringValue(&NSString::from_str(name));
    ask(panel).await
}

/// As a sheet, under which the frames go on.
async fn ask(panel: Retained<NSSavePanel>) -> Option<PathBuf> {
    let (sender, answer) = oneshot::channel();
    let sender = RefCell::new(Some(sender));
    let done = RcBlock::new(move |response| _ = sender.take().map(|it| it.send(response)));
    let window = views()?.game.window()?;
    panel.beginSheetModalForWindow_completionHandler(&window, &done);
    answer.await.ok().filter(|response| *response == NSModalResponseOK)?;
    Some(panel.URL()?.path()?.to_string().into())
}
