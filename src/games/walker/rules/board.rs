//! A compact picture of the world, for asking what is where. The rules check orders against it,
//! and the previews and the CPU play orders out on copies of it.

use smallvec::SmallVec;

use super::actions::{Deed, Effect};
use super::cast::Item;
use super::components::{Allowance, Cube, Merchant, Place, Purse, Stats, Team, Turn, Unit};
use super::grid::{Grid, MAX_TILES, Tile};
use super::orders::Plan;
use super::orders::Squad;
use crate::sim::World;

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
}

impl Piece {
    pub fn is_standing(&self) -> bool {
        self.stats.hp > 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub grid: &'static Grid,
    /// Whose turn it is.
    pub turn: Team,
    /// The units of that team whose commander does not have the turn.
    pub waiting: Squad,
    /// Indexed by unit number. Fallen units are included.
    pub pieces: SmallVec<[Piece; Squad::CAPACITY as usize]>,
    /// Indexed by [`super::cast::Trader`].
    pub merchants: [Option<(Tile, Merchant)>; 2],
    pub coins: [u16; 2],
    cells: [Cell; MAX_TILES],
}

impl Board {
    pub fn of(world: &World, grid: &'static Grid) -> Self {
        let mut cells = [Cell::default(); MAX_TILES];
        let (mut pieces, mut merchants, mut coins) = (SmallVec::new(), [None; 2], [0; 2]);
        for (&unit, &stats, &allowance, &Place(tile)) in
            &mut world.ecs.query::<(&Unit, &Stats, &Allowance, &Place)>()
        {
            pieces.push(Piece { unit, stats, allowance, tile });
            if stats.hp > 0 {
                cells[tile.index()].occupant = Occupant::Unit(unit.number);
            }
        }
        pieces.sort_unstable_by_key(|piece: &Piece| piece.unit.number);
        for (&merchant, &Place(tile)) in &mut world.ecs.query::<(&Merchant, &Place)>() {
            merchants[merchant.trader as usize] = Some((tile, merchant));
            cells[tile.index()].occupant = Occupant::Merchant;
        }
        for (_, Place(tile)) in &mut world.ecs.query::<(&Cube, &Place)>() {
            cells[tile.index()].has_cube = true;
        }
        for (&item, Place(tile)) in &mut world.ecs.query::<(&Item, &Place)>() {
            cells[tile.index()].item = Some(item);
        }
        for purse in &mut world.ecs.query::<&Purse>() {
            coins[purse.team as usize] = purse.coins;
        }
        Self {
            grid,
            turn: Turn::of(world).team,
            waiting: Squad::default(),
            pieces,
            merchants,
            coins,
            cells,
        }
    }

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

    pub fn takes_orders(&self, piece: &Piece) -> bool {
        piece.unit.team == self.turn && piece.is_standing() && !self.waiting.has(piece.unit.number)
    }

    /// The units that take orders now.
    pub fn movers(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| self.takes_orders(piece))
    }

    /// The board with a unit's tile left open, to ask about the places that it might go to.
    pub fn without(&self, number: u8) -> Self {
        let mut board = self.clone();
        board.cells[self.piece(number).tile.index()].occupant = Occupant::Nobody;
        board
    }

    /// Changes the board to what the world will be once the systems have carried out `plan`.
    pub fn apply_plan(&mut self, plan: &Plan) {
        match *plan {
            Plan::Walk(ref walks) => walks.iter().for_each(|it| self.walk(it.unit, &it.route)),
            Plan::Act { unit, deed } => self.act(unit, deed),
            Plan::Buy { unit, trader, ware } => {
                let piece = &mut self.pieces[usize::from(unit)];
                piece.stats.apply_item(ware, &mut piece.allowance);
                self.coins[piece.unit.team as usize] -= ware.price();
                if let Some((_, merchant)) = &mut self.merchants[trader as usize] {
                    merchant.sold[ware as usize] += 1;
                }
            }
        }
    }

    pub fn walk(&mut self, number: u8, route: &[Tile]) {
        let piece = &mut self.pieces[usize::from(number)];
        self.cells[piece.tile.index()].occupant = Occupant::Nobody;
        for &tile in route {
            piece.tile = tile;
            piece.allowance.steps = piece.allowance.steps.saturating_sub(1);
            match self.cells[tile.index()].item.take().map(Item::ware) {
                Some(Some(ware)) => piece.stats.apply_item(ware, &mut piece.allowance),
                Some(None) => self.coins[piece.unit.team as usize] += 1,
                None => {}
            }
        }
        self.cells[piece.tile.index()].occupant = Occupant::Unit(number);
    }

    pub fn act(&mut self, number: u8, deed: Deed) {
        self.pieces[usize::from(number)].allowance.has_action = false;
        let target = &mut self.cells[deed.target.index()];
        match deed.effect {
            Effect::Damage { unit, amount } => {
                let victim = &mut self.pieces[usize::from(unit)];
                victim.stats.hp -= amount;
                if !victim.is_standing() {
                    target.occupant = Occupant::Nobody;
                }
            }
            Effect::Heal { unit, amount } => self.pieces[usize::from(unit)].stats.hp += amount,
            Effect::Break => target.has_cube = false,
            Effect::Create => target.has_cube = true,
            Effect::Push { to } => {
                target.has_cube = false;
                self.cells[to.index()].has_cube = true;
            }
            Effect::Nothing => {}
        }
    }

    /// Passes the turn to the other team. The merchants' random moves are not predicted.
    pub fn pass_turn(&mut self) {
        (self.turn, self.waiting) = (self.turn.other(), Squad::default());
        for piece in &mut self.pieces {
            piece.allowance = Allowance::full(&piece.stats);
        }
    }
}
