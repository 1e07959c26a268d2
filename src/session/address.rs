//! Where a room is: a server's URL, and the link that invites a guest.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use http::Uri;

use super::RoomCode;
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

    /// The STUN server on the same host. `None` for loopback, which cannot see our outside address.
    pub fn stun(&self, port: u16) -> Option<StunUrl> {
        let host = self.host();
        let is_here = host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        (!is_here).then(|| StunUrl(format!("stun:{host}:{port}")))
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
        let text = text.trim();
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
            let is_carrier_nat = matches!(ip.octets(), [100, 64..128, ..]);
            !(ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || ip.is_unspecified()
                || is_carrier_nat)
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
        let place = text.trim().trim_start_matches("stun:");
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

/// What a guest needs to join. With a bare code, the guest's own settings choose the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub code: RoomCode,
    pub server: Option<ServerUrl>,
    pub stun: Option<StunUrl>,
}

impl Invite {
    /// The link that opens the browser build at `page` and joins.
    pub fn link(&self, page: &ServerUrl) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("join", &self.code.to_string());
        if let Some(server) = self.server.as_ref().filter(|server| *server != page) {
            query.append_pair("server", &server.0);
        }
        if let Some(stun) = &self.stun {
            query.append_pair("stun", &stun.0);
        }
        format!("{page}/?{}", query.finish())
    }
}

impl FromStr for Invite {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((page, query)) = text.trim().split_once('?') else {
            return Ok(Self { code: text.parse()?, server: None, stun: None });
        };
        let query = query.split('#').next().unwrap_or_default();
        let value = |wanted: &str| {
            form_urlencoded::parse(query.as_bytes())
                .find(|(key, _)| key == wanted)
                .map(|pair| pair.1)
        };
        let code =
            value("join").ok_or("That link has no room code. An invitation has ?join= in it.")?;
        let server = value("server").unwrap_or(page.into());
        let stun = value("stun").map(|stun| stun.parse()).transpose()?;
        Ok(Self { code: code.parse()?, server: Some(server.parse()?), stun })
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
    fn a_link_carries_the_code_and_the_server() {
        let invite = Invite {
            code: "CB7K3M".parse().unwrap(),
            server: Some(server("10.0.0.1")),
            stun: None,
        };
        let (same, other) =
            (invite.link(&server("10.0.0.1")), invite.link(&server("https://a.example/x")));
        assert_eq!(same, "http://10.0.0.1:3536/?join=CB7K3M");
        assert_eq!(other, "https://a.example/x/?join=CB7K3M&server=http%3A%2F%2F10.0.0.1%3A3536");
        assert_eq!([same.parse(), other.parse()], [Ok(invite.clone()), Ok(invite)]);
    }

    #[test]
    fn a_link_carries_a_stun_server() {
        let invite: Invite = "https://a.example/?join=CB7K3M&stun=b.example".parse().unwrap();
        assert_eq!(
            invite.link(&server("https://a.example")),
            "https://a.example/?join=CB7K3M&stun=stun%3Ab.example%3A3478"
        );
    }

    #[test]
    fn private_addresses_are_told_from_public_ones() {
        for host in
            ["192.168.0.2", "10.1.1.1", "100.70.0.1", "localhost", "pc", "pc.local", "[fd00::1]"]
        {
            assert!(!server(host).is_public(), "{host}");
        }
        assert!(
            ["11.2.3.4", "play.example", "[2001:db8::1]"]
                .iter()
                .all(|host| server(host).is_public())
        );
    }

    #[test]
    fn mangled_links_never_panic() {
        let (mut rng, link) = (
            fastrand::Rng::with_seed(1),
            "http://[::1]:80/a?join=cb-7k3m&server=b:1&stun=stun:c:2#é",
        );
        let letters: Vec<char> = link.chars().collect();
        let mangled = (0..20_000).map(|_| {
            letters
                .iter()
                .map(
                    |&kept| {
                        if rng.u8(..25) == 0 { letters[rng.usize(..letters.len())] } else { kept }
                    },
                )
                .collect::<String>()
        });
        assert!(mangled.filter(|text| text.parse::<Invite>().is_ok()).count() > 1000);
    }
}
