//! What the rules tell views: something happened that deserves a sound or a flash.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use xxhash_rust::xxh3::Xxh3Default;

use super::Id;

/// Identifies an event without using its tick, which a rollback can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EventKey {
    kind: u64,
    subject: Id,
    occurrence: u32,
}

pub struct AnyEvent {
    pub key: EventKey,
    detail: Box<dyn Any>,
}

impl AnyEvent {
    /// The game's own event enum.
    pub fn detail<E: 'static>(&self) -> Option<&E> {
        self.detail.downcast_ref()
    }
}

#[derive(Default)]
pub struct Events(Vec<AnyEvent>);

impl Events {
    /// `detail` is a variant of the game's event enum. `occurrence` counts how often that variant
    /// has happened to `subject`, which tells a ball's third bounce from its second played again in
    /// a rollback.
    pub fn emit<E: 'static>(&mut self, subject: Id, occurrence: u32, detail: E) {
        let mut kind = Xxh3Default::new();
        discriminant(&detail).hash(&mut kind);
        let key = EventKey { kind: kind.finish(), subject, occurrence };
        self.0.push(AnyEvent { key, detail: Box::new(detail) });
    }

    pub fn drain(&mut self) -> impl Iterator<Item = AnyEvent> {
        self.0.drain(..)
    }
}
