//! Plays a match. Solo, side by side, online and replay differ only in where each
//! tick's inputs come from.

mod online;
mod seats;

use smallvec::SmallVec;

use self::online::{Online, Shown};
use self::seats::LocalSeats;
use super::effects::Effects;
use super::link::Transport;
use crate::sim::replay::{Playback, Replay, ReplayError};
use crate::sim::{AnyEvent, Bot, Difficulty, Events, Pad, Seat, Setup, SetupError, Sim, Snapshot};

/// Makes the rules and the CPU players of whichever game a setup names.
pub trait Catalog {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError>;
    fn bot(&self, setup: &Setup, seat: Seat, level: Difficulty)
    -> Result<Box<dyn Bot>, SetupError>;
}

enum Source {
    Local(Replay),
    Online(Box<Online>),
    Recording { playback: Playback, has_ended: bool },
}

impl Source {
    fn replay(&self) -> &Replay {
        match self {
            Self::Local(replay) => replay,
            Self::Online(online) => &online.confirmed.replay,
            Self::Recording { playback, .. } => playback.replay(),
        }
    }

    fn online(&self) -> Option<&Online> {
        match self {
            Self::Online(online) => Some(online),
            _ => None,
        }
    }

    fn confirmed<'s>(&'s self, shown: &'s Sim) -> &'s Sim {
        self.online().map_or(shown, |online| &online.confirmed.sim)
    }
}

/// How the netcode is doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetStats {
    pub transport: Transport,
    pub rollbacks: u32,
    /// How many ticks the last rollback played again.
    pub rollback_depth: u32,
    pub input_delay: u32,
}

pub struct Runner {
    /// What views draw. Online it runs ahead on predicted inputs.
    sim: Sim,
    source: Source,
    seats: LocalSeats,
    events: Events,
    effects: Effects,
    is_moving: bool,
    stats: NetStats,
}

impl Runner {
    fn new(sim: Sim, source: Source, seats: LocalSeats) -> Self {
        let (events, effects, stats) = Default::default();
        Self { sim, source, seats, events, effects, is_moving: false, stats }
    }

    pub fn local(catalog: &dyn Catalog, setup: Setup) -> Result<Self, SetupError> {
        let sim = catalog.start(&setup)?;
        let all: Vec<_> =
            setup.seats().zip(setup.players.iter().map(|player| player.cpu)).collect();
        let mut seats = LocalSeats::default();
        seats.assign(catalog, &setup, &all)?;
        Ok(Self::new(sim, Source::Local(Replay::new(setup)), seats))
    }

    pub fn replaying(catalog: &dyn Catalog, replay: Replay) -> Result<Self, SetupError> {
        let sim = catalog.start(replay.setup())?;
        let source = Source::Recording { playback: Playback::new(replay), has_ended: false };
        Ok(Self::new(sim, source, LocalSeats::default()))
    }

    /// Plays a saved match up to where it stopped, and hands it back to its players.
    pub fn resuming(catalog: &dyn Catalog, saved: Replay) -> Result<Self, ReplayError> {
        let setup = saved.setup().clone();
        let mut played = Self::replaying(catalog, saved)?;
        while played.tick()? {}
        Ok(played.taken_over(catalog, setup)?)
    }

    /// The match so far, for `setup`'s players to go on with. It has as many seats as before.
    pub fn taken_over(&self, catalog: &dyn Catalog, setup: Setup) -> Result<Self, SetupError> {
        let replay = self.replay().until(self.confirmed().world().tick(), setup.clone());
        let mut runner = Self::local(catalog, setup)?;
        runner.sim.restore(&self.confirmed().snapshot());
        Ok(Self { source: Source::Local(replay), ..runner })
    }

    /// Moves a recording to a world that it has been through.
    pub(super) fn jump(&mut self, keyframe: &Snapshot) {
        if let Source::Recording { has_ended, .. } = &mut self.source {
            self.sim.restore(keyframe);
            (*has_ended, self.effects) = (false, Effects::default());
        }
    }

    /// Plays one tick. Returns false if the world stood still: the match is over, or a peer is
    /// too far behind. Only a recording can fail.
    pub fn tick(&mut self) -> Result<bool, ReplayError> {
        let Self { sim, events, seats, .. } = self;
        let before = sim.world().tick();
        match &mut self.source {
            Source::Local(replay) if sim.is_finished() => replay.finish(sim),
            Source::Local(replay) => replay.play(seats.inputs(sim), sim, events),
            Source::Online(online) => match &mut online.shown {
                Shown::Predicted(rollback) => {
                    rollback.advance(sim, &mut online.confirmed, events, &mut self.stats, |sim| {
                        seats.inputs(sim)
                    });
                }
                Shown::Trailing(queue) => {
                    queue.pop_front().iter().for_each(|it| sim.step(it, events))
                }
                Shown::Still => {}
            },
            Source::Recording { playback, has_ended } => {
                *has_ended = !playback.step(sim, events)?
            }
        }
        self.effects.admit(events, sim.world().tick());
        self.is_moving = sim.world().tick() != before;
        Ok(self.is_moving)
    }

    /// What the last [`Runner::tick`] returned.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.source, Source::Recording { .. })
    }

    /// Whether the match goes on elsewhere too, and so cannot be paused.
    pub fn is_shared(&self) -> bool {
        self.source.online().is_some()
    }

    /// The setup, with whoever has each seat now.
    pub fn shown_setup(&self) -> Setup {
        let players = self.source.online().map_or(&self.setup().players, |online| &online.players);
        Setup { players: players.clone(), ..self.setup().clone() }
    }

    /// What happened for the first time in the last tick.
    pub fn events(&self) -> &[AnyEvent] {
        self.effects.fresh()
    }

    pub fn predicted(&self) -> &Sim {
        &self.sim
    }

    /// The match as far as it can never be undone. Results and saves come from here.
    pub fn confirmed(&self) -> &Sim {
        self.source.confirmed(&self.sim)
    }

    /// The seats that people at this machine play.
    pub fn people(&self) -> SmallVec<[Seat; 2]> {
        self.seats.people.iter().map(Pad::seat).collect()
    }

    /// The predicted match, the confirmed one, and the pads of [`Runner::people`].
    pub fn controls(&mut self) -> (&Sim, &Sim, &mut [Pad]) {
        (&self.sim, self.source.confirmed(&self.sim), &mut self.seats.people)
    }

    pub fn replay(&self) -> &Replay {
        self.source.replay()
    }

    pub fn setup(&self) -> &Setup {
        self.replay().setup()
    }

    /// Online, a match has ended once the host has compared the last checksums.
    pub fn has_ended(&self) -> bool {
        match &self.source {
            Source::Local(_) => self.sim.is_finished(),
            Source::Online(online) => online.has_ended,
            Source::Recording { has_ended, .. } => *has_ended,
        }
    }

    /// Closes the replay at the last confirmed tick.
    pub fn stop(&mut self) {
        match &mut self.source {
            Source::Local(replay) => replay.finish(&self.sim),
            Source::Online(online) => online.confirmed.replay.finish(&online.confirmed.sim),
            Source::Recording { .. } => {}
        }
    }

    /// How fast to tick, where 1 is real time.
    pub fn pace(&self) -> f64 {
        match self.source.online().map(|online| &online.shown) {
            Some(Shown::Predicted(rollback)) => rollback.pace(),
            // Keeps about a fifth of a second in hand.
            Some(Shown::Trailing(queue)) => (0.76 + 0.02 * queue.len() as f64).min(2.0),
            _ => 1.0,
        }
    }

    pub fn stats(&self) -> NetStats {
        self.stats
    }
}
