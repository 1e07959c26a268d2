//! What lets a player back into their seat after a reload or a crash.

use serde::{Deserialize, Serialize};

use crate::platform::{self, Claim, Document, Store};
use crate::session::link::signal::Role;
use crate::session::{Recorder, Room, RoomCode, Secret};
use crate::sim::Setup;
use crate::sim::replay::Replay;

/// The oldest give way.
const MAX_TICKETS: usize = 8;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub code: String,
    pub role: Role,
    /// Shown to the room server.
    pub key: String,
    /// Proved to the other player.
    pub secret: Option<Secret>,
    pub round: Option<u32>,
    pub server: String,
    pub stun: Option<String>,
    /// Only a host has this.
    pub hosting: Option<Hosting>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hosting {
    /// What to start when a guest comes.
    pub setup: Setup,
    /// The port of the room server that the host runs itself.
    pub own_port: Option<u16>,
    pub public_url: Option<String>,
    pub is_internet: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Tickets {
    tickets: Vec<Ticket>,
}

impl Document for Tickets {
    const NAME: &str = "tickets";
    const VERSION: u32 = 1;
}

#[test]
fn stored_samples_open() {
    platform::open_samples::<Tickets>();
}

impl Ticket {
    pub fn new(code: RoomCode, role: Role) -> Self {
        let key = format!("{:032x}", u128::from_le_bytes(platform::random()));
        Self {
            code: code.to_string(),
            role,
            key,
            secret: None,
            round: None,
            server: String::new(),
            stun: None,
            hosting: None,
        }
    }

    fn file(&self, extension: &str) -> String {
        format!("seat-{}-{}.{extension}", self.code, self.role.name())
    }

    fn is_same_seat(&self, other: &Self) -> bool {
        (&self.code, self.role) == (&other.code, other.role)
    }

    /// The code of the latest match that is waiting to be rejoined.
    pub fn latest_unfinished(store: &mut Store) -> Option<String> {
        let mut tickets = store.load::<Tickets>().tickets.into_iter().rev();
        tickets
            .find(|ticket| {
                ticket.round.is_some() && HeldTicket::claim(store, ticket.clone()).is_some()
            })
            .map(|ticket| ticket.code)
    }
}

/// A ticket that no other running copy is using, kept up to date with its room.
pub struct HeldTicket {
    pub ticket: Ticket,
    saved: Option<Ticket>,
    log: Option<Recorder>,
    _claim: Claim,
}

impl HeldTicket {
    pub fn claim(store: &Store, ticket: Ticket) -> Option<Self> {
        // The code names a file, and the list could have been edited.
        ticket.code.parse::<RoomCode>().ok()?;
        let claim = store.storage.claim(&ticket.file("lock"))?;
        Some(Self { ticket, saved: None, log: None, _claim: claim })
    }

    /// Two copies on one machine share a data folder, so a seat in use is passed over.
    pub fn find(store: &mut Store, code: RoomCode, roles: &[Role]) -> Option<Self> {
        let tickets = store.load::<Tickets>().tickets;
        let with_role = |role: &Role| {
            tickets.iter().find(|ticket| ticket.code == code.to_string() && ticket.role == *role)
        };
        roles.iter().filter_map(with_role).find_map(|ticket| Self::claim(store, ticket.clone()))
    }

    pub fn restore(&self, store: &Store, room: &mut Room) {
        let log = store
            .storage
            .read_log(&self.ticket.file("cubecade"))
            .and_then(|bytes| Replay::from_bytes(&bytes).ok());
        if let Some(secret) = self.ticket.secret {
            room.restore(secret, self.ticket.round.zip(log.as_ref()));
        }
    }

    /// The log goes first, so that a saved round always has one.
    pub fn keep_up(&mut self, store: &mut Store, room: &mut Room) {
        let claim = room.claim();
        let round = claim.and_then(|(_, round)| round);
        if round != self.ticket.round || self.saved.is_none() {
            self.log = Some(Recorder::default());
        }
        (self.ticket.secret, self.ticket.round) = (claim.map(|(secret, _)| secret), round);
        if let Some(runner) = room.runner() {
            // Without a log of our own, the other player's will do.
            self.log.take_if(|log| {
                log.catch_up(runner.replay(), || {
                    store.storage.create_log(&self.ticket.file("cubecade"))
                })
                .is_err()
            });
        }
        if self.saved.as_ref() != Some(&self.ticket) {
            self.saved = Some(self.ticket.clone());
            self.replace(store, self.saved.clone());
        }
    }

    /// Saves the last ticks too, which a growing log holds back until they fill a chunk.
    pub fn put_aside(self, store: &Store, replay: &Replay) {
        drop(self.log);
        let file = store.storage.create_log(&self.ticket.file("cubecade"));
        _ = file
            .and_then(|mut file| file.write_all(&replay.to_bytes()).and_then(|()| file.flush()));
    }

    /// A ticket that never got into its room is left as it was found.
    pub fn discard(self, store: &mut Store) {
        if self.saved.is_some() {
            self.replace(store, None);
        } else if self.ticket.secret.is_none() {
            store.storage.remove(&self.ticket.file("lock"));
        }
    }

    fn replace(&self, store: &mut Store, new: Option<Ticket>) {
        let mut dropped = Vec::from_iter(new.is_none().then(|| self.ticket.clone()));
        store.update(|all: &mut Tickets| {
            all.tickets.retain(|other| !other.is_same_seat(&self.ticket));
            all.tickets.extend(new);
            dropped.extend(all.tickets.drain(..all.tickets.len().saturating_sub(MAX_TICKETS)));
        });
        for ticket in dropped.iter().filter(|ticket| ticket.code.parse::<RoomCode>().is_ok()) {
            ["cubecade", "lock"]
                .into_iter()
                .for_each(|extension| store.storage.remove(&ticket.file(extension)));
        }
    }
}
