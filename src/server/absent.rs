//! Stands in for the room server in a browser, which cannot listen on a port.

#[path = "options.rs"]
#[expect(dead_code, reason = "no server reads them here")]
mod options;

pub use self::options::*;
use crate::session::ServerUrl;

pub const HAS_BROWSER_BUILD: bool = true;
pub const NO_BROWSER_BUILD: &str = "";

pub enum RoomServer {}

impl RoomServer {
    pub fn start(_: ServerOptions) -> Result<Self, String> {
        Err("A browser cannot run a room server.".to_owned())
    }

    pub fn port(&self) -> u16 {
        match *self {}
    }

    pub fn metrics_address(&self) -> Option<std::net::SocketAddr> {
        match *self {}
    }

    pub fn public_url(&self) -> ServerUrl {
        match *self {}
    }

    pub fn run_until_signal(self, _: impl FnOnce(&Self)) {}
}

pub fn download_bytes() -> Option<[usize; 2]> {
    None
}

pub fn static_site(
    _: Option<&ServerUrl>,
    _: Option<&ServerUrl>,
) -> Result<Vec<(&'static str, Vec<u8>)>, String> {
    Err("A browser cannot write the site.".to_owned())
}
