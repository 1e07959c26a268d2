//! Which level comes next, and the medals that are saved.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::rules::MAX_THROWERS;
use super::rules::components::{Phase, Referee};
use super::rules::level::{Level, Medal, Mode};
use super::rules::options::Options;
use super::{GAME, modes};
use crate::games::{Campaign, Change, Completion, Finished, Levels, Party, Slot};
use crate::sim::{Dice, Difficulty, Player, Seat, Setup, Sim, World};

/// The built-in file has this many puzzles, and then the castles.
pub const PUZZLES: u32 = 40;
/// So many puzzles are open beyond those that are won, so that nobody is stuck on one.
const OPEN_AHEAD: u32 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The fewest throws in which each puzzle has been won, by its [`key`].
    throws: BTreeMap<String, u16>,
    pub rivals: Rivals,
}

/// Whom someone who plays alone meets in a siege.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rivals {
    pub count: u8,
    pub strength: Difficulty,
}

impl Default for Rivals {
    fn default() -> Self {
        Self { count: 1, strength: Difficulty::Normal }
    }
}

/// A built-in level's number, or else a hash of the level.
pub fn key(level: &str, index: u32) -> String {
    match GAME.built_in_levels().texts().get(index as usize).is_some_and(|it| it == level) {
        true => index.to_string(),
        false => format!("{:016x}", xxh3_64(level.as_bytes())),
    }
}

/// The one person of a match that has no other.
pub fn lone_player(setup: &Setup) -> Option<&Player> {
    let (first, others) = setup.players.split_first()?;
    (first.cpu.is_none() && others.iter().all(|it| it.cpu.is_some())).then_some(first)
}

fn is_solo_puzzle(setup: &Setup) -> bool {
    matches!(setup.players[..], [Player { cpu: None, .. }])
}

impl Progress {
    pub fn best(&self, key: &str) -> Option<u16> {
        self.throws.get(key).copied()
    }

    fn won_puzzles(&self) -> impl Iterator<Item = bool> {
        (0..PUZZLES).map(|index| self.throws.contains_key(&index.to_string()))
    }

    fn record(&mut self, key: &str, throws: u16) {
        let best = self.throws.entry(key.to_owned()).or_insert(throws);
        *best = throws.min(*best);
    }

    /// Those who play together have all the levels of their mode.
    pub fn is_open(&self, now: &Setup, levels: &Levels, index: u32) -> bool {
        let Some(level) = levels.texts().get(index as usize) else { return false };
        if lone_player(now).is_none() {
            return levels.file_name().is_some() || modes::of_level(level) == modes::of_setup(now);
        }
        let is_reached =
            index < self.wins() + OPEN_AHEAD || self.best(&key(level, index)).is_some();
        is_reached || index >= PUZZLES || levels.file_name().is_some()
    }

    /// In the level's own mode.
    fn alone(&self, levels: &Levels, index: u32, person: Player, seed: u64) -> Option<Setup> {
        let mut setup = levels.setup(index, vec![person], seed).ok()?;
        if modes::of_level(&setup.level) == Mode::Siege {
            let seats = (1 + usize::from(self.rivals.count)).clamp(2, MAX_THROWERS);
            setup.players.resize(seats, Player::cpu(self.rivals.strength));
        }
        Some(setup)
    }
}

/// The same players and mode on another level.
fn moved(now: &Setup, levels: &Levels, index: u32) -> Option<Setup> {
    let (level, seed) = (levels.texts().get(index as usize)?.clone(), Dice::new(now.seed).seed());
    let mut setup = Setup { level, level_index: index, seed, tick_limit: None, ..now.clone() };
    Options { mode: Some(modes::of_setup(now)) }.store(&mut setup);
    Some(setup)
}

impl Campaign for Progress {
    /// The first puzzle that is not won, or any castle.
    fn first(&self, levels: &Levels, party: Party) -> Setup {
        let index = match party.mode.map_or(party.players.len() > 1, |mode| mode.has_opponent) {
            true => PUZZLES + Dice::new(party.seed).roll(levels.count() - PUZZLES),
            false => self.won_puzzles().position(|is_won| !is_won).unwrap_or(0) as u32,
        };
        levels.setup_for(index, party).expect("the built-in file has this level")
    }

    /// The next level of the same kind. A puzzle must be won, and castles go round.
    fn next(&self, now: &Setup, levels: &Levels, end: &Sim) -> Option<Setup> {
        let (kind, after) = (modes::of_level(&now.level), now.level_index.saturating_add(1));
        let is_siege = modes::of_setup(now) == Mode::Siege;
        end.standing().winner.or(is_siege.then_some(Seat::First))?;
        let wrapped = if is_siege { after.min(levels.count()) } else { 0 };
        let mut later = (after..levels.count()).chain(0..wrapped);
        let index = later.find(|&it| modes::of_level(&levels.texts()[it as usize]) == kind)?;
        moved(now, levels, index)
    }

    fn level(&self, now: &Setup, levels: &Levels, index: u32) -> Option<Setup> {
        self.is_open(now, levels, index).then_some(())?;
        match lone_player(now) {
            Some(person) => self.alone(levels, index, person.clone(), Dice::new(now.seed).seed()),
            None => moved(now, levels, index),
        }
    }

    /// Resuming plays a match again from its start, which for a siege would take seconds.
    fn slot(&self, setup: &Setup) -> Option<Slot> {
        is_solo_puzzle(setup)
            .then(|| Slot { key: key(&setup.level, setup.level_index), is_solo: true })
    }

    fn is_under_way(&self, world: &World) -> bool {
        Referee::of(world).throws > 0
    }

    /// A puzzle is tried again and again. But a win that is still being watched is not yet saved.
    fn is_restart_free(&self, now: &Setup, world: &World) -> bool {
        let Referee { phase, taker, .. } = Referee::of(world);
        modes::of_setup(now) == Mode::Puzzle && phase != Phase::Settling && taker.is_none()
    }

    fn held_moves(&self, world: &World) -> u32 {
        Referee::of(world).throws.into()
    }

    fn reward(&self, Finished { setup, sim, .. }: Finished) -> Option<Change> {
        sim.standing().winner.filter(|_| is_solo_puzzle(setup))?;
        let (key, throws) = (key(&setup.level, setup.level_index), Referee::of(sim.world()).throws);
        Some(Arc::new(move |it: &mut dyn Campaign| it.get_mut::<Self>().record(&key, throws)))
    }

    fn prefer(&mut self, option: &dyn Any) {
        self.rivals = option.downcast_ref().copied().unwrap_or(self.rivals);
    }

    fn merge(&mut self, theirs: &dyn Campaign) {
        let theirs: &Self = theirs.get();
        if self.throws.is_empty() && self.rivals == Rivals::default() {
            self.rivals = theirs.rivals;
        }
        theirs.throws.iter().for_each(|(key, &throws)| self.record(key, throws));
    }

    fn wins(&self) -> u32 {
        self.won_puzzles().map(u32::from).sum()
    }

    /// Every win has a medal, so it counts the gold ones.
    fn completion(&self) -> Option<Completion> {
        let levels = GAME.built_in_levels();
        let mut golds = (0..PUZZLES).zip(levels.texts().iter()).map(|(index, level)| {
            let throws = self.best(&index.to_string())?;
            Some(Level::parse(level).is_ok_and(|it| it.medal(throws) == Medal::Gold).into())
        });
        Completion::of("gold medal", &mut golds)
    }

    fn are_rivals(&self, setup: &Setup, _: Seat, _: Seat) -> bool {
        modes::of_setup(setup) == Mode::Siege
    }
}
