//! A [`Link`] within one process, with seeded faults and a clock that the caller moves.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::{Channel, Link, LinkEvent};

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub one_way_ms: u64,
    pub jitter_ms: u64,
    pub loss_percent: u8,
    pub duplicate_percent: u8,
}

/// Both directions of a link. Side 0 is the host.
pub struct Wire {
    pub faults: Faults,
    rng: fastrand::Rng,
    /// For each side, what is on its way there and when it arrives.
    in_flight: [Vec<(Duration, LinkEvent)>; 2],
    last_reliable: [Duration; 2],
}

impl Wire {
    pub fn new(faults: Faults, seed: u64) -> Rc<RefCell<Self>> {
        let greeting = || {
            let events = [LinkEvent::Entered { public_url: None }, LinkEvent::PeerConnected];
            events.into_iter().map(|event| (Duration::ZERO, event)).collect()
        };
        let (rng, in_flight) = (fastrand::Rng::with_seed(seed), [greeting(), greeting()]);
        Rc::new(RefCell::new(Self { faults, rng, in_flight, last_reliable: Default::default() }))
    }

    /// Has `event` reach `side` at once.
    pub fn inject(&mut self, side: usize, event: LinkEvent) {
        self.in_flight[side].push((Duration::ZERO, event));
    }

    pub fn packets_bound_for(&self, side: usize) -> impl Iterator<Item = &[u8]> {
        self.in_flight[side].iter().filter_map(|(_, event)| match event {
            LinkEvent::Packet(packet) => Some(packet.as_slice()),
            _ => None,
        })
    }

    fn latency(&mut self) -> Duration {
        Duration::from_millis(self.faults.one_way_ms + self.rng.u64(..=self.faults.jitter_ms))
    }

    fn carry(&mut self, to: usize, channel: Channel, packet: Vec<u8>, now: Duration) {
        if channel == Channel::Reliable {
            self.last_reliable[to] = self.last_reliable[to].max(now + self.latency());
            self.in_flight[to].push((self.last_reliable[to], LinkEvent::Packet(packet)));
            return;
        }
        let copies = 1 + u8::from(self.rng.u8(..100) < self.faults.duplicate_percent);
        for _ in 0..copies {
            if self.rng.u8(..100) >= self.faults.loss_percent {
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
        let in_flight = &mut self.wire.borrow_mut().in_flight[self.side];
        in_flight.sort_by_key(|(arrival, _)| *arrival);
        let arrived = in_flight.partition_point(|(arrival, _)| *arrival <= now);
        in_flight.drain(..arrived).map(|(_, event)| event).collect()
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        self.wire.borrow_mut().carry(1 - self.side, channel, packet, self.now);
    }
}
