//! Cube Topple from the command line.

use serde_json::{Value, json};

use super::{Sandbox, in_project};

fn gate() -> Value {
    json!({"name": "Gate", "throws": 3, "blocks": [
        {"kind": "stone", "at": [-1, 1, 0], "size": [1, 2, 1]},
        {"kind": "stone", "at": [1, 1, 0], "size": [1, 2, 1]},
        {"kind": "wood", "at": [0, 2.25, 0], "size": [3, 0.5, 1]},
        {"kind": "gem", "at": [0, 3, 0], "yaw": 45}]})
}

fn with_level(level: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.json", level.to_string());
    sandbox
}

#[test]
fn check_says_where_each_block_settles_and_which_are_gone() {
    let mut level = gate();
    let dropped = [json!({"at": [5, 3, 0]}), json!({"kind": "gem", "at": [-5, 3, 0]})];
    level["blocks"].as_array_mut().unwrap().extend(dropped);
    let report = with_level(&level).json("check level.json --settle 300");
    assert_eq!((&report["game"], &report["levels"][0]["blocks"]), (&json!("topple"), &json!(6)));
    let settled = report["levels"][0]["settled"].clone();
    let settled: Vec<Option<[f64; 3]>> = serde_json::from_value(settled).unwrap();
    let expected =
        [[-1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 2.25, 0.0], [0.0, 3.0, 0.0], [5.0, 0.5, 0.0]];
    for (found, expected) in settled.iter().zip(expected) {
        let is_near = |axis: usize| (found.unwrap()[axis] - expected[axis]).abs() < 0.02;
        assert!((0..3).all(is_near), "{found:?} is not {expected:?}");
    }
    assert_eq!(settled[5..], [None]);
}

#[test]
fn a_faulty_level_is_refused_with_its_number_field_and_cause() {
    let many = Value::from_iter((0..401).map(|it| json!({"at": [it % 21, 0.5, it / 21]})));
    for (pointer, value, cause) in [
        ("/blocks/1/at", json!([-0.5, 1, 0]), "blocks[1]: it overlaps blocks[0] by 0.500"),
        ("/blocks/0/at", json!([-1, 0.5, 0]), "blocks[0].at: it reaches 0.500 under the ground"),
        ("/blocks/3/at", json!([99, 3, 0]), "blocks[3].at[0]: 99 is out of bounds"),
        ("/blocks/2/size", json!([3, 0.1, 1]), "blocks[2].size[1]: 0.1 is outside 0.2 to 12"),
        ("/blocks/2/kind", json!("jelly"), "blocks[2].kind: "),
        ("/blocks", many, "blocks: there are 401 blocks, and the limit is 400"),
    ] {
        let mut bad = gate();
        *bad.pointer_mut(pointer).unwrap() = value;
        let sandbox = with_level(&json!([gate(), bad]));
        for command in ["check level.json", "play topple --headless --levels level.json"] {
            let refusal = sandbox.refusal(command);
            assert!(refusal.contains(&format!("level 1: {cause}")), "{refusal}");
        }
    }
}

#[test]
fn a_level_that_falls_or_has_no_goal_gets_a_warning_and_the_built_in_ones_get_none() {
    let (mut falling, mut aimless) = (gate(), gate());
    falling["blocks"][1]["at"][0] = json!(3);
    aimless["blocks"][3]["kind"] = json!("wood");
    for (level, warning) in [(falling, "falls by itself"), (aimless, "there is no gem")] {
        let outcome = with_level(&level).run("check level.json");
        assert!(
            outcome.status == Some(0) && outcome.errors.contains(warning),
            "{}",
            outcome.errors
        );
    }
    let sandbox = Sandbox::new();
    sandbox.write("all.json", std::fs::read(in_project("levels/topple.json")).unwrap());
    let outcome = sandbox.run("check all.json");
    assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""));
}

#[test]
fn the_mode_is_the_levels_own_unless_another_is_named() {
    let sandbox = with_level(&gate());
    let scores = |options: &str| {
        sandbox.json(&format!("play topple --headless --ticks 1 {options}"))["scores"].take()
    };
    assert_eq!(scores("--levels level.json --seats cpu,cpu"), json!([0, 0]));
    assert_eq!(scores("--levels level.json --seats cpu,cpu,cpu --mode siege"), json!([1, 1, 1]));
    assert_ne!(scores("--level 40 --seats cpu,cpu")[0], 0);
    assert_eq!(scores("--level 40 --seats cpu,cpu --mode puzzle"), json!([0, 0]));
}
