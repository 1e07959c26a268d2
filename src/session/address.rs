//! The addresses of room servers and STUN servers.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use http::Uri;

use super::pasted::{as_it_looks, unwrapped};
use crate::platform::TUNNEL_DOMAIN;
use crate::sim::plain_text;

/// `http://HOST:PORT` or `https://…`, with any path but no slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerUrl(String);

impl ServerUrl {
    pub const DEFAULT_PORT: u16 = 3536;
    const MAX_BYTES: usize = 300;

    fn host(&self) -> String {
        self.0
            .parse::<Uri>()
            .ok()
            .and_then(|uri| uri.host().map(str::to_lowercase))
            .unwrap_or_default()
    }

    /// Whether someone on another network could reach it, going by its name.
    pub fn is_public(&self) -> bool {
        let host = self.host();
        let is_local_name = [".local", ".lan", ".home.arpa", ".internal", ".localhost"]
            .iter()
            .any(|end| host.ends_with(end));
        host.trim_matches(['[', ']'])
            .parse()
            .map_or(host.contains('.') && !is_local_name, is_public)
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.host();
        host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// Whether it is a host's tunnel, whose address lasts only as long as the tunnel does.
    pub fn is_tunnel(&self) -> bool {
        self.is_secure() && self.host().ends_with(TUNNEL_DOMAIN)
    }

    /// The STUN server on the same host. `None` for loopback, which cannot see our outside address.
    pub fn stun(&self, port: u16) -> Option<StunUrl> {
        (!self.is_loopback()).then(|| StunUrl(format!("stun:{}:{port}", self.host())))
    }

    /// The WebSocket address of `path` on this server.
    pub fn websocket(&self, path: &str) -> String {
        format!("ws{}/{path}", self.0.trim_start_matches("http"))
    }
}

impl From<std::net::SocketAddr> for ServerUrl {
    fn from(address: std::net::SocketAddr) -> Self {
        Self(format!("http://{address}"))
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for ServerUrl {
    type Err = String;

    /// A bare host gets `http://` and the default port. A query and a page's name are dropped.
    fn from_str(text: &str) -> Result<Self, String> {
        let plain = as_it_looks(text);
        let text = unwrapped(&plain);
        let refusal = || {
            let typed = plain_text(text, 60);
            format!("\"{typed}\" is not a server address. One looks like http://192.168.1.20:3536.")
        };
        let has_scheme = text.contains("://");
        let full = if has_scheme { text.to_owned() } else { format!("http://{text}") };
        let uri: Uri = full.parse().map_err(|_| refusal())?;
        let scheme = match uri.scheme_str() {
            Some("http" | "ws") => "http",
            Some("https" | "wss") => "https",
            _ => return Err(refusal()),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or_else(refusal)?;
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        // This also refuses a user name, and a port that is no number.
        let is_plain = uri.authority().is_some_and(|all| all.as_str() == format!("{host}{port}"));
        if !is_plain || text.len() > Self::MAX_BYTES {
            return Err(refusal());
        }
        let port =
            if port.is_empty() && !has_scheme { format!(":{}", Self::DEFAULT_PORT) } else { port };
        let path = uri.path().trim_end_matches("index.html").trim_end_matches('/');
        Ok(Self(format!("{scheme}://{host}{port}{path}")))
    }
}

/// Whether an address means the same machine everywhere on the internet.
pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => {
            let is_carrier_nat = matches!(ip.octets(), [100, 64..128, ..] | [192, 0, 0, _]);
            let is_reserved = matches!(ip.octets(), [0 | 224.., ..] | [198, 18 | 19, ..]);
            !(ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || is_carrier_nat
                || is_reserved)
        }
        IpAddr::V6(ip) => {
            !(ip.is_loopback()
                || ip.is_unique_local()
                || ip.is_unicast_link_local()
                || ip.is_unspecified())
        }
    }
}

/// `stun:HOST:PORT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StunUrl(String);

impl fmt::Display for StunUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for StunUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const USUAL_PORT: u16 = 3478;
        let plain = as_it_looks(text);
        let place = unwrapped(&plain).trim_start_matches("stun:");
        let is_sound = !place.contains('/') && place.parse::<ServerUrl>().is_ok();
        let authority = place.parse::<http::uri::Authority>().ok().filter(|_| is_sound);
        let url = authority
            .map(|it| Self(format!("stun:{}:{}", it.host(), it.port_u16().unwrap_or(USUAL_PORT))));
        url.ok_or_else(|| {
            format!(
                "\"{}\" is not a STUN server. One looks like stun:example.org:3478.",
                plain_text(text, 60)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn server(text: &str) -> ServerUrl {
        text.parse().unwrap()
    }

    #[test]
    fn servers_are_read_as_people_type_them() {
        assert_eq!(server(" 192.168.1.4 ").0, "http://192.168.1.4:3536");
        assert_eq!(server("ws://[::1]:80/").0, "http://[::1]:80");
        assert_eq!(
            server("https://a.example/play/index.html").websocket("X"),
            "wss://a.example/play/X"
        );
        for text in ["", "ftp://a", "http://", "http://a:b", "http://a:99999", "http://me@a", "a b"]
        {
            assert!(text.parse::<ServerUrl>().is_err(), "{text}");
        }
    }

    #[test]
    fn private_addresses_are_told_from_public_ones() {
        let numbers =
            ["192.168.0.2", "10.1.1.1", "100.70.0.1", "192.0.0.2", "0.0.0.0", "240.0.0.1"];
        for host in numbers.into_iter().chain(["localhost", "pc", "pc.local", "[fd00::1]"]) {
            assert!(!server(host).is_public(), "{host}");
        }
        assert!(
            ["11.2.3.4", "play.example", "[2001:db8::1]"]
                .iter()
                .all(|host| server(host).is_public())
        );
    }
}
