//! One player's unfinished games of one kind.
//!
//! Each attempt saves under an id of its own, and replaces the game that it resumed only if nobody
//! has played that on since. So when two tabs go different ways from one position, both are kept.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::sim::replay::{Replay, ReplayError};

/// Past this many, the one that was played longest ago goes.
pub const MAX_UNFINISHED: usize = 100;

/// A game as it was at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub id: String,
    /// How many commands have been given in it.
    pub steps: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Unfinished {
    #[serde(flatten)]
    pub revision: Revision,
    pub slot: String,
    /// The player has chosen another game in this slot over it. It comes up once that is over.
    #[serde(default)]
    pub is_passed_over: bool,
    /// The key of the player's own file that its level is from.
    pub level_file: Option<String>,
    /// In base64, and decoded only to resume it, as the list is written after every move.
    pub replay: Arc<str>,
}

impl Unfinished {
    pub fn encode(replay: &Replay) -> Arc<str> {
        BASE64_STANDARD.encode(replay.to_bytes()).into()
    }

    pub fn of_v1(slot: String, replay: &Replay) -> Self {
        let (text, steps) = (Self::encode(replay), replay.commands().len() as u32);
        let revision = Revision { id: format!("{:016x}", xxh3_64(text.as_bytes())), steps };
        Self { revision, slot, is_passed_over: false, level_file: None, replay: text }
    }

    pub fn decode(&self) -> Result<Replay, ReplayError> {
        let bytes = BASE64_STANDARD.decode(&*self.replay).map_err(|_| ReplayError::NotAReplay)?;
        Replay::from_bytes(&bytes)
    }

    /// Whether this is `other`, played on or as it was.
    fn continues(&self, other: &Self) -> bool {
        let replays = || self.decode().ok().zip(other.decode().ok());
        self.slot == other.slot
            && self.revision.steps >= other.revision.steps
            && (self.revision.id == other.revision.id
                || replays().is_some_and(|(ours, theirs)| ours.continues(&theirs)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct UnfinishedGames {
    /// The slot that Solo goes back to.
    current: Option<String>,
    /// The one that was played last comes last.
    unfinished: Vec<Unfinished>,
}

impl UnfinishedGames {
    pub fn iter(&self) -> impl Iterator<Item = &Unfinished> {
        self.unfinished.iter()
    }

    /// The game that picking this slot resumes: of several, the one that was played furthest.
    pub fn best_in(&self, slot: &str) -> Option<&Unfinished> {
        let games = self.iter().filter(|game| game.slot == slot);
        games.max_by_key(|game| (!game.is_passed_over, game.revision.steps))
    }

    pub fn current(&self) -> Option<&Unfinished> {
        self.best_in(self.current.as_ref()?)
    }

    pub fn make_current(&mut self, slot: &str) {
        self.current = Some(slot.to_owned());
    }

    pub fn leave_slot(&mut self, slot: &str) {
        self.current.take_if(|current| current == slot);
    }

    pub fn keep(&mut self, game: Unfinished, is_current: bool) {
        if is_current {
            self.make_current(&game.slot);
        }
        self.remove(&game.revision);
        self.unfinished.push(game);
        self.unfinished.drain(..self.unfinished.len().saturating_sub(MAX_UNFINISHED));
    }

    /// Removes the game, unless another tab has played it on since `seen`.
    pub fn remove(&mut self, seen: &Revision) {
        self.unfinished.retain(|it| it.revision.id != seen.id || it.revision.steps > seen.steps);
    }

    pub fn find_mut(&mut self, revision: &Revision) -> Option<&mut Unfinished> {
        self.unfinished.iter_mut().find(|game| game.revision == *revision)
    }

    /// Keeps the games of both sides. Where both have one in a slot, or one for Solo, this side's
    /// comes first unless `prefers_theirs`.
    pub fn merge(&mut self, theirs: &Self, prefers_theirs: bool) {
        if theirs.current().is_some() && (prefers_theirs || self.current().is_none()) {
            self.current.clone_from(&theirs.current);
        }
        let (mut arrivals, mut is_dropped) = (Vec::new(), vec![false; self.unfinished.len()]);
        for game in theirs.iter() {
            let comes_first = prefers_theirs && !game.is_passed_over;
            let is_known = self.iter().any(|ours| ours.continues(game));
            let mut has_rival = false;
            let ours = self.unfinished.iter_mut().zip(&mut is_dropped);
            for (ours, is_dropped) in ours.filter(|(ours, _)| ours.slot == game.slot) {
                if comes_first {
                    ours.is_passed_over = !ours.continues(game);
                }
                let is_older_copy = !is_known && game.continues(ours);
                *is_dropped |= is_older_copy;
                has_rival |= !is_older_copy && !ours.is_passed_over;
            }
            let is_passed_over = game.is_passed_over || has_rival;
            arrivals.extend((!is_known).then(|| Unfinished { is_passed_over, ..game.clone() }));
        }
        let mut is_dropped = is_dropped.into_iter();
        self.unfinished.retain(|_| is_dropped.next() == Some(false));
        self.unfinished.splice(..0, arrivals);
    }

    /// Whether Solo goes on with the game that it would on `theirs`' side, if there is one.
    pub fn goes_on_like(&self, theirs: &Self) -> bool {
        theirs.current().is_none_or(|game| self.current().is_some_and(|ours| ours.continues(game)))
    }
}
