//! What the release stored. tests/stored/released was made by playing it: Max wins and shares a
//! level, and is renamed Zoe. She wins two more, of which one waits to be sent, stops two moves
//! into the fourth, and gives a replay a heart. In Cube Walker she wins a level, picks Hard and
//! stops in round 2. Then she joins a room, and the program is killed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::app::progress::game_save::{FormerDocument, GameSave};
use crate::app::progress::history::History;
use crate::app::progress::players::Players;
use crate::app::progress::replay_index::Index;
use crate::app::progress::sharing::Sharing;
use crate::games::walker::rules::components::Turn;
use crate::platform::{open_samples, open_samples_since};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/released").join(name)
}

fn desktop() -> MemoryStorage {
    let storage = MemoryStorage::default();
    for folder in ["", "replays/"] {
        for file in sample("desktop").join(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{folder}{}", file.file_name().display());
            std::fs::read(file.path())
                .into_iter()
                .for_each(|it| storage.write(&name, &it).unwrap());
        }
    }
    storage
}

fn browser() -> MemoryStorage {
    let items: BTreeMap<String, String> =
        serde_json::from_slice(&std::fs::read(sample("browser.json")).unwrap()).unwrap();
    let storage = MemoryStorage::default();
    for (key, text) in items {
        let bytes = if key.ends_with(EXTENSION) {
            BASE64_STANDARD.decode(text).unwrap()
        } else {
            text.into()
        };
        storage.write(key.strip_prefix("cubecade/").unwrap(), &bytes).unwrap();
    }
    storage
}

#[track_caller]
fn assert_games_are_whole(tab: &mut Tab) {
    assert_eq!(tab.people(), people(&[("Zoe", 3), ("Max", 1)]));
    assert_eq!([0, 1, 2].map(|level| tab.cake_stars(Origin::Campaign(level))), [0, 3, 3]);
    assert_eq!(tab.solo(CAKE).position(), (3, 2));
    assert!(tab.profile().campaign.get::<cake::progress::Progress>().hides_tags);
    let round = Turn::of(tab.solo(WALKER).runner().confirmed().world()).round;
    assert_eq!((tab.setup().level_index, round, tab.walker().strength), (1, 2, Difficulty::Hard));
}

#[test]
fn a_released_folder_and_a_released_browser_open_whole() {
    for storage in [desktop(), browser()] {
        let replays = storage.list("replays").len();
        let mut tab = Tab::open(&storage);
        let listed = tab.replays();
        assert_eq!(
            (listed.len(), listed.iter().filter(|(_, it)| it.is_favourite).count()),
            (replays, 1)
        );
        tab.wait();
        let sent = tab.sent.take();
        let asked = |kind: &str| {
            Vec::from_iter(sent.iter().filter_map(|(_, it)| it[kind]["name"].as_str()))
        };
        assert_eq!((asked("rename").len(), asked("submit")), (2, vec!["Zoe"]));
        assert_eq!(tab.notices(), [""; 0]);

        tab.reload();
        assert_games_are_whole(&mut tab);
        assert_eq!(storage.read("cake-position.json", 0).unwrap(), None);
        assert!(
            !String::from_utf8(storage.read_log("settings.json").unwrap()).unwrap().contains("Zoe")
        );
    }
    assert_eq!(Tab::open(&desktop()).progress.settings().music_volume, 0.25);
}

#[test]
fn continue_leads_into_what_the_release_left() {
    let mut tab = Tab::open(&desktop());
    tab.progress.change_settings(|settings| settings.game = CAKE.key.to_owned());
    assert_eq!(tab.go_on().position(), (3, 2));
}

#[test]
fn a_migration_that_is_cut_off_at_any_write_is_finished_by_the_next_start() {
    for writes in 0..16 {
        let storage = desktop();
        storage.contents().writes_left = Some(writes);
        assert_games_are_whole(&mut Tab::open(&storage));
        storage.contents().writes_left = None;
        assert_games_are_whole(&mut Tab::open(&storage));
    }
}

#[test]
fn a_released_export_is_imported_whole_and_adds_nobody_to_the_device_that_it_came_from() {
    let file = std::fs::read(sample("export.json")).unwrap();
    for mut tab in [Tab::new(), Tab::open(&desktop())] {
        assert!(tab.import(&file).left_out.is_empty());
        assert_games_are_whole(&mut tab);
    }
}

#[test]
fn sharing_that_was_on_with_no_server_named_is_asked_for_again() {
    let storage = desktop();
    let mut sharing = Store::peek(&storage, "sharing").unwrap();
    sharing["server"] = "".into();
    storage.write("sharing.json", sharing.to_string().as_bytes()).unwrap();
    let mut tab = Tab::open(&storage);
    tab.solo(CAKE).wait();
    let status = &tab.profile().sharing;
    assert_eq!(
        (tab.sent.borrow().len(), status.is_on, status.has_asked, status.waiting),
        (0, false, false, 1)
    );
}

#[test]
fn stored_samples_open() {
    [CAKE, WALKER].into_iter().for_each(|game| open_samples(&GameSave::blank(game)));
    open_samples_since(2, &GameSave::blank(TOPPLE));
    open_samples(&History::default());
    open_samples(&Players::default());
    open_samples(&Sharing::default());
    open_samples(&Index::default());
    let position = std::fs::read(sample("../cake-position.v1.json")).unwrap();
    let blank = FormerDocument { name: "cake-position", save: GameSave::blank(CAKE) };
    assert_ne!(blank.parse(&position).unwrap().to_bytes(), blank.to_bytes());
}
