//! The room server: it introduces players to each other and serves the browser build.

mod rooms;
mod topology;
mod web;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::thread::JoinHandle;

use matchbox_signaling::SignalingServerBuilder;
use tokio::sync::oneshot;

use self::topology::{RoomTopology, Shared};
pub use self::web::{HAS_BROWSER_BUILD, NO_BROWSER_BUILD};
use crate::session::ServerUrl;

#[derive(Debug, thiserror::Error)]
#[error("Cannot listen on {address}: {cause}.")]
pub struct ListenError {
    address: SocketAddr,
    cause: String,
}

/// Runs on a thread of its own until it is dropped.
pub struct RoomServer {
    address: SocketAddr,
    public_url: ServerUrl,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl RoomServer {
    pub fn start(bind: SocketAddr, public_url: Option<ServerUrl>) -> Result<Self, ListenError> {
        let refusal =
            |cause: &dyn ToString| ListenError { address: bind, cause: cause.to_string() };
        let shared = Shared::default();
        let (arrivals, ids) = (shared.clone(), shared.clone());
        let mut server = SignalingServerBuilder::new(bind, RoomTopology, shared.clone())
            .on_connection_request(move |request| {
                arrivals.expect(request.origin, &request.query_params, &request.headers);
                Ok(true)
            })
            .on_id_assignment(move |(origin, id)| ids.identify(origin, id))
            .build_with(|router| router.layer(axum::middleware::from_fn(web::serve_files)));
        let address = server.bind().map_err(|error| match error {
            matchbox_signaling::Error::Bind(cause) => refusal(&cause),
            other => refusal(&other),
        })?;
        let network_url = ServerUrl::from(reachable(address, lan_address));
        shared.set_urls(public_url.clone(), network_url.clone());

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| refusal(&error))?;
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    _ = server.serve() => {}
                    _ = stopped => {}
                }
            });
        });
        let public_url = public_url.unwrap_or(network_url);
        Ok(Self { address, public_url, stop: Some(stop), thread: Some(thread) })
    }

    /// For a host's own room: open to the local network, on the usual port if that is free.
    pub fn start_for_host(public_url: Option<ServerUrl>) -> Result<Self, ListenError> {
        let on_port = |port| Self::start((Ipv4Addr::UNSPECIFIED, port).into(), public_url.clone());
        on_port(ServerUrl::DEFAULT_PORT).or_else(|_| on_port(0))
    }

    /// The address for programs on this machine.
    pub fn local_url(&self) -> ServerUrl {
        reachable(self.address, || None).into()
    }

    /// The address to give to other people.
    pub fn public_url(&self) -> &ServerUrl {
        &self.public_url
    }

    /// Serves until the process is told to stop.
    pub fn run_until_signal(self) {
        if let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() {
            runtime.block_on(crate::platform::stop_signal());
        }
    }
}

impl Drop for RoomServer {
    fn drop(&mut self) {
        drop(self.stop.take());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Nobody can connect to "every address", so this names one of them.
fn reachable(bound: SocketAddr, preferred: impl Fn() -> Option<IpAddr>) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    SocketAddr::new(preferred().unwrap_or(Ipv4Addr::LOCALHOST.into()), bound.port())
}

/// This machine's address on the local network. Bridges for containers and VPNs come last.
fn lan_address() -> Option<IpAddr> {
    let is_virtual = |name: &str| {
        ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg", "tailscale", "vEthernet"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable =
        interfaces.filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    usable.min_by_key(|it| (!it.is_oper_up(), is_virtual(&it.name))).map(|it| it.ip())
}
