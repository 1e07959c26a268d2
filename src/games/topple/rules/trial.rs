//! A copy of the blocks, to see what a throw or the mere passing of time would do to them.

use super::components::Block;
use super::throw::Throw;
use super::{PHYSICS, Topple, step_physics};
use crate::physics::{self, Motion, Physics};
use crate::sim::{Events, Inputs, Intent, Registry, Rules, Seat, Sim, Standing, World};

/// The real physics and effects, with no thrower and no referee at work.
struct Unattended(Topple, Physics);

impl Rules for Unattended {
    fn components(&self) -> Registry {
        self.0.components()
    }

    fn start(&self, world: &mut World) {
        self.0.start(world);
    }

    fn step(&self, world: &mut World, _: &[Intent], events: &mut Events) {
        step_physics(world, &self.1, events);
    }

    fn standing(&self, _: &World) -> Standing {
        Standing::default()
    }
}

pub struct Trial {
    sim: Sim,
    events: Events,
}

impl Trial {
    /// The level as it begins.
    pub fn new(rules: &Topple, can_sleep: bool) -> Self {
        let unattended = Unattended(rules.clone(), Physics { can_sleep, ..PHYSICS });
        Self { sim: Sim::unattended(Box::new(unattended), rules.seats), events: Events::default() }
    }

    /// Starts again from `world`, with `throw` just made. Of the castles, only the one that is thrown
    /// at is kept.
    pub fn begin(&mut self, world: &World, rules: &Topple, seat: Seat, throw: &Throw) {
        self.sim.copy_from(world);
        let (world, rival) = (self.sim.world_mut(), rules.field.rival(seat, throw.stop));
        let mut moving = world.in_order::<(hecs::Entity, Option<&Block>, &Motion)>();
        moving.retain(|(_, (_, block, ..))| block.is_none_or(|it| it.owner != rival));
        for entity in Vec::from_iter(moving.into_iter().map(|(_, (entity, ..))| entity)) {
            physics::remove(world, entity);
        }
        throw.release(world, rules, seat);
    }

    pub fn step(&mut self) {
        self.sim.step(&Inputs::default(), &mut self.events);
        self.events.drain().for_each(drop);
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }
}
