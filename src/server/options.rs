//! How a room server is set up.

use std::net::SocketAddr;
use std::path::PathBuf;

use crate::leaderboard::Judge;
use crate::session::{RoomCode, ServerUrl};

pub const DEFAULT_MAX_ROOMS: usize = 5000;
pub const DEFAULT_MAX_PER_ADDRESS: u32 = 64;

/// A TURN server that shares a secret with us, as coturn does with `use-auth-secret`.
pub struct TurnServer {
    pub url: String,
    pub secret: String,
}

pub struct LeaderboardOptions {
    pub folder: PathBuf,
    pub judge: Judge,
}

/// Whose `X-Forwarded-For` is believed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proxy {
    None,
    /// A host's tunnel. Guests on the local network come straight to the same port.
    OnThisMachine,
    Anywhere,
}

pub struct ServerOptions {
    /// For TCP, and for STUN on UDP.
    pub bind: SocketAddr,
    pub public_url: Option<ServerUrl>,
    /// Set where a player hosts on their own machine.
    pub only_room: Option<RoomCode>,
    pub max_rooms: usize,
    pub max_per_address: u32,
    pub proxy: Proxy,
    pub answers_stun: bool,
    /// The STUN port that clients are told of. The server fills it in.
    pub stun_port: Option<u16>,
    pub turn: Option<TurnServer>,
    pub leaderboard: Option<LeaderboardOptions>,
    pub logs: bool,
    /// Where Prometheus reads the server's figures.
    pub metrics: Option<SocketAddr>,
}

impl ServerOptions {
    pub fn new(bind: SocketAddr) -> Self {
        Self {
            bind,
            public_url: None,
            only_room: None,
            max_rooms: DEFAULT_MAX_ROOMS,
            max_per_address: DEFAULT_MAX_PER_ADDRESS,
            proxy: Proxy::None,
            answers_stun: true,
            stun_port: None,
            turn: None,
            leaderboard: None,
            logs: false,
            metrics: None,
        }
    }
}
