//! Files as a page has them: fetched, picked or downloaded.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use js_sys::{Error, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::platform::{ChosenFile, FileError, FileKind, NoDialog};

#[wasm_bindgen(js_namespace = cubecadeHost)]
extern "C" {
    #[wasm_bindgen(catch, js_name = fetchBlob)]
    async fn fetch_blob(path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = chooseFile)]
    fn pick(accept: &str) -> Promise;
    #[wasm_bindgen(js_name = nextDroppedFile)]
    async fn next_dropped_file() -> JsValue;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = setScreenText)]
    fn set_screen_text(json: &str);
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

/// It opens at once, inside the player's gesture.
pub fn choose_file(kind: FileKind) -> impl Future<Output = Result<Option<ChosenFile>, NoDialog>> {
    // iOS greys out every file if it does not know an extension, so only pictures are asked for.
    let types = kind.extensions.iter().map(|extension| match *extension {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        _ => None,
    });
    let accept = types.collect::<Option<Vec<_>>>().unwrap_or_default().join(",");
    let picking = JsFuture::from(pick(&accept));
    async move {
        let Some(file) = picking.await.ok().filter(|it| !it.is_undefined()) else {
            return Ok(None);
        };
        Ok(Some(read_chosen(file.unchecked_into(), kind.max_bytes).await))
    }
}

pub fn typed_path(text: &str) -> PathBuf {
    text.into()
}

async fn read_chosen(file: Blob, max_bytes: usize) -> ChosenFile {
    ChosenFile { name: file.name(), bytes: read_blob(&file, max_bytes).await }
}

pub async fn dropped_file(max_bytes: usize) -> ChosenFile {
    read_chosen(next_dropped_file().await.unchecked_into(), max_bytes).await
}

/// A page is not told whether the player lets a download through.
pub fn save_file(name: String, bytes: Vec<u8>) -> impl Future<Output = Option<String>> {
    download(&name, &bytes);
    std::future::ready(Some(format!("Look for {name} in your downloads.")))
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

pub fn create_file(path: &Path, start: &[u8]) -> io::Result<Box<dyn Write + Send>> {
    Ok(Box::new(Download { name: path.to_string_lossy().into_owned(), bytes: start.to_vec() }))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_file(path, bytes).map(drop)
}

pub fn publish_screen_text(_path: &Path, json: &str) {
    set_screen_text(json);
}
