//! The table of entries, and how they rank.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::leaderboard::{self, Answer, Entry, Judged, Place};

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
