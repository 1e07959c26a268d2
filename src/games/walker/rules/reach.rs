//! The one breadth-first search. Ranges, routes, group orders and the CPU all come from it.

use super::board::{Board, Cell, Occupant, Piece};
use super::grid::{MAX_TILES, Tile};

/// As a limit on steps: more than any route on the largest cube takes.
pub const ANY_DISTANCE: u16 = MAX_TILES as u16;
const UNREACHED: u16 = u16::MAX;

pub struct Reach {
    costs: [u16; MAX_TILES],
    came_from: [Tile; MAX_TILES],
    /// The search's queue, which ends up holding every tile found.
    found: [Tile; MAX_TILES],
    count: usize,
}

impl Reach {
    pub fn search(board: &Board, start: Tile, limit: u16, is_open: impl Fn(Cell) -> bool) -> Self {
        let (mut costs, mut came_from) = ([UNREACHED; MAX_TILES], [start; MAX_TILES]);
        let (mut found, mut count, mut next) = ([start; MAX_TILES], 1, 0);
        costs[start.index()] = 0;
        while next < count && costs[found[next].index()] < limit {
            let here = found[next];
            next += 1;
            for step in board.grid.around(here) {
                let index = step.tile.index();
                if costs[index] == UNREACHED && is_open(board.cell(step.tile)) {
                    (costs[index], came_from[index]) = (costs[here.index()] + 1, here);
                    found[count] = step.tile;
                    count += 1;
                }
            }
        }
        Self { costs, came_from, found, count }
    }

    /// Where a unit could walk in `steps`.
    pub fn within(board: &Board, piece: &Piece, steps: u16) -> Self {
        let climbs = piece.unit.class.climbs();
        Self::search(board, piece.tile, steps, |cell| cell.admits(climbs))
    }

    /// How far each tile is from `goal`, once the units in the way have moved on.
    pub fn past_units(board: &Board, goal: Tile, climbs: bool) -> Self {
        Self::search(board, goal, ANY_DISTANCE, |cell| {
            cell.occupant != Occupant::Merchant && (climbs || !cell.has_cube)
        })
    }

    /// Where a unit can walk with the steps that it has left.
    pub fn of(board: &Board, piece: &Piece) -> Self {
        Self::within(board, piece, piece.allowance.steps.into())
    }

    #[inline]
    pub fn cost(&self, tile: Tile) -> Option<u16> {
        let cost = self.costs[tile.index()];
        if cost == UNREACHED { None } else { Some(cost) }
    }

    /// Nearest first, beginning with the start.
    pub fn tiles(&self) -> &[Tile] {
        &self.found[..self.count]
    }

    /// The tile found here that is nearest to where `distances` start, and how far it is from there.
    pub fn nearest_to(&self, distances: &Self) -> Option<(Tile, u16)> {
        let tiles = self.tiles().iter().filter_map(|&tile| Some((tile, distances.cost(tile)?)));
        tiles.min_by_key(|(_, gap)| *gap)
    }

    /// The tiles to enter on a shortest way to `goal`. There are none if it was not reached.
    pub fn route(&self, goal: Tile) -> Vec<Tile> {
        let mut route = vec![goal; self.cost(goal).unwrap_or(0).into()];
        for step in (1..route.len()).rev() {
            route[step - 1] = self.came_from[route[step].index()];
        }
        route
    }
}
