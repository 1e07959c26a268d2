//! A level's script (goals, reinforcements and boss), and the counters that its goals are judged by.

use serde::{Deserialize, Serialize};

use super::actions::{Deed, Effect};
use super::board::{Board, Occupant, Piece};
use super::cast::{Item, Trader};
use super::components::{Team, Unit};
use super::goals::{Goal, Kind, MAX_GOALS, Status};
use super::grid::{Face, Tile};

/// What it costs to stand on a reinforcement's tile.
pub const BLOCKING_DAMAGE: u16 = 10;

/// What the level file asks for. It never changes in a battle, and [`Mission`] holds what does.
#[derive(Debug, PartialEq, Eq)]
pub struct Script {
    pub announces: bool,
    /// The main goal first.
    pub goals: Vec<Goal>,
    /// What the merchant starts with, if red can hurt him.
    pub merchant_hp: Option<u16>,
    pub book: Option<Tile>,
    pub reinforcements: Vec<Reinforcement>,
    pub boss: Option<Boss>,
    /// False for a plain battle, which keeps no [`Mission`] in the world.
    pub has_mission: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reinforcement {
    pub unit: u8,
    /// It comes at the end of this round.
    pub round: u16,
}

/// It loses an equal share of its health at each place, and then flies to the next.
#[derive(Debug, PartialEq, Eq)]
pub struct Boss {
    pub unit: u8,
    pub lairs: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mission {
    pub rounds_over: u16,
    /// A goal that has been met stays so.
    pub is_met: [bool; MAX_GOALS],
    pub rounds_held: [u8; MAX_GOALS],
    pub merchant_hp: u16,
    /// Where the book lies, unless a unit carries it.
    pub book: Option<Tile>,
    pub carrier: Option<u8>,
    /// How many lairs the boss has flown to.
    pub flights: u8,
    pub blocked: u8,
    pub knockouts: u8,
    pub redirects: u8,
    pub coins: u8,
}

impl Script {
    pub fn first_team(&self) -> Team {
        if self.announces { Team::Red } else { Team::Blue }
    }

    pub fn opening(&self) -> Mission {
        Mission {
            merchant_hp: self.merchant_hp.unwrap_or(0),
            book: self.book,
            ..Mission::default()
        }
    }
}

fn count(counter: &mut u8, does_count: bool) {
    *counter = counter.saturating_add(does_count.into());
}

impl Board {
    /// The tile of the merchant who must be protected.
    pub fn ward(&self) -> Option<Tile> {
        self.script.merchant_hp.and(self.merchants[Trader::Merchant as usize]).map(|it| it.0)
    }

    /// Those that are still to come. Each waits as a fallen unit on its tile.
    pub fn reinforcements(&self) -> impl Iterator<Item = &Reinforcement> {
        self.script.reinforcements.iter().filter(|it| it.round > self.mission.rounds_over)
    }

    /// The most damage that a unit can take now. A boss keeps the shares for its later lairs.
    pub fn max_damage(&self, piece: &Piece) -> u16 {
        let boss = self.script.boss.as_ref().filter(|boss| boss.unit == piece.unit.number);
        let kept = boss.map_or(0, |Boss { lairs, .. }| {
            let ahead = (lairs.len() as u32).saturating_sub(self.mission.flights.into());
            (u32::from(piece.stats.max_hp) * ahead).div_ceil(lairs.len() as u32 + 1) as u16
        });
        piece.stats.hp.saturating_sub(kept)
    }

    /// The lair that the boss will fly to when this round ends.
    pub fn flight(&self) -> Option<(u8, Tile)> {
        let Boss { unit, lairs } = self.script.boss.as_ref()?;
        let is_driven = self.piece(*unit).is_standing() && self.max_damage(self.piece(*unit)) == 0;
        lairs
            .get(usize::from(self.mission.flights))
            .filter(|_| is_driven)
            .map(|&lair| (*unit, lair))
    }

    /// How many more of blue's units stand on a face than of red's.
    pub fn lead_on(&self, face: Face) -> i32 {
        let [blue, red] = Team::ALL
            .map(|team| self.team(team).filter(|it| self.grid.face(it.tile) == face).count());
        blue as i32 - red as i32
    }

    pub(super) fn track_step(&mut self, number: u8, item: Option<Item>) {
        if self.script.has_mission && self.piece(number).unit.team == Team::Blue {
            count(&mut self.mission.coins, item == Some(Item::Coin));
            self.update_goals();
        }
    }

    pub(super) fn track_deed(&mut self, actor: u8, deed: Deed) {
        if !self.script.has_mission {
            return;
        }
        if let Effect::Damage { unit, .. } = deed.effect {
            let is_red = |number| self.piece(number).unit.team == Team::Red;
            let (is_redirect, is_knockout) =
                (is_red(unit) && is_red(actor), is_red(unit) && !self.piece(unit).is_standing());
            count(&mut self.mission.redirects, is_redirect);
            count(&mut self.mission.knockouts, is_knockout);
        }
        self.update_goals();
    }

    /// Follows the book, and marks the goals that are met.
    fn update_goals(&mut self) {
        if let Some(fallen) = self.mission.carrier.filter(|&it| !self.piece(it).is_standing()) {
            (self.mission.book, self.mission.carrier) = (Some(self.piece(fallen).tile), None);
        }
        let finder = self.mission.book.and_then(|tile| self.piece_at(tile)).map(|it| it.unit);
        if let Some(finder) = finder.filter(|it| it.team == Team::Blue) {
            (self.mission.book, self.mission.carrier) = (None, Some(finder.number));
        }
        for index in 0..self.script.goals.len() {
            self.mission.is_met[index] = self.status(index) == Status::Met;
        }
    }

    /// The round number does not advance once the battle is decided.
    pub(super) fn end_round(&mut self) {
        if self.script.has_mission && self.winner().is_none() {
            self.bring_reinforcements();
            if let Some((boss, lair)) = self.flight() {
                self.set_down(boss, lair);
                self.mission.flights += 1;
            }
            self.count_round();
        }
        self.round += u16::from(self.winner().is_none());
    }

    fn bring_reinforcements(&mut self) {
        let script = self.script.clone();
        for &Reinforcement { unit, round } in &script.reinforcements {
            let tile = self.piece(unit).tile;
            match self.cell(tile).occupant {
                _ if round != self.round => {}
                Occupant::Unit(blocker) => {
                    let amount = BLOCKING_DAMAGE.min(self.max_damage(self.piece(blocker)));
                    self.hurt(blocker, amount);
                    let Piece { unit: Unit { team, .. }, stats, .. } = *self.piece(blocker);
                    count(&mut self.mission.knockouts, team == Team::Red && stats.hp == 0);
                    count(&mut self.mission.blocked, true);
                }
                _ => self.revive(unit, tile),
            }
        }
    }

    /// Updates the goals before `rounds_over`, so that one met as its last round ends is not late.
    fn count_round(&mut self) {
        let script = self.script.clone();
        for (index, goal) in script.goals.iter().enumerate() {
            let is_open = self.status(index) == Status::Open;
            match goal.kind {
                Kind::Hold(face, _) => {
                    let is_held = is_open && self.lead_on(face) > 0;
                    count(&mut self.mission.rounds_held[index], is_held);
                }
                Kind::Win => {}
                kind => {
                    let is_kept = is_open && kind.is_lasting() && goal.rounds == Some(self.round);
                    self.mission.is_met[index] |= is_kept;
                }
            }
        }
        self.update_goals();
        self.mission.rounds_over = self.round;
    }
}
