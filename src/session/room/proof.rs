//! Proving a seat without giving its secret away, to a peer who may be a stranger.

use hmac::{Hmac, Mac};
use serde::{Deserialize, Serialize};
use sha1::Sha1;

use crate::platform;
use crate::sim::Seat;

pub type Nonce = [u8; 16];
pub type Proof = [u8; 20];

/// The two players of a room share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn fresh() -> Self {
        Self(platform::random())
    }

    /// The MAC covers the seat, so that a stranger cannot replay a player's own proof back to them.
    fn mac(&self, seat: Seat, nonce: &Nonce) -> Hmac<Sha1> {
        let mac = Hmac::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        Mac::chain_update(mac, [seat.into()]).chain_update(nonce)
    }

    pub fn prove(&self, seat: Seat, nonce: &Nonce) -> Proof {
        self.mac(seat, nonce).finalize().into_bytes().into()
    }

    pub fn accepts(&self, seat: Seat, nonce: &Nonce, proof: &Proof) -> bool {
        self.mac(seat, nonce).verify_slice(proof).is_ok()
    }
}
