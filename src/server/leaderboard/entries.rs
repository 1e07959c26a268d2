//! The table of entries, and how they rank.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::leaderboard::{self, Answer, Entry, Identity, Judged, Place};
use crate::sim::replay::Replay;

pub const MAX_ENTRIES: u32 = 500;

/// Ids only ever rise, so they say who was first, whatever the clock does.
pub const SCHEMA: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        board TEXT NOT NULL,
        name TEXT NOT NULL,
        key TEXT NOT NULL,
        moves INTEGER NOT NULL,
        ticks INTEGER NOT NULL,
        fingerprint INTEGER NOT NULL,
        received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        replay BLOB NOT NULL,
        UNIQUE (board, key, name),
        UNIQUE (board, fingerprint)
    ) STRICT;
    CREATE INDEX ranking ON entries (board, moves, id);";

/// Finds a player's entries without reading every board. A file is valid with or without it.
pub const KEY_INDEX: &str = "CREATE INDEX IF NOT EXISTS by_key ON entries (key, name)";

/// A player has one entry on a board, which only fewer moves replace. So sending twice is harmless.
pub fn add(db: &Connection, judged: &Judged, name: &str, key: &str) -> Result<Answer> {
    let Judged { board, moves, ticks, .. } = judged;
    if let Some(best) = place(db, board, name, key)?.filter(|best| best.moves <= *moves) {
        return Ok(Answer::Placed(best));
    }
    let fingerprint = judged.fingerprint.cast_signed();
    let mut copies = db.prepare("SELECT 1 FROM entries WHERE board = ? AND fingerprint = ?")?;
    if copies.exists(params![board, fingerprint])? {
        return Ok(Answer::Refused("this very run is another player's entry".to_owned()));
    }
    let ahead = "SELECT count(*) FROM entries WHERE board = ? AND moves <= ?";
    if db.query_row(ahead, params![board, moves], |row| row.get::<_, u32>(0))? >= MAX_ENTRIES {
        return Ok(Answer::Refused(format!("the run is not among the best {MAX_ENTRIES}")));
    }
    db.execute(
        "REPLACE INTO entries (board, name, key, moves, ticks, fingerprint, replay)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![board, name, key, moves, ticks, fingerprint, judged.replay.to_bytes()],
    )?;
    db.execute(
        "DELETE FROM entries WHERE id IN
         (SELECT id FROM entries WHERE board = ? ORDER BY moves, id LIMIT -1 OFFSET ?)",
        params![board, MAX_ENTRIES],
    )?;
    place(db, board, name, key)?.map(Answer::Placed).ok_or(rusqlite::Error::QueryReturnedNoRows)
}

/// Gives `key` and `name` to the best entry on each board among those of `key` and of `former`,
/// and deletes the rest. The entry keeps its id, and so its rank. Returns how many changed.
pub fn rename(db: &Connection, name: &str, key: &str, former: &[Identity]) -> Result<u32> {
    let mut query = db.prepare(
        "SELECT board, moves, id, key = ?3 AND name = ?4 FROM entries
         WHERE key = ?1 AND key != '' AND (?2 IS NULL OR name = ?2)",
    )?;
    // Sorted by board and then by rank. Identities may overlap, so it is a set.
    let mut owned = BTreeSet::<(String, u32, i64, bool)>::new();
    let former = former.iter().map(|identity| (&*identity.key, identity.name.as_deref()));
    for (old_key, old_name) in former.chain([(key, None)]) {
        for row in query.query_map(params![old_key, old_name, key, name], |row| row.try_into())? {
            owned.insert(row?);
        }
    }
    let mut changed = 0;
    for on_board in Vec::from_iter(owned).chunk_by(|one, other| one.0 == other.0) {
        let [(_, _, best, is_up_to_date), worse @ ..] = on_board else { continue };
        // These go first, as one of them may hold the key and name that the best is to get.
        for (_, _, id, _) in worse {
            changed += db.execute("DELETE FROM entries WHERE id = ?", [id])?;
        }
        if !is_up_to_date {
            changed += set_player(db, *best, name, key)?;
        }
    }
    Ok(changed as u32)
}

fn set_player(db: &Connection, id: i64, name: &str, key: &str) -> Result<usize> {
    let stored: Vec<u8> =
        db.query_row("SELECT replay FROM entries WHERE id = ?", [id], |row| row.get(0))?;
    // An unreadable replay stays as it is, so that it cannot block the player's other entries.
    let replay = with_player_name(&stored, name).unwrap_or(stored);
    db.execute(
        "UPDATE entries SET name = ?, key = ?, replay = ? WHERE id = ?",
        params![name, key, replay, id],
    )
}

fn with_player_name(replay: &[u8], name: &str) -> Option<Vec<u8>> {
    let replay = Replay::from_bytes(replay).ok()?;
    let mut setup = replay.setup().clone();
    setup.players.first_mut()?.name = name.to_owned();
    Some(replay.with_setup(setup).to_bytes())
}

/// Returns how many entries were deleted.
pub fn withdraw(db: &Connection, key: &str) -> Result<u32> {
    Ok(db.execute("DELETE FROM entries WHERE key = ? AND key != ''", [key])? as u32)
}

fn place(db: &Connection, board: &str, name: &str, key: &str) -> Result<Option<Place>> {
    let query = "
        SELECT (SELECT count(*) FROM entries WHERE board = ?1 AND (moves, id) <= (own.moves, own.id)),
               (SELECT count(*) FROM entries WHERE board = ?1),
               moves
        FROM entries AS own WHERE board = ?1 AND name = ?2 AND key = ?3";
    db.query_row(query, [board, name, key], |row| {
        let board = board.to_owned();
        Ok(Place { board, rank: row.get(0)?, of: row.get(1)?, moves: row.get(2)? })
    })
    .optional()
}

pub fn list(db: &Connection, board: &str, key: &str) -> Result<Answer> {
    let mut query = db.prepare(
        "SELECT id, name, moves, ticks, key = ? FROM entries WHERE board = ? ORDER BY moves, id",
    )?;
    let entries = query.query_map([key, board], |row| {
        let (id, name, moves, ticks, is_yours) = row.try_into()?;
        Ok(Entry { id, name, moves, ticks, is_yours })
    })?;
    entries.collect::<Result<_>>().map(Answer::Entries)
}

pub fn replay(db: &Connection, id: i64) -> Result<Answer> {
    let found = db.query_row("SELECT replay FROM entries WHERE id = ?", [id], |row| row.get(0));
    Ok(match found.optional()? {
        Some::<Vec<u8>>(bytes) => Answer::Replay(leaderboard::encode(&bytes)),
        None => Answer::Refused("that entry is no longer on the board".to_owned()),
    })
}
