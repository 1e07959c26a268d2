//! Sleep. Bodies that are near each other form an island, which sleeps and wakes as one.
//!
//! A sleeping island is an entity that keeps its bodies' contacts. It never changes, so snapshots
//! share it, and a tick spends no time on it beyond one test of its bounds for each awake body.

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::awake::{Awake, GROUND};
use super::broad_phase::Bounds;
use super::contact::{Contact, Contacts};
use super::{Motion, Pose, Real, Vector, real};
use crate::sim::{Frozen, Id, World};

/// A body is still while no point of it moves faster than this.
pub const STILL_SPEED: Real = real!(0.04);
/// Long enough for a tower that has only begun to tip to gather speed.
pub const TICKS_TO_SLEEP: u8 = 40;

#[derive(Debug, Serialize, Deserialize)]
pub struct Island {
    pub(super) bounds: Bounds,
    /// In id order.
    pub(super) members: Vec<(Id, Bounds)>,
    pub(super) contacts: Vec<Contact>,
}

impl Island {
    fn meets(&self, bounds: &Bounds) -> bool {
        self.bounds.overlaps(bounds) && self.members.iter().any(|(_, it)| it.overlaps(bounds))
    }
}

/// Wakes the islands that reach into any of `areas`. Returns whether there were any.
pub fn wake(world: &mut World, areas: impl Iterator<Item = Bounds> + Clone) -> bool {
    let islands = world.ecs.query_mut::<(Entity, &Frozen<Island>)>().into_iter();
    let met = islands.filter(|(_, island)| areas.clone().any(|area| island.meets(&area)));
    let met: Vec<_> = met.map(|(entity, island)| (entity, island.clone())).collect();
    for (entity, island) in &met {
        world.despawn(*entity);
        let is_member = |id: &Id| island.members.binary_search_by_key(id, |it| it.0).is_ok();
        let sleepers = world.ecs.query_mut::<(Entity, &Id, &Pose)>().without::<&Motion>();
        let members = sleepers.into_iter().filter(|(_, id, _)| is_member(id));
        for (entity, pose) in Vec::from_iter(members.map(|(entity, _, pose)| (entity, *pose))) {
            _ = world.ecs.insert_one(entity, Motion::new(pose, Vector::ZERO));
        }
        for contacts in world.ecs.query_mut::<&mut Contacts>() {
            contacts.0.extend(&island.contacts);
            contacts.0.sort_by_key(|contact| contact.pair);
        }
    }
    !met.is_empty()
}

/// For each body, the first body of its island. This is union-find.
pub fn roots(count: usize, pairs: &[[u16; 2]]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut body: usize) -> usize {
        while parents[body] != body {
            parents[body] = parents[parents[body]];
            body = parents[body];
        }
        body
    }
    let mut parents: Vec<_> = (0..count).collect();
    // The ground joins nothing, as nothing can move it.
    for pair in pairs.iter().filter(|pair| usize::from(pair[0]) != GROUND) {
        let [a, b] = [root(&mut parents, pair[0].into()), root(&mut parents, pair[1].into())];
        parents[a.max(b)] = a.min(b);
    }
    (0..count).map(|body| root(&mut parents, body)).collect()
}

/// Puts to sleep each island whose bodies have all been still for long enough.
pub fn sleep(world: &mut World, awake: &[Awake], pairs: &[[u16; 2]], contacts: &mut Contacts) {
    let roots = roots(awake.len(), pairs);
    let bodies = world.in_order::<(Entity, &Motion)>().into_iter();
    let bodies: Vec<_> = bodies.map(|(id, (entity, it))| (id, entity, it.still_ticks)).collect();
    let mut is_still = vec![true; awake.len()];
    for (&(.., still_ticks), &root) in bodies.iter().zip(&roots[GROUND + 1..]) {
        is_still[root] &= still_ticks >= TICKS_TO_SLEEP;
    }
    let root_of = |pair: &[u16; 2]| roots[usize::from(pair[1])];
    for root in (GROUND + 1..awake.len()).filter(|&it| roots[it] == it && is_still[it]) {
        let mut members = Vec::new();
        for body in (root..awake.len()).filter(|&it| roots[it] == root) {
            let (id, entity, _) = bodies[body - 1];
            _ = world.ecs.remove_one::<Motion>(entity);
            members.push((id, awake[body].bounds));
        }
        let own = contacts.0.iter().zip(pairs).filter(|(_, pair)| root_of(pair) == root);
        let island = Island {
            bounds: members.iter().map(|it| it.1).fold(members[0].1, Bounds::joined),
            contacts: own.map(|(contact, _)| *contact).collect(),
            members,
        };
        world.spawn_as(island.members[0].0.part(0), (Frozen::new(island),));
    }
    let mut pairs = pairs.iter();
    contacts.0.retain(|_| pairs.next().is_some_and(|pair| !is_still[root_of(pair)]));
}
