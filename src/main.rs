// No console opens from Explorer. In a terminal, the program takes up that terminal's.
#![windows_subsystem = "windows"]

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cubecade::run(std::env::args_os())
}

/// The page calls [`run`] once its JavaScript is ready.
#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn run(query: &str) {
    cubecade::run_page(query);
}
