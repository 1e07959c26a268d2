//! Cuts a replay into pieces to write as it grows, so that a crash loses only its last seconds.

use crate::sim::replay::{Cursor, Recovery, Replay};

#[derive(Default)]
pub struct Recorder {
    cursor: Cursor,
    bytes: u64,
    last_recovery: Option<Recovery>,
}

pub struct Piece {
    /// The file starts with this: at first, and again when a recovery has rewritten the replay.
    pub is_first: bool,
    pub bytes: Vec<u8>,
}

impl Recorder {
    /// `None` if nothing is new.
    pub fn next_piece(&mut self, replay: &Replay) -> Option<Piece> {
        if self.last_recovery.as_ref() != replay.recoveries().last() {
            *self = Self { last_recovery: replay.recoveries().last().cloned(), ..Self::default() };
        }
        let piece =
            Piece { is_first: self.bytes == 0, bytes: replay.bytes_since(&mut self.cursor) };
        self.bytes += piece.bytes.len() as u64;
        Some(piece).filter(|piece| !piece.bytes.is_empty())
    }

    /// The size of the file so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}
