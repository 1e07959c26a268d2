//! The one list of a game's components. Snapshots, checksums and dumps are all made from it, and
//! they reject a component that it lacks, so none can be forgotten.

use std::any::{Any, TypeId};

use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::codec::MAX_DECODED_BYTES;
use super::encode_buffer::EncodeBuffer;
use super::{Frozen, Id};

/// Plain data, which can be copied, written and read back.
pub trait Component: hecs::Component + Clone + Serialize + DeserializeOwned {}

impl<T: hecs::Component + Clone + Serialize + DeserializeOwned> Component for T {}

pub struct Registry {
    /// Sorted by tag, so that the order of registration never reaches a checksum.
    pub(super) kinds: Vec<Kind>,
}

#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub tag: &'static str,
    pub type_id: TypeId,
    pub new_column: fn() -> Box<dyn Column>,
    pub summarise: Summarise,
}

/// Writes the bytes that stand for a column in the checksum.
type Summarise = fn(&dyn Column, &mut EncodeBuffer);

impl Default for Registry {
    fn default() -> Self {
        Self { kinds: Vec::new() }.with::<Id>("id")
    }
}

/// Takes a game's list of components.
pub trait Register: Sized {
    /// `tag` goes into checksums, so it never changes once released. The type's name may.
    fn with<T: Component>(self, tag: &'static str) -> Self;

    /// For a [`Frozen<T>`].
    fn with_frozen<T>(self, tag: &'static str) -> Self
    where
        Frozen<T>: Component,
    {
        self.with::<Frozen<T>>(tag)
    }
}

impl Register for Registry {
    fn with<T: Component>(self, tag: &'static str) -> Self {
        self.add::<T>(tag, |column, buffer| column.encode(buffer))
    }

    fn with_frozen<T>(self, tag: &'static str) -> Self
    where
        Frozen<T>: Component,
    {
        self.add::<Frozen<T>>(tag, |column, buffer| {
            let rows = (column as &dyn Any).downcast_ref::<Vec<Frozen<T>>>();
            rows.expect("it is this kind's column").iter().for_each(|it| buffer.write(&it.hash));
        })
    }
}

impl Registry {
    fn add<T: Component>(mut self, tag: &'static str, summarise: Summarise) -> Self {
        let Err(place) = self.kinds.binary_search_by_key(&tag, |kind| kind.tag) else {
            panic!("two components are tagged {tag:?}");
        };
        let new_column = || Box::new(Vec::<T>::new()) as Box<dyn Column>;
        self.kinds.insert(place, Kind { tag, type_id: TypeId::of::<T>(), new_column, summarise });
        self
    }

    pub(super) fn kind(&self, tag: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.tag == tag)
    }

    /// The kinds of an archetype's components, by tag.
    pub(super) fn kinds_in(&self, archetype: &Archetype) -> impl Iterator<Item = &Kind> {
        let kinds = self.kinds.iter().filter(|kind| archetype.has_dynamic(kind.type_id));
        assert!(
            kinds.clone().count() == archetype.component_types().len(),
            "an entity with {:?} also has a component that is not registered",
            kinds.map(|kind| kind.tag).collect::<Vec<_>>(),
        );
        kinds
    }
}

/// Copies of one component for every entity of an archetype.
pub(super) trait Column: Any {
    fn copy_from(&mut self, archetype: &Archetype, rows: &[usize]);
    /// The canonical bytes: little-endian, fixed width, no padding.
    fn encode(&self, buffer: &mut EncodeBuffer);
    /// The reverse of [`Column::encode`]. `None` unless `bytes` holds that many rows.
    fn decode(&mut self, bytes: &[u8], rows: u32) -> Option<()>;
    fn declare(&self, types: &mut ColumnBatchType);
    fn copy_into(&self, batch: &ColumnBatchBuilder);
    fn to_json(&self, row: usize) -> Value;
}

impl<T: Component> Column for Vec<T> {
    fn copy_from(&mut self, archetype: &Archetype, rows: &[usize]) {
        let source = archetype.get::<&T>().expect("the archetype has this column");
        self.clear();
        self.extend(rows.iter().map(|&row| source[row].clone()));
    }

    fn encode(&self, buffer: &mut EncodeBuffer) {
        buffer.write(self);
    }

    fn decode(&mut self, bytes: &[u8], rows: u32) -> Option<()> {
        // The count comes first, and rows of no size would never run out of bytes.
        bytes.starts_with(&u64::from(rows).to_le_bytes()).then_some(())?;
        let limited = bincode::config::legacy().with_limit::<MAX_DECODED_BYTES>();
        *self = bincode::serde::decode_from_slice(bytes, limited).ok()?.0;
        Some(())
    }

    fn declare(&self, types: &mut ColumnBatchType) {
        types.add::<T>();
    }

    fn copy_into(&self, batch: &ColumnBatchBuilder) {
        let mut writer = batch.writer::<T>().expect("the column was declared");
        for component in self {
            assert!(writer.push(component.clone()).is_ok(), "the batch has room for every row");
        }
    }

    fn to_json(&self, row: usize) -> Value {
        serde_json::to_value(&self[row]).expect("components are plain data")
    }
}
