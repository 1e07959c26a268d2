//! The room server that a host runs itself, and how others find their way to it.
//!
//! It keeps no leaderboard: it lasts only as long as its room, and guests should not write to the
//! host's disk.

use std::net::{Ipv4Addr, SocketAddr};

use crate::platform::{LanAdvert, PortForward};
use crate::server::{RoomServer, ServerOptions};
use crate::session::{RoomCode, ServerUrl, is_public};

pub struct OwnServer {
    server: RoomServer,
    _advert: Option<LanAdvert>,
    pub forward: Option<PortForward>,
}

impl OwnServer {
    /// Open to the local network, on `port` if that is free.
    pub fn start(code: RoomCode, port: u16, asks_router: bool) -> Result<Self, String> {
        let on_port =
            |port| RoomServer::start(ServerOptions::new((Ipv4Addr::UNSPECIFIED, port).into()));
        let server = on_port(port).or_else(|_| on_port(0))?;
        Ok(Self {
            _advert: LanAdvert::start(&code.to_string(), server.port()),
            forward: asks_router.then(|| PortForward::open(server.port(), is_public)),
            server,
        })
    }

    pub fn port(&self) -> u16 {
        self.server.port()
    }

    pub fn local_url(&self) -> ServerUrl {
        SocketAddr::from((Ipv4Addr::LOCALHOST, self.port())).into()
    }
}
