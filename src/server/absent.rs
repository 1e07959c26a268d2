//! Stands in for the room server in a browser, which cannot listen on a port.

use std::net::SocketAddr;

use crate::session::ServerUrl;

pub const HAS_BROWSER_BUILD: bool = true;
pub const NO_BROWSER_BUILD: &str = "";

#[derive(Debug, thiserror::Error)]
#[error("A browser cannot run a room server.")]
pub struct ListenError;

pub enum RoomServer {}

impl RoomServer {
    pub fn start(_: SocketAddr, public_url: Option<ServerUrl>) -> Result<Self, ListenError> {
        Self::start_for_host(public_url)
    }

    pub fn start_for_host(_: Option<ServerUrl>) -> Result<Self, ListenError> {
        Err(ListenError)
    }

    pub fn local_url(&self) -> ServerUrl {
        match *self {}
    }

    pub fn public_url(&self) -> &ServerUrl {
        match *self {}
    }

    pub fn run_until_signal(self) {}
}
