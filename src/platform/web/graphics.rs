//! The page's WebGL context. The JavaScript half is assets/web/graphics.js.

use macroquad::conf::Conf;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = cubecadeGraphics)]
extern "C" {
    #[wasm_bindgen(js_name = askForSmoothEdges)]
    pub fn ask_for_smooth_edges(is_wanted: bool) -> bool;
    #[wasm_bindgen(js_name = generation)]
    pub fn graphics_generation() -> u32;
}

pub fn open_window(conf: Conf, frames: impl Future<Output = ()> + 'static) {
    macroquad::Window::from_config(conf, frames);
}

pub fn give_up_drawing(cause: &str) -> ! {
    super::show_status(
        "Cubecade cannot draw with this device's graphics. Another browser may be able to.",
    );
    wasm_bindgen::throw_str(cause)
}
