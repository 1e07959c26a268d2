//! The state of a match: a hecs world, with its tick, random generator and counters.

use std::any::TypeId;
use std::fmt;

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, Query};
use serde::{Deserialize, Serialize, Serializer};

use super::counters::Counters;
use super::{Dice, MAX_SEATS, Seat};

/// Whose counter numbers an entity. With one counter each, a rollback that adds one player's
/// throw does not renumber another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Level,
    Seat(Seat),
}

/// Identifies an entity on every machine and across restores, which [`Entity`] does not. Components
/// refer to entities by it, and systems sort by it wherever order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Id(u64);

impl Id {
    const OWNER_SHIFT: u32 = 40;
    const SERIAL_SHIFT: u32 = 8;

    /// The id of something that comes out of this entity, such as a fragment of a cube.
    pub fn part(self, index: u8) -> Self {
        Self(self.0 + 1 + u64::from(index))
    }

    /// Its number among its owner's entities.
    pub fn serial(self) -> u32 {
        (self.0 >> Self::SERIAL_SHIFT) as u32
    }

    pub(super) fn has_owner(self, seats: usize) -> bool {
        self.0 >> Self::OWNER_SHIFT <= seats as u64
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let serial = self.serial();
        match self.0 >> Self::OWNER_SHIFT {
            0 => write!(f, "level/{serial}")?,
            owner => write!(f, "seat{}/{serial}", owner - 1)?,
        }
        match self.0 as u8 {
            0 => Ok(()),
            part => write!(f, ".{part}"),
        }
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

pub struct World {
    /// Its iteration order changes with a restore: use [`World::in_order`] where order matters.
    pub ecs: hecs::World,
    pub dice: Dice,
    pub(super) counters: Counters,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self { ecs: hecs::World::new(), dice: Dice::new(seed), counters: Counters::default() }
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.counters.tick
    }

    /// The number of each seat's last command.
    pub fn last_commands(&self) -> [u8; MAX_SEATS] {
        self.counters.acknowledged
    }

    /// How many commands have come since [`World::last_commands`] gave `before`. Numbers run from
    /// 1 to 255 and round again.
    pub fn commands_since(&self, before: [u8; MAX_SEATS]) -> u32 {
        let seats = self.counters.acknowledged.into_iter().zip(before);
        seats.map(|(now, before)| (255 + u32::from(now) - u32::from(before)) % 255).sum()
    }

    /// A world with the same tick, counters and dice.
    pub fn without_entities(&self) -> Self {
        Self { ecs: hecs::World::new(), dice: self.dice.clone(), counters: self.counters }
    }

    pub(super) fn acknowledged(&self, seat: Seat) -> u8 {
        self.counters.acknowledged[seat.index()]
    }

    pub fn spawn(&mut self, owner: Owner, components: impl DynamicBundle) -> Id {
        let owner = match owner {
            Owner::Level => 0,
            Owner::Seat(seat) => seat.index() + 1,
        };
        let serial = &mut self.counters.serials[owner];
        let id = Id((owner as u64) << Id::OWNER_SHIFT | u64::from(*serial) << Id::SERIAL_SHIFT);
        *serial = serial.wrapping_add(1);
        self.spawn_as(id, components);
        id
    }

    /// Spawns under an id from [`Id::part`].
    pub fn spawn_as(&mut self, id: Id, components: impl DynamicBundle) {
        self.ecs.spawn(EntityBuilder::new().add(id).add_bundle(components).build());
    }

    /// Removes the entities with a `T` that `is_done` picks.
    pub fn despawn_where<T: Component>(&mut self, is_done: impl Fn(&T) -> bool) {
        let query = self.ecs.query_mut::<(Entity, &T)>().into_iter();
        let done: Vec<_> = query.filter(|(_, part)| is_done(part)).map(|found| found.0).collect();
        for entity in done {
            self.despawn(entity);
        }
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.ecs.despawn(entity).expect("an entity is despawned once");
    }

    /// A query's results in id order, which is the same on every machine.
    pub fn in_order<Q: Query>(&mut self) -> Vec<(Id, Q::Item<'_>)> {
        let query = self.ecs.query_mut::<(&Id, Q)>();
        let mut found: Vec<_> = query.into_iter().map(|(id, item)| (*id, item)).collect();
        found.sort_unstable_by_key(|(id, _)| *id);
        found
    }

    /// A copy of the one `T` that `is_wanted` picks.
    pub fn find<T: Component + Clone>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
        self.ecs.query::<&T>().iter().find(|component| is_wanted(component)).cloned()
    }

    /// Whether `test` holds for every `T`.
    pub fn all<T: Component>(&self, test: impl FnMut(&T) -> bool) -> bool {
        self.ecs.query::<&T>().iter().all(test)
    }

    /// Whether each entity has, beside its id, just the components of one of `shapes`.
    pub fn has_only(&self, shapes: &[&[TypeId]]) -> bool {
        self.ecs.archetypes().filter(|archetype| !archetype.is_empty()).all(|archetype| {
            shapes.iter().any(|shape| {
                shape.len() + 1 == archetype.component_types().len()
                    && shape.iter().all(|&part| archetype.has_dynamic(part))
            })
        })
    }

    pub fn count<T: Component>(&self) -> u32 {
        let holders = self.ecs.archetypes().filter(|archetype| archetype.has::<T>());
        holders.map(hecs::Archetype::len).sum()
    }
}
