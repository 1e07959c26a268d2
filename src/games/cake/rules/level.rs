//! A deal, as a level file gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Deserialize;

use super::board::{Board, CAPACITY, Kind};
use super::other_forms::{in_our_form, is_free_place};
use crate::games::level_reader::{self, Faults, Node, Reading, fold};
use crate::sim::LevelError;

/// How many desserts there are to tell kinds apart.
pub const KINDS: u8 = 12;
/// In a level file, each of these names stands for its number.
pub const DESSERT_NAMES: [&str; KINDS as usize] = [
    "Red Velvet",
    "Blueberry Pie",
    "Cassata",
    "Portokalopita",
    "Black Forest",
    "Tarte au Citron",
    "Sakura Chiffon",
    "Ube Cake",
    "Pavlova",
    "Peppermint Tart",
    "Appeltaart",
    "Sesame Cake",
];

/// The board sizes that a caller accepts. The solver takes more than the game does.
pub struct Limits {
    pub capacities: [u32; 2],
    pub plates: usize,
}

impl Limits {
    pub const GAME: Self = Self { capacities: [CAPACITY as u32; 2], plates: 12 };
}

#[derive(Deserialize)]
#[serde(expecting = "a level with \"plates\"")]
struct Written {
    /// For the list of a file's levels.
    #[serde(rename = "name")]
    _name: Option<String>,
    plates: Vec<Vec<Slice>>,
    capacity: Option<u32>,
    par: Option<u32>,
    deal: Option<String>,
    /// What the built-in levels are ordered by.
    #[serde(rename = "difficulty")]
    _difficulty: Option<serde_json::Value>,
}

/// A slice's kind, as it is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(untagged, expecting = "a kind is a whole number from 0, or a name")]
enum Slice {
    Number(u32),
    Name(String),
}

impl Slice {
    /// The same for every spelling of one kind.
    fn kind(&self) -> Self {
        let Self::Name(name) = self else { return self.clone() };
        let name = fold(name);
        let dessert = DESSERT_NAMES.iter().position(|dessert| fold(dessert) == name);
        dessert.map_or(Self::Name(name), |number| Self::Number(number as u32))
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => write!(f, "\"{name:.40}\""),
        }
    }
}

impl Written {
    fn capacity(&self) -> u32 {
        self.capacity.unwrap_or(CAPACITY.into())
    }

    /// For each kind, how often each of its spellings is used.
    fn kinds(&self) -> BTreeMap<Slice, BTreeMap<&Slice, u32>> {
        let mut kinds = BTreeMap::<_, BTreeMap<_, _>>::new();
        for slice in self.plates.iter().flatten() {
            *kinds.entry(slice.kind()).or_default().entry(slice).or_default() += 1;
        }
        kinds
    }

    fn check(&self, limits: &Limits, faults: &mut Faults) {
        let (capacity, [least, most]) = (self.capacity(), limits.capacities);
        if least == most && capacity != most {
            faults.add("capacity", format!("the game's plates hold {most} slices, not {capacity}"));
        } else {
            faults.within("capacity", capacity, least, most);
        }
        let has_capacity = faults.is_sound("capacity");
        for (index, plate) in self.plates.iter().enumerate() {
            if has_capacity && plate.len() > capacity as usize {
                let cause =
                    format!("it is overfull, with {} slices where {capacity} fit", plate.len());
                faults.add(format!("plates[{index}]"), cause);
            }
            if let Some(slot) = plate
                .iter()
                .position(|slice| matches!(slice, Slice::Name(name) if name.trim().is_empty()))
            {
                faults.add(format!("plates[{index}][{slot}]"), "a kind's name is empty");
            }
        }
        if has_capacity && faults.is_sound("plates") {
            self.check_counts(faults);
        }
        faults.count("plates", "plates", self.plates.len(), 1, limits.plates);
    }

    fn check_for_gaps(&self, faults: &mut Faults) {
        let is_gap = |slice: &Slice| matches!(slice, Slice::Name(name) if is_free_place(name));
        for (index, plate) in self.plates.iter().enumerate() {
            if let Some(slot) = plate.iter().position(is_gap) {
                let cause = "a free place lies under a slice: list each plate from the bottom up";
                faults.add(format!("plates[{index}][{slot}]"), cause);
            }
        }
    }

    fn check_counts(&self, faults: &mut Faults) {
        let capacity = self.capacity();
        for spellings in self.kinds().into_values() {
            let (names, count): (Vec<_>, u32) =
                (spellings.keys().collect(), spellings.values().sum());
            let cause = match names[..] {
                [kind, ..] if count % capacity != 0 => format!(
                    "the number of slices of kind {kind} is {count}, which is no multiple of the \
                     capacity, {capacity}"
                ),
                [one, other, ..] if spellings.values().all(|count| count % capacity == 0) => {
                    format!(
                        "{one} and {other} may be one kind or two: spell them alike, or rename one"
                    )
                }
                _ => continue,
            };
            faults.add("plates", cause);
        }
    }

    /// If every number is a valid dessert, each keeps its own. Named kinds get the desserts that
    /// are left.
    fn board(&self) -> Board {
        let kinds: BTreeSet<_> = self.kinds().into_keys().collect();
        let keeps_numbers = kinds.len() <= usize::from(KINDS)
            && kinds
                .iter()
                .all(|kind| !matches!(kind, &Slice::Number(number) if number >= u32::from(KINDS)));
        let mut left = (0..Kind::MAX)
            .filter(|&number| !keeps_numbers || !kinds.contains(&Slice::Number(number.into())));
        let number = |kind: &Slice| match *kind {
            Slice::Number(number) if keeps_numbers => number as Kind,
            _ => left.next().expect("there are no more kinds than plates"),
        };
        let numbers: BTreeMap<_, _> = kinds.iter().zip(kinds.iter().map(number)).collect();
        let plate = |plate: &Vec<Slice>| plate.iter().map(|slice| numbers[&slice.kind()]).collect();
        Board { plates: self.plates.iter().map(plate).collect(), capacity: self.capacity() as u8 }
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    pub board: Board,
    /// The fewest moves, if the file says.
    pub par: Option<u32>,
    /// The id of a generated deal.
    pub deal: Option<String>,
}

impl Level {
    pub fn read(node: &Node, limits: &Limits) -> Reading {
        let kind = |name: &str| {
            name.trim().parse().map_or_else(|_| Slice::Name(name.to_owned()).kind(), Slice::Number)
        };
        level_reader::read(
            &in_our_form(node, limits.capacities, kind),
            |written: &Written, faults| {
                written.check_for_gaps(faults);
                written.check(limits, faults);
            },
        )
    }

    pub fn parse(json: &str, limits: &Limits) -> Result<Self, LevelError> {
        let written =
            level_reader::parse(json, |written: &Written, faults| written.check(limits, faults))?;
        Ok(Self { board: written.board(), par: written.par, deal: written.deal })
    }
}
