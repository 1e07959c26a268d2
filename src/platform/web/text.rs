//! Bytes as text, by the browser's decoder. encoding_rs's own would add its tables for East Asian
//! text to the download.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str, options: &Object) -> TextDecoder;
    #[wasm_bindgen(method, catch)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> Result<String, JsValue>;
}

/// UTF-8, unless a byte-order mark says UTF-16. What cannot be read becomes U+FFFD, and the flag
/// says whether there was any.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let decode = |is_fatal: bool| {
        let options = Object::new();
        _ = Reflect::set(&options, &"fatal".into(), &is_fatal.into());
        TextDecoder::new(encoding.name(), &options).decode(bytes)
    };
    let text = decode(false).unwrap_or_default();
    // Only a fatal decoder tells an error from a U+FFFD that the file really holds.
    let has_errors = text.contains(char::REPLACEMENT_CHARACTER) && decode(true).is_err();
    (text.into(), has_errors)
}
