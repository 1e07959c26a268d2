//! The room server that a host runs itself, and how others find their way to it.
//!
//! It serves that one room and keeps no leaderboard: strangers should use neither the host's line
//! nor their disk.

use std::net::{Ipv4Addr, SocketAddr};

use super::Reach;
use super::ticket::Hosting;
use super::way_in::{Tunnels, WayIn};
use crate::platform::{self, Disk, LanAddress, LanAdvert, PortForward};
use crate::server::{Proxy, RoomServer, ServerOptions};
use crate::session::{RoomCode, ServerUrl, is_public};

/// The folder that says which ports are open on the router.
const OPEN_PORTS: &str = "open-ports";

pub fn close_forgotten_ports(disk: &Disk) {
    disk.run(|store| {
        store.storage.path(OPEN_PORTS).inspect(|notes| PortForward::close_forgotten(notes));
    });
}

pub struct OwnServer {
    pub way_in: Option<WayIn>,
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
        hosting: &Hosting,
    ) -> Result<Self, String> {
        let notes = disk.run(|store| store.storage.path(OPEN_PORTS)).await;
        // A tunnel that only passes bytes on would let a guest write that header themselves.
        let is_proxied =
            hosting.reach == Reach::Tunnel || hosting.public_url().is_some_and(|it| it.is_secure());
        let on_port = |port| {
            RoomServer::start(ServerOptions {
                only_room: Some(code),
                proxy: if is_proxied { Proxy::OnThisMachine } else { Proxy::None },
                ..ServerOptions::new((Ipv4Addr::UNSPECIFIED, port).into())
            })
        };
        let server = on_port(port).or_else(|_| on_port(0))?;
        let (port, is_named) = (server.port(), hosting.public_url.is_some());
        let way_in = match hosting.reach {
            _ if is_named => None,
            Reach::SameNetwork => None,
            Reach::Internet => Some(WayIn::Router(PortForward::open(port, is_public, notes))),
            Reach::Tunnel => Some(WayIn::Tunnel(Tunnels::to(port).into())),
        };
        let is_local = hosting.reach == Reach::SameNetwork && !is_named;
        Ok(Self {
            _advert: LanAdvert::start(&code.to_string(), port),
            addresses: if is_local { platform::lan_addresses() } else { Vec::new() },
            way_in,
            server,
        })
    }

    pub fn has_tunnel(&self) -> bool {
        matches!(self.way_in, Some(WayIn::Tunnel(_)))
    }

    pub fn port(&self) -> u16 {
        self.server.port()
    }

    pub fn url_at(&self, address: Ipv4Addr) -> ServerUrl {
        SocketAddr::from((address, self.port())).into()
    }
}
