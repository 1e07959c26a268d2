//! Files as a page has them: fetched, picked, downloaded, or kept in local storage.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::platform::{ChosenFile, FileError, FileKind};

#[wasm_bindgen(js_namespace = cubecadeHost)]
extern "C" {
    #[wasm_bindgen(catch, js_name = fetchBlob)]
    async fn fetch_blob(path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = chooseFile)]
    async fn pick(accept: &str) -> JsValue;
    #[wasm_bindgen(js_name = nextDroppedFile)]
    async fn next_dropped_file() -> JsValue;
    #[wasm_bindgen(catch, js_name = listStored)]
    fn list_stored(prefix: &str) -> Result<Vec<String>, JsValue>;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = setScreenText)]
    fn set_screen_text(json: &str);
    #[wasm_bindgen(catch, js_name = readStored)]
    fn read_stored(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = writeStored)]
    fn write_stored(name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = removeStored)]
    fn remove_stored(name: &str) -> Result<(), JsValue>;
    fn claim(name: &str) -> bool;
    fn release(name: &str);
}

#[wasm_bindgen]
extern "C" {
    type Blob;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Blob) -> f64;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Blob) -> String;
    #[wasm_bindgen(method, catch, js_name = arrayBuffer)]
    async fn array_buffer(this: &Blob) -> Result<JsValue, JsValue>;
}

fn describe(error: JsValue) -> String {
    error
        .dyn_ref::<Error>()
        .map_or("the browser refused".to_owned(), |error| error.message().into())
}

async fn read_blob(blob: &Blob, max_bytes: usize) -> Result<Vec<u8>, FileError> {
    if blob.size() > max_bytes as f64 {
        return Err(FileError::TooLarge(max_bytes));
    }
    let buffer =
        blob.array_buffer().await.map_err(|error| FileError::Unreadable(describe(error)))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// Fetches `path` from the page's own site.
pub async fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, FileError> {
    let blob = fetch_blob(&path.to_string_lossy()).await;
    read_blob(
        &blob.map_err(|error| FileError::Unreadable(describe(error)))?.unchecked_into(),
        max_bytes,
    )
    .await
}

pub async fn choose_file(kind: FileKind) -> Result<Option<ChosenFile>, String> {
    let accept: Vec<_> = kind.extensions.iter().map(|extension| format!(".{extension}")).collect();
    let file = pick(&accept.join(",")).await;
    if file.is_undefined() {
        return Ok(None);
    }
    Ok(Some(read_chosen(file.unchecked_into(), kind.max_bytes).await))
}

async fn read_chosen(file: Blob, max_bytes: usize) -> ChosenFile {
    ChosenFile { name: file.name(), bytes: read_blob(&file, max_bytes).await }
}

pub async fn dropped_file(max_bytes: usize) -> ChosenFile {
    read_chosen(next_dropped_file().await.unchecked_into(), max_bytes).await
}

pub async fn save_file(name: String, bytes: Vec<u8>) -> Option<String> {
    download(&name, &bytes);
    Some(format!("{name} is in your downloads."))
}

/// Offered to the player when it is dropped.
struct Download {
    name: String,
    bytes: Vec<u8>,
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        if !self.bytes.is_empty() {
            download(&self.name, &self.bytes);
        }
    }
}

pub fn check_writable(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn create_file(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(Box::new(Download { name: path.to_string_lossy().into_owned(), bytes: Vec::new() }))
}

pub fn publish_screen_text(_path: &Path, json: &str) {
    set_screen_text(json);
}

/// Held until it is dropped or the page goes.
pub struct Claim(String);

impl Drop for Claim {
    fn drop(&mut self) {
        release(&self.0);
    }
}

/// Local storage holds only text, and only whole.
struct StoredLog {
    name: String,
    bytes: Vec<u8>,
}

impl Write for StoredLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Storage.write(&self.name, BASE64_STANDARD.encode(&self.bytes).as_bytes())
    }
}

/// The browser's local storage.
pub struct Storage;

impl Storage {
    /// Browsers keep about 5 MB of text. As base64 this is two fifths of that.
    pub const LOG_BUDGET: u64 = 1_500_000;

    pub fn new(_folder: Option<PathBuf>) -> Self {
        Self
    }

    pub fn folder(&self) -> io::Result<&Path> {
        Err(io::Error::other("a browser has no data folder"))
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let text = read_stored(name).map_err(|_| io::Error::other("the browser blocks storage"))?;
        Ok(text.map(String::into_bytes))
    }

    /// Local storage is small, and is read whole.
    pub fn read_start(&self, name: &str, _max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        self.read(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_stored(name, &String::from_utf8_lossy(bytes))
            .map_err(|_| io::Error::other("the browser's storage is full or blocked"))
    }

    pub fn create_log(&self, name: &str) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(StoredLog { name: name.to_owned(), bytes: Vec::new() }))
    }

    pub fn logs_in(&self, folder: &str) -> Vec<(String, u64)> {
        let describe = |name: String| {
            let text = read_stored(&format!("{folder}/{name}")).ok()??;
            Some((name, text.len() as u64 * 3 / 4))
        };
        list_stored(&format!("{folder}/")).into_iter().flatten().filter_map(describe).collect()
    }

    pub fn read_log(&self, name: &str) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.read(name).ok()??).ok()
    }

    pub fn remove(&self, name: &str) {
        _ = remove_stored(name);
    }

    pub fn claim(&self, name: &str) -> Option<Claim> {
        claim(name).then(|| Claim(name.to_owned()))
    }

    /// Local storage has no lock. A read and a write in one turn of the event loop come close.
    pub fn lock(&self) -> Option<()> {
        None
    }
}
