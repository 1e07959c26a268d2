//! Snapshots the usual way, through hecs's row serde and bincode: the baseline for [`Snapshot`].
//!
//! [`Snapshot`]: super::Snapshot

use bincode::config::legacy;
use hecs::serialize::row::{self, DeserializeContext, SerializeContext};
use hecs::{EntityBuilder, EntityRef};
use serde::de::MapAccess;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::registry::Component;
use super::world::Counters;
use super::{Dice, Id, Registry, Sim};

pub(super) struct RowCodec {
    /// Appends the component, and returns whether the entity has it.
    write: fn(EntityRef, &mut Vec<u8>) -> bool,
    read: fn(&[u8], &mut EntityBuilder),
}

impl RowCodec {
    pub fn of<T: Component>() -> Self {
        Self {
            write: |entity, bytes| {
                let part = entity.get::<&T>();
                part.is_some_and(|part| {
                    bincode::serde::encode_into_std_write(&*part, bytes, legacy()).is_ok()
                })
            },
            read: |bytes, entity| {
                let decoded = bincode::serde::decode_from_slice::<T, _>(bytes, legacy());
                entity.add(decoded.expect("we wrote it").0);
            },
        }
    }
}

struct Rows<'a>(&'a Registry, Vec<u8>);

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

impl SerializeContext for Rows<'_> {
    fn serialize_entity<S: SerializeMap>(
        &mut self,
        entity: EntityRef,
        mut map: S,
    ) -> Result<S::Ok, S::Error> {
        for (number, kind) in (0_u8..).zip(&self.0.kinds) {
            self.1.clear();
            if (kind.by_row.write)(entity, &mut self.1) {
                map.serialize_entry(&number, &Bytes(&self.1))?;
            }
        }
        map.end()
    }

    fn component_count(&self, entity: EntityRef) -> Option<usize> {
        Some(entity.len())
    }
}

impl DeserializeContext for Rows<'_> {
    fn deserialize_entity<'de, M: MapAccess<'de>>(
        &mut self,
        mut map: M,
        entity: &mut EntityBuilder,
    ) -> Result<(), M::Error> {
        while let Some((number, bytes)) = map.next_entry::<u8, &[u8]>()? {
            (self.0.kinds[usize::from(number)].by_row.read)(bytes, entity);
        }
        Ok(())
    }
}

struct Whole<'a>(&'a Sim);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        row::serialize(&self.0.world.ecs, &mut Rows(&self.0.registry, Vec::new()), serializer)
    }
}

pub struct Saved {
    counters: Counters,
    dice: Dice,
    rows: Vec<u8>,
}

/// The world, and its checksum in id order.
pub fn save(sim: &Sim) -> (Saved, u64) {
    let world = &sim.world;
    let mut entities: Vec<_> =
        world.ecs.iter().map(|entity| (entity.get::<&Id>().map(|id| *id), entity)).collect();
    entities.sort_unstable_by_key(|(id, _)| *id);
    let mut bytes = Vec::new();
    for (_, entity) in entities {
        sim.registry.kinds.iter().for_each(|kind| _ = (kind.by_row.write)(entity, &mut bytes));
    }
    let rows =
        bincode::serde::encode_to_vec(Whole(sim), legacy()).expect("components are plain data");
    (Saved { counters: world.counters, dice: world.dice.clone(), rows }, xxh3_64(&bytes))
}

pub fn restore(sim: &mut Sim, saved: &Saved) {
    let mut decoder = bincode::serde::BorrowedSerdeDecoder::from_slice(&saved.rows, legacy(), ());
    let ecs = row::deserialize(&mut Rows(&sim.registry, Vec::new()), decoder.as_deserializer());
    sim.world.ecs = ecs.expect("we wrote it");
    (sim.world.counters, sim.world.dice) = (saved.counters, saved.dice.clone());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Events, Input, testing};

    #[test]
    fn the_baseline_really_saves_and_restores() {
        let mut sim = testing::sim(&testing::setup());
        let (before, (saved, checksum)) = (sim.checksum(), save(&sim));
        let mut aiming = Input::default();
        aiming.held.axes = [3, 0];
        sim.step(&[aiming; 2], &mut Events::default());
        assert_ne!(save(&sim).1, checksum);
        restore(&mut sim, &saved);
        assert_eq!((sim.checksum(), save(&sim).1), (before, checksum));
    }
}
