//! The people in a room and what they are doing. The host owns it, and each guest has a copy.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::sim::{Difficulty, MAX_SEATS, Player, Seat, Setup, ShortList, plain_text};

/// Those who have left stay on the list with their points, until it is this long.
pub const MAX_MEMBERS: usize = 24;

/// It also picks the member's colour and emblem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u8);

impl MemberId {
    pub const HOST: Self = Self(0);
    /// The owner of a seat that has been taken from someone.
    pub const NOBODY: Self = Self(u8::MAX);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    Away,
    Left,
}

/// What a player can ask the others for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    Restart,
    Again,
    Next,
    Level(u32),
    Deal(String),
    Lobby,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub player: Player,
    pub presence: Presence,
    pub is_ready: bool,
    /// They have chosen to take no seat.
    pub is_spectator: bool,
    pub points: u32,
    /// Their points from the last match that counted.
    pub gained: u8,
    /// The number of the last match that they played, and how many they have had to sit out.
    pub last_played: u32,
    pub sat_out: u32,
    pub wish: Option<Wish>,
    pub declined: Option<Wish>,
}

impl Member {
    /// Safe to show, whoever wrote it.
    pub fn name(&self) -> String {
        let (name, number) =
            (plain_text(&self.player.name, Player::MAX_NAME_CHARS), u32::from(self.id.0) + 1);
        match self.player.cpu {
            _ if !name.is_empty() => name,
            Some(_) => format!("CPU {number}"),
            None => format!("Player {number}"),
        }
    }

    pub fn wants_seat(&self) -> bool {
        self.presence == Presence::Here && !self.is_spectator
    }
}

/// Who has a seat of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    pub owner: Option<MemberId>,
    /// The host's CPU plays it: all match, or until its owner is back.
    pub cpu: Option<Difficulty>,
    /// Nobody plays it, and the others go on.
    pub is_idle: bool,
}

impl Holder {
    pub fn player(&self) -> Option<MemberId> {
        self.owner.filter(|_| self.cpu.is_none())
    }
}

/// One match in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Random, so that no round of an earlier run can be taken for this one.
    pub number: u32,
    pub holders: Vec<Holder>,
    pub is_over: bool,
}

impl Round {
    /// With three or more people in it, the match goes on without one who is silent.
    pub fn goes_on_without(&self) -> bool {
        self.holders.iter().filter(|holder| holder.owner.is_some()).count() >= 3
    }

    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        self.seats().find(|(_, holder)| holder.player() == Some(id)).map(|(seat, _)| seat)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Holder)> {
        Seat::ALL.into_iter().zip(&self.holders)
    }
}

/// What the host has picked in the lobby. The room only carries it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    pub game: String,
    /// `None` for the level that the host brought.
    pub mode: Option<u8>,
    pub own_level: Option<OwnLevel>,
    pub cpus: u8,
    pub strength: Difficulty,
    /// `None` for the mode's usual turn clock.
    pub turn_seconds: Option<u16>,
    /// For a game that has maps.
    #[serde(default)]
    pub map: u8,
    #[serde(default)]
    pub is_drafted: bool,
}

/// A level that the room was opened for, from a file or the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnLevel {
    pub game: String,
    pub mode: u8,
    pub title: String,
}

/// A match, before it is known who plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub setup: Setup,
    /// The numbers of seats that it can have, rising.
    pub seats: Vec<u8>,
    /// How many CPUs join the people, as far as there are seats. More do if a seat must be filled.
    pub cpus: u8,
    pub strength: Difficulty,
}

/// A run of matches that follow each other by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mix {
    pub started: u8,
    pub total: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    /// In the order of their ids.
    pub members: Vec<Member>,
    pub round: Option<Round>,
    pub pick: Pick,
    /// The picked match starts by itself once this many can play.
    pub starts_with: Option<u8>,
    pub mix: Option<Mix>,
    /// The seconds until the mix goes on.
    pub countdown: Option<u8>,
    /// How many matches have been played.
    pub matches: u32,
    pub is_locked: bool,
    pub shows_podium: bool,
}

impl Party {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        self.members.iter_mut().find(|member| member.id == id).map(change);
    }

    pub fn name(&self, id: MemberId) -> String {
        self.member(id).map_or_else(|| "Someone".to_owned(), Member::name)
    }

    pub fn presence(&self, id: MemberId) -> Presence {
        self.member(id).map_or(Presence::Left, |member| member.presence)
    }

    /// Everyone who has not left.
    pub fn staying(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.presence != Presence::Left)
    }

    pub fn present(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.presence == Presence::Here)
    }

    pub fn seat_seekers(&self) -> usize {
        self.members.iter().filter(|member| member.wants_seat()).count()
    }

    /// Even one that the CPU plays for them.
    pub fn owns_seat(&self, id: MemberId) -> bool {
        self.round.iter().flat_map(|round| &round.holders).any(|it| it.owner == Some(id))
    }

    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        self.round.as_ref()?.seat_of(id)
    }

    /// The host and the players have a say in a match, and once it is over, so do those who wait.
    pub fn has_say(&self, member: &Member) -> bool {
        let is_over = self.round.as_ref().is_some_and(|round| round.is_over);
        let is_in_it = self.seat_of(member.id).is_some() || (is_over && !member.is_spectator);
        member.presence == Presence::Here && (member.id == MemberId::HOST || is_in_it)
    }

    /// A CPU agrees to anything, and so is not asked.
    pub fn voters(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| self.has_say(member) && member.player.cpu.is_none())
    }

    /// Each one's place, best first. Those who left with no points are not on it.
    pub fn scoreboard(&self) -> Vec<(u32, &Member)> {
        let is_listed = |member: &&Member| member.presence != Presence::Left || member.points > 0;
        let ahead = |of: &Member| {
            self.members.iter().filter(|other| other.points > of.points).count() as u32
        };
        let mut places: Vec<_> =
            self.members.iter().filter(is_listed).map(|it| (ahead(it) + 1, it)).collect();
        places.sort_short_by_key(|(place, _)| *place);
        places
    }

    /// Who gets the next `seats`: those who have waited longest.
    pub fn next_players(&self, seats: usize) -> Vec<MemberId> {
        let mut queue: Vec<_> = self.members.iter().filter(|member| member.wants_seat()).collect();
        queue.sort_short_by_key(|member| (member.last_played, Reverse(member.sat_out)));
        let mut players: Vec<_> = queue.iter().take(seats).map(|member| member.id).collect();
        players.sort_unstable();
        players
    }

    /// The people first, then the CPUs.
    pub fn deal(&self, plan: &Plan) -> Vec<Holder> {
        let counts = || plan.seats.iter().map(|&count| usize::from(count).clamp(1, MAX_SEATS));
        let most = counts().max().unwrap_or(2);
        let players =
            self.next_players(self.starts_with.map_or(most, |count| most.min(count.into())));
        let seats = counts().find(|&count| count >= players.len() + usize::from(plan.cpus));
        let mut holders: Vec<_> =
            players.into_iter().map(|id| Holder { owner: Some(id), ..Holder::default() }).collect();
        holders.resize(
            seats.unwrap_or(most),
            Holder { cpu: Some(plan.strength), ..Holder::default() },
        );
        holders
    }

    /// What a match calls whoever is in a seat. A name is left out where the seat's own will do.
    pub(super) fn player_in(&self, seat: Seat, holder: &Holder) -> Player {
        match holder.player().and_then(|id| self.member(id)) {
            Some(member) if member.id.0 == u8::from(seat) => member.player.clone(),
            Some(member) => Player { name: member.name(), cpu: member.player.cpu },
            None => Player { name: String::new(), cpu: holder.cpu },
        }
    }

    /// A point for taking part, and one for each seat that did worse. The seats then rotate.
    pub(super) fn count_match(&mut self, ranks: Option<Vec<i64>>) {
        let Some(round) = &self.round else { return };
        self.matches += 1;
        for member in &mut self.members {
            let seat = round.seat_of(member.id).filter(|_| member.presence != Presence::Left);
            match seat {
                Some(_) => member.last_played = self.matches,
                None => member.sat_out += u32::from(member.wants_seat()),
            }
            if let Some(ranks) = &ranks {
                let beaten = |own: &i64| ranks.iter().filter(|&other| other < own).count() as u8;
                member.gained =
                    seat.and_then(|seat| ranks.get(seat.index())).map_or(0, |own| 1 + beaten(own));
                member.points = member.points.saturating_add(member.gained.into());
            }
        }
    }
}
