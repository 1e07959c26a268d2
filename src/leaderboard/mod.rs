//! The shared leaderboard: what players and the room server say to each other.
//! docs/leaderboard-server.md describes it.

mod call;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

pub use self::call::Call;
use crate::sim::TICKS_PER_SECOND;
use crate::sim::replay::Replay;

/// Its WebSocket takes one [`Question`] and gives one [`Answer`].
pub const PATH: &str = "leaderboard";
pub const MAX_REPLAY_BYTES: usize = 128 * 1024;
/// In one [`Question::Rename`].
pub const MAX_FORMER_IDENTITIES: usize = 16;
pub const MAX_MINUTES: u32 = 60;
pub const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// Plays a replay through its game's rules, as an entry for the player with this name.
pub type Judge = fn(Replay, &str) -> Result<Judged, String>;

/// What a replay has proved.
#[allow(dead_code, reason = "a browser runs no server to read it")]
pub struct Judged {
    pub board: String,
    pub moves: u32,
    pub ticks: u32,
    /// The same for every copy of one run, whatever name it bears.
    pub fingerprint: u64,
    /// What others get to watch.
    pub replay: Replay,
}

/// `key` is a player's random secret, which tells two players with one name apart. Replays are in
/// base64.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Submit {
        name: String,
        key: String,
        replay: String,
        /// The key is one person's, so its entries take this name first, as by [`Self::Rename`].
        #[serde(default)]
        renames: bool,
    },
    /// Gives `key` and `name` to every entry under `key`, and to those of each former identity.
    /// Where one board then has two of them, only the better stays.
    Rename {
        name: String,
        key: String,
        #[serde(default)]
        former: Vec<Identity>,
    },
    /// Deletes every entry under the key.
    Withdraw {
        key: String,
    },
    List {
        board: String,
        #[serde(default)]
        key: String,
    },
    Replay {
        id: i64,
    },
}

/// The entries under a key: those with this name, or with `None`, all of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub key: String,
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// The entry is on disk.
    Placed(Place),
    /// Best first.
    Entries(Vec<Entry>),
    Replay(String),
    /// How many entries were renamed or deleted.
    Changed(u32),
    /// Asking again would change nothing.
    Refused(String),
    /// It may work another time.
    Later(String),
}

/// Where a player's best entry on a board stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub board: String,
    pub rank: u32,
    pub of: u32,
    pub moves: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: i64,
    pub name: String,
    pub moves: u32,
    pub ticks: u32,
    pub is_yours: bool,
}

/// The limits that need no rules to check.
pub fn check_size(bytes: usize, ticks: u32) -> Result<(), String> {
    if ticks > MAX_MINUTES * TICKS_PER_MINUTE {
        return Err(format!("the run is longer than the limit of {MAX_MINUTES} minutes"));
    }
    if bytes > MAX_REPLAY_BYTES {
        return Err(format!("the replay is over the limit of {} KB", MAX_REPLAY_BYTES / 1024));
    }
    Ok(())
}

pub fn encode(replay: &[u8]) -> String {
    BASE64_STANDARD.encode(replay)
}

/// A replay from the other side, if it is within the limits.
pub fn decode(text: &str) -> Result<Replay, String> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|_| "the replay is not in base64")?;
    check_size(bytes.len(), 0)?;
    let replay = Replay::from_bytes(&bytes)
        .map_err(|error| format!("the replay cannot be read: {error}"))?;
    check_size(bytes.len(), replay.ticks()).map(|()| replay)
}
