//! At a shared table, the turn passes on from a player who is away or out of time.

use serde::{Deserialize, Serialize};

use super::Cake;
use super::components::Table;
use crate::sim::{Intent, TICKS_PER_SECOND, World};

/// How long a seat that nobody is at holds the turn.
const AWAY_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// How many seats the order has moved on without a move, less whole rounds.
    pub skipped: u8,
    /// How many moves stood when this turn began, and how long ago that was.
    moves: u32,
    pub ticks: u32,
}

impl Turn {
    pub fn of(world: &World) -> Self {
        world.find(|_: &Self| true).unwrap_or_default()
    }
}

pub fn skip_when_due(world: &mut World, rules: &Cake, intents: &[Intent]) {
    if !rules.skips_turns() {
        return;
    }
    let table = Table::of(world, 0);
    for turn in world.ecs.query_mut::<&mut Turn>() {
        let is_same = std::mem::replace(&mut turn.moves, table.history.moves()) == turn.moves;
        turn.ticks = if is_same { turn.ticks.saturating_add(1) } else { 0 };
        let is_away = intents[rules.mover(&table, *turn).index()].is_away();
        if is_away.then_some(AWAY_TICKS).or(rules.turn_ticks).is_some_and(|most| turn.ticks >= most)
        {
            (turn.skipped, turn.ticks) = ((turn.skipped + 1) % rules.seats, 0);
        }
    }
}
