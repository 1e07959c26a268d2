//! All that can happen to a board.

use super::{Board, Occupant, Piece};
use crate::games::walker::rules::actions::{Deed, Effect};
use crate::games::walker::rules::announcements::Aim;
use crate::games::walker::rules::cast::{Item, Trader, Ware};
use crate::games::walker::rules::components::{Allowance, Team};
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::orders::{Plan, Squad};
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};

impl Board {
    pub(in crate::games::walker::rules) fn piece_mut(&mut self, number: u8) -> &mut Piece {
        &mut self.pieces[usize::from(number)]
    }

    /// Does at once what the systems spread over ticks.
    pub fn apply_plan(&mut self, plan: &Plan) {
        match *plan {
            Plan::Walk(ref walks) => walks.iter().for_each(|it| self.walk(it.unit, &it.route)),
            Plan::Act { unit, deed } => self.act(unit, deed),
            Plan::Announce { unit, deed } => self.announce(unit, deed),
            Plan::Buy { unit, trader, ware } => self.buy(unit, trader, ware),
        }
    }

    pub fn walk(&mut self, number: u8, route: &[Tile]) {
        route.iter().for_each(|&tile| _ = self.step(number, tile));
    }

    /// Moves a unit one tile on. Returns what it picks up there.
    pub fn step(&mut self, number: u8, to: Tile) -> Option<Item> {
        self.put(number, to);
        let item = self.cells[to.index()].item.take();
        let piece = &mut self.pieces[usize::from(number)];
        piece.allowance.steps = piece.allowance.steps.saturating_sub(1);
        match item.map(Item::ware) {
            Some(Some(ware)) => piece.stats.apply_item(ware, &mut piece.allowance),
            Some(None) => self.coins[piece.unit.team as usize] += 1,
            None => {}
        }
        self.track_step(number, item);
        item
    }

    fn put(&mut self, number: u8, tile: Tile) {
        self.lift(number);
        self.piece_mut(number).tile = tile;
        self.cells[tile.index()].occupant = Occupant::Unit(number);
    }

    pub fn act(&mut self, number: u8, deed: Deed) {
        self.spend_action(number);
        self.apply_effect(number, deed);
    }

    pub fn spend_action(&mut self, number: u8) {
        self.piece_mut(number).allowance.has_action = false;
    }

    /// The moment of impact.
    pub fn apply_effect(&mut self, actor: u8, deed: Deed) {
        match deed.effect {
            Effect::Damage { unit, amount } => self.hurt(unit, amount),
            Effect::Heal { unit, amount } => {
                let stats = &mut self.piece_mut(unit).stats;
                stats.hp += amount.min(stats.wounds());
            }
            Effect::Break => self.cells[deed.target.index()].has_cube = false,
            Effect::Create => self.cells[deed.target.index()].has_cube = true,
            Effect::Push { to } => self.push(deed.target, to),
            Effect::Raid { amount } => self.raid(deed.target, amount),
            Effect::Nothing => {}
        }
        self.track_deed(actor, deed);
    }

    pub fn hurt(&mut self, number: u8, amount: u16) {
        let victim = self.piece_mut(number);
        victim.stats.hp = victim.stats.hp.saturating_sub(amount);
        if !victim.is_standing() {
            victim.aim = Aim::default();
            self.lift(number);
        }
    }

    fn raid(&mut self, stall: Tile, amount: u16) {
        self.mission.merchant_hp = self.mission.merchant_hp.saturating_sub(amount);
        if self.mission.merchant_hp == 0 {
            self.merchants[Trader::Merchant as usize] = None;
            self.cells[stall.index()].occupant = Occupant::Nobody;
        }
    }

    fn push(&mut self, from: Tile, to: Tile) {
        self.cells[to.index()] = std::mem::take(&mut self.cells[from.index()]);
        match self.cell(to).occupant {
            Occupant::Unit(number) => {
                let (grid, piece) = (self.grid, self.piece_mut(number));
                let way = grid.dir_to(from, to).expect("a push goes one tile");
                (piece.tile, piece.aim) = (to, piece.aim.carried(way, grid.step(from, way).dir));
            }
            Occupant::Merchant => {
                let stalls = self.merchants.iter_mut().flatten();
                stalls.filter(|(tile, _)| *tile == from).for_each(|(tile, _)| *tile = to);
            }
            Occupant::Nobody => {}
        }
    }

    pub fn buy(&mut self, number: u8, trader: Trader, ware: Ware) {
        let piece = &mut self.pieces[usize::from(number)];
        piece.stats.apply_item(ware, &mut piece.allowance);
        self.coins[piece.unit.team as usize] -= ware.price();
        if let Some((_, merchant)) = &mut self.merchants[trader as usize] {
            merchant.sold[ware as usize] += 1;
        }
    }

    pub fn drop_item(&mut self, tile: Tile, item: Item) {
        self.cells[tile.index()].item = Some(item);
    }

    /// Sets a unit down on `tile`, or on the nearest one that is free. Returns whether there is one.
    pub fn set_down(&mut self, number: u8, tile: Tile) -> bool {
        let near = Reach::search(self, tile, ANY_DISTANCE, |_| true);
        let spot = near.tiles().iter().find(|&&tile| self.cell(tile).is_free());
        spot.map(|&spot| self.put(number, spot)).is_some()
    }

    /// Brings in a unit that has fallen, or has not yet come.
    pub fn revive(&mut self, number: u8, tile: Tile) {
        if self.set_down(number, tile) {
            let stats = &mut self.piece_mut(number).stats;
            stats.hp = stats.max_hp;
        }
    }

    /// Passes the turn to the other team, once what red has announced is over. The merchants'
    /// random moves are left to the world.
    pub fn pass_turn(&mut self) {
        while let Some((unit, deed)) = self.next_strike() {
            self.apply_effect(unit, deed);
        }
        if self.turn != self.script.first_team() {
            self.end_round();
        }
        (self.turn, self.waiting) = (self.turn.other(), Squad::default());
        for piece in &mut self.pieces {
            piece.allowance = Allowance::full(&piece.stats);
        }
    }

    /// Whether the end of this turn sets off what red has announced.
    pub fn strikes_are_due(&self) -> bool {
        self.script.announces && self.turn == Team::Blue
    }
}
