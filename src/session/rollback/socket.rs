//! ggrs's socket. It ends here: what crosses the network is an [`InputPacket`](super::InputPacket).
//!
//! ggrs's own packets are large and many, which chokes a data channel after a loss, and its decoder
//! can panic on a peer's bytes. So it is handed only messages that were made here, from inputs that
//! have been checked. Its handshake is answered at once, as the room has agreed already.
//!
//! The fields of [`ggrs::Message`] are private, so each is made from a copy of its shape. The
//! online tests fail if that copy drifts from the real one.

use std::sync::mpsc::{self, Receiver, Sender};

use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

use crate::sim::{Input, Seat, codec};

/// Any number but 0 will do.
const MAGIC: u16 = 1;

#[derive(Serialize, Deserialize)]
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

/// The checksum of the predicted world at a frame whose inputs are all known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameChecksum {
    pub frame: u32,
    pub checksum: u64,
}

/// The end that ggrs owns. Each remote seat is an address of its own.
pub struct Socket {
    feeder: Feeder,
    incoming: Receiver<(Seat, Message)>,
    checksums: Sender<FrameChecksum>,
}

#[derive(Clone)]
pub struct Feeder(Sender<(Seat, Message)>);

/// With the checksums that ggrs wants its peers to compare.
pub fn open() -> (Socket, Feeder, Receiver<FrameChecksum>) {
    let ((feeder, incoming), (checksums, reports)) = (mpsc::channel(), mpsc::channel());
    (Socket { feeder: Feeder(feeder.clone()), incoming, checksums }, Feeder(feeder), reports)
}

impl Feeder {
    fn feed(&self, from: Seat, body: Body) {
        let message = codec::decode(&codec::encode(&(MAGIC, body))).expect("it has ggrs's shape");
        _ = self.0.send((from, message));
    }

    /// The seat's input for `frame`, which follows `last`. It also acknowledges ours up to there.
    pub fn input(&self, from: Seat, seats: usize, frame: u32, [last, input]: [Input; 2]) {
        let [last, input] = [last, input].map(|input| {
            bincode::serde::encode_to_vec(input, bincode::config::legacy())
                .expect("it is plain data")
        });
        // One literal run: the input's length, and its bytes XORed with those of the last.
        let mut runs = vec![(2 + Input::BYTES as u8) << 1, Input::BYTES as u8, 0];
        runs.extend(last.iter().zip(input).map(|(last, byte)| last ^ byte));
        let (seats, frame) = (vec![(false, -1); seats], frame.cast_signed());
        self.feed(
            from,
            Body::Input {
                seats,
                wants_disconnect: false,
                start_frame: frame,
                ack_frame: frame,
                runs,
            },
        );
    }

    pub fn checksum(&self, from: Seat, FrameChecksum { frame, checksum }: FrameChecksum) {
        self.feed(
            from,
            Body::ChecksumReport { checksum: checksum.into(), frame: frame.cast_signed() },
        );
    }
}

impl NonBlockingSocket<Seat> for Socket {
    fn send_to(&mut self, message: &Message, to: &Seat) {
        match codec::decode::<(u16, Body)>(&codec::encode(message)) {
            Some((_, Body::SyncRequest(number))) => self.feeder.feed(*to, Body::SyncReply(number)),
            Some((_, Body::ChecksumReport { checksum, frame })) => {
                _ = self.checksums.send(FrameChecksum {
                    frame: frame.cast_unsigned(),
                    checksum: checksum as u64,
                });
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        self.incoming.try_iter().collect()
    }
}
