//! What lets a player back into their seat after a reload or a crash.

use serde::{Deserialize, Serialize};

use crate::app::progress::LogWriter;
use crate::platform::{self, Claim, Disk, Document, Pending, Store};
use crate::session::link::signal::Role;
use crate::session::{Room, RoomCode, Secret};
use crate::sim::Setup;
use crate::sim::replay::Replay;

/// Past this many tickets, the oldest are dropped.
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

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tickets {
    tickets: Vec<Ticket>,
}

impl Document for Tickets {
    const VERSION: u32 = 1;

    fn name(&self) -> &'static str {
        "tickets"
    }

    fn read(&self, _: u32, json: serde_json::Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }
}

#[test]
fn stored_samples_open() {
    platform::open_samples(&Tickets::default());
}

impl Ticket {
    pub fn new(code: RoomCode, role: Role) -> Self {
        let key = platform::random_hex::<16>();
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

    /// `None` if another running copy is using the seat.
    fn claim(&self, store: &Store) -> Option<Claim> {
        // The code names a file, and the list could have been edited.
        self.code.parse::<RoomCode>().ok()?;
        store.storage.claim(&self.file("lock"))
    }

    fn all(store: &mut Store) -> Vec<Self> {
        store.load(&Tickets::default()).unwrap_or_default().tickets
    }

    /// The code of the latest match that is waiting to be rejoined.
    pub fn latest_unfinished(disk: &Disk) -> Pending<Option<String>> {
        disk.run(|store| {
            let mut tickets = Self::all(store).into_iter();
            Some(tickets.rfind(|it| it.round.is_some() && it.claim(store).is_some())?.code)
        })
    }

    /// This machine's seat in a room, in the first of `roles` that it has. Two copies may share a
    /// data folder, so a seat in use is passed over.
    pub(super) fn find(
        disk: &Disk,
        code: RoomCode,
        roles: &'static [Role],
    ) -> Pending<Option<Self>> {
        disk.run(move |store| {
            let (tickets, code) = (Self::all(store), code.to_string());
            let with_role =
                |role: &Role| tickets.iter().find(|it| it.code == code && it.role == *role);
            roles.iter().filter_map(with_role).find(|it| it.claim(store).is_some()).cloned()
        })
    }

    /// Puts `new` in the place of this seat's ticket.
    fn replace(&self, store: &mut Store, new: Option<Self>) {
        let mut dropped = Vec::from_iter(new.is_none().then(|| self.clone()));
        store.update(&Tickets::default(), |all| {
            all.tickets.retain(|other| !other.is_same_seat(self));
            all.tickets.extend(new);
            dropped.extend(all.tickets.drain(..all.tickets.len().saturating_sub(MAX_TICKETS)));
        });
        for ticket in dropped.iter().filter(|ticket| ticket.code.parse::<RoomCode>().is_ok()) {
            ["cubecade", "lock"].into_iter().for_each(|it| store.storage.remove(&ticket.file(it)));
        }
    }
}

/// A ticket that no other running copy is using, kept up to date with its room.
pub struct HeldTicket {
    pub ticket: Ticket,
    saved: Option<Ticket>,
    log: LogWriter,
    claim: Claim,
}

impl HeldTicket {
    /// With the seat's log, if it has one.
    pub fn claim(disk: &Disk, ticket: Ticket) -> Pending<Option<(Self, Option<Replay>)>> {
        disk.run(move |store| {
            let (claim, name) = (ticket.claim(store)?, ticket.file("cubecade"));
            let log = store.storage.read_log(&name).and_then(|it| Replay::from_bytes(&it).ok());
            Some((Self { ticket, saved: None, log: LogWriter::new(name), claim }, log))
        })
    }

    /// The log goes first, so that a saved round always has one.
    pub fn keep_up(&mut self, disk: &Disk, room: &mut Room) {
        let claim = room.claim();
        let round = claim.and_then(|(_, round)| round);
        if round != self.ticket.round {
            self.log = LogWriter::new(self.ticket.file("cubecade"));
        }
        (self.ticket.secret, self.ticket.round) = (claim.map(|(secret, _)| secret), round);
        room.runner().into_iter().for_each(|runner| self.log.catch_up(disk, runner.replay()));
        if self.saved.as_ref() != Some(&self.ticket) {
            let ticket = self.saved.insert(self.ticket.clone()).clone();
            disk.run(move |store| ticket.replace(store, Some(ticket.clone())));
        }
    }

    /// The seat stays claimed until its log is whole.
    pub fn put_aside(self, disk: &Disk, replay: &Replay) {
        self.log.finish(disk, replay);
        disk.run(move |_| drop(self.claim));
    }

    /// A ticket that never got into its room is left as it was found.
    pub fn discard(self, disk: &Disk) {
        disk.run(move |store| {
            if self.saved.is_some() {
                self.ticket.replace(store, None);
            } else if self.ticket.secret.is_none() {
                store.storage.remove(&self.ticket.file("lock"));
            }
            drop(self.claim);
        });
    }
}
