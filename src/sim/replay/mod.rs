//! A match as its setup and its confirmed inputs. docs/formats.md describes the file.

mod chunk;
mod file;
mod playback;
#[cfg(test)]
mod tests;

pub use chunk::Chunk;
pub use file::{Cursor, MAX_FILE_BYTES};
pub use playback::Playback;
use serde::{Deserialize, Serialize};

use super::{Checksum, Events, Inputs, Setup, SetupError, Sim};

/// A replay holds a checksum of the world this often.
pub const CHECKPOINT_TICKS: u32 = 60;
/// A chunk is written out when it is this full, which is the most that a crash can lose.
const CHUNK_TICKS: u32 = 300;
/// A day's play.
const MAX_TICKS: u32 = 24 * 60 * 60 * super::TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    setup: Setup,
    /// Each holds [`CHUNK_TICKS`] ticks, but for the last of a match that has ended.
    chunks: Vec<Chunk>,
    open_inputs: Vec<Inputs>,
    open_checkpoints: Vec<Checksum>,
    /// The ticks at which the players' worlds had parted, and were rebuilt.
    recoveries: Vec<u32>,
    end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub ticks: u32,
    pub checksum: Checksum,
}

impl End {
    pub fn of(sim: &Sim) -> Self {
        Self { ticks: sim.world().tick(), checksum: sim.checksum() }
    }
}

impl Replay {
    pub fn new(setup: Setup) -> Self {
        let (chunks, open_inputs, open_checkpoints, recoveries) = Default::default();
        Self { setup, chunks, open_inputs, open_checkpoints, recoveries, end: None }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn ticks(&self) -> u32 {
        self.chunks.iter().map(Chunk::ticks).sum::<u32>() + self.open_inputs.len() as u32
    }

    /// `None` while the match is in play, or if its recording was cut short.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    pub fn recoveries(&self) -> &[u32] {
        &self.recoveries
    }

    /// An empty replay of the same match, which notes a recovery at the tick this one has reached.
    pub fn restarted_for_recovery(&self) -> Self {
        let recoveries = [&self.recoveries[..], &[self.ticks()]].concat();
        Self { recoveries, ..Self::new(self.setup.clone()) }
    }

    /// The inputs from `tick` to the end of its chunk. Empty past the last.
    pub fn inputs_from(&self, tick: u32) -> Vec<Inputs> {
        let (index, skipped) = ((tick / CHUNK_TICKS) as usize, (tick % CHUNK_TICKS) as usize);
        let from = |inputs: &[Inputs]| inputs.get(skipped..).unwrap_or_default().to_vec();
        match self.chunks.get(index) {
            Some(chunk) => from(&chunk.unpack().unwrap_or_default()),
            None if index == self.chunks.len() => from(&self.open_inputs),
            None => Vec::new(),
        }
    }

    /// Plays a tick of the match in `sim`, if it is not over, and records it.
    pub fn play(&mut self, inputs: Inputs, sim: &mut Sim, events: &mut Events) {
        if sim.is_finished() {
            return;
        }
        sim.step(&inputs, events);
        if self.end.is_some() {
            return;
        }
        self.open_inputs.push(inputs);
        let tick = sim.world().tick();
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            self.open_checkpoints.push(sim.checksum());
        }
        if tick.is_multiple_of(CHUNK_TICKS) {
            self.close_chunk();
        }
        if tick == MAX_TICKS || sim.is_finished() {
            self.finish(sim);
        }
    }

    /// Ends the recording at the tick that `sim` has reached.
    pub fn finish(&mut self, sim: &Sim) {
        self.close_chunk();
        self.end.get_or_insert_with(|| End::of(sim));
    }

    fn close_chunk(&mut self) {
        if !self.open_inputs.is_empty() {
            let checkpoints = std::mem::take(&mut self.open_checkpoints);
            self.chunks.push(Chunk::pack(&self.open_inputs, checkpoints));
            self.open_inputs.clear();
        }
    }
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum ReplayError {
    #[error("it is not a Cubecade replay")]
    NotAReplay,
    #[error("it is in replay format {0}, and this Cubecade reads up to {known}: update Cubecade to open it", known = file::FORMAT_VERSION)]
    NewerFormat(u16),
    #[error("it is damaged after tick {0}")]
    Damaged(u32),
    #[error("it is cut short before its first tick")]
    CutShort,
    #[error("it is longer than the limit of 24 hours")]
    TooLong,
    #[error(
        "the checkpoint at tick {tick} fails: the file says {recorded}, and playing it gives {played}"
    )]
    Diverged { tick: u32, recorded: Checksum, played: Checksum },
    #[error("it has inputs after the match ended at tick {0}")]
    PastTheEnd(u32),
    #[error(transparent)]
    Setup(#[from] SetupError),
}
