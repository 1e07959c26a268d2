//! A deal, as a level file gives it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::board::{Board, CAPACITY, Kind};
use crate::sim::level::{self, LevelError, within};

/// How many desserts there are to tell kinds apart.
pub const KINDS: u8 = 12;

/// Which boards a reader takes.
pub struct Limits {
    pub capacities: [u32; 2],
    pub plates: usize,
}

impl Limits {
    pub const GAME: Self = Self { capacities: [CAPACITY as u32; 2], plates: 12 };
}

/// Other keys are let through, so that boards may carry notes.
#[derive(Deserialize)]
#[serde(expecting = "a level with \"plates\"")]
struct Written {
    plates: Vec<Vec<u32>>,
    capacity: Option<u32>,
    par: Option<u32>,
    deal: Option<String>,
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
    pub fn parse(json: &str, limits: &Limits) -> Result<Self, LevelError> {
        let Written { plates, capacity, par, deal } = level::parse(json)?;
        let (capacity, [least, most]) = (capacity.unwrap_or(CAPACITY.into()), limits.capacities);
        if least == most && capacity != most {
            let cause = format!("the game's plates hold {most} slices, not {capacity}");
            return Err(LevelError::at("capacity", cause));
        }
        within("capacity", capacity, least, most)?;
        within("plates: the number of plates", plates.len(), 1, limits.plates)?;
        if let Some(index) = plates.iter().position(|plate| plate.len() > capacity as usize) {
            let count = plates[index].len();
            let cause = format!("it is overfull, with {count} slices where {capacity} fit");
            return Err(LevelError::at(format!("plates[{index}]"), cause));
        }
        let mut counts = BTreeMap::new();
        plates.iter().flatten().for_each(|&kind| *counts.entry(kind).or_insert(0_u32) += 1);
        if let Some((kind, count)) = counts.iter().find(|(_, count)| *count % capacity != 0) {
            return Err(LevelError::new(format!(
                "the number of slices of kind {kind} is {count}, which is no multiple of the \
                 capacity, {capacity}"
            )));
        }

        // Kinds may have any numbers. Those that all name a dessert keep them.
        let are_desserts = counts.keys().all(|&kind| kind < u32::from(KINDS));
        let renumber = |&kind: &u32| match are_desserts {
            true => kind as Kind,
            false => counts.range(..kind).count() as Kind,
        };
        let plates = plates.iter().map(|plate| plate.iter().map(renumber).collect()).collect();
        Ok(Self { board: Board { plates, capacity: capacity as u8 }, par, deal })
    }
}
