//! Keeps packets that would make ggrs panic or allocate without bound away from it.
//!
//! The fields of [`ggrs::Message`] are private, so each packet is first read into a copy of its
//! shape. The online tests fail if that copy drifts from the real one.

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{MAX_DELAY_TICKS, WINDOW_TICKS};
use crate::sim::{Input, MAX_SEATS, codec};

/// The furthest that an honest peer's inputs run ahead of those it has from us.
const MAX_LEAD: i32 = WINDOW_TICKS + MAX_DELAY_TICKS as i32 + 2;
/// Each input has a two-byte length before it.
const FRAME_BYTES: usize = 2 + Input::BYTES;
const MAX_FRAMES: usize = 2 * MAX_LEAD as usize + 8;
const MAX_ROUND_TRIP_MS: u128 = 10_000;

#[derive(Debug, Serialize, Deserialize)]
struct Packet {
    magic: u16,
    body: Body,
}

#[derive(Debug, Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each seat: whether it is disconnected, and its last frame.
        seats: Vec<(bool, i32)>,
        wants_disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        runs: Vec<u8>,
    },
    InputAck(i32),
    QualityReport {
        frame_advantage: i16,
        sent_ms: u128,
    },
    QualityReply {
        sent_ms: u128,
    },
    ChecksumReport {
        checksum: u128,
        frame: i32,
    },
    KeepAlive,
}

/// The message in `packet`, if an honest peer could have sent it while we are at `our_frame`.
pub fn admit(packet: &[u8], our_frame: i32) -> Option<ggrs::Message> {
    let our_last_input = our_frame + MAX_DELAY_TICKS as i32;
    let is_ack = |frame: i32| (-1..=our_last_input).contains(&frame);
    let is_sound = match codec::decode::<Packet>(packet)?.body {
        Body::Input { seats, wants_disconnect, start_frame, ack_frame, runs } => {
            let frames = count_frames(&runs)?;
            !wants_disconnect
                && seats.len() == MAX_SEATS
                && seats.iter().all(|(is_disconnected, _)| !is_disconnected)
                && is_ack(ack_frame)
                && (0..=ack_frame + MAX_LEAD + 1 - frames).contains(&start_frame)
        }
        Body::InputAck(frame) => is_ack(frame),
        Body::QualityReply { sent_ms } => {
            let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_millis();
            now_ms.checked_sub(sent_ms)? < MAX_ROUND_TRIP_MS
        }
        Body::ChecksumReport { frame, .. } => (0..=our_last_input + 1).contains(&frame),
        Body::SyncRequest(_)
        | Body::SyncReply(_)
        | Body::QualityReport { .. }
        | Body::KeepAlive => true,
    };
    codec::decode(packet).filter(|_| is_sound)
}

/// Whether this packet of ours is one that the peer cannot go on without.
pub fn is_awaited(packet: &[u8]) -> bool {
    let body = codec::decode::<Packet>(packet).map(|packet| packet.body);
    matches!(body, Some(Body::SyncRequest(_) | Body::Input { .. }))
}

/// How many inputs are in ggrs's run-length encoding, if it holds whole inputs and nothing else.
fn count_frames(mut runs: &[u8]) -> Option<i32> {
    let mut bytes = Vec::new();
    while !runs.is_empty() {
        let header;
        (header, runs) = match *runs {
            [low @ ..0x80, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (usize::from(low & 0x7f) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        if header & 1 == 1 {
            bytes.resize(bytes.len() + (header >> 2), if header & 2 == 0 { 0 } else { 0xff });
        } else {
            bytes.extend(runs.split_off(..header >> 1)?);
        }
        if bytes.len() > MAX_FRAMES * FRAME_BYTES {
            return None;
        }
    }
    let (frames, rest) = bytes.as_chunks::<FRAME_BYTES>();
    let is_whole =
        rest.is_empty() && frames.iter().all(|frame| frame[..2] == [Input::BYTES as u8, 0]);
    is_whole.then_some(frames.len() as i32)
}

#[cfg(test)]
pub mod forgery {
    use super::*;

    /// A well-formed packet with the header of `genuine` and hostile contents.
    pub fn forge(genuine: &[u8], rng: &mut fastrand::Rng, near_frame: i32) -> Vec<u8> {
        let magic = codec::decode::<Packet>(genuine).map_or(0, |packet| packet.magic);
        let mut frame = || match rng.u8(..8) {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => rng.i32(-2..3),
            _ => near_frame + rng.i32(-40..40),
        };
        let (first, second) = (frame(), frame());
        let one_input = [2, Input::BYTES as u8, (FRAME_BYTES as u8 - 1) << 2 | 1];
        let runs = match rng.u8(..4) {
            0 => (0..rng.u8(..12)).map(|_| rng.u8(..)).collect(),
            1 => vec![0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f],
            _ => one_input.repeat(rng.usize(..200)),
        };
        let body = match rng.u8(..8) {
            0 => Body::InputAck(first),
            1 => Body::QualityReply { sent_ms: rng.u64(..1 << 41).into() },
            2 => Body::QualityReport { frame_advantage: rng.i16(..), sent_ms: rng.u128(..) },
            3 => Body::ChecksumReport { checksum: 0, frame: first },
            _ => Body::Input {
                seats: vec![(rng.u8(..8) == 0, second); if rng.u8(..8) == 0 { 3 } else { 2 }],
                wants_disconnect: rng.u8(..8) == 0,
                start_frame: first,
                ack_frame: second,
                runs,
            },
        };
        codec::encode(&Packet { magic, body })
    }
}
