//! The part of an online match that can never be undone.

use crate::sim::replay::Replay;
use crate::sim::{Events, Inputs, Sim};

/// A world that is stepped by final inputs only, and the replay of those inputs.
pub struct ConfirmedMatch {
    pub sim: Sim,
    pub replay: Replay,
}

impl ConfirmedMatch {
    pub fn append(&mut self, inputs: Inputs) {
        if self.replay.end().is_none() {
            self.replay.play(inputs, &mut self.sim, &mut Events::default());
        }
    }
}
