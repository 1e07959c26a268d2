//! Writes a replay out as it grows, so that a crash loses only its last seconds.

use std::io::{self, Write};

use crate::sim::replay::{Cursor, Replay};

#[derive(Default)]
pub struct Recorder {
    file: Option<Box<dyn Write>>,
    cursor: Cursor,
    recoveries: usize,
}

impl Recorder {
    /// `create` makes the file, at first and again when a recovery has rewritten the replay.
    pub fn catch_up(
        &mut self,
        replay: &Replay,
        create: impl FnOnce() -> io::Result<Box<dyn Write>>,
    ) -> io::Result<()> {
        if self.recoveries != replay.recoveries().len() {
            *self = Self { recoveries: replay.recoveries().len(), ..Self::default() };
        }
        let file = match &mut self.file {
            Some(file) => file,
            missing => missing.insert(create()?),
        };
        match replay.bytes_since(&mut self.cursor) {
            bytes if bytes.is_empty() => Ok(()),
            bytes => file.write_all(&bytes).and_then(|()| file.flush()),
        }
    }
}
