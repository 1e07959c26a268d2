//! What a unit may do with its one action, and what would come of it.

use serde::{Deserialize, Serialize};

use super::board::{Board, Occupant, Piece};
use super::cast::Class;
use super::components::Team;
use super::grid::{Dir, Grid, Heading, Tile};
use super::orders::Refusal;
use super::reach::Reach;

/// How many steps away a wizard can create a cube.
pub const CREATE_STEPS: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// A wizard's beam, a rogue's arrow or a tank's blow.
    Attack(Dir),
    Push(Dir),
    Heal(Dir),
    Create(Tile),
}

impl Action {
    /// What a class does to the unit that it aims at.
    pub fn usual(class: Class, dir: Dir) -> Self {
        if class == Class::Healer { Self::Heal(dir) } else { Self::Attack(dir) }
    }

    pub fn dir(self) -> Option<Dir> {
        match self {
            Self::Attack(dir) | Self::Push(dir) | Self::Heal(dir) => Some(dir),
            Self::Create(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Damage {
        unit: u8,
        amount: u16,
    },
    Heal {
        unit: u8,
        amount: u16,
    },
    Break,
    /// A cube, or where enemies announce, a unit or a merchant too.
    Push {
        to: Tile,
    },
    Create,
    /// A shot that misses, or is blocked.
    Nothing,
    /// Damage to a merchant who must be protected.
    Raid {
        amount: u16,
    },
}

/// An action with its outcome. Combat has no dice, so this is the preview too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub action: Action,
    pub target: Tile,
    /// How many tiles a shot flies. It is 1 for any other action.
    pub distance: u8,
    pub effect: Effect,
}

/// The outcome of `action`, whether or not `actor` has an action left. `actor.tile` need not match
/// `board`, so that a caller can try other positions.
pub fn resolve(board: &Board, actor: &Piece, action: Action) -> Result<Deed, Refusal> {
    let deed = |target, effect| Ok(Deed { action, target, distance: 1, effect });
    let (class, is_announced) = (actor.unit.class, board.announces(actor));
    match (class, action) {
        (Class::Healer, Action::Heal(dir)) => {
            let beside = board.grid.step(actor.tile, dir).tile;
            let patient =
                board.piece_at(beside).filter(|it| is_announced || it.unit.team == actor.unit.team);
            let amount = |it: &Piece| it.stats.wounds().min(2 * actor.stats.attack);
            match patient.map(|it| (it.unit.number, amount(it))) {
                Some((unit, amount @ 1..)) => deed(beside, Effect::Heal { unit, amount }),
                _ if is_announced => deed(beside, Effect::Nothing),
                Some(_) => Err(Refusal::Unhurt),
                None => Err(Refusal::NoAlly),
            }
        }
        (Class::Healer, _) => Err(Refusal::WrongClass),
        (_, Action::Attack(dir)) => {
            let shot = Shot::leaving(board, actor.tile, dir).fly(board, class, |_| {});
            let attack = shot.impact(board, actor, dir);
            let is_idle_swing = class == Class::Tank && attack.effect == Effect::Nothing;
            if is_idle_swing && !is_announced { Err(Refusal::NoEnemy) } else { Ok(attack) }
        }
        (Class::Tank, Action::Push(dir)) => {
            let load = board.grid.step(actor.tile, dir);
            let (cell, to) = (board.cell(load.tile), board.grid.step(load.tile, load.dir).tile);
            match (cell.has_cube, cell.is_vacant()) {
                (true, true) => {}
                (false, false) if board.script.announces => {}
                _ => return Err(Refusal::NoEmptyCube),
            }
            if !board.cell(to).is_free() {
                return Err(Refusal::NoRoomBehind);
            }
            deed(load.tile, Effect::Push { to })
        }
        (Class::Wizard, Action::Create(tile)) if creation_sites(board, actor).contains(&tile) => {
            deed(tile, Effect::Create)
        }
        (Class::Wizard, Action::Create(_)) => Err(Refusal::NoSite),
        _ => Err(Refusal::WrongClass),
    }
}

pub fn creation_sites(board: &Board, wizard: &Piece) -> Vec<Tile> {
    let near = Reach::within(board, wizard, CREATE_STEPS);
    near.tiles()[1..].iter().copied().filter(|&tile| board.cell(tile).is_free()).collect()
}

/// An attack on its way along a row. A turn follows it to its end at once, and real time a tile at
/// a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub at: Heading,
    pub distance: u8,
    /// It comes from the top of a cube, and passes over others.
    pub is_high: bool,
}

impl Shot {
    pub fn leaving(board: &Board, from: Tile, dir: Dir) -> Self {
        Self { at: board.grid.step(from, dir), distance: 1, is_high: board.cell(from).has_cube }
    }

    #[inline]
    pub fn is_stopped(&self, board: &Board) -> bool {
        !board.cell(self.at.tile).admits(self.is_high)
    }

    /// One tile on. `None` at the end of its reach.
    #[inline]
    pub fn onward(self, grid: &Grid, class: Class) -> Option<Self> {
        (self.distance < class.attack_reach()).then(|| Self {
            at: grid.step(self.at.tile, self.at.dir),
            distance: self.distance + 1,
            ..self
        })
    }

    /// Where it ends if nothing moves. `pass` gets each tile on the way.
    pub fn fly(mut self, board: &Board, class: Class, mut pass: impl FnMut(Tile)) -> Self {
        loop {
            pass(self.at.tile);
            match self.onward(board.grid, class).filter(|_| !self.is_stopped(board)) {
                Some(next) => self = next,
                None => return self,
            }
        }
    }

    /// What it does on the tile that it has got to. `dir` is how it was aimed.
    pub fn impact(self, board: &Board, actor: &Piece, dir: Dir) -> Deed {
        let (target, attack) = (self.at.tile, actor.stats.attack);
        let effect = match board.cell(target).occupant {
            Occupant::Unit(unit) => {
                let hit = board.piece(unit);
                let is_spared = hit.unit.team == actor.unit.team
                    && (!board.announces(actor) || hit.unit == actor.unit);
                let amount = attack.min(board.max_damage(hit));
                if is_spared { Effect::Nothing } else { Effect::Damage { unit, amount } }
            }
            Occupant::Merchant if actor.unit.team == Team::Red && board.ward() == Some(target) => {
                Effect::Raid { amount: attack.min(board.mission.merchant_hp) }
            }
            Occupant::Nobody if actor.unit.class.breaks_cubes() && board.cell(target).has_cube => {
                Effect::Break
            }
            _ => Effect::Nothing,
        };
        Deed { action: Action::Attack(dir), target, distance: self.distance, effect }
    }
}
