//! The way to the other player: a room server to meet at, then WebRTC.

mod direct;
mod internet;
pub mod signal;
#[cfg(test)]
pub mod simulated;

use std::time::Duration;

pub use internet::InternetLink;

use super::{NetError, ServerUrl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// In order and complete, for the handshake.
    Reliable,
    /// May be lost or overtaken, for inputs: a late one is worthless, as the next repeats it.
    Unreliable,
}

#[derive(Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The server let us into the room. It may know a better address for links than ours.
    Entered {
        public_url: Option<ServerUrl>,
    },
    PeerConnected,
    Packet(Vec<u8>),
    /// The peer is gone. A host's room stays open.
    PeerLost(NetError),
    /// The link is of no more use.
    Failed(NetError),
}

/// Time is passed in, so that tests can simulate a network.
pub trait Link {
    fn poll(&mut self, now: Duration) -> Vec<LinkEvent>;
    /// Does nothing while there is no peer.
    fn send(&mut self, channel: Channel, packet: Vec<u8>);
}
