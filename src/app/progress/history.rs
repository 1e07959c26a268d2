//! What each player has played: the game that Continue leads to, and their results against friends.
//!
//! Results are kept one by one and not as sums, so that a rejoin, a second tab or an import can
//! bring the same match again without its counting twice.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::players::{ByPlayer, PlayerId};
use crate::platform::Document;
use crate::sim::{Player, plain_text};

/// For each player. Past this many, the oldest goes.
pub const MAX_RESULTS: usize = 2000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    players: BTreeMap<PlayerId, PlayerHistory>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerHistory {
    pub last: Option<LastPlayed>,
    /// Oldest first.
    results: Vec<MatchResult>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LastPlayed {
    pub game: String,
    /// Where it is kept if it was left unfinished.
    pub slot: Option<String>,
}

/// How one match went against one friend.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchResult {
    /// The same for this match and the friend's seat, wherever it is worked out.
    pub id: u32,
    /// In seconds since 1970.
    pub time: i64,
    pub friend: String,
    /// Above 0 for a win, and below for a loss.
    pub lead: i64,
}

impl MatchResult {
    fn order(&self) -> (i64, u32, i64) {
        (self.time, self.id, self.lead)
    }
}

/// A player's record against one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Friend {
    pub name: String,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl PlayerHistory {
    /// A match with no end can be rejoined and played on, so its later result replaces the earlier.
    pub fn add(&mut self, result: &MatchResult) {
        match self.results.iter().position(|known| known.id == result.id) {
            Some(known) if self.results[known].order() >= result.order() => return,
            Some(known) => _ = self.results.remove(known),
            None => {}
        }
        let place = self.results.partition_point(|known| known.order() < result.order());
        self.results.insert(place, result.clone());
        if self.results.len() > MAX_RESULTS {
            self.results.remove(0);
        }
    }

    /// The one who was played last comes first.
    pub fn friends(&self) -> Vec<Friend> {
        let mut friends: Vec<Friend> = Vec::new();
        for MatchResult { friend: name, lead, .. } in self.results.iter().rev() {
            let known = friends.iter().position(|it| it.name.eq_ignore_ascii_case(name));
            let index = known.unwrap_or_else(|| {
                friends.push(Friend { name: name.clone(), ..Friend::default() });
                friends.len() - 1
            });
            match lead.cmp(&0) {
                Ordering::Greater => friends[index].wins += 1,
                Ordering::Less => friends[index].losses += 1,
                Ordering::Equal => friends[index].draws += 1,
            }
        }
        friends
    }
}

impl History {
    pub fn player_mut(&mut self, id: &PlayerId) -> &mut PlayerHistory {
        self.players.entry(id.clone()).or_default()
    }
}

impl Document for History {
    const VERSION: u32 = 1;

    fn name(&self) -> &'static str {
        "history"
    }

    /// The file may be anyone's, so its names are made safe to show and its lists cut to the limit.
    fn read(&self, _: u32, json: Value) -> serde_json::Result<Self> {
        let mut history: Self = serde_json::from_value(json)?;
        for PlayerHistory { results, .. } in history.players.values_mut() {
            results.drain(..results.len().saturating_sub(MAX_RESULTS));
            for result in results {
                result.friend = plain_text(&result.friend, Player::MAX_NAME_CHARS);
            }
        }
        Ok(history)
    }
}

impl ByPlayer for History {
    type Part = PlayerHistory;

    fn parts(&self) -> &BTreeMap<PlayerId, PlayerHistory> {
        &self.players
    }

    fn parts_mut(&mut self) -> &mut BTreeMap<PlayerId, PlayerHistory> {
        &mut self.players
    }

    fn absorb(&mut self, id: &PlayerId, part: PlayerHistory) {
        let ours = self.player_mut(id);
        part.results.iter().for_each(|result| ours.add(result));
        ours.last = ours.last.take().or(part.last);
    }
}
