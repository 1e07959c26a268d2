//! A table's slices as plain lists. The rules, the controls and the CPU all ask it what is legal.

use serde::{Deserialize, Serialize};

use super::components::{Guest, Lid, Painted, Place, Plate, Saucer, Slice, Table, Tarts};
use crate::sim::World;

/// How many slices make a cake in the game, and a tart. The solver takes other sizes too.
pub const CAPACITY: u8 = 6;
pub const TART_CAPACITY: u8 = 4;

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
    UnderLid,
    PaintedForOther,
    WaitsForGuest,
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

/// What one plate allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PlateRules {
    pub room: u8,
    /// How many more cakes must leave before it opens.
    pub lid: u8,
    pub only: Option<Kind>,
}

impl PlateRules {
    pub fn plain(capacity: u8) -> Self {
        Self { room: capacity, lid: 0, only: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    /// Each from the first slice laid to the top.
    pub plates: Vec<Vec<Kind>>,
    pub capacity: u8,
    /// One for each plate.
    pub rules: Vec<PlateRules>,
    /// What the waiting guests want, the next one first. Empty where cakes leave in any order.
    pub orders: Vec<Kind>,
}

impl Board {
    pub fn plain(plates: Vec<Vec<Kind>>, capacity: u8) -> Self {
        let rules = vec![PlateRules::plain(capacity); plates.len()];
        Self { plates, capacity, rules, orders: Vec::new() }
    }

    pub fn is_plain(&self) -> bool {
        let plain = PlateRules::plain(self.capacity);
        self.orders.is_empty() && self.rules.iter().all(|&rules| rules == plain)
    }

    pub fn read(world: &World, table: u8) -> Self {
        let mut board = Self::plain(Vec::new(), CAPACITY);
        board.read_again(world, table);
        board
    }

    /// Reads the table into the existing lists, so that a view can do it in every frame without
    /// allocating.
    pub fn read_again(&mut self, world: &World, table: u8) {
        let has_tarts =
            world.ecs.query::<(&Table, &Tarts)>().iter().any(|(it, _)| it.number == table);
        self.capacity = if has_tarts { TART_CAPACITY } else { CAPACITY };
        self.rules.clear();
        let mut plates =
            world.ecs.query::<(&Plate, Option<&Saucer>, Option<&Lid>, Option<&Painted>)>();
        for (plate, saucer, lid, painted) in plates.iter().filter(|it| it.0.table == table) {
            let rules = PlateRules {
                room: saucer.map_or(self.capacity, |saucer| saucer.room),
                lid: lid.map_or(0, |lid| lid.cakes_to_go.max(0) as u8),
                only: painted.map(|painted| painted.kind),
            };
            put(&mut self.rules, plate.number, rules);
        }
        self.plates.iter_mut().for_each(Vec::clear);
        self.plates.resize_with(self.rules.len(), || Vec::with_capacity(CAPACITY.into()));
        let mut slices = world.ecs.query::<(&Place, &Slice)>();
        for (place, slice) in slices.iter().filter(|(place, _)| place.table == table) {
            put(&mut self.plates[usize::from(place.plate)], place.slot, slice.kind);
        }
        self.orders.clear();
        for guest in world.ecs.query::<&Guest>().iter().filter(|it| it.table == table) {
            _ = u8::try_from(guest.ahead).map(|place| put(&mut self.orders, place, guest.wants));
        }
    }

    /// How many slices of one kind lie together on top of a plate.
    pub fn top_run(&self, plate: u8) -> u8 {
        let slices = self.plates.get(usize::from(plate)).map_or(&[][..], Vec::as_slice);
        slices.iter().rev().take_while(|&kind| Some(kind) == slices.last()).count() as u8
    }

    pub fn is_on_top(&self, plate: u8, slot: u8) -> bool {
        slot + self.top_run(plate) >= self.height(plate)
    }

    pub fn height(&self, plate: u8) -> u8 {
        self.plates.get(usize::from(plate)).map_or(0, |slices| slices.len() as u8)
    }

    /// How many slices a move would carry, or why it cannot be made.
    pub fn check(&self, Move { from, to }: Move) -> Result<u8, Refusal> {
        let plate = |number| self.plates.get(usize::from(number)).ok_or(Refusal::NoSuchPlate);
        let (source, target) = (plate(from)?, plate(to)?);
        let kind = source.last().ok_or(Refusal::NothingToMove)?;
        let [giver, taker] = [from, to].map(|plate| self.rules[usize::from(plate)]);
        match taker.room - self.height(to) {
            _ if from == to => Err(Refusal::SamePlate),
            _ if giver.lid > 0 || taker.lid > 0 => Err(Refusal::UnderLid),
            _ if self.is_waiting(from) => Err(Refusal::WaitsForGuest),
            0 => Err(Refusal::Full),
            _ if taker.only.is_some_and(|only| only != *kind) => Err(Refusal::PaintedForOther),
            _ if target.last().is_some_and(|top| top != kind) => Err(Refusal::OtherKind),
            room => Ok(room.min(self.top_run(from))),
        }
    }

    fn is_waiting(&self, plate: u8) -> bool {
        !self.orders.is_empty() && self.is_whole_cake(plate)
    }

    /// Why no slice may leave this plate, wherever it would go.
    pub fn hold_on(&self, plate: u8) -> Option<Refusal> {
        match self.rules.get(usize::from(plate)) {
            Some(rules) if rules.lid > 0 => Some(Refusal::UnderLid),
            _ if self.is_waiting(plate) => Some(Refusal::WaitsForGuest),
            _ => (self.height(plate) == 0).then_some(Refusal::NothingToMove),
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
        self.carry(step).map(|_| self.settle(finished))
    }

    /// Makes a move and serves nothing. Returns how many slices went.
    pub fn carry(&mut self, step: Move) -> Result<u8, Refusal> {
        let count = self.check(step)?;
        let left = self.height(step.from) - count;
        let carried = self.plates[usize::from(step.from)].split_off(left.into());
        self.plates[usize::from(step.to)].extend(carried);
        Ok(count)
    }

    /// The plate whose cake leaves now, and its kind. Of two that could, the first goes.
    pub fn next_cake(&self) -> Option<(u8, Kind)> {
        (0..).zip(self.plates.iter().zip(&self.rules)).find_map(|(plate, (slices, rules))| {
            let &kind = slices.first().filter(|_| rules.lid == 0 && self.is_whole_cake(plate))?;
            self.orders.first().is_none_or(|&wanted| wanted == kind).then_some((plate, kind))
        })
    }

    /// Lets the next cake leave, and returns which it was.
    pub fn serve(&mut self) -> Option<(u8, Kind)> {
        let (plate, kind) = self.next_cake()?;
        self.plates[usize::from(plate)].clear();
        self.rules.iter_mut().for_each(|rules| rules.lid = rules.lid.saturating_sub(1));
        self.orders.drain(..self.orders.len().min(1));
        Some((plate, kind))
    }

    /// The board once the cakes that were dealt whole have left.
    pub fn settled(mut self, finished: Finished) -> Self {
        self.settle(finished);
        self
    }

    fn settle(&mut self, finished: Finished) {
        while finished == Finished::Leave && self.serve().is_some() {}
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

/// Entities come in any order, so the list grows to hold `index`.
fn put<T: Clone>(list: &mut Vec<T>, index: u8, item: T) {
    list.resize(list.len().max(usize::from(index) + 1), item.clone());
    list[usize::from(index)] = item;
}
