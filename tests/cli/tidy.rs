//! The lines that docs/architecture.md draws between the folders of src/.

use std::path::Path;

use super::in_project;

/// Each source file's path under src/, and its code without comments.
fn sources() -> Vec<(String, String)> {
    fn walk(folder: &Path, prefix: &str, found: &mut Vec<(String, String)>) {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                walk(&entry.path(), &format!("{name}/"), found);
            } else {
                let text = std::fs::read_to_string(entry.path()).unwrap();
                let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
                found.push((name, code.collect::<Vec<_>>().join("\n")));
            }
        }
    }
    let mut found = Vec::new();
    walk(&in_project("src"), "", &mut found);
    assert!(found.len() > 50);
    found
}

/// The names that follow `prefix`, as in `prefix::name` and `prefix::{name, name}`.
fn names_after<'c>(code: &'c str, prefix: &str) -> Vec<&'c str> {
    let name = |text: &'c str| {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let tails = code.split(prefix).skip(1);
    tails
        .flat_map(|tail| match tail.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').map(name).collect(),
            None => vec![name(tail)],
        })
        .collect()
}

fn without_tests<'c>(path: &str, code: &'c str) -> &'c str {
    let is_test = ["tests.rs", "testing.rs"].iter().any(|name| path.ends_with(name))
        || path.contains("/tests/");
    if is_test { "" } else { code.split("#[cfg(test)]\nmod tests {").next().unwrap() }
}

#[test]
fn imports_run_one_way() {
    for (path, code) in sources() {
        let allowed: &[&str] = match path.split('/').collect::<Vec<_>>()[..] {
            ["sim", ..] => &["sim"],
            ["physics", ..] => &["sim", "physics"],
            ["platform", ..] => &["sim", "platform"],
            ["stage", ..] => &["sim", "platform", "stage"],
            ["leaderboard", ..] => &["sim", "platform", "session"],
            ["games", _, "rules", ..] => &["sim", "physics", "games"],
            ["games", _, "view" | "view.rs", ..] => {
                &["sim", "physics", "platform", "stage", "games"]
            }
            ["games", ..] => &["sim", "physics", "platform", "stage", "games", "leaderboard"],
            ["session", ..] => &["sim", "platform", "session"],
            ["server", ..] => &["sim", "platform", "session", "server", "leaderboard"],
            ["app", "progress", ..] => {
                &["sim", "platform", "session", "games", "leaderboard", "app"]
            }
            ["app", ..] => &["sim", "platform", "session", "stage", "games", "server", "app"],
            _ => continue,
        };
        for name in names_after(without_tests(&path, &code), "crate::") {
            assert!(allowed.contains(&name) || name.is_empty(), "{path} imports {name}");
        }
    }
}

#[test]
fn no_game_knows_another() {
    let sources = sources();
    let game_of = |path: &str| Some(path.strip_prefix("games/")?.split_once('/')?.0.to_owned());
    let with_rules = sources.iter().filter(|(path, _)| path.ends_with("/rules/mod.rs"));
    let games: Vec<_> = with_rules.filter_map(|(path, _)| game_of(path)).collect();
    for (path, code) in sources
        .iter()
        .filter(|(path, _)| !["cli/", "bench/", "fuzz/"].iter().any(|it| path.starts_with(it)))
    {
        let code = if game_of(path).is_some() { code } else { without_tests(path, code) };
        let named = names_after(code, "games::")
            .into_iter()
            .filter(|name| games.iter().any(|game| game == name));
        for name in named {
            assert_eq!(Some(name), game_of(path).as_deref(), "in {path}");
        }
    }
}

#[test]
fn only_the_platform_the_links_and_the_entry_points_know_the_target() {
    let places = ["platform/", "session/link/", "lib.rs", "main.rs", "cli/mod.rs", "bench/mod.rs"];
    for (path, code) in sources() {
        assert!(
            !code.contains("target_arch") || places.iter().any(|place| path.starts_with(place)),
            "{path}"
        );
    }
}

#[test]
fn rules_deny_floats_and_hide_no_field_from_the_checksum() {
    for (path, code) in sources()
        .into_iter()
        .filter(|(path, _)| path.contains("/rules/") || path.starts_with("physics/"))
    {
        assert!(!code.contains("serde(skip"), "{path}");
        assert!(
            !(path.ends_with("rules/mod.rs") || path == "physics/mod.rs")
                || code.contains("#![deny(clippy::float_arithmetic"),
            "{path}"
        );
    }
}

/// Whether `word` stands in `code` as a whole name.
fn mentions(code: &str, word: &str) -> bool {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|it| it == word)
}

#[test]
fn games_and_the_stage_cannot_reach_the_store_or_a_server() {
    for (path, code) in sources()
        .iter()
        .filter(|(path, _)| path.starts_with("games/") || path.starts_with("stage/"))
    {
        for word in ["Store", "Storage", "LocalStorage", "Disk", "Synced", "Call", "WebSocket"] {
            assert!(!mentions(code, word), "{path} names {word}");
        }
    }
}

#[test]
fn only_the_navigator_builds_screens() {
    let sources = sources();
    let mut count = 0;
    for (home, code) in sources.iter().filter(|(path, _)| path.starts_with("app/")) {
        for screen in names_after(code, "impl Screen for ") {
            // A folder's files may share its screens.
            let folder = home.rsplit_once('/').unwrap().0;
            let may_build = |path: &str| {
                path == home
                    || path.ends_with("navigator.rs")
                    || (folder != "app/screens" && path.starts_with(folder))
            };
            for (path, code) in sources
                .iter()
                .filter(|(path, _)| path.starts_with("app/screens/") && !may_build(path))
            {
                assert!(
                    !code.contains(&format!(" {screen}::"))
                        && !code.contains(&format!("({screen}::")),
                    "{path} builds {screen}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn only_a_games_options_know_their_stored_form() {
    for (path, code) in sources().iter().filter(|(path, _)| !path.starts_with("sim/")) {
        let is_allowed = path.ends_with("rules/options.rs");
        assert!(is_allowed || !without_tests(path, code).contains("setup.options"), "{path}");
    }
}

#[test]
fn every_document_has_its_samples_opened() {
    let sources = sources();
    let mut count = 0;
    for (path, code) in sources.iter().filter(|(path, _)| !path.starts_with("platform/store/")) {
        for name in
            names_after(code, "impl Document for ").into_iter().filter(|&it| it != "FormerDocument")
        {
            let call = format!("open_samples(&{name}::");
            assert!(
                sources.iter().any(|(_, code)| code.contains(&call)),
                "{path} needs a test that calls platform::{call}…)"
            );
            count += 1;
        }
    }
    assert!(count >= 5);
}
