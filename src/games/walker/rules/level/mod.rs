//! A level as its file gives it, and the entities that it starts with.

mod entries;
mod script;

use std::collections::BTreeMap;

use serde::Deserialize;

use self::entries::{ItemEntry, ReinforcementEntry, Spot, UnitEntry};
use self::script::GoalEntry;
use super::announcements::Aim;
use super::board::Board;
use super::cast::{Character, Item, Trader};
use super::components::{Activity, Allowance, Cube, Merchant, Place, Team, Unit};
use super::grid::{Grid, MAX_SIZE, MIN_SIZE, Tile};
use super::orders::Squad;
use crate::games::level_reader::{self, Faults, Node, Reading};
use crate::sim::{Dice, LevelError, Owner, World};

pub const MAX_COINS: u16 = 999;
const MAX_TEAM: usize = Squad::CAPACITY as usize / 2;
const MAX_STAT: i64 = 9999;
const MAX_LINES: usize = 40;
const MAX_TEXT_CHARS: usize = 240;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level with \"cubeSize\"")]
pub struct Level {
    #[serde(default)]
    pub name: String,
    /// The idea that the level teaches, shown as it starts.
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub versus: bool,
    cube_size: i64,
    blue_team: Vec<UnitEntry>,
    red_team: Vec<UnitEntry>,
    #[serde(default)]
    building_cubes: Vec<Spot>,
    #[serde(default)]
    items: Vec<ItemEntry>,
    /// How many more items the match's seed places.
    #[serde(default)]
    pub(super) scatter: u16,
    /// What each team's purse starts with.
    #[serde(default)]
    pub coins: u16,
    merchant: Option<Spot>,
    nai_merchant: Option<Spot>,
    #[serde(default)]
    pub dialogs: Vec<Line>,
    /// Red moves first, and announces its attacks.
    #[serde(default)]
    announces: bool,
    goal: Option<GoalEntry>,
    #[serde(default)]
    side_goals: Vec<GoalEntry>,
    #[serde(rename = "merchantHP")]
    merchant_hp: Option<i64>,
    #[serde(default)]
    reinforcements: Vec<ReinforcementEntry>,
    /// Where red's first unit flies to, one after another.
    #[serde(default)]
    lairs: Vec<Spot>,
    pub scenery: Option<Scenery>,
}

/// The sky and the ground. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scenery {
    Meadow,
    Autumn,
    Desert,
    Snow,
    Shore,
    Marsh,
    Cave,
    Volcano,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a line with \"speaker\" and \"text\"")]
pub struct Line {
    pub speaker: Character,
    pub text: String,
}

#[derive(Clone, Copy)]
enum Thing {
    Unit(Team, UnitEntry),
    Cube,
    Item(Item),
    Merchant(Trader),
}

impl Level {
    pub fn read(node: &Node) -> Reading {
        level_reader::read(node, Self::check)
    }

    pub fn parse(json: &str) -> Result<Self, LevelError> {
        level_reader::parse(json, Self::check)
    }

    fn check(&self, faults: &mut Faults) {
        faults.within("cubeSize", self.cube_size, MIN_SIZE.into(), MAX_SIZE.into());
        for (field, team) in [("blueTeam", &self.blue_team), ("redTeam", &self.red_team)] {
            match team.len() {
                0 => faults.add(field, "the team is empty, and needs a unit"),
                units => faults.count(field, "units", units, 1, MAX_TEAM),
            }
        }
        self.check_things(faults);
        self.check_script(faults);
        faults.within("coins", self.coins, 0, MAX_COINS);
        faults.within("scatter", self.scatter, 0, 40);
        faults.count("dialogs", "lines", self.dialogs.len(), 0, MAX_LINES);
        let lines = self.dialogs.iter().enumerate();
        let texts = lines.map(|(index, line)| (format!("dialogs[{index}].text"), &line.text));
        for (field, text) in texts.chain([("hint".to_owned(), &self.hint)]) {
            faults.count(field, "characters", text.chars().count(), 0, MAX_TEXT_CHARS);
        }
    }

    pub fn grid(&self) -> &'static Grid {
        Grid::of_size(self.cube_size as u8)
    }

    /// Everything that is placed, with the field that places it. Units come first.
    fn things(&self) -> Vec<(String, Spot, Thing)> {
        let mut things = Vec::new();
        for (field, team, entries) in
            [("blueTeam", Team::Blue, &self.blue_team), ("redTeam", Team::Red, &self.red_team)]
        {
            for (index, &entry) in entries.iter().enumerate() {
                let unit = Thing::Unit(team, entry);
                things.push((format!("{field}[{index}]"), entry.spot(), unit));
            }
        }
        for (index, &spot) in self.building_cubes.iter().enumerate() {
            things.push((format!("buildingCubes[{index}]"), spot, Thing::Cube));
        }
        for (index, &ItemEntry { item, face, u, v }) in self.items.iter().enumerate() {
            things.push((format!("items[{index}]"), Spot { face, u, v }, Thing::Item(item)));
        }
        for (field, spot, trader) in [
            ("merchant", self.merchant, Trader::Merchant),
            ("naiMerchant", self.nai_merchant, Trader::Nai),
        ] {
            things.extend(spot.map(|spot| (field.to_owned(), spot, Thing::Merchant(trader))));
        }
        things
    }

    /// `None` while the cube's size is at fault.
    fn valid_grid(&self, faults: &Faults) -> Option<&'static Grid> {
        faults.is_sound("cubeSize").then(|| self.grid())
    }

    fn check_things(&self, faults: &mut Faults) {
        let (grid, mut taken) = (self.valid_grid(faults), BTreeMap::new());
        for (field, spot, thing) in self.things() {
            if let Thing::Unit(_, entry) = thing {
                entry.check(&field, faults);
            }
            let Some((tile, grid)) = spot.checked(grid, &field, faults).zip(grid) else { continue };
            match (taken.insert(tile, (field.clone(), thing)), thing) {
                (None, _) => {}
                (Some((unit, Thing::Unit(_, entry))), Thing::Cube)
                    if entry.class().climbs() || !faults.is_sound(&unit) => {}
                (Some((other, _)), _) => {
                    let cause = format!("the tile {} is already taken by {other}", grid.name(tile));
                    faults.add(field, cause);
                }
            }
        }
    }

    pub fn blue_count(&self) -> usize {
        self.blue_team.len()
    }

    pub fn item_count(&self) -> usize {
        self.items.len() + usize::from(self.scatter)
    }

    /// Where each unit begins, by number.
    pub fn homes(&self) -> Vec<Tile> {
        let entries = self.blue_team.iter().chain(&self.red_team);
        entries.map(|entry| entry.spot().tile(self.grid())).collect()
    }

    fn spawn_unit(
        &self,
        world: &mut World,
        number: usize,
        team: Team,
        entry: UnitEntry,
        is_late: bool,
    ) {
        let (character, class, mut stats) = (entry.mesh_type, entry.class(), entry.stats());
        let unit = Unit { number: number as u8, team, character, class };
        let activity = if is_late { Activity::Fallen } else { Activity::Idle };
        stats.hp *= u16::from(!is_late);
        let place = Place(entry.spot().tile(self.grid()));
        let mut parts = hecs::EntityBuilder::new();
        parts.add_bundle((place, activity, unit, stats, Allowance::full(&stats)));
        if self.announces && team == Team::Red {
            parts.add(Aim::default());
        }
        world.spawn(Owner::Level, parts.build());
    }

    /// All but the items that are scattered.
    pub fn populate(&self, world: &mut World) {
        let mut looks = [Cube::Tree, Cube::Crate, Cube::Rock, Cube::Crate].into_iter().cycle();
        for (index, (_, spot, thing)) in self.things().into_iter().enumerate() {
            let (place, idle) = (Place(spot.tile(self.grid())), Activity::Idle);
            match thing {
                Thing::Unit(team, entry) => self.spawn_unit(world, index, team, entry, false),
                Thing::Cube => {
                    world.spawn(Owner::Level, (place, idle, looks.next().unwrap_or(Cube::Crate)));
                }
                Thing::Item(item) => _ = world.spawn(Owner::Level, (place, item)),
                Thing::Merchant(trader) => {
                    world.spawn(Owner::Level, (place, idle, Merchant { trader, sold: [0; _] }));
                }
            }
        }
        for (number, late) in (self.opening_units()..).zip(&self.reinforcements) {
            self.spawn_unit(world, number, Team::Red, late.unit(), true);
        }
    }

    fn opening_units(&self) -> usize {
        self.blue_team.len() + self.red_team.len()
    }
}

/// Up to `count` items at random, on free tiles.
pub fn scatter(board: &Board, dice: &mut Dice, count: usize) -> Vec<(Tile, Item)> {
    let mut free: Vec<_> = board.grid.tiles().filter(|&tile| board.cell(tile).is_free()).collect();
    let items = (0..free.len().min(count)).map(|_| {
        let tile = free.swap_remove(dice.roll(free.len() as u32) as usize);
        (tile, [Item::Coin, Item::Coin, Item::Potion, Item::Book][dice.roll(4) as usize])
    });
    items.collect()
}
