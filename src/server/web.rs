//! Serves the browser build, which build.rs embeds. Nothing is ever read from disk.

use std::io::Read;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

/// Each file's name and its gzipped contents.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web_files.rs"));

pub const HAS_BROWSER_BUILD: bool = !FILES.is_empty();
pub const NO_BROWSER_BUILD: &str = "This copy of Cubecade was built without the browser version, \
    so only native copies can join. To get it, run `rustup target add wasm32-unknown-unknown` and \
    build again with `cargo build --release`, or run scripts/play.";

/// Answers every request but a WebSocket's.
pub async fn serve_files(request: Request, next: Next) -> Response {
    if request.headers().contains_key(header::UPGRADE) {
        return next.run(request).await;
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let name = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    match FILES.iter().find(|(known, _)| *known == name) {
        Some((_, gzipped)) => file(name, gzipped, request.headers()),
        None if HAS_BROWSER_BUILD => {
            (StatusCode::NOT_FOUND, "There is no such file.").into_response()
        }
        None => (StatusCode::NOT_FOUND, NO_BROWSER_BUILD).into_response(),
    }
}

fn file(name: &str, gzipped: &'static [u8], request: &HeaderMap) -> Response {
    let mentions = |header: HeaderName, word: &str| {
        request
            .get(header)
            .and_then(|value| value.to_str().ok())
            .is_some_and(|it| it.contains(word))
    };
    let etag = format!("\"{:016x}\"", xxh3_64(gzipped));
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
        (header::ETAG, &etag),
    ];
    if mentions(header::IF_NONE_MATCH, &etag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    if mentions(header::ACCEPT_ENCODING, "gzip") {
        return (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response();
    }
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(gzipped).read_to_end(&mut plain).expect("build.rs made this");
    (headers, plain).into_response()
}
