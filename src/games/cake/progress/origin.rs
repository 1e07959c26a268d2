//! Telling built-in levels, deals and a player's own levels apart.

use xxhash_rust::xxh3::xxh3_64;

use crate::games::cake::GAME;
use crate::games::cake::deal::DealId;
use crate::games::cake::rules::Cake;
use crate::sim::{Setup, codec};

/// Where a board is from, which says what it is called and where its runs are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Campaign(u32),
    Deal(DealId),
    /// From the player's own file, known by a hash of its plates and any special rules.
    Own {
        index: u32,
        hash: u64,
    },
}

impl Origin {
    pub fn of(setup: &Setup, rules: &Cake) -> Self {
        let index = setup.level_index;
        let own = |bytes: Vec<u8>| Self::Own { index, hash: xxh3_64(&bytes) };
        match rules.level.deal.as_ref().and_then(|id| id.parse::<DealId>().ok()) {
            Some(id) if id.level() == setup.level => Self::Deal(id),
            _ if GAME.built_in_levels().contains(setup) => Self::Campaign(index),
            _ if rules.level.mix().is_empty() => own(codec::encode(&rules.level.board.plates)),
            _ => own(codec::encode(&(&rules.level.board, rules.level.is_hidden))),
        }
    }

    /// Its runs are stored under this, and so is a solo game that is left there.
    pub fn key(self) -> String {
        match self {
            Self::Campaign(index) => index.to_string(),
            Self::Deal(id) => id.to_string(),
            Self::Own { hash, .. } => format!("own-{hash:016x}"),
        }
    }
}
