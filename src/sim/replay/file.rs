//! A replay's bytes: a header, then checksummed records that are only ever appended.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::{CHUNK_TICKS, Chunk, End, MAX_TICKS, Recovery, Replay, ReplayError};
use crate::sim::{Setup, codec};

const MAGIC: &[u8; 8] = b"CUBECADE";
pub(super) const FORMAT_VERSION: u16 = 1;
pub const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
enum Record {
    Setup(Setup),
    Chunk(Chunk),
    End(End),
    Recovery(Recovery),
}

fn check(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

impl Record {
    /// The length has its own check, which tells a damaged length from a file that is cut short.
    fn append_to(&self, file: &mut Vec<u8>) {
        let body = codec::encode(self);
        let length = (body.len() as u32).to_le_bytes();
        file.extend([length, check(&length), check(&body)].as_flattened());
        file.extend(body);
    }

    /// Takes the next record off `rest`. `Ok(None)` where the file ends, even in mid-record.
    fn take_from(rest: &mut &[u8], tick: u32) -> Result<Option<Self>, ReplayError> {
        let ([length, length_check, body_check, ..], _) = rest.as_chunks::<4>() else {
            return Ok(None);
        };
        if check(length) != *length_check {
            return Err(ReplayError::Damaged(tick));
        }
        let length = u32::from_le_bytes(*length) as usize;
        let Some((body, after)) = rest[12..].split_at_checked(length) else {
            return Ok(None);
        };
        let record = codec::decode(body).filter(|_| check(body) == *body_check);
        *rest = after;
        record.map(Some).ok_or(ReplayError::Damaged(tick))
    }
}

/// How much of a replay has been written out.
#[derive(Default)]
pub struct Cursor {
    has_header: bool,
    chunks: usize,
    has_end: bool,
}

/// Whether the file begins as a replay does.
pub fn is_replay(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

impl Replay {
    /// The bytes to append to a file that holds everything before `cursor`.
    pub fn bytes_since(&self, cursor: &mut Cursor) -> Vec<u8> {
        let mut file = Vec::new();
        if !cursor.has_header {
            file.extend(MAGIC);
            file.extend(FORMAT_VERSION.to_le_bytes());
            Record::Setup(self.setup.clone()).append_to(&mut file);
            for recovery in &self.recoveries {
                Record::Recovery(recovery.clone()).append_to(&mut file);
            }
        }
        for chunk in &self.chunks[cursor.chunks..] {
            Record::Chunk(chunk.clone()).append_to(&mut file);
        }
        if let Some(end) = self.end.filter(|_| !cursor.has_end) {
            Record::End(end).append_to(&mut file);
        }
        *cursor =
            Cursor { has_header: true, chunks: self.chunks.len(), has_end: self.end.is_some() };
        file
    }

    /// The whole file as it stands, with the ticks that no chunk holds yet.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut closed = self.clone();
        closed.close_chunk();
        closed.bytes_since(&mut Cursor::default())
    }

    /// A file that is cut short gives its whole records, and no [`Replay::end`].
    pub fn from_bytes(file: &[u8]) -> Result<Self, ReplayError> {
        let rest = file.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (version, mut rest) = rest.split_first_chunk().ok_or(ReplayError::CutShort)?;
        match u16::from_le_bytes(*version) {
            0 => return Err(ReplayError::Damaged(0)),
            FORMAT_VERSION => {}
            newer => return Err(ReplayError::NewerFormat(newer)),
        }
        let mut replay = match Record::take_from(&mut rest, 0)? {
            Some(Record::Setup(setup)) => Self::new(setup),
            Some(_) => return Err(ReplayError::Damaged(0)),
            None => return Err(ReplayError::CutShort),
        };
        let mut ticks = 0;
        while let Some(record) = Record::take_from(&mut rest, ticks)? {
            match record {
                Record::Chunk(_) if ticks >= MAX_TICKS => return Err(ReplayError::TooLong),
                Record::Chunk(chunk) if ticks % CHUNK_TICKS == 0 && chunk.has_valid_counts() => {
                    ticks += chunk.ticks();
                    replay.chunks.push(chunk);
                }
                Record::End(end) if end.ticks == ticks && rest.is_empty() => replay.end = Some(end),
                Record::Recovery(recovery)
                    if ticks == 0
                        && replay
                            .recoveries
                            .last()
                            .is_none_or(|last| last.tick < recovery.tick) =>
                {
                    replay.recoveries.push(recovery);
                }
                _ => return Err(ReplayError::Damaged(ticks)),
            }
        }
        Ok(replay)
    }
}

/// As base64 text, which lets a saved game sit in a JSON document.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self.to_bytes()))
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes =
            BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        Self::from_bytes(&bytes).map_err(D::Error::custom)
    }
}
