//! A deal, as a level file gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{Board, CAPACITY, Kind, PlateRules, TART_CAPACITY};
use super::mix::{Mix, Rule};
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
    /// Rising.
    pub capacities: &'static [u8],
    pub plates: usize,
    pub kinds: usize,
}

impl Limits {
    pub const GAME: Self =
        Self { capacities: &[TART_CAPACITY, CAPACITY], plates: 14, kinds: KINDS as usize };
}

#[derive(Deserialize)]
#[serde(expecting = "a level with \"plates\"")]
pub(super) struct Written {
    /// For the list of a file's levels.
    #[serde(rename = "name")]
    _name: Option<String>,
    pub plates: Vec<Vec<Slice>>,
    capacity: Option<u32>,
    pub room: Option<Vec<u32>>,
    pub lids: Option<Vec<u32>>,
    pub only: Option<Vec<Option<Slice>>>,
    pub orders: Option<Vec<Slice>>,
    hidden: Option<bool>,
    par: Option<u32>,
    deal: Option<String>,
    /// What the built-in levels are ordered by.
    #[serde(rename = "difficulty")]
    _difficulty: Option<serde_json::Value>,
}

/// A slice's kind, as it is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(untagged, expecting = "a kind is a whole number from 0, or a name")]
pub(super) enum Slice {
    Number(u32),
    Name(String),
}

impl Slice {
    /// The same for every spelling of one kind.
    pub fn kind(&self) -> Self {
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
    pub fn capacity(&self) -> u32 {
        self.capacity.unwrap_or(CAPACITY.into())
    }

    /// For each kind, how often each of its spellings is used.
    pub fn kinds(&self) -> BTreeMap<Slice, BTreeMap<&Slice, u32>> {
        let mut kinds = BTreeMap::<_, BTreeMap<_, _>>::new();
        for slice in self.plates.iter().flatten() {
            *kinds.entry(slice.kind()).or_default().entry(slice).or_default() += 1;
        }
        kinds
    }

    fn check(&self, limits: &Limits, faults: &mut Faults) {
        let capacity = self.capacity();
        match *limits.capacities {
            _ if limits.capacities.iter().any(|&it| capacity == u32::from(it)) => {}
            [few, many] => faults.add(
                "capacity",
                format!("the game's plates hold {few} or {many} slices, not {capacity}"),
            ),
            [least, .., most] => faults.within("capacity", capacity, least.into(), most.into()),
            _ => {}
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
        if faults.is_sound("plates") {
            faults.count("plates", "kinds", self.kinds().len(), 0, limits.kinds);
        }
        if has_capacity && faults.is_sound("plates") {
            self.check_special_fields(faults);
        }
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
        let mut board =
            Board::plain(self.plates.iter().map(plate).collect(), self.capacity() as u8);
        for (index, rules) in board.rules.iter_mut().enumerate() {
            rules.room = self.room.as_ref().map_or(rules.room, |room| room[index] as u8);
            rules.lid = self.lids.as_ref().map_or(0, |lids| lids[index] as u8);
            let only = self.only.as_ref().and_then(|only| only[index].as_ref());
            rules.only = only.map(|slice| numbers[&slice.kind()]);
        }
        board.orders = self.orders.iter().flatten().map(|slice| numbers[&slice.kind()]).collect();
        board
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub board: Board,
    /// Whether slices under the top run lie face down.
    pub is_hidden: bool,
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
        let is_hidden = written.hidden == Some(true);
        Ok(Self { board: written.board(), is_hidden, par: written.par, deal: written.deal })
    }

    pub fn mix(&self) -> Mix {
        let Self { board, is_hidden, .. } = self;
        let any = |test: &dyn Fn(&PlateRules) -> bool| board.rules.iter().any(test);
        Mix::of(Rule::ALL.into_iter().filter(|rule| match rule {
            Rule::Saucers => any(&|plate| plate.room < board.capacity),
            Rule::Lids => any(&|plate| plate.lid > 0),
            Rule::Painted => any(&|plate| plate.only.is_some()),
            Rule::Orders => !board.orders.is_empty(),
            Rule::FaceDown => *is_hidden,
            Rule::Tarts => board.capacity != CAPACITY,
        }))
    }

    /// As a level file has it, with no field that says nothing.
    pub fn to_json(&self) -> Value {
        let mut level = json!({ "plates": self.board.plates });
        let each = |field: fn(&PlateRules) -> Value| self.board.rules.iter().map(field).collect();
        for rule in self.mix().rules() {
            let (key, value) = match rule {
                Rule::Saucers => ("room", each(|plate| plate.room.into())),
                Rule::Lids => ("lids", each(|plate| plate.lid.into())),
                Rule::Painted => ("only", each(|plate| plate.only.into())),
                Rule::Orders => ("orders", json!(self.board.orders)),
                Rule::FaceDown => ("hidden", json!(true)),
                Rule::Tarts => ("capacity", json!(self.board.capacity)),
            };
            level[key] = value;
        }
        self.par.inspect(|&par| level["par"] = par.into());
        self.deal.as_deref().inspect(|&deal| level["deal"] = deal.into());
        level
    }
}
