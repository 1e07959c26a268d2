use std::fs;
use std::path::Path;

use futures::executor::block_on;
use serde::{Deserialize, Serialize};

use super::*;
use crate::platform::LocalStorage;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Count {
    count: u32,
}

impl Document for Count {
    const VERSION: u32 = 2;

    fn name(&self) -> &'static str {
        "count"
    }

    fn read(&self, _: u32, json: Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }
}

fn open(folder: &Path) -> Store {
    Store::new(LocalStorage::new(Some(folder.into())))
}

fn add_one(store: &mut Store) -> Option<u32> {
    let updated = store.update(&Count::default(), |document| document.count += 1);
    updated.content.filter(|_| updated.is_saved).map(|content| content.count)
}

fn count(store: &mut Store) -> u32 {
    store.load(&Count::default()).unwrap().count
}

#[test]
fn copies_that_run_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let open = || open(&folder.path().join("new"));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| (0..10).for_each(|_| _ = add_one(&mut open())));
        }
    });
    assert_eq!(count(&mut open()), 30);
}

#[test]
fn a_newer_file_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("count.json"), r#"{"version":3,"count":"many"}"#);
    fs::write(&path, text).unwrap();
    let mut store = open(folder.path());
    assert_eq!([add_one(&mut store), add_one(&mut store)], [None, None]);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
    assert!(matches!(&store.take_notices()[..], [it] if it.contains("count.json is from a newer")));
}

#[test]
fn a_damaged_file_is_set_aside_and_the_last_good_one_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(folder.path());
    add_one(&mut store);
    fs::write(folder.path().join("count.json"), "{\"vers").unwrap();
    assert_eq!(add_one(&mut store), Some(2));
    let files =
        fs::read_dir(folder.path()).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    assert_eq!(files.filter(|bytes| bytes == b"{\"vers").count(), 1);
    assert_eq!(store.take_notices().len(), 1);
}

#[test]
fn a_missing_file_is_restored_from_its_backup_with_a_notice() {
    for reads_first in [false, true] {
        let storage = MemoryStorage::default();
        add_one(&mut Store::new(storage.clone()));
        storage.remove("count.json");
        let mut store = Store::new(storage);
        assert!(!reads_first || count(&mut store) == 1);
        assert_eq!(add_one(&mut store), Some(2));
        assert_eq!(store.take_notices(), ["count.json was missing. The last good copy is used."]);
    }
}

#[test]
fn a_repair_is_told_once_and_never_touches_a_newer_backup() {
    let folder = tempfile::tempdir().unwrap();
    let [main, backup] = ["count.json", "count.json.backup"].map(|it| folder.path().join(it));
    add_one(&mut open(folder.path()));
    fs::write(&main, "").unwrap();
    for notices in [1, 0] {
        let mut store = open(folder.path());
        assert_eq!((count(&mut store), store.take_notices().len()), (1, notices));
    }
    fs::write(&main, "").unwrap();
    fs::write(&backup, r#"{"version":3}"#).unwrap();
    add_one(&mut open(folder.path()));
    assert_eq!(fs::read_to_string(backup).unwrap(), r#"{"version":3}"#);
}

#[test]
fn a_huge_file_is_neither_read_nor_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("count.json")).unwrap();
    file.set_len(1 << 30).unwrap();
    let mut store = open(folder.path());
    assert_eq!(add_one(&mut store), None);
    assert_eq!(fs::metadata(folder.path().join("count.json")).unwrap().len(), 1 << 30);
    assert!(matches!(&store.take_notices()[..], [it] if it.contains("over the limit of 32 MB")));
}

#[test]
fn a_file_that_notepad_saved_as_utf_16_is_read() {
    let storage = MemoryStorage::default();
    let text = "\u{feff}{\"version\": 2,\r\n\"count\": 7}".encode_utf16();
    storage.write("count.json", &Vec::from_iter(text.flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(count(&mut Store::new(storage)), 7);
}

#[test]
fn changes_wait_out_a_full_disk_with_one_notice_and_join_another_copys() {
    let storage = MemoryStorage::default();
    let disk = Disk::inline(Store::new(storage.clone()));
    let mut synced = block_on(Synced::load(&disk, Count::default()));
    storage.contents().writes_left = Some(0);
    for _ in 0..2 {
        synced.change(|document| document.count += 10);
        synced.sync(&disk, false);
    }
    assert_eq!((synced.count, synced.is_saved(), disk.notices().count()), (20, false, 1));

    storage.contents().writes_left = None;
    add_one(&mut Store::new(storage.clone()));
    synced.sync(&disk, true);
    assert_eq!((synced.count, synced.is_saved(), count(&mut Store::new(storage))), (21, true, 21));
}

#[test]
fn a_change_shows_while_the_disk_is_still_busy() {
    let storage = MemoryStorage::default();
    let disk = Disk::new(Store::new(storage.clone()));
    let mut synced = block_on(Synced::load(&disk, Count::default()));
    let (release, blocked) = std::sync::mpsc::channel::<()>();
    disk.run(move |_| blocked.recv());
    synced.change(|document| document.count += 1);
    synced.sync(&disk, false);
    assert_eq!((synced.count, storage.contents().files.len()), (1, 0));
    drop(release);
    block_on(disk.run(|_| ()));
    assert_eq!(count(&mut Store::new(storage)), 1);
}
