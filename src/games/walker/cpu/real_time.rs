//! The CPU in real time. Like a person it gives one order at a time, and its strength is mostly how
//! soon it gives the next.

use super::greedy;
use crate::games::walker::rules::actions::{Action, Shot};
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Item};
use crate::games::walker::rules::grid::{MAX_TILES, Tile};
use crate::games::walker::rules::orders::{self, Order, Squad};
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};
use crate::games::walker::rules::real_time::tasks::Task;
use crate::games::walker::rules::real_time::{self, Contest, Duties, Duty, Flight};
use crate::sim::{Dice, Difficulty, World};

/// How far a unit goes out of its way for an item or a merchant.
const DETOUR_STEPS: u16 = 3;

pub struct RealTimeCpu {
    difficulty: Difficulty,
    /// Until the next order.
    wait_ticks: u32,
    /// Counts through the units, so that each gets its share of the orders.
    next_unit: u8,
}

struct Situation<'a> {
    board: &'a Board,
    duties: Duties,
    contest: Contest,
    /// The tiles that enemy shots have yet to cross.
    is_under_fire: [bool; MAX_TILES],
}

impl RealTimeCpu {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, wait_ticks: 0, next_unit: 0 }
    }

    /// Call it in each tick. Returns whether the next order is due.
    pub fn count_down(&mut self) -> bool {
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        self.wait_ticks == 0
    }

    pub fn order(&mut self, world: &World, board: &Board, dice: &mut Dice) -> Option<Order> {
        let (reaction, dodges_one_in) = match self.difficulty {
            Difficulty::Easy => (130, None),
            Difficulty::Normal => (50, Some(2)),
            Difficulty::Hard => (16, Some(1)),
        };
        let situation = Situation::of(world, board);
        let dodges = dodges_one_in.is_some_and(|one_in| dice.roll(one_in) == 0);
        let dodge = board.movers().filter(|_| dodges).find_map(|piece| situation.dodge(piece));
        self.next_unit = self.next_unit.wrapping_add(1);
        let count = board.movers().count();
        let units = board.movers().cycle().skip(usize::from(self.next_unit) % count.max(1));
        let is_new = |order: &Order| {
            real_time::check(board, &situation.duties, *order).is_ok_and(|(squad, task)| {
                squad.numbers().all(|unit| situation.duties[usize::from(unit)].task != task)
            })
        };
        let mut orders = units.take(count).filter_map(|piece| self.best_order(&situation, piece));
        let order = dodge.filter(is_new).or_else(|| orders.find(is_new));
        let pause = if order.is_some() { reaction } else { reaction / 3 };
        self.wait_ticks = pause + dice.roll(pause);
        order
    }

    fn best_order(&self, situation: &Situation, piece: &Piece) -> Option<Order> {
        let (board, unit) = (situation.board, piece.unit.number);
        let reach = Reach::within(board, piece, ANY_DISTANCE);
        let is_careless = self.difficulty == Difficulty::Easy;
        if situation.runner() == Some(unit)
            && (!is_careless || situation.contest.star_lands_in() == 0)
        {
            let star = situation.contest.star;
            match board.piece_at(star) {
                Some(other) if other.unit.team == piece.unit.team => return None,
                Some(other) => return Some(chase(piece, other)),
                None if reach.cost(star).is_some() => return Some(Order::Move { unit, to: star }),
                None => {}
            }
        }
        if let Some(detour) = detour(board, piece, &reach).filter(|_| !is_careless) {
            return Some(detour);
        }
        let cost = |other: &Piece| {
            let worth = if is_careless { 0 } else { greedy::urgency(piece, other) / 400 };
            board.grid.gap(piece.tile, other.tile) - worth
        };
        let friends = board.team(piece.unit.team).filter(|it| it.unit.class != Class::Healer);
        let escort =
            || friends.min_by_key(|it| cost(it)).filter(|_| piece.unit.class == Class::Healer);
        greedy::targets(board, piece)
            .min_by_key(|it| cost(it))
            .or_else(escort)
            .map(|it| chase(piece, it))
    }
}

fn chase(piece: &Piece, target: &Piece) -> Order {
    Order::Chase { squad: Squad::of([piece.unit.number]), target: target.unit.number }
}

/// Something to buy or to pick up close by.
fn detour(board: &Board, piece: &Piece, reach: &Reach) -> Option<Order> {
    let unit = piece.unit.number;
    let wares = board.merchants.iter().flatten().flat_map(|(_, it)| it.trader.shelf().iter().rev());
    let ware = wares.map(|it| it.0).find(|&ware| orders::seller(board, piece, ware).is_ok());
    let is_rich = board.coins[piece.unit.team as usize] >= 4;
    let is_wanted = |&&tile: &&Tile| {
        let has_stock = |tile| board.merchant_at(tile).is_some_and(|it| it.sold == [0; 5]);
        board.cell(tile).item.is_some_and(|it| it != Item::Potion || piece.stats.wounds() > 0)
            || (is_rich && board.grid.around(tile).iter().any(|it| has_stock(it.tile)))
    };
    let mut near =
        reach.tiles()[1..].iter().take_while(|&&it| reach.cost(it) <= Some(DETOUR_STEPS));
    let walk = || near.find(is_wanted).map(|&to| Order::Move { unit, to });
    ware.map(|ware| Order::Buy { unit, ware }).or_else(walk)
}

impl<'a> Situation<'a> {
    fn of(world: &World, board: &'a Board) -> Self {
        let mut is_under_fire = [false; MAX_TILES];
        for flight in &mut world.ecs.query::<&Flight>() {
            let shooter = board.piece(flight.shooter).unit;
            if shooter.team != board.turn {
                Shot::fly(flight.shot, board, shooter.class, |tile| {
                    is_under_fire[tile.index()] = true
                });
            }
        }
        Self { board, duties: Duty::of_all(world), contest: Contest::of(world), is_under_fire }
    }

    /// The one of the team that gets to the star soonest.
    fn runner(&self) -> Option<u8> {
        let time = |it: &&Piece| {
            100 * self.board.grid.gap(it.tile, self.contest.star) / i32::from(it.stats.range.max(1))
        };
        self.board.team(self.board.turn).min_by_key(time).map(|it| it.unit.number)
    }

    /// A cube in the shot's way, or a step aside.
    fn dodge(&self, piece: &Piece) -> Option<Order> {
        let (board, unit) = (self.board, piece.unit.number);
        let is_hit = |tile: Tile| self.is_under_fire[tile.index()];
        if !is_hit(piece.tile) || matches!(self.duties[usize::from(unit)].task, Task::Go(_)) {
            return None;
        }
        let mut around = board.grid.around(piece.tile).iter().map(|step| step.tile);
        let cover = around.clone().find(|&tile| is_hit(tile));
        let cover = cover.map(|tile| Order::Act { unit, action: Action::Create(tile) });
        let is_safe =
            |&tile: &Tile| !is_hit(tile) && board.cell(tile).admits(piece.unit.class.climbs());
        let step = around.find(is_safe).map(|to| Order::Move { unit, to });
        step.or(cover.filter(|&order| real_time::check(board, &self.duties, order).is_ok()))
    }
}
