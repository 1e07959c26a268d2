//! The system that obeys or refuses each seat's command.

use super::board::Board;
use super::components::{Ending, Phase, Purse, Team, Turn};
use super::orders::{self, Plan, Refusal};
use super::{
    Command, Event, Walker, combat, draft, is_at_rest, movement, real_time, report, seats, turns,
    undo,
};
use crate::sim::{Events, Id, Intent, Seat, ShortList, World};

pub fn obey(world: &mut World, rules: &Walker, intents: &[Intent], events: &mut Events) {
    let commands = Seat::ALL.into_iter().zip(intents);
    let mut commands: Vec<_> =
        commands.filter_map(|(seat, it)| Some((seat, it.command()?))).collect();
    if rules.is_real_time {
        commands.sort_short_by_key(|(seat, _)| real_time::goes_second(world, Team::of(*seat)));
    }
    for (seat, command) in commands {
        let turn = Turn::of(world);
        if matches!(turn.phase, Phase::Gathering(_) | Phase::Over(_)) {
            return;
        }
        let team = if rules.leads(seat, turn.team) { turn.team } else { turn.team.other() };
        match carry_out(world, rules, (seat, team), command, events) {
            Ok(()) => Turn::change(world, |turn| turn.orders += 1),
            Err(refusal) => {
                let purse = world.in_order::<&Purse>().into_iter().find(|it| it.1.team == team);
                let subject: Id = purse.expect("each team has a purse").0;
                events.emit(subject, world.tick(), Event::Refused { seat, refusal });
            }
        }
    }
}

fn carry_out(
    world: &mut World,
    rules: &Walker,
    (seat, team): (Seat, Team),
    command: Command,
    events: &mut Events,
) -> Result<(), Refusal> {
    match command {
        Command::Resign if seats::hand_over(world, rules, seat) => {}
        Command::Resign => turns::end_battle(world, Ending::Resigned(team), events),
        Command::Pick(character) => draft::pick(world, rules, seat, character, events)?,
        _ if Turn::of(world).phase != Phase::Battle => return Err(Refusal::OutOfTurn),
        Command::Order(order) if rules.is_real_time => {
            real_time::obey(world, rules, seat, order, events)?;
        }
        _ if rules.is_real_time => return Err(Refusal::WrongMode),
        _ if seat != rules.mover(world) => return Err(Refusal::OutOfTurn),
        _ if !is_at_rest(world) => return Err(Refusal::Busy),
        Command::EndTurn => seats::end_turn(world, rules, events),
        Command::Undo => undo::take_back(world, events)?,
        Command::Order(order) => {
            let board = rules.board(world);
            begin(world, orders::check(&board, team, order)?, board, events);
        }
    }
    Ok(())
}

fn begin(world: &mut World, plan: Plan, mut board: Board, events: &mut Events) {
    match plan {
        Plan::Walk(walks) => {
            for walk in &walks {
                if let Some(cause) = walk.shortfall {
                    report(world, events, Event::FellShort { unit: walk.unit, cause });
                }
                if !walk.route.is_empty() {
                    undo::record_start(world, walk.unit);
                }
            }
            return movement::start_walks(world, walks);
        }
        Plan::Act { unit, deed } => {
            board.spend_action(unit);
            combat::wind_up(world, unit, deed);
        }
        Plan::Announce { unit, .. } => {
            board.apply_plan(&plan);
            report(world, events, Event::Announced { unit });
        }
        Plan::Buy { unit, ware, .. } => {
            board.apply_plan(&plan);
            report(world, events, Event::Bought { unit, ware });
        }
    }
    board.store(world);
    undo::forget(world);
}
