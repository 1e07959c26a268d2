//! Moves, undo, redo, restart and hints: each is checked, then carried out or refused.

use super::board::{Board, Move, Refusal};
use super::components::Table;
use super::history::refuse_unless;
use super::turns::Turn;
use super::{Cake, Command, Event, Mode, slices, undo};
use crate::sim::{Events, Id, Intent, Seat, ShortList, World};

/// With no limit, hints would win a race by themselves.
pub const RACE_HINTS: u16 = 3;

impl Cake {
    /// Applies a command to a table's history. Controls use it too, to predict the result of
    /// commands that are still in flight.
    pub fn record(
        &self,
        table: &mut Table,
        board: &Board,
        (seat, turn): (Seat, Turn),
        command: Command,
    ) -> Result<(), Refusal> {
        match command {
            Command::Move(made) => {
                refuse_unless(self.mover(table, turn) == seat, Refusal::NotYourTurn)?;
                board.check(made)?;
                table.history.add(made)?;
            }
            Command::Undo => table.history.undo()?,
            Command::Redo => table.history.redo()?,
            Command::Restart => table.history.restart()?,
            Command::Hint(advised) if table.hint == Some(advised) => return Ok(()),
            Command::Hint(advised) => return self.take_hint(table, board, Some(advised)),
            Command::DeadEndHint => return self.take_hint(table, board, None),
        }
        table.hint = None;
        Ok(())
    }

    fn take_hint(
        &self,
        table: &mut Table,
        board: &Board,
        hint: Option<Move>,
    ) -> Result<(), Refusal> {
        let has_hints = self.mode != Mode::Race || table.hints_taken < RACE_HINTS;
        refuse_unless(has_hints, Refusal::NoHintsLeft)?;
        hint.map(|advised| board.check(advised)).transpose()?;
        (table.hint, table.hints_taken) = (hint, table.hints_taken.saturating_add(1));
        Ok(())
    }
}

/// At a shared table the player whose turn it is goes first, so the next one's reply in the same tick
/// counts.
pub fn in_turn_order(world: &World, rules: &Cake, intents: &[Intent]) -> Vec<(Seat, Command)> {
    let seated = Seat::ALL.into_iter().zip(intents);
    let mut commands: Vec<_> =
        seated.filter_map(|(seat, intent)| Some((seat, intent.command()?))).collect();
    commands
        .sort_short_by_key(|&(seat, _)| rules.mover(&Table::of(world, 0), Turn::of(world)) != seat);
    commands
}

pub fn obey(world: &mut World, rules: &Cake, seat: Seat, command: Command, events: &mut Events) {
    let table = rules.table_of(seat);
    let (board, turn) = (Board::read(world, table), Turn::of(world));
    let mut tables = world.ecs.query_mut::<(&Id, &mut Table)>().into_iter();
    let Some((&id, record)) = tables.find(|(_, other)| other.number == table && !other.is_cleared)
    else {
        return;
    };
    record.commands = record.commands.wrapping_add(1);
    let before = record.history.clone();
    let outcome = rules.record(record, &board, (seat, turn), command);
    let (occurrence, history) = (record.commands, record.history.clone());
    let event = match (outcome, command) {
        (Err(why), _) => Event::Refused { table, command, why },
        (Ok(()), Command::Hint(_) | Command::DeadEndHint) => Event::Hinted { table },
        (Ok(()), Command::Move(made)) => {
            slices::carry(world, table, made);
            Event::Moved { table, made }
        }
        (Ok(()), Command::Undo | Command::Redo | Command::Restart) => {
            let [before, after] = [before, history].map(|it| Vec::from_iter(it.line()));
            let kept = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
            undo::take_back(world, table, &rules.level.board, &before, kept);
            // A cake that a redo finishes is left for the usual system to serve and announce.
            for &made in &after[kept..] {
                slices::carry(world, table, made);
                if command != Command::Redo {
                    slices::serve_whole_cakes(world, table, &mut Events::default());
                }
            }
            Event::Relaid { table }
        }
    };
    events.emit(id, occurrence, event);
}
