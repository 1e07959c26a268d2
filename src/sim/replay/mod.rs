//! A match as its setup and its confirmed inputs. docs/formats.md describes the file.

mod chunk;
mod file;
mod playback;
#[cfg(test)]
mod tests;

pub use chunk::Chunk;
pub use file::{Cursor, MAX_FILE_BYTES, is_replay};
pub use playback::Playback;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Checksum, Events, Input, Inputs, MAX_SEATS, Seat, Setup, SetupError, Sim, codec};

/// A replay holds a checksum of the world this often.
pub const CHECKPOINT_TICKS: u32 = 60;
/// A chunk is written out when it is this full, which is the most that a crash can lose.
const CHUNK_TICKS: u32 = 300;
/// A day's play.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * super::TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    setup: Setup,
    /// Each holds [`CHUNK_TICKS`] ticks, but for the last of a match that has ended.
    chunks: Vec<Chunk>,
    open_inputs: Vec<Inputs>,
    open_checkpoints: Vec<Checksum>,
    /// In the order of their ticks.
    recoveries: Vec<Recovery>,
    end: Option<End>,
}

/// The players' worlds had parted, and were rebuilt from the inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    pub tick: u32,
    /// The host's world, from [`Sim::export`], if the rebuilt one was still different.
    pub adopted: Option<Vec<u8>>,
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
    pub const LIMIT_NOTICE: &str =
        "This replay stops at the limit of 24 hours, though its match went on.";

    pub fn new(setup: Setup) -> Self {
        let (chunks, open_inputs, open_checkpoints, recoveries) = Default::default();
        Self { setup, chunks, open_inputs, open_checkpoints, recoveries, end: None }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn seats(&self) -> usize {
        self.setup.players.len()
    }

    /// Equal for two replays whose first `ticks` have the same inputs. It unpacks one chunk at most.
    pub fn digest(&self, ticks: u32) -> u64 {
        let (mut hash, rest) = (Xxh3Default::new(), ticks % CHUNK_TICKS);
        let whole = self.chunks.iter().take((ticks / CHUNK_TICKS) as usize);
        whole.for_each(|chunk| hash.update(chunk.bytes()));
        let open = self.inputs_from(ticks - rest);
        hash.update(&codec::encode(&&open[..open.len().min(rest as usize)]));
        hash.digest()
    }

    /// The same inputs under another setup. Its checksums still hold if only names differ.
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    pub fn ticks(&self) -> u32 {
        let last = |chunk: &Chunk| (self.chunks.len() as u32 - 1) * CHUNK_TICKS + chunk.ticks();
        self.chunks.last().map_or(0, last) + self.open_inputs.len() as u32
    }

    /// `None` while the match is in play, or if its recording was cut short.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Whether the recording stopped at the longest that a replay can be.
    pub fn is_at_limit(&self) -> bool {
        self.end.is_some_and(|end| end.ticks >= MAX_TICKS)
    }

    /// Each command that was given, in order, with its seat.
    pub fn commands(&self) -> Vec<(Seat, Input)> {
        let (mut commands, mut last) = (Vec::new(), [0; MAX_SEATS]);
        let starts = (0..self.ticks()).step_by(CHUNK_TICKS as usize);
        for inputs in starts.flat_map(|tick| self.inputs_from(tick)) {
            for ((seat, input), last) in Seat::ALL.into_iter().zip(inputs).zip(&mut last) {
                if input.number != 0 && std::mem::replace(last, input.number) != input.number {
                    commands.push((seat, input));
                }
            }
        }
        commands
    }

    /// Whether this is `earlier`, played on. Time that passed without a command does not count.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.setup == earlier.setup && self.commands().starts_with(&earlier.commands())
    }

    pub fn recoveries(&self) -> &[Recovery] {
        &self.recoveries
    }

    /// An empty replay of the same match, which will go through the same recoveries.
    pub fn restarted(&self) -> Self {
        Self { recoveries: self.recoveries.clone(), ..Self::new(self.setup.clone()) }
    }

    /// The same, with one more at the tick that this replay has reached.
    pub fn restarted_for_recovery(&self, adopted: Option<Vec<u8>>) -> Self {
        let (mut restarted, tick) = (self.restarted(), self.ticks());
        restarted.recoveries.retain(|recovery| recovery.tick < tick);
        restarted.recoveries.push(Recovery { tick, adopted });
        restarted
    }

    /// Steps `sim`, and gives it the world that was adopted after that tick, if one was. Returns
    /// false if the rules refuse it.
    fn step(&self, inputs: &Inputs, sim: &mut Sim, events: &mut Events) -> bool {
        sim.step(inputs, events);
        let found = self.recoveries.binary_search_by_key(&sim.world().tick(), |it| it.tick);
        let adopted = found.ok().and_then(|index| self.recoveries[index].adopted.as_ref());
        adopted.is_none_or(|world| sim.adopt(world))
    }

    /// The first `ticks` of it, for `setup`'s players to go on with.
    pub fn until(&self, ticks: u32, setup: Setup) -> Self {
        let (whole, rest) = ((ticks / CHUNK_TICKS) as usize, ticks % CHUNK_TICKS);
        let mut start = Self { setup, ..self.restarted() };
        start.recoveries.retain(|recovery| recovery.tick <= ticks);
        start.chunks.extend(self.chunks.iter().take(whole).cloned());
        start.open_inputs.extend(self.inputs_from(ticks - rest).into_iter().take(rest as usize));
        let checkpoints =
            self.chunks.get(whole).map_or(&self.open_checkpoints, |it| &it.checkpoints);
        start.open_checkpoints.extend(checkpoints.iter().take((rest / CHECKPOINT_TICKS) as usize));
        start
    }

    /// The inputs from `tick` to the end of its chunk. Empty past the last.
    pub fn inputs_from(&self, tick: u32) -> Vec<Inputs> {
        let (index, skipped) = ((tick / CHUNK_TICKS) as usize, (tick % CHUNK_TICKS) as usize);
        let from = |inputs: &[Inputs]| inputs.get(skipped..).unwrap_or_default().to_vec();
        match self.chunks.get(index) {
            Some(chunk) => from(&chunk.unpack(self.seats()).unwrap_or_default()),
            None if index == self.chunks.len() => from(&self.open_inputs),
            None => Vec::new(),
        }
    }

    /// Plays a tick of the match in `sim`, if it is not over, and records it.
    pub fn play(&mut self, inputs: Inputs, sim: &mut Sim, events: &mut Events) {
        if sim.is_finished() {
            return;
        }
        // A world that is refused leaves ours as it is, and the players' checksums then differ.
        self.step(&inputs, sim, events);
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
            self.chunks.push(Chunk::pack(&self.open_inputs, self.seats(), checkpoints));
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
    #[error("the world that it takes from the host at tick {0} breaks the rules")]
    Unsound(u32),
    #[error("it has inputs after the match ended at tick {0}")]
    PastTheEnd(u32),
    #[error(transparent)]
    Setup(#[from] SetupError),
}
