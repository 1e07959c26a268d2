//! A table's slices as plain lists. The rules, the controls and the CPU all ask it what is legal.

use serde::{Deserialize, Serialize};

use super::components::{Place, Plate, Slice};
use crate::sim::World;

/// How many slices a plate holds in the game. The solver takes other sizes too.
pub const CAPACITY: u8 = 6;

pub type Kind = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Move {
    pub from: u8,
    pub to: u8,
}

impl From<[u8; 2]> for Move {
    fn from([from, to]: [u8; 2]) -> Self {
        Self { from, to }
    }
}

impl From<Move> for [u8; 2] {
    fn from(Move { from, to }: Move) -> Self {
        [from, to]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchPlate,
    SamePlate,
    NothingToMove,
    Full,
    OtherKind,
    NotYourTurn,
    TooManyMoves,
    NoHintsLeft,
    NothingToUndo,
    NothingToRedo,
}

/// What becomes of a plate that is full of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finished {
    Leave,
    /// As in classic water sort.
    Stay,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Each from the first slice laid to the top.
    pub plates: Vec<Vec<Kind>>,
    pub capacity: u8,
}

impl Board {
    pub fn read(world: &World, table: u8) -> Self {
        let mut board = Self { plates: Vec::new(), capacity: CAPACITY };
        board.read_again(world, table);
        board
    }

    /// Reads the table into the existing lists, so that a view can do it in every frame without
    /// allocating.
    pub fn read_again(&mut self, world: &World, table: u8) {
        let count = world.ecs.query::<&Plate>().iter().filter(|plate| plate.table == table).count();
        self.plates.iter_mut().for_each(Vec::clear);
        self.plates.resize_with(count, || Vec::with_capacity(CAPACITY.into()));
        let mut query = world.ecs.query::<(&Place, &Slice)>();
        for (place, slice) in query.iter().filter(|(place, _)| place.table == table) {
            let (slices, slot) =
                (&mut self.plates[usize::from(place.plate)], usize::from(place.slot));
            slices.resize(slices.len().max(slot + 1), slice.kind);
            slices[slot] = slice.kind;
        }
    }

    /// How many slices of one kind lie together on top of a plate.
    pub fn top_run(&self, plate: u8) -> u8 {
        let slices = self.plates.get(usize::from(plate)).map_or(&[][..], Vec::as_slice);
        slices.iter().rev().take_while(|&kind| Some(kind) == slices.last()).count() as u8
    }

    pub fn height(&self, plate: u8) -> u8 {
        self.plates.get(usize::from(plate)).map_or(0, |slices| slices.len() as u8)
    }

    /// How many slices a move would carry, or why it cannot be made.
    pub fn check(&self, Move { from, to }: Move) -> Result<u8, Refusal> {
        let plate = |number| self.plates.get(usize::from(number)).ok_or(Refusal::NoSuchPlate);
        let (source, target) = (plate(from)?, plate(to)?);
        let kind = source.last().ok_or(Refusal::NothingToMove)?;
        match self.capacity - self.height(to) {
            _ if from == to => Err(Refusal::SamePlate),
            0 => Err(Refusal::Full),
            _ if target.last().is_some_and(|top| top != kind) => Err(Refusal::OtherKind),
            room => Ok(room.min(self.top_run(from))),
        }
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let plates = 0..self.plates.len() as u8;
        let pairs = plates.clone().flat_map(move |from| plates.clone().map(move |to| [from, to]));
        pairs.map(Move::from).filter(|&step| self.check(step).is_ok())
    }

    pub fn is_whole_cake(&self, plate: u8) -> bool {
        self.top_run(plate) == self.capacity
    }

    pub fn play(&mut self, step: Move, finished: Finished) -> Result<(), Refusal> {
        let left = self.height(step.from).saturating_sub(self.check(step)?);
        let carried = self.plates[usize::from(step.from)].split_off(left.into());
        self.plates[usize::from(step.to)].extend(carried);
        self.settle(step.to, finished);
        Ok(())
    }

    /// The board once the cakes that were dealt whole have left.
    pub fn settled(mut self, finished: Finished) -> Self {
        (0..self.plates.len() as u8).for_each(|plate| self.settle(plate, finished));
        self
    }

    fn settle(&mut self, plate: u8, finished: Finished) {
        if finished == Finished::Leave && self.is_whole_cake(plate) {
            self.plates[usize::from(plate)].clear();
        }
    }

    pub fn slices(&self) -> impl Iterator<Item = Kind> {
        self.plates.iter().flatten().copied()
    }

    pub fn cakes(&self) -> u32 {
        self.slices().count() as u32 / u32::from(self.capacity)
    }

    /// How often one kind lies on another.
    pub fn boundaries(&self) -> u32 {
        let pairs = self.plates.iter().flat_map(|slices| slices.windows(2));
        pairs.filter(|pair| pair[0] != pair[1]).count() as u32
    }
}
