//! A rival who makes the moves of a recorded run, at their recorded times.
//!
//! It is a CPU seat whose script lies in the setup's options, so the match is an ordinary race and
//! its replay an ordinary replay.

use serde::Serialize;

use super::rules::Command;
use super::rules::components::Table;
use super::rules::options::Options;
use crate::sim::{Bot, Difficulty, Pad, Player, Seat, Setup, TICKS_PER_SECOND, World};

/// The clock starts with the first move, so a longer look before it is no part of the run.
const LONGEST_LOOK: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ghost {
    /// Each command with its tick.
    cues: Vec<(u32, Command)>,
}

impl Ghost {
    pub const SEAT: Seat = Seat::Second;

    /// `cues` are in order.
    pub fn new(mut cues: Vec<(u32, Command)>) -> Self {
        let skipped = cues.first().map_or(0, |(tick, _)| tick.saturating_sub(LONGEST_LOOK));
        cues.iter_mut().for_each(|(tick, _)| *tick -= skipped);
        Self { cues }
    }

    pub fn of(setup: &Setup) -> Option<Self> {
        let cues = Options::of(setup).ghost;
        // A person may have taken its seat over.
        let is_seated = setup.players.get(Self::SEAT.index()).is_some_and(|it| it.cpu.is_some());
        (is_seated && !cues.is_empty()).then_some(Self { cues })
    }

    /// A race on the deal of `solo`. The names are the player's and the ghost's.
    pub fn race(&self, solo: Setup, [player, ghost]: [String; 2]) -> Setup {
        let players = vec![
            Player { name: player, cpu: None },
            Player { name: ghost, cpu: Some(Difficulty::Normal) },
        ];
        let mut setup = Setup { players, ..solo };
        Options { ghost: self.cues.clone(), ..Options::default() }.store(&mut setup);
        setup
    }
}

impl Bot for Ghost {
    /// Its table says how far it has got, so it can take up a match at any tick.
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let made = Table::of(world, pad.seat().into()).commands;
        if let Some(&(tick, command)) = self.cues.get(made as usize)
            && tick <= world.tick()
            && pad.is_settled(world)
        {
            pad.send(command);
        }
    }
}
