//! Who commands which units, and whose turn it is within a team.
//!
//! Blue has the even seats and red the odd ones. With four, partners take the team's units in
//! turn down its list. In turns they play one after the other.

use serde::{Deserialize, Serialize};

use super::components::{Phase, Stats, Team, Turn, Unit};
use super::orders::Squad;
use super::{Event, Walker, is_at_rest, report, turns, undo};
use crate::sim::{Events, Intent, Seat, TICKS_PER_SECOND, World};

pub const MAX_SEATS: usize = 4;
/// How long a seat that nobody is at holds the turn.
pub const AWAY_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Only a battle with partners or with a turn clock has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mover {
    pub seat: Seat,
    /// How long the seat has had the turn, not counting the time that its orders took.
    pub ticks: u32,
    /// Whoever has resigned leaves their units to their partner.
    pub has_resigned: [bool; MAX_SEATS],
}

impl Mover {
    pub const FIRST: Self = Self { seat: Seat::First, ticks: 0, has_resigned: [false; MAX_SEATS] };

    pub fn of(world: &World) -> Option<Self> {
        world.find(|_: &Self| true)
    }

    fn change(world: &mut World, change: impl FnMut(&mut Self)) {
        world.ecs.query_mut::<&mut Self>().into_iter().for_each(change);
    }
}

fn partner(seat: Seat) -> Seat {
    Seat::ALL[seat.index() ^ 2]
}

impl Walker {
    pub fn has_partners(&self) -> bool {
        self.seats > 2
    }

    pub(super) fn has_mover(&self) -> bool {
        self.has_partners() || self.turn_ticks.is_some()
    }

    /// Whether `seat` gives orders to any of `team`. A lone seat plays both sides.
    pub fn leads(&self, seat: Seat, team: Team) -> bool {
        self.seats == 1 || Team::of(seat) == team
    }

    /// The seat whose turn it is.
    pub fn mover(&self, world: &World) -> Seat {
        match Mover::of(world) {
            _ if self.seats == 1 => Seat::First,
            Some(mover) => mover.seat,
            None => Turn::of(world).team.seat(),
        }
    }

    /// The seat that a unit began the battle with.
    pub fn owner(&self, unit: &Unit) -> Seat {
        let before = if unit.team == Team::Red { self.level.blue_count() } else { 0 };
        let is_partners = self.has_partners() && usize::from(unit.number).abs_diff(before) % 2 == 1;
        if is_partners { partner(unit.team.seat()) } else { unit.team.seat() }
    }

    pub fn commander(&self, world: &World, unit: &Unit) -> Seat {
        let owner = if self.seats == 1 { Seat::First } else { self.owner(unit) };
        let has_resigned = Mover::of(world).is_some_and(|it| it.has_resigned[owner.index()]);
        if has_resigned { partner(owner) } else { owner }
    }

    /// The units that take orders from a seat's partner.
    pub fn partners_units(&self, world: &World, seat: Seat) -> Squad {
        let mut units = world.ecs.query::<&Unit>();
        let is_theirs =
            |unit: &&Unit| self.has_partners() && self.commander(world, unit) == partner(seat);
        Squad::of(units.iter().filter(is_theirs).map(|unit| unit.number))
    }

    fn has_units(&self, world: &World, seat: Seat) -> bool {
        let mut units = world.ecs.query::<(&Unit, &Stats)>();
        units.iter().any(|(unit, stats)| stats.hp > 0 && self.commander(world, unit) == seat)
    }
}

/// Hands on to the partner who has yet to move, or else to the other team.
pub fn end_turn(world: &mut World, rules: &Walker, events: &mut Events) {
    let (seat, team) = (rules.mover(world), Turn::of(world).team);
    if seat == team.seat() && rules.has_units(world, partner(seat)) {
        undo::forget(world);
        report(world, events, Event::TurnBegan(team));
        Mover::change(world, |mover| (mover.seat, mover.ticks) = (partner(seat), 0));
    } else {
        turns::end(world, rules, events);
    }
}

/// Gives the turn to its team's first seat that has a unit.
pub fn begin_turn(world: &mut World, rules: &Walker) {
    let first = Turn::of(world).team.seat();
    let has_resigned = Mover::of(world).is_some_and(|it| it.has_resigned[partner(first).index()]);
    let is_passed_over = rules.has_partners() && !has_resigned && !rules.has_units(world, first);
    let seat = if is_passed_over { partner(first) } else { first };
    Mover::change(world, |mover| (mover.seat, mover.ticks) = (seat, 0));
}

/// Leaves the seat's units to its partner. Returns false if there is none to take them.
pub fn hand_over(world: &mut World, rules: &Walker, seat: Seat) -> bool {
    let has_partner = rules.has_partners()
        && Mover::of(world).is_some_and(|it| !it.has_resigned[partner(seat).index()]);
    Mover::change(world, |mover| {
        mover.has_resigned[seat.index()] |= has_partner;
        if has_partner && mover.seat == seat {
            (mover.seat, mover.ticks) = (partner(seat), 0);
        }
    });
    has_partner
}

/// Ends the turn of a seat that is away or out of time.
pub fn run_clock(world: &mut World, rules: &Walker, intents: &[Intent], events: &mut Events) {
    let Some(mover) = Mover::of(world) else { return };
    if Turn::of(world).phase != Phase::Battle || !is_at_rest(world) {
        return;
    }
    let is_away = intents.get(mover.seat.index()).is_some_and(Intent::is_away);
    let limit = is_away.then_some(AWAY_TICKS).or(rules.turn_ticks);
    match limit.is_some_and(|limit| mover.ticks >= limit) {
        true => end_turn(world, rules, events),
        false => Mover::change(world, |mover| mover.ticks = mover.ticks.saturating_add(1)),
    }
}
