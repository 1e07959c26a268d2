//! Cube Walker from the command line.

use std::ops::RangeInclusive;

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
    sandbox.write("bad.json", levels.replacen("\"cubeSize\": 4", "\"cubeSize\": 9", 1));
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
fn real_time_starts_on_the_first_map_and_gives_partners_their_teams_points() {
    let sandbox = Sandbox::new();
    let line = "play walker --headless --mode realtime --seed 1 --seats cpu,cpu,cpu,cpu --draft";
    let result = sandbox.json(line);
    assert_eq!(result, sandbox.json(&format!("{line} --level 12")));
    let scores: Vec<_> =
        result["scores"].as_array().unwrap().iter().flat_map(|it| it.as_u64()).collect();
    assert_eq!(scores[..2], scores[2..]);
    assert_eq!(result["winner"], u8::from(scores[1] > scores[0]));
    assert!(sandbox.refusal(&format!("{line} --level 16")).contains("it is played in turns"));
    assert_eq!(sandbox.refusal("play cake --headless --draft"), "Cake Sort has no teams to draft.");
}

#[test]
fn check_names_a_goal_that_cannot_be_reached() {
    let sandbox = Sandbox::new();
    let at = |u, v| json!({ "face": "+Z", "u": u, "v": v });
    let medic = |face| json!([{ "meshType": "MEDICAT", "face": face, "u": 0, "v": 0 }]);
    let level = json!({
        "cubeSize": 3, "blueTeam": medic("+Y"), "redTeam": medic("-Y"),
        "buildingCubes": [at(1, 0), at(-1, 0), at(0, 1), at(0, -1)],
        "sideGoals": [{ "type": "Fetch", "face": "+Z", "u": 0, "v": 0 }],
    });
    sandbox.write("pen.json", level.to_string());
    let refusal = sandbox.refusal("check pen.json");
    assert!(refusal.contains("sideGoals[0]: the tile +Z (0, 0) cannot be reached"), "{refusal}");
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
fn neither_side_is_favoured_in_turns() {
    neither_side_is_favoured("--difficulty hard", 0..=u64::MAX);
}

#[test]
#[ignore = "slow: scripts/test --slow runs it"]
fn neither_side_is_favoured_in_real_time_and_each_battle_takes_two_to_four_minutes() {
    neither_side_is_favoured("--mode realtime", 2 * 3600..=4 * 3600);
}

/// On each versus map.
fn neither_side_is_favoured(options: &str, ticks: RangeInclusive<u64>) {
    // Shares of fewer matches than this are mostly luck.
    const MATCHES: usize = 200;
    let check = |level: u32| {
        let sandbox = Sandbox::new();
        let play = format!("play walker --headless --seats cpu,cpu {options} --level {level}");
        let winner = |seed| {
            let result = sandbox.json(&format!("{play} --seed {seed}"));
            assert!(ticks.contains(&result["ticks"].as_u64().unwrap()), "{result}");
            result["winner"].as_u64()
        };
        let winners = Vec::from_iter((0..MATCHES).map(winner));
        let [blue, red, draws] =
            [Some(0), Some(1), None].map(|it| winners.iter().filter(|&&won| won == it).count());
        println!("{options}, level {level}: blue {blue}, red {red}, draws {draws}");
        assert!(draws * 100 < MATCHES * 15, "level {level} has too many draws");
        assert!((40..=60).contains(&(blue * 100 / (blue + red))), "level {level} is unfair");
    };
    std::thread::scope(|scope| (12..16).for_each(|level| _ = scope.spawn(move || check(level))));
}
