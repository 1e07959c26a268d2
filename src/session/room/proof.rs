//! How the host knows a guest again, without the guest giving its secret to a stranger.

use hmac::{Hmac, Mac};
use serde::{Deserialize, Serialize};
use sha1::Sha1;

use crate::platform;

pub type Nonce = [u8; 16];
pub type Proof = [u8; 20];

/// A guest makes it up and stores it before it connects, so that a kill at any moment loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn fresh() -> Self {
        Self(platform::random())
    }

    /// One to give to a host who does not know this one. It tells nothing of it.
    pub fn successor(&self) -> Self {
        let bytes = self.mac(b"successor").finalize().into_bytes();
        Self(std::array::from_fn(|index| bytes[index]))
    }

    fn mac(&self, message: &[u8]) -> Hmac<Sha1> {
        let mac = Hmac::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        Mac::chain_update(mac, message)
    }

    pub fn prove(&self, nonce: &Nonce) -> Proof {
        self.mac(nonce).finalize().into_bytes().into()
    }

    pub fn accepts(&self, nonce: &Nonce, proof: &Proof) -> bool {
        self.mac(nonce).verify_slice(proof).is_ok()
    }
}
