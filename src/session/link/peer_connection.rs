//! One connection to a peer, over whichever of WebRTC and the relay delivers.
//!
//! Reliable packets are numbered and sent on both paths, so either can die at any moment.
//! Unreliable ones go by WebRTC alone while the peer keeps acknowledging those.

use std::collections::VecDeque;
use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId, PeerSignal};
use serde::{Deserialize, Serialize};

use super::direct::{Direct, State};
use super::in_flight::{InFlight, Stamp};
use super::signaling_client::SignalingClient;
use super::{Channel, LinkEvent, PathStatus, Peer, Transport};
use crate::platform;
use crate::sim::codec;

/// How long WebRTC is waited for. It takes over whenever it opens.
const DIRECT_WAIT: Duration = Duration::from_secs(3);
/// A failed WebRTC handshake reports no error, so it is timed out.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
const OFFER_PAUSE: Duration = Duration::from_secs(5);
const MAX_FAILED_OFFERS: u32 = 3;
const HEARTBEAT: Duration = Duration::from_millis(250);
const ACK_DELAY: Duration = Duration::from_millis(50);
/// With no acknowledgement by WebRTC for this long, the relay gets a copy of each packet.
const LATE: Duration = Duration::from_millis(200);
const PATH_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection that has outlived its server is closed when the room no longer uses it.
const UNUSED: Duration = Duration::from_secs(10);
/// Far more than an honest peer leaves unacknowledged, or signals before we want WebRTC too.
const MAX_UNACKNOWLEDGED: usize = 4096;
const MAX_EARLY_SIGNALS: usize = 32;

#[derive(Serialize, Deserialize)]
enum Frame {
    Unreliable(Stamp, Vec<u8>),
    /// Stays the second variant, in this shape, so that any two versions can say hello.
    Reliable {
        number: u32,
        packet: Vec<u8>,
    },
    Heartbeat {
        stamp: Stamp,
        received: u32,
    },
}

/// Setting up WebRTC, and doing so again when it fails.
struct Negotiation {
    /// `None` for a spectator, who only uses the relay.
    id: Option<PeerId>,
    makes_offers: bool,
    is_wanted: bool,
    early_signals: Vec<PeerSignal>,
    next_offer: Duration,
    failures: u32,
}

pub struct PeerConnection {
    peer: Peer,
    /// Whether both sides still have the server connections that this one began on, which the relay
    /// and signalling need.
    pub is_at_server: bool,
    negotiation: Negotiation,
    direct: Option<(Direct, Duration)>,
    is_direct_open: bool,
    began: Duration,
    is_announced: bool,
    now: Duration,
    last_used: Duration,
    last_heartbeat: Duration,
    in_flight: InFlight,
    /// The last frame that came by WebRTC, and when.
    heard: (u8, Duration),
    /// When the peer last acknowledged a new frame that went by WebRTC.
    direct_worked: Option<Duration>,
    last_relayed_frame: Option<Duration>,
    sent: u32,
    unacknowledged: VecDeque<Vec<u8>>,
    received: u32,
    owes_ack: bool,
}

impl PeerConnection {
    pub fn new(peer: Peer, id: Option<PeerId>, makes_offers: bool, now: Duration) -> Self {
        let early_signals = Vec::new();
        Self {
            peer,
            is_at_server: true,
            negotiation: Negotiation {
                id,
                makes_offers,
                is_wanted: false,
                early_signals,
                next_offer: now,
                failures: 0,
            },
            direct: None,
            is_direct_open: false,
            began: now,
            is_announced: false,
            now,
            last_used: now,
            last_heartbeat: now,
            in_flight: InFlight::default(),
            heard: (0, Duration::ZERO),
            direct_worked: None,
            last_relayed_frame: None,
            sent: 0,
            unacknowledged: VecDeque::new(),
            received: 0,
            owes_ack: false,
        }
    }

    pub fn go_direct(&mut self) {
        self.negotiation.is_wanted = true;
    }

    pub fn is_announced(&self) -> bool {
        self.is_announced
    }

    /// The transport changes to the relay only if frames arrive there while WebRTC is silent.
    pub fn status(&self) -> PathStatus {
        let transport = match (self.direct_worked, self.last_relayed_frame) {
            (Some(direct), Some(relay)) if relay > direct + PATH_TIMEOUT => Transport::Relay,
            (Some(_), _) => Transport::WebRtc,
            (None, _) => Transport::Relay,
        };
        let is_hopeless = self.negotiation.failures > 0 || !platform::has_webrtc();
        PathStatus {
            transport,
            is_settled: self.is_direct_open || is_hopeless || self.now - self.began > DIRECT_WAIT,
            is_delivered: self.unacknowledged.is_empty(),
        }
    }

    pub fn has_path(&self) -> bool {
        let has_direct = self.is_direct_open && self.now - self.last_used < UNUSED;
        (self.is_at_server || has_direct) && self.unacknowledged.len() < MAX_UNACKNOWLEDGED
    }

    /// Whether WebRTC failed or timed out before the peer was ever reached, with no relay to use.
    pub fn has_failed(&self) -> bool {
        !self.is_announced
            && (self.negotiation.failures > 0 || self.now - self.began > DIRECT_WAIT * 3)
    }

    pub fn send(&mut self, channel: Channel, packet: Vec<u8>, signaling: &mut SignalingClient) {
        self.last_used = self.now;
        if channel == Channel::Unreliable {
            let has_room = self.in_flight.has_room_for(packet.len());
            return self.send_unreliable(
                &Frame::Unreliable(self.stamp(), packet),
                has_room,
                signaling,
            );
        }
        let frame = codec::encode(&Frame::Reliable { number: self.sent, packet });
        self.sent += 1;
        self.unacknowledged.push_back(frame.clone());
        self.relay(&frame, signaling);
        self.open_channel().into_iter().for_each(|direct| direct.send(channel, frame.clone()));
    }

    fn stamp(&self) -> Stamp {
        Stamp { number: self.in_flight.next_number(), heard: self.heard.0 }
    }

    fn open_channel(&mut self) -> Option<&mut Direct> {
        self.direct.as_mut().filter(|_| self.is_direct_open).map(|(direct, _)| direct)
    }

    fn relay(&self, frame: &[u8], signaling: &mut SignalingClient) {
        if self.is_at_server {
            signaling.relay(self.peer, frame);
        }
    }

    fn send_unreliable(&mut self, frame: &Frame, has_room: bool, signaling: &mut SignalingClient) {
        let (frame, goes_direct) = (codec::encode(frame), has_room && self.is_direct_open);
        if !goes_direct || self.direct_worked.is_none_or(|time| self.now - time > LATE) {
            self.relay(&frame, signaling);
        }
        if goes_direct {
            self.in_flight.add(frame.len());
            self.open_channel()
                .into_iter()
                .for_each(|direct| direct.send(Channel::Unreliable, frame.clone()));
        }
    }

    pub fn handle_signal(&mut self, data: PeerSignal, signaling: &SignalingClient) {
        let Negotiation { id, makes_offers, is_wanted, early_signals, .. } = &mut self.negotiation;
        let Some(sender) = *id else { return };
        if !*is_wanted {
            early_signals.push(data);
            return early_signals.truncate(MAX_EARLY_SIGNALS);
        }
        if !*makes_offers && matches!(data, PeerSignal::Offer(_)) {
            self.open_direct(signaling);
        }
        if let Some((direct, _)) = &self.direct {
            direct.signal(PeerEvent::Signal { sender, data });
        }
    }

    fn open_direct(&mut self, signaling: &SignalingClient) {
        (self.direct, self.is_direct_open) = (None, false);
        let ids = signaling.id().zip(self.negotiation.id).filter(|_| platform::has_webrtc());
        self.direct =
            ids.map(|(us, them)| (Direct::new(us, them, signaling.ice_servers()), self.now));
    }

    pub fn handle_relayed(&mut self, frame: &[u8], events: &mut Vec<LinkEvent>) {
        self.handle_frame(frame, Transport::Relay, events);
    }

    pub fn announce(&mut self, events: &mut Vec<LinkEvent>) {
        if !std::mem::replace(&mut self.is_announced, true) {
            events.push(LinkEvent::Met(self.peer));
        }
    }

    fn handle_frame(&mut self, frame: &[u8], path: Transport, events: &mut Vec<LinkEvent>) {
        let Some(frame) = codec::decode(frame) else { return };
        if path == Transport::Relay {
            self.last_relayed_frame = Some(self.now);
        }
        match frame {
            Frame::Unreliable(stamp, packet) => {
                self.read_stamp(stamp, path);
                events.push(LinkEvent::Packet(self.peer, packet));
            }
            // Each path is in order and has no gaps, so any other number is a copy.
            Frame::Reliable { number, packet } if number == self.received => {
                (self.received, self.owes_ack) = (self.received.wrapping_add(1), true);
                events.push(LinkEvent::Packet(self.peer, packet));
            }
            Frame::Reliable { .. } => {}
            Frame::Heartbeat { stamp, received } => {
                self.read_stamp(stamp, path);
                let still_open = self.sent.saturating_sub(received) as usize;
                self.unacknowledged.drain(..self.unacknowledged.len().saturating_sub(still_open));
            }
        }
    }

    fn read_stamp(&mut self, Stamp { number, heard }: Stamp, path: Transport) {
        let (last, at) = self.heard;
        let is_newer = number.wrapping_sub(last).cast_signed() > 0 || self.now - at > PATH_TIMEOUT;
        if path == Transport::WebRtc && is_newer {
            self.heard = (number, self.now);
        }
        if self.in_flight.acknowledge(heard) {
            self.direct_worked = Some(self.now);
        }
    }

    pub fn poll(
        &mut self,
        now: Duration,
        signaling: &mut SignalingClient,
        events: &mut Vec<LinkEvent>,
    ) {
        self.now = now;
        self.negotiate(signaling);
        self.poll_direct(signaling, events);
        let waited = now - self.last_heartbeat;
        if (self.is_direct_open && waited >= HEARTBEAT) || (self.owes_ack && waited >= ACK_DELAY) {
            (self.last_heartbeat, self.owes_ack) = (now, false);
            let beat = Frame::Heartbeat { stamp: self.stamp(), received: self.received };
            self.send_unreliable(&beat, true, signaling);
        }
    }

    fn negotiate(&mut self, signaling: &SignalingClient) {
        let Negotiation {
            id: Some(id), is_wanted: true, makes_offers, next_offer, failures, ..
        } = self.negotiation
        else {
            return;
        };
        for signal in std::mem::take(&mut self.negotiation.early_signals) {
            self.handle_signal(signal, signaling);
        }
        let may_offer = makes_offers && self.now >= next_offer && failures < MAX_FAILED_OFFERS;
        if may_offer && self.direct.is_none() && self.is_at_server {
            self.open_direct(signaling);
            self.direct.iter().for_each(|(direct, _)| direct.signal(PeerEvent::NewPeer(id)));
        }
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
            (self.direct_worked, self.negotiation.failures) = (Some(self.now), 0);
            events.push(LinkEvent::Note("WebRTC is open".to_owned()));
        }
        if self.is_direct_open {
            let frames: Vec<_> = direct.receive().collect();
            self.announce(events);
            frames.iter().for_each(|frame| self.handle_frame(frame, Transport::WebRtc, events));
        }
        if state == State::Closed || (state == State::Connecting && waited > HANDSHAKE_TIMEOUT) {
            let was_open = std::mem::take(&mut self.is_direct_open);
            self.negotiation.failures += u32::from(!was_open);
            (self.direct, self.negotiation.next_offer) = (None, self.now + OFFER_PAUSE);
            let what = if was_open { "closed" } else { "did not open" };
            events.push(LinkEvent::Note(format!("WebRTC {what}")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connection() -> PeerConnection {
        PeerConnection::new(Peer(1), None, false, Duration::ZERO)
    }

    #[test]
    fn a_reliable_packet_that_comes_both_ways_or_is_replayed_counts_once() {
        let (mut connection, mut events) = (connection(), Vec::new());
        let [relay, direct] = [Transport::Relay, Transport::WebRtc];
        for (number, path) in [(0, relay), (0, direct), (1, direct), (1, relay), (0, relay)] {
            let frame = codec::encode(&Frame::Reliable { number, packet: vec![number as u8] });
            connection.handle_frame(&frame, path, &mut events);
        }
        assert_eq!(events, [0, 1].map(|number| LinkEvent::Packet(Peer(1), vec![number])));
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
