//! Seeded randomness, limited to the draws that are the same on 32 and 64 bits.

use super::Seat;
use super::math::Fx;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A CPU's own generator, apart from the match's and from the other seat's.
    pub fn for_seat(match_seed: u64, seat: Seat) -> Self {
        Self::new(xxhash_rust::xxh3::xxh3_64_with_seed(&[seat.into()], match_seed))
    }

    /// `Dice::new(state)` carries on from here.
    pub fn state(&self) -> u64 {
        self.0.get_seed()
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// One of `0..sides`, for at least one side.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0.u32(..sides)
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        Fx::from_bits(self.0.i32(low.to_bits()..=high.to_bits()))
    }
}
