//! Reading from a server: the board that the player is looking at, and its entries' replays.

use super::{NONSENSE, Reply};
use crate::app::progress::players::PlayerId;
use crate::games::Listing;
use crate::leaderboard::{self, Answer};
use crate::sim::replay::Replay;

/// An entry's replay, and what it was fetched for.
pub enum Fetched {
    Watch(Replay),
    Race(Replay),
}

pub type Purpose = fn(Replay) -> Fetched;

#[derive(Default)]
pub struct BoardReader {
    /// Who is looking, and the board's name.
    pub board: Option<(PlayerId, String)>,
    pub listing: Listing,
    pub listing_reply: Option<Reply>,
    pub replay_reply: Option<(Purpose, Reply)>,
}

impl BoardReader {
    pub fn open(&mut self, player: PlayerId, board: String) {
        self.board = Some((player, board));
        (self.listing, self.listing_reply) = (Listing::Loading, None);
    }

    /// Returns whether an answer has come.
    pub fn poll_listing(&mut self) -> bool {
        let Some(answer) = self.listing_reply.as_mut().and_then(|reply| reply()) else {
            return false;
        };
        self.listing_reply = None;
        self.listing = match answer {
            Answer::Entries(entries) => Listing::Shown(entries),
            Answer::Refused(cause) | Answer::Later(cause) => Listing::Failed(cause),
            _ => Listing::Failed(NONSENSE.to_owned()),
        };
        true
    }

    pub fn take_replay(&mut self) -> Option<Result<Fetched, String>> {
        let answer = self.replay_reply.as_mut()?.1()?;
        let (purpose, _) = self.replay_reply.take()?;
        Some(match answer {
            Answer::Replay(text) => leaderboard::decode(&text).map(purpose),
            Answer::Refused(cause) | Answer::Later(cause) => Err(cause),
            _ => Err(NONSENSE.to_owned()),
        })
    }
}
