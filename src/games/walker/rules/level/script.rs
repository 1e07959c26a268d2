//! A level's goals, reinforcements and lairs as its file gives them, and their checks.

use serde::Deserialize;

use super::entries::{ReinforcementEntry, Spot, UnitEntry};
use super::{Level, MAX_STAT};
use crate::games::level_reader::Faults;
use crate::games::walker::rules::cast::{Character, Class};
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::goals::{Goal, Kind, MAX_GOALS};
use crate::games::walker::rules::grid::{Face, Tile};
use crate::games::walker::rules::mission::{Boss, Reinforcement, Script};
use crate::games::walker::rules::orders::Squad;
use crate::games::walker::rules::turns::MAX_ROUNDS;
use crate::games::walker::rules::upgrades::Upgrades;

const MERCHANT_HP: i64 = 60;
const MAX_LAIRS: usize = 11;
const MAX_COUNT: i64 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum GoalType {
    Defeat,
    Protect,
    Survive,
    Reach,
    Hold,
    Fetch,
    Block,
    Knockouts,
    Redirect,
    Coins,
    NoLosses,
    Unhurt,
    Win,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "a goal with \"type\"")]
pub(super) struct GoalEntry {
    #[serde(rename = "type")]
    kind: GoalType,
    unit: Option<Character>,
    face: Option<Face>,
    u: Option<i32>,
    v: Option<i32>,
    count: Option<i64>,
    rounds: Option<i64>,
}

impl GoalEntry {
    fn spot(&self) -> Option<Spot> {
        Some(Spot { face: self.face?, u: self.u?, v: self.v? })
    }

    /// The fields that its type needs, and those that it may have. Any may have `rounds`.
    fn fields(&self) -> [&'static [&'static str]; 2] {
        match self.kind {
            GoalType::Defeat | GoalType::Protect => [&[], &["unit"]],
            GoalType::Survive | GoalType::Win => [&["rounds"], &[]],
            GoalType::Reach => [&["face", "u", "v"], &["unit"]],
            GoalType::Fetch => [&["face", "u", "v"], &[]],
            GoalType::Hold => [&["face", "count"], &[]],
            GoalType::Block | GoalType::Knockouts | GoalType::Redirect | GoalType::Coins => {
                [&["count"], &[]]
            }
            GoalType::NoLosses | GoalType::Unhurt => [&[], &[]],
        }
    }

    fn check_fields(&self, field: &str, faults: &mut Faults) {
        let [needed, allowed] = self.fields();
        for (name, is_given) in [
            ("unit", self.unit.is_some()),
            ("face", self.face.is_some()),
            ("u", self.u.is_some()),
            ("v", self.v.is_some()),
            ("count", self.count.is_some()),
            ("rounds", self.rounds.is_some()),
        ] {
            match (is_given, needed.contains(&name)) {
                (false, true) => {
                    faults.add(format!("{field}.{name}"), "this type of goal needs it")
                }
                (true, false) if name != "rounds" && !allowed.contains(&name) => {
                    faults.add(format!("{field}.{name}"), "this type of goal has no use for it");
                }
                _ => {}
            }
        }
        faults.within(format!("{field}.count"), self.count.unwrap_or(1), 1, MAX_COUNT);
        let last = i64::from(MAX_ROUNDS) - 1;
        faults.within(format!("{field}.rounds"), self.rounds.unwrap_or(1), 1, last);
    }

    fn is_about_merchant(&self) -> bool {
        self.kind == GoalType::Unhurt || (self.kind == GoalType::Protect && self.unit.is_none())
    }

    /// Whose unit it names.
    fn team(&self) -> Team {
        if self.kind == GoalType::Defeat { Team::Red } else { Team::Blue }
    }
}

impl Level {
    fn goal_entries(&self) -> impl Iterator<Item = (String, &GoalEntry)> {
        let sides = self.side_goals.iter().enumerate();
        let sides = sides.map(|(index, goal)| (format!("sideGoals[{index}]"), goal));
        self.goal.iter().map(|goal| ("goal".to_owned(), goal)).chain(sides)
    }

    /// Every unit in the order of their numbers.
    fn roster(&self) -> impl Iterator<Item = (Team, UnitEntry)> {
        let late = self.reinforcements.iter().map(|it| it.unit());
        let red = self.red_team.iter().copied().chain(late).map(|it| (Team::Red, it));
        self.blue_team.iter().map(|&it| (Team::Blue, it)).chain(red)
    }

    /// The first of its team that is the character that a goal names.
    fn unit_of(&self, goal: &GoalEntry) -> Option<(u8, UnitEntry)> {
        let is_named = |(team, it): &(Team, UnitEntry)| {
            *team == goal.team() && Some(it.mesh_type) == goal.unit
        };
        let (number, (_, entry)) = self.roster().enumerate().find(|(_, it)| is_named(it))?;
        Some((number as u8, entry))
    }

    pub(super) fn check_script(&self, faults: &mut Faults) {
        let grid = self.valid_grid(faults);
        let room = usize::from(Squad::CAPACITY).saturating_sub(self.opening_units());
        faults.count("reinforcements", "units", self.reinforcements.len(), 0, room);
        for (index, late) in self.reinforcements.iter().enumerate() {
            let field = format!("reinforcements[{index}]");
            late.unit().check(&field, faults);
            late.unit().spot().checked(grid, &field, faults);
            faults.within(format!("{field}.round"), late.round, 1, i64::from(MAX_ROUNDS) - 1);
        }
        faults.count("lairs", "tiles", self.lairs.len(), 0, MAX_LAIRS);
        for (index, lair) in self.lairs.iter().enumerate() {
            lair.checked(grid, &format!("lairs[{index}]"), faults);
        }
        faults.within("merchantHP", self.merchant_hp.unwrap_or(1), 1, MAX_STAT);
        faults.count("sideGoals", "goals", self.side_goals.len(), 0, MAX_GOALS - 1);
        for (field, goal) in self.goal_entries() {
            if !faults.is_sound(&format!("{field}.type")) {
                continue;
            }
            goal.check_fields(&field, faults);
            goal.spot().map(|spot| spot.checked(grid, &field, faults));
            if let Some(cause) = self.why_invalid(&field, goal).filter(|_| faults.is_sound("")) {
                faults.add(field, cause);
            }
        }
    }

    /// Why a goal can never be met, or means nothing, in this level.
    fn why_invalid(&self, field: &str, goal: &GoalEntry) -> Option<String> {
        let count = goal.count.unwrap_or(0) as usize;
        let in_time = |it: &&ReinforcementEntry| goal.rounds.is_none_or(|last| it.round <= last);
        let late = self.reinforcements.iter().filter(in_time).count();
        let too_few = |things: &str, there: usize| {
            (count > there)
                .then(|| format!("it counts to {count}, and the level has {there} {things}"))
        };
        let mut fetches = self.goal_entries().filter(|(_, it)| it.kind == GoalType::Fetch);
        match goal.kind {
            _ if goal.unit.is_some() && self.unit_of(goal).is_none() => {
                let team = ["blueTeam", "redTeam"][goal.team() as usize];
                Some(format!("{team} has no {}", goal.unit?.profile().name))
            }
            _ if goal.is_about_merchant() && self.merchant.is_none() => {
                Some("it is about the merchant, and the level has none".to_owned())
            }
            GoalType::Win if field == "goal" => Some("\"win\" can only be a side goal".to_owned()),
            GoalType::Redirect if !self.announces => {
                Some("it needs \"announces\": true".to_owned())
            }
            GoalType::Fetch if fetches.next()?.0 != field => {
                Some("a level has only one book to fetch".to_owned())
            }
            GoalType::Block => too_few("reinforcements", late),
            GoalType::Knockouts => too_few("enemies", self.red_team.len() + late),
            GoalType::Hold => too_few("rounds", goal.rounds? as usize),
            GoalType::Coins => too_few("coins", self.most_coins()),
            _ => None,
        }
    }

    fn most_coins(&self) -> usize {
        let placed = self.items.iter().filter(|it| it.item.ware().is_none());
        placed.count() + usize::from(self.scatter)
    }

    /// The tile of each goal that has one, with its field, its unit and its last round.
    pub fn goal_tiles(&self) -> impl Iterator<Item = (String, Tile, Option<u8>, Option<u16>)> {
        let last = self.goal.and_then(|goal| goal.rounds);
        self.goal_entries().filter_map(move |(field, goal)| {
            let (tile, unit) = (goal.spot()?.tile(self.grid()), self.unit_of(goal).map(|it| it.0));
            let rounds = goal.rounds.into_iter().chain(last).min().map(|it| it as u16);
            Some((field, tile, unit, rounds))
        })
    }

    fn goal_of(&self, entry: &GoalEntry) -> Goal {
        let (unit, count) = (self.unit_of(entry).map(|it| it.0), entry.count.unwrap_or(0) as u8);
        let tile = entry.spot().map(|spot| spot.tile(self.grid())).unwrap_or_default();
        let kind = match entry.kind {
            GoalType::Defeat => Kind::Defeat(unit),
            GoalType::Protect => Kind::Protect(unit),
            GoalType::Survive => Kind::Survive,
            GoalType::Reach => Kind::Reach(tile, unit),
            GoalType::Hold => Kind::Hold(entry.face.unwrap_or(Face::Top), count),
            GoalType::Fetch => Kind::Fetch(self.homes()[0]),
            GoalType::Block => Kind::Block(count),
            GoalType::Knockouts => Kind::Knockouts(count),
            GoalType::Redirect => Kind::Redirect(count),
            GoalType::Coins => Kind::Coins(count),
            GoalType::NoLosses => Kind::NoLosses,
            GoalType::Unhurt => Kind::Unhurt,
            GoalType::Win => Kind::Win,
        };
        Goal { kind, rounds: entry.rounds.map(|it| it as u16) }
    }

    /// The rounds that blue needs if every attack hits, plus two for walking and dodging.
    fn par(&self) -> u16 {
        let fighters = self.blue_team.iter().filter(|it| it.class() != Class::Healer);
        let attack: u32 = fighters.map(|it| u32::from(it.stats().attack)).sum();
        let health: u32 = self.red_team.iter().map(|it| u32::from(it.stats().hp)).sum();
        (health.div_ceil(attack.max(1)) + 2).min(MAX_ROUNDS.into()) as u16
    }

    /// A level that names no goal gets three: to clear the cube, with no losses, within par.
    pub fn script(&self, upgrades: Upgrades) -> Script {
        let entries = || self.goal_entries().map(|(_, entry)| entry);
        let usual = |kind, rounds| Goal { kind, rounds };
        let main = self.goal.is_none().then_some(usual(Kind::Defeat(None), None));
        let mut goals: Vec<_> =
            main.into_iter().chain(entries().map(|it| self.goal_of(it))).collect();
        if entries().next().is_none() {
            goals.extend([usual(Kind::NoLosses, None), usual(Kind::Win, Some(self.par()))]);
        }
        let late = (self.opening_units() as u8..).zip(&self.reinforcements);
        let lairs: Vec<_> = self.lairs.iter().map(|lair| lair.tile(self.grid())).collect();
        let book = entries().find(|it| it.kind == GoalType::Fetch).and_then(GoalEntry::spot);
        let merchant_hp = self.merchant_hp.unwrap_or(MERCHANT_HP) as u16 + upgrades.merchant_hp();
        Script {
            has_mission: self.announces
                || entries().next().is_some()
                || !self.reinforcements.is_empty()
                || !lairs.is_empty(),
            announces: self.announces,
            goals,
            merchant_hp: entries().any(GoalEntry::is_about_merchant).then_some(merchant_hp),
            book: book.map(|spot| spot.tile(self.grid())),
            reinforcements: late
                .map(|(unit, it)| Reinforcement { unit, round: it.round as u16 })
                .collect(),
            boss: (!lairs.is_empty()).then_some(Boss { unit: self.blue_team.len() as u8, lairs }),
        }
    }
}
