//! What Cubecade's room server says beyond matchbox's signalling protocol.

use serde::{Deserialize, Serialize};

/// Sent as `?as=host` or `?as=guest`, which a stock matchbox server ignores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Role {
    pub const QUERY_KEY: &str = "as";

    pub fn name(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Guest => "guest",
        }
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerNotice {
    Welcome { public_url: Option<String> },
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NoSuchRoom,
    RoomFull,
    CodeTaken,
}
