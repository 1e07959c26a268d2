//! A [`Link`] within one process, with seeded faults and a clock that the caller moves.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::rc::Rc;
use std::time::Duration;

use super::signal::Refusal;
use super::{Channel, Entry, Link, LinkEvent, PathStatus, Peer, Transport};
use crate::session::{NetError, RoomCode};

const TRACE_LENGTH: usize = 20_000;
pub const CODE: RoomCode = RoomCode::new(*b"CB", [0; 4]);

/// SCTP's congestion window, in bytes: as a rule, and for a while after a loss.
const WINDOW: usize = 4800;
const NARROW_WINDOW: usize = 1200;
const NARROW_TIME: Duration = Duration::from_secs(4);
/// How long a lost packet goes on taking room in the window.
const RETRANSMISSION_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub one_way_ms: u64,
    /// Random extra delay. If it is large enough, packets arrive out of order.
    pub jitter_ms: u64,
    pub loss_percent: u8,
    pub duplicate_percent: u8,
}

/// One program's end of the network. Side 0 is the host's.
#[derive(Default)]
pub struct Port {
    /// `None` while it is disconnected.
    pub peer: Option<Peer>,
    /// Until then its unreliable packets are lost, and its reliable ones wait.
    pub down_until: Duration,
    /// What is on its way here, and when it arrives.
    inbox: Vec<(Duration, LinkEvent)>,
}

/// The way from one side to another.
#[derive(Default)]
struct Path {
    bytes_sent: u64,
    last_reliable: Duration,
    last_departure: Duration,
    /// The size of each unreliable packet in the window, and until when it is there.
    in_window: Vec<(Duration, usize)>,
    narrow_until: Duration,
}

impl Path {
    /// As in a real data channel, what does not fit the window waits in a queue.
    fn departure(&mut self, now: Duration, bytes: usize) -> Duration {
        let mut time = now.max(self.last_departure);
        loop {
            self.in_window.retain(|&(until, _)| until > time);
            let window = if time < self.narrow_until { NARROW_WINDOW } else { WINDOW };
            let used: usize = self.in_window.iter().map(|(_, bytes)| bytes).sum();
            match self.in_window.iter().min().filter(|_| used + bytes > window) {
                Some(&(until, _)) => time = until,
                None => break,
            }
        }
        self.last_departure = time;
        time
    }
}

pub struct Wire {
    pub faults: Faults,
    pub ports: Vec<Port>,
    paths: BTreeMap<[usize; 2], Path>,
    /// Guests who left while the host was away.
    farewells: Vec<Peer>,
    connections: u32,
    rng: fastrand::Rng,
    /// The latest packets to arrive: when, where, from whom and what.
    trace: VecDeque<(Duration, usize, Peer, Vec<u8>)>,
}

impl Wire {
    pub fn new(faults: Faults, seed: u64) -> Rc<RefCell<Self>> {
        let (ports, paths, farewells, connections, trace) = Default::default();
        let rng = fastrand::Rng::with_seed(seed);
        Rc::new(RefCell::new(Self { faults, ports, paths, farewells, connections, rng, trace }))
    }

    /// The connected sides but for `side`.
    fn others(&self, side: usize) -> Vec<(usize, Peer)> {
        let ports = self.ports.iter().enumerate().filter(|&(other, _)| other != side);
        ports.filter_map(|(other, port)| Some((other, port.peer?))).collect()
    }

    /// Loses all that is on its way to and from `side`.
    pub fn disconnect(&mut self, side: usize) {
        let Some(peer) = self.ports[side].peer.take() else { return };
        self.ports[side].inbox.clear();
        for (other, theirs) in self.others(side) {
            self.inject(other, LinkEvent::Lost(peer));
            self.inject(side, LinkEvent::Lost(theirs));
        }
    }

    /// Under a new address, as a room server would.
    pub fn connect(&mut self, side: usize) {
        self.ports.resize_with(self.ports.len().max(side + 1), Port::default);
        self.disconnect(side);
        self.connections += 1;
        let peer = *self.ports[side].peer.insert(Peer(self.connections));
        let server = std::net::SocketAddr::from(([127, 0, 0, 1], 1)).into();
        self.inject(
            side,
            LinkEvent::Entered(Entry { server, public_url: None, pass: Some(String::new()) }),
        );
        for (other, theirs) in self.others(side) {
            for (to, from, is_host) in [(other, peer, side == 0), (side, theirs, other == 0)] {
                self.inject(to, LinkEvent::Met(from));
                is_host.then(|| self.inject(to, LinkEvent::Host(from)));
            }
        }
        self.pass_on_farewells();
    }

    fn pass_on_farewells(&mut self) {
        if self.ports[0].peer.is_some() {
            std::mem::take(&mut self.farewells)
                .into_iter()
                .for_each(|it| self.inject(0, LinkEvent::Left(it)));
        }
    }

    /// Has `event` reach `side` at once.
    pub fn inject(&mut self, side: usize, event: LinkEvent) {
        self.ports[side].inbox.push((Duration::ZERO, event));
    }

    /// The payload that one side has sent to another.
    pub fn bytes_sent(&self, from: usize, to: usize) -> u64 {
        self.paths.get(&[from, to]).map_or(0, |path| path.bytes_sent)
    }

    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub fn packets(&self) -> impl Iterator<Item = &[u8]> {
        self.trace.iter().map(|(.., packet)| &packet[..])
    }

    #[cfg(test)]
    pub fn last_packet_to(&self, side: usize) -> Option<(Peer, Vec<u8>)> {
        let found = self.trace.iter().rfind(|(_, to, ..)| *to == side);
        found.map(|(.., from, packet)| (*from, packet.clone()))
    }

    /// A line for each packet: milliseconds, the side that got it, its sender's address, its bytes.
    pub fn trace(&self) -> String {
        let mut text = String::new();
        for (time, side, Peer(from), packet) in &self.trace {
            let hex: String = packet.iter().map(|byte| format!("{byte:02x}")).collect();
            _ = writeln!(text, "{} {side} {from} {hex}", time.as_millis());
        }
        text
    }

    fn side_of(&self, peer: Peer) -> Option<usize> {
        self.ports.iter().position(|port| port.peer == Some(peer))
    }

    fn carry(&mut self, [from, to]: [usize; 2], channel: Channel, packet: Vec<u8>, now: Duration) {
        let Self { faults, ports, rng, .. } = self;
        let Some(sender) = ports[from].peer else { return };
        let (path, up) = (
            self.paths.entry([from, to]).or_default(),
            ports[from].down_until.max(ports[to].down_until),
        );
        let latency = Duration::from_millis(faults.one_way_ms + rng.u64(..=faults.jitter_ms));
        path.bytes_sent += packet.len() as u64;
        if channel == Channel::Reliable {
            path.last_reliable = path.last_reliable.max(now.max(up) + latency);
            return ports[to].inbox.push((path.last_reliable, LinkEvent::Packet(sender, packet)));
        }
        let departure = path.departure(now, packet.len());
        if departure < up || rng.u8(..100) < faults.loss_percent {
            path.narrow_until = departure + NARROW_TIME;
            return path.in_window.push((departure + RETRANSMISSION_TIMEOUT, packet.len()));
        }
        path.in_window.push((departure + 2 * latency, packet.len()));
        for copy in 1..=1 + u32::from(rng.u8(..100) < faults.duplicate_percent) {
            ports[to]
                .inbox
                .push((departure + latency * copy, LinkEvent::Packet(sender, packet.clone())));
        }
    }
}

pub struct SimulatedLink {
    wire: Rc<RefCell<Wire>>,
    side: usize,
    now: Duration,
}

impl SimulatedLink {
    pub fn new(wire: &Rc<RefCell<Wire>>, side: usize) -> Self {
        Self { wire: Rc::clone(wire), side, now: Duration::ZERO }
    }
}

impl Link for SimulatedLink {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent> {
        self.now = now;
        let wire = &mut *self.wire.borrow_mut();
        let inbox = &mut wire.ports[self.side].inbox;
        inbox.sort_by_key(|(arrival, _)| *arrival);
        let arrived = inbox.partition_point(|(arrival, _)| *arrival <= now);
        let events: Vec<_> = inbox.drain(..arrived).map(|(_, event)| event).collect();
        for event in &events {
            if let LinkEvent::Packet(from, packet) = event {
                wire.trace.push_back((now, self.side, *from, packet.clone()));
            }
        }
        wire.trace.drain(..wire.trace.len().saturating_sub(TRACE_LENGTH));
        events
    }

    fn send(&mut self, to: Peer, channel: Channel, packet: Vec<u8>) {
        let mut wire = self.wire.borrow_mut();
        if let Some(to) = wire.side_of(to) {
            wire.carry([self.side, to], channel, packet, self.now);
        }
    }

    fn go_direct(&mut self, _: Peer) {}

    fn remove(&mut self, peer: Peer) {
        let mut wire = self.wire.borrow_mut();
        wire.side_of(peer).into_iter().for_each(|side| wire.disconnect(side));
    }

    fn leave(&mut self) {
        let wire = &mut *self.wire.borrow_mut();
        for (other, _) in wire.others(0).into_iter().filter(|_| self.side == 0) {
            wire.inject(other, LinkEvent::Failed(NetError::Refused(CODE, Refusal::HostLeft)));
        }
        wire.farewells.extend(wire.ports[self.side].peer);
        wire.disconnect(self.side);
        wire.pass_on_farewells();
    }

    fn path(&self, peer: Peer) -> PathStatus {
        let wire = self.wire.borrow();
        let path = wire.side_of(peer).and_then(|to| wire.paths.get(&[self.side, to]));
        let is_delivered = path.is_none_or(|path| path.last_reliable < self.now);
        PathStatus { transport: Transport::WebRtc, is_settled: true, is_delivered }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_loss_large_packets_queue_up_and_small_ones_do_not() {
        let lateness = |bytes: usize| {
            let wire =
                Wire::new(Faults { one_way_ms: 150, loss_percent: 10, ..Faults::default() }, 1);
            let wire = &mut *wire.borrow_mut();
            (0..2).for_each(|side| wire.connect(side));
            let times = (0..300).map(|count| Duration::from_millis(33 * count));
            times.for_each(|now| wire.carry([0, 1], Channel::Unreliable, vec![0; bytes], now));
            wire.paths[&[0, 1]].last_departure.as_millis() - 33 * 299
        };
        assert!(lateness(60) == 0 && lateness(250) > 5000);
    }
}
