//! The part of a world that is in no entity.

use serde::ser::SerializeTuple;
use serde::{Serialize, Serializer};

use super::seat::stored_seats;
use super::{MAX_SEATS, codec};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counters {
    /// How many seats the match has. The counters of the rest stay at zero, and are not stored.
    pub seats: usize,
    pub tick: u32,
    /// How many entities the level, and then each seat, has spawned.
    pub serials: [u32; MAX_SEATS + 1],
    /// The number of each seat's last command.
    pub acknowledged: [u8; MAX_SEATS],
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seats = stored_seats(self.seats);
        let mut fields = serializer.serialize_tuple(2 * seats + 2)?;
        fields.serialize_element(&self.tick)?;
        self.serials[..=seats].iter().try_for_each(|it| fields.serialize_element(it))?;
        self.acknowledged[..seats].iter().try_for_each(|it| fields.serialize_element(it))?;
        fields.end()
    }
}

impl Counters {
    /// The counters at the start of `bytes`, and what follows them.
    pub fn decode_prefix(bytes: &[u8], seats: usize) -> Option<(Self, &[u8])> {
        let (tick, mut rest) = codec::decode_prefix(bytes)?;
        let mut counters = Self { seats, tick, ..Self::default() };
        for serial in &mut counters.serials[..=stored_seats(seats)] {
            (*serial, rest) = codec::decode_prefix(rest)?;
        }
        for number in &mut counters.acknowledged[..stored_seats(seats)] {
            (*number, rest) = codec::decode_prefix(rest)?;
        }
        Some((counters, rest))
    }
}
