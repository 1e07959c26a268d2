//! The seats that are played on this machine.

use super::Catalog;
use crate::sim::{Bot, Difficulty, Inputs, Pad, Seat, Setup, SetupError, Sim};

#[derive(Default)]
pub(super) struct LocalSeats {
    pub people: Vec<Pad>,
    cpus: Vec<(Pad, Box<dyn Bot>)>,
}

impl LocalSeats {
    pub fn new(
        catalog: &dyn Catalog,
        setup: &Setup,
        seats: impl Iterator<Item = (Seat, Option<Difficulty>)>,
    ) -> Result<Self, SetupError> {
        let mut local = Self::default();
        for (seat, cpu) in seats {
            match cpu {
                Some(level) => local.cpus.push((Pad::new(seat), catalog.bot(setup, seat, level)?)),
                None => local.people.push(Pad::new(seat)),
            }
        }
        Ok(local)
    }

    pub fn pads(&mut self) -> impl Iterator<Item = &mut Pad> {
        self.people.iter_mut().chain(self.cpus.iter_mut().map(|(pad, _)| pad))
    }

    pub fn inputs(&mut self, sim: &Sim) -> Inputs {
        self.cpus.iter_mut().for_each(|(pad, bot)| bot.play(sim.world(), pad));
        let mut inputs = Inputs::default();
        self.pads().for_each(|pad| inputs[pad.seat().index()] = pad.next_input(sim.world()));
        inputs
    }
}
