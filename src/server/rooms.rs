//! Who is in which room.

use std::collections::HashMap;
use std::time::Instant;

use sha1::{Digest, Sha1};

use super::limits::{ABSENT_HOST, IDLE_ROOM};
use crate::session::RoomCode;
use crate::session::link::Peer;
use crate::session::link::signal::{MAX_CONNECTIONS, Refusal, Role};

/// What a client asks to enter a room with.
#[derive(Clone, Default)]
pub struct Claim {
    /// A plain matchbox client names none, and is the host if it comes first.
    pub role: Option<Role>,
    /// Empty for a plain matchbox client.
    pub key: String,
    pub pass: Option<String>,
}

/// `M` is a member: an id and a way to reach it.
pub struct Rooms<M> {
    rooms: HashMap<RoomCode, Room<M>>,
    /// When each room's host left it for good.
    closed: HashMap<RoomCode, Instant>,
    most: usize,
}

pub struct Room<M> {
    pub places: Vec<Place<M>>,
    host_key: String,
    /// Guests who left while the host was away.
    pub farewells: Vec<Peer>,
    /// When it last had two in it, and when it last had anyone.
    idle_since: Instant,
    empty_since: Instant,
}

pub struct Place<M> {
    pub member: M,
    pub role: Role,
    key: String,
}

impl<M: PartialEq> Room<M> {
    pub fn role_of(&self, member: &M) -> Option<Role> {
        self.places.iter().find(|place| place.member == *member).map(|place| place.role)
    }

    pub fn host(&self) -> Option<&M> {
        self.places.iter().find(|place| place.role == Role::Host).map(|place| &place.member)
    }

    pub fn members(&self) -> impl Iterator<Item = &M> {
        self.places.iter().map(|place| &place.member)
    }

    /// See [`Welcome::pass`](crate::session::link::signal::Welcome::pass).
    pub fn pass(&self) -> Option<String> {
        let hash = || {
            format!(
                "{:.24x}",
                Sha1::new().chain_update("pass").chain_update(&self.host_key).finalize()
            )
        };
        (!self.host_key.is_empty()).then(hash)
    }

    fn is_hosts(&self, claim: &Claim) -> bool {
        !claim.key.is_empty() && claim.key == self.host_key
    }
}

impl<M: PartialEq> Rooms<M> {
    pub fn new(most: usize) -> Self {
        Self { rooms: HashMap::new(), closed: HashMap::new(), most }
    }

    pub fn count(&self) -> usize {
        self.rooms.len()
    }

    pub fn member_count(&self) -> usize {
        self.rooms.values().map(|room| room.places.len()).sum()
    }

    pub fn get(&mut self, code: RoomCode) -> Option<&mut Room<M>> {
        self.rooms.get_mut(&code)
    }

    /// Whether the client shows that it has been in this room before.
    pub fn is_ticket(&self, code: RoomCode, claim: &Claim) -> bool {
        self.rooms.get(&code).is_some_and(|room| {
            room.is_hosts(claim) || (claim.pass.is_some() && claim.pass == room.pass())
        })
    }

    /// What a guest is told of a room that is not there.
    pub fn absence(&self, code: RoomCode) -> Refusal {
        if self.closed.contains_key(&code) { Refusal::HostLeft } else { Refusal::NoSuchRoom }
    }

    /// Returns the member's role, and the connection with the same key that it replaces.
    pub fn enter(
        &mut self,
        code: RoomCode,
        claim: &Claim,
        member: M,
    ) -> Result<(Role, Option<M>), Refusal> {
        let role = claim.role.unwrap_or(if self.rooms.contains_key(&code) {
            Role::Guest
        } else {
            Role::Host
        });
        let room = match self.rooms.get_mut(&code) {
            Some(room) if role == Role::Host && !room.is_hosts(claim) => {
                return Err(Refusal::CodeTaken);
            }
            Some(room) => room,
            None if role == Role::Host => self.open(code, &claim.key)?,
            None => return Err(self.absence(code)),
        };
        let old = room.places.iter().position(|it| !it.key.is_empty() && it.key == claim.key);
        if role != Role::Host && old.is_none() && room.places.len() >= MAX_CONNECTIONS {
            return Err(Refusal::RoomFull);
        }
        let old = old.map(|index| room.places.remove(index).member);
        // The host comes first, as that is who a newcomer needs to hear of.
        let index = if role == Role::Host { 0 } else { room.places.len() };
        room.places.insert(index, Place { member, role, key: claim.key.clone() });
        Ok((role, old))
    }

    /// On a full server it takes the place of the room that has been empty longest.
    fn open(&mut self, code: RoomCode, key: &str) -> Result<&mut Room<M>, Refusal> {
        if self.rooms.len() >= self.most {
            let empty = self.rooms.iter().filter(|(_, room)| room.places.is_empty());
            let (&oldest, _) =
                empty.min_by_key(|(_, room)| room.empty_since).ok_or(Refusal::ServerFull)?;
            self.rooms.remove(&oldest);
        }
        self.closed.remove(&code);
        let (places, farewells, now) = (Vec::new(), Vec::new(), Instant::now());
        let room =
            Room { places, host_key: key.to_owned(), farewells, idle_since: now, empty_since: now };
        Ok(self.rooms.entry(code).or_insert(room))
    }

    /// The connection is gone. An empty room waits for its host, who may be in another app to send
    /// the link, unless its last connection `is_done` with it.
    pub fn disconnect(&mut self, code: RoomCode, member: &M, is_done: bool) {
        let Some(room) = self.rooms.get_mut(&code).filter(|it| it.role_of(member).is_some()) else {
            return;
        };
        room.places.retain(|place| place.member != *member);
        room.empty_since = Instant::now();
        if room.places.is_empty() && (is_done || room.host_key.is_empty()) {
            self.rooms.remove(&code);
        }
    }

    /// Its host has left. Whoever comes for it in the next hour is told so.
    pub fn close(&mut self, code: RoomCode) {
        self.rooms.remove(&code);
        if self.closed.len() < self.most {
            self.closed.insert(code, Instant::now());
        }
    }

    /// Removes the rooms that have been empty, or have not had two in them, for too long.
    pub fn close_idle(&mut self, now: Instant) -> Vec<Room<M>> {
        let is_idle = |_: &RoomCode, room: &mut Room<M>| {
            if room.places.len() > 1 && room.host().is_some() {
                room.idle_since = now;
            }
            let is_forsaken = room.places.is_empty()
                && now.saturating_duration_since(room.empty_since) > ABSENT_HOST;
            is_forsaken || now.saturating_duration_since(room.idle_since) > IDLE_ROOM
        };
        let idle = self.rooms.extract_if(is_idle).map(|(_, room)| room).collect();
        self.closed.retain(|_, since| now.saturating_duration_since(*since) < IDLE_ROOM);
        self.rooms.shrink_to_fit();
        self.closed.shrink_to_fit();
        idle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(number: u8) -> RoomCode {
        RoomCode::new(*b"CB", [number; 4])
    }

    fn host(key: &str) -> Claim {
        Claim { role: Some(Role::Host), key: key.to_owned(), pass: None }
    }

    fn guest(key: &str) -> Claim {
        Claim { role: Some(Role::Guest), ..host(key) }
    }

    #[test]
    fn a_room_has_one_host_and_a_limit_and_a_key_takes_its_own_place_over() {
        let mut rooms = Rooms::new(1);
        assert_eq!(rooms.enter(code(0), &guest("a"), 1), Err(Refusal::NoSuchRoom));
        assert_eq!(rooms.enter(code(0), &host("a"), 2), Ok((Role::Host, None)));
        assert_eq!(rooms.enter(code(0), &host("b"), 3), Err(Refusal::CodeTaken));
        assert_eq!(rooms.enter(code(1), &host("b"), 3), Err(Refusal::ServerFull));
        assert_eq!(rooms.enter(code(0), &guest("c"), 4), Ok((Role::Guest, None)));
        let plain = (10..29).map(|id| rooms.enter(code(0), &Claim::default(), id).err());
        assert_eq!(plain.collect::<Vec<_>>()[17..], [None, Some(Refusal::RoomFull)]);
        assert_eq!(rooms.enter(code(0), &guest("c"), 5), Ok((Role::Guest, Some(4))));
    }

    #[test]
    fn a_room_waits_ten_minutes_for_its_host_and_then_tells_that_they_left() {
        let mut rooms = Rooms::new(1);
        rooms.enter(code(0), &host("host"), 1).unwrap();
        rooms.disconnect(code(0), &1, false);
        assert!(rooms.close_idle(Instant::now() + ABSENT_HOST / 2).is_empty());
        assert_eq!(rooms.enter(code(0), &host("stranger"), 2), Err(Refusal::CodeTaken));
        assert_eq!(rooms.enter(code(0), &guest("guest"), 3), Ok((Role::Guest, None)));
        rooms.disconnect(code(0), &3, false);
        assert_eq!(rooms.close_idle(Instant::now() + ABSENT_HOST * 2).len(), 1);

        rooms.enter(code(0), &host("host"), 4).unwrap();
        rooms.disconnect(code(0), &4, false);
        assert!(rooms.enter(code(1), &host("other"), 5).is_ok(), "an empty room makes way");
        rooms.close(code(1));
        assert_eq!(rooms.enter(code(1), &guest("guest"), 6), Err(Refusal::HostLeft));
    }

    #[test]
    fn a_pass_outlasts_the_server_and_fits_no_other_hosts_room() {
        let room_of = |key| {
            let mut rooms = Rooms::new(1);
            rooms.enter(code(0), &host(key), 1).unwrap();
            rooms
        };
        let claim = Claim { pass: room_of("host").get(code(0)).unwrap().pass(), ..guest("guest") };
        assert_eq!(
            ["host", "other", ""].map(|key| room_of(key).is_ticket(code(0), &claim)),
            [true, false, false]
        );
        assert!(!room_of("").is_ticket(code(0), &guest("")));
    }

    #[test]
    fn only_a_room_without_two_in_it_goes_idle() {
        let mut rooms = Rooms::new(2);
        for (room, claim, id) in [(0, host("a"), 1), (1, host("b"), 2), (1, guest("c"), 3)] {
            rooms.enter(code(room), &claim, id).unwrap();
        }
        assert_eq!(rooms.close_idle(Instant::now() + IDLE_ROOM / 2).len(), 0);
        let idle = rooms.close_idle(Instant::now() + IDLE_ROOM * 2);
        assert!(matches!(&idle[..], [room] if room.host() == Some(&1)));
    }
}
