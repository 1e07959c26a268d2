//! What a unit may do with its one action, and what would come of it.

use serde::{Deserialize, Serialize};

use super::board::{Board, Piece};
use super::cast::Class;
use super::components::{Allowance, Team};
use super::grid::{Dir, MAX_TILES, Tile};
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
    Push {
        to: Tile,
    },
    Create,
    /// A shot that misses, or is blocked.
    Nothing,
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
    let beside = |dir| board.grid.step(actor.tile, dir);
    let deed = |target, effect| Ok(Deed { action, target, distance: 1, effect });
    match (actor.unit.class, action) {
        (Class::Wizard | Class::Rogue | Class::Tank, Action::Attack(dir)) => {
            let attack = attack(board, actor, dir);
            let is_idle_swing = actor.unit.class == Class::Tank && attack.effect == Effect::Nothing;
            if is_idle_swing { Err(Refusal::NoEnemy) } else { Ok(attack) }
        }
        (Class::Tank, Action::Push(dir)) => {
            let cube = beside(dir);
            let (cell, to) = (board.cell(cube.tile), board.grid.step(cube.tile, cube.dir).tile);
            if !cell.has_cube || !cell.is_vacant() {
                return Err(Refusal::NoEmptyCube);
            }
            if !board.cell(to).is_free() {
                return Err(Refusal::NoRoomForCube);
            }
            deed(cube.tile, Effect::Push { to })
        }
        (Class::Healer, Action::Heal(dir)) => {
            let ally = board.piece_at(beside(dir).tile);
            let ally = ally.filter(|it| it.unit.team == actor.unit.team).ok_or(Refusal::NoAlly)?;
            match ally.stats.wounds().min(2 * actor.stats.attack) {
                0 => Err(Refusal::Unhurt),
                amount => deed(ally.tile, Effect::Heal { unit: ally.unit.number, amount }),
            }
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

/// Follows an attack along its row, and returns its last tile and how far that is.
fn fly(
    board: &Board,
    class: Class,
    from: Tile,
    dir: Dir,
    mut pass: impl FnMut(Tile),
) -> (Tile, u8) {
    let clears_cubes = board.cell(from).has_cube;
    let (mut at, mut distance) = (board.grid.step(from, dir), 1);
    loop {
        pass(at.tile);
        if distance >= class.attack_reach() || !board.cell(at.tile).admits(clears_cubes) {
            return (at.tile, distance);
        }
        (at, distance) = (board.grid.step(at.tile, at.dir), distance + 1);
    }
}

fn attack(board: &Board, actor: &Piece, dir: Dir) -> Deed {
    let (target, distance) = fly(board, actor.unit.class, actor.tile, dir, |_| {});
    let effect = match board.piece_at(target) {
        Some(hit) if hit.unit.team != actor.unit.team => {
            Effect::Damage { unit: hit.unit.number, amount: actor.stats.attack.min(hit.stats.hp) }
        }
        None if actor.unit.class == Class::Wizard && board.cell(target).has_cube => Effect::Break,
        _ => Effect::Nothing,
    };
    Deed { action: Action::Attack(dir), target, distance, effect }
}

/// Calls `found` with each tile from which `actor` would have a clear line to `target`, and the
/// direction to aim in. It looks outward from the target, which is far cheaper than trying every
/// tile in range.
pub fn lines_to(board: &Board, actor: &Piece, target: Tile, mut found: impl FnMut(Tile, Dir)) {
    let (length, climbs) = (actor.unit.class.attack_reach().max(1), actor.unit.class.climbs());
    for dir in Dir::ALL {
        let (mut at, mut is_behind_cube) = (board.grid.step(target, dir), false);
        for _ in 0..length {
            let cell = board.cell(at.tile);
            if !cell.admits(climbs) && at.tile != actor.tile {
                break;
            }
            is_behind_cube |= cell.has_cube;
            if cell.has_cube || !is_behind_cube {
                found(at.tile, at.dir.reversed());
            }
            at = board.grid.step(at.tile, at.dir);
        }
    }
}

/// The tile in `reach` with a line to `target` that `price` finds cheapest, and the action there.
pub fn stance(
    board: &Board,
    piece: &Piece,
    reach: &Reach,
    target: Tile,
    price: impl Fn(Tile, u16) -> i32,
) -> Option<(Tile, Action)> {
    let aim = if piece.unit.class == Class::Healer { Action::Heal } else { Action::Attack };
    let mut best = None;
    lines_to(board, piece, target, |from, dir| {
        let Some(price) = reach.cost(from).map(|steps| price(from, steps)) else { return };
        if best.is_none_or(|(lowest, _, _)| price < lowest) {
            best = Some((price, from, dir));
        }
    });
    best.map(|(_, from, dir)| (from, aim(dir)))
}

/// For each tile, the total attack of the units of `team` that could walk and then hit it in their
/// next turn, on the board as it is now. `only` narrows it to one unit.
pub fn threats(board: &Board, team: Team, only: Option<u8>) -> [u16; MAX_TILES] {
    let mut damage = [0_u16; MAX_TILES];
    let attackers = board.team(team).filter(|piece| {
        piece.unit.class.attack_reach() > 0 && only.is_none_or(|only| only == piece.unit.number)
    });
    for piece in attackers {
        let rested = Piece { allowance: Allowance::full(&piece.stats), ..*piece };
        let (reach, board) = (Reach::of(board, &rested), board.without(piece.unit.number));
        let mut is_hit = [false; MAX_TILES];
        for &from in reach.tiles() {
            for dir in Dir::ALL {
                fly(&board, piece.unit.class, from, dir, |tile| is_hit[tile.index()] = true);
            }
        }
        for (damage, _) in damage.iter_mut().zip(is_hit).filter(|(_, is_hit)| *is_hit) {
            *damage = damage.saturating_add(piece.stats.attack);
        }
    }
    damage
}
