//! A level as its file gives it, and the entities that it starts with.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::board::Board;
use super::cast::{Character, Class, Item, Trader};
use super::components::{Activity, Allowance, Cube, Merchant, Place, Stats, Team, Unit};
use super::grid::{Face, Grid, MAX_SIZE, MIN_SIZE, Tile};
use super::orders::Squad;
use crate::games::level_reader::{self, Faults, Node, Reading};
use crate::sim::{LevelError, Owner, World};

pub const MAX_COINS: u16 = 999;
const MAX_TEAM: usize = Squad::CAPACITY as usize / 2;
const MAX_FIGURE: i64 = 9999;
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
    pub(super) blue_team: Vec<Recruit>,
    red_team: Vec<Recruit>,
    #[serde(default)]
    building_cubes: Vec<Spot>,
    #[serde(default)]
    items: Vec<PlacedItem>,
    /// How many more items the match's seed places.
    #[serde(default)]
    scatter: u16,
    /// What each team's purse starts with.
    #[serde(default)]
    pub coins: u16,
    merchant: Option<Spot>,
    nai_merchant: Option<Spot>,
    #[serde(default)]
    pub dialogs: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "a tile with \"face\", \"u\" and \"v\"")]
struct Spot {
    face: Face,
    u: i32,
    v: i32,
}

// This struct and the next repeat [`Spot`]'s fields, as `serde(flatten)` would hide them from the
// level reader.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a unit with \"meshType\"")]
pub(super) struct Recruit {
    mesh_type: Character,
    unit_class: Option<Class>,
    face: Face,
    u: i32,
    v: i32,
    #[serde(rename = "maxHP")]
    max_hp: Option<i64>,
    attack_power: Option<i64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "an item with \"type\"")]
struct PlacedItem {
    #[serde(rename = "type")]
    item: Item,
    face: Face,
    u: i32,
    v: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a line with \"speaker\" and \"text\"")]
pub struct Line {
    pub speaker: Character,
    pub text: String,
}

#[derive(Clone, Copy)]
enum Thing {
    Unit(Team, Recruit),
    Cube,
    Item(Item),
    Merchant(Trader),
}

impl Recruit {
    fn class(&self) -> Class {
        self.unit_class.unwrap_or(self.mesh_type.profile().class)
    }

    fn stats(&self) -> Stats {
        let profile = self.mesh_type.profile();
        let hp = self.max_hp.map_or(profile.hp, |hp| hp as u16);
        let attack = self.attack_power.map_or(profile.attack, |attack| attack as u16);
        Stats { hp, max_hp: hp, attack, range: self.class().range() }
    }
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
        for (field, team, recruits) in
            [("blueTeam", Team::Blue, &self.blue_team), ("redTeam", Team::Red, &self.red_team)]
        {
            for (index, &recruit @ Recruit { face, u, v, .. }) in recruits.iter().enumerate() {
                let unit = Thing::Unit(team, recruit);
                things.push((format!("{field}[{index}]"), Spot { face, u, v }, unit));
            }
        }
        for (index, &spot) in self.building_cubes.iter().enumerate() {
            things.push((format!("buildingCubes[{index}]"), spot, Thing::Cube));
        }
        for (index, &PlacedItem { item, face, u, v }) in self.items.iter().enumerate() {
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

    fn check_things(&self, faults: &mut Faults) {
        let (grid, mut taken) = (faults.is_sound("cubeSize").then(|| self.grid()), BTreeMap::new());
        for (field, Spot { face, u, v }, thing) in self.things() {
            let part = |name: &str| format!("{field}.{name}");
            if let Thing::Unit(_, recruit) = thing {
                faults.within(part("maxHP"), recruit.max_hp.unwrap_or(1), 1, MAX_FIGURE);
                faults.within(
                    part("attackPower"),
                    recruit.attack_power.unwrap_or(0),
                    0,
                    MAX_FIGURE,
                );
            }
            let Some(grid) = grid else { continue };
            let (low, high) = grid.span().into_inner();
            for (axis, at) in [("u", u), ("v", v)] {
                if !grid.span().contains(&at) {
                    let cause =
                        format!("{at} is off the cube, whose tiles run from {low} to {high}");
                    faults.add(part(axis), cause);
                }
            }
            if !["face", "u", "v"].into_iter().all(|name| faults.is_sound(&part(name))) {
                continue;
            }
            let tile = grid.tile(face, u, v);
            match (taken.insert(tile, (field.clone(), thing)), thing) {
                (None, _) => {}
                (Some((unit, Thing::Unit(_, recruit))), Thing::Cube)
                    if recruit.class().climbs() || !faults.is_sound(&unit) => {}
                (Some((other, _)), _) => {
                    let cause = format!("the tile {} is already taken by {other}", grid.name(tile));
                    faults.add(field, cause);
                }
            }
        }
    }

    pub fn populate(&self, world: &mut World) {
        let mut looks = [Cube::Tree, Cube::Crate, Cube::Rock, Cube::Crate].into_iter().cycle();
        for (index, (_, Spot { face, u, v }, thing)) in self.things().into_iter().enumerate() {
            let (place, idle) = (Place(self.grid().tile(face, u, v)), Activity::Idle);
            match thing {
                Thing::Unit(team, recruit) => {
                    let (character, class, stats) =
                        (recruit.mesh_type, recruit.class(), recruit.stats());
                    let unit = Unit { number: index as u8, team, character, class };
                    world.spawn(Owner::Level, (place, idle, unit, stats, Allowance::full(&stats)))
                }
                Thing::Cube => {
                    world.spawn(Owner::Level, (place, idle, looks.next().unwrap_or(Cube::Crate)))
                }
                Thing::Item(item) => world.spawn(Owner::Level, (place, item)),
                Thing::Merchant(trader) => {
                    world.spawn(Owner::Level, (place, idle, Merchant { trader, sold: [0; _] }))
                }
            };
        }
        self.scatter_items(world);
    }

    fn scatter_items(&self, world: &mut World) {
        let board = Board::of(world, self.grid());
        let mut free: Vec<Tile> =
            self.grid().tiles().filter(|&tile| board.cell(tile).is_free()).collect();
        for _ in 0..free.len().min(self.scatter.into()) {
            let tile = free.swap_remove(world.dice.roll(free.len() as u32) as usize);
            let item = [Item::Coin, Item::Coin, Item::Potion, Item::Book];
            let item = item[world.dice.roll(4) as usize];
            world.spawn(Owner::Level, (Place(tile), item));
        }
    }
}
