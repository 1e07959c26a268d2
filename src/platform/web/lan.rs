//! A page can neither search the local network nor talk to a router.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use crate::platform::LanAddress;

pub fn lan_addresses() -> Vec<LanAddress> {
    Vec::new()
}

pub enum LanAdvert {}

impl LanAdvert {
    pub fn start(_code: &str, _port: u16) -> Option<Self> {
        None
    }
}

pub enum LanSearch {}

impl LanSearch {
    pub fn start(_code: &str) -> Option<Self> {
        None
    }

    pub fn found(&mut self) -> Option<SocketAddr> {
        match *self {}
    }
}

pub struct PortForward;

impl PortForward {
    pub fn open(_port: u16, _is_usable: fn(IpAddr) -> bool, _notes: Option<PathBuf>) -> Self {
        Self
    }

    pub fn close_forgotten(_notes: &Path) {}

    pub fn answer(&mut self) -> Option<Result<SocketAddr, String>> {
        Some(Err("A browser cannot ask the router".to_owned()))
    }
}
