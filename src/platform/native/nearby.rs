//! Finding a room on the local network by its code, with mDNS.

use std::net::SocketAddr;

use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_cubecade._tcp.local.";

/// Shuts the mDNS daemon down when dropped, as its threads and sockets would otherwise stay.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.0.shutdown();
    }
}

/// Answers for a room until it is dropped.
pub struct LanAdvert {
    _daemon: Daemon,
}

impl LanAdvert {
    pub fn start(code: &str, port: u16) -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        let mut room =
            ServiceInfo::new(SERVICE, code, &format!("cubecade-{code}.local."), (), port, None)
                .ok()?;
        // Skip probing for a name clash: it takes most of a second, and the name is random.
        room.set_requires_probe(false);
        daemon.0.register(room.enable_addr_auto()).ok()?;
        Some(Self { _daemon: daemon })
    }
}

pub struct LanSearch {
    name: String,
    answers: Receiver<ServiceEvent>,
    _daemon: Daemon,
}

impl LanSearch {
    pub fn start(code: &str) -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        Some(Self {
            name: format!("{code}.{SERVICE}"),
            answers: daemon.0.browse(SERVICE).ok()?,
            _daemon: daemon,
        })
    }

    /// The room's server, each time that it is newly found.
    pub fn found(&mut self) -> Option<SocketAddr> {
        self.answers.try_iter().find_map(|answer| match answer {
            ServiceEvent::ServiceResolved(room)
                if room.get_fullname().eq_ignore_ascii_case(&self.name) =>
            {
                let address = room
                    .get_addresses_v4()
                    .into_iter()
                    .min_by_key(|address| (address.is_loopback(), *address));
                Some((address?, room.get_port()).into())
            }
            _ => None,
        })
    }
}
