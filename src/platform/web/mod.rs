//! The browser half of the platform. Its other end is the scripts in assets/web.

mod files;
mod fonts;
mod graphics;
mod idle;
mod lan;
mod network;
mod speaker;
mod storage;
mod text;

pub use files::{check_writable, choose_file, create_file, publish_screen_text, read_file};
pub use files::{
    dropped_file, save_file, typed_path, write_file, write_file as write_private_file,
};
pub use fonts::{draw_system_text, system_text_width};
use futures::FutureExt;
pub use graphics::{ask_for_smooth_edges, give_up_drawing, graphics_generation, open_window};
pub use idle::idle;
use js_sys::{JsString, Promise};
pub use lan::{LanAdvert, LanSearch, PortForward, Tunnel, lan_addresses, tunnel_install_line};
use macroquad::math::Rect;
use macroquad::miniquad::EventHandler;
pub(super) use network::run_websocket;
pub use network::{close_peer_connection, has_webrtc, label_peer_connection, spawn};
pub use speaker::{Clip, Speaker};
pub use storage::{LocalStorage, may_erase_saves};
pub use text::decode_text;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub const CAN_QUIT: bool = false;
pub const WHEEL_NOTCH: f32 = 100.0;

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    #[wasm_bindgen(js_name = log)]
    pub fn print(line: &str);
    pub fn warn(line: &str);
}

#[wasm_bindgen(js_namespace = cubecadeHost)]
extern "C" {
    #[wasm_bindgen(js_name = pageUrl)]
    pub fn page_url() -> Option<String>;
    #[wasm_bindgen(js_name = pageRoomServer)]
    pub fn page_room_server() -> Option<String>;
    #[wasm_bindgen(js_name = isTouchDevice)]
    pub fn is_touch_device() -> bool;
    #[wasm_bindgen(js_name = copyText)]
    fn start_copying(text: &str) -> Promise;
    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(is_wanted: bool);
    #[wasm_bindgen(js_name = letterAt)]
    fn code_point_at(index: usize) -> u32;
    pub fn vibrate(milliseconds: u32);
    #[wasm_bindgen(js_name = showStatus)]
    pub fn show_status(message: &str);
    #[wasm_bindgen(js_name = showFault)]
    pub fn show_fault();
}

#[wasm_bindgen(js_namespace = cubecadeHistory)]
extern "C" {
    #[wasm_bindgen(js_name = setRoom)]
    pub fn set_page_room(query: Option<&str>);
    #[wasm_bindgen(js_name = setDepth)]
    pub fn set_history_depth(depth: u32);
    #[wasm_bindgen(js_name = takeBackPress)]
    pub fn take_back_press() -> bool;
}

#[wasm_bindgen(js_namespace = cubecadeDisplay)]
extern "C" {
    #[wasm_bindgen(js_name = canFullScreen)]
    pub fn can_full_screen() -> bool;
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();
}

#[wasm_bindgen(js_namespace = cubecadeTyping)]
extern "C" {
    #[wasm_bindgen(js_name = editedText)]
    pub fn edited_text(field: u32) -> Option<String>;
    #[wasm_bindgen(js_name = markTextField)]
    fn mark_field(field: u32, x: f32, y: f32, width: f32, height: f32, text: &str);
    #[wasm_bindgen(js_name = coverTextFields)]
    pub fn cover_text_fields();
    #[wasm_bindgen(js_name = endTextFields)]
    pub fn end_text_fields(focused: Option<u32>);
}

pub fn exit(_status: u8) {}

pub fn show_progress(_line: &str) {}

pub fn check_display() -> Result<(), &'static str> {
    Ok(())
}

/// A hidden page gets no frames at all.
pub fn is_minimised() -> bool {
    false
}

pub fn read_own_input(_handler: &mut dyn EventHandler) {}

pub(super) fn letter_at(index: usize, _scan_code: u8) -> Option<char> {
    char::from_u32(code_point_at(index))
}

/// It starts at once, inside the player's gesture.
pub fn copy_text(text: &str) -> impl Future<Output = bool> + use<> {
    JsFuture::from(start_copying(text)).map(|outcome| outcome.is_ok_and(|it| it.is_truthy()))
}

pub fn compatible_form(text: &str) -> String {
    JsString::from(text).normalize("NFKC").into()
}

/// The page's own text field takes pastes.
pub fn paste_text() -> Option<String> {
    None
}

pub fn mark_text_field(field: u32, area: Rect, scale: f32, text: &str) {
    mark_field(field, area.x * scale, area.y * scale, area.w * scale, area.h * scale, text);
}
