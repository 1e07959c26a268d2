//! The turns worth considering for one unit: fetch or buy an item, then act, then retreat.

use super::greedy::{self, MoveAndAction};
use crate::games::walker::rules::actions::Action;
use crate::games::walker::rules::aiming;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Item};
use crate::games::walker::rules::grid::{Dir, MAX_TILES, Tile};
use crate::games::walker::rules::orders::{self, Order};
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};

/// How many of the nearest items a unit thinks of fetching.
const ITEMS_CONSIDERED: usize = 2;

/// Orders for one unit, all checked by the rules, and the board that they leave.
#[derive(Clone)]
pub struct Candidate {
    pub unit: u8,
    pub orders: Vec<Order>,
    pub board: Board,
}

impl Candidate {
    pub fn rest(board: &Board, unit: u8) -> Self {
        Self { unit, orders: Vec::new(), board: board.clone() }
    }

    pub fn piece(&self) -> &Piece {
        self.board.piece(self.unit)
    }

    fn then(mut self, order: Order) -> Option<Self> {
        let plan = orders::check(&self.board, self.board.turn, order).ok()?;
        self.board.apply_plan(&plan);
        self.orders.push(order);
        Some(self)
    }

    pub fn with_move(&self, to: Tile) -> Option<Self> {
        let candidate = self.clone();
        if to == self.piece().tile {
            Some(candidate)
        } else {
            candidate.then(Order::Move { unit: self.unit, to })
        }
    }

    pub fn with_action(&self, action: Action) -> Option<Self> {
        self.clone().then(Order::Act { unit: self.unit, action })
    }

    /// Adds as much of `choice` as the rules allow.
    pub fn with_choice(&self, choice: &MoveAndAction) -> Self {
        let there = choice.route.last().and_then(|&to| self.with_move(to));
        let there = there.unwrap_or_else(|| self.clone());
        choice.action.and_then(|action| there.with_action(action)).unwrap_or(there)
    }
}

/// How unsafe each tile is for one unit.
pub struct ThreatMap {
    threats: [u16; MAX_TILES],
    /// The steps from the nearest enemy, which settle ties.
    enemy_distance: [u16; MAX_TILES],
}

impl ThreatMap {
    pub fn new(board: &Board, piece: &Piece) -> Self {
        let (board, enemy) = (board.without(piece.unit.number), piece.unit.team.other());
        let mut enemy_distance = [20; MAX_TILES];
        for foe in board.team(enemy) {
            let reach = Reach::within(&board, foe, ANY_DISTANCE);
            for &tile in reach.tiles() {
                enemy_distance[tile.index()] =
                    enemy_distance[tile.index()].min(reach.cost(tile).unwrap_or(0));
            }
        }
        Self { threats: aiming::threats(&board, enemy, None), enemy_distance }
    }

    pub fn at(&self, tile: Tile) -> i32 {
        i32::from(self.threats[tile.index()]) * 2 - i32::from(self.enemy_distance[tile.index()])
    }
}

pub fn for_unit(board: &Board, unit: u8, threat_map: &ThreatMap) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for trip in item_trips(Candidate::rest(board, unit)) {
        for acted in with_actions(&trip, threat_map) {
            let reach = Reach::of(&acted.board, acted.piece());
            let safest = reach.tiles().iter().min_by_key(|&&tile| threat_map.at(tile));
            let retreat =
                safest.filter(|&&to| to != acted.piece().tile).and_then(|&to| acted.with_move(to));
            candidates.extend(retreat.iter().flat_map(with_cover));
            candidates.extend(retreat);
            candidates.push(acted);
        }
    }
    candidates
}

/// The ways to begin a turn: fetch an item, buy one, or do neither.
pub fn item_trips(start: Candidate) -> Vec<Candidate> {
    let (board, piece) = (&start.board, start.piece());
    let reach = Reach::of(board, piece);
    let is_wanted = |item| item != Item::Potion || piece.stats.wounds() > 0;
    let items = reach.tiles().iter().filter(|&&tile| board.cell(tile).item.is_some_and(is_wanted));
    let mut trips: Vec<_> =
        items.take(ITEMS_CONSIDERED).flat_map(|&to| start.with_move(to)).collect();
    for (stall, merchant) in board.merchants.iter().flatten() {
        let counter = reach.tiles().iter().find(|&&tile| board.grid.dir_to(tile, *stall).is_some());
        let Some(there) = counter.and_then(|&to| start.with_move(to)) else { continue };
        let buy = |&(ware, _)| there.clone().then(Order::Buy { unit: start.unit, ware });
        trips.extend(merchant.trader.shelf().iter().filter_map(buy));
    }
    trips.push(start);
    trips
}

/// The actions to try: each target from the nearest and from the safest tile, a way through the
/// cubes if there is no target in reach, or no action.
fn with_actions(start: &Candidate, threat_map: &ThreatMap) -> Vec<Candidate> {
    let (board, piece) = (&start.board, start.piece());
    let (reach, mut candidates) = (Reach::of(board, piece), Vec::new());
    for target in greedy::targets(board, piece) {
        let nearest = aiming::stance(board, piece, &reach, target.tile, |_, steps| steps.into());
        let safest =
            aiming::stance(board, piece, &reach, target.tile, |tile, _| threat_map.at(tile));
        let stances = nearest.into_iter().chain(safest.filter(|_| safest != nearest));
        candidates.extend(
            stances.filter_map(|(from, action)| start.with_move(from)?.with_action(action)),
        );
    }
    if candidates.is_empty() && piece.unit.class != Class::Healer {
        candidates.push(start.with_choice(&greedy::breach(board, piece)));
    }
    candidates.push(start.clone());
    candidates
}

/// With the action unspent, a wizard or a tank can still put a cube in the enemy's way.
fn with_cover(candidate: &Candidate) -> Vec<Candidate> {
    let piece = candidate.piece();
    let actions = Dir::ALL.into_iter().filter_map(|dir| match piece.unit.class {
        _ if !piece.allowance.has_action => None,
        Class::Wizard => Some(Action::Create(candidate.board.grid.step(piece.tile, dir).tile)),
        Class::Tank => Some(Action::Push(dir)),
        Class::Rogue | Class::Healer | Class::Dragon => None,
    });
    actions.filter_map(|action| candidate.with_action(action)).collect()
}
