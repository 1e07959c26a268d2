//! The seats that are played on this machine.

use super::Catalog;
use crate::sim::{Bot, Difficulty, Inputs, Pad, Seat, Setup, SetupError, Sim};

#[derive(Default)]
pub(super) struct LocalSeats {
    pub people: Vec<Pad>,
    cpus: Vec<(Pad, Difficulty, Box<dyn Bot>)>,
}

impl LocalSeats {
    /// Each seat is a person's, or a CPU's of that strength. One that stays as it was keeps its pad.
    pub fn assign(
        &mut self,
        catalog: &dyn Catalog,
        setup: &Setup,
        seats: &[(Seat, Option<Difficulty>)],
    ) -> Result<(), SetupError> {
        self.people.retain(|pad| seats.contains(&(pad.seat(), None)));
        self.cpus.retain(|(pad, level, _)| seats.contains(&(pad.seat(), Some(*level))));
        for &(seat, cpu) in seats {
            match cpu {
                _ if self.pads().any(|pad| pad.seat() == seat) => {}
                Some(level) => {
                    self.cpus.push((Pad::new(seat), level, catalog.bot(setup, seat, level)?))
                }
                None => self.people.push(Pad::new(seat)),
            }
        }
        Ok(())
    }

    pub fn pads(&mut self) -> impl Iterator<Item = &mut Pad> {
        self.people.iter_mut().chain(self.cpus.iter_mut().map(|(pad, ..)| pad))
    }

    pub fn inputs(&mut self, sim: &Sim) -> Inputs {
        self.cpus.iter_mut().for_each(|(pad, _, bot)| bot.play(sim.world(), pad));
        Pad::next_inputs(self.pads(), sim.world())
    }
}
