//! One connection to the peer, over whichever of WebRTC and the relay works.
//!
//! Reliable packets are numbered and sent on both paths, so either can die at any moment.
//! Unreliable ones go by WebRTC alone while heartbeats show that it works in both directions.

use std::collections::VecDeque;
use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId, PeerSignal};
use serde::{Deserialize, Serialize};

use super::direct::{Direct, State};
use super::signaling_client::SignalingClient;
use super::{Channel, LinkEvent, Transport, signal};
use crate::platform;
use crate::sim::codec;

/// How long WebRTC gets before the relay is used. It takes over whenever it opens.
const DIRECT_WAIT: Duration = Duration::from_secs(3);
/// A failed WebRTC handshake reports no error, so it is timed out.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
const OFFER_PAUSE: Duration = Duration::from_secs(5);
const MAX_FAILED_OFFERS: u32 = 3;
const HEARTBEAT: Duration = Duration::from_millis(250);
const PATH_TIMEOUT: Duration = Duration::from_secs(1);
/// Far more than an honest peer leaves unacknowledged.
const MAX_UNACKNOWLEDGED: usize = 4096;

#[derive(Serialize, Deserialize)]
enum Frame {
    Unreliable(Vec<u8>),
    Reliable { number: u32, packet: Vec<u8> },
    Heartbeat { received: u32, receives_direct: bool },
}

pub struct PeerConnection {
    pub peer: PeerId,
    /// Whether both sides still have the server connections that this one began on, which the relay
    /// and signalling need.
    pub is_at_server: bool,
    makes_offers: bool,
    direct: Option<(Direct, Duration)>,
    is_direct_open: bool,
    next_offer: Duration,
    failed_offers: u32,
    began: Duration,
    is_announced: bool,
    now: Duration,
    next_heartbeat: Duration,
    last_direct_frame: Option<Duration>,
    /// When a heartbeat last showed that WebRTC works in both directions.
    direct_worked: Option<Duration>,
    last_relayed_frame: Option<Duration>,
    sent: u32,
    unacknowledged: VecDeque<Vec<u8>>,
    received: u32,
}

impl PeerConnection {
    pub fn new(peer: PeerId, makes_offers: bool, now: Duration) -> Self {
        Self {
            peer,
            is_at_server: true,
            makes_offers,
            direct: None,
            is_direct_open: false,
            next_offer: now,
            failed_offers: 0,
            began: now,
            is_announced: false,
            now,
            next_heartbeat: now,
            last_direct_frame: None,
            direct_worked: None,
            last_relayed_frame: None,
            sent: 0,
            unacknowledged: VecDeque::new(),
            received: 0,
        }
    }

    /// For a spectator, who gets everything through the relay and so in order.
    pub fn one_way_frame(packet: Vec<u8>) -> Vec<u8> {
        codec::encode(&Frame::Unreliable(packet))
    }

    fn is_recent(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| self.now - time < PATH_TIMEOUT)
    }

    /// The path in use. It changes to the relay only if frames arrive there while WebRTC is silent.
    pub fn transport(&self) -> Transport {
        match (self.direct_worked, self.last_relayed_frame) {
            (Some(direct), Some(relay)) if relay > direct + PATH_TIMEOUT => Transport::Relay,
            (Some(_), _) => Transport::WebRtc,
            (None, _) => Transport::Relay,
        }
    }

    pub fn has_path(&self) -> bool {
        (self.is_at_server || self.is_direct_open) && self.unacknowledged.len() < MAX_UNACKNOWLEDGED
    }

    /// Whether a frame has arrived from the peer lately, by either path.
    pub fn is_responsive(&self) -> bool {
        self.is_recent(self.last_direct_frame) || self.is_recent(self.last_relayed_frame)
    }

    pub fn send(&mut self, channel: Channel, packet: Vec<u8>, signaling: &mut SignalingClient) {
        let frame = codec::encode(&match channel {
            Channel::Reliable => Frame::Reliable { number: self.sent, packet },
            Channel::Unreliable => Frame::Unreliable(packet),
        });
        let is_reliable = channel == Channel::Reliable;
        if is_reliable {
            self.sent += 1;
            self.unacknowledged.push_back(frame.clone());
        }
        self.transmit(
            channel,
            frame,
            is_reliable || !self.is_recent(self.direct_worked),
            signaling,
        );
    }

    fn transmit(
        &mut self,
        channel: Channel,
        frame: Vec<u8>,
        also_by_relay: bool,
        signaling: &mut SignalingClient,
    ) {
        if also_by_relay && self.is_at_server {
            signaling.relay(signal::tag(self.peer), &frame);
        }
        if let Some((direct, _)) = self.direct.as_mut().filter(|_| self.is_direct_open) {
            direct.send(channel, frame);
        }
    }

    pub fn handle_signal(&mut self, data: PeerSignal, signaling: &SignalingClient) {
        if !self.makes_offers && matches!(data, PeerSignal::Offer(_)) {
            self.open_direct(signaling);
        }
        if let Some((direct, _)) = &self.direct {
            direct.signal(PeerEvent::Signal { sender: self.peer, data });
        }
    }

    fn open_direct(&mut self, signaling: &SignalingClient) {
        (self.direct, self.is_direct_open) = (None, false);
        self.direct = signaling
            .id()
            .filter(|_| platform::has_webrtc())
            .map(|us| (Direct::new(us, self.peer, signaling.ice_servers()), self.now));
    }

    pub fn handle_relayed(&mut self, frame: &[u8], events: &mut Vec<LinkEvent>) {
        self.handle_frame(frame, Transport::Relay, events);
    }

    fn announce_peer(&mut self, events: &mut Vec<LinkEvent>) {
        if !std::mem::replace(&mut self.is_announced, true) {
            events.push(LinkEvent::PeerMet);
        }
    }

    fn handle_frame(&mut self, frame: &[u8], path: Transport, events: &mut Vec<LinkEvent>) {
        let Some(frame) = codec::decode(frame) else { return };
        *(if path == Transport::Relay {
            &mut self.last_relayed_frame
        } else {
            &mut self.last_direct_frame
        }) = Some(self.now);
        let packet = match frame {
            Frame::Unreliable(packet) => packet,
            // Each path is in order and has no gaps, so any other number is a copy.
            Frame::Reliable { number, packet } if number == self.received => {
                self.received += 1;
                packet
            }
            Frame::Reliable { .. } => return,
            Frame::Heartbeat { received, receives_direct } => {
                let still_open = self.sent.saturating_sub(received) as usize;
                self.unacknowledged.drain(..self.unacknowledged.len().saturating_sub(still_open));
                if receives_direct && path == Transport::WebRtc {
                    self.direct_worked = Some(self.now);
                }
                return;
            }
        };
        self.announce_peer(events);
        events.push(LinkEvent::Packet(packet));
    }

    pub fn poll(
        &mut self,
        now: Duration,
        signaling: &mut SignalingClient,
        events: &mut Vec<LinkEvent>,
    ) {
        self.now = now;
        if self.direct.is_none()
            && self.makes_offers
            && self.is_at_server
            && now >= self.next_offer
            && self.failed_offers < MAX_FAILED_OFFERS
        {
            self.open_direct(signaling);
            self.direct.iter().for_each(|(direct, _)| direct.signal(PeerEvent::NewPeer(self.peer)));
        }
        self.poll_direct(signaling, events);
        if signaling.can_relay() && (now - self.began > DIRECT_WAIT || self.failed_offers > 0) {
            self.announce_peer(events);
        }
        if self.is_announced && now >= self.next_heartbeat {
            self.next_heartbeat = now + HEARTBEAT;
            let beat = Frame::Heartbeat {
                received: self.received,
                receives_direct: self.is_recent(self.last_direct_frame),
            };
            self.transmit(
                Channel::Unreliable,
                codec::encode(&beat),
                !self.is_recent(self.direct_worked),
                signaling,
            );
        }
    }

    /// Whether WebRTC failed or timed out before the peer was ever reached. It matters only with no
    /// relay.
    pub fn has_failed(&self) -> bool {
        !self.is_announced && (self.failed_offers > 0 || self.now - self.began > DIRECT_WAIT * 3)
    }

    fn poll_direct(&mut self, signaling: &mut SignalingClient, events: &mut Vec<LinkEvent>) {
        let Some((direct, started)) = &mut self.direct else { return };
        while let Some(request) = direct.next_request() {
            signaling.signal(&request);
        }
        let (state, waited) = (direct.state(), self.now - *started);
        if state == State::Open && !std::mem::replace(&mut self.is_direct_open, true) {
            self.unacknowledged
                .iter()
                .for_each(|frame| direct.send(Channel::Reliable, frame.clone()));
            (self.direct_worked, self.failed_offers) = (Some(self.now), 0);
            events.push(LinkEvent::Note("WebRTC is open".to_owned()));
        }
        if self.is_direct_open {
            let frames: Vec<_> = direct.receive().collect();
            self.announce_peer(events);
            frames.iter().for_each(|frame| self.handle_frame(frame, Transport::WebRtc, events));
        }
        if state == State::Closed || (state == State::Connecting && waited > HANDSHAKE_TIMEOUT) {
            let was_open = std::mem::take(&mut self.is_direct_open);
            self.failed_offers += u32::from(!was_open);
            (self.direct, self.next_offer) = (None, self.now + OFFER_PAUSE);
            events.push(LinkEvent::Note(format!(
                "WebRTC {}",
                if was_open { "closed" } else { "did not open" }
            )));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connection() -> PeerConnection {
        PeerConnection::new(
            serde_json::from_str("\"00000000-0000-0000-0000-000000000001\"").unwrap(),
            false,
            Duration::ZERO,
        )
    }

    #[test]
    fn a_reliable_packet_that_comes_both_ways_or_is_replayed_counts_once() {
        let (mut connection, mut events) = (connection(), Vec::new());
        for (number, path) in [
            (0, Transport::Relay),
            (0, Transport::WebRtc),
            (1, Transport::WebRtc),
            (1, Transport::Relay),
            (0, Transport::Relay),
        ] {
            connection.handle_frame(
                &codec::encode(&Frame::Reliable { number, packet: vec![number as u8] }),
                path,
                &mut events,
            );
        }
        assert_eq!(
            events,
            [LinkEvent::PeerMet, LinkEvent::Packet(vec![0]), LinkEvent::Packet(vec![1])]
        );
    }

    #[test]
    fn random_frames_never_panic() {
        let (mut connection, mut events, mut rng) =
            (connection(), Vec::new(), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let frame: Vec<_> = (0..rng.u8(..8))
                .map(|_| if rng.bool() { rng.u8(..3) } else { rng.u8(..) })
                .collect();
            connection.handle_relayed(&frame, &mut events);
        }
        assert!(events.len() > 100, "hardly any of them decoded");
    }
}
