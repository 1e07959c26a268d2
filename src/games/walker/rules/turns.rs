//! Whose turn it is, and how a battle ends.

use hecs::Entity;

use super::board::Board;
use super::components::{Ending, Merchant, Phase, Place, Stats, Turn, Unit};
use super::grid::Tile;
use super::{Event, Walker, is_at_rest, movement, orders, report, seats, undo};
use crate::sim::{Events, World};

/// This many rounds in a row with no damage are a draw.
pub const QUIET_ROUNDS: u16 = 10;
/// The end of this round is a draw too, since healing could keep a fight going for ever.
pub const MAX_ROUNDS: u16 = 100;

/// Ends a team's turn. Red's announced attacks, if any are due, play out before it is passed on.
pub fn end(world: &mut World, rules: &Walker, events: &mut Events) {
    undo::forget(world);
    match Board::of(world, rules).strikes_are_due() {
        true => Turn::change(world, |turn| turn.phase = Phase::Striking),
        false => pass(world, rules, events),
    }
}

pub fn pass(world: &mut World, rules: &Walker, events: &mut Events) {
    let (turn, before) = (Turn::of(world), Board::of(world, rules));
    let mut board = before.clone();
    board.pass_turn();
    board.store(world);
    report_reinforcements(world, &before, board.mission.rounds_over, events);
    let is_new_round = board.round > turn.round;
    match draw(&turn, rules).filter(|_| is_new_round) {
        Some(draw) => end_battle(world, draw, events),
        None => {
            Turn::change(world, |turn| {
                (turn.team, turn.round, turn.phase) = (board.turn, board.round, Phase::Battle);
            });
            // Announcements count on a merchant who stays put.
            if is_new_round && !rules.script.announces {
                wander(world, &board, |_| true);
            }
            if board.winner().is_none() {
                report(world, events, Event::TurnBegan(board.turn));
            }
        }
    }
    seats::begin_turn(world, rules);
}

/// Each is blocked by whoever stood on its tile, or else by one that came there just before it.
fn report_reinforcements(world: &mut World, before: &Board, rounds_over: u16, events: &mut Events) {
    let due = || before.reinforcements().filter(|it| it.round <= rounds_over).map(|it| it.unit);
    for unit in due() {
        let tile = before.piece(unit).tile;
        let standing = before.piece_at(tile).map(|it| it.unit.number);
        let first = due().find(|&it| before.piece(it).tile == tile).filter(|&it| it != unit);
        let event =
            standing.or(first).map_or(Event::Arrived { unit }, |unit| Event::Blocked { unit });
        report(world, events, event);
    }
}

/// The draw, if any, that the end of this round brings.
fn draw(turn: &Turn, rules: &Walker) -> Option<Ending> {
    if rules.can_stall() && turn.round - turn.last_damage_round >= QUIET_ROUNDS {
        return Some(Ending::Stalemate);
    }
    (turn.round >= MAX_ROUNDS).then_some(Ending::OutOfRounds)
}

/// Each merchant who `may_leave` his tile steps to a free one at random.
pub fn wander(world: &mut World, board: &Board, may_leave: impl Fn(Tile) -> bool) {
    let merchants = world.in_order::<(Entity, &Place, &Merchant)>().into_iter();
    let merchants: Vec<_> = merchants.map(|(_, (entity, place, _))| (entity, place.0)).collect();
    let mut claimed = None;
    for (entity, tile) in merchants {
        let around = board.grid.around(tile).iter().map(|step| step.tile);
        let free: Vec<_> =
            around.filter(|&tile| board.cell(tile).is_free() && claimed != Some(tile)).collect();
        if !free.is_empty() && board.merchant_at(tile).is_some() && may_leave(tile) {
            let to = free[world.dice.roll(free.len() as u32) as usize];
            movement::send(world, entity, vec![to], 0);
            claimed = Some(to);
        }
    }
}

/// Ends a battle that is decided. Without a mission, the winners gather first.
pub fn judge(world: &mut World, rules: &Walker, events: &mut Events) {
    if !is_at_rest(world) {
        return;
    }
    match Turn::of(world).phase {
        Phase::Battle if rules.script.has_mission || has_lost_a_team(world) => {
            let board = Board::of(world, rules);
            let Some(team) = board.winner() else { return };
            let survivors: Vec<_> = board.team(team).collect();
            match survivors.first().map(|it| it.tile).filter(|_| !rules.script.has_mission) {
                Some(goal) => {
                    let walks = orders::converge(&board, survivors, goal, |_| usize::MAX);
                    movement::start_walks(world, walks);
                    Turn::change(world, |turn| turn.phase = Phase::Gathering(team));
                }
                None => end_battle(world, Ending::Won(team), events),
            }
        }
        Phase::Gathering(team) => end_battle(world, Ending::Won(team), events),
        _ => {}
    }
}

/// Cheaper than loading a board, which most ticks need not do.
fn has_lost_a_team(world: &mut World) -> bool {
    let mut stands = [false; 2];
    for (unit, stats) in world.ecs.query_mut::<(&Unit, &Stats)>() {
        stands[unit.team as usize] |= stats.hp > 0;
    }
    stands.contains(&false)
}

pub fn end_battle(world: &mut World, ending: Ending, events: &mut Events) {
    Turn::change(world, |turn| turn.phase = Phase::Over(ending));
    report(world, events, Event::Ended(ending));
}
