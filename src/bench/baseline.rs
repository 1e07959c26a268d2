//! Snapshots the usual way, through hecs's row serde and bincode: the baseline for [`Snapshot`].
//!
//! [`Snapshot`]: crate::sim::Snapshot

use bincode::config::legacy;
use hecs::serialize::row::{self, DeserializeContext, SerializeContext};
use hecs::{EntityBuilder, EntityRef};
use serde::de::MapAccess;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::sim::{Component, Id, Register, World};

/// How to write and read each of a game's components.
pub struct RowSerde(Vec<RowCodec>);

impl Default for RowSerde {
    fn default() -> Self {
        Self(vec![RowCodec::of::<Id>()])
    }
}

impl Register for RowSerde {
    fn with<T: Component>(mut self, _tag: &'static str) -> Self {
        self.0.push(RowCodec::of::<T>());
        self
    }
}

struct RowCodec {
    /// Appends the component, and returns whether the entity has it.
    write: fn(EntityRef, &mut Vec<u8>) -> bool,
    read: fn(&[u8], &mut EntityBuilder),
}

impl RowCodec {
    fn of<T: Component>() -> Self {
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

struct Rows<'a>(&'a RowSerde, Vec<u8>);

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
        for (number, kind) in (0_u8..).zip(&self.0.0) {
            self.1.clear();
            if (kind.write)(entity, &mut self.1) {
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
            (self.0.0[usize::from(number)].read)(bytes, entity);
        }
        Ok(())
    }
}

struct Whole<'a>(&'a World, &'a RowSerde);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        row::serialize(&self.0.ecs, &mut Rows(self.1, Vec::new()), serializer)
    }
}

pub struct Saved {
    counters: World,
    rows: Vec<u8>,
}

impl RowSerde {
    /// The world, and its checksum in id order.
    pub fn save(&self, world: &World) -> (Saved, u64) {
        let mut entities: Vec<_> =
            world.ecs.iter().map(|entity| (entity.get::<&Id>().map(|id| *id), entity)).collect();
        entities.sort_unstable_by_key(|(id, _)| *id);
        let mut bytes = Vec::new();
        for (_, entity) in entities {
            self.0.iter().for_each(|kind| _ = (kind.write)(entity, &mut bytes));
        }
        let rows = bincode::serde::encode_to_vec(Whole(world, self), legacy())
            .expect("components are plain data");
        (Saved { counters: world.without_entities(), rows }, xxh3_64(&bytes))
    }

    pub fn restore(&self, saved: &Saved) -> World {
        let mut decoder =
            bincode::serde::BorrowedSerdeDecoder::from_slice(&saved.rows, legacy(), ());
        let ecs = row::deserialize(&mut Rows(self, Vec::new()), decoder.as_deserializer());
        let mut world = saved.counters.without_entities();
        world.ecs = ecs.expect("we wrote it");
        world
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Events, Input, Sim, testing};

    #[test]
    fn the_baseline_really_saves_and_restores() {
        let mut sim = testing::sim(&testing::setup());
        let row_serde = RowSerde::default().with::<testing::Tally>("tally");
        let save = |sim: &Sim| row_serde.save(sim.world());
        let (before, (saved, checksum)) = (sim.checksum(), save(&sim));
        let mut aiming = Input::default();
        aiming.held.axes = [3, 0];
        sim.step(&testing::inputs([aiming; 2]), &mut Events::default());
        assert_ne!(save(&sim).1, checksum);
        *sim.world_mut() = row_serde.restore(&saved);
        assert_eq!((sim.checksum(), save(&sim).1), (before, checksum));
    }
}
