//! The built-in levels, and what a faulty one is told.

use std::ops::Range;

use super::*;
use crate::games::walker::campaign::{FIRST, MAPS, SECOND, built_in_scenery};
use crate::games::walker::inspection;
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::level::Level;
use crate::sim::replay::{Playback, Replay};

fn sound() -> Value {
    json!({ "cubeSize": 3, "blueTeam": [unit("MEDICAT", 0, 0)], "redTeam": [unit("ROGUE_PIG", 1, 1)] })
}

#[test]
fn a_fault_is_named_with_its_field() {
    let medic = |key, value: Value| json!([with(unit("MEDICAT", 0, 0), key, value)]);
    for (key, value, expected) in [
        ("cubeSize", json!(8), "cubeSize: 8 is outside 2 to 7"),
        ("cubeSize", json!(-1), "cubeSize: -1 is outside 2 to 7"),
        ("redTeam", json!([]), "redTeam: the team is empty"),
        ("redTeam", json!(vec![bystander(); 13]), "redTeam: the number of units: 13 is outside"),
        ("blueTeam", medic("face", json!("+W")), "blueTeam[0].face: \"+W\" is not one of +Z"),
        (
            "blueTeam",
            medic("meshType", json!("DOG")),
            "blueTeam[0].meshType: \"DOG\" is not one of HEDGEY_WIZARD",
        ),
        ("blueTeam", medic("v", json!(2)), "blueTeam[0].v: 2 is off the cube"),
        ("blueTeam", medic("maxHP", json!(0)), "blueTeam[0].maxHP: 0 is outside 1 to 9999"),
        ("merchant", at(1, 1), "merchant: the tile +Z (1, 1) is already taken by redTeam[0]"),
        ("buildingCubes", json!([at(0, 0)]), "buildingCubes[0]: the tile +Z (0, 0) is already"),
        ("buildingCubes", json!([at(1, 1), at(1, 1)]), "buildingCubes[1]: the tile +Z (1, 1)"),
        ("items", json!([with(at(0, 1), "type", "gem")]), "items[0].type: \"gem\" is not one of"),
    ] {
        let error = Level::parse(&with(sound(), key, value).to_string()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_level_can_change_a_characters_class_and_figures() {
    let odd = with(with(unit("MEDICAT", 0, 0), "unitClass", "TANK"), "maxHP", 5);
    let battle = Battle::between(&[with(odd, "attackPower", 99)], &[bystander()], json!({}));
    let Piece { unit, stats, .. } = battle.piece(0);
    assert_eq!((unit.class, stats.max_hp, stats.attack), (Class::Tank, 5, 99));
}

#[test]
fn the_seed_scatters_items_on_free_tiles() {
    let items = |seed, count| {
        let setup = Setup { seed, ..setup_of(&with(sound(), "scatter", count)) };
        let board = Battle::start(&setup).board();
        let cells = board.grid.tiles().map(|tile| (tile, board.cell(tile)));
        cells.filter(|(_, cell)| cell.item.is_some() && cell.is_vacant()).collect::<Vec<_>>()
    };
    assert_eq!(items(1, 40).len(), 40);
    assert_eq!(items(1, 5), items(1, 5));
    assert_ne!(items(1, 5), items(2, 5));
}

#[test]
fn the_file_has_a_campaign_that_grows_the_versus_maps_and_a_campaign_of_goals() {
    let of =
        |range: Range<u32>| Vec::from_iter(range.map(|it| Battle::start(&built_in(it, 0)).rules));
    let [first, maps, second] = [FIRST, MAPS, SECOND].map(of);
    assert_eq!(GAME.built_in_levels().count(), SECOND.end);
    assert_eq!(
        Vec::from_iter(first.iter().map(|it| it.grid.size)),
        [2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7, 7]
    );
    let is_told =
        |it: &Walker| !it.level.versus && !it.level.dialogs.is_empty() && !it.level.hint.is_empty();
    assert!(first.iter().chain(&second).all(is_told) && maps.iter().all(|map| map.level.versus));
    for (level, rules) in SECOND.zip(&second) {
        assert!(rules.script.announces && rules.script.goals.len() == 3, "level {level}");
        assert_eq!(rules.level.scenery, Some(built_in_scenery(level)));
    }
    let goals = format!("{:?}", Vec::from_iter(second.iter().map(|it| it.script.goals[0].kind)));
    for kind in ["Protect(None)", "Reach", "Hold", "Survive", "Fetch", "Block"] {
        assert!(goals.contains(kind), "no level's main goal is {kind}");
    }
}

#[test]
fn the_last_boss_is_fought_on_all_six_faces() {
    let board = Battle::start(&built_in(SECOND.end - 1, 0)).board();
    let boss = board.script.boss.as_ref().unwrap();
    let places = [&[board.piece(boss.unit).tile], &boss.lairs[..]].concat();
    assert!(Face::ALL.iter().all(|&face| places.iter().any(|&it| board.grid.face(it) == face)));
    assert_eq!(board.piece(boss.unit).unit.class, Class::Dragon);
}

#[test]
fn each_level_of_the_second_campaign_has_a_recorded_win_with_all_its_goals() {
    for level in SECOND {
        let path = format!("{}/tests/replays/walker-{level}.cubecade", env!("CARGO_MANIFEST_DIR"));
        let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        assert!(replay.setup().level == built_in(level, 0).level, "level {level} has changed");
        assert_eq!(Options::of(replay.setup()), Options::default());
        let (mut battle, mut playback) = (Battle::start(replay.setup()), Playback::new(replay));
        while playback.step(&mut battle.sim, &mut Events::default()).unwrap() {}
        let outcome = (battle.sim.standing().winner, battle.board().medals());
        assert_eq!(outcome, (Some(Seat::First), [true; 3]), "level {level}");
        assert!(battle.board().mission.is_met[0], "level {level} is won by clearing the cube");
    }
}

#[test]
fn a_goal_that_cannot_be_meant_is_named_with_its_cause() {
    let flag = |u| with(at(u, 1), "type", "reach");
    for (goal, expected) in [
        (json!({ "type": "dance" }), "goal.type: \"dance\" is not one of defeat, protect"),
        (flag(2), "goal.u: 2 is off the cube, whose tiles run from -1 to 1"),
        (json!({ "type": "reach", "face": "+Z", "u": 0 }), "goal.v: this type of goal needs it"),
        (json!({ "type": "survive" }), "goal.rounds: this type of goal needs it"),
        (json!({ "type": "noLosses", "count": 1 }), "goal.count: this type of goal has no use"),
        (with(flag(0), "unit", "ROGUE_PIG"), "goal: blueTeam has no Rogue Pig"),
        (json!({ "type": "defeat", "unit": "MEDICAT" }), "goal: redTeam has no Medicat"),
        (json!({ "type": "protect" }), "goal: it is about the merchant, and the level has none"),
        (json!({ "type": "block", "count": 1 }), "goal: it counts to 1, and the level has 0 reinf"),
        (json!({ "type": "redirect", "count": 1 }), "goal: it needs \"announces\": true"),
        (json!({ "type": "win", "rounds": 1 }), "goal: \"win\" can only be a side goal"),
    ] {
        let error = Level::parse(&with(sound(), "goal", goal).to_string()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_goals_tile_must_be_within_reach_of_what_the_team_can_do() {
    let ring = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(u, v)| at(u, v)).to_vec();
    let thick = [&ring[..], &[at(1, 1), at(1, -1), at(-1, 1), at(-1, -1)]].concat();
    let fault = |runner, face, cubes: &[Value], rounds: u8| {
        let goal = with(with(at(0, 0), "type", "reach"), "rounds", rounds);
        let blue = [with(unit(runner, 3, 3), "face", face)];
        let setup = setup_between(
            &blue,
            &[unit("MEDICAT", -3, -3)],
            json!({ "goal": goal, "buildingCubes": cubes }),
        );
        inspection::inspect(&setup).err().map(|fault| fault.to_string())
    };
    let walled =
        "goal: the tile +Z (0, 0) cannot be reached: blue cannot get past what walls it in";
    assert_eq!(fault("MEDICAT", "+Z", &ring, 9).unwrap(), walled);
    assert_eq!(["ROGUE_PIG", "MOUSE_WIZARD"].map(|it| fault(it, "+Z", &thick, 9)), [None, None]);
    assert!(
        fault("MOUSE_WIZARD", "-Z", &[], 1)
            .unwrap()
            .ends_with("2 rounds to walk there, and the goal has 1")
    );
}
