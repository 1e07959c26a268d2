//! Text in the browser's fonts. The JavaScript half is assets/web/fonts.js.

use wasm_bindgen::prelude::*;

use crate::platform::Picture;

#[wasm_bindgen(js_namespace = cubecadeFonts)]
extern "C" {
    #[wasm_bindgen(js_name = width)]
    pub fn system_text_width(text: &str) -> f32;
    fn draw(text: &str, size: u32, color: &[u8], x: f32, y: f32, width: u32, pixels: &mut [u8]);
}

pub fn draw_system_text(text: &str, size: u32, color: [u8; 3], into: &mut Picture) {
    let pen = -into.corner;
    draw(text, size, &color, pen.x, pen.y, into.width, into.pixels.as_flattened_mut());
}
