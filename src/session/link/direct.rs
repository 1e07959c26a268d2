//! One WebRTC connection. Each peer gets a matchbox socket of its own, so a failed or hostile
//! handshake can take down nothing but itself.

use std::sync::{Arc, Mutex};

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerState, RtcIceServerConfig, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket,
};

use super::Channel;
use crate::platform::{self, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Connecting,
    Open,
    Closed,
}

pub struct Direct {
    /// Dropped first, so that the driver is cancelled before its channels close under it.
    _task: Task,
    peer: PeerId,
    socket: WebRtcSocket,
    events: UnboundedSender<PeerEvent>,
    requests: UnboundedReceiver<PeerRequest>,
    state: State,
    label: Option<String>,
}

impl Direct {
    pub fn new(us: PeerId, peer: PeerId, mut ice_servers: RtcIceServerConfig) -> Self {
        let label = platform::label_peer_connection();
        ice_servers.urls.extend(label.clone());
        let (events, event_source) = mpsc::unbounded();
        let (request_sink, requests) = mpsc::unbounded();
        let bridge = Bridge { events: event_source, requests: request_sink };
        let (socket, driver) = WebRtcSocket::builder("")
            .ice_server(ice_servers)
            .signaller_builder(Arc::new(BridgeSlot(Mutex::new(Some(bridge)))))
            .signaling_keep_alive_interval(None)
            .add_reliable_channel()
            .add_unreliable_channel()
            .build();
        // The driver's result is not needed: a failure shows in the socket's state.
        let task = platform::spawn(async move { _ = driver.await });
        let direct =
            Self { peer, socket, events, requests, state: State::Connecting, label, _task: task };
        direct.signal(PeerEvent::IdAssigned(us));
        direct
    }

    /// Passes a signalling event from the server to matchbox.
    pub fn signal(&self, event: PeerEvent) {
        _ = self.events.unbounded_send(event);
    }

    /// The next signalling request that matchbox wants sent to the server.
    pub fn next_request(&mut self) -> Option<PeerRequest> {
        self.requests.try_recv().ok()
    }

    pub fn state(&mut self) -> State {
        match self.socket.try_update_peers().as_deref() {
            Ok([]) => {}
            Ok([.., (_, PeerState::Connected)]) => self.state = State::Open,
            Ok([.., (_, PeerState::Disconnected)]) | Err(_) => self.state = State::Closed,
        }
        self.state
    }

    pub fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        _ = self.socket.channel_mut(channel as usize).try_send(packet.into(), self.peer);
    }

    pub fn receive(&mut self) -> impl Iterator<Item = Vec<u8>> {
        let channels = [Channel::Reliable, Channel::Unreliable].into_iter();
        let packets =
            channels.flat_map(|channel| self.socket.channel_mut(channel as usize).receive());
        packets.map(|(_, packet)| packet.into())
    }
}

impl Drop for Direct {
    fn drop(&mut self) {
        self.label.as_deref().into_iter().for_each(platform::close_peer_connection);
    }
}

/// matchbox's signalling, led through our own connection to the server.
#[derive(Debug)]
struct Bridge {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerRequest>,
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        _ = self.requests.unbounded_send(request);
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.events.next().await {
            Some(event) => Ok(event),
            // matchbox panics if signalling ends in mid-handshake. Its task is about to be dropped.
            None => std::future::pending().await,
        }
    }
}

#[derive(Debug)]
struct BridgeSlot(Mutex<Option<Bridge>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for BridgeSlot {
    async fn new_signaller(
        &self,
        _: Option<u16>,
        _: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let bridge = self.0.lock().ok().and_then(|mut slot| slot.take());
        Ok(Box::new(bridge.expect("matchbox builds one signaller")))
    }
}
