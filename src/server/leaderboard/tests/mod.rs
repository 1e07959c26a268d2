mod renaming;

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_tungstenite::tungstenite::{Message, WebSocket, client};
use tempfile::TempDir;

use super::entries::{self, MAX_ENTRIES};
use super::file::{BoardFile, Fault, NAME};
use crate::leaderboard::{self, Answer, Judged, Place, Question};
use crate::server::{LeaderboardOptions, RoomServer, ServerOptions};
use crate::sim::replay::Replay;
use crate::sim::testing;

fn fresh() -> (TempDir, BoardFile) {
    let folder = tempfile::tempdir().unwrap();
    let file = BoardFile::new(folder.path().into());
    (folder, file)
}

fn run(moves: u32, fingerprint: u64) -> Judged {
    let replay = Replay::new(testing::setup());
    Judged { board: "board".to_owned(), moves, ticks: 60, fingerprint, replay }
}

fn add(file: &BoardFile, name: &str, moves: u32, fingerprint: u64) -> Answer {
    file.write(|db| entries::add(db, &run(moves, fingerprint), name, "key")).unwrap()
}

fn placed(rank: u32, of: u32, moves: u32) -> Answer {
    Answer::Placed(Place { board: "board".to_owned(), rank, of, moves })
}

fn names(file: &BoardFile) -> Vec<String> {
    match file.read(|db| entries::list(db, "board", "")).unwrap() {
        Answer::Entries(entries) => entries.into_iter().map(|entry| entry.name).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn ranks_go_by_moves_and_then_by_who_was_first() {
    let (_folder, file) = fresh();
    assert_eq!(add(&file, "Zoë", 9, 1), placed(1, 1, 9));
    assert_eq!(add(&file, "Max", 7, 2), placed(1, 2, 7));
    assert_eq!(add(&file, "Ada", 7, 3), placed(2, 3, 7));
    // A better run is as new as its own arrival, and an equal or worse one changes nothing.
    assert_eq!(add(&file, "Zoë", 7, 4), placed(3, 3, 7));
    assert_eq!(
        [add(&file, "Max", 7, 5), add(&file, "Max", 8, 6)],
        [(); 2].map(|()| placed(1, 3, 7))
    );
    assert_eq!(names(&file), ["Max", "Ada", "Zoë"]);
}

#[test]
fn a_run_counts_once_and_a_namesake_displaces_nobody() {
    let (_folder, file) = fresh();
    assert_eq!(add(&file, "Zoë", 9, 1), add(&file, "Zoë", 9, 1));
    assert!(matches!(add(&file, "Max", 9, 1), Answer::Refused(_)));
    let namesake = file.write(|db| entries::add(db, &run(5, 2), "Zoë", "another key"));
    assert_eq!(namesake, Ok(placed(1, 2, 5)));
}

#[test]
fn a_full_board_takes_only_what_beats_its_last() {
    let (_folder, file) = fresh();
    let fill = |db: &_| {
        (0..MAX_ENTRIES).try_for_each(|number| {
            entries::add(db, &run(9, number.into()), &number.to_string(), "key").map(drop)
        })
    };
    file.write(fill).unwrap();
    assert!(
        matches!(add(&file, "late", 9, 1000), Answer::Refused(why) if why.contains("best 500"))
    );
    assert_eq!(add(&file, "better", 8, 1001), placed(1, MAX_ENTRIES, 8));
    assert_eq!(names(&file).last().unwrap(), "498");
}

#[test]
fn a_newer_file_is_named_and_left_alone() {
    let (folder, file) = fresh();
    add(&file, "Zoë", 9, 1);
    file.write(|db| db.execute_batch("PRAGMA user_version = 2")).unwrap();
    let before = fs::read(folder.path().join(NAME)).unwrap();
    assert_eq!(file.inspect(), Err(Fault::Newer(2)));
    let fault = file.write(|db| entries::add(db, &run(5, 2), "Max", "key")).unwrap_err();
    assert!(fault.to_string().starts_with("leaderboard.sqlite is from a newer Cubecade"));
    assert_eq!(fs::read(folder.path().join(NAME)).unwrap(), before);
}

#[test]
fn a_damaged_file_is_set_aside_and_the_last_good_one_is_used() {
    let (folder, file) = fresh();
    add(&file, "Zoë", 9, 1);
    let path = folder.path().join(NAME);
    let good = fs::read(&path).unwrap();
    let scrambled = [&good[..4096], &vec![0x55; good.len() - 4096]].concat();
    for (number, damaged) in (1..).zip([&b"no database"[..], &[], &good[..5000], &scrambled]) {
        fs::write(&path, damaged).unwrap();
        assert_eq!(names(&file), ["Zoë"], "{number}");
        assert_eq!(
            fs::read(path.with_extension(format!("sqlite.damaged-{number}"))).unwrap(),
            damaged
        );
    }
}

#[test]
fn with_its_backup_damaged_too_it_starts_afresh() {
    let (folder, file) = fresh();
    for name in [NAME.to_owned(), format!("{NAME}.backup")] {
        fs::write(folder.path().join(&name), &name).unwrap();
    }
    assert_eq!(file.inspect(), Ok(()));
    assert_eq!(add(&file, "Zoë", 9, 1), placed(1, 1, 9));
    assert_eq!(fs::read(folder.path().join(format!("{NAME}.damaged-1"))).unwrap(), NAME.as_bytes());
}

#[test]
fn a_missing_file_is_restored_from_its_backup() {
    let (folder, file) = fresh();
    add(&file, "Zoë", 9, 1);
    // The second round shows that the first one's new backup is as good as the old.
    for _ in 0..2 {
        fs::remove_file(folder.path().join(NAME)).unwrap();
        assert_eq!(file.inspect(), Ok(()));
        assert_eq!(names(&file), ["Zoë"]);
    }
}

#[test]
fn a_backup_that_cannot_be_restored_yet_is_not_overwritten() {
    let (folder, file) = fresh();
    add(&file, "Zoë", 9, 1);
    fs::write(folder.path().join(NAME), "no database").unwrap();
    let in_the_way = folder.path().join(format!("{NAME}.draft"));
    fs::create_dir(&in_the_way).unwrap();
    for state in ["damaged", "missing"] {
        assert!(matches!(file.inspect(), Err(Fault::Unusable(_))), "{state}");
    }
    fs::remove_dir(in_the_way).unwrap();
    assert_eq!(names(&file), ["Zoë"]);
}

#[test]
fn a_missing_file_with_a_damaged_backup_starts_afresh() {
    let (folder, file) = fresh();
    fs::write(folder.path().join(format!("{NAME}.backup")), "no database").unwrap();
    assert_eq!(file.inspect(), Ok(()));
    assert_eq!(add(&file, "Zoë", 9, 1), placed(1, 1, 9));
    assert_eq!(fs::read(folder.path().join(format!("{NAME}.damaged-1"))).unwrap(), b"no database");
}

#[test]
fn a_sample_of_each_format_opens_and_its_replays_prove_its_entries() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
    for version in 1..=super::file::VERSION {
        let (folder, file) = fresh();
        fs::copy(format!("{samples}/leaderboard-{version}.sqlite"), folder.path().join(NAME))
            .unwrap();
        file.inspect().unwrap();
        let Ok(Answer::Entries(entries)) = file.read(|db| entries::list(db, "cake/level-1", ""))
        else {
            panic!("no list");
        };
        assert_eq!((entries.len(), &*entries[0].name), (12, "Zoë"));
        for entry in entries {
            let Ok(Answer::Replay(text)) = file.read(|db| entries::replay(db, entry.id)) else {
                panic!("no replay");
            };
            let judged = crate::games::judge(leaderboard::decode(&text).unwrap(), "").unwrap();
            assert_eq!((judged.moves, judged.ticks), (entry.moves, entry.ticks));
        }
    }
}

#[test]
fn rooms_open_and_boards_are_read_while_a_replay_is_being_judged() {
    static IS_JUDGING: AtomicBool = AtomicBool::new(false);
    fn wait_for(is_judging: bool) {
        let since = Instant::now();
        while IS_JUDGING.load(Ordering::SeqCst) != is_judging {
            assert!(since.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    let judge = |_, _: &str| {
        IS_JUDGING.store(true, Ordering::SeqCst);
        wait_for(false);
        Ok(run(9, 1))
    };
    let folder = tempfile::tempdir().unwrap();
    let leaderboard = Some(LeaderboardOptions { folder: folder.path().into(), judge });
    let options = ServerOptions::new((Ipv4Addr::LOCALHOST, 0).into());
    let server = RoomServer::start(ServerOptions { leaderboard, ..options }).unwrap();
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, server.port()));
    let open = |path: &str| {
        client(format!("ws://{address}/{path}"), TcpStream::connect(address).unwrap()).unwrap().0
    };
    let ask = |question: Question| {
        let mut socket = open(leaderboard::PATH);
        socket.send(Message::text(serde_json::to_string(&question).unwrap())).unwrap();
        socket
    };
    let answer = |mut socket: WebSocket<TcpStream>| {
        serde_json::from_slice::<Answer>(&socket.read().unwrap().into_data()).unwrap()
    };

    let replay = leaderboard::encode(&run(9, 1).replay.to_bytes());
    let (name, key) = ("Zoë".to_owned(), "key".to_owned());
    let entry = ask(Question::Submit { name, key, replay, renames: false });
    wait_for(true);
    let mut room = open("CS0001?as=host");
    assert!((0..2).any(|_| room.read().unwrap().to_string().contains("Welcome")));
    let list = ask(Question::List { board: "board".to_owned(), key: String::new() });
    assert_eq!(answer(list), Answer::Entries(Vec::new()));
    IS_JUDGING.store(false, Ordering::SeqCst);
    assert_eq!(answer(entry), placed(1, 1, 9));
}
