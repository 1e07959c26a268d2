//! The room server that a host runs itself, and how others find their way to it.
//!
//! It serves that one room and keeps no leaderboard: strangers should use neither the host's line
//! nor their disk.

use std::net::{Ipv4Addr, SocketAddr};

use crate::platform::{self, Disk, LanAddress, LanAdvert, PortForward};
use crate::server::{RoomServer, ServerOptions};
use crate::session::{RoomCode, ServerUrl, is_public};

/// The folder that says which ports are open on the router.
const OPEN_PORTS: &str = "open-ports";

pub fn close_forgotten_ports(disk: &Disk) {
    disk.run(|store| {
        store.storage.path(OPEN_PORTS).inspect(|notes| PortForward::close_forgotten(notes));
    });
}

pub struct OwnServer {
    pub forward: Option<PortForward>,
    server: RoomServer,
    _advert: Option<LanAdvert>,
    /// The first is the one in the link.
    pub addresses: Vec<LanAddress>,
}

impl OwnServer {
    /// Open to the local network, on `port` if that is free.
    pub async fn start(
        disk: &Disk,
        code: RoomCode,
        port: u16,
        asks_router: bool,
    ) -> Result<Self, String> {
        let notes = disk.run(|store| store.storage.path(OPEN_PORTS)).await;
        let on_port = |port| {
            let options = ServerOptions::new((Ipv4Addr::UNSPECIFIED, port).into());
            RoomServer::start(ServerOptions { only_room: Some(code), ..options })
        };
        let server = on_port(port).or_else(|_| on_port(0))?;
        Ok(Self {
            _advert: LanAdvert::start(&code.to_string(), server.port()),
            forward: asks_router.then(|| PortForward::open(server.port(), is_public, notes)),
            addresses: platform::lan_addresses(),
            server,
        })
    }

    pub fn port(&self) -> u16 {
        self.server.port()
    }

    pub fn url_at(&self, address: Ipv4Addr) -> ServerUrl {
        SocketAddr::from((address, self.port())).into()
    }
}
