//! What a match is made of: tables, their plates and slices, and a component for each special rule.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plate {
    pub table: u8,
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// On a table where four slices make a cake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tarts;

/// On a plate that is too small for a whole cake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saucer {
    pub room: u8,
}

/// On a plate that began covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lid {
    /// It counts on below 0 once it has lifted, so that an undo can count back.
    pub cakes_to_go: i8,
}

/// On a plate that takes one kind alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Painted {
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    pub table: u8,
    pub wants: Kind,
    /// How many wait in front. Below 0 for one who has been served.
    pub ahead: i8,
}

/// On a slice that has never been on top. An undo does not turn it back over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaceDown;
