//! Enemies that announce, and the ways to turn their attacks aside.

use super::*;

const EAST: Action = Action::Attack(Dir::PlusU);

/// A wizard (0) and a tank (1) for blue. Red's archer (2) has announced a shot along v = 0 at the
/// wizard, behind whom stands red's healer (3).
fn under_aim(rest: Value) -> Battle {
    let blue = [unit("HEDGEY_WIZARD", 0, 0), unit("BOARBARIAN", -2, -2)];
    let red = [unit("RIZARD_ROGUE", -3, 0), unit("MEDICAT", 2, 0)];
    let mut battle = Battle::between(&blue, &red, with(rest, "announces", true));
    battle.act(2, EAST).unwrap();
    assert_eq!(battle.go(2, -3, 1), Err(Refusal::OutOfSteps));
    battle.end_turns(1);
    assert_eq!((battle.turn().team, battle.wounds()), (Team::Blue, vec![0; 4]));
    battle
}

fn wounds_after(rest: Value, play: impl Fn(&mut Battle) -> Result<(), Refusal>) -> Vec<u16> {
    let mut battle = under_aim(rest);
    play(&mut battle).unwrap();
    battle.end_turns(1);
    assert_eq!((battle.turn().team, battle.turn().round), (Team::Red, 2));
    battle.wounds()
}

#[test]
fn an_attack_comes_after_blues_turn_on_whoever_is_then_there() {
    assert_eq!(wounds_after(json!({}), |_| Ok(())), [20, 0, 0, 0]);
    assert_eq!(wounds_after(json!({}), |it| it.go(1, -1, 0)), [0, 20, 0, 0]);
    assert_eq!(wounds_after(json!({}), |it| it.go(0, 0, 1)), [0, 0, 0, 20]);
}

#[test]
fn a_created_or_pushed_cube_stops_it() {
    let create = |it: &mut Battle| it.act(0, Action::Create(it.tile(-1, 0)));
    assert_eq!(wounds_after(json!({}), create), [0; 4]);
    let crate_ahead = json!({ "buildingCubes": [at(-2, -1)] });
    assert_eq!(wounds_after(crate_ahead, |it| it.act(1, Action::Push(Dir::PlusV))), [0; 4]);
}

#[test]
fn a_pushed_enemy_takes_its_line_along_even_round_an_edge() {
    let push = |it: &mut Battle| it.go(1, -3, -1).and(it.act(1, Action::Push(Dir::PlusV)));
    assert_eq!(wounds_after(json!({}), push), [0; 4]);

    // Pushed off the right face onto the top one, it still aims at the back of the cube.
    let on = |face, it| with(it, "face", face);
    let blue = [on("+X", unit("BOARBARIAN", 0, 2))];
    let red = [on("+X", unit("RIZARD_ROGUE", 0, 3)), on("+Y", unit("MEDICAT", 3, 2))];
    let mut battle = Battle::between(&blue, &red, json!({ "announces": true }));
    battle.act(1, EAST).unwrap();
    battle.end_turns(1);
    battle.act(0, Action::Push(Dir::PlusV)).unwrap();
    battle.end_turns(1);
    assert_eq!(battle.wounds(), [0, 0, 20]);
}

#[test]
fn a_knocked_out_enemy_never_strikes() {
    let blue = [unit("HEDGEY_WIZARD", 0, 0)];
    let red = [with(unit("APE_TANK", -1, 0), "maxHP", 30), bystander()];
    let mut battle = Battle::between(&blue, &red, json!({ "announces": true }));
    battle.act(1, EAST).unwrap();
    battle.end_turns(1);
    battle.act(0, Action::Attack(Dir::MinusU)).unwrap();
    battle.end_turns(1);
    assert_eq!((battle.landed(), battle.wounds()[0]), (vec![], 0));
}

#[test]
fn the_dragon_breathes_four_ways_and_loses_a_share_of_its_health_in_each_lair() {
    let blue = [with(unit("BOARBARIAN", 1, 0), "attackPower", 999), unit("APE_TANK", 0, -3)];
    let lairs =
        json!({ "announces": true, "lairs": [at(3, 3), at(-3, 3)], "buildingCubes": [at(0, 2)] });
    let mut battle = Battle::between(&blue, &[unit("CUBE_DRAGON", 0, 0)], lairs);
    battle.act(2, EAST).unwrap();
    battle.end_turns(1);
    battle.act(0, Action::Attack(Dir::MinusU)).unwrap();
    battle.end_turns(1);
    assert_eq!((battle.wounds(), battle.has_cube(0, 2)), (vec![40, 40, 120], false));
    for (lair, wounds) in [(3, 240), (-3, 360)] {
        assert_eq!(battle.piece(2).tile, battle.tile(lair, 3));
        battle.end_turns(1);
        battle.go(0, lair, 2).unwrap();
        battle.act(0, Action::Attack(Dir::PlusV)).unwrap();
        assert_eq!(battle.wounds()[2], wounds);
        battle.end_turns(1);
    }
    assert_eq!(battle.sim.standing().winner, Some(Seat::First));
}
