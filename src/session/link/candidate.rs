//! A public ICE candidate for a host whose only STUN server is its own.

use std::net::{IpAddr, Ipv4Addr};

use serde_json::Value;

/// The local `candidate` as it looks from outside a router that keeps port numbers, as most do.
pub fn seen_from_outside(candidate: &str, outside: IpAddr) -> Option<String> {
    let mut json: Value = serde_json::from_str(candidate).ok()?;
    let words: Vec<_> = json.get("candidate")?.as_str()?.split(' ').collect();
    let [foundation, component, "udp" | "UDP", _, address, port, "typ", "host", ..] = words[..]
    else {
        return None;
    };
    address.parse::<Ipv4Addr>().ok()?;
    // RFC 8445's priority for a server-reflexive candidate.
    let priority = (100 << 24) + (0xffff << 8) + 255;
    json["candidate"] = format!(
        "{foundation}0 {component} udp {priority} {outside} {port} typ srflx raddr {address} rport {port}"
    )
    .into();
    Some(json.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_udp_candidate_gets_a_public_twin() {
        let twin = |line: &str| {
            seen_from_outside(&format!(r#"{{"candidate":"{line}"}}"#), [203, 0, 113, 9].into())
        };
        assert_eq!(
            twin("candidate:7 1 udp 2130706431 192.168.1.2 5000 typ host").unwrap(),
            r#"{"candidate":"candidate:70 1 udp 1694498815 203.0.113.9 5000 typ srflx raddr 192.168.1.2 rport 5000"}"#
        );
        for other in
            ["candidate:7 1 udp 1 ::1 5000 typ host", "candidate:7 1 udp 1 1.1.1.1 5 typ relay", ""]
        {
            assert_eq!(twin(other), None);
        }
    }
}
