//! Writes a replay into the data folder as it grows.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::platform::Disk;
use crate::session::Recorder;
use crate::sim::replay::Replay;

pub struct LogWriter {
    name: String,
    recorder: Recorder,
    /// A write has failed or the file has gone, so the next write starts it again.
    is_broken: Arc<AtomicBool>,
}

impl LogWriter {
    pub fn new(name: String) -> Self {
        Self { name, recorder: Recorder::default(), is_broken: Arc::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.recorder.bytes()
    }

    pub fn catch_up(&mut self, disk: &Disk, replay: &Replay) {
        let Some(mut piece) = self.recorder.next_piece(replay) else { return };
        if self.is_broken.swap(false, Ordering::Relaxed) {
            self.recorder = Recorder::default();
            piece = self.recorder.next_piece(replay).unwrap_or(piece);
        }
        let (name, is_broken) = (self.name.clone(), Arc::clone(&self.is_broken));
        disk.run(move |store| {
            let is_written = store.try_write(|storage| match piece.is_first {
                true => storage.write_log(&name, &piece.bytes),
                false if is_broken.load(Ordering::Relaxed) => Ok(()),
                false => match storage.append_log(&name, &piece.bytes) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {
                        is_broken.store(true, Ordering::Relaxed);
                        Ok(())
                    }
                    outcome => outcome,
                },
            });
            is_broken.fetch_or(!is_written, Ordering::Relaxed);
        });
    }

    /// Writes all of it, with the last ticks too, which do not fill a chunk yet.
    pub fn finish(self, disk: &Disk, replay: &Replay) {
        let bytes = replay.to_bytes();
        disk.run(move |store| store.try_write(|storage| storage.write_log(&self.name, &bytes)));
    }
}
