//! Who a request is from, and at which address they reached the server.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use super::{Proxy, ServerOptions, limits, reachable_url};
use crate::session::ServerUrl;

pub struct Caller {
    /// What their limits are counted by.
    pub address: IpAddr,
    /// The address that they asked for. It is their own word.
    host: Option<Authority>,
    is_secure: bool,
    is_forwarded: bool,
    is_from_this_machine: bool,
}

impl Caller {
    pub fn new(origin: SocketAddr, headers: &HeaderMap, proxy: Proxy) -> Self {
        // Only the last entry is our proxy's own. The caller may have written the others.
        let last = |name| {
            let list = headers.get_all(name).iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next().map(str::trim)
        };
        let forwarded = last("x-forwarded-for").and_then(|it| it.parse::<IpAddr>().ok());
        let is_from_this_machine = origin.ip().to_canonical().is_loopback();
        let is_believed =
            proxy == Proxy::Anywhere || (proxy == Proxy::OnThisMachine && is_from_this_machine);
        Self {
            address: limits::client_address(
                forwarded.filter(|_| is_believed).unwrap_or(origin.ip()),
            ),
            host: last(header::HOST.as_str()).and_then(|host| host.parse().ok()),
            is_secure: last("x-forwarded-proto") == Some("https"),
            is_forwarded: forwarded.is_some(),
            is_from_this_machine,
        }
    }

    /// The server's address, as they know it.
    pub fn site(&self) -> Option<ServerUrl> {
        let scheme = if self.is_secure { "https" } else { "http" };
        format!("{scheme}://{}", self.host.as_ref()?).parse().ok()
    }

    /// A better address for their links. One with "localhost" in it would not work for a guest.
    pub fn public_url(&self, options: &ServerOptions) -> Option<ServerUrl> {
        let is_local = self.site().is_some_and(|site| site.is_loopback());
        let is_direct = options.proxy != Proxy::Anywhere && !self.is_forwarded;
        options
            .public_url
            .clone()
            .or_else(|| (is_local && is_direct).then(|| reachable_url(options.bind)))
    }

    /// The UDP port at which they would find our STUN server.
    pub fn stun_port(&self, options: &ServerOptions) -> Option<u16> {
        let port = options.stun_port?;
        match options.only_room {
            None => Some(port),
            // They came through a tunnel, which carries no UDP.
            Some(_) if self.is_from_this_machine || self.is_forwarded => None,
            // A router may forward another port than ours, and it is the same one for TCP and UDP.
            Some(_) => Some(self.host.as_ref().and_then(Authority::port_u16).unwrap_or(port)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller(origin: &str, proxy: Proxy, headers: &[(&'static str, &str)]) -> Caller {
        let headers =
            headers.iter().map(|(name, text)| (name.parse().unwrap(), text.parse().unwrap()));
        Caller::new(format!("{origin}:1").parse().unwrap(), &headers.collect(), proxy)
    }

    #[test]
    fn only_the_last_word_of_a_proxy_that_we_know_of_is_believed() {
        let headers = [("x-forwarded-for", "1.1.1.1"), ("x-forwarded-for", "2.2.2.2, 3.3.3.3")];
        for (origin, proxy, expected) in [
            ("127.0.0.1", Proxy::None, "127.0.0.1"),
            ("127.0.0.1", Proxy::OnThisMachine, "3.3.3.3"),
            ("192.168.1.9", Proxy::OnThisMachine, "192.168.1.9"),
            ("192.168.1.9", Proxy::Anywhere, "3.3.3.3"),
        ] {
            assert_eq!(caller(origin, proxy, &headers).address.to_string(), expected);
        }
    }

    #[test]
    fn a_guest_of_a_tunnel_gets_no_stun_and_no_address_of_the_hosts_home() {
        let options = ServerOptions {
            only_room: "CB0001".parse().ok(),
            stun_port: Some(3536),
            ..ServerOptions::new("0.0.0.0:3536".parse().unwrap())
        };
        let headers = [("host", "127.0.0.1:3536"), ("x-forwarded-for", "11.1.1.1")];
        let tunnelled = caller("127.0.0.1", Proxy::OnThisMachine, &headers);
        assert_eq!((tunnelled.stun_port(&options), tunnelled.public_url(&options)), (None, None));
        let routed = caller("11.1.1.1", Proxy::None, &[("host", "11.2.2.2:3537")]);
        assert_eq!(routed.stun_port(&options), Some(3537));
    }
}
