//! What the room server allows. docs/room-server.md lists the same numbers.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use tungstenite::error::CapacityError;

use crate::session::link::signal::Refusal;

pub const MAX_MESSAGE_BYTES: usize = 96 * 1024;
/// A room that no guest joins is closed after this.
pub const IDLE_ROOM: Duration = Duration::from_secs(60 * 60);
/// An empty room is kept this long for its host.
pub const ABSENT_HOST: Duration = Duration::from_secs(10 * 60);
pub const MAX_WRONG_CODES: usize = 20;
const GUESS_MEMORY: Duration = Duration::from_secs(60);
/// For each connection, signalling and relay together.
const BYTES_PER_SECOND: f64 = 128.0 * 1024.0;
const BURST_BYTES: f64 = 1024.0 * 1024.0;
/// Even an empty message costs this.
const MESSAGE_COST: f64 = 32.0;

/// Whether a WebSocket failed on a message or frame over its size limit.
pub fn is_too_large(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(CapacityError::MessageTooLong { .. })))
}

/// Counts connections and wrong guesses for each address.
#[derive(Default)]
pub struct Addresses {
    connections: HashMap<IpAddr, u32>,
    pub wrong_codes: RecentCodes,
    /// Asking to host tells whether a code is in use, so it is a way of guessing too.
    pub hosted_codes: RecentCodes,
}

/// The different codes that each address has tried in this minute.
#[derive(Default)]
pub struct RecentCodes(HashMap<IpAddr, (Instant, HashSet<String>)>);

impl RecentCodes {
    pub fn count(&self, address: IpAddr, now: Instant) -> usize {
        let recent = self.0.get(&address).filter(|(since, _)| now - *since < GUESS_MEMORY);
        recent.map_or(0, |(_, codes)| codes.len())
    }

    pub fn add(&mut self, address: IpAddr, code: &str, now: Instant) {
        let (since, codes) = self.0.entry(address).or_insert_with(|| (now, HashSet::new()));
        if now - *since >= GUESS_MEMORY {
            (*since, *codes) = (now, HashSet::new());
        }
        codes.insert(code.chars().take(16).collect());
    }
}

/// The address that limits are counted by. For IPv6 it is the /64, as one client has all of that.
pub fn client_address(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

impl Addresses {
    /// If it succeeds, [`Addresses::disconnect`] must follow.
    pub fn connect(&mut self, address: IpAddr, most: u32) -> Result<(), Refusal> {
        let count = self.connections.entry(address).or_default();
        if *count >= most {
            return Err(Refusal::TooManyConnections);
        }
        *count += 1;
        Ok(())
    }

    pub fn disconnect(&mut self, address: IpAddr) {
        let count = self.connections.remove(&address).unwrap_or_default();
        if count > 1 {
            self.connections.insert(address, count - 1);
        }
    }

    pub fn connection_count(&self) -> u32 {
        self.connections.values().sum()
    }

    pub fn forget_old(&mut self, now: Instant) {
        for RecentCodes(tried) in [&mut self.wrong_codes, &mut self.hosted_codes] {
            tried.retain(|_, (since, _)| now - *since < GUESS_MEMORY);
        }
    }
}

/// A token bucket for the bytes that one connection sends.
pub struct RateLimiter {
    bytes: f64,
    at: Instant,
}

impl RateLimiter {
    pub fn new(now: Instant) -> Self {
        Self { bytes: BURST_BYTES, at: now }
    }

    pub fn spend(&mut self, bytes: usize, now: Instant) -> Result<(), Refusal> {
        let earned = (now - std::mem::replace(&mut self.at, now)).as_secs_f64() * BYTES_PER_SECOND;
        self.bytes = (self.bytes + earned).min(BURST_BYTES) - bytes as f64 - MESSAGE_COST;
        if self.bytes < 0.0 { Err(Refusal::TooFast) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_different_codes_count_and_only_for_a_minute() {
        let (mut codes, address, now) =
            (RecentCodes::default(), IpAddr::from([1, 2, 3, 4]), Instant::now());
        (0..100).for_each(|try_| codes.add(address, &(try_ % 7).to_string(), now));
        assert_eq!([now, now + GUESS_MEMORY].map(|time| codes.count(address, time)), [7, 0]);
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let [one, two, other] = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
            .map(|it| client_address(it.parse().unwrap()));
        assert!(one == two && one != other);
    }
}
