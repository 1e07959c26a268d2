//! What takes a player back into their room after a reload or a crash.

use serde::{Deserialize, Serialize};

use super::{Reach, ticket_v1};
use crate::app::progress::LogWriter;
use crate::platform::{self, Claim, Disk, Document, Pending, Store};
use crate::session::link::signal::Role;
use crate::session::room::RoomSave;
use crate::session::{Room, RoomCode, ServerUrl};
use crate::sim::replay::Replay;

/// Past this many tickets, the oldest are dropped, and first those of rooms that were left.
const MAX_TICKETS: usize = 8;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub code: String,
    pub role: Role,
    /// Both are shown to the room server.
    pub key: String,
    pub pass: Option<String>,
    pub server: String,
    pub stun: Option<String>,
    /// Only a host has this.
    pub hosting: Option<Hosting>,
    pub room: RoomSave,
    /// A guest who has left keeps the ticket, to have their points again if they change their mind.
    pub has_left: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hosting {
    /// The port of the room server that the host runs itself.
    pub own_port: Option<u16>,
    pub public_url: Option<String>,
    pub reach: Reach,
}

impl Hosting {
    pub fn public_url(&self) -> Option<ServerUrl> {
        self.public_url.as_ref()?.parse().ok()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tickets {
    tickets: Vec<Ticket>,
}

impl Document for Tickets {
    const VERSION: u32 = 2;

    fn name(&self) -> &'static str {
        "tickets"
    }

    fn read(&self, version: u32, json: serde_json::Value) -> serde_json::Result<Self> {
        match version {
            1 => Ok(Self { tickets: ticket_v1::read(json)? }),
            _ => serde_json::from_value(json),
        }
    }
}

#[test]
fn stored_samples_open() {
    platform::open_samples(&Tickets::default());
}

impl Ticket {
    pub fn new(code: RoomCode, role: Role, room: RoomSave) -> Self {
        let (pass, server, stun, hosting, has_left) = Default::default();
        Self {
            code: code.to_string(),
            role,
            key: platform::random_hex::<16>(),
            pass,
            server,
            stun,
            hosting,
            room,
            has_left,
        }
    }

    /// Whether there are people in the room who expect us back.
    pub fn is_expected(&self) -> bool {
        match &self.room {
            RoomSave::Host(host) => host.has_guests(),
            RoomSave::Guest(guest) => guest.is_known && !self.has_left,
        }
    }

    fn file(&self, extension: &str) -> String {
        format!("seat-{}-{}.{extension}", self.code, self.role.name())
    }

    fn is_same_seat(&self, other: &Self) -> bool {
        (&self.code, self.role) == (&other.code, other.role)
    }

    /// `None` if another running copy is using it. A guest's new tab takes over from the old one
    /// instead, which a phone may have frozen or killed.
    fn claim(&self, store: &Store) -> Option<Claim> {
        // The code names a file, and the list could have been edited.
        self.code.parse::<RoomCode>().ok()?;
        match platform::page_url() {
            Some(_) if self.role != Role::Host => Some(Box::new(())),
            _ => store.storage.claim(&self.file("lock")),
        }
    }

    fn all(store: &mut Store) -> Vec<Self> {
        store.load(&Tickets::default()).unwrap_or_default().tickets
    }

    /// The latest room that we did not leave.
    pub fn latest_unfinished(disk: &Disk) -> Pending<Option<Self>> {
        disk.run(|store| {
            Self::all(store).into_iter().rfind(|it| it.is_expected() && it.claim(store).is_some())
        })
    }

    /// This machine's ticket for a room, in the first of `roles` that it has. Two copies may share a
    /// data folder, so one in use is passed over.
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

    /// Gives up our place.
    pub fn dismiss(self, disk: &Disk) {
        let is_kept = matches!(self.room, RoomSave::Guest(guest) if guest.is_known);
        disk.run(move |store| {
            self.replace(store, is_kept.then(|| Self { has_left: true, ..self.clone() }))
        });
    }

    /// Puts `new` in the place of this ticket.
    fn replace(&self, store: &mut Store, new: Option<Self>) {
        let mut dropped =
            Vec::from_iter(new.as_ref().is_none_or(|it| it.has_left).then(|| self.clone()));
        store.update(&Tickets::default(), |Tickets { tickets }| {
            tickets.retain(|other| !other.is_same_seat(self));
            tickets.extend(new);
            while tickets.len() > MAX_TICKETS {
                dropped
                    .push(tickets.remove(tickets.iter().position(|it| it.has_left).unwrap_or(0)));
            }
        });
        for ticket in dropped.iter().filter(|ticket| ticket.code.parse::<RoomCode>().is_ok()) {
            ["cubecade", "lock"].into_iter().for_each(|it| store.storage.remove(&ticket.file(it)));
        }
    }
}

/// A ticket that no other running copy is using, kept up to date with its room.
pub struct HeldTicket {
    pub ticket: Ticket,
    saved: Ticket,
    revision: u64,
    log: LogWriter,
    claim: Claim,
}

impl HeldTicket {
    /// With the match's log, if it has one. The ticket is stored first, as the host may know its
    /// secret a moment later.
    pub fn claim(disk: &Disk, mut ticket: Ticket) -> Pending<Option<(Self, Option<Replay>)>> {
        disk.run(move |store| {
            let (claim, name) = (ticket.claim(store)?, ticket.file("cubecade"));
            let log = store.storage.read_log(&name).and_then(|it| Replay::from_bytes(&it).ok());
            ticket.has_left = false;
            ticket.replace(store, Some(ticket.clone()));
            Some((
                Self {
                    saved: ticket.clone(),
                    ticket,
                    revision: 0,
                    log: LogWriter::new(name),
                    claim,
                },
                log,
            ))
        })
    }

    pub fn begin_log(&mut self) {
        self.log = LogWriter::new(self.ticket.file("cubecade"));
    }

    /// The log goes first, so that a saved round always has one.
    pub fn keep_up(&mut self, disk: &Disk, room: &mut Room) {
        let is_needed =
            room.is_host() || room.me().is_some_and(|me| room.party().seat_of(me).is_some());
        room.runner()
            .filter(|_| is_needed)
            .into_iter()
            .for_each(|it| self.log.catch_up(disk, it.replay()));
        if std::mem::replace(&mut self.revision, room.revision()) == self.revision {
            return;
        }
        self.ticket.room = room.save();
        if self.saved != self.ticket {
            self.saved.clone_from(&self.ticket);
            let ticket = self.ticket.clone();
            disk.run(move |store| ticket.replace(store, Some(ticket.clone())));
        }
    }

    /// The ticket stays claimed until its log is whole.
    pub fn put_aside(self, disk: &Disk, replay: Option<&Replay>) {
        replay.into_iter().zip([self.log]).for_each(|(replay, log)| log.finish(disk, replay));
        disk.run(move |_| drop(self.claim));
    }

    pub fn discard(self, disk: &Disk) {
        self.ticket.dismiss(disk);
        disk.run(move |_| drop(self.claim));
    }
}
