//! The browser's local storage. Its other end is assets/web/storage.js.

use std::io;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::*;

use crate::platform::{Claim, Storage};

#[wasm_bindgen(js_namespace = cubecadeStorage)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(name: &str) -> Result<Option<String>, JsValue>;
    /// False if there is no room.
    #[wasm_bindgen(catch)]
    fn write(name: &str, text: &str) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch)]
    fn remove(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn list(folder: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = takeChange)]
    fn take_change() -> bool;
    #[wasm_bindgen(js_name = mayErase)]
    pub fn may_erase_saves() -> bool;
}

#[wasm_bindgen(js_namespace = cubecadeClaims)]
extern "C" {
    fn claim(name: &str) -> bool;
    fn release(name: &str);
}

struct Claimed(String);

impl Drop for Claimed {
    fn drop(&mut self) {
        release(&self.0);
    }
}

/// It holds only text, so logs are in base64. It has no lock, but a job reads and writes within one
/// turn of the event loop.
pub struct LocalStorage;

impl LocalStorage {
    pub fn new(_folder: Option<PathBuf>) -> Self {
        Self
    }

    pub fn folder(&self) -> io::Result<&Path> {
        Err(io::Error::other("a browser has no data folder"))
    }
}

fn blocked(_: JsValue) -> io::Error {
    io::Error::other("the browser blocks storage")
}

impl Storage for LocalStorage {
    fn read(&self, name: &str, _max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(read(name).map_err(blocked)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, text: &[u8]) -> io::Result<()> {
        let full = || io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full");
        write(name, &String::from_utf8_lossy(text)).map_err(blocked)?.then_some(()).ok_or_else(full)
    }

    fn read_log(&self, name: &str) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(read(name).ok()??).ok()
    }

    fn write_log(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(name, BASE64_STANDARD.encode(bytes).as_bytes())
    }

    fn remove(&self, name: &str) {
        _ = remove(name);
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let describe = |name: String| {
            let text = read(&format!("{prefix}{name}")).ok()??;
            Some((name, text.len() as u64 * 3 / 4))
        };
        list(&prefix).into_iter().flatten().filter_map(describe).collect()
    }

    fn claim(&self, name: &str) -> Option<Claim> {
        claim(name).then(|| Box::new(Claimed(name.to_owned())) as Claim)
    }

    fn has_quota(&self) -> bool {
        true
    }

    fn may_have_changed(&self) -> bool {
        take_change()
    }
}
