//! Asking the home router to forward a port, with UPnP.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use igd_next::{Gateway, PortMappingProtocol, SearchOptions};

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// Short, so that a killed program does not leave the port open for long.
const LEASE: Duration = Duration::from_secs(600);
const PROTOCOLS: [PortMappingProtocol; 2] = [PortMappingProtocol::TCP, PortMappingProtocol::UDP];

/// Forwards a TCP and a UDP port until it is dropped.
pub struct PortForward {
    answer: Receiver<Result<SocketAddr, String>>,
    stop: Option<Sender<()>>,
    /// Dropping joins it only if the port is open, so as not to wait for a search for the router.
    thread: Option<JoinHandle<()>>,
    is_open: bool,
}

impl PortForward {
    /// `is_usable` is asked about the router's outside address before anything is opened.
    pub fn open(port: u16, is_usable: fn(IpAddr) -> bool) -> Self {
        let ((answered, answer), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            let router = match Router::find(port, is_usable) {
                Ok(router) => router,
                Err(cause) => return answered.send(Err(cause)).unwrap_or_default(),
            };
            _ = answered.send(router.forward().map(|()| SocketAddr::new(router.outside, port)));
            while stopped.recv_timeout(LEASE / 3) == Err(RecvTimeoutError::Timeout) {
                _ = router.forward();
            }
            PROTOCOLS
                .into_iter()
                .for_each(|protocol| _ = router.gateway.remove_port(protocol, port));
        });
        Self { answer, stop: Some(stop), thread: Some(thread), is_open: false }
    }

    /// The address that the internet can reach, or why there is none. It is returned only once.
    pub fn answer(&mut self) -> Option<Result<SocketAddr, String>> {
        self.answer.try_recv().ok().inspect(|answer| self.is_open = answer.is_ok())
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        drop(self.stop.take());
        _ = self.thread.take_if(|_| self.is_open).map(JoinHandle::join);
    }
}

struct Router {
    gateway: Gateway,
    outside: IpAddr,
    inside: SocketAddr,
}

impl Router {
    fn find(port: u16, is_usable: fn(IpAddr) -> bool) -> Result<Self, String> {
        let mut options = SearchOptions::default();
        options.timeout = Some(SEARCH_TIME);
        let gateway =
            igd_next::search_gateway(options).map_err(|_| "No router answered to UPnP")?;
        let outside = gateway.get_external_ip().ok().filter(|address| is_usable(*address));
        let outside = outside.ok_or("Your router has no public address of its own")?;
        // Connecting a UDP socket sends nothing, and shows which of our addresses faces the router.
        let facing = UdpSocket::bind("0.0.0.0:0")
            .and_then(|socket| socket.connect(gateway.addr).and_then(|()| socket.local_addr()));
        let inside = SocketAddr::new(facing.map_err(|error| error.to_string())?.ip(), port);
        Ok(Self { gateway, outside, inside })
    }

    fn forward(&self) -> Result<(), String> {
        let add = |protocol, lease| {
            self.gateway.add_port(protocol, self.inside.port(), self.inside, lease, "Cubecade")
        };
        PROTOCOLS
            .into_iter()
            .try_for_each(|protocol| match add(protocol, LEASE.as_secs() as u32) {
                Err(igd_next::AddPortError::OnlyPermanentLeasesSupported) => add(protocol, 0),
                outcome => outcome,
            })
            .map_err(|_| format!("Your router would not forward port {}", self.inside.port()))
    }
}
