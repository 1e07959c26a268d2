//! The room server: it does the signalling between players, answers STUN, relays for those who have
//! no direct path, serves the browser build, and keeps the shared leaderboard.

mod caller;
mod connection;
mod http;
mod ice;
mod leaderboard;
mod limits;
mod metrics;
mod options;
mod page;
mod room_router;
mod rooms;
#[cfg(test)]
mod tests;
mod web;

use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::extract::State;
use axum::routing::get;
use tokio::sync::oneshot;

pub use self::options::*;
use self::room_router::RoomRouter;
pub use self::web::{HAS_BROWSER_BUILD, NO_BROWSER_BUILD, download_bytes, static_site};
use crate::platform;
use crate::session::ServerUrl;

pub const SWEEP_INTERVAL: Duration = Duration::from_secs(2);

/// Runs on a thread of its own until it is dropped.
pub struct RoomServer {
    router: RoomRouter,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

impl RoomServer {
    pub fn start(options: ServerOptions) -> Result<Self, String> {
        let cannot_listen = |address, error| format!("Cannot listen on {address}: {error}.");
        let bind = |address| TcpListener::bind(address).map_err(|it| cannot_listen(address, it));
        let (address, metrics) = (options.bind, options.metrics.map(bind).transpose()?);
        Self::run(bind(address)?, metrics, options).map_err(|it| cannot_listen(address, it))
    }

    fn run(
        tcp: TcpListener,
        metrics: Option<TcpListener>,
        mut options: ServerOptions,
    ) -> std::io::Result<Self> {
        // Each player is an open file.
        _ = rlimit::increase_nofile_limit(u64::MAX);
        let runtime = runtime()?;
        let _inside = runtime.enter();
        options.bind = tcp.local_addr()?;
        options.metrics = metrics.as_ref().map(TcpListener::local_addr).transpose()?;
        // If the UDP port is taken, go on without STUN: players can still use the relay.
        let stun_address = SocketAddr::new(
            if options.proxy == Proxy::Anywhere {
                Ipv4Addr::UNSPECIFIED.into()
            } else {
                options.bind.ip()
            },
            options.bind.port(),
        );
        if options.answers_stun
            && let Ok(udp) = UdpSocket::bind(stun_address)
        {
            udp.set_nonblocking(true)?;
            runtime.spawn(ice::answer_stun(tokio::net::UdpSocket::from_std(udp)?));
            options.stun_port = Some(options.bind.port());
        }

        let router = RoomRouter::new(options);
        let routes = axum::Router::new()
            .route("/health", get(health))
            .fallback_service(
                get(connection::upgrade)
                    .layer(axum::middleware::from_fn_with_state(router.clone(), web::serve_files))
                    .with_state(router.clone()),
            )
            .with_state(router.clone());
        let figures =
            axum::Router::new().route("/metrics", get(metrics::page)).with_state(router.clone());
        for (listener, routes) in [(tcp, routes)].into_iter().chain(metrics.zip(Some(figures))) {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?;
            runtime.spawn(http::serve(listener, routes, http::REQUEST_TIME));
        }
        runtime.spawn(sweep(router.clone()));
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || _ = runtime.block_on(stopped));
        Ok(Self { router, stop: Some(stop), thread: Some(thread) })
    }

    pub fn port(&self) -> u16 {
        self.router.options.bind.port()
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.router.options.metrics
    }

    /// The address to give to other people.
    pub fn public_url(&self) -> ServerUrl {
        let options = &self.router.options;
        options.public_url.clone().unwrap_or_else(|| reachable_url(options.bind))
    }

    /// Serves until a signal to stop. `announce` is called once those are being listened for.
    pub fn run_until_signal(self, announce: impl FnOnce(&Self)) {
        let Ok(runtime) = runtime() else { return };
        runtime.block_on(async {
            let signal = platform::stop_signal();
            announce(&self);
            signal.await
        });
        self.router.log(format_args!(
            "Stopping. Direct matches go on, and the rest resume when the server is back."
        ));
    }
}

impl Drop for RoomServer {
    fn drop(&mut self) {
        drop(self.stop.take());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn health(State(router): State<RoomRouter>) -> String {
    format!("ok\nrooms {}\n", router.state().rooms.count())
}

async fn sweep(router: RoomRouter) {
    let mut peak = 0;
    loop {
        tokio::time::sleep(SWEEP_INTERVAL).await;
        router.sweep();
        // Not rooms, which stay open for a host who has dropped out.
        let connections = router.state().addresses.connection_count();
        if connections <= peak / 2 {
            return_free_memory();
            peak = 0;
        }
        peak = peak.max(connections);
    }
}

/// glibc returns the memory of closed connections to the system only when asked to.
fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// The URL to reach a server at. For a wildcard bind, it has this machine's LAN address.
fn reachable_url(bound: SocketAddr) -> ServerUrl {
    let address = if bound.ip().is_unspecified() {
        platform::lan_addresses().first().map_or(Ipv4Addr::LOCALHOST, |it| it.address).into()
    } else {
        bound.ip()
    };
    SocketAddr::new(address, bound.port()).into()
}
