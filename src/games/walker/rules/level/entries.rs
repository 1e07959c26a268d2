//! The tiles, units and items of a level file.
//!
//! These structs repeat each other's fields, because `serde(flatten)` would hide the fields from
//! the level reader, which needs their names to match spellings and to report unknown keys.

use serde::Deserialize;

use super::MAX_STAT;
use crate::games::level_reader::Faults;
use crate::games::walker::rules::cast::{Character, Class, Item};
use crate::games::walker::rules::components::Stats;
use crate::games::walker::rules::grid::{Face, Grid, Tile};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "a tile with \"face\", \"u\" and \"v\"")]
pub(super) struct Spot {
    pub face: Face,
    pub u: i32,
    pub v: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a unit with \"meshType\"")]
pub(super) struct UnitEntry {
    pub mesh_type: Character,
    unit_class: Option<Class>,
    face: Face,
    u: i32,
    v: i32,
    #[serde(rename = "maxHP")]
    max_hp: Option<i64>,
    attack_power: Option<i64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a unit with \"round\" and \"meshType\"")]
pub(super) struct ReinforcementEntry {
    pub round: i64,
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
pub(super) struct ItemEntry {
    #[serde(rename = "type")]
    pub item: Item,
    pub face: Face,
    pub u: i32,
    pub v: i32,
}

impl Spot {
    /// `None`, with a fault unless there is one already, if it is not on the cube.
    pub fn checked(self, grid: Option<&Grid>, field: &str, faults: &mut Faults) -> Option<Tile> {
        let (grid, part) = (grid?, |name: &str| format!("{field}.{name}"));
        let (low, high) = grid.span().into_inner();
        for (axis, at) in [("u", self.u), ("v", self.v)] {
            if !grid.span().contains(&at) {
                let cause = format!("{at} is off the cube, whose tiles run from {low} to {high}");
                faults.add(part(axis), cause);
            }
        }
        let is_sound = ["face", "u", "v"].into_iter().all(|name| faults.is_sound(&part(name)));
        is_sound.then(|| self.tile(grid))
    }

    pub fn tile(self, grid: &Grid) -> Tile {
        grid.tile(self.face, self.u, self.v)
    }
}

impl UnitEntry {
    pub fn spot(&self) -> Spot {
        Spot { face: self.face, u: self.u, v: self.v }
    }

    pub fn check(&self, field: &str, faults: &mut Faults) {
        faults.within(format!("{field}.maxHP"), self.max_hp.unwrap_or(1), 1, MAX_STAT);
        faults.within(format!("{field}.attackPower"), self.attack_power.unwrap_or(0), 0, MAX_STAT);
    }

    pub fn class(&self) -> Class {
        self.unit_class.unwrap_or(self.mesh_type.profile().class)
    }

    pub fn stats(&self) -> Stats {
        let profile = self.mesh_type.profile();
        let hp = self.max_hp.map_or(profile.hp, |hp| hp as u16);
        let attack = self.attack_power.map_or(profile.attack, |attack| attack as u16);
        Stats { hp, max_hp: hp, attack, range: self.class().range() }
    }
}

impl ReinforcementEntry {
    pub fn unit(self) -> UnitEntry {
        let Self { mesh_type, unit_class, face, u, v, max_hp, attack_power, .. } = self;
        UnitEntry { mesh_type, unit_class, face, u, v, max_hp, attack_power }
    }
}
