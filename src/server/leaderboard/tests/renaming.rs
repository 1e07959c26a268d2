//! Renames and withdrawals, asked in JSON as a client would.

use std::fs;
use std::net::Ipv4Addr;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{NAME, placed};
use crate::leaderboard::{self, Answer, Entry, Judged};
use crate::server::leaderboard::Leaderboard;
use crate::server::{LeaderboardOptions, runtime};
use crate::sim::replay::Replay;
use crate::sim::{Seat, Setup, testing};

struct Server {
    folder: TempDir,
    leaderboard: Arc<Leaderboard>,
}

/// Takes the board from a replay's level and the moves from its level index.
fn judge(replay: Replay, _: &str) -> Result<Judged, String> {
    let Setup { level: board, level_index: moves, seed: fingerprint, .. } = replay.setup().clone();
    Ok(Judged { board, moves, ticks: 60, fingerprint, replay })
}

fn replay(board: &str, moves: u32) -> String {
    let (level, seed) = (board.to_owned(), fastrand::u64(..));
    let setup = Setup { level, level_index: moves, seed, ..testing::setup() };
    leaderboard::encode(&Replay::new(setup).to_bytes())
}

impl Server {
    /// Each entry is a board, a key, a name and a number of moves. Their ids count from 1.
    fn with(entries: &[(&str, &str, &str, u32)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = LeaderboardOptions { folder: folder.path().into(), judge };
        let server = Self { leaderboard: Leaderboard::open(&options), folder };
        for &(board, key, name, moves) in entries {
            let entry = json!({"name": name, "key": key, "replay": replay(board, moves)});
            assert!(matches!(server.ask(json!({"submit": entry})), Answer::Placed(_)));
        }
        server
    }

    fn ask(&self, question: Value) -> Answer {
        let question = serde_json::from_value(question).unwrap();
        runtime().unwrap().block_on(self.leaderboard.answer(question, Ipv4Addr::LOCALHOST.into()))
    }

    fn entries(&self, board: &str) -> Vec<Entry> {
        match self.ask(json!({"list": {"board": board, "key": "mine"}})) {
            Answer::Entries(entries) => entries,
            other => panic!("{other:?}"),
        }
    }

    /// Each entry's id and name, best first, with a star if it is under the key "mine".
    fn board(&self, board: &str) -> Vec<String> {
        let line =
            |it: Entry| format!("{} {}{}", it.id, it.name, if it.is_yours { "*" } else { "" });
        self.entries(board).into_iter().map(line).collect()
    }
}

#[test]
fn a_rename_reaches_every_board_keeps_ranks_and_spares_a_namesake() {
    let server =
        Server::with(&[("a", "mine", "Zoë", 7), ("a", "other", "Zoë", 7), ("b", "mine", "Z", 9)]);
    let rename = json!({"rename": {"name": " Ada\n", "key": "mine"}});
    assert_eq!(server.ask(rename.clone()), Answer::Changed(2));
    assert_eq!(server.ask(rename), Answer::Changed(0));
    assert_eq!(server.board("a"), ["1 Ada*", "2 Zoë"]);
    assert_eq!(server.board("b"), ["3 Ada*"]);
}

#[test]
fn of_two_entries_on_a_board_the_better_or_else_the_earlier_stays() {
    let server = Server::with(&[
        ("a", "mine", "Ada", 9),
        ("a", "old", "Zoë", 7),
        ("b", "old", "Zoë", 7),
        ("b", "other", "Max", 7),
        ("b", "mine", "Ada", 7),
        ("c", "old", "Zoë", 9),
        ("c", "mine", "Ada", 7),
    ]);
    let overlapping = json!([{"key": "old"}, {"key": "old", "name": "Zoë"}, {"key": "mine"}]);
    let rename = json!({"rename": {"name": "Ada", "key": "mine", "former": overlapping}});
    assert_eq!(server.ask(rename.clone()), Answer::Changed(5));
    assert_eq!(server.ask(rename), Answer::Changed(0));
    assert_eq!(server.board("a"), ["2 Ada*"]);
    assert_eq!(server.board("b"), ["3 Ada*", "4 Max"]);
    assert_eq!(server.board("c"), ["7 Ada*"]);
}

#[test]
fn a_former_identity_with_a_name_takes_no_other_name_and_no_other_key() {
    let server =
        Server::with(&[("a", "old", "Max", 5), ("a", "other", "Zoë", 6), ("a", "old", "Zoë", 7)]);
    let former = json!([{"key": "old", "name": "Zoë"}, {"key": "other", "name": ""}]);
    let rename = json!({"rename": {"name": "Ada", "key": "mine", "former": former}});
    assert_eq!(server.ask(rename), Answer::Changed(1));
    assert_eq!(server.board("a"), ["1 Max", "2 Zoë", "3 Ada*"]);
}

#[test]
fn an_entry_renames_the_others_under_its_key_only_if_it_asks_to() {
    let server = Server::with(&[("board", "mine", "Zoë", 7), ("board", "mine", "Max", 8)]);
    assert_eq!(server.board("board"), ["1 Zoë*", "2 Max*"]);
    let entry =
        json!({"name": "Ada", "key": "mine", "replay": replay("board", 9), "renames": true});
    assert_eq!(server.ask(json!({"submit": entry})), placed(1, 1, 7));
    assert_eq!(server.board("board"), ["1 Ada*"]);
}

#[test]
fn a_withdrawal_deletes_all_under_its_key_and_nothing_else() {
    let server =
        Server::with(&[("a", "mine", "Zoë", 7), ("a", "other", "Zoë", 8), ("b", "mine", "Z", 9)]);
    for changed in [2, 0] {
        assert_eq!(server.ask(json!({"withdraw": {"key": "mine"}})), Answer::Changed(changed));
    }
    assert_eq!([server.board("a"), server.board("b")].concat(), ["2 Zoë"]);
}

#[test]
fn an_empty_key_matches_nothing() {
    let server = Server::with(&[("a", "old", "Zoë", 7)]);
    server.leaderboard.file.write(|db| db.execute("UPDATE entries SET key = ''", [])).unwrap();
    let rename = json!({"rename": {"name": "Ada", "key": "mine", "former": [{"key": ""}]}});
    assert_eq!(server.ask(rename), Answer::Changed(0));
    assert_eq!(server.ask(json!({"withdraw": {"key": ""}})), Answer::Changed(0));
    assert_eq!(server.board("a"), ["1 Zoë"]);
}

#[test]
fn a_rename_needs_a_name_a_key_and_at_most_16_former_identities() {
    let server = Server::with(&[("a", "old", "Zoë", 7)]);
    let rename = |name, key, count| {
        let former = vec![json!({"key": "old"}); count];
        server.ask(json!({"rename": {"name": name, "key": key, "former": former}}))
    };
    for (answer, cause) in [
        (rename(" ", "mine", 1), "a name"),
        (rename("Ada", "", 1), "a key"),
        (rename("Ada", "mine", 17), "16 former identities"),
    ] {
        assert!(matches!(&answer, Answer::Refused(why) if why.contains(cause)), "{answer:?}");
    }
    assert_eq!(rename("Ada", "mine", 16), Answer::Changed(1));
}

#[test]
fn an_unreadable_replay_does_not_stop_a_rename() {
    let server = Server::with(&[("a", "mine", "Zoë", 7)]);
    server
        .leaderboard
        .file
        .write(|db| db.execute("UPDATE entries SET replay = x'00'", []))
        .unwrap();
    assert_eq!(server.ask(json!({"rename": {"name": "Ada", "key": "mine"}})), Answer::Changed(1));
}

#[test]
fn a_released_file_gets_the_index_and_its_renamed_replay_still_proves_the_entry() {
    let server = Server::with(&[]);
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/leaderboard-1.sqlite");
    fs::copy(sample, server.folder.path().join(NAME)).unwrap();
    let text = |query: &str, column| -> String {
        server.leaderboard.file.read(|db| db.query_row(query, [], |row| row.get(column))).unwrap()
    };
    let before = server.entries("cake/level-1").remove(0);
    let key = text(&format!("SELECT key FROM entries WHERE id = {}", before.id), 0);
    let former = json!([{"key": key, "name": before.name}]);
    server.ask(json!({"rename": {"name": "Renamed", "key": "mine", "former": former}}));

    let after = server.entries("cake/level-1").remove(0);
    assert_eq!(after, Entry { name: "Renamed".to_owned(), is_yours: true, ..before });
    let Answer::Replay(stored) = server.ask(json!({"replay": {"id": after.id}})) else {
        panic!("no replay");
    };
    let replay = leaderboard::decode(&stored).unwrap();
    assert_eq!(replay.setup().name(Seat::First), "Renamed");
    assert_eq!(crate::games::judge(replay, "").unwrap().moves, after.moves);
    assert!(text("EXPLAIN QUERY PLAN SELECT * FROM entries WHERE key = 'a'", 3).contains("by_key"));
}
