//! A page can neither search the local network nor talk to a router.

use std::net::{IpAddr, SocketAddr};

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
    pub fn open(_port: u16, _is_usable: fn(IpAddr) -> bool) -> Self {
        Self
    }

    pub fn answer(&mut self) -> Option<Result<SocketAddr, String>> {
        Some(Err("A browser cannot ask the router".to_owned()))
    }
}
