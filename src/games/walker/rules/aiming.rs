//! From where a target can be hit, and which tiles a team could hit.

use super::actions::{Action, Shot};
use super::board::{Board, Piece};
use super::components::{Allowance, Team};
use super::grid::{Dir, MAX_TILES, Tile};
use super::reach::Reach;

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
    let mut best = None;
    lines_to(board, piece, target, |from, dir| {
        let Some(price) = reach.cost(from).map(|steps| price(from, steps)) else { return };
        if best.is_none_or(|(lowest, _, _)| price < lowest) {
            best = Some((price, from, dir));
        }
    });
    best.map(|(_, from, dir)| (from, Action::usual(piece.unit.class, dir)))
}

/// For each tile, the total attack of the units of `team` that could walk and then hit it in their
/// next turn, on the board as it is now. `only` narrows it to one unit.
pub fn threats(board: &Board, team: Team, only: Option<u8>) -> [u16; MAX_TILES] {
    let mut damage = [0_u16; MAX_TILES];
    let attackers = board.team_or_only(team, only).filter(|it| it.unit.class.attack_reach() > 0);
    for piece in attackers {
        let rested = Piece { allowance: Allowance::full(&piece.stats), ..*piece };
        let (reach, board) = (Reach::of(board, &rested), board.without(piece.unit.number));
        let mut is_hit = [false; MAX_TILES];
        for &from in reach.tiles() {
            for dir in Dir::ALL {
                let shot = Shot::leaving(&board, from, dir);
                shot.fly(&board, piece.unit.class, |tile| is_hit[tile.index()] = true);
            }
        }
        for (damage, _) in damage.iter_mut().zip(is_hit).filter(|(_, is_hit)| *is_hit) {
            *damage = damage.saturating_add(piece.stats.attack);
        }
    }
    damage
}
