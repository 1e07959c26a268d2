//! What each player has agreed to share, with which server, and what still waits to be sent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha1::{Digest, Sha1};

use super::players::{ByPlayer, Person, PlayerId};
use crate::games::Ranked;
use crate::leaderboard::{self, Identity, MAX_FORMER_IDENTITIES};
use crate::platform::Document;
use crate::sim::Player;
use crate::sim::replay::Replay;

/// Well within what a browser lets a page store.
pub const MAX_OUTBOX_BYTES: usize = 2 << 20;

/// A result on its way. The server works out `board` and `moves` for itself: here they only say
/// which of two waiting wins to keep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    pub board: String,
    pub moves: u32,
    pub replay: String,
}

impl Win {
    pub fn new(Ranked { board, moves }: Ranked, replay: &Replay) -> Result<Self, String> {
        let bytes = replay.to_bytes();
        leaderboard::check_size(bytes.len(), replay.ticks())?;
        Ok(Self { board, moves, replay: leaderboard::encode(&bytes) })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// The secret that makes entries this player's, whatever their name or device.
    pub key: String,
    /// What they were known as before an upgrade, an import or a join.
    pub former: BTreeSet<Identity>,
    pub has_asked: bool,
    /// Whether the player has agreed to share with `server`.
    pub is_on: bool,
    pub server: Option<String>,
    /// Each server that may have entries of theirs, and the name that it has for them. An empty
    /// name means that it has yet to hear of `former`.
    pub names_by_server: BTreeMap<String, String>,
    /// The servers that are to delete their entries.
    pub withdrawals: BTreeSet<String>,
    pub outbox: Vec<Win>,
}

impl Account {
    /// Keeps the best for each board, if there is room.
    pub fn enqueue(&mut self, win: &Win) {
        let is_rival = |old: &Win| old.board == win.board;
        let is_best = self.outbox.iter().all(|old| !is_rival(old) || win.moves < old.moves);
        let others = self.outbox.iter().filter(|old| !is_rival(old));
        let bytes: usize = others.chain([win]).map(|win| win.replay.len()).sum();
        if is_best && bytes <= MAX_OUTBOX_BYTES {
            self.outbox.retain(|old| !is_rival(old));
            self.outbox.push(win.clone());
        }
    }

    /// All that an export holds. An agreement to share is never taken from a file.
    pub fn identity(&self) -> Self {
        Self { key: self.key.clone(), former: self.former.clone(), ..Self::default() }
    }

    /// Adopts their key, so that both devices share as one person, unless it is a former key here.
    fn take_identity(&mut self, theirs: &Self) {
        let whole = |key: &str| Identity { key: key.to_owned(), name: None };
        let before = (self.key.clone(), self.former.clone());
        if !theirs.key.is_empty() && !self.former.contains(&whole(&theirs.key)) {
            self.former.insert(whole(&std::mem::replace(&mut self.key, theirs.key.clone())));
        }
        self.former.extend(theirs.former.iter().cloned());
        self.former.retain(|former| !former.key.is_empty() && former.key != self.key);
        while self.former.len() > MAX_FORMER_IDENTITIES {
            self.former.pop_last();
        }
        if (&self.key, &self.former) != (&before.0, &before.1) {
            self.names_by_server.values_mut().for_each(String::clear);
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct NamedWin {
    name: String,
    #[serde(flatten)]
    win: Win,
}

/// Version 1 had one key and one choice for the device.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct SharingV1 {
    is_on: bool,
    has_asked: bool,
    key: String,
    server: String,
    outbox: Vec<NamedWin>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sharing {
    players: BTreeMap<PlayerId, Account>,
    /// Until [`Sharing::migrate`] has handed it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    version_1: Option<SharingV1>,
}

impl Sharing {
    pub fn account_mut(&mut self, id: &PlayerId) -> &mut Account {
        self.players.entry(id.clone()).or_default()
    }

    pub fn needs_migration(&self) -> bool {
        self.version_1.is_some()
    }

    /// Gives each person a key of their own, which takes over what was shared under their name.
    /// The first is the device's own player, who has also gone by `own_names`.
    pub fn migrate(&mut self, people: &[Person], own_names: &[String]) {
        let Some(old) = self.version_1.take() else { return };
        let names_of = |person: &Person| -> BTreeSet<String> {
            let names = person.ids().filter_map(PlayerId::v1_name).map(str::to_owned);
            let own = own_names.iter().cloned().chain([Player::UNNAMED.to_owned()]);
            let own = own.filter(|_| person.id == people[0].id);
            names.chain(own).chain([person.name()]).filter(|name| !name.is_empty()).collect()
        };
        for person in people {
            let (names, account) = (names_of(person), self.account_mut(&person.id));
            // Sharing that was on with no server named had no agreement, so it is asked for again.
            account.server = Some(old.server.clone()).filter(|server| !server.is_empty());
            account.is_on = old.is_on && account.server.is_some();
            account.has_asked = old.has_asked && account.is_on == old.is_on;
            if !old.key.is_empty() {
                account.key = format!("{:x}", Sha1::digest(format!("{}{:?}", old.key, person.id)));
                let identity = |name| Identity { key: old.key.clone(), name: Some(name) };
                account.former =
                    names.into_iter().take(MAX_FORMER_IDENTITIES).map(identity).collect();
                account.names_by_server.extend(account.server.clone().zip(Some(String::new())));
            }
        }
        for NamedWin { name, win } in &old.outbox {
            let owner = people.iter().find(|person| names_of(person).contains(name));
            self.account_mut(&owner.unwrap_or(&people[0]).id).enqueue(win);
        }
    }

    pub fn identities(&self) -> Self {
        let players = self.players.iter().map(|(id, account)| (id.clone(), account.identity()));
        Self { players: players.collect(), version_1: None }
    }
}

impl Document for Sharing {
    const VERSION: u32 = 2;

    fn name(&self) -> &'static str {
        "sharing"
    }

    fn read(&self, version: u32, json: Value) -> serde_json::Result<Self> {
        match version {
            ..=1 => Ok(Self { version_1: Some(serde_json::from_value(json)?), ..Self::default() }),
            _ => serde_json::from_value(json),
        }
    }
}

impl ByPlayer for Sharing {
    type Part = Account;

    fn parts(&self) -> &BTreeMap<PlayerId, Account> {
        &self.players
    }

    fn parts_mut(&mut self) -> &mut BTreeMap<PlayerId, Account> {
        &mut self.players
    }

    fn absorb(&mut self, id: &PlayerId, theirs: Account) {
        let ours = self.account_mut(id);
        if theirs.has_asked && !ours.has_asked {
            (ours.has_asked, ours.is_on, ours.server) = (true, theirs.is_on, theirs.server.clone());
        }
        ours.names_by_server.extend(theirs.names_by_server.clone());
        ours.withdrawals.extend(theirs.withdrawals.clone());
        ours.take_identity(&theirs);
        theirs.outbox.iter().for_each(|win| ours.enqueue(win));
    }
}
