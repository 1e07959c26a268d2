//! How each goal is met and failed, and what medals and upgrades come to.

use super::*;
use crate::games::walker::rules::goals::Status::{self, Failed, Met, Open};
use crate::games::walker::rules::upgrades::{Upgrade, Upgrades};

/// A tank (0) and a wizard (1) against an archer (2), and it is blue's turn.
fn mission(goal: Value, rest: Value) -> Battle {
    let blue = [unit("BOARBARIAN", 0, 0), unit("HEDGEY_WIZARD", 0, -2)];
    let rest = with(with(rest, "goal", goal), "announces", true);
    let mut battle = Battle::between(&blue, &[unit("RIZARD_ROGUE", -3, 2)], rest);
    battle.end_turns(1);
    battle
}

impl Battle {
    fn result(&self) -> Status {
        match self.sim.standing().winner {
            None => Open,
            Some(Seat::First) => Met,
            Some(_) => Failed,
        }
    }
}

#[test]
fn a_tile_must_be_reached_by_the_named_unit_within_the_rounds() {
    let goal = json!({ "type": "reach", "face": "+Z", "u": 2, "v": -2, "unit": "HEDGEY_WIZARD", "rounds": 2 });
    let mut battle = mission(goal.clone(), json!({}));
    battle.go(0, 2, -2).unwrap();
    battle.go(0, 2, 0).unwrap();
    battle.end_turns(2);
    assert_eq!(battle.result(), Open);
    battle.go(1, 3, -2).unwrap();
    assert_eq!(battle.result(), Met);

    let mut idle = mission(goal, json!({}));
    idle.end_turns(3);
    assert_eq!((idle.result(), idle.turn().round), (Failed, 2));
}

#[test]
fn a_book_is_carried_home_and_its_pickup_cannot_be_undone() {
    let mut battle = mission(with(at(3, 0), "type", "fetch"), json!({}));
    battle.go(0, 3, 0).unwrap();
    assert_eq!((battle.undo(), battle.result()), (Err(Refusal::NothingToUndo), Open));
    battle.go(1, 0, 0).unwrap();
    battle.go(1, 0, -1).unwrap();
    assert_eq!(battle.result(), Open);
    battle.go(0, 0, 0).unwrap();
    assert_eq!(battle.result(), Met);
}

#[test]
fn a_face_is_held_by_outnumbering_red_and_lost_once_the_rounds_are_too_few() {
    let goal = json!({ "type": "hold", "face": "+Z", "count": 2, "rounds": 2 });
    let mut battle = mission(goal.clone(), json!({}));
    battle.end_turns(3);
    assert_eq!((battle.result(), battle.turn().round), (Met, 2));

    let mut level_with_red = mission(goal, json!({}));
    let to = level_with_red.rules.grid.tile(Face::Bottom, 0, 3);
    level_with_red.order(Order::Move { unit: 1, to }).unwrap();
    level_with_red.end_turns(1);
    assert_eq!(level_with_red.result(), Failed);
}

#[test]
fn the_merchant_must_outlast_the_rounds() {
    for (hp, result) in [(40, Failed), (41, Met)] {
        let rest =
            json!({ "merchant": at(1, 2), "merchantHP": hp, "sideGoals": [{ "type": "unhurt" }] });
        let mut battle = mission(json!({ "type": "protect", "rounds": 3 }), rest);
        battle.end_turns(1);
        for unhurt in [Open, Failed] {
            assert_eq!(battle.board().status(1), unhurt);
            battle.act(2, Action::Attack(Dir::PlusU)).unwrap();
            battle.end_turns(2);
        }
        assert_eq!(battle.result(), result);
    }
}

#[test]
fn standing_on_a_reinforcements_tile_stops_it_for_good_at_a_price() {
    let late = |u, round| with(unit("MOUSE_WIZARD", u, 1), "round", round);
    let rest = json!({ "reinforcements": [late(1, 1), late(2, 1), late(3, 2)] });
    let mut battle = mission(json!({ "type": "block", "count": 2 }), rest.clone());
    battle.go(0, 1, 1).unwrap();
    battle.end_turns(2);
    assert_eq!((battle.wounds(), battle.result()), (vec![10, 0, 0, 70, 0, 70], Open));
    battle.go(1, 3, 1).unwrap();
    battle.end_turns(1);
    assert_eq!(battle.result(), Met);

    let mut idle = mission(json!({ "type": "block", "count": 2 }), rest);
    idle.end_turns(1);
    assert_eq!(idle.result(), Failed);
}

#[test]
fn of_two_reinforcements_on_one_tile_the_first_blocks_the_second() {
    let late = with(unit("MOUSE_WIZARD", 1, 1), "round", 1);
    let rest = json!({ "reinforcements": [late, late] });
    let mut battle = mission(json!({ "type": "survive", "rounds": 3 }), rest);
    battle.end_turns(1);
    assert!(battle.piece(3).is_standing() && !battle.piece(4).is_standing());
    battle.events.retain(|it| matches!(it, Event::Arrived { .. } | Event::Blocked { .. }));
    assert!(matches!(battle.events[..], [Event::Arrived { unit: 3 }, Event::Blocked { unit: 3 }]));
}

#[test]
fn a_side_goal_is_worth_a_medal_only_if_it_is_done_or_kept() {
    let sides = json!([{ "type": "coins", "count": 1, "rounds": 1 }, { "type": "noLosses" }]);
    let rest = json!({ "sideGoals": sides, "items": [with(at(1, 0), "type", "coin")] });
    for (round, medals) in [(1, [true; 3]), (2, [true, false, true])] {
        let mut battle = mission(json!({ "type": "survive", "rounds": 2 }), rest.clone());
        battle.end_turns(2 * (round - 1));
        battle.go(0, 1, 0).unwrap();
        battle.end_turns(5 - 2 * round);
        assert_eq!((battle.result(), battle.board().medals()), (Met, medals));
    }
}

#[test]
fn a_level_with_no_goal_gives_medals_for_no_losses_and_for_speed() {
    for (idle_rounds, medals) in [(2, [true; 3]), (3, [true, true, false])] {
        let red = [with(unit("MEDICAT", 1, 0), "maxHP", 35)];
        let mut battle = Battle::between(&[unit("BOARBARIAN", 0, 0)], &red, json!({}));
        battle.end_turns(2 * idle_rounds);
        battle.act(0, Action::Attack(Dir::PlusU)).unwrap();
        battle.tick();
        assert_eq!((battle.result(), battle.board().medals()), (Met, medals));
    }
}

#[test]
fn upgrades_strengthen_blue_and_its_merchant_only() {
    let team = |v| {
        ["HEDGEY_WIZARD", "ROGUE_PIG", "APE_TANK"]
            .iter()
            .zip(0..)
            .map(move |(it, u)| unit(it, u, v))
    };
    let rest = json!({ "merchant": at(3, 3), "goal": { "type": "protect" } });
    let mut setup = setup_between(&Vec::from_iter(team(0)), &Vec::from_iter(team(1)), rest);
    let upgrades = Upgrade::ALL.into_iter().fold(Upgrades::default(), |all, it| all.with(it, true));
    Options { upgrades, ..Options::default() }.store(&mut setup);
    let board = Battle::start(&setup).board();
    let figures = board.pieces.iter().map(|it| (it.stats.hp, it.stats.attack, it.allowance.steps));
    let (blue, red) =
        ([(85, 40, 9), (115, 30, 11), (145, 50, 14)], [(60, 30, 7), (90, 20, 9), (120, 35, 12)]);
    assert_eq!((Vec::from_iter(figures), board.mission.merchant_hp), ([blue, red].concat(), 90));
}
