//! Level files as people really save them.

use serde_json::{Value, json};

use super::{Sandbox, in_project};

fn snake_case(name: &str) -> String {
    let words = name.replace("HP", "Hp");
    let letters = words.chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.into() });
    String::from_iter(letters).to_uppercase()
}

/// The same values, with every liberty taken at once.
fn scrawl(value: &Value, key: &str) -> String {
    match value {
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| {
                format!("\"{}\": {}, // ‘{key}’\r\n", snake_case(key), scrawl(value, key))
            };
            format!("{{{}}}", String::from_iter(members.iter().rev().map(member)))
        }
        Value::Array(items) => {
            format!("[{}]", String::from_iter(items.iter().map(|it| scrawl(it, key) + ",")))
        }
        Value::Number(number) if key.len().is_multiple_of(2) => {
            format!("\"{number}\"").replace('-', "−")
        }
        Value::Number(number) => format!("{:?}", number.as_f64().unwrap()).replace('-', "−"),
        Value::String(name)
            if ["meshType", "unitClass", "speaker", "face", "kind", "setting"].contains(&key) =>
        {
            format!("\"{}\"", name.to_lowercase().replace('_', " ").replace('-', "–"))
        }
        _ => value.to_string(),
    }
}

#[test]
fn a_scrawled_file_gives_the_very_replay_of_the_built_in_one() {
    let sandbox = Sandbox::new();
    for (game, level) in [("burst", 0), ("cake", 7), ("walker", 11), ("topple", 9)] {
        let plain = std::fs::read(in_project(&format!("levels/{game}.json"))).unwrap();
        let mut levels: Vec<Value> = serde_json::from_slice(&plain).unwrap();
        levels.truncate(16);
        sandbox.write("plain.json", json!(levels).to_string());
        let text = format!("\u{feff}{}", scrawl(&json!({ "levels": levels }), ""));
        sandbox
            .write("scrawl.json", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));

        assert_eq!(sandbox.json("check scrawl.json"), sandbox.json("check plain.json"));
        assert_eq!(sandbox.run("check scrawl.json").errors, "", "{game}");
        let play = format!("play {game} --headless --level {level} --seed 1 --ticks 200 --record");
        sandbox.json(&format!("{play} built-in"));
        sandbox.json(&format!("{play} own --levels scrawl.json"));
        assert_eq!(sandbox.read("own"), sandbox.read("built-in"), "{game}");
    }
}

#[test]
fn cake_kinds_may_be_names() {
    let sandbox = Sandbox::new();
    let outcome = |kinds: [Value; 4]| {
        let [a, b, also_a, also_b] = kinds;
        let plates = json!([[a, a, also_a, b, b, b], [also_b, b, b, a, a, a], []]);
        sandbox.write("board.json", json!({ "plates": plates }).to_string());
        [
            sandbox.json("solve board.json"),
            // A finished table is empty, and so tells nothing of the kinds.
            sandbox.json("play cake --headless --levels board.json --seed 1 --ticks 1"),
        ]
    };
    let numbers = |a: u8, b: u8| outcome([a, b, a, b].map(Value::from));
    assert_eq!(outcome(["cherry", "抹茶", "CHERRY ", "抹茶"].map(Value::from)), numbers(0, 1));
    assert_eq!(
        outcome(["pavlova", "red velvet", "8", "RED_VELVET"].map(Value::from)),
        numbers(8, 0)
    );
    assert_eq!(outcome([json!("lime"), json!(0), json!("lime"), json!(0.0)]), numbers(1, 0));
    assert_ne!(numbers(8, 0), numbers(1, 0));

    sandbox.write("twins.json", r#"{"plates": [["a","A"], ["A","a"], []], "capacity": 2}"#);
    assert!(sandbox.refusal("solve twins.json").contains(r#""A" and "a" may be one kind or two"#));
}

#[test]
fn every_fault_and_warning_is_listed_with_its_file_line_and_field() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "orchard.json",
        r#"[{"cubeSize": 3,
            "blueTeam": [{"meshType": "HEDGEHOG", "face": "+Z", "u": 0.5, "v": 0},
                         {"meshType": "MEDICAT", "face": "+Z", "u": 0, "v": 0, "maxHealth": 5}],
            "redTeam": [{"meshType": "APE_TANK", "face": "-Z", "u": 0, "v": 7}],
            "merchant": {"face": "+z", "u": 0, "v": 0}},
           {"cubeSize": 3, "cube_size": 4, "redTeam": [],
            "blueTeam": [{"meshType": "MEDICAT", "face": "+Z", "u": 9}]}]"#,
    );
    let expected = r#"orchard.json:3: warning: level 0: blueTeam[1]: the unknown key "maxHealth" is ignored; the nearest known one is "maxHP".
Cannot use orchard.json, which has 7 faults:
orchard.json:2: level 0: blueTeam[0].meshType: "HEDGEHOG" is not one of HEDGEY_WIZARD, MOUSE_WIZARD, ROGUE_PIG, RIZARD_ROGUE, BOARBARIAN, APE_TANK, MEDICAT, CUBE_DRAGON.
orchard.json:2: level 0: blueTeam[0].u: 0.5 is not a whole number.
orchard.json:4: level 0: redTeam[0].v: 7 is off the cube, whose tiles run from -1 to 1.
orchard.json:5: level 0: merchant: the tile +Z (0, 0) is already taken by blueTeam[1].
orchard.json:6: level 1: cubeSize: it is given twice, first on line 6.
orchard.json:6: level 1: redTeam: the team is empty, and needs a unit.
orchard.json:7: level 1: blueTeam[0].v: it is missing.
"#;
    for line in ["check orchard.json", "play walker --headless --levels orchard.json"] {
        let outcome = sandbox.run(line);
        assert_eq!((outcome.status, &*outcome.errors), (Some(1), expected));
    }
}

#[test]
fn a_warning_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("one.json", r#"{"plates": [[0,0,0], [0,0,0]], "capasity": 3}"#);
    for line in ["check one.json", "solve one.json", "play cake --headless --levels one.json"] {
        let outcome = sandbox.run(line);
        assert_eq!(outcome.status, Some(0), "{line}");
        assert!(outcome.errors.ends_with("the nearest known one is \"capacity\".\n"), "{line}");
    }
}

#[test]
fn the_game_is_told_from_the_keys_or_not_guessed() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        (r#"{"cubSize": 3, "blueTeam": [], "redTeam": []}"#, "cubeSize: it is missing"),
        (r#"{"plates": [], "stacks": []}"#, "it has the keys of several games"),
        (r#"{"name": "Orchard"}"#, "no key that names a game"),
        ("// nothing\n", "it is empty"),
    ] {
        sandbox.write("level.json", file);
        let errors = sandbox.run("check level.json").errors;
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn check_owns_up_when_its_time_runs_out() {
    let sandbox = Sandbox::new();
    sandbox.write("cake.json", std::fs::read(in_project("levels/cake.json")).unwrap());
    let outcome = sandbox.run("check cake.json --time-limit 0");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.errors.contains("Only 0 of the 192 levels in cake.json could be checked"));
}
