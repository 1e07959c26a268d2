//! Reads how a tunnel is doing from what `cloudflared` writes on standard error.

use std::time::Duration;

use url::Url;

use crate::platform::{TUNNEL_DOMAIN, TunnelFault};
use crate::sim::plain_text;

/// The name enters DNS a few seconds after the tunnel connects. Asking for it sooner, even to test
/// it, makes the home's resolver remember for half an hour that there is no such name.
const DNS_DELAY: Duration = Duration::from_secs(5);
/// For the first connection and for each new one. `cloudflared` itself may try for ever.
const CONNECT_TIME: Duration = Duration::from_secs(30);
const MAX_CAUSE_CHARS: usize = 160;

#[derive(Clone, Copy)]
enum Edge {
    ConnectingSince(Duration),
    ConnectedSince(Duration),
}

pub struct Log {
    address: Option<String>,
    edge: Edge,
    is_announced: bool,
    /// The first line that named a known fault, and the last line of any kind.
    fault: Option<TunnelFault>,
    last_line: String,
}

/// Its terms and its API have addresses too, which come first.
fn tunnel_address(word: &str) -> Option<String> {
    let url = Url::parse(word).ok().filter(|url| url.scheme() == "https" && url.path() == "/")?;
    let name = url.domain()?.strip_suffix(TUNNEL_DOMAIN)?;
    (name != "api").then(|| url.origin().ascii_serialization())
}

impl Log {
    pub fn new(now: Duration) -> Self {
        let (address, is_announced, fault, last_line) = Default::default();
        Self { address, edge: Edge::ConnectingSince(now), is_announced, fault, last_line }
    }

    pub fn read(&mut self, line: &str, now: Duration) {
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
        if self.address.is_none() {
            self.address = line.split_whitespace().find_map(tunnel_address);
        }
        let lost = ["Retrying connection", "Connection terminated", "Unregistered tunnel"];
        match self.edge {
            Edge::ConnectingSince(_) if has(&["Registered tunnel connection"]) => {
                self.edge = Edge::ConnectedSince(now)
            }
            Edge::ConnectedSince(_) if has(&lost) => self.edge = Edge::ConnectingSince(now),
            _ => {}
        }
        let fault = match () {
            () if has(&["429 Too Many Requests"]) => Some(TunnelFault::TooMany),
            () if has(&["failed to request quick Tunnel"]) => Some(TunnelFault::Offline),
            () if has(&["unmarshal quick Tunnel", "parse quick Tunnel ID"]) => {
                Some(TunnelFault::Refused)
            }
            () => None,
        };
        self.fault = self.fault.take().or(fault);
        if !line.trim().is_empty() {
            self.last_line = plain_text(line.trim(), MAX_CAUSE_CHARS);
        }
    }

    pub fn poll(&mut self, now: Duration) -> Option<Result<String, TunnelFault>> {
        match (self.edge, &self.address) {
            (Edge::ConnectedSince(since), Some(address)) => {
                let is_due = !self.is_announced && now - since >= DNS_DELAY;
                self.is_announced |= is_due;
                is_due.then(|| Ok(address.clone()))
            }
            (Edge::ConnectingSince(since) | Edge::ConnectedSince(since), _) => {
                let cause = || self.stage_fault().unwrap_or(TunnelFault::Offline);
                (now - since > CONNECT_TIME).then(|| Err(cause()))
            }
        }
    }

    pub fn cause_of_exit(&self) -> TunnelFault {
        let known = self.fault.clone().or(self.stage_fault());
        known.unwrap_or_else(|| TunnelFault::Stopped(self.last_line.clone()))
    }

    /// What a failure means, going by how far the tunnel had got.
    fn stage_fault(&self) -> Option<TunnelFault> {
        match self.edge {
            Edge::ConnectingSince(_) if !self.is_announced => {
                self.address.as_ref().map(|_| TunnelFault::Blocked)
            }
            _ => Some(TunnelFault::Closed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: &str = "https://four-plain-words-here.trycloudflare.com";
    const START: &str = "\
        INF Terms of Use (https://www.cloudflare.com/website-terms/), https://example.org
        INF Requesting new quick Tunnel on trycloudflare.com...
        INF +-----------------------------------------------------+
        INF |  https://four-plain-words-here.trycloudflare.com    |";
    const CONNECTED: &str = "INF Registered tunnel connection connIndex=0 protocol=http2";

    fn after(text: &str) -> Log {
        let mut log = Log::new(Duration::ZERO);
        text.lines().for_each(|line| log.read(line, Duration::ZERO));
        log
    }

    fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    #[test]
    fn the_address_is_given_once_and_only_some_seconds_after_the_tunnel_connects() {
        let mut log = after(START);
        assert_eq!(log.poll(at(20)), None);
        log.read(CONNECTED, at(20));
        let answers = [24, 25, 26, 999].map(|seconds| log.poll(at(seconds)));
        assert_eq!(answers, [None, Some(Ok(ADDRESS.to_owned())), None, None]);
    }

    #[test]
    fn a_short_break_is_waited_out_and_a_long_one_is_the_end() {
        let mut log = after(&format!("{START}\n{CONNECTED}"));
        assert!(log.poll(at(5)).is_some());
        log.read("INF Unregistered tunnel connection connIndex=0", at(100));
        log.read(CONNECTED, at(120));
        assert_eq!(log.poll(at(200)), None);
        for seconds in [300, 310, 320] {
            log.read("INF Retrying connection in up to 8s connIndex=0", at(seconds));
        }
        assert_eq!([330, 331].map(|it| log.poll(at(it))), [None, Some(Err(TunnelFault::Closed))]);
    }

    #[test]
    fn each_failure_has_its_cause() {
        let offline = r#"failed to request quick Tunnel: Post https://api.trycloudflare.com: EOF"#;
        let too_many = "ERR Error unmarshaling QuickTunnel response: error code: 1015 \
            status_code=\"429 Too Many Requests\"\nfailed to unmarshal quick Tunnel";
        for (text, cause) in [
            (offline, TunnelFault::Offline),
            (too_many, TunnelFault::TooMany),
            ("failed to parse quick Tunnel ID: invalid UUID length: 0", TunnelFault::Refused),
            (START, TunnelFault::Blocked),
            ("no such\u{1b} flag\n\n", TunnelFault::Stopped("no such flag".to_owned())),
        ] {
            assert_eq!(after(text).cause_of_exit(), cause, "{text}");
        }
        assert_eq!(after("").poll(at(31)), Some(Err(TunnelFault::Offline)));
        assert_eq!(after(START).poll(at(31)), Some(Err(TunnelFault::Blocked)));
    }

    #[test]
    fn no_other_address_passes_for_the_tunnels() {
        for word in [
            "https://api.trycloudflare.com",
            "https://a.trycloudflare.com.example.org",
            "https://a.trycloudflare.com@example.org",
            "https://nottrycloudflare.com",
            "http://a.trycloudflare.com",
        ] {
            assert_eq!(tunnel_address(word), None, "{word}");
        }
    }
}
