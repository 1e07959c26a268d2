//! A copy of a [`World`] to roll back to, and the checksum that comes from the same copy.

use std::any::{Any, TypeId};
use std::fmt;

use hecs::{Archetype, ColumnBatchType};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::counters::Counters;
use super::encode_buffer::EncodeBuffer;
use super::registry::{Column, Kind};
use super::seat::stored_seats;
use super::{Dice, Id, Registry, World, codec};

/// The most entities of one archetype that are taken from a peer or a file.
const MAX_FOREIGN_ROWS: u32 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub u64);

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Saving into a used snapshot reuses its memory.
#[derive(Default)]
pub struct Snapshot {
    counters: Counters,
    dice: u64,
    /// One for each occupied archetype.
    tables: Vec<Table>,
    checksum: Checksum,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    rows: Vec<usize>,
    buffer: EncodeBuffer,
}

/// An archetype's components, with rows in id order and columns in tag order.
#[derive(Default)]
struct Table {
    rows: u32,
    columns: Vec<(Kind, Box<dyn Column>)>,
    /// The archetype's components in hecs's order, to tell quickly that `columns` still fits it.
    types: Vec<TypeId>,
    hash: u64,
    /// The length of its canonical bytes.
    size: usize,
}

/// A table as it is sent or stored: its row count, and each column's tag and bytes.
type PackedTable = (u32, Vec<(String, Vec<u8>)>);

impl Table {
    fn save(&mut self, archetype: &Archetype, registry: &Registry, scratch: &mut Scratch) {
        let ids = archetype.get::<&Id>().expect("entities are spawned through World");
        scratch.rows.clear();
        scratch.rows.extend(0..ids.len());
        scratch.rows.sort_by_key(|&row| ids[row]);

        if !archetype.component_types().eq(self.types.iter().copied()) {
            let kinds = registry.kinds_in(archetype);
            self.columns = kinds.map(|&kind| (kind, (kind.new_column)())).collect();
            self.types = archetype.component_types().collect();
        }
        scratch.buffer.clear();
        for (kind, column) in &mut self.columns {
            column.copy_from(archetype, &scratch.rows);
            scratch.buffer.write_raw(kind.tag.as_bytes());
            (kind.summarise)(column.as_ref(), &mut scratch.buffer);
        }
        self.rows = archetype.len();
        (self.hash, self.size) = (xxh3_64(scratch.buffer.bytes()), scratch.buffer.bytes().len());
    }

    fn pack(&self) -> PackedTable {
        let columns = self.columns.iter().map(|(kind, column)| {
            let mut buffer = EncodeBuffer::default();
            column.encode(&mut buffer);
            (kind.tag.to_owned(), buffer.bytes().to_vec())
        });
        (self.rows, columns.collect())
    }

    fn unpack((rows, packed): PackedTable, registry: &Registry) -> Option<Self> {
        let is_in_tag_order = packed.is_sorted_by(|a, b| a.0 < b.0);
        (is_in_tag_order && (1..=MAX_FOREIGN_ROWS).contains(&rows)).then_some(())?;
        let columns = packed.iter().map(|(tag, bytes)| {
            let kind = registry.kind(tag)?;
            let mut column = (kind.new_column)();
            column.decode(bytes, rows).map(|()| (*kind, column))
        });
        Some(Self { rows, columns: columns.collect::<Option<_>>()?, ..Self::default() })
    }

    fn ids(&self) -> Option<&Vec<Id>> {
        let mut columns = self.columns.iter().map(|(_, column)| column.as_ref() as &dyn Any);
        columns.find_map(<dyn Any>::downcast_ref)
    }

    fn restore(&self, ecs: &mut hecs::World) {
        let mut types = ColumnBatchType::new();
        self.columns.iter().for_each(|(_, column)| column.declare(&mut types));
        let batch = types.into_batch(self.rows);
        self.columns.iter().for_each(|(_, column)| column.copy_into(&batch));
        ecs.spawn_column_batch(batch.build().expect("every column is full"));
    }

    fn entities(&self) -> impl Iterator<Item = (Id, Value)> {
        self.ids().expect("ids are saved").iter().enumerate().map(|(row, &id)| {
            let mut entity = Map::from_iter([("id".to_owned(), json!(id))]);
            let cells = self.columns.iter().map(|(kind, column)| (kind.tag, column.to_json(row)));
            entity.extend(cells.map(|(tag, cell)| (tag.to_owned(), cell)));
            (id, entity.into())
        })
    }
}

impl Snapshot {
    pub(super) fn save(&mut self, world: &World, registry: &Registry) {
        self.counters = world.counters;
        self.dice = world.dice.state();
        let occupied = || world.ecs.archetypes().filter(|archetype| !archetype.is_empty());
        self.tables.resize_with(occupied().count(), Table::default);
        for (table, archetype) in self.tables.iter_mut().zip(occupied()) {
            table.save(archetype, registry, &mut self.scratch);
        }

        // A sum, because the order of archetypes depends on the world's history.
        let tables = self.tables.iter().fold(0_u64, |sum, table| sum.wrapping_add(table.hash));
        let buffer = &mut self.scratch.buffer;
        buffer.clear();
        buffer.write(&(self.counters, self.dice, tables));
        self.checksum = Checksum(xxh3_64(buffer.bytes()));
    }

    pub(super) fn restore(&self, world: &mut World) {
        world.counters = self.counters;
        world.dice = Dice::new(self.dice);
        world.ecs.clear();
        self.tables.iter().for_each(|table| table.restore(&mut world.ecs));
    }

    pub fn checksum(&self) -> Checksum {
        self.checksum
    }

    /// About how much memory it holds.
    pub fn size(&self) -> usize {
        const OVERHEAD: usize = 256;
        self.tables.iter().map(|table| table.size + OVERHEAD).sum::<usize>() + OVERHEAD
    }

    /// Frees the working buffers, for a snapshot that is kept and not saved into again.
    pub fn trimmed(self) -> Self {
        Self { scratch: Scratch::default(), ..self }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let tables: Vec<_> = self.tables.iter().map(Table::pack).collect();
        codec::encode(&(self.counters, self.dice, tables))
    }

    /// A world whose components are all registered and whose ids are all different. Whether it
    /// makes sense is for its rules to say.
    pub(super) fn world_from_bytes(
        bytes: &[u8],
        registry: &Registry,
        seats: usize,
    ) -> Option<World> {
        let (counters, rest) = Counters::decode_prefix(bytes, seats)?;
        let (dice, tables): (u64, Vec<PackedTable>) = codec::decode(rest)?;
        let tables = tables.into_iter().map(|table| Table::unpack(table, registry));
        let tables: Vec<_> = tables.collect::<Option<_>>()?;
        let mut ids = Vec::<Id>::new();
        for table in &tables {
            ids.extend(table.ids()?);
        }
        ids.sort_unstable();
        (ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| id.has_owner(stored_seats(seats))))
            .then_some(())?;
        let mut world = World::new(dice);
        Self { counters, dice, tables, ..Self::default() }.restore(&mut world);
        Some(world)
    }

    /// The whole state as JSON, with one entity a line so that it reads well in a diff.
    pub fn dump(&self) -> String {
        let mut entities: Vec<_> = self.tables.iter().flat_map(Table::entities).collect();
        entities.sort_by_key(|(id, _)| *id);
        let lines: Vec<_> = entities.iter().map(|(_, entity)| format!("  {entity}")).collect();
        format!(
            "{{\"tick\":{},\"checksum\":\"{}\",\"dice\":\"{:016x}\",\"entities\":[\n{}\n]}}",
            self.counters.tick,
            self.checksum,
            self.dice,
            lines.join(",\n"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Owner, Register, Seat};

    #[derive(Clone, Serialize, Deserialize)]
    struct Weight(u8);
    #[derive(Clone, Serialize, Deserialize)]
    struct Shiny;

    fn registry() -> Registry {
        Registry::default().with::<Weight>("weight").with::<Shiny>("shiny")
    }

    fn saved(world: &World, registry: &Registry) -> Snapshot {
        let mut snapshot = Snapshot::default();
        snapshot.save(world, registry);
        snapshot
    }

    fn world() -> World {
        let mut world = World::new(1);
        world.spawn(Owner::Level, (Weight(1),));
        world.spawn(Owner::Seat(Seat::First), (Weight(2),));
        world.spawn(Owner::Seat(Seat::Second), (Weight(3), Shiny));
        world
    }

    #[test]
    fn the_order_of_spawning_does_not_reach_the_checksum() {
        let mut reversed = World::new(1);
        reversed.spawn(Owner::Seat(Seat::Second), (Shiny, Weight(3)));
        reversed.spawn(Owner::Seat(Seat::First), (Weight(2),));
        reversed.spawn(Owner::Level, (Weight(1),));
        assert_eq!(saved(&reversed, &registry()).dump(), saved(&world(), &registry()).dump());
    }

    #[test]
    fn registering_one_more_component_leaves_checksums_alone() {
        let larger = registry().with::<u32>("age");
        assert_eq!(saved(&world(), &larger).checksum, saved(&world(), &registry()).checksum);
    }

    #[test]
    fn every_planted_difference_is_caught_and_a_restore_undoes_it() {
        let plants: [fn(&mut World); 6] = [
            |world| world.in_order::<&mut Weight>()[1].1.0 += 1,
            |world| world.despawn_where::<Shiny>(|_| true),
            |world| _ = world.dice.roll(6),
            |world| world.counters.acknowledged[1] = 1,
            |world| world.counters.serials[0] += 1,
            |world| {
                let entity = world.in_order::<hecs::Entity>()[0].1;
                world.ecs.insert_one(entity, Shiny).unwrap();
            },
        ];
        let original = saved(&world(), &registry());
        for (index, plant) in plants.into_iter().enumerate() {
            let mut world = world();
            plant(&mut world);
            assert_ne!(saved(&world, &registry()).checksum, original.checksum, "plant {index}");
            original.restore(&mut world);
            assert_eq!(saved(&world, &registry()).dump(), original.dump(), "plant {index}");
        }
    }

    #[test]
    #[should_panic(expected = "not registered")]
    fn a_component_cannot_be_left_out() {
        saved(&world(), &Registry::default().with::<Weight>("weight"));
    }
}
