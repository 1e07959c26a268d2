//! Writes a replay out as it grows, so that a crash loses only its last seconds.

use std::io::{self, Write};

use crate::sim::replay::{Cursor, Replay};

pub struct Recorder {
    file: Box<dyn Write>,
    cursor: Cursor,
}

impl Recorder {
    pub fn new(file: Box<dyn Write>) -> Self {
        Self { file, cursor: Cursor::default() }
    }

    pub fn catch_up(&mut self, replay: &Replay) -> io::Result<()> {
        let bytes = replay.bytes_since(&mut self.cursor);
        if bytes.is_empty() {
            return Ok(());
        }
        self.file.write_all(&bytes)?;
        self.file.flush()
    }
}
