//! What a view may know of the player's progress. It is a copy, made anew when anything changes.

use std::collections::BTreeSet;

use super::Campaign;
pub use crate::leaderboard::{Entry, Place};

pub struct Profile {
    /// Never empty.
    pub name: String,
    pub campaign: Box<dyn Campaign>,
    /// The other players on this device, by name.
    pub others: Vec<(String, Box<dyn Campaign>)>,
    /// The [`Slot`](super::Slot) keys that hold an unfinished game.
    pub unfinished: BTreeSet<String>,
    /// Once the match is over: whether a level follows it.
    pub has_next: bool,
    pub sharing: SharingStatus,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharingStatus {
    /// Where boards are read from, and where wins go if sharing is on.
    pub server: Option<String>,
    pub is_on: bool,
    pub has_asked: bool,
    /// Whether the server may hold entries of this player's.
    pub has_entries: bool,
    /// How many wins wait to be sent.
    pub waiting: usize,
    /// What has become of this match's win, if its level has a shared board.
    pub win: Option<Delivery>,
    pub listing: Listing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It would be sent if sharing were on.
    Private,
    Sending,
    Waiting(String),
    Placed(Place),
    Refused(String),
}

/// The board that was last asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Listing {
    #[default]
    Loading,
    Shown(Vec<Entry>),
    Failed(String),
}
