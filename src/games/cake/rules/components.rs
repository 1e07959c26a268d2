//! What a match is made of: tables, their plates, and the slices on them.

use serde::{Deserialize, Serialize};

use super::board::{Kind, Move};
use super::history::History;
use crate::sim::World;

/// One puzzle in play. A race has one for each seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub number: u8,
    pub history: History,
    /// The move that was suggested for this position.
    pub hint: Option<Move>,
    /// Neither undo nor restart takes a hint back.
    pub hints_taken: u16,
    /// How many commands it has had, refused ones too.
    pub commands: u32,
    /// Its clock, which starts with the first command.
    pub ticks: u32,
    pub is_cleared: bool,
}

impl Table {
    pub fn of(world: &World, number: u8) -> Self {
        world.find(|table: &Self| table.number == number).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Plate {
    pub table: u8,
    pub number: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slice {
    pub kind: Kind,
}

/// Where a slice lies. Slot 0 is the first laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub table: u8,
    pub plate: u8,
    pub slot: u8,
}
