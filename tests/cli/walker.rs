//! Cube Walker from the command line.

use serde_json::json;

use super::{Sandbox, in_project};

#[test]
fn check_counts_the_tiles_that_each_unit_can_reach() {
    let sandbox = Sandbox::new();
    let unit = |name, face| json!({ "meshType": name, "face": face, "u": 0, "v": 0 });
    let pen =
        [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(u, v)| json!({"face": "+Z", "u": u, "v": v}));
    let level = json!({
        "cubeSize": 3,
        "blueTeam": [unit("HEDGEY_WIZARD", "+Z"), unit("ROGUE_PIG", "+Y")],
        "redTeam": [unit("APE_TANK", "-Z")],
        "buildingCubes": pen,
    });
    sandbox.write("pen.json", level.to_string());
    // Of 54 tiles, units stand on 3 and cubes on 4.
    let reach = json!({ "blueTeam": [0, 51], "redTeam": [47] });
    let expected = json!({ "game": "walker", "levels": [{ "versus": false, "reach": reach }] });
    assert_eq!(sandbox.json("check pen.json"), expected);
}

#[test]
fn a_faulty_level_is_refused_with_its_number_field_and_cause() {
    let sandbox = Sandbox::new();
    let levels = std::fs::read_to_string(in_project("levels/walker.json")).unwrap();
    let line = 1 + levels.lines().position(|line| line.contains("\"cubeSize\": 4")).unwrap();
    sandbox.write("bad.json", levels.replace("\"cubeSize\": 4", "\"cubeSize\": 9"));
    for command in ["check bad.json", "play walker --headless --levels bad.json"] {
        let expected =
            format!("Cannot use bad.json: line {line}: level 2: cubeSize: 9 is outside 2 to 7.");
        assert_eq!(sandbox.refusal(command), expected);
    }
}

#[test]
fn one_seat_or_two_play_a_match_to_its_end() {
    for seats in ["cpu", "cpu,cpu"] {
        let line = format!("play walker --headless --level 12 --seed 1 --seats {seats}");
        let result = Sandbox::new().json(&line);
        let winner = result["winner"].as_u64().unwrap() as usize;
        assert!(result["scores"][winner] != 0 && result["scores"][1 - winner] == 0, "{result}");
    }
}

#[test]
fn each_campaign_level_has_a_recorded_win_on_the_level_as_it_is_now() {
    let sandbox = Sandbox::new();
    let levels = std::fs::read(in_project("levels/walker.json")).unwrap();
    let levels: Vec<serde_json::Value> = serde_json::from_slice(&levels).unwrap();
    for (index, level) in levels.iter().enumerate().filter(|(_, level)| level["versus"] != true) {
        let win = std::fs::read(in_project(&format!("tests/replays/walker-{index:02}.cubecade")));
        sandbox.write("win", win.unwrap());
        assert_eq!(sandbox.json("replay win --headless")["winner"], 0, "level {index}");

        let start = format!("play walker --headless --seats cpu,cpu --level {index} --ticks 1");
        sandbox.json(&format!("{start} --record now"));
        // Scattered items depend on the seed, and come last.
        let placed = |replay: &str| {
            let dump = sandbox.run(&format!("replay {replay} --dump 0")).output;
            let entities =
                serde_json::from_str::<serde_json::Value>(&dump).unwrap()["entities"].take();
            let entities = entities.as_array().unwrap();
            entities[..entities.len() - level["scatter"].as_u64().unwrap_or(0) as usize].to_vec()
        };
        assert_eq!(placed("win"), placed("now"), "level {index} has changed: record its win again");
    }
}

#[test]
#[ignore = "slow: scripts/test --slow runs it"]
fn neither_side_is_favoured_on_a_versus_map() {
    // Shares of fewer matches than this are mostly luck.
    const MATCHES: usize = 200;
    let check = |level: u32| {
        let sandbox = Sandbox::new();
        let play =
            format!("play walker --headless --seats cpu,cpu --difficulty hard --level {level}");
        let winner = |seed| sandbox.json(&format!("{play} --seed {seed}"))["winner"].as_u64();
        let winners = Vec::from_iter((0..MATCHES).map(winner));
        let [blue, red, draws] =
            [Some(0), Some(1), None].map(|it| winners.iter().filter(|&&won| won == it).count());
        println!("level {level}: blue {blue}, red {red}, draws {draws}");
        assert!(draws * 100 < MATCHES * 15, "level {level} has too many draws");
        assert!((40..=60).contains(&(blue * 100 / (blue + red))), "level {level} is unfair");
    };
    std::thread::scope(|scope| (12..16).for_each(|level| _ = scope.spawn(move || check(level))));
}
