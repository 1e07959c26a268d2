//! What a level asks of blue, and how each goal stands.

use super::board::Board;
use super::components::Team;
use super::grid::{Face, Tile};

/// The main goal and two side goals, each worth a medal.
pub const MAX_GOALS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One enemy, or all.
    Defeat(Option<u8>),
    /// One of blue's units, or the merchant.
    Protect(Option<u8>),
    Survive,
    /// With one unit, or any.
    Reach(Tile, Option<u8>),
    /// Outnumber red on a face, at the end of this many rounds.
    Hold(Face, u8),
    /// Carry the book to this tile.
    Fetch(Tile),
    /// Stop this many reinforcements.
    Block(u8),
    Knockouts(u8),
    /// Have this many announced attacks hit an enemy.
    Redirect(u8),
    Coins(u8),
    NoLosses,
    /// The merchant takes no damage.
    Unhurt,
    /// Meet the main goal in time.
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub kind: Kind,
    /// The last round in which it can be met, or to whose end it must be kept.
    pub rounds: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Met,
    Failed,
}

impl Kind {
    /// Whether it is something to keep, and not something to get done.
    pub fn is_lasting(self) -> bool {
        matches!(self, Self::Protect(_) | Self::Survive | Self::NoLosses | Self::Unhurt | Self::Win)
    }
}

impl Board {
    /// For a goal that counts something: how many there are, and how many are needed.
    pub fn tally(&self, index: usize) -> Option<(u8, u8)> {
        let mission = &self.mission;
        match self.script.goals[index].kind {
            Kind::Hold(_, count) => Some((mission.rounds_held[index], count)),
            Kind::Block(count) => Some((mission.blocked, count)),
            Kind::Knockouts(count) => Some((mission.knockouts, count)),
            Kind::Redirect(count) => Some((mission.redirects, count)),
            Kind::Coins(count) => Some((mission.coins, count)),
            _ => None,
        }
    }

    /// Whether no enemy is left, or still to come.
    fn is_cleared(&self) -> bool {
        self.team(Team::Red).next().is_none() && self.reinforcements().next().is_none()
    }

    fn is_out(&self, unit: u8) -> bool {
        !self.piece(unit).is_standing() && self.reinforcements().all(|it| it.unit != unit)
    }

    /// Whether its condition holds right now. [`Board::status`] also remembers earlier moments.
    fn is_achieved(&self, index: usize) -> bool {
        let stands_on = |tile, unit| self.team_or_only(Team::Blue, unit).any(|it| it.tile == tile);
        match self.script.goals[index].kind {
            Kind::Defeat(unit) => unit.map_or_else(|| self.is_cleared(), |it| self.is_out(it)),
            Kind::Reach(tile, unit) => stands_on(tile, unit),
            Kind::Fetch(home) => self.mission.carrier.is_some_and(|it| stands_on(home, Some(it))),
            _ => self.tally(index).is_some_and(|(count, needed)| count >= needed),
        }
    }

    fn is_lost(&self, index: usize) -> bool {
        let Goal { kind, rounds } = self.script.goals[index];
        let is_late = rounds.is_some_and(|last| self.mission.rounds_over >= last);
        match kind {
            Kind::Win => rounds.is_some_and(|last| self.round > last),
            Kind::Protect(Some(unit)) => self.is_out(unit),
            Kind::Protect(None) => self.ward().is_none(),
            Kind::Survive => self.team(Team::Blue).next().is_none(),
            Kind::NoLosses => {
                self.pieces.iter().any(|it| it.unit.team == Team::Blue && !it.is_standing())
            }
            Kind::Unhurt => Some(self.mission.merchant_hp) != self.script.merchant_hp,
            _ if is_late => true,
            Kind::Reach(_, Some(unit)) => self.is_out(unit),
            Kind::Block(count) => {
                usize::from(self.mission.blocked) + self.reinforcements().count()
                    < usize::from(count)
            }
            Kind::Hold(_, count) => rounds.is_some_and(|last| {
                let left = last - self.mission.rounds_over;
                u16::from(self.mission.rounds_held[index]) + left < u16::from(count)
            }),
            _ => false,
        }
    }

    /// While the battle goes on.
    pub fn status(&self, index: usize) -> Status {
        match self.mission.is_met[index] {
            true => Status::Met,
            false if self.is_lost(index) => Status::Failed,
            false if self.is_achieved(index) => Status::Met,
            false => Status::Open,
        }
    }

    /// Blue also wins any level by clearing the cube.
    pub fn winner(&self) -> Option<Team> {
        match self.status(0) {
            _ if self.team(Team::Blue).next().is_none() => Some(Team::Red),
            Status::Failed => Some(Team::Red),
            Status::Met => Some(Team::Blue),
            Status::Open => self.is_cleared().then_some(Team::Blue),
        }
    }

    /// The goals that a win for blue would now be worth.
    pub fn medals(&self) -> [bool; MAX_GOALS] {
        std::array::from_fn(|index| {
            self.script.goals.get(index).is_some_and(|goal| match self.status(index) {
                Status::Met => true,
                Status::Open => index == 0 || goal.kind.is_lasting(),
                Status::Failed => false,
            })
        })
    }
}
