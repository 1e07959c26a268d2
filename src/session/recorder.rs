//! Writes a replay out as it grows, so that a crash loses only its last seconds.

use std::io::{self, Write};

use crate::sim::replay::{Cursor, Recovery, Replay};

#[derive(Default)]
pub struct Recorder {
    file: Option<Box<dyn Write>>,
    cursor: Cursor,
    bytes: u64,
    last_recovery: Option<Recovery>,
}

impl Recorder {
    /// `create` makes the file, at first and again when a recovery has rewritten the replay.
    pub fn catch_up(
        &mut self,
        replay: &Replay,
        create: impl FnOnce() -> io::Result<Box<dyn Write>>,
    ) -> io::Result<()> {
        if self.last_recovery.as_ref() != replay.recoveries().last() {
            *self = Self { last_recovery: replay.recoveries().last().cloned(), ..Self::default() };
        }
        let file = match &mut self.file {
            Some(file) => file,
            missing => missing.insert(create()?),
        };
        match replay.bytes_since(&mut self.cursor) {
            bytes if bytes.is_empty() => Ok(()),
            bytes => {
                self.bytes += bytes.len() as u64;
                file.write_all(&bytes).and_then(|()| file.flush())
            }
        }
    }

    /// The size of the file so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}
