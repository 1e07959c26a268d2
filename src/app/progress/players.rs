//! The people who play on this device. A name is stored here and nowhere else.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::platform::{self, Document, Synced};
use crate::sim::{Player, plain_text};

/// Version 1 had no ids, so what it stored comes in under this and the player's name.
const BY_NAME: &str = "name:";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(String);

impl PlayerId {
    pub fn fresh() -> Self {
        Self(platform::random_hex::<8>())
    }

    /// The empty name stands for the device's own player.
    pub fn of_v1(name: &str) -> Self {
        Self(format!("{BY_NAME}{}", plain_text(name, Player::MAX_NAME_CHARS)))
    }

    pub fn v1_name(&self) -> Option<&str> {
        self.0.strip_prefix(BY_NAME)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub id: PlayerId,
    /// Empty until they give one.
    name: String,
    /// Other ids that have turned out to be this person.
    pub aliases: BTreeSet<PlayerId>,
}

impl Person {
    pub fn new(id: PlayerId, name: &str) -> Self {
        Self { id, name: plain_text(name, Player::MAX_NAME_CHARS), aliases: BTreeSet::new() }
    }

    /// Someone whom version 1 knew by name. Every tab and device gives them the same id.
    pub fn of_v1(name: &str) -> Self {
        let id = PlayerId(format!("{:016x}", xxh3_64(name.as_bytes())));
        Self { aliases: [PlayerId::of_v1(name)].into(), ..Self::new(id, name) }
    }

    /// It may come from a file, so it is made safe to show.
    pub fn name(&self) -> String {
        plain_text(&self.name, Player::MAX_NAME_CHARS)
    }

    pub fn shown_name(&self) -> String {
        Some(self.name()).filter(|name| !name.is_empty()).unwrap_or(Player::UNNAMED.to_owned())
    }

    pub fn ids(&self) -> impl Iterator<Item = &PlayerId> {
        [&self.id].into_iter().chain(&self.aliases)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Players {
    /// Who plays at the next start.
    pub current: PlayerId,
    pub people: Vec<Person>,
    /// What is still stored under these ids is to be deleted, and not taken for a new player's.
    removed: BTreeSet<PlayerId>,
}

impl Document for Players {
    const VERSION: u32 = 1;

    fn name(&self) -> &'static str {
        "players"
    }

    fn read(&self, _: u32, json: Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }
}

impl Players {
    fn position(&self, id: &PlayerId) -> Option<usize> {
        let by_id = self.people.iter().position(|person| person.id == *id);
        by_id.or_else(|| self.people.iter().position(|person| person.aliases.contains(id)))
    }

    pub fn find(&self, id: &PlayerId) -> Option<&Person> {
        self.position(id).map(|index| &self.people[index])
    }

    /// If another tab has made the first player meanwhile, that is the same person.
    pub fn add_first(&mut self, person: Person) {
        match self.people.first().map(|first| first.id.clone()) {
            Some(first) => self.add_as(person, &first),
            None => self.add(person),
        }
    }

    pub fn add(&mut self, person: Person) {
        let id = person.id.clone();
        self.add_as(person, &id);
    }

    /// Takes `person` to be the one with this id, or adds them if there is none.
    pub fn add_as(&mut self, person: Person, id: &PlayerId) {
        self.removed.retain(|removed| person.ids().all(|id| id != removed));
        let Some(index) = self.position(id) else { return self.people.push(person) };
        let unknown: Vec<_> = person.ids().filter(|id| self.find(id).is_none()).cloned().collect();
        let known = &mut self.people[index];
        known.aliases.extend(unknown);
        if known.name.is_empty() {
            known.name = person.name;
        }
    }

    pub fn rename(&mut self, id: &PlayerId, name: &str) {
        if let Some(index) = self.position(id) {
            self.people[index].name = plain_text(name, Player::MAX_NAME_CHARS);
        }
    }

    /// Makes one person of two.
    pub fn join(&mut self, other: &PlayerId, into: &PlayerId) {
        if let (Some(index), Some(target)) = (self.position(other), self.position(into))
            && index != target
        {
            let person = self.people.remove(index);
            self.add_as(person, into);
        }
    }

    pub fn remove(&mut self, id: &PlayerId) {
        if let Some(index) = self.position(id).filter(|_| self.people.len() > 1) {
            let person = self.people.remove(index);
            self.removed.extend(person.ids().filter(|id| id.v1_name().is_none()).cloned());
        }
    }

    /// Makes sure that an id under which something is stored leads to a person.
    pub fn admit(&mut self, id: &PlayerId) {
        let named = |name: &str| self.people.iter().find(|person| person.name == name);
        match id.v1_name() {
            _ if self.find(id).is_some() || self.removed.contains(id) => {}
            None => self.add(Person::new(id.clone(), "")),
            Some("") => self.add_first(Person::of_v1("")),
            Some(name) => match named(name).map(|person| person.id.clone()) {
                Some(known) => self.add_as(Person::of_v1(name), &known),
                None => self.add(Person::of_v1(name)),
            },
        }
    }
}

/// A document with a part for each player.
pub trait ByPlayer: Document {
    type Part;

    fn parts(&self) -> &BTreeMap<PlayerId, Self::Part>;
    fn parts_mut(&mut self) -> &mut BTreeMap<PlayerId, Self::Part>;
    /// Adds `part` to what the player has, losing nothing of either.
    fn absorb(&mut self, id: &PlayerId, part: Self::Part);
}

/// Moves whatever is stored under an alias or an unknown id to its person. This one step completes
/// a migration, a join and a removal, and mends a lost list of players.
pub fn assign_parts<D: ByPlayer>(players: &mut Synced<Players>, document: &mut Synced<D>) {
    let is_stray = |id: &&PlayerId| players.find(id).is_none_or(|person| person.id != **id);
    for stray in document.parts().keys().filter(is_stray).cloned().collect::<Vec<_>>() {
        if players.find(&stray).is_none() && !players.removed.contains(&stray) {
            let stray = stray.clone();
            players.change(move |players| players.admit(&stray));
        }
        let owner = players.find(&stray).map(|person| person.id.clone());
        document.change(move |document| {
            if let Some((owner, part)) = owner.as_ref().zip(document.parts_mut().remove(&stray)) {
                document.absorb(owner, part);
            }
        });
    }
}
