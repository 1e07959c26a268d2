//! What the commands print, and how they refuse.

use serde_json::json;

use super::{Sandbox, in_project};

const DUEL: &str = "play burst --headless --seats cpu,cpu --ticks 700 --seed 4";

#[test]
fn a_result_line_has_the_promised_fields() {
    let result = Sandbox::new().json("play burst --headless");
    let checksum = result["checksum"].as_str().unwrap();
    assert!(checksum.len() == 16 && u64::from_str_radix(checksum, 16).is_ok());
    let expected = json!({
        "game": "burst", "ticks": 3600, "checksum": checksum, "scores": [2500],
        "winner": null, "transport": "local", "rollbacks": 0,
    });
    assert_eq!(result, expected);
}

#[test]
fn a_lone_player_gets_an_opponent_only_where_the_game_needs_one() {
    let sandbox = Sandbox::new();
    let alone = sandbox.json("play walker --headless --seats human --seed 1 --ticks 90");
    assert_eq!(alone, sandbox.json("play walker --headless --seats human,cpu --seed 1 --ticks 90"));
    assert_eq!(sandbox.json("play cake --headless")["scores"].as_array().unwrap().len(), 1);
}

#[test]
fn the_seed_and_the_difficulty_fix_the_match() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(DUEL), sandbox.json(DUEL));
    assert_ne!(sandbox.json(DUEL), sandbox.json(&DUEL.replace("seed 4", "seed 5")));
    assert_ne!(sandbox.json(DUEL), sandbox.json(&format!("{DUEL} --difficulty easy")));
}

#[test]
fn a_replay_gives_the_result_of_its_match_and_needs_no_level_file() {
    let sandbox = Sandbox::new();
    sandbox.write("one.json", r#"{"stacks": [{"columns": 2, "rows": 1, "x": 0, "z": -4}]}"#);
    let played = sandbox.json("play burst --headless --levels one.json --seed 1 --record match");
    assert_eq!(played["scores"], json!([200]));
    std::fs::remove_file(sandbox.path("one.json")).unwrap();
    assert_eq!(sandbox.json("replay match --headless"), played);
    assert_eq!(sandbox.json("replay match --dump 0")["entities"].as_array().unwrap().len(), 3);
    assert!(sandbox.refusal("replay match --dump 3601").contains("ends at tick 3600"));
}

#[test]
fn a_bad_replay_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("{DUEL} --record match"));
    let whole = std::fs::read(sandbox.path("match")).unwrap();
    let changed =
        |index: usize| [&whole[..index], &[whole[index] ^ 4], &whole[index + 1..]].concat();
    let cases = [
        (b"hello".to_vec(), "it is not a Cubecade replay"),
        (changed(8), "replay format 5"),
        (changed(whole.len() - 1), "damaged after tick 700"),
        (whole[..whole.len() - 40].to_vec(), "cut short. It is sound up to tick 600"),
    ];
    for (bytes, cause) in cases {
        sandbox.write("bad", bytes);
        let refusal = sandbox.refusal("replay bad --headless");
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn refusals_name_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.json", "[{\"stacks\": ");
    sandbox.write("wide.json", r#"[{"stacks": [{"columns": 11, "rows": 1, "x": 0, "z": -4}]}]"#);
    sandbox.write("other.json", r#"{"bricks": 1}"#);
    let cases = [
        ("play burst --headless --level 1", "there is no level 1: they run from 0 to 0"),
        ("play burst --headless --levels none.json", "Cannot read none.json"),
        ("play burst --headless --levels broken.json", "not valid JSON"),
        ("check wide.json", "line 1: level 0: stacks[0].columns: 11 is outside 1 to 10"),
        ("check other.json", "no key that names a game"),
        ("play burst --headless --record no/folder", "Cannot write no/folder"),
        ("play burst --headless --seats cpu,cpu,cpu,cpu,cpu", "has up to 4 seats, not 5"),
        ("host cake --headless --mode together --players 5", "has up to 4 seats, not 5"),
        ("play cake --headless --mode chess", "race"),
        ("join CB12 --headless", "\"CB12\" is not a room code"),
    ];
    for (line, cause) in cases {
        let refusal = sandbox.refusal(line);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_refused_command_leaves_an_old_recording_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("match", "precious");
    sandbox.refusal("play burst --headless --level 9 --record match");
    assert_eq!(std::fs::read(sandbox.path("match")).unwrap(), b"precious");
}

#[test]
fn a_short_soak_ends_in_agreement_after_faults_of_every_kind() {
    let tally = Sandbox::new().json("soak --matches 18 --seed 100");
    assert_eq!(tally["matches"], 18);
    assert!(
        ["rollbacks", "outages", "rejoins"].iter().all(|count| tally[count].as_u64().unwrap() > 10),
        "{tally}"
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let lines = [
        "fly",
        "play chess",
        "play burst --seats cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu",
        "host burst --players 1",
        "play burst --size 0x0",
        "host burst --server ftp://a",
    ];
    for line in lines {
        assert_eq!(Sandbox::new().run(line).status, Some(2), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_headless() {
    for line in ["", "play burst", "host burst"] {
        assert!(Sandbox::new().refusal(line).contains("--headless"), "{line}");
    }
}

#[test]
fn the_built_in_arena_passes_the_check() {
    let sandbox = Sandbox::new();
    sandbox.write("burst.json", std::fs::read(in_project("levels/burst.json")).unwrap());
    assert_eq!(
        sandbox.json("check burst.json"),
        json!({"game": "burst", "levels": [{"cubes": 25}]})
    );
}

#[cfg(target_os = "linux")]
#[test]
fn wayland_with_no_xwayland_is_named() {
    let errors = Sandbox::new().run_after("export WAYLAND_DISPLAY=wayland-0", "").errors;
    assert!(errors.starts_with("This Wayland desktop has no Xwayland"), "{errors}");
}
