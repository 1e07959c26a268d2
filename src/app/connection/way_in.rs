//! How guests elsewhere get to a host's own server: through the router, or by a tunnel.

use std::net::IpAddr;
use std::time::Duration;

use crate::app::backoff::Backoff;
use crate::platform::{self, PortForward, Tunnel, TunnelFault};
use crate::session::ServerUrl;

/// The pause before a new tunnel doubles up to this, and starts afresh after one that lasted so long.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_secs(1);

/// What a player is told before they agree to a tunnel.
pub const ABOUT_TUNNELS: &str = "A tunnel lets friends in whatever the router does. It is a free \
    service of the company Cloudflare, under its terms and with no guarantee. The game's traffic \
    passes through Cloudflare, which can read it. Cubecade runs Cloudflare's program, cloudflared, \
    until the room closes.";

/// Why a room has no address for friends elsewhere.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("{0}.")]
    Router(String),
    #[error(transparent)]
    Tunnel(TunnelFault),
}

impl Obstacle {
    /// With what to try next on a command line.
    pub fn for_terminal(&self) -> String {
        match self {
            Self::Router(_) => format!(
                "{self}\nAdd --tunnel to go through Cloudflare, or give a tunnel of your own with \
                 --public-url.\nOr name a room server with --server."
            ),
            Self::Tunnel(TunnelFault::Missing) => {
                format!("{self} This installs it:\n{}", platform::tunnel_install_line())
            }
            Self::Tunnel(_) => self.to_string(),
        }
    }
}

pub struct PublicAddress {
    pub url: ServerUrl,
    /// The router's, where guests come through that.
    pub outside: Option<IpAddr>,
}

pub enum WayIn {
    Router(PortForward),
    Tunnel(Box<Tunnels>),
}

impl WayIn {
    /// News of the address. A tunnel has news again whenever it fails or is replaced.
    pub fn poll(&mut self, now: Duration) -> Option<Result<PublicAddress, Obstacle>> {
        Some(match self {
            Self::Router(forward) => forward
                .answer()?
                .map(|address| PublicAddress { url: address.into(), outside: Some(address.ip()) })
                .map_err(Obstacle::Router),
            Self::Tunnel(tunnels) => tunnels
                .poll(now)?
                .map(|url| PublicAddress { url, outside: None })
                .map_err(Obstacle::Tunnel),
        })
    }
}

/// One tunnel after another.
pub struct Tunnels {
    port: u16,
    running: Option<Tunnel>,
    started: Duration,
    backoff: Backoff,
}

impl Tunnels {
    pub fn to(port: u16) -> Self {
        let backoff = Backoff::new(FIRST_PAUSE, LONGEST_PAUSE);
        Self { port, running: None, started: Duration::ZERO, backoff }
    }

    pub fn skip_pause(&mut self) {
        self.backoff.pause(Duration::ZERO);
    }

    fn poll(&mut self, now: Duration) -> Option<Result<ServerUrl, TunnelFault>> {
        self.backoff.now = now;
        let news = match &mut self.running {
            Some(tunnel) => tunnel.poll(now)?,
            None if !self.backoff.is_due() => return None,
            None => {
                self.started = now;
                Err(Tunnel::start(self.port, now).map(|it| self.running = Some(it)).err()?)
            }
        };
        let news = news.and_then(|address| address.parse().map_err(TunnelFault::Stopped));
        if news.is_err() {
            if now - self.started > LONGEST_PAUSE {
                self.backoff.reset();
            }
            self.backoff.fail();
            self.running = None;
        }
        Some(news)
    }
}
