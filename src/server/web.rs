//! The browser build, which build.rs embeds: served from memory, or handed out for a static host.

use std::io::Read;
use std::net::SocketAddr;
use std::sync::LazyLock;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

use super::caller::Caller;
use super::page::{PREVIEW, Page};
use super::room_router::RoomRouter;
use crate::session::ServerUrl;

const FILES: &[WebFile] = include!(concat!(env!("OUT_DIR"), "/web_files.rs"));
const PAGE: &str = "index.html";

pub const HAS_BROWSER_BUILD: bool = !FILES.is_empty();
pub const NO_BROWSER_BUILD: &str = "This copy of Cubecade was built without the browser version, \
    so only native copies can join. To get it, run `rustup target add wasm32-unknown-unknown` and \
    build again with `cargo build --release`, or run scripts/play.";

static PAGE_TEXT: LazyLock<String> = LazyLock::new(|| {
    let file = FILES.iter().find(|file| file.path == PAGE);
    String::from_utf8_lossy(&file.map(WebFile::unpacked).unwrap_or_default()).into_owned()
});

struct WebFile {
    path: &'static str,
    gzipped: &'static [u8],
}

impl WebFile {
    fn unpacked(&self) -> Vec<u8> {
        let mut plain = Vec::new();
        let mut decoder = flate2::read::GzDecoder::new(self.gzipped);
        decoder.read_to_end(&mut plain).expect("build.rs made this");
        plain
    }

    /// Whether the file is served still compressed, for the page to decompress.
    fn stays_packed(&self) -> bool {
        self.path.ends_with(".gz")
    }

    fn contents(&self) -> Vec<u8> {
        if self.stays_packed() { self.gzipped.to_vec() } else { self.unpacked() }
    }

    fn content_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("jpg") => "image/jpeg",
            Some("js") => "text/javascript",
            Some("json") => "application/json",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        }
    }

    fn answer(&self, request: &HeaderMap) -> Response {
        let mentions = |header: HeaderName, word: &str| {
            let value = request.get(header).and_then(|value| value.to_str().ok());
            value.is_some_and(|it| it.contains(word))
        };
        let etag = format!("\"{:016x}\"", xxh3_64(self.gzipped));
        // The only folder has a hash of its contents in its name, so its files can be cached for
        // good.
        let caching =
            if self.path.contains('/') { "max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, self.content_type()),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "Accept-Encoding"),
            (header::ETAG, &etag),
        ];
        if mentions(header::IF_NONE_MATCH, &etag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if self.stays_packed() {
            (headers, self.gzipped).into_response()
        } else if mentions(header::ACCEPT_ENCODING, "gzip") {
            (headers, [(header::CONTENT_ENCODING, "gzip")], self.gzipped).into_response()
        } else {
            (headers, self.unpacked()).into_response()
        }
    }
}

fn answer_with_page(site: Option<ServerUrl>, query: &str) -> Response {
    let page = Page(PAGE_TEXT.clone()).published_at(site.as_ref());
    let is_invitation = form_urlencoded::parse(query.as_bytes()).any(|(key, _)| key == "join");
    let Page(text) = if is_invitation { page.inviting() } else { page };
    ([(header::CACHE_CONTROL, "no-cache")], Html(text)).into_response()
}

/// Answers every request but a WebSocket's.
pub async fn serve_files(
    State(router): State<RoomRouter>,
    ConnectInfo(origin): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    if request.headers().contains_key(header::UPGRADE) {
        return next.run(request).await;
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let path = match request.uri().path().trim_start_matches('/') {
        "" => PAGE,
        path => path,
    };
    match FILES.iter().find(|file| file.path == path) {
        Some(_) if path == PAGE => {
            let caller = Caller::new(origin, request.headers(), router.options.proxy);
            let site = router.options.public_url.clone().or(caller.site());
            answer_with_page(site, request.uri().query().unwrap_or_default())
        }
        Some(file) => file.answer(request.headers()),
        None if HAS_BROWSER_BUILD => {
            (StatusCode::NOT_FOUND, "There is no such file.").into_response()
        }
        None => (StatusCode::NOT_FOUND, NO_BROWSER_BUILD).into_response(),
    }
}

/// Each file's path and contents, for a static host. A file comes after those that it refers to.
pub fn static_site(
    server: Option<&ServerUrl>,
    site: Option<&ServerUrl>,
) -> Result<Vec<(&'static str, Vec<u8>)>, String> {
    if !HAS_BROWSER_BUILD {
        return Err(NO_BROWSER_BUILD.to_owned());
    }
    let mut files: Vec<_> = FILES.iter().map(|file| (file.path, file.contents())).collect();
    files.sort_by_key(|(path, _)| (!path.contains('/'), *path));
    for (_, page) in files.iter_mut().filter(|(path, _)| *path == PAGE) {
        *page = Page(PAGE_TEXT.clone()).naming_server(server).published_at(site).0.into();
    }
    Ok(files)
}

/// All that a first visit can fetch, as it is sent and unpacked. `None` with no browser build.
pub fn download_bytes() -> Option<[usize; 2]> {
    let fetched = || FILES.iter().filter(|file| file.path != PREVIEW);
    let total = |size: fn(&WebFile) -> usize| fetched().map(size).sum();
    HAS_BROWSER_BUILD
        .then(|| [total(|file| file.gzipped.len()), total(|file| file.unpacked().len())])
}
