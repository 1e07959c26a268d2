//! The connection to the others in a room: signalling by a server, then WebRTC or its relay.

mod direct;
mod internet;
mod peer_connection;
pub mod signal;
mod signaling_client;
pub mod simulated;

use std::time::Duration;

pub use internet::InternetLink;
pub use signaling_client::Destination;

use super::{NetError, ServerUrl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// In order and complete, for the handshake.
    Reliable,
    /// May be lost or overtaken, for inputs: a late one is worthless, as the next repeats it.
    Unreliable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transport {
    #[default]
    Local,
    WebRtc,
    Relay,
}

impl Transport {
    pub fn name(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::WebRtc => "webrtc",
            Self::Relay => "relay",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WatcherId(pub u32);

/// "The peer" is the other player, or for a spectator, the host.
#[derive(Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// We are in the room. The server may know a better address for links than ours.
    Entered {
        server: ServerUrl,
        public_url: Option<ServerUrl>,
    },
    /// A new connection to the peer begins. Packets in flight on the last one are lost.
    PeerMet,
    Packet(Vec<u8>),
    /// The peer cannot be reached for now.
    PeerLost,
    /// The server says that the peer has left for good.
    Farewell,
    WatcherCame(WatcherId),
    WatcherWent(WatcherId),
    /// For the debug log.
    Note(String),
    /// The link has failed for good.
    Failed(NetError),
}

/// Time is passed in, so that a network can be simulated.
pub trait Link {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent>;
    /// Does nothing while there is no peer.
    fn send(&mut self, channel: Channel, packet: Vec<u8>);
    /// Reliable, and always through the server.
    fn send_to_watcher(&mut self, watcher: WatcherId, packet: Vec<u8>);
    /// For the host: the guest's seat is theirs from now on, even while they are away.
    fn keep_seat(&mut self);
    /// For the host: removes the guest, and lets anyone have the seat.
    fn free_seat(&mut self);
    /// Gives up our own seat.
    fn leave(&mut self);
    fn transport(&self) -> Transport;
}
