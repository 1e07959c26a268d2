//! What comes back with time: fallen units, items and the merchant's stock.

use super::{RETURN_TICKS, SECOND, Tick};
use crate::games::walker::rules::cast::Trader;
use crate::games::walker::rules::{Event, Walker, level, turns};
use crate::sim::World;

const ITEM_TICKS: u16 = 6 * SECOND;
const STOCK_TICKS: u16 = 30 * SECOND;
const WANDER_TICKS: u16 = 6 * SECOND;

/// Each returns where it began, with what it has bought and found.
pub fn respawn_units(rules: &Walker, tick: &mut Tick) {
    for team in [tick.second.other(), tick.second] {
        for (unit, &home) in (0..).zip(&rules.homes) {
            let is_due = tick.duties[usize::from(unit)].out_ticks >= RETURN_TICKS;
            let piece = tick.board.piece(unit);
            if is_due && piece.unit.team == team && !piece.is_standing() {
                tick.board.revive(unit, home);
                tick.events.push((unit, Event::Arrived { unit }));
            }
        }
    }
}

/// Items return one at a time, up to as many as the level began with.
pub fn restock(world: &mut World, rules: &Walker, Tick { board, contest, .. }: &mut Tick) {
    if contest.played().is_multiple_of(ITEM_TICKS) {
        let lying = board.grid.tiles().filter(|&tile| board.cell(tile).item.is_some()).count();
        let missing = rules.level.item_count().saturating_sub(lying).min(1);
        for (tile, item) in level::scatter(board, &mut world.dice, missing) {
            board.drop_item(tile, item);
        }
    }
    if contest.played().is_multiple_of(STOCK_TICKS)
        && let Some((_, merchant)) = &mut board.merchants[Trader::Merchant as usize]
    {
        merchant.sold = [0; _];
    }
}

/// A merchant stays for a customer.
pub fn move_merchants(world: &mut World, Tick { board, contest, .. }: &Tick) {
    if contest.ticks.is_multiple_of(WANDER_TICKS) {
        let is_alone =
            |stall| board.grid.around(stall).iter().all(|it| board.piece_at(it.tile).is_none());
        turns::wander(world, board, is_alone);
    }
}
