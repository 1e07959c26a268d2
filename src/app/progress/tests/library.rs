//! What is kept of replays, and what makes room.

use serde_json::json;

use super::*;
use crate::app::Games;

const MONTH_MS: i64 = 30 * 24 * 60 * 60 * 1000;

/// As the release leaves them: `count` replays, of which the oldest `hearts` are favourites.
fn shelve(storage: &MemoryStorage, count: i64, hearts: i64, first_ms: i64, bytes: usize) {
    let entry = |number: i64| {
        let name = format!("{}-00000000-0000.cubecade", first_ms + number);
        storage.write(&format!("replays/{name}"), &vec![0; bytes]).unwrap();
        (name, json!({ "scores": [0], "is_favourite": number < hearts }))
    };
    let index =
        json!({ "version": 1, "replays": serde_json::Value::from_iter((0..count).map(entry)) });
    for name in ["replays.json", "replays.json.backup"] {
        storage.write(name, index.to_string().as_bytes()).unwrap();
    }
}

/// How many replays there are, and how many of the first twenty.
fn census(storage: &MemoryStorage) -> (usize, usize) {
    let names = storage.list("replays");
    let is_early =
        |(name, _): &&(String, u64)| name.split('-').next().unwrap().parse::<i64>().unwrap() < 20;
    (names.len(), names.iter().filter(is_early).count())
}

#[test]
fn the_oldest_give_way_but_never_a_favourite_even_with_the_index_gone() {
    for (lost, kept) in
        [(&[][..], 520), (&["replays.json"], 520), (&["replays.json", "replays.json.backup"], 522)]
    {
        let storage = MemoryStorage::default();
        shelve(&storage, 520, 20, 0, 1);
        lost.iter().for_each(|name| storage.remove(name));
        for _ in 0..2 {
            Tab::open(&storage).solo(CAKE).win().wait();
        }
        assert_eq!(census(&storage), (kept, 20), "{lost:?}");
    }
}

#[test]
fn a_clock_that_is_set_back_costs_no_new_match() {
    let storage = MemoryStorage::default();
    shelve(&storage, 500, 0, chrono::Utc::now().timestamp_millis() + MONTH_MS, 1);
    let mut tab = Tab::open(&storage);
    tab.solo(CAKE).win().choose(Choice::Next).win().wait();
    let replays = tab.replays();
    let newest = replays[..2].iter().map(|(_, summary)| (&*summary.game, summary.level));
    assert_eq!((replays.len(), Vec::from_iter(newest)), (500, vec![("cake", 1), ("cake", 0)]));
}

#[test]
fn a_match_that_no_person_played_stays_out() {
    let mut tab = Tab::new();
    let party = Party { players: vec![Player::cpu(Difficulty::Hard)], ..solo() };
    let runner = Runner::local(&Games, tab.progress.usual_setup(CAKE, party)).unwrap();
    tab.enter(Some(Started {
        tracker: Tracker::of(&tab.progress, &runner, None).unwrap(),
        runner,
    }));
    assert!(tab.tick(1000).is_over());
    tab.enter(None);
    assert_eq!((tab.replays().len(), tab.people()), (0, people(&[("", 0)])));
}

#[test]
fn a_match_that_was_resumed_is_listed_once() {
    let mut tab = Tab::new();
    tab.solo(CAKE).play(1).tick(400).reload();
    tab.solo(CAKE).play(1).tick(400).choose(Choice::Leave).solo(CAKE).win().wait();
    assert!(matches!(&tab.replays()[..], [(_, summary)] if summary.is_over));
}

#[test]
fn old_replays_make_room_for_progress_in_a_full_browser() {
    let storage = MemoryStorage::default();
    shelve(&storage, 60, 20, 0, 1000);
    let full = storage.contents().files.values().map(Vec::len).sum();
    storage.contents().quota = Some(full);
    let mut tab = Tab::open(&storage);
    tab.solo(CAKE).win().wait();
    assert_eq!((tab.notices(), Tab::open(&storage).people()), (vec![], people(&[("", 1)])));
    assert!(matches!(census(&storage), (40..60, 20)), "{:?}", census(&storage));
}

#[test]
fn a_desktops_full_disk_costs_no_replay() {
    let storage = MemoryStorage::default();
    shelve(&storage, 30, 0, 0, 1000);
    storage.contents().writes_left = Some(0);
    Tab::open(&storage).solo(CAKE).win().wait();
    assert_eq!(census(&storage).0, 30);
}

#[test]
fn desync_reports_have_a_budget_and_can_be_saved() {
    let storage = MemoryStorage::default();
    storage.contents().quota = Some(5_000_000);
    let store = &mut Store::new(storage.clone());
    assert_eq!(reports::bundle(store), None);
    for bytes in [10, 100_000] {
        let report = json!({ "dump": "x".repeat(bytes) }).to_string();
        (0..30).for_each(|tick| {
            _ = reports::keep(store, &format!("{bytes}-{tick}"), report.as_bytes())
        });
        let bundle: serde_json::Value =
            serde_json::from_slice(&reports::bundle(store).unwrap()).unwrap();
        assert!(bundle[format!("desync-{bytes}-29.json")]["dump"].is_string());
        assert!(bundle.as_object().unwrap().len() <= 10);
    }
    assert!(storage.list("").iter().map(|(_, bytes)| bytes).sum::<u64>() <= 300_000);
}
