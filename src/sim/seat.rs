//! A player's place in a match.

use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl Seat {
    pub const PAIR: [Self; 2] = [Self::First, Self::Second];
    pub const ALL: [Self; MAX_SEATS] = {
        use Seat::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };

    /// The seats of a match for `count` players.
    pub fn up_to(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(count)
    }

    pub fn index(self) -> usize {
        self as usize
    }

    /// The one seat with the highest score. `None` if that score is tied.
    pub fn leader(scores: impl Iterator<Item = (Self, i64)> + Clone) -> Option<Self> {
        let best = scores.clone().map(|(_, score)| score).max()?;
        let mut leaders = scores.filter(|&(_, score)| score == best);
        leaders.next().filter(|_| leaders.next().is_none()).map(|(seat, _)| seat)
    }
}

/// How many seats a match's checksums and replay hold. One seat is stored as two, the second idle.
pub fn stored_seats(count: usize) -> usize {
    count.clamp(2, MAX_SEATS)
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;
    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(number)).copied().ok_or("a seat is from 0 to 7")
    }
}
