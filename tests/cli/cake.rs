//! Cake Sort's commands: solve, check and headless play.

use serde_json::{Value, json};

use super::{Sandbox, in_project};

const HALVES: &str = "[[0,0,0,1,1,1],[1,1,1,0,0,0],[]]";

fn assert_fewest_moves(file: &[u8], options: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("boards.json", file);
    let known: Vec<Value> = serde_json::from_slice(file).unwrap();
    let known: Vec<_> =
        known.iter().map(|board| json!([!board["fewest"].is_null(), board["fewest"]])).collect();
    let result = sandbox.json(&format!("solve boards.json {options}"));
    let found = result["boards"].as_array().unwrap().iter();
    let found =
        found.map(|board| json!([board["solvable"], board["moves"].as_array().map(Vec::len)]));
    assert!(!known.is_empty());
    assert_eq!(Vec::from_iter(found), known);
}

#[test]
fn solve_finds_the_known_fewest_moves() {
    assert_fewest_moves(&std::fs::read(in_project("tests/data/cake-boards.json")).unwrap(), "");
}

/// With no spare plate, the board can be sorted only if the whole cake frees its own.
#[test]
fn keep_finished_leaves_full_plates_in_the_way() {
    for (fewest, options) in [("3", ""), ("null", "--keep-finished")] {
        let file = format!(r#"[{{"plates":[[0,1],[1,0],[2,2]],"capacity":2,"fewest":{fewest}}}]"#);
        assert_fewest_moves(file.as_bytes(), options);
    }
}

#[test]
fn boards_are_read_as_other_puzzles_write_them() {
    let sandbox = Sandbox::new();
    let fewest = |board: &[u8]| {
        sandbox.write("board.json", board);
        let result = sandbox.json("solve board.json --keep-finished");
        Vec::from_iter(
            result["boards"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["moves"].as_array().unwrap().len()),
        )
    };
    for (name, moves) in [("padded-plates", 3), ("bottles", 9), ("tubes", 5), ("bare-list", 4)] {
        let file = std::fs::read(in_project(&format!("tests/data/boards/{name}.json"))).unwrap();
        assert_eq!(fewest(&file), [moves], "{name}");
    }
    let padded = r#"[[0,0,0,1,1,1],[1,1,1,0,0,0],[null,""," Empty ",null,"EMPTY",null]]"#;
    assert_eq!(fewest(format!("[{padded},{HALVES}]").as_bytes()), [3, 3]);
    // Six fits this one too, and with plates of three it would be sorted already.
    assert_eq!(fewest(b"[[0,0,0],[0,0,0]]"), [1]);
    for board in [padded.to_owned(), format!(r#"{{"Tubes":{padded}}}"#)] {
        sandbox.write("board.json", board);
        assert_eq!(sandbox.json("check board.json")["game"], "cake");
    }
}

#[test]
fn what_is_no_board_says_what_would_be() {
    let sandbox = Sandbox::new();
    let example = r#"A level looks like {"plates": [[0,0,0,1,1,1], [1,1,1,0,0,0], []]}"#;
    let export = std::fs::read_to_string(in_project("tests/stored/export.v1.json")).unwrap();
    for (file, cause) in [
        ("plum lime lime\nlime plum plum\n", example),
        ("0 1 1\n1 0 0\n", example),
        (r#"[["empty","a"],["a","empty"]]"#, "plates[0][0]: a free place lies under a slice"),
        (&export, "`cubecade import` takes it"),
    ] {
        sandbox.write("board.txt", file);
        for command in ["solve", "check"] {
            let refusal = sandbox.run(&format!("{command} board.txt")).errors;
            assert!(refusal.contains(cause), "{command}: {refusal}");
        }
    }
}

#[test]
fn solve_speaks_plainly_and_owns_up_to_its_limit() {
    let sandbox = Sandbox::new();
    let boards = r#"[{"plates":[[70,70,70],[70,70,70]]},{"plates":[[0,1],[1,0]],"capacity":2},{"plates":[[]]}]"#;
    sandbox.write("boards.json", boards);
    let lines = "Board 0: 1 move: 0>1\nBoard 1: no solution\nBoard 2: sorted already\n";
    assert_eq!(sandbox.run("solve boards.json").output, lines);
    sandbox.write("one.json", format!(r#"{{"plates":{HALVES}}}"#));
    let unknown = json!({ "boards": [{ "solvable": null, "moves": null }] });
    assert_eq!(sandbox.json("solve one.json --limit 2"), unknown);
    sandbox.write("wide.json", json!({ "plates": vec![[0; 0]; 21] }).to_string());
    assert!(sandbox.refusal("solve wide.json").ends_with("21 is outside 1 to 20."));
}

#[test]
fn a_bad_level_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    for (level, cause) in [
        (r#"{"plates":[[0,0,0,0,0],[]]}"#, "slices of kind 0 is 5, which is no multiple"),
        (r#"{"plates":[[],[0,0,0,0,0,0,0]]}"#, "plates[1]: it is overfull"),
        (&format!(r#"{{"plates":{HALVES},"par":4}}"#), "par: it is 4, but the fewest moves are 3"),
        (r#"{"plates":[[0,0,0,1,1,1],[1,1,1,0,0,0]]}"#, "it is unsolvable"),
        (r#"{"plates":[[0,1],[1,0],[]],"capacity":2}"#, "plates hold 4 or 6 slices, not 2"),
        (r#"{"plates":[[0,-1]]}"#, "plates[0][1]"),
        (r#"{"plates":[[3,3,3,3,3,3],[]]}"#, "nothing to sort"),
    ] {
        sandbox.write("levels.json", format!(r#"[{{"plates":{HALVES}}},{level}]"#));
        for line in ["check levels.json", "play cake --headless --levels levels.json"] {
            let message = sandbox.refusal(line);
            assert!(message.contains("level 1: ") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_fault_in_a_special_rule_is_named_by_check_and_by_solve() {
    let sandbox = Sandbox::new();
    for (field, cause) in [
        (r#""room":[6,6]"#, "room: it needs one entry for each of the 3 plates, and has 2"),
        (r#""lids":[]"#, "lids: it needs one entry for each of the 3 plates, and has 0"),
        (r#""only":[null,null,null,0]"#, "only: it needs one entry for each of the 3 plates"),
        (r#""room":[6,5,6]"#, "plates[1]: it has 6 slices, and its room is 5"),
        (r#""room":[6,6,7]"#, "room[2]: 7 is outside 1 to 6"),
        (r#""only":[null,null,"plum"]"#, r#"only[2]: no slice is of kind "plum""#),
        (r#""orders":[0]"#, "orders: they do not match the cakes: kind 1 has 0 orders"),
        (r#""orders":[0,5]"#, "orders[1]: no cake is of kind 5"),
        (r#""lids":[0,1,0]"#, "lids[1]: it can never lift"),
        (r#""lids":[0,0,300]"#, "lids[2]: it can never lift"),
    ] {
        let levels = format!(r#"[{{"plates":{HALVES}}},{{"plates":{HALVES},{field}}}]"#);
        sandbox.write("levels.json", levels);
        for line in ["check levels.json", "solve levels.json"] {
            let message = sandbox.refusal(line);
            assert!(message.contains("level 1: ") && message.contains(cause), "{message}");
        }
    }
    sandbox.write("guests.json", format!(r#"{{"plates":{HALVES},"orders":[0,1]}}"#));
    assert!(sandbox.refusal("solve guests.json --keep-finished").contains("need cakes to leave"));
}

#[test]
fn a_water_sort_board_of_four_can_be_played() {
    let sandbox = Sandbox::new();
    let tubes = r#"{"tubes":[["red","blue","red","blue"],["blue","red","blue","red"],[],[]]}"#;
    sandbox.write("tubes.json", tubes);
    assert_eq!(sandbox.json("play cake --headless --levels tubes.json")["winner"], 0);
}

#[test]
fn check_gives_the_par_of_a_sound_level() {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", format!(r#"{{"plates":{HALVES}}}"#));
    let report = json!({ "game": "cake", "levels": [{ "plates": 3, "cakes": 2, "par": 3 }] });
    assert_eq!(sandbox.json("check level.json"), report);
}

#[test]
fn the_cpu_wins_alone_at_three_paces_and_a_race_has_a_winner() {
    let sandbox = Sandbox::new();
    let ticks = ["hard", "normal", "easy"].map(|pace| {
        let result =
            sandbox.json(&format!("play cake --headless --level 20 --seed 1 --difficulty {pace}"));
        assert_eq!(result["winner"], 0);
        result["ticks"].as_u64().unwrap()
    });
    assert!(ticks.is_sorted_by(|quick, slow| quick * 3 < slow * 2), "{ticks:?}");
    let race = sandbox.json("play cake --headless --level 119 --seed 1 --seats cpu,cpu");
    let winner = race["winner"].as_u64().unwrap() as usize;
    assert!(race["scores"][winner].as_i64() > race["scores"][1 - winner].as_i64(), "{race}");
}
