//! Asking the home router to forward a port, with UPnP, and never leaving it open.
//!
//! Some routers grant only leases that last for ever. So a port is closed on a signal too, and while
//! it is open a locked file says so. After a kill, the next start finds that file unlocked.

use std::fs::{self, File};
use std::io::Write;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use igd_next::{AddPortError, Gateway, PortMappingEntry, PortMappingProtocol, SearchOptions};

use super::signals::before_stopping;
use crate::platform::random_hex;

const SEARCH_TIME: Duration = Duration::from_secs(4);
const LEASE: Duration = Duration::from_secs(600);
const PROTOCOLS: [PortMappingProtocol; 2] = [PortMappingProtocol::TCP, PortMappingProtocol::UDP];
/// How many outside ports are tried, counting up from our own.
const PORTS_TO_TRY: u16 = 20;
const MAX_ENTRIES: u32 = 1000;
/// A mapping's description is this and an id, which is also the name of its file.
const LABEL: &str = "Cubecade ";
/// How long later starts look for the router on which a port was left open.
const LONGEST_SEARCH: Duration = Duration::from_secs(30 * 24 * 3600);
const NO_ANSWER: &str = "No router answered when Cubecade asked it, by UPnP, to let friends in";
const NO_PUBLIC_ADDRESS: &str =
    "Your router has no public address of its own, as when a provider shares one between homes";

/// Its lock also makes this program talk to the router about one thing at a time.
static OPEN: Mutex<Vec<Mapping>> = Mutex::new(Vec::new());

fn open_mappings() -> MutexGuard<'static, Vec<Mapping>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Forwards a TCP and a UDP port until it is dropped.
pub struct PortForward {
    answer: Receiver<Result<SocketAddr, String>>,
    stop: Option<Sender<()>>,
    description: String,
}

impl PortForward {
    /// `is_usable` is asked about the router's outside address before anything is opened. The file
    /// that says what is open goes in `notes`.
    pub fn open(port: u16, is_usable: fn(IpAddr) -> bool, notes: Option<PathBuf>) -> Self {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(|| {
            before_stopping(|| {
                let mut open = open_mappings();
                open.clear();
                // The lock is kept, so that nothing opens before the program ends.
                std::mem::forget(open);
            });
        });
        let ((answered, answer), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let id = random_hex::<4>();
        let description = format!("{LABEL}{id}");
        let forward = Self { answer, stop: Some(stop), description: description.clone() };
        std::thread::spawn(move || {
            let outcome = Router::find().and_then(|router| {
                let outside = router.outside.filter(|address| is_usable(*address));
                let outside = outside.ok_or(NO_PUBLIC_ADDRESS)?;
                let mut open = open_mappings();
                if stopped.try_recv() == Err(TryRecvError::Disconnected) {
                    return Err(String::new());
                }
                let note = notes.and_then(|folder| Note::write(&folder, &id, outside));
                let mapping = Mapping::add(router, port, description.clone(), note)?;
                Ok(SocketAddr::new(outside, open.push_mut(mapping).outside_port))
            });
            _ = answered.send(outcome);
            while stopped.recv_timeout(LEASE / 3) == Err(RecvTimeoutError::Timeout) {
                for mapping in open_mappings().iter().filter(|it| it.description == description) {
                    mapping.protocols.iter().for_each(|&protocol| _ = mapping.lease(protocol));
                }
            }
        });
        forward
    }

    /// The address that the internet can reach, or why there is none. It is returned only once.
    pub fn answer(&mut self) -> Option<Result<SocketAddr, String>> {
        self.answer.try_recv().ok()
    }

    /// Closes, in the background, what a killed copy left open. With no such file in `notes`, it
    /// sends nothing.
    pub fn close_forgotten(notes: &Path) {
        let files = fs::read_dir(notes).into_iter().flatten().flatten();
        let notes: Vec<_> = files.filter_map(|file| Note::claim(file.path())).collect();
        if notes.is_empty() {
            return;
        }
        std::thread::spawn(move || {
            let router = Router::find().ok();
            let _turn = open_mappings();
            for note in notes {
                if router.as_ref().is_some_and(|it| it.settle(&note)) || note.is_old() {
                    note.remove();
                }
            }
        });
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        drop(self.stop.take());
        open_mappings().retain(|mapping| mapping.description != self.description);
    }
}

struct Router {
    gateway: Gateway,
    outside: Option<IpAddr>,
    /// Our own address, as it sees us.
    inside: IpAddr,
}

impl Router {
    fn find() -> Result<Self, String> {
        let mut options = SearchOptions::default();
        options.timeout = Some(SEARCH_TIME);
        let gateway = igd_next::search_gateway(options).map_err(|_| NO_ANSWER)?;
        // Connecting a UDP socket sends nothing, and shows which of our addresses faces the router.
        let facing = UdpSocket::bind("0.0.0.0:0")
            .and_then(|socket| socket.connect(gateway.addr).and_then(|()| socket.local_addr()));
        let inside = facing.map_err(|error| error.to_string())?.ip();
        Ok(Self { outside: gateway.get_external_ip().ok(), gateway, inside })
    }

    /// Empty if it will not list them.
    fn entries(&self) -> Vec<PortMappingEntry> {
        let entry = |index| self.gateway.get_generic_port_mapping_entry(index).ok();
        (0..MAX_ENTRIES).map_while(entry).collect()
    }

    fn remove(&self, entry: &PortMappingEntry) -> bool {
        self.gateway.remove_port(entry.protocol, entry.external_port).is_ok()
    }

    /// Closes the ports of a note. Returns whether it is sure that none is open now.
    fn settle(&self, note: &Note) -> bool {
        let description = format!("{LABEL}{}", note.path.file_name().unwrap_or_default().display());
        let mut entries = self.entries();
        entries.retain(|entry| entry.port_mapping_description == description);
        if entries.is_empty() {
            // Or else this may be another network's router.
            return self.outside.is_some() && self.outside == note.outside;
        }
        entries.iter().filter(|entry| !self.remove(entry)).count() == 0
    }
}

/// Dropping it closes what it has opened, and nothing else.
struct Mapping {
    router: Router,
    inside_port: u16,
    outside_port: u16,
    protocols: Vec<PortMappingProtocol>,
    description: String,
    note: Option<Note>,
}

impl Mapping {
    fn add(
        router: Router,
        port: u16,
        description: String,
        note: Option<Note>,
    ) -> Result<Self, String> {
        // We listen on this port, so whichever copy mapped it before has ended.
        let (stale, taken): (Vec<_>, Vec<_>) = router.entries().into_iter().partition(|entry| {
            entry.port_mapping_description.starts_with(LABEL.trim_end())
                && entry.internal_client.parse() == Ok(router.inside)
                && entry.internal_port == port
        });
        stale.iter().for_each(|entry| _ = router.remove(entry));
        let (inside_port, outside_port, protocols) = (port, port, Vec::new());
        let mut mapping = Self { router, inside_port, outside_port, protocols, description, note };
        // A router lets another program on this machine be overwritten, so ask for free ports only.
        let is_free = |port: &u16| taken.iter().all(|entry| entry.external_port != *port);
        for outside_port in (port..=port.saturating_add(PORTS_TO_TRY)).filter(is_free) {
            mapping.outside_port = outside_port;
            let outcome = PROTOCOLS.into_iter().try_for_each(|protocol| {
                mapping.lease(protocol).map(|()| mapping.protocols.push(protocol))
            });
            match outcome {
                Ok(()) => return Ok(mapping),
                Err(AddPortError::PortInUse) => _ = mapping.close(),
                Err(_) => break,
            }
        }
        Err(format!("Your router refused to let friends in, on port {port}"))
    }

    fn lease(&self, protocol: PortMappingProtocol) -> Result<(), AddPortError> {
        let inside = SocketAddr::new(self.router.inside, self.inside_port);
        let add = |seconds| {
            let gateway = &self.router.gateway;
            gateway.add_port(protocol, self.outside_port, inside, seconds, &self.description)
        };
        match add(LEASE.as_secs() as u32) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
            outcome => outcome,
        }
    }

    /// Returns whether all is closed.
    fn close(&mut self) -> bool {
        let (gateway, port) = (&self.router.gateway, self.outside_port);
        // After a sleep that outlasted the lease, the port may be someone else's.
        let is_lost = |entry: &PortMappingEntry, protocol| {
            (entry.protocol, entry.external_port) == (protocol, port)
                && entry.internal_client.parse() != Ok(self.router.inside)
        };
        let entries = if self.protocols.is_empty() { Vec::new() } else { self.router.entries() };
        let ours = self.protocols.drain(..).filter(|&it| !entries.iter().any(|e| is_lost(e, it)));
        ours.filter(|&protocol| gateway.remove_port(protocol, port).is_err()).count() == 0
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.close() {
            self.note.take().into_iter().for_each(Note::remove);
        }
    }
}

/// A file that is locked while its mapping's program runs. It holds the router's outside address.
struct Note {
    path: PathBuf,
    file: File,
    outside: Option<IpAddr>,
}

impl Note {
    fn write(folder: &Path, id: &str, outside: IpAddr) -> Option<Self> {
        let path = folder.join(id);
        let mut file = fs::create_dir_all(folder).and_then(|()| File::create(&path)).ok()?;
        _ = file.lock();
        _ = write!(file, "{outside}").and_then(|()| file.sync_data());
        Some(Self { path, file, outside: Some(outside) })
    }

    /// `None` while its program runs.
    fn claim(path: PathBuf) -> Option<Self> {
        let file = File::open(&path).ok().filter(|file| file.try_lock().is_ok())?;
        let outside = std::io::read_to_string(&file).ok().and_then(|text| text.parse().ok());
        Some(Self { path, file, outside })
    }

    fn is_old(&self) -> bool {
        let written = self.file.metadata().and_then(|it| it.modified()).ok();
        written.and_then(|time| time.elapsed().ok()).is_some_and(|age| age > LONGEST_SEARCH)
    }

    fn remove(self) {
        drop(self.file);
        _ = fs::remove_file(self.path);
    }
}
