//! The special rules by name, and a set of them.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Saucers,
    Lids,
    Painted,
    Orders,
    FaceDown,
    Tarts,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Saucers, Self::Lids, Self::Painted, Self::Orders, Self::FaceDown, Self::Tarts];

    /// What stands for it in a deal's id.
    pub fn letter(self) -> char {
        ['S', 'L', 'K', 'G', 'H', 'T'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Saucers", "Lids", "Painted", "Guests", "Hidden", "Tarts"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mix(u8);

impl Mix {
    pub fn of(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self(rules.into_iter().fold(0, |bits, rule| bits | 1 << rule as u8))
    }

    /// `None` if a letter stands for no rule.
    pub fn from_letters(letters: &str) -> Option<Self> {
        let rule = |letter| Rule::ALL.into_iter().find(|rule| rule.letter() == letter);
        letters.chars().try_fold(Self(0), |mix, letter| Some(mix.and(Self::of([rule(letter)?]))))
    }

    pub fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.rules().next().is_none()
    }

    pub fn rules(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.into_iter().filter(move |&rule| self.has(rule))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn toggled(self, rule: Rule) -> Self {
        Self(self.0 ^ 1 << rule as u8)
    }

    /// In a word, if it has any rule.
    pub fn name(self) -> Option<&'static str> {
        let mut rules = self.rules();
        rules.next().map(|first| if rules.next().is_some() { "Mixed" } else { first.name() })
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules().try_for_each(|rule| rule.letter().fmt(f))
    }
}
