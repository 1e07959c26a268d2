//! One person's selection in real time, and the orders that a tap or a key comes to.

use crate::games::walker::rules::actions::{self, Action};
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Ware};
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::games::walker::rules::orders::{self, Order, Refusal, Squad};

/// Unit numbers. The first that stands leads: keys steer it, and the camera follows it. A unit that
/// falls stays selected for when it returns.
#[derive(Default)]
pub struct Selection(pub Vec<u8>);

impl Selection {
    pub fn standing<'b>(&self, board: &'b Board) -> impl Iterator<Item = &'b Piece> + Clone {
        self.0.iter().map(|&unit| board.piece(unit)).filter(|piece| board.takes_orders(piece))
    }

    pub fn lead<'b>(&self, board: &'b Board) -> Option<&'b Piece> {
        self.standing(board).next()
    }

    /// With nobody left to take an order, it moves on to someone who can.
    pub fn keep_up(&mut self, board: &Board) {
        if self.lead(board).is_none() && board.movers().next().is_some() {
            self.select_next(board);
        }
    }

    pub fn select_next(&mut self, board: &Board) {
        let now = self.0.first().copied();
        let next = board.movers().find(|it| Some(it.unit.number) > now).or(board.movers().next());
        self.0 = Vec::from_iter(next.map(|it| it.unit.number));
    }

    /// Selects one unit, or with `is_adding` puts it in or takes it out.
    pub fn pick(&mut self, unit: u8, is_adding: bool) {
        match self.0.iter().position(|&other| other == unit) {
            _ if !is_adding => self.0 = vec![unit],
            None => self.0.push(unit),
            Some(index) => _ = self.0.remove(index),
        }
    }

    /// Selects the whole team, or goes back to its lead.
    pub fn toggle_all(&mut self, board: &Board) {
        let lead = self.lead(board).map(|it| it.unit.number);
        let own = board
            .pieces
            .iter()
            .map(|it| it.unit)
            .filter(|it| it.team == board.turn && !board.waiting.has(it.number));
        let others = own.map(|it| it.number).filter(|&it| Some(it) != lead && self.0.len() == 1);
        self.0 = lead.into_iter().chain(others).collect();
    }

    fn squad(&self, board: &Board) -> Squad {
        Squad::of(self.standing(board).map(|it| it.unit.number))
    }

    fn chase(&self, board: &Board, target: &Piece) -> Order {
        Order::Chase { squad: self.squad(board), target: target.unit.number }
    }

    /// What a tap on a tile means. `None` on a unit of one's own, which is then to be selected.
    pub fn for_tile(&self, board: &Board, tile: Tile) -> Option<Order> {
        let (lead, is_alone) = (self.lead(board)?, self.standing(board).count() == 1);
        let heals = |it: &Piece| {
            is_alone && lead.unit.class == Class::Healer && it != lead && it.stats.wounds() > 0
        };
        let worker =
            self.standing(board).find(|it| matches!(it.unit.class, Class::Wizard | Class::Tank));
        match (board.piece_at(tile), worker) {
            (Some(own), _) if board.takes_orders(own) && !heals(own) => None,
            (Some(other), _) => Some(self.chase(board, other)),
            (None, Some(worker)) if board.cell(tile).has_cube && is_alone => {
                Some(Order::Clear { unit: worker.unit.number, cube: tile })
            }
            _ => Some(Order::Group { squad: self.squad(board), to: tile }),
        }
    }

    /// The lead steps, or attacks who is in its way, and the others follow it.
    pub fn for_step(&self, board: &Board, dir: Dir) -> [Option<Order>; 2] {
        let Some(lead) = self.lead(board) else { return [None; 2] };
        let (unit, to) = (lead.unit.number, board.grid.step(lead.tile, dir).tile);
        let step = match board.piece_at(to) {
            Some(other) if other.unit.team != lead.unit.team => Some(self.chase(board, other)),
            _ => {
                board.cell(to).admits(lead.unit.class.climbs()).then_some(Order::Move { unit, to })
            }
        };
        let squad = Squad::of(self.standing(board).skip(1).map(|it| it.unit.number));
        let follows = matches!(step, Some(Order::Move { .. })) && squad != Squad::default();
        [step, follows.then_some(Order::Chase { squad, target: unit })]
    }

    /// The nearest enemy, or for a healer alone the friend who is most hurt.
    pub fn for_attack(&self, board: &Board) -> Option<Order> {
        let lead = self.lead(board)?;
        let target = match self.standing(board).all(|it| it.unit.class == Class::Healer) {
            true => {
                board.team(board.turn).filter(|it| *it != lead).max_by_key(|it| it.stats.wounds())
            }
            false => {
                board.team(board.turn.other()).min_by_key(|it| board.grid.gap(it.tile, lead.tile))
            }
        };
        target.map(|target| self.chase(board, target))
    }

    /// By a selected wizard who is near enough. `is_ready` says whose cooldown is over.
    pub fn for_cube(
        &self,
        board: &Board,
        tile: Tile,
        is_ready: impl Fn(u8) -> bool,
    ) -> Result<Order, Refusal> {
        let action = Action::Create(tile);
        let able = self.standing(board).filter(|it| actions::resolve(board, it, action).is_ok());
        let unit = able.map(|it| it.unit.number).min_by_key(|&unit| !is_ready(unit));
        Ok(Order::Act { unit: unit.ok_or(Refusal::NoSite)?, action })
    }

    /// What the lead does to the tile ahead: it makes a cube there, or breaks or pushes one.
    pub fn for_work(&self, board: &Board, dir: Dir) -> Option<Order> {
        let lead = self.lead(board)?;
        let (unit, ahead) = (lead.unit.number, board.grid.step(lead.tile, dir).tile);
        Some(match lead.unit.class {
            Class::Tank => Order::Act { unit, action: Action::Push(dir) },
            _ if board.cell(ahead).has_cube => Order::Clear { unit, cube: ahead },
            _ => Order::Act { unit, action: Action::Create(ahead) },
        })
    }

    /// The first of them who is beside a merchant, and that merchant's goods.
    pub fn at_stall(&self, board: &Board) -> Option<(u8, &'static [(Ware, u8)])> {
        self.standing(board).find_map(|piece| {
            let merchant =
                board.grid.around(piece.tile).iter().find_map(|it| board.merchant_at(it.tile))?;
            Some((piece.unit.number, merchant.trader.shelf()))
        })
    }

    /// The dearest that can be bought there.
    pub fn for_purchase(&self, board: &Board) -> Option<Order> {
        let (unit, shelf) = self.at_stall(board)?;
        let ware =
            shelf.iter().rev().find(|it| orders::seller(board, board.piece(unit), it.0).is_ok())?;
        Some(Order::Buy { unit, ware: ware.0 })
    }
}
