//! A page cannot search the local network, talk to a router or open a tunnel.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::platform::{LanAddress, TunnelFault};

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

pub enum Tunnel {}

impl Tunnel {
    pub fn start(_port: u16, _now: Duration) -> Result<Self, TunnelFault> {
        Err(TunnelFault::Missing)
    }

    pub fn poll(&mut self, _now: Duration) -> Option<Result<String, TunnelFault>> {
        match *self {}
    }
}

pub fn tunnel_install_line() -> String {
    String::new()
}
