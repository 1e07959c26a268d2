//! What comes from other people and their servers.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::Target;
use crate::cli::Cli;
use crate::games::cake::deal::DealId;
use crate::leaderboard::{self, Answer, Question};
use crate::platform::TunnelLog;
use crate::session::link::signal::{ClientNote, ServerNotice, read_relay_frame};
use crate::session::link::simulated::Faults;
use crate::session::link::{LinkEvent, Peer, PeerConnection};
use crate::session::net_simulation::NetSimulation;
use crate::session::rollback::packet;
use crate::session::room::message::{Message, Order, Report, ToGuest, ToHost};
use crate::session::tests::CountingCatalog;
use crate::session::{Invite, RoomCode, ServerUrl, StunUrl};
use crate::sim::{Input, Player, Setup, codec, testing};

const SIDES: usize = 3;
const MAX_STEPS: usize = 12;

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

/// Its rules cost almost nothing, so the time goes to the room. `REPLAY` gives the real games
/// hostile inputs.
fn room() -> NetSimulation {
    let setup = Setup { players: vec![Player::default(); SIDES], ..testing::setup() };
    NetSimulation::new(&CountingCatalog, setup, Faults::default())
}

/// One of each length that is sent while a room opens and plays.
fn genuine_packets() -> Vec<Vec<u8>> {
    let mut net = room();
    (0..200).for_each(|_| net.frame(|_, _| {}));
    let mut packets = Vec::from_iter(net.wire.borrow().packets().map(<[u8]>::to_vec));
    packets.sort_by_key(|packet| (packet.first().copied(), packet.len()));
    packets.dedup_by_key(|packet| (packet.first().copied(), packet.len()));
    packets
}

/// A running room. Each step has three bytes, for a side and a wait, a place and a length, and then
/// that many to write there into the side's last packet, whose numbers change with each match.
/// Place 0 replaces it whole.
pub static PEER: Target = Target {
    seeds: || {
        let whole = genuine_packets().into_iter().filter(|packet| packet.len() < 256);
        let steps = (0..).zip(whole).map(|(index, packet): (u8, _)| {
            [&[255, 3, 1, 7, 254, 4, 1, 0, 240 + index % 3, 0, packet.len() as u8], &packet[..]]
                .concat()
        });
        steps.collect()
    },
    read: |mut bytes| {
        let (mut net, mut has_meddled) = (room(), false);
        for _ in 0..MAX_STEPS {
            let Some((&[when, place, length], rest)) = bytes.split_first_chunk() else { break };
            let forged;
            (forged, bytes) = rest.split_at(rest.len().min(length.into()));
            let side = usize::from(when) % SIDES;
            (0..when / 64).for_each(|_| net.frame(|_, _| {}));
            let Some((from, mut packet)) = net.wire.borrow().last_packet_to(side) else { continue };
            let start = packet.len().min(place.into());
            let end =
                if place == 0 { packet.len() } else { packet.len().min(start + forged.len()) };
            packet.splice(start..end, forged.iter().copied());
            net.wire.borrow_mut().inject(side, LinkEvent::Packet(from, packet));
            has_meddled = true;
        }
        (0..4).for_each(|_| net.frame(|_, _| {}));
        has_meddled
    },
};

/// The decoders alone, which is hundreds of times as fast.
pub static PACKET: Target = Target {
    seeds: genuine_packets,
    read: |bytes| {
        PeerConnection::new(Peer(1), None, false, Duration::ZERO)
            .handle_relayed(bytes, &mut Vec::new());
        match codec::decode(bytes) {
            Some(Message::Inputs(sent)) => sent
                .seats
                .iter()
                .for_each(|runs| _ = packet::unpack(Input::default(), runs, sent.count)),
            Some(
                Message::ToGuest(ToGuest::Round(_, Order::Inputs { chunk, .. }))
                | Message::ToHost(ToHost::Round(_, Report::Inputs { chunk, .. })),
            ) => _ = chunk.unpack(SIDES),
            Some(Message::ToGuest(ToGuest::Party(party))) => _ = party.scoreboard(),
            other => return other.is_some(),
        }
        true
    },
};

fn json<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}

pub static SERVER_MESSAGE: Target = Target {
    seeds: || {
        texts(&[
            r#"{"WatcherCame":3}"#,
            r#"{"Remove":1}"#,
            r#"{"replay":{"id":12}}"#,
            r#"{"submit":{"name":"Zoë","key":"0123","replay":"Q1VCRUNBREUBAA=="}}"#,
            r#"{"refused":"too long by 12"}"#,
        ])
    },
    read: |bytes| {
        read_relay_frame(bytes);
        let question = json::<Question>(bytes);
        if let Some(Question::Submit { replay, .. }) = &question {
            _ = leaderboard::decode(replay);
        }
        question.is_some()
            | json::<Answer>(bytes).is_some()
            | json::<ServerNotice>(bytes).is_some()
            | json::<ClientNote>(bytes).is_some()
    },
};

/// What is typed, pasted, put in a page's address, or printed by a tunnel.
pub static LINK: Target = Target {
    seeds: || {
        texts(&[
            "cb7-k3m",
            "http://192.168.1.20:3536/?join=CB7K3M&stun=192.168.1.20:3478",
            "wss://[fd00::1]:8443/rooms/",
            "?play=burst&seats=human,cpu&seed=3&size=640x360",
            "D270201",
            "|  https://a-b.trycloudflare.com  |\nRegistered tunnel connection",
        ])
    },
    read: |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let mut log = TunnelLog::new(Duration::ZERO);
        text.lines().for_each(|line| log.read(line, Duration::ZERO));
        log.poll(Duration::from_secs(10)).is_some()
            | text.parse::<DealId>().is_ok()
            | text.parse::<Invite>().is_ok()
            | text.parse::<RoomCode>().is_ok()
            | text.parse::<ServerUrl>().is_ok()
            | text.parse::<StunUrl>().is_ok()
            | Cli::from_query(&text).is_ok()
    },
};
