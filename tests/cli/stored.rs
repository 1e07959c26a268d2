//! What is stored outlives new versions, other copies of the program, kills and full disks.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Sandbox, in_project};

const PROGRESS: &str = "data/cake-progress.json";

fn sample(name: &str) -> Vec<u8> {
    let path = in_project(&format!("tests/stored/{name}"));
    fs::read(&path).unwrap_or_else(|_| panic!("save a sample as {}", path.display()))
}

fn parse(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

/// An export in which `player` has won so many boards.
fn wins(player: &str, boards: u32) -> String {
    let run = json!([{ "name": player, "moves": 9, "par": 3, "ticks": 99, "is_hinted": false }]);
    let runs = Value::from_iter((0..boards).map(|board| (board.to_string(), run.clone())));
    let documents = json!({ "cake-progress": { "version": 1, "runs": runs } });
    json!({ "cubecade": "progress", "version": 1, "documents": documents }).to_string()
}

impl Sandbox {
    fn exported(&self) -> Value {
        let outcome = self.run("export out.json");
        assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""));
        parse(&self.read("out.json"))["documents"].take()
    }

    /// The names of those who have won Cake Sort's first level.
    fn winners(&self) -> BTreeSet<String> {
        let documents = self.exported();
        let has_won = |person: &&Value| {
            let save = &documents["cake-progress"]["players"][person["id"].as_str().unwrap()];
            save["campaign"]["runs"]["0"].is_array()
        };
        let people = documents["players"]["people"].as_array().unwrap().iter();
        people.filter(has_won).map(|person| person["name"].as_str().unwrap().into()).collect()
    }

    fn import_wins(&self, player: &str, boards: u32) {
        self.write("in.json", wins(player, boards));
        self.json("import in.json");
    }

    fn stored_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("data")).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(BTreeSet::from_iter(names))
    }
}

#[test]
fn a_replay_of_every_format_plays() {
    let sandbox = Sandbox::new();
    sandbox.json("play cake --headless --record today");
    for version in 1..=sandbox.read("today")[8] {
        let replay = sample(&format!("replay.v{version}.cubecade"));
        assert_eq!(replay[8], version);
        sandbox.write("old", replay);
        assert_eq!(sandbox.json("replay old --headless")["winner"], 0);
    }
}

#[test]
fn an_export_of_every_format_is_imported_whole() {
    let sandbox = Sandbox::new();
    sandbox.json("export today.json");
    for version in 1..=parse(&sandbox.read("today.json"))["version"].as_u64().unwrap() {
        let (sandbox, file) = (Sandbox::new(), sample(&format!("export.v{version}.json")));
        assert_eq!(parse(&file)["version"], version);
        sandbox.write("old.json", &file);
        assert_eq!(sandbox.json("import old.json"), json!({ "left_out": [], "unknown": [] }));
        let (stored, old) = (sandbox.exported(), &parse(&file)["documents"]);
        let me = stored["players"]["current"].as_str().unwrap();
        let [cake, walker] = ["cake-progress", "walker"].map(|it| &stored[it]["players"][me]);
        let runs =
            [&cake["campaign"], &old["cake-progress"]].map(|it| &it["runs"]["0"][0]["ticks"]);
        assert_eq!(runs, [75, 75]);
        assert_eq!(
            [&walker["campaign"]["won"], &walker["campaign"]["coins"]],
            [&old["walker"]["won"], &old["walker"]["coins"]]
        );
        assert!([cake, walker].iter().all(|save| save["unfinished"][0]["replay"].is_string()));

        sandbox.json("import old.json");
        assert_eq!(sandbox.exported(), stored, "a second import changes nothing");
    }
}

#[test]
fn a_bad_export_is_refused_before_anything_is_merged() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 1);
    let with = |pointer: &str, value: Value| {
        let mut file = parse(&sample("export.v1.json"));
        *file.pointer_mut(pointer).unwrap() = value;
        file.to_string()
    };
    for (file, cause) in [
        (with("/version", json!(99)), "it is in export format 99"),
        (with("/documents/walker/version", json!(99)), "its \"walker\" is from a newer Cubecade"),
        (with("/documents/walker/battle", json!("AAAA")), "its \"walker\" is damaged"),
        (wins("Max", 1)[..60].to_owned(), "line 1: it is not valid JSON"),
        (r#"{"plates": []}"#.to_owned(), "it is not an export"),
    ] {
        sandbox.write("bad.json", file);
        let refusal = sandbox.refusal("import bad.json");
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(Vec::from_iter(sandbox.winners()), ["Ada"]);
    }
}

#[test]
fn a_newer_save_is_named_and_neither_changed_nor_left_out_of_an_export() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 1);
    sandbox.write(PROGRESS, r#"{"version": 99}"#);
    for line in ["import in.json", "export out.json"] {
        let outcome = sandbox.run(line);
        assert_eq!(outcome.status, Some(1));
        assert!(
            outcome.errors.starts_with("cake-progress.json is from a newer Cubecade (format 99)")
        );
    }
    assert_eq!(sandbox.read(PROGRESS), br#"{"version": 99}"#);
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 1);
    let half = sandbox.read(PROGRESS)[..50].to_vec();
    sandbox.write(PROGRESS, &half);
    sandbox.import_wins("Max", 1);
    assert_eq!(Vec::from_iter(sandbox.winners()), ["Ada", "Max"]);
    let aside = sandbox.stored_names().into_iter().find(|name| name.contains("damaged"));
    assert_eq!(sandbox.read(&format!("data/{}", aside.unwrap())), half);
}

#[test]
fn programs_that_write_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    let players = BTreeSet::from_iter((0..12).map(|number| format!("P{number}")));
    players.iter().for_each(|player| sandbox.write(player, wins(player, 200)));
    let start = |player| sandbox.command(&format!("import {player}")).stdout(Stdio::null()).spawn();
    for mut program in Vec::from_iter(players.iter().flat_map(start)) {
        assert!(program.wait().unwrap().success());
    }
    assert_eq!(sandbox.winners(), players);
}

#[test]
fn a_kill_in_mid_write_leaves_a_whole_save_and_no_pile_of_drafts() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 2000);
    let (names, draft) = (sandbox.stored_names(), sandbox.path("data/cake-progress.json.draft"));
    sandbox.write("more.json", wins("Max", 2000));
    let stamp = || fs::metadata(&draft).and_then(|draft| draft.modified()).ok();
    let mut hits = 0;
    for _ in 0..300 {
        let before = stamp();
        let is_writing = || stamp().is_some_and(|now| Some(now) != before);
        let mut program =
            sandbox.command("import more.json").stdout(Stdio::null()).spawn().unwrap();
        while !is_writing() && program.try_wait().unwrap().is_none() {}
        program.kill().unwrap();
        program.wait().unwrap();
        hits += u32::from(is_writing());
        assert!(sandbox.winners().contains("Ada"));
        assert!(sandbox.stored_names().len() <= names.len() + 1);
        if hits == 3 {
            break;
        }
    }
    assert_eq!(hits, 3, "too few kills fell in mid-write");
    sandbox.json("import more.json");
    assert_eq!((sandbox.winners().len(), sandbox.stored_names()), (2, names));
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_half_way_is_told_once_and_harms_nothing() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 100);
    let (names, before) = (sandbox.stored_names(), sandbox.read(PROGRESS));
    sandbox.write("more.json", wins("Ada", 200));
    let outcome = sandbox.run_after("trap '' XFSZ; ulimit -f 4", "import more.json");
    assert_eq!(
        (outcome.status, outcome.errors.matches("Nothing can be saved").count()),
        (Some(1), 1)
    );
    assert_eq!((sandbox.stored_names(), sandbox.read(PROGRESS)), (names, before));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_cannot_be_written_whole_leaves_the_old_one() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 200);
    // Ignoring the signal plays a full disk, and taking it a kill.
    for shell in ["trap '' XFSZ; ulimit -f 1", "ulimit -f 1"] {
        for line in ["export old", "play walker --headless --level 11 --record old"] {
            sandbox.write("old", "the only copy");
            assert_ne!(sandbox.run_after(shell, line).status, Some(0));
            assert_eq!(sandbox.read("old"), b"the only copy", "{shell}; {line}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_can_go_down_a_pipe() {
    let output = Sandbox::new().run("export /dev/stdout").output;
    assert_eq!(parse(output.lines().next().unwrap().as_bytes())["cubecade"], "progress");
}

#[test]
fn a_missing_save_is_restored_with_a_notice() {
    let sandbox = Sandbox::new();
    sandbox.import_wins("Ada", 1);
    fs::remove_file(sandbox.path(PROGRESS)).unwrap();
    let errors = sandbox.run("export out.json").errors;
    assert_eq!(errors, "cake-progress.json was missing. The last good copy is used.\n");
    assert_eq!(Vec::from_iter(sandbox.winners()), ["Ada"]);
}

#[test]
fn headless_matches_stay_out_of_the_library() {
    let sandbox = Sandbox::new();
    for seats in ["cpu,cpu", "human,cpu"] {
        sandbox.json(&format!("play burst --headless --seats {seats} --ticks 400"));
    }
    assert!(!sandbox.path("data/replays").exists());
}

#[test]
fn a_headless_host_is_told_of_settings_that_cannot_be_read() {
    for (settings, notice) in [("{", "was damaged"), (r#"{"version": 99}"#, "is from a newer")] {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("data")).unwrap();
        sandbox.write("data/settings.json", settings);
        // A private address is refused for the internet before any socket opens.
        let errors = sandbox.run("host burst --headless --internet --server 127.0.0.1:9").errors;
        assert!(errors.starts_with(&format!("settings.json {notice}")), "{errors}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn others_can_read_a_replay_but_not_an_export_or_a_save() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    for line in ["play burst --headless --ticks 1 --record match", "export mine"] {
        assert_eq!(sandbox.run_after("umask 022", line).status, Some(0));
    }
    let mode = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(["match", "mine", "data/players.json"].map(mode), [0o644, 0o600, 0o600]);
}
