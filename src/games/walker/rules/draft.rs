//! Before a drafted battle, the teams pick their characters from one pool: blue, red, red, blue, and
//! so on. Each pick fills a team's next place on the map.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::cast::Character;
use super::components::{Allowance, Cube, Phase, Place, Stats, Team, Turn, Unit};
use super::orders::Refusal;
use super::seats::AWAY_TICKS;
use super::{Event, Walker, entity_of, report};
use crate::sim::{Events, Intent, Seat, TICKS_PER_SECOND, World};

pub const POOL: [Character; 7] = [
    Character::HedgeyWizard,
    Character::MouseWizard,
    Character::RoguePig,
    Character::RizardRogue,
    Character::Boarbarian,
    Character::ApeTank,
    Character::Medicat,
];
/// How long a seat has to pick, before a random pick is made for it.
pub const PICK_TICKS: u32 = 20 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub picks: u8,
    /// Since the last pick.
    pub ticks: u32,
}

impl Draft {
    /// `None` once it is over.
    pub fn of(world: &World) -> Option<Self> {
        world.find(|_: &Self| true).filter(|_| Turn::of(world).phase == Phase::Drafting)
    }

    /// The units in the order of picking. A larger team has its extra picks last.
    pub fn order(board: &Board) -> Vec<Unit> {
        let mut order = Vec::new();
        for team in Team::ALL {
            let units = board.team(team).zip(0_u8..);
            order.extend(
                units.map(|(piece, place)| ((place, (place + team as u8) % 2), piece.unit)),
            );
        }
        order.sort_unstable_by_key(|(rank, _)| *rank);
        order.into_iter().map(|(_, unit)| unit).collect()
    }

    /// The unit whose character is picked next.
    pub fn next(self, board: &Board) -> Option<Unit> {
        Self::order(board).get(usize::from(self.picks)).copied()
    }

    /// How many of a character the pool still has. It starts with two, or enough to go round.
    pub fn left(self, board: &Board, character: Character) -> usize {
        let order = Self::order(board);
        let copies =
            if POOL.contains(&character) { order.len().div_ceil(POOL.len()).max(2) } else { 0 };
        let picked = order.iter().take(self.picks.into());
        copies.saturating_sub(picked.filter(|unit| unit.character == character).count())
    }

    pub fn at_random(self, board: &Board, roll: impl FnOnce(u32) -> u32) -> Option<Character> {
        let open: Vec<_> = POOL.into_iter().filter(|&it| self.left(board, it) > 0).collect();
        open.get(roll(open.len().max(1) as u32) as usize).copied()
    }
}

pub fn pick(
    world: &mut World,
    rules: &Walker,
    seat: Seat,
    character: Character,
    events: &mut Events,
) -> Result<(), Refusal> {
    let (draft, board) = (Draft::of(world).ok_or(Refusal::WrongMode)?, Board::of(world, rules));
    let unit = draft.next(&board).filter(|unit| rules.commander(world, unit) == seat);
    let unit = unit.ok_or(Refusal::OutOfTurn)?;
    if draft.left(&board, character) == 0 {
        return Err(Refusal::AllPicked);
    }
    assign_character(world, rules, Unit { character, class: character.profile().class, ..unit });
    let draft = Draft { picks: draft.picks + 1, ticks: 0 };
    world.ecs.query_mut::<&mut Draft>().into_iter().for_each(|it| *it = draft);
    report(world, events, Event::Arrived { unit: unit.number });
    if draft.next(&board).is_none() {
        Turn::change(world, |turn| turn.phase = Phase::Battle);
    }
    Ok(())
}

fn assign_character(world: &mut World, rules: &Walker, picked: Unit) {
    let entity = entity_of(world, picked.number);
    let parts = world.ecs.query_one_mut::<(&mut Unit, &mut Stats, &mut Allowance, &Place)>(entity);
    let (unit, stats, allowance, &place) = parts.expect("a unit has these");
    (*unit, *stats) = (picked, rules.with_bonuses(&picked, Stats::of(picked.character)));
    *allowance = Allowance::full(stats);
    // The level may have put a rogue on a cube there.
    let cubes = world.ecs.query_mut::<(hecs::Entity, &Place)>().with::<&Cube>();
    let underfoot = cubes.into_iter().find(|(_, at)| **at == place && !picked.class.climbs());
    if let Some((cube, _)) = underfoot {
        world.despawn(cube);
    }
}

/// Picks for a seat that is away or out of time.
pub fn run_clock(world: &mut World, rules: &Walker, intents: &[Intent], events: &mut Events) {
    let Some(draft) = Draft::of(world) else { return };
    let board = Board::of(world, rules);
    let Some(seat) = draft.next(&board).map(|unit| rules.commander(world, &unit)) else { return };
    let is_away = intents.get(seat.index()).is_some_and(Intent::is_away);
    if draft.ticks < if is_away { AWAY_TICKS } else { PICK_TICKS } {
        world.ecs.query_mut::<&mut Draft>().into_iter().for_each(|it| it.ticks += 1);
    } else if let Some(character) = draft.at_random(&board, |sides| world.dice.roll(sides)) {
        _ = pick(world, rules, seat, character, events);
    }
}
