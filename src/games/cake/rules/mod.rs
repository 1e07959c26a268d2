//! The rules of Cake Sort: water sort, where a finished cake leaves and frees its plate.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub mod board;
mod commands;
pub mod components;
pub mod history;
pub mod level;
pub mod mix;
pub mod options;
mod other_forms;
pub mod race;
mod slices;
mod special_fields;
mod specials;
mod tables;
#[cfg(test)]
pub mod tests;
pub mod turns;
mod undo;
mod validation;

use serde::{Deserialize, Serialize};

use self::board::{Board, Finished, Kind, Move, Refusal};
pub use self::commands::RACE_HINTS;
use self::components::{FaceDown, Guest, Lid, Painted, Place, Plate, Saucer, Slice, Table, Tarts};
use self::level::{Level, Limits};
use self::options::Options;
use self::race::Absences;
use self::turns::Turn;
use crate::sim::{
    Events, Handicap, Id, Intent, LevelError, Owner, Register, Registry, Rules, Seat, Setup,
    Standing, TICKS_PER_SECOND, World,
};

pub const VERSION: u16 = 1;
/// A race of two is the best of three, and each round is a match of its own.
pub const ROUNDS_TO_WIN: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Move(Move),
    Undo,
    Redo,
    Restart,
    /// The asker's machine finds the move, so no search ever runs in a tick.
    Hint(Move),
    /// A hint that there is no way on. With slices face down, that gives something away too.
    DeadEndHint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        table: u8,
        made: Move,
    },
    /// Undo, redo or restart.
    Relaid {
        table: u8,
    },
    Hinted {
        table: u8,
    },
    Refused {
        table: u8,
        command: Command,
        why: Refusal,
    },
    /// `slices` are in the order of their slots.
    Fused {
        table: u8,
        plate: u8,
        kind: Kind,
        slices: Vec<Id>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Solo,
    /// A table each, with the same deal.
    Race,
    /// One table, in turns.
    Together,
}

#[derive(Clone)]
pub struct Cake {
    pub level: Level,
    pub mode: Mode,
    pub seats: u8,
    /// How long a turn may take at a shared table.
    pub turn_ticks: Option<u32>,
    rounds_won_before: [u8; 2],
    /// The tick from which each seat may play. A handicap holds the rival back.
    starts: [u32; 2],
}

impl Cake {
    pub fn new(setup: &Setup) -> Result<Self, LevelError> {
        let mut level = Level::parse(&setup.level, &Limits::GAME)?;
        level.board = level.board.settled(Finished::Leave);
        if level.board.cakes() == 0 {
            return Err(LevelError::at("plates", "there is nothing to sort"));
        }
        let options = Options::of(setup);
        let mode = match setup.players.len() {
            1 => Mode::Solo,
            _ if options.is_together => Mode::Together,
            _ => Mode::Race,
        };
        let [first, second] = Handicap::of(setup).map(|handicap| {
            let seconds = handicap.pick([5, 10, 20]).filter(|_| mode == Mode::Race);
            seconds.unwrap_or(0) * TICKS_PER_SECOND
        });
        let starts = [second.saturating_sub(first), first.saturating_sub(second)];
        let (seats, turn_ticks) = (setup.players.len() as u8, setup.turn_ticks());
        Ok(Self { level, mode, seats, turn_ticks, rounds_won_before: options.rounds_won, starts })
    }

    /// How many more ticks `seat` must wait while the other has a head start.
    pub fn wait(&self, world: &World, seat: Seat) -> u32 {
        self.starts.get(seat.index()).map_or(0, |start| start.saturating_sub(world.tick()))
    }

    pub fn tables(&self) -> std::ops::Range<u8> {
        0..if self.mode == Mode::Race { self.seats } else { 1 }
    }

    pub fn table_of(&self, seat: Seat) -> u8 {
        if self.mode == Mode::Race { seat.into() } else { 0 }
    }

    /// Who moves next. Turns follow the line, so an undo hands the turn back.
    pub fn mover(&self, table: &Table, turn: Turn) -> Seat {
        let seat = match self.mode {
            Mode::Together => table.history.moves() + u32::from(turn.skipped),
            _ => table.number.into(),
        };
        Seat::ALL[(seat % u32::from(self.seats)) as usize]
    }

    /// Whether it is one race for places among three or more, and not a round between two.
    pub fn is_open_race(&self) -> bool {
        self.mode == Mode::Race && self.seats > 2
    }

    fn skips_turns(&self) -> bool {
        self.mode == Mode::Together && (self.seats > 2 || self.turn_ticks.is_some())
    }

    /// The position on a table, worked out from its history alone.
    pub fn position(&self, table: &Table) -> Board {
        let mut board = self.level.board.clone();
        table.history.line().for_each(|made| _ = board.play(made, Finished::Leave));
        board
    }

    /// In a race of two, each seat's rounds once this one has gone to `winner`.
    pub fn rounds_won(&self, winner: Option<Seat>) -> [u8; 2] {
        Seat::PAIR.map(|seat| self.rounds_won_before[seat.index()] + u8::from(winner == Some(seat)))
    }

    pub fn score(&self, board: &Board) -> i64 {
        points_left(&self.level.board) - points_left(board)
    }
}

/// A cake served is worth 100, and a boundary between two kinds that is gone 10.
fn points_left(board: &Board) -> i64 {
    i64::from(100 * board.cakes() + 10 * board.boundaries())
}

pub fn register<R: Register>(registry: R) -> R {
    registry
        .with::<Table>("table")
        .with::<Plate>("plate")
        .with::<Slice>("slice")
        .with::<Place>("place")
        .with::<Tarts>("tarts")
        .with::<Saucer>("saucer")
        .with::<Lid>("lid")
        .with::<Painted>("painted")
        .with::<Guest>("guest")
        .with::<FaceDown>("face_down")
        .with::<Turn>("turn")
        .with::<Absences>("absences")
}

impl Rules for Cake {
    fn components(&self) -> Registry {
        register(Registry::default())
    }

    fn start(&self, world: &mut World) {
        self.tables().for_each(|table| tables::spawn(world, table, &self.level));
        if self.skips_turns() {
            world.spawn(Owner::Level, (Turn::default(),));
        }
        if self.is_open_race() {
            world.spawn(Owner::Level, (Absences::default(),));
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        for (seat, command) in commands::in_turn_order(world, self, intents) {
            if self.wait(world, seat) > 0 {
                continue;
            }
            commands::obey(world, self, seat, command, events);
            slices::serve_whole_cakes(world, self.table_of(seat), events);
            specials::uncover_top_runs(world, self.table_of(seat));
            tables::mark_cleared(world);
        }
        tables::run_clocks(world, self);
        turns::skip_when_due(world, self, intents);
        race::note_absences(world, intents);
    }

    fn standing(&self, world: &World) -> Standing {
        let seats = || Seat::up_to(self.seats.into());
        let scores = seats().map(|seat| self.score(&Board::read(world, self.table_of(seat))));
        let places = race::places(world, self);
        let mut firsts = seats().zip(places).filter(|&(_, place)| place == 1).map(|(seat, _)| seat);
        let winner = firsts.next().filter(|&seat| {
            firsts.next().is_none() && Table::of(world, self.table_of(seat)).is_cleared
        });
        Standing { scores: scores.collect(), is_over: self.is_over(world), winner }
    }

    fn is_over(&self, world: &World) -> bool {
        match self.is_open_race() {
            true => race::ticks_left(world) == Some(0),
            false => !world.all(|table: &Table| !table.is_cleared),
        }
    }

    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        let places = self.is_over(world).then(|| race::places(world, self))?;
        Some(places.into_iter().map(|place| -i64::from(place)).collect())
    }

    fn accepts(&self, world: &World) -> bool {
        validation::validate_world(world, self)
    }
}
