//! Where a room is: a server's URL, and the link that invites a guest.

use std::fmt;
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

/// All that a guest needs. A bare code leaves the server to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub code: RoomCode,
    pub server: Option<ServerUrl>,
}

impl Invite {
    /// The link that opens the browser build at `page` and joins.
    pub fn link(&self, page: &ServerUrl) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("join", &self.code.to_string());
        if let Some(server) = self.server.as_ref().filter(|server| *server != page) {
            query.append_pair("server", &server.0);
        }
        format!("{page}/?{}", query.finish())
    }
}

impl FromStr for Invite {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((page, query)) = text.trim().split_once('?') else {
            return Ok(Self { code: text.parse()?, server: None });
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
        Ok(Self { code: code.parse()?, server: Some(server.parse()?) })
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
        let invite = Invite { code: "CB7K3M".parse().unwrap(), server: Some(server("10.0.0.1")) };
        let (same, other) =
            (invite.link(&server("10.0.0.1")), invite.link(&server("https://a.example/x")));
        assert_eq!(same, "http://10.0.0.1:3536/?join=CB7K3M");
        assert_eq!(other, "https://a.example/x/?join=CB7K3M&server=http%3A%2F%2F10.0.0.1%3A3536");
        assert_eq!([same.parse(), other.parse()], [Ok(invite.clone()), Ok(invite)]);
    }
}
