//! What coins buy between the levels of the second campaign.

use serde::{Deserialize, Serialize};

use super::cast::Class;
use super::components::Stats;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upgrade {
    Helmet,
    Boots,
    Arrows,
    Beams,
    Tusks,
    Hides,
}

impl Upgrade {
    /// Cheapest first.
    pub const ALL: [Self; 6] =
        [Self::Helmet, Self::Boots, Self::Arrows, Self::Beams, Self::Tusks, Self::Hides];

    pub fn price(self) -> u16 {
        [5, 6, 8, 10, 10, 12][self as usize]
    }

    /// In health, steps or attack.
    pub fn amount(self) -> u16 {
        [30, 2, 10, 10, 15, 25][self as usize]
    }
}

/// A bit for each of [`Upgrade::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrades(pub u8);

impl Upgrades {
    pub fn has(self, upgrade: Upgrade) -> bool {
        self.0 >> upgrade as u8 & 1 == 1
    }

    pub fn with(self, upgrade: Upgrade, is_owned: bool) -> Self {
        Self(self.0 & !(1 << upgrade as u8) | u8::from(is_owned) << upgrade as u8)
    }

    pub fn owned(self) -> impl Iterator<Item = Upgrade> {
        Upgrade::ALL.into_iter().filter(move |&it| self.has(it))
    }

    pub fn cost(self) -> u16 {
        self.owned().map(Upgrade::price).sum()
    }

    pub fn merchant_hp(self) -> u16 {
        u16::from(self.has(Upgrade::Helmet)) * Upgrade::Helmet.amount()
    }

    /// For one of blue's units.
    pub fn equip(self, class: Class, stats: &mut Stats) {
        for upgrade in self.owned() {
            match (upgrade, class) {
                (Upgrade::Boots, _) => stats.range += upgrade.amount() as u8,
                (Upgrade::Hides, _) => stats.raise_max_hp(upgrade.amount()),
                (Upgrade::Arrows, Class::Rogue)
                | (Upgrade::Beams, Class::Wizard)
                | (Upgrade::Tusks, Class::Tank) => stats.attack += upgrade.amount(),
                _ => {}
            }
        }
    }
}
