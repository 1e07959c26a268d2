//! Who is in which room.

use std::collections::HashMap;
use std::time::Instant;

use super::limits::IDLE_ROOM;
use crate::session::RoomCode;
use crate::session::link::signal::{MAX_WATCHERS, Refusal, Role};

/// `M` is a member: an id and a way to reach it.
pub struct Rooms<M> {
    rooms: HashMap<RoomCode, Room<M>>,
    most: usize,
}

pub struct Room<M> {
    pub host: Seat<M>,
    pub guest: Seat<M>,
    pub watchers: Vec<M>,
    /// When the host was last left alone.
    idle_since: Instant,
}

pub struct Seat<M> {
    pub member: Option<M>,
    /// Empty for a plain matchbox client.
    key: String,
    /// Whether it stays reserved for the holder of `key` while they are disconnected.
    pub is_kept: bool,
}

impl<M> Seat<M> {
    fn free() -> Self {
        Self { member: None, key: String::new(), is_kept: false }
    }

    fn is_free(&self) -> bool {
        self.member.is_none() && !self.is_kept
    }

    fn accepts_key(&self, key: &str) -> bool {
        !key.is_empty() && self.key == key
    }

    /// Returns who sat there.
    pub fn vacate(&mut self) -> Option<M> {
        std::mem::replace(self, Self::free()).member
    }
}

impl<M: PartialEq> Room<M> {
    pub fn role_of(&self, member: &M) -> Option<Role> {
        let sits_in = |seat: &Seat<M>| seat.member.as_ref() == Some(member);
        let places = [
            (sits_in(&self.host), Role::Host),
            (sits_in(&self.guest), Role::Guest),
            (self.watchers.contains(member), Role::Watcher),
        ];
        places.into_iter().find_map(|(is_there, role)| is_there.then_some(role))
    }

    /// The player that someone in this role talks to.
    pub fn partner_of(&self, role: Role) -> Option<&M> {
        if role == Role::Host { &self.guest } else { &self.host }.member.as_ref()
    }

    pub fn members(&self) -> impl Iterator<Item = &M> {
        self.host.member.iter().chain(&self.guest.member).chain(&self.watchers)
    }
}

impl<M: PartialEq> Rooms<M> {
    pub fn new(most: usize) -> Self {
        Self { rooms: HashMap::new(), most }
    }

    pub fn count(&self) -> usize {
        self.rooms.len()
    }

    pub fn get(&mut self, code: RoomCode) -> Option<&mut Room<M>> {
        self.rooms.get_mut(&code)
    }

    /// Returns the member's role, and the connection with the same key that it replaces. A plain
    /// matchbox client names no role, and takes whichever seat is free.
    pub fn enter(
        &mut self,
        code: RoomCode,
        role: Option<Role>,
        key: &str,
        member: M,
    ) -> Result<(Role, Option<M>), Refusal> {
        if !self.rooms.contains_key(&code) {
            if matches!(role, Some(Role::Guest | Role::Watcher)) {
                return Err(Refusal::NoSuchRoom);
            }
            if self.rooms.len() >= self.most {
                return Err(Refusal::ServerFull);
            }
        }
        let empty = || Room {
            host: Seat::free(),
            guest: Seat::free(),
            watchers: Vec::new(),
            idle_since: Instant::now(),
        };
        let room = self.rooms.entry(code).or_insert_with(empty);
        let role = role.unwrap_or(if room.host.is_free() { Role::Host } else { Role::Guest });
        let (seat, refusal) = match role {
            Role::Host => (&mut room.host, Refusal::CodeTaken),
            Role::Guest => (&mut room.guest, Refusal::RoomFull),
            Role::Watcher if room.watchers.len() >= MAX_WATCHERS => {
                return Err(Refusal::TooManyWatchers);
            }
            Role::Watcher => {
                room.watchers.push(member);
                return Ok((role, None));
            }
        };
        if !seat.is_free() && !seat.accepts_key(key) {
            return Err(refusal);
        }
        seat.key = key.to_owned();
        seat.is_kept |= role == Role::Host && !key.is_empty();
        Ok((role, seat.member.replace(member)))
    }

    /// The connection is gone. A room with nobody in it is freed, and its host can open it again.
    pub fn disconnect(&mut self, code: RoomCode, member: &M) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        room.host.member.take_if(|host| host == member);
        room.guest.member.take_if(|guest| guest == member);
        room.watchers.retain(|watcher| watcher != member);
        if room.members().next().is_none() {
            self.rooms.remove(&code);
        }
    }

    pub fn close(&mut self, code: RoomCode) -> Option<Room<M>> {
        self.rooms.remove(&code)
    }

    /// Removes the rooms that have not had two players in them for too long.
    pub fn close_idle(&mut self, now: Instant) -> Vec<Room<M>> {
        let is_idle = |_: &RoomCode, room: &mut Room<M>| {
            if room.host.member.is_some() && room.guest.member.is_some() {
                room.idle_since = now;
            }
            now.saturating_duration_since(room.idle_since) > IDLE_ROOM
        };
        let idle = self.rooms.extract_if(is_idle).map(|(_, room)| room).collect();
        self.rooms.shrink_to_fit();
        idle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOST: Option<Role> = Some(Role::Host);
    const GUEST: Option<Role> = Some(Role::Guest);

    fn code(number: u8) -> RoomCode {
        RoomCode::new(*b"CB", [number; 4])
    }

    #[test]
    fn a_room_takes_two_players_and_eight_spectators() {
        let mut rooms = Rooms::new(1);
        assert_eq!(rooms.enter(code(0), GUEST, "a", 1), Err(Refusal::NoSuchRoom));
        assert_eq!(rooms.enter(code(0), HOST, "a", 2), Ok((Role::Host, None)));
        assert_eq!(rooms.enter(code(0), HOST, "b", 3), Err(Refusal::CodeTaken));
        assert_eq!(rooms.enter(code(1), HOST, "b", 3), Err(Refusal::ServerFull));
        assert_eq!(rooms.enter(code(0), None, "", 4), Ok((Role::Guest, None)));
        assert_eq!(rooms.enter(code(0), GUEST, "", 5), Err(Refusal::RoomFull));
        let watchers = (10..19).map(|id| rooms.enter(code(0), Some(Role::Watcher), "", id).err());
        assert_eq!(watchers.collect::<Vec<_>>()[7..], [None, Some(Refusal::TooManyWatchers)]);
    }

    #[test]
    fn a_kept_seat_waits_for_its_key_and_an_empty_room_is_freed() {
        let mut rooms = Rooms::new(1);
        rooms.enter(code(0), HOST, "host", 1).unwrap();
        rooms.enter(code(0), GUEST, "guest", 2).unwrap();
        rooms.get(code(0)).unwrap().guest.is_kept = true;
        assert_eq!(rooms.enter(code(0), GUEST, "guest", 3), Ok((Role::Guest, Some(2))));
        rooms.disconnect(code(0), &3);
        assert_eq!(rooms.enter(code(0), GUEST, "stranger", 4), Err(Refusal::RoomFull));
        assert_eq!(rooms.enter(code(0), GUEST, "guest", 5), Ok((Role::Guest, None)));
        rooms.disconnect(code(0), &1);
        assert_eq!(rooms.enter(code(0), HOST, "stranger", 6), Err(Refusal::CodeTaken));
        rooms.disconnect(code(0), &5);
        assert_eq!(rooms.count(), 0);
    }

    #[test]
    fn only_a_room_without_two_players_goes_idle() {
        let mut rooms = Rooms::new(2);
        for (room, role, id) in [(0, HOST, 1), (1, HOST, 2), (1, GUEST, 3)] {
            rooms.enter(code(room), role, "key", id).unwrap();
        }
        assert_eq!(rooms.close_idle(Instant::now() + IDLE_ROOM / 2).len(), 0);
        let idle = rooms.close_idle(Instant::now() + IDLE_ROOM * 2);
        assert!(matches!(&idle[..], [room] if room.host.member == Some(1)));
    }
}
