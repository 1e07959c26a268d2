//! The classes, the characters and the goods, with their figures.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Class {
    Wizard,
    Rogue,
    Tank,
    Healer,
    /// The boss. Where enemies announce, it breathes fire all four ways.
    Dragon,
}

impl Class {
    /// Steps in a turn.
    pub fn range(self) -> u8 {
        match self {
            Self::Wizard => 7,
            Self::Rogue => 9,
            Self::Tank | Self::Healer => 12,
            Self::Dragon => 2,
        }
    }

    /// How many tiles along a row its attack goes.
    pub fn attack_reach(self) -> u8 {
        match self {
            Self::Wizard => 5,
            Self::Rogue => 6,
            Self::Tank => 1,
            Self::Healer => 0,
            Self::Dragon => 10,
        }
    }

    pub fn climbs(self) -> bool {
        self == Self::Rogue
    }

    pub fn breaks_cubes(self) -> bool {
        matches!(self, Self::Wizard | Self::Dragon)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Character {
    HedgeyWizard,
    MouseWizard,
    RoguePig,
    RizardRogue,
    Boarbarian,
    ApeTank,
    Medicat,
    CubeDragon,
}

/// A character's defaults, which a level can override.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub name: &'static str,
    pub class: Class,
    pub hp: u16,
    pub attack: u16,
}

impl Character {
    pub fn profile(self) -> Profile {
        let (name, class, hp, attack) = match self {
            Self::HedgeyWizard => ("Hedgey Wizard", Class::Wizard, 60, 30),
            Self::MouseWizard => ("Mouse Wizard", Class::Wizard, 70, 25),
            Self::RoguePig => ("Rogue Pig", Class::Rogue, 90, 20),
            Self::RizardRogue => ("Rizard Rogue", Class::Rogue, 90, 20),
            Self::Boarbarian => ("Boarbarian", Class::Tank, 120, 35),
            Self::ApeTank => ("Ape Tank", Class::Tank, 120, 35),
            Self::Medicat => ("Medicat", Class::Healer, 80, 15),
            Self::CubeDragon => ("Cube Dragon", Class::Dragon, 360, 40),
        };
        Profile { name, class, hp, attack }
    }
}

/// What lies on a tile, to be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    Coin,
    Potion,
    Book,
}

impl Item {
    /// The ware whose effect its finder gets. `None` for a coin, which goes to the team.
    pub fn ware(self) -> Option<Ware> {
        match self {
            Self::Coin => None,
            Self::Potion => Some(Ware::Potion),
            Self::Book => Some(Ware::Book),
        }
    }
}

/// What merchants sell. It takes effect at once, and lasts for the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Potion,
    Book,
    Boots,
    Elixir,
    Tome,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Benefit {
    pub healing: u16,
    pub max_hp: u16,
    pub attack: u16,
    pub steps: u8,
}

impl Ware {
    pub fn price(self) -> u16 {
        match self {
            Self::Potion => 2,
            Self::Book | Self::Boots => 3,
            Self::Elixir => 4,
            Self::Tome => 6,
        }
    }

    pub fn benefit(self) -> Benefit {
        let nothing = Benefit::default();
        match self {
            Self::Potion => Benefit { healing: 30, ..nothing },
            Self::Book => Benefit { attack: 5, ..nothing },
            Self::Boots => Benefit { steps: 3, ..nothing },
            Self::Elixir => Benefit { healing: 40, max_hp: 40, ..nothing },
            Self::Tome => Benefit { attack: 15, ..nothing },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trader {
    Merchant,
    Nai,
}

impl Trader {
    /// What it sells, and how many of each it has for a level.
    pub fn shelf(self) -> &'static [(Ware, u8)] {
        match self {
            Self::Merchant => &[(Ware::Potion, 3), (Ware::Book, 3)],
            Self::Nai => &[(Ware::Boots, 1), (Ware::Elixir, 1), (Ware::Tome, 1)],
        }
    }
}
