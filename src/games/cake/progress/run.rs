//! The result of a win, and the stars that it earns.

use serde::{Deserialize, Serialize};

use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::{Cake, Mode};
use crate::sim::{Seat, Setup, Sim};

/// Between the names of two who play together.
pub(super) const AND: &str = " & ";

/// The most moves that earn three stars, and two.
fn star_limits(par: u32) -> [u32; 2] {
    [par, par.saturating_add((par / 5).max(2))]
}

pub fn stars(moves: u32, par: u32) -> u32 {
    1 + star_limits(par).into_iter().filter(|&limit| moves <= limit).count() as u32
}

/// A level won, or the sum of a player's wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The names of those who played together. Empty for the player alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team: String,
    pub moves: u32,
    pub par: u32,
    pub ticks: u32,
    pub is_hinted: bool,
}

impl Run {
    /// The winner's run in a match that is over.
    pub fn of(rules: &Cake, setup: &Setup, sim: &Sim) -> Self {
        let seat = sim.standing().winner.unwrap_or(Seat::First);
        let table = Table::of(sim.world(), rules.table_of(seat));
        let (moves, is_together) = (table.history.moves(), rules.mode == Mode::Together);
        let has_cpu = setup.players.iter().any(|player| player.cpu.is_some());
        let names = is_together
            .then(|| Vec::from_iter(setup.seats().map(|seat| setup.name(seat))).join(AND));
        Self {
            team: names.unwrap_or_default(),
            moves,
            par: rules.level.par.unwrap_or(moves),
            ticks: table.ticks,
            is_hinted: table.hints_taken > 0 || (has_cpu && is_together),
        }
    }

    pub fn over_par(&self) -> u32 {
        self.moves.saturating_sub(self.par)
    }

    /// Lower is better.
    pub(super) fn rank(&self) -> (u32, u32, bool) {
        (self.over_par(), self.ticks, self.is_hinted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_go_by_moves_against_par() {
        assert_eq!([20, 21, 24, 25].map(|moves| stars(moves, 20)), [3, 2, 2, 1]);
        assert_eq!([3, 5, 6].map(|moves| stars(moves, 3)), [3, 2, 1]);
    }
}
