//! Plays a match. Solo, two on one machine, online and replay differ only in where each tick's
//! inputs come from.

use super::effects::Effects;
use super::rollback::{Mailbox, Rollback};
use crate::sim::replay::{Playback, Replay, ReplayError};
use crate::sim::{
    Bot, Difficulty, Event, Events, Input, Inputs, Pad, Seat, Setup, SetupError, Sim,
};

/// Makes the rules and the CPU players of whichever game a setup names.
pub trait Catalog {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError>;
    fn bot(&self, setup: &Setup, seat: Seat, level: Difficulty)
    -> Result<Box<dyn Bot>, SetupError>;
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum MatchError {
    #[error("The replay cannot go on: {0}.")]
    Replay(#[from] ReplayError),
    #[error("The two games no longer agree (desync at tick {0}), so the match was stopped.")]
    Desync(u32),
}

enum Source {
    Local(Replay),
    Online(Box<Rollback>),
    Recording { playback: Playback, has_ended: bool },
}

impl Source {
    fn replay(&self) -> &Replay {
        match self {
            Self::Local(replay) => replay,
            Self::Online(rollback) => rollback.replay(),
            Self::Recording { playback, .. } => playback.replay(),
        }
    }

    fn rollback(&self) -> Option<&Rollback> {
        match self {
            Self::Online(rollback) => Some(rollback),
            _ => None,
        }
    }
}

/// The seats that are played on this machine.
struct LocalSeats {
    people: Vec<Pad>,
    cpus: Vec<(Pad, Box<dyn Bot>)>,
}

impl LocalSeats {
    fn new(
        catalog: &dyn Catalog,
        setup: &Setup,
        seats: impl Iterator<Item = Seat>,
    ) -> Result<Self, SetupError> {
        let (mut people, mut cpus) = (Vec::new(), Vec::new());
        for seat in seats {
            match setup.players[seat.index()].cpu {
                Some(level) => cpus.push((Pad::new(seat), catalog.bot(setup, seat, level)?)),
                None => people.push(Pad::new(seat)),
            }
        }
        Ok(Self { people, cpus })
    }

    fn inputs(&mut self, sim: &Sim) -> Inputs {
        self.cpus.iter_mut().for_each(|(pad, bot)| bot.play(sim.world(), pad));
        let mut inputs = [Input::default(); _];
        for pad in self.people.iter_mut().chain(self.cpus.iter_mut().map(|(pad, _)| pad)) {
            inputs[pad.seat().index()] = pad.next_input(sim.world());
        }
        inputs
    }
}

pub struct Runner {
    /// What views draw. Online it runs ahead on predicted inputs.
    sim: Sim,
    source: Source,
    seats: LocalSeats,
    events: Events,
    effects: Effects,
    is_moving: bool,
}

impl Runner {
    fn new(sim: Sim, source: Source, seats: LocalSeats) -> Self {
        Self {
            sim,
            source,
            seats,
            events: Events::default(),
            effects: Effects::default(),
            is_moving: false,
        }
    }

    pub fn local(catalog: &dyn Catalog, setup: Setup) -> Result<Self, SetupError> {
        let sim = catalog.start(&setup)?;
        let seats = LocalSeats::new(catalog, &setup, setup.seats())?;
        Ok(Self::new(sim, Source::Local(Replay::new(setup)), seats))
    }

    pub(super) fn online(
        catalog: &dyn Catalog,
        setup: Setup,
        seat: Seat,
        mailbox: Mailbox,
    ) -> Result<Self, SetupError> {
        let (sim, confirmed) = (catalog.start(&setup)?, catalog.start(&setup)?);
        let seats = LocalSeats::new(catalog, &setup, [seat].into_iter())?;
        let rollback = Rollback::new(confirmed, Replay::new(setup), seat, mailbox);
        Ok(Self::new(sim, Source::Online(Box::new(rollback)), seats))
    }

    pub fn replaying(catalog: &dyn Catalog, replay: Replay) -> Result<Self, SetupError> {
        let sim = catalog.start(replay.setup())?;
        let seats = LocalSeats::new(catalog, replay.setup(), [].into_iter())?;
        let source = Source::Recording { playback: Playback::new(replay), has_ended: false };
        Ok(Self::new(sim, source, seats))
    }

    /// Plays a saved match up to where it stopped, and hands it back to its players.
    pub fn resuming(catalog: &dyn Catalog, saved: Replay) -> Result<Self, ReplayError> {
        let mut runner = Self::local(catalog, saved.setup().clone())?;
        let (mut playback, mut replay) =
            (Playback::new(saved), Replay::new(runner.setup().clone()));
        while let Some(inputs) = playback.next_inputs(&runner.sim)? {
            runner.sim.step(&inputs, &mut Events::default());
            replay.record(inputs, &runner.sim);
        }
        Ok(Self { source: Source::Local(replay), ..runner })
    }

    /// Plays one tick. Returns false if the world stood still: the match is over, or the peer is
    /// too far behind.
    pub fn tick(&mut self) -> Result<bool, MatchError> {
        let before = self.sim.world().tick();
        match &mut self.source {
            Source::Local(replay) if self.sim.is_finished() => replay.finish(&self.sim),
            Source::Local(replay) => {
                let inputs = self.seats.inputs(&self.sim);
                self.sim.step(&inputs, &mut self.events);
                replay.record(inputs, &self.sim);
            }
            Source::Online(rollback) => {
                rollback.advance(&mut self.sim, &mut self.events, |sim| self.seats.inputs(sim))?;
            }
            Source::Recording { playback, has_ended } => match playback.next_inputs(&self.sim)? {
                Some(inputs) => self.sim.step(&inputs, &mut self.events),
                None => *has_ended = true,
            },
        }
        self.effects.admit(&mut self.events, self.sim.world().tick());
        self.is_moving = self.sim.world().tick() != before;
        Ok(self.is_moving)
    }

    /// What the last [`Runner::tick`] returned.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.source, Source::Recording { .. })
    }

    /// What happened for the first time in the last tick.
    pub fn events(&self) -> &[Event] {
        self.effects.fresh()
    }

    pub fn predicted(&self) -> &Sim {
        &self.sim
    }

    /// The match as far as it can never be undone. Results and saves come from here.
    pub fn confirmed(&self) -> &Sim {
        self.source.rollback().map_or(&self.sim, Rollback::confirmed)
    }

    /// The seats that people at this machine play.
    pub fn people(&self) -> Vec<Seat> {
        self.seats.people.iter().map(Pad::seat).collect()
    }

    /// The predicted match, the confirmed one, its replay, and the pads of [`Runner::people`].
    pub fn controls(&mut self) -> (&Sim, &Sim, &Replay, &mut [Pad]) {
        let confirmed = self.source.rollback().map_or(&self.sim, Rollback::confirmed);
        (&self.sim, confirmed, self.source.replay(), &mut self.seats.people)
    }

    pub fn replay(&self) -> &Replay {
        self.source.replay()
    }

    pub fn setup(&self) -> &Setup {
        self.replay().setup()
    }

    /// Online, a match has ended once both sides have agreed on its last checksum.
    pub fn has_ended(&self) -> bool {
        match &self.source {
            Source::Local(_) => self.sim.is_finished(),
            Source::Online(rollback) => rollback.is_end_agreed(),
            Source::Recording { has_ended, .. } => *has_ended,
        }
    }

    /// Closes the replay at the last confirmed tick.
    pub fn stop(&mut self) {
        match &mut self.source {
            Source::Local(replay) => replay.finish(&self.sim),
            Source::Online(rollback) => rollback.stop(),
            Source::Recording { .. } => {}
        }
    }

    /// How fast to tick, where 1 is real time.
    pub fn pace(&self) -> f64 {
        self.source.rollback().map_or(1.0, Rollback::pace)
    }

    pub fn rollbacks(&self) -> u32 {
        self.source.rollback().map_or(0, Rollback::rollbacks)
    }

    /// The seat played here, if the other is played elsewhere.
    pub fn online_seat(&self) -> Option<Seat> {
        self.source.rollback().map(Rollback::seat)
    }

    #[cfg(test)]
    pub fn predicted_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}
