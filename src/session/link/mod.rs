//! The connection to the others in a room: signalling by a server, then WebRTC or its relay.

mod candidate;
mod direct;
mod in_flight;
mod internet;
mod peer_connection;
pub mod signal;
mod signaling_client;
pub mod simulated;

use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use internet::InternetLink;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use peer_connection::PeerConnection;
pub use signaling_client::Destination;

use super::{NetError, ServerUrl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// In order and complete, for all that is agreed.
    Reliable,
    /// May be lost or overtaken, for inputs: a late one is worthless, as the next repeats it.
    Unreliable,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

/// The address of another program in the room. It changes whenever that connects anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Peer(pub u32);

#[derive(Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Entered(Entry),
    /// The server is out of reach, until the next `Entered`.
    Broken(NetError),
    /// The server's word on who the host is. A stock matchbox server gives none.
    Host(Peer),
    /// A new connection begins. Packets in flight on an earlier one are lost.
    Met(Peer),
    Packet(Peer, Vec<u8>),
    /// The peer cannot be reached for now.
    Lost(Peer),
    /// For the host: the server says that a guest has left for good, perhaps while we were away.
    Left(Peer),
    /// For the debug log.
    Note(String),
    /// The link has failed for good.
    Failed(NetError),
}

/// We are in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub server: ServerUrl,
    /// The server may know a better address for links than ours.
    pub public_url: Option<ServerUrl>,
    /// See [`signal::Welcome::pass`]. A server that gives one also says who the host is.
    pub pass: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PathStatus {
    pub transport: Transport,
    /// WebRTC has opened, or is not worth waiting for any longer.
    pub is_settled: bool,
    /// The peer has every reliable packet that was sent.
    pub is_delivered: bool,
}

/// Time is passed in, so that a network can be simulated.
pub trait Link {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent>;
    /// Does nothing if the peer has been lost.
    fn send(&mut self, to: Peer, channel: Channel, packet: Vec<u8>);
    /// Opens WebRTC, once the peer wants it too. Until then it does not learn our address.
    fn go_direct(&mut self, peer: Peer);
    /// For the host: drops the connection, and has the server do so too.
    fn remove(&mut self, peer: Peer);
    /// Tells the server that we are not coming back.
    fn leave(&mut self);
    fn path(&self, peer: Peer) -> PathStatus;
    /// Our router's address, for a host whom no STUN server can tell.
    fn set_outside_address(&mut self, _address: IpAddr) {}
    /// For a guest: the host says that their tunnel has a new address.
    fn follow_tunnel(&mut self, _server: ServerUrl) {}
}
