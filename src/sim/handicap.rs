//! Help for the weaker of two players. It is part of the [`Setup`], so it replays and goes online.

use serde::{Deserialize, Serialize};

use super::{Seat, Setup};

/// From 0, which is none, to [`Handicap::STEPS`]. Each game says what a step is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct Handicap(u8);

impl Handicap {
    pub const STEPS: usize = 3;
    /// Each seat's key in [`Setup::options`].
    pub const OPTIONS: [&str; 2] = ["handicap0", "handicap1"];

    /// Only a match of two has any, so no solo record can be helped by it.
    pub fn of(setup: &Setup) -> [Self; 2] {
        let is_shared = setup.players.len() == 2;
        Self::OPTIONS
            .map(|key| setup.options.get(key).filter(|_| is_shared).map_or(0, |&it| it).into())
    }

    pub fn give(self, setup: &mut Setup, seat: Seat) {
        if self != Self::default() {
            setup.options.insert(Self::OPTIONS[seat.index()].to_owned(), self.0.into());
        }
    }

    pub fn clear(setup: &mut Setup) {
        setup.options.retain(|key, _| !Self::OPTIONS.contains(&&**key));
    }

    /// What it is worth, given what each step is.
    pub fn pick<T>(self, steps: [T; Self::STEPS]) -> Option<T> {
        steps.into_iter().nth(usize::from(self.0.checked_sub(1)?))
    }
}

/// The number may come from a peer or a file.
impl From<i64> for Handicap {
    fn from(step: i64) -> Self {
        Self(step.clamp(0, Self::STEPS as i64) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Player, testing};

    #[test]
    fn it_is_kept_in_range_and_needs_two_players() {
        let mut setup = Setup { players: vec![Player::default(); 2], ..testing::setup() };
        setup
            .options
            .extend(Handicap::OPTIONS.map(str::to_owned).into_iter().zip([i64::MIN, i64::MAX]));
        assert_eq!(Handicap::of(&setup).map(|it| it.pick([1, 2, 3])), [None, Some(3)]);
        setup.players.pop();
        assert_eq!(Handicap::of(&setup), [Handicap::default(); 2]);
    }

    #[test]
    fn none_leaves_a_setup_as_it_was() {
        let mut setup = testing::setup();
        Handicap::default().give(&mut setup, Seat::First);
        assert_eq!(setup, testing::setup());
    }
}
