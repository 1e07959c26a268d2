//! Hands out a replay's inputs tick by tick, and checks the world against its checksums.

use super::{CHECKPOINT_TICKS, CHUNK_TICKS, Replay, ReplayError};
use crate::sim::{Checksum, Events, Inputs, Sim};

pub struct Playback {
    replay: Replay,
    /// One chunk at a time, so that a long replay takes no more memory than its file.
    unpacked: Option<(usize, Vec<Inputs>)>,
}

impl Playback {
    pub fn new(mut replay: Replay) -> Self {
        replay.close_chunk();
        Self { replay, unpacked: None }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self, sim: &mut Sim, events: &mut Events) -> Result<bool, ReplayError> {
        let Some(inputs) = self.next_inputs(sim)? else { return Ok(false) };
        let is_sound = self.replay.step(&inputs, sim, events);
        is_sound.then_some(true).ok_or(ReplayError::Unsound(sim.world().tick()))
    }

    /// The inputs for the tick that `sim` is about to play, or `None` after the last.
    pub fn next_inputs(&mut self, sim: &Sim) -> Result<Option<Inputs>, ReplayError> {
        let tick = sim.world().tick();
        if let Some(recorded) = self.checkpoint(tick) {
            let played = sim.checksum();
            if played != recorded {
                return Err(ReplayError::Diverged { tick, recorded, played });
            }
        }
        let index = (tick / CHUNK_TICKS) as usize;
        let Some(chunk) = self.replay.chunks.get(index) else { return Ok(None) };
        let seats = self.replay.seats();
        let inputs = match &mut self.unpacked {
            Some((unpacked, inputs)) if *unpacked == index => inputs,
            slot => &slot.insert((index, chunk.unpack(seats).ok_or(ReplayError::Damaged(tick))?)).1,
        };
        match inputs.get((tick % CHUNK_TICKS) as usize) {
            Some(_) if sim.is_finished() => Err(ReplayError::PastTheEnd(tick)),
            inputs => Ok(inputs.copied()),
        }
    }

    fn checkpoint(&self, tick: u32) -> Option<Checksum> {
        if let Some(end) = self.replay.end.filter(|end| end.ticks == tick) {
            return Some(end.checksum);
        }
        let last_played = tick.checked_sub(1).filter(|_| tick.is_multiple_of(CHECKPOINT_TICKS))?;
        let chunk = self.replay.chunks.get((last_played / CHUNK_TICKS) as usize)?;
        chunk.checkpoints.get((last_played % CHUNK_TICKS / CHECKPOINT_TICKS) as usize).copied()
    }
}
