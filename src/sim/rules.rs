//! The trait that a game's rules implement, and the [`Sim`] that plays them.

use miniz_oxide::{deflate, inflate};

use super::codec::MAX_DECODED_BYTES;
use super::{Checksum, Events, Inputs, Intent, Registry, Seat, Setup, Snapshot, World};

/// A game's rules for one level. `self` holds only what never changes during the match.
pub trait Rules {
    fn components(&self) -> Registry;
    /// Fills the empty world.
    fn start(&self, world: &mut World);
    /// Plays one tick. There is an intent for each seat, in order.
    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events);
    fn standing(&self, world: &World) -> Standing;

    /// Called on every tick, so a game whose standing is costly to work out should override it.
    fn is_over(&self, world: &World) -> bool {
        self.standing(world).is_over
    }

    /// For a scoreboard: a number for each seat, and higher is better. `None` until play has
    /// decided something.
    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        let Standing { scores, is_over, winner } = self.standing(world);
        let rank = |seat| i64::from(winner == Some(seat));
        is_over.then(|| Seat::up_to(scores.len()).map(rank).collect())
    }

    /// Whether the systems and the view can safely go on from a world that a peer or a file has
    /// supplied, after a desync that playing the inputs again did not mend.
    fn accepts(&self, _world: &World) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub scores: Vec<i64>,
    pub is_over: bool,
    pub winner: Option<Seat>,
}

/// A world and the rules that move it.
pub struct Sim {
    rules: Box<dyn Rules>,
    registry: Registry,
    tick_limit: u32,
    world: World,
}

impl Sim {
    /// `setup` has passed [`Setup::check`].
    pub fn new(rules: Box<dyn Rules>, setup: &Setup) -> Self {
        let tick_limit = setup.tick_limit.unwrap_or(u32::MAX);
        Self { tick_limit, ..Self::seeded(rules, setup.players.len(), setup.seed) }
    }

    /// One with no setup and no tick limit, for trials outside a match.
    pub fn unattended(rules: Box<dyn Rules>, seats: usize) -> Self {
        Self::seeded(rules, seats, 0)
    }

    fn seeded(rules: Box<dyn Rules>, seats: usize, seed: u64) -> Self {
        let mut world = World::new(seed);
        world.counters.seats = seats;
        rules.start(&mut world);
        Self { registry: rules.components(), rules, tick_limit: u32::MAX, world }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For tests and benchmarks. In a match only the rules change the world.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn standing(&self) -> Standing {
        self.rules.standing(&self.world)
    }

    /// See [`Rules::ranks`].
    pub fn ranks(&self) -> Option<Vec<i64>> {
        self.rules.ranks(&self.world)
    }

    pub fn is_finished(&self) -> bool {
        self.world.tick() >= self.tick_limit || self.rules.is_over(&self.world)
    }

    /// Plays one tick. A finished match stands still, so that peers who run past its end at
    /// different moments still agree.
    pub fn step(&mut self, inputs: &Inputs, events: &mut Events) {
        if self.is_finished() {
            return;
        }
        let seats = self.world.counters.seats;
        let intents = Seat::ALL.map(|seat| {
            let input = inputs[seat.index()];
            let acknowledged = &mut self.world.counters.acknowledged[seat.index()];
            let is_new = seat.index() < seats && input.number != 0 && input.number != *acknowledged;
            if is_new {
                *acknowledged = input.number;
            }
            Intent { held: input.held, command: is_new.then_some(input.command) }
        });
        self.rules.step(&mut self.world, &intents[..seats], events);
        self.world.counters.tick += 1;
    }

    pub fn save(&self, snapshot: &mut Snapshot) {
        snapshot.save(&self.world, &self.registry);
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(&mut self.world);
    }

    /// Goes on from a copy of `world`, which has the same components.
    pub fn copy_from(&mut self, world: &World) {
        let mut snapshot = Snapshot::default();
        snapshot.save(world, &self.registry);
        self.restore(&snapshot);
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.save(&mut snapshot);
        snapshot
    }

    /// The world, deflated, for [`Sim::adopt`] on another machine.
    pub fn export(&self) -> Vec<u8> {
        deflate::compress_to_vec(&self.snapshot().to_bytes(), 6)
    }

    /// Takes another machine's world in place of ours, if it is of this tick and the rules accept it.
    pub fn adopt(&mut self, exported: &[u8]) -> bool {
        let world = inflate::decompress_to_vec_with_limit(exported, MAX_DECODED_BYTES)
            .ok()
            .and_then(|bytes| {
                Snapshot::world_from_bytes(&bytes, &self.registry, self.world.counters.seats)
            })
            .filter(|world| world.tick() == self.world.tick() && self.rules.accepts(world));
        world.map(|world| self.world = world).is_some()
    }

    pub fn checksum(&self) -> Checksum {
        self.snapshot().checksum()
    }
}
