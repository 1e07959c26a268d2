//! Pausing the page's frames while nothing changes. The JavaScript half is assets/web/idle.js.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = cubecadeHost)]
extern "C" {
    #[wasm_bindgen(js_name = idle)]
    fn idle_for(milliseconds: u32);
}

/// No frame is asked for until the page's next event, or until `longest` has passed.
pub fn idle(longest: Duration) {
    idle_for(longest.as_millis() as u32);
}
