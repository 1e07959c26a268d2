//! A [`Link`] within one process, with seeded faults and a clock that the caller moves.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Write;
use std::rc::Rc;
use std::time::Duration;

use super::{Channel, Link, LinkEvent, Transport, WatcherId};

/// The host, the guest and one spectator.
pub const SIDES: usize = 3;
const TRACE_LENGTH: usize = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub one_way_ms: u64,
    /// Random extra delay. If it is large enough, packets arrive out of order.
    pub jitter_ms: u64,
    pub loss_percent: u8,
    pub duplicate_percent: u8,
}

pub struct Wire {
    pub faults: Faults,
    /// Until then unreliable packets are lost, and reliable ones wait.
    pub down_until: Duration,
    pub is_connected: bool,
    /// The payload that each side has sent.
    pub bytes_sent: [u64; SIDES],
    rng: fastrand::Rng,
    /// For each side, what is on its way there and when it arrives.
    in_flight: [Vec<(Duration, LinkEvent)>; SIDES],
    last_reliable: [Duration; SIDES],
    /// The latest packets to arrive: when, where and what.
    trace: VecDeque<(Duration, usize, Vec<u8>)>,
}

impl Wire {
    pub fn new(faults: Faults, seed: u64) -> Rc<RefCell<Self>> {
        let (down_until, bytes_sent, in_flight, last_reliable, trace) = Default::default();
        let rng = fastrand::Rng::with_seed(seed);
        let mut wire = Self {
            faults,
            down_until,
            is_connected: true,
            bytes_sent,
            rng,
            in_flight,
            last_reliable,
            trace,
        };
        wire.reconnect();
        Rc::new(RefCell::new(wire))
    }

    /// Loses all that is on its way between the players, and tells them `event`.
    fn cut(&mut self, event: fn() -> LinkEvent) {
        for side in 0..2 {
            self.in_flight[side].clear();
            self.inject(side, event());
        }
    }

    pub fn disconnect(&mut self) {
        self.is_connected = false;
        self.cut(|| LinkEvent::PeerLost);
    }

    pub fn reconnect(&mut self) {
        self.is_connected = true;
        self.cut(|| LinkEvent::PeerMet);
    }

    pub fn add_watcher(&mut self) {
        self.in_flight[2].clear();
        self.inject(0, LinkEvent::WatcherWent(WatcherId(0)));
        self.inject(0, LinkEvent::WatcherCame(WatcherId(0)));
        self.inject(2, LinkEvent::PeerMet);
    }

    /// Has `event` reach `side` at once.
    pub fn inject(&mut self, side: usize, event: LinkEvent) {
        self.in_flight[side].push((Duration::ZERO, event));
    }

    #[cfg(test)]
    pub fn last_packet_to(&self, side: usize) -> Option<Vec<u8>> {
        self.trace.iter().rfind(|(_, to, _)| *to == side).map(|(.., packet)| packet.clone())
    }

    /// A line for each packet: milliseconds, the side that got it, and its bytes.
    pub fn trace(&self) -> String {
        let mut text = String::new();
        for (time, side, packet) in &self.trace {
            let hex: String = packet.iter().map(|byte| format!("{byte:02x}")).collect();
            _ = writeln!(text, "{} {side} {hex}", time.as_millis());
        }
        text
    }

    fn latency(&mut self) -> Duration {
        Duration::from_millis(self.faults.one_way_ms + self.rng.u64(..=self.faults.jitter_ms))
    }

    fn carry(&mut self, to: usize, channel: Channel, packet: Vec<u8>, now: Duration) {
        if channel == Channel::Reliable {
            self.last_reliable[to] =
                self.last_reliable[to].max(now.max(self.down_until) + self.latency());
            self.in_flight[to].push((self.last_reliable[to], LinkEvent::Packet(packet)));
            return;
        }
        let copies = 1 + u8::from(self.rng.u8(..100) < self.faults.duplicate_percent);
        for _ in 0..copies {
            if now >= self.down_until && self.rng.u8(..100) >= self.faults.loss_percent {
                let arrival = now + self.latency();
                self.in_flight[to].push((arrival, LinkEvent::Packet(packet.clone())));
            }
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
        let in_flight = &mut wire.in_flight[self.side];
        in_flight.sort_by_key(|(arrival, _)| *arrival);
        let arrived = in_flight.partition_point(|(arrival, _)| *arrival <= now);
        let events: Vec<_> = in_flight.drain(..arrived).map(|(_, event)| event).collect();
        for event in &events {
            if let LinkEvent::Packet(packet) = event {
                wire.trace.push_back((now, self.side, packet.clone()));
            }
        }
        wire.trace.drain(..wire.trace.len().saturating_sub(TRACE_LENGTH));
        events
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        let mut wire = self.wire.borrow_mut();
        if wire.is_connected {
            wire.bytes_sent[self.side] += packet.len() as u64;
            wire.carry(1 - self.side, channel, packet, self.now);
        }
    }

    fn send_to_watcher(&mut self, _: WatcherId, packet: Vec<u8>) {
        self.wire.borrow_mut().carry(2, Channel::Reliable, packet, self.now);
    }

    fn keep_seat(&mut self) {}

    fn free_seat(&mut self) {}

    fn leave(&mut self) {}

    fn transport(&self) -> Transport {
        Transport::WebRtc
    }
}
