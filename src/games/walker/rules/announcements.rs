//! Telegraphed attacks. Red's attack is first only announced, as a direction. It happens after
//! blue's turn, from wherever the unit then stands, on whoever is then in its line.

use serde::{Deserialize, Serialize};

use super::actions::{self, Action, Deed};
use super::board::Board;
use super::cast::Class;
use super::components::{Phase, Turn};
use super::grid::{Dir, Tile};
use super::{Walker, combat, is_at_rest, turns};
use crate::sim::{Events, World};

/// Which of [`Dir::ALL`] a unit has announced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim([bool; 4]);

impl Aim {
    pub fn dirs(self) -> impl Iterator<Item = Dir> {
        Dir::ALL.into_iter().filter(move |&dir| self.0[dir as usize])
    }

    /// `None` unless it has just one.
    pub fn only_dir(self) -> Option<Dir> {
        self.dirs().next().filter(|_| self.dirs().count() == 1)
    }

    /// See [`Dir::carried`].
    pub fn carried(self, before: Dir, after: Dir) -> Self {
        Self(Dir::ALL.map(|dir| self.0[dir.carried(after, before) as usize]))
    }
}

/// One announced attack, as it would turn out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub unit: u8,
    pub from: Tile,
    pub deed: Deed,
}

impl Board {
    /// It ends the unit's turn, so that the line stays where it is shown.
    pub fn announce(&mut self, number: u8, deed: Deed) {
        self.spend_action(number);
        let piece = self.piece_mut(number);
        let is_aimed = |dir| piece.unit.class == Class::Dragon || deed.action.dir() == Some(dir);
        (piece.aim, piece.allowance.steps) = (Aim(Dir::ALL.map(is_aimed)), 0);
    }

    /// Takes the next announcement that is due off the board. They go in the order of the units.
    pub fn next_strike(&mut self) -> Option<(u8, Deed)> {
        self.strikes_are_due().then_some(())?;
        let (piece, dir) = self.pieces.iter().find_map(|it| Some((*it, it.aim.dirs().next()?)))?;
        self.piece_mut(piece.unit.number).aim.0[dir as usize] = false;
        let deed = actions::resolve(self, &piece, Action::usual(piece.unit.class, dir));
        Some((piece.unit.number, deed.ok()?))
    }

    /// What would happen if blue's turn ended now, and the board at the end of the round.
    pub fn forecast(&self) -> (Vec<Strike>, Self) {
        let (mut strikes, mut board) = (Vec::new(), self.clone());
        if board.winner().is_some() {
            return (strikes, board);
        }
        board.turn = board.script.first_team().other();
        while let Some((unit, deed)) = board.next_strike() {
            strikes.push(Strike { unit, from: board.piece(unit).tile, deed });
            board.apply_effect(unit, deed);
        }
        board.pass_turn();
        (strikes, board)
    }
}

/// Sets off one announcement after another, and then ends the round.
pub fn strike(world: &mut World, rules: &Walker, events: &mut Events) {
    if Turn::of(world).phase != Phase::Striking || !is_at_rest(world) {
        return;
    }
    let mut board = Board::of(world, rules);
    match board.next_strike() {
        Some((unit, deed)) => {
            board.store(world);
            combat::wind_up(world, unit, deed);
        }
        None => turns::pass(world, rules, events),
    }
}
