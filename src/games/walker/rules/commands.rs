//! The system that obeys or refuses each seat's command.

use super::components::{Activity, Allowance, Ending, Merchant, Phase, Purse, Stats, Team, Turn};
use super::orders::{self, Plan, Refusal};
use super::{
    Command, Event, Walker, announce, entity_of, is_at_rest, movement, seats, turns, undo,
};
use crate::sim::{Events, Id, Intent, Seat, World};

pub fn obey(world: &mut World, rules: &Walker, intents: &[Intent], events: &mut Events) {
    for (seat, intent) in Seat::ALL.into_iter().zip(intents) {
        let Some(command) = intent.command::<Command>() else { continue };
        let turn = Turn::of(world);
        if turn.phase != Phase::Battle {
            return;
        }
        let team = if rules.leads(seat, turn.team) { turn.team } else { turn.team.other() };
        match carry_out(world, rules, (seat, team), command, events) {
            Ok(()) => Turn::change(world, |turn| turn.orders += 1),
            Err(refusal) => {
                let purse = world.in_order::<&Purse>().into_iter().find(|it| it.1.team == team);
                let subject: Id = purse.expect("each team has a purse").0;
                events.emit(subject, world.tick(), Event::Refused { team, refusal });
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
        _ if seat != rules.mover(world) => return Err(Refusal::OutOfTurn),
        _ if !is_at_rest(world) => return Err(Refusal::Busy),
        Command::EndTurn => seats::end_turn(world, rules, events),
        Command::Undo => undo::take_back(world, events)?,
        Command::Order(order) => {
            let plan = orders::check(&rules.board(world), team, order)?;
            begin(world, team, plan, events);
        }
    }
    Ok(())
}

fn begin(world: &mut World, team: Team, plan: Plan, events: &mut Events) {
    match plan {
        Plan::Walk(walks) => {
            for walk in &walks {
                if let Some(cause) = walk.shortfall {
                    announce(world, events, Event::FellShort { unit: walk.unit, cause });
                }
                if !walk.route.is_empty() {
                    undo::record_start(world, walk.unit);
                }
            }
            movement::set_off(world, walks);
        }
        Plan::Act { unit, deed } => {
            let actor = entity_of(world, unit);
            let parts = world.ecs.query_one_mut::<(&mut Activity, &mut Allowance)>(actor);
            let (activity, allowance) = parts.expect("a unit has these");
            (*activity, allowance.has_action) = (Activity::Acting { deed, ticks: 0 }, false);
            undo::forget(world);
        }
        Plan::Buy { unit, trader, ware } => {
            let buyer = entity_of(world, unit);
            let parts = world.ecs.query_one_mut::<(&mut Stats, &mut Allowance)>(buyer);
            let (stats, allowance) = parts.expect("a unit has these");
            stats.apply_item(ware, allowance);
            for purse in world.ecs.query_mut::<&mut Purse>() {
                purse.coins -= if purse.team == team { ware.price() } else { 0 };
            }
            for merchant in world.ecs.query_mut::<&mut Merchant>() {
                merchant.sold[ware as usize] += u8::from(merchant.trader == trader);
            }
            undo::forget(world);
            announce(world, events, Event::Bought { unit, ware });
        }
    }
}
