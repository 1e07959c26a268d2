//! Taking turns, undoing, moving as a group, and the ways that a battle ends.

use super::*;
use crate::games::walker::rules::components::{Activity, Ending, Merchant};
use crate::games::walker::rules::turns::{MAX_ROUNDS, QUIET_ROUNDS};
use crate::sim::{Rules, codec};

const SHOOT: Action = Action::Attack(Dir::PlusU);

fn skirmish(rest: Value) -> Battle {
    let blue = [unit("HEDGEY_WIZARD", 0, 0), unit("BOARBARIAN", -3, -3), unit("MEDICAT", -3, 3)];
    Battle::between(&blue, &[with(unit("MOUSE_WIZARD", 3, 0), "maxHP", 60)], rest)
}

#[test]
fn orders_out_of_turn_for_the_other_team_or_in_mid_hop_are_refused() {
    let mut battle = skirmish(json!({}));
    let (before, to) = (battle.board(), battle.tile(2, 2));
    let red_move = Command::Order(Order::Move { unit: 3, to });
    for command in [red_move, Command::EndTurn, Command::Undo] {
        assert_eq!(battle.command(Team::Red, command), Err(Refusal::OutOfTurn));
    }
    assert_eq!(battle.command(Team::Blue, red_move), Err(Refusal::NotYours));
    assert_eq!(battle.order(Order::Group { squad: Squad::of([0, 3]), to }), Err(Refusal::NotYours));
    assert_eq!(battle.order(Order::Move { unit: 0, to: Tile(294) }), Err(Refusal::OffTheCube));
    assert_eq!(battle.board(), before);

    battle.pads[0].send(Command::Order(Order::Move { unit: 0, to }));
    assert_eq!(battle.command(Team::Blue, Command::EndTurn), Err(Refusal::Busy));
}

#[test]
fn steps_are_split_round_one_action_and_come_back_next_turn() {
    let mut battle = skirmish(json!({}));
    battle.go(0, -2, 0).unwrap();
    battle.act(0, SHOOT).unwrap();
    assert_eq!(battle.act(0, SHOOT), Err(Refusal::ActionSpent));
    battle.go(0, 0, 3).unwrap();
    assert_eq!(battle.go(0, 0, 2), Err(Refusal::OutOfSteps));
    battle.end_turns(2);
    assert_eq!((battle.piece(0).allowance.steps, battle.piece(0).allowance.has_action), (7, true));
}

#[test]
fn moves_are_undone_until_something_irreversible_happens() {
    let mut battle = skirmish(json!({ "items": [with(at(0, 2), "type", "coin")] }));
    let start = battle.board();
    battle.go(0, 1, 1).unwrap();
    let after_one = battle.board();
    battle.go(1, 0, 0).unwrap();
    battle.undo().unwrap();
    assert_eq!(battle.board(), after_one);
    // The wizard cannot go home while the tank stands there, so both go back.
    battle.go(1, 0, 0).unwrap();
    battle.go(0, 2, 2).unwrap();
    battle.undo().unwrap();
    assert_eq!((battle.board(), battle.undo()), (start, Err(Refusal::NothingToUndo)));

    battle.go(0, 0, 2).unwrap();
    assert_eq!(battle.undo(), Err(Refusal::NothingToUndo));
    battle.go(0, 0, 0).unwrap();
    battle.act(0, SHOOT).unwrap();
    assert_eq!(battle.undo(), Err(Refusal::NothingToUndo));
    battle.go(0, 0, 1).unwrap();
    battle.end_turns(1);
    assert_eq!(battle.undo(), Err(Refusal::NothingToUndo));
}

#[test]
fn a_group_order_says_who_falls_short_and_why() {
    let blue = [unit("BOARBARIAN", 0, 0), unit("HEDGEY_WIZARD", -3, -3), unit("MEDICAT", 2, -2)];
    let pen = json!({ "buildingCubes": [at(1, -2), at(3, -2), at(2, -1), at(2, -3)] });
    let mut battle = Battle::between(&blue, &[bystander()], pen);
    let to = battle.tile(3, 3);
    battle.order(Order::Group { squad: Squad::of(0..3), to }).unwrap();
    assert_eq!((battle.piece(0).tile, battle.piece(1).allowance.steps), (to, 0));
    for (unit, cause) in [(1, Refusal::OutOfSteps), (2, Refusal::NoWay)] {
        assert!(battle.events.contains(&Event::FellShort { unit, cause }));
    }
    assert_eq!(battle.order(Order::Group { squad: Squad::of([2]), to }), Err(Refusal::NoWay));
}

#[test]
fn the_merchant_wanders_one_step_each_round() {
    let mut battle = skirmish(json!({ "merchant": at(1, 2) }));
    for _ in 0..QUIET_ROUNDS - 1 {
        let stall = |battle: &Battle| battle.board().merchants[0].unwrap().0;
        let before = stall(&battle);
        battle.end_turns(1);
        assert_eq!(stall(&battle), before);
        battle.end_turns(1);
        assert!(battle.rules.grid.dir_to(before, stall(&battle)).is_some());
    }
}

#[test]
fn the_last_team_standing_gathers_and_wins() {
    let mut battle = skirmish(json!({}));
    battle.act(0, SHOOT).unwrap();
    battle.end_turns(2);
    battle.act(0, SHOOT).unwrap();
    let standing = battle.sim.standing();
    assert_eq!((standing.winner, standing.scores), (Some(Seat::First), vec![260, 0]));
    for friend in [1, 2] {
        assert!(
            battle.rules.grid.dir_to(battle.piece(0).tile, battle.piece(friend).tile).is_some()
        );
    }
}

#[test]
fn a_player_can_resign_even_out_of_turn() {
    let mut battle = skirmish(json!({}));
    battle.command(Team::Red, Command::Resign).unwrap();
    assert_eq!(battle.sim.standing().winner, Some(Seat::First));
}

#[test]
fn a_long_run_of_rounds_without_damage_is_a_draw() {
    let mut battle = skirmish(json!({}));
    battle.end_turns(4);
    battle.act(0, SHOOT).unwrap();
    battle.end_turns(2 + 2 * QUIET_ROUNDS - 1);
    assert!(!battle.sim.is_finished());
    battle.end_turns(1);
    assert_eq!(battle.turn().phase, Phase::Over(Ending::Stalemate));
    assert_eq!(battle.sim.standing().winner, None);
}

#[test]
fn a_fight_that_never_ends_is_a_draw_too() {
    let giant = with(unit("APE_TANK", 1, 0), "maxHP", 9999);
    let mut battle = Battle::between(&[unit("BOARBARIAN", 0, 0)], &[giant], json!({}));
    for _ in 0..MAX_ROUNDS {
        battle.act(0, SHOOT).unwrap();
        battle.end_turns(2);
    }
    assert_eq!(battle.turn().phase, Phase::Over(Ending::OutOfRounds));
}

#[test]
fn the_longest_commands_fit_in_an_input() {
    let (unit, to) = (Squad::CAPACITY - 1, Tile(293));
    let group = Order::Group { squad: Squad::of(0..Squad::CAPACITY), to };
    let create = Order::Act { unit, action: Action::Create(to) };
    assert_eq!([group, create].map(|order| codec::encode(&Command::Order(order)).len()), [8, 7]);
}

#[test]
fn a_world_in_which_a_merchant_attacks_is_refused_as_its_turn_could_never_end() {
    let rest = json!({ "merchant": at(2, 2) });
    let (blue, red) = ([unit("BOARBARIAN", 0, 0)], [unit("APE_TANK", 1, 0)]);
    let mut battle = Battle::between(&blue, &red, rest);
    battle.act(0, SHOOT).unwrap();
    let acting = Activity::Acting { deed: battle.landed()[0], ticks: 0 };
    assert!(battle.rules.accepts(battle.sim.world()));
    let merchants = battle.sim.world_mut().ecs.query_mut::<&mut Activity>().with::<&Merchant>();
    merchants.into_iter().for_each(|activity| *activity = acting.clone());
    assert!(!battle.rules.accepts(battle.sim.world()));
}
