//! Who is in which room.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::session::RoomCode;
use crate::session::link::signal::{Refusal, Role};

/// `M` is a member: an id and a way to reach it.
pub struct Rooms<M> {
    rooms: HashMap<RoomCode, Room<M>>,
}

struct Room<M> {
    host: M,
    guest: Option<M>,
}

impl<M> Default for Rooms<M> {
    fn default() -> Self {
        Self { rooms: HashMap::new() }
    }
}

impl<M: PartialEq> Rooms<M> {
    /// A client that names no role is a plain matchbox client, and takes whichever seat is free.
    pub fn enter(&mut self, code: RoomCode, role: Option<Role>, member: M) -> Result<(), Refusal> {
        match (self.rooms.entry(code), role) {
            (Entry::Vacant(_), Some(Role::Guest)) => return Err(Refusal::NoSuchRoom),
            (Entry::Vacant(entry), _) => _ = entry.insert(Room { host: member, guest: None }),
            (Entry::Occupied(_), Some(Role::Host)) => return Err(Refusal::CodeTaken),
            (Entry::Occupied(room), _) if room.get().guest.is_some() => {
                return Err(Refusal::RoomFull);
            }
            (Entry::Occupied(mut room), _) => room.get_mut().guest = Some(member),
        }
        Ok(())
    }

    /// The other member of the room that `member` is in.
    pub fn partner(&self, code: RoomCode, member: &M) -> Option<&M> {
        let room = self.rooms.get(&code)?;
        let guest = room.guest.as_ref()?;
        (room.host == *member).then_some(guest).or((guest == member).then_some(&room.host))
    }

    /// A room closes when its host leaves.
    pub fn leave(&mut self, code: RoomCode, member: &M) {
        let Entry::Occupied(mut room) = self.rooms.entry(code) else { return };
        if room.get().host == *member {
            room.remove();
        } else {
            room.get_mut().guest.take_if(|guest| guest == member);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_takes_one_host_and_one_guest_and_closes_with_its_host() {
        let (mut rooms, code) = (Rooms::default(), "CB0000".parse().unwrap());
        let (host, guest) = (Some(Role::Host), Some(Role::Guest));
        assert_eq!(rooms.enter(code, guest, 1), Err(Refusal::NoSuchRoom));
        assert_eq!(rooms.enter(code, host, 2), Ok(()));
        assert_eq!(rooms.enter(code, host, 3), Err(Refusal::CodeTaken));
        assert_eq!(rooms.enter(code, guest, 4), Ok(()));
        assert_eq!(rooms.enter(code, guest, 5), Err(Refusal::RoomFull));
        assert_eq!(
            [2, 4, 5].map(|member| rooms.partner(code, &member)),
            [Some(&4), Some(&2), None]
        );
        rooms.leave(code, &4);
        assert_eq!(rooms.enter(code, guest, 6), Ok(()));
        rooms.leave(code, &2);
        assert!(rooms.rooms.is_empty());
    }
}
