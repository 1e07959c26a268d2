//! NAT traversal for WebRTC: answering STUN, and issuing credentials for a TURN server.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, Mac};
use rtc_stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Message};
use rtc_stun::xoraddr::XorMappedAddress;
use sha1::Sha1;
use tokio::net::UdpSocket;

use super::TurnServer;
use crate::session::link::signal::Turn;

/// A TURN server checks them again whenever an allocation is refreshed, so they outlast a long match.
const CREDENTIAL_LIFE: Duration = Duration::from_secs(4 * 60 * 60);

pub async fn answer_stun(socket: UdpSocket) {
    let mut packet = [0; 576];
    loop {
        if let Ok((length, from)) = socket.recv_from(&mut packet).await
            && let Some(answer) = binding_answer(&packet[..length], from)
        {
            _ = socket.send_to(&answer, from).await;
        }
    }
}

fn binding_answer(packet: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
    let (mut request, mut answer) = (Message::new(), Message::new());
    request.unmarshal_binary(packet).ok().filter(|()| request.typ == BINDING_REQUEST)?;
    let seen_as = XorMappedAddress { ip: from.ip().to_canonical(), port: from.port() };
    answer
        .build(&[Box::new(request.transaction_id), Box::new(BINDING_SUCCESS), Box::new(seen_as)])
        .ok()?;
    Some(answer.raw)
}

impl TurnServer {
    pub fn credentials(&self, player: IpAddr) -> Turn {
        let expiry = (SystemTime::now() + CREDENTIAL_LIFE).duration_since(SystemTime::UNIX_EPOCH);
        // coturn counts its quota for each user by what follows the colon.
        let user = player.to_string().replace(':', "-");
        let username = format!("{}:{user}", expiry.unwrap_or_default().as_secs());
        let mac = Hmac::<Sha1>::new_from_slice(self.secret.as_bytes())
            .expect("HMAC takes a key of any length");
        let credential =
            BASE64_STANDARD.encode(mac.chain_update(&username).finalize().into_bytes());
        Turn { url: self.url.clone(), username, credential }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REQUEST: [u8; 20] = *b"\x00\x01\x00\x00\x21\x12\xa4\x42twelve bytes";

    #[test]
    fn a_binding_request_is_told_its_address() {
        let answer = binding_answer(&REQUEST, "192.0.2.1:32853".parse().unwrap()).unwrap();
        assert_eq!(answer, b"\x01\x01\x00\x0c\x21\x12\xa4\x42twelve bytes\x00\x20\x00\x08\x00\x01\xa1\x47\xe1\x12\xa6\x43");
    }

    #[test]
    fn nothing_else_is_answered() {
        let (mut rng, from) = (fastrand::Rng::with_seed(1), "192.0.2.1:1".parse().unwrap());
        let answer = binding_answer(&REQUEST, from).unwrap();
        for _ in 0..5000 {
            let mut packet = answer[..rng.usize(..=answer.len())].to_vec();
            packet
                .iter_mut()
                .skip(2)
                .for_each(|byte| *byte = if rng.u8(..8) == 0 { rng.u8(..) } else { *byte });
            assert_eq!(binding_answer(&packet, from), None);
        }
    }
}
