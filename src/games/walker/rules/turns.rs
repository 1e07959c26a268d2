//! Whose turn it is, and how a battle ends.

use hecs::Entity;

use super::board::Board;
use super::components::{Allowance, Ending, Merchant, Phase, Place, Stats, Team, Turn, Unit};
use super::grid::Grid;
use super::{Event, announce, is_at_rest, movement, orders, undo};
use crate::sim::{Events, World};

/// This many rounds in a row with no damage are a draw.
pub const QUIET_ROUNDS: u16 = 10;
/// The end of this round is a draw too, since healing could keep a fight going for ever.
pub const MAX_ROUNDS: u16 = 100;

pub fn pass(world: &mut World, grid: &'static Grid, events: &mut Events) {
    undo::forget(world);
    for (stats, allowance) in world.ecs.query_mut::<(&Stats, &mut Allowance)>() {
        *allowance = Allowance::full(stats);
    }
    let turn = Turn::of(world);
    if turn.team == Team::Red {
        if turn.round - turn.last_damage_round >= QUIET_ROUNDS {
            return end_battle(world, Ending::Stalemate, events);
        }
        if turn.round >= MAX_ROUNDS {
            return end_battle(world, Ending::OutOfRounds, events);
        }
        Turn::change(world, |turn| turn.round += 1);
        wander(world, grid);
    }
    Turn::change(world, |turn| turn.team = turn.team.other());
    announce(world, events, Event::TurnBegan(turn.team.other()));
}

fn wander(world: &mut World, grid: &'static Grid) {
    let board = Board::of(world, grid);
    let merchants = world.in_order::<(Entity, &Place, &Merchant)>().into_iter();
    let merchants: Vec<_> = merchants.map(|(_, (entity, place, _))| (entity, place.0)).collect();
    let mut claimed = None;
    for (entity, tile) in merchants {
        let around = grid.around(tile).iter().map(|step| step.tile);
        let free: Vec<_> =
            around.filter(|&tile| board.cell(tile).is_free() && claimed != Some(tile)).collect();
        if !free.is_empty() {
            let to = free[world.dice.roll(free.len() as u32) as usize];
            movement::send(world, entity, vec![to], 0);
            claimed = Some(to);
        }
    }
}

pub fn team_hp(world: &World, team: Team) -> i64 {
    let mut units = world.ecs.query::<(&Unit, &Stats)>();
    units.iter().filter(|(unit, _)| unit.team == team).map(|(_, stats)| i64::from(stats.hp)).sum()
}

/// When a team has no units left, the winners gather. The battle ends once they have gathered.
pub fn judge(world: &mut World, grid: &'static Grid, events: &mut Events) {
    if !is_at_rest(world) {
        return;
    }
    match Turn::of(world) {
        Turn { phase: Phase::Battle, team, .. } if team_hp(world, team.other()) == 0 => {
            let board = Board::of(world, grid);
            let survivors: Vec<_> = board.team(team).collect();
            let goal = survivors[0].tile;
            movement::set_off(world, orders::converge(&board, survivors, goal, |_| usize::MAX));
            Turn::change(world, |turn| turn.phase = Phase::Gathering(team));
        }
        Turn { phase: Phase::Gathering(team), .. } => end_battle(world, Ending::Won(team), events),
        _ => {}
    }
}

pub fn end_battle(world: &mut World, ending: Ending, events: &mut Events) {
    Turn::change(world, |turn| turn.phase = Phase::Over(ending));
    announce(world, events, Event::Ended(ending));
}
