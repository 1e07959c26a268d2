//! The battle at one moment, as a value that is cheap to copy. Every rule reads and changes a
//! board. The systems load one from the world and store it again, and previews and the CPU play on
//! copies, so all three obey the same code.

mod changes;
mod storage;

use std::sync::Arc;

use smallvec::SmallVec;

use super::announcements::Aim;
use super::cast::Item;
use super::components::{Allowance, Merchant, Stats, Team, Unit};
use super::grid::{Grid, MAX_TILES, Tile};
use super::mission::{Mission, Script};
use super::orders::{Refusal, Squad};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occupant {
    #[default]
    Nobody,
    Unit(u8),
    Merchant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub occupant: Occupant,
    pub has_cube: bool,
    pub item: Option<Item>,
}

impl Cell {
    #[inline]
    pub fn is_vacant(self) -> bool {
        matches!(self.occupant, Occupant::Nobody)
    }

    #[inline]
    pub fn admits(self, climbs: bool) -> bool {
        self.is_vacant() && (climbs || !self.has_cube)
    }

    /// Whether nothing at all is on it.
    pub fn is_free(self) -> bool {
        self == Self::default()
    }
}

/// A unit's components, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub unit: Unit,
    pub stats: Stats,
    pub allowance: Allowance,
    pub tile: Tile,
    pub aim: Aim,
}

impl Piece {
    pub fn is_standing(&self) -> bool {
        self.stats.hp > 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub grid: &'static Grid,
    pub script: Arc<Script>,
    /// Whose turn it is. In real time, whose orders are being checked.
    pub turn: Team,
    pub round: u16,
    /// The units of that team that take their orders from a partner.
    pub waiting: Squad,
    /// Indexed by unit number. Fallen units are included.
    pub pieces: SmallVec<[Piece; Squad::CAPACITY as usize]>,
    /// Indexed by [`super::cast::Trader`].
    pub merchants: [Option<(Tile, Merchant)>; 2],
    pub coins: [u16; 2],
    pub mission: Mission,
    cells: [Cell; MAX_TILES],
}

impl Board {
    #[inline]
    pub fn cell(&self, tile: Tile) -> Cell {
        self.cells[tile.index()]
    }

    #[inline]
    pub fn piece(&self, number: u8) -> &Piece {
        &self.pieces[usize::from(number)]
    }

    pub fn piece_at(&self, tile: Tile) -> Option<&Piece> {
        match self.cell(tile).occupant {
            Occupant::Unit(number) => Some(self.piece(number)),
            _ => None,
        }
    }

    pub fn merchant_at(&self, tile: Tile) -> Option<Merchant> {
        self.merchants.iter().flatten().find(|(at, _)| *at == tile).map(|(_, merchant)| *merchant)
    }

    /// A team's units that have not fallen.
    pub fn team(&self, team: Team) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.unit.team == team && piece.is_standing())
    }

    /// The same, narrowed to one unit if `only` names one.
    pub fn team_or_only(&self, team: Team, only: Option<u8>) -> impl Iterator<Item = &Piece> {
        self.team(team).filter(move |piece| only.is_none_or(|only| only == piece.unit.number))
    }

    pub fn takes_orders(&self, piece: &Piece) -> bool {
        piece.unit.team == self.turn && piece.is_standing() && !self.waiting.has(piece.unit.number)
    }

    /// The units that take orders now.
    pub fn movers(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| self.takes_orders(piece))
    }

    /// The unit that an order names, if it takes orders now. `number` may come from a peer.
    pub fn ordered_unit(&self, number: u8) -> Result<&Piece, Refusal> {
        self.movers().find(|piece| piece.unit.number == number).ok_or(Refusal::NotYours)
    }

    /// The board with a unit's tile left open, to ask about the places that it might go to.
    pub fn without(&self, number: u8) -> Self {
        let mut board = self.clone();
        board.lift(number);
        board
    }

    /// Leaves a unit's tile open.
    pub fn lift(&mut self, number: u8) {
        let cell = &mut self.cells[self.pieces[usize::from(number)].tile.index()];
        if cell.occupant == Occupant::Unit(number) {
            cell.occupant = Occupant::Nobody;
        }
    }

    /// Whether the unit's attacks are announced, and then hit friend or foe.
    pub fn announces(&self, piece: &Piece) -> bool {
        self.script.announces && piece.unit.team == Team::Red
    }
}
