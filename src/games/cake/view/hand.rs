//! Turns picks of plates into commands, however fast they come.

use crate::games::cake::rules::board::{Board, Move, Refusal};
use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::turns::Turn;
use crate::games::cake::rules::{Cake, Command};
use crate::sim::{Pad, World};

/// It looks at the table as it will be once all its commands have arrived, so a tap is judged
/// rightly even if it comes before the tick that plays the last one.
pub struct Hand {
    rules: Cake,
    pub table: Table,
    pub board: Board,
    turn: Turn,
    pub selected: Option<u8>,
}

impl Hand {
    pub fn new(rules: &Cake, number: u8) -> Self {
        let table = Table { number, ..Table::default() };
        let board = rules.level.board.clone();
        Self { rules: rules.clone(), table, board, turn: Turn::default(), selected: None }
    }

    fn owns(&self, pad: &Pad) -> bool {
        self.rules.table_of(pad.seat()) == self.table.number
    }

    pub fn catch_up(&mut self, world: &World, pads: &[Pad]) {
        if pads.iter().filter(|pad| self.owns(pad)).all(|pad| pad.is_settled(world)) {
            (self.table, self.turn) = (Table::of(world, self.table.number), Turn::of(world));
            self.board.read_again(world, self.table.number);
            self.selected.take_if(|&mut plate| self.board.hold_on(plate).is_some());
        }
    }

    /// Whether the rival still has a head start.
    pub fn must_wait(&self, world: &World) -> bool {
        self.rules.wait(world, self.rules.mover(&self.table, self.turn)) > 0
    }

    /// Lifts a plate's top run, sets it down again, or moves it to this plate.
    pub fn pick(&mut self, plate: u8, pads: &mut [Pad]) {
        match self.selected.take() {
            Some(from) if from == plate => {}
            Some(from) => self.send(Command::Move(Move { from, to: plate }), pads),
            None => match self.board.hold_on(plate) {
                None => self.selected = Some(plate),
                Some(Refusal::NothingToMove) => {}
                // The rules' refusal shows why these slices stay down.
                Some(_) => {
                    let to = (plate + 1) % self.board.plates.len() as u8;
                    self.send(Command::Move(Move { from: plate, to }), pads);
                }
            },
        }
    }

    /// A command that will be refused is sent too, as the rules' refusal is what shakes and thuds.
    pub fn send(&mut self, command: Command, pads: &mut [Pad]) {
        // People at one table share the controls, which act for whoever's turn it is.
        let mover = self.rules.mover(&self.table, self.turn);
        let pad =
            pads.iter_mut().filter(|pad| self.owns(pad)).min_by_key(|pad| pad.seat() != mover);
        let Some(pad) = pad else { return };
        pad.send(command);
        _ = self.rules.record(&mut self.table, &self.board, (pad.seat(), self.turn), command);
        self.board = self.rules.position(&self.table);
        // A hint may arrive after the player has lifted the very run that it advises.
        self.selected
            .take_if(|&mut plate| !matches!(command, Command::Hint(it) if it.from == plate));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cake::rules::Mode;
    use crate::games::cake::rules::tests::Match;
    use crate::sim::{Events, Seat};

    #[test]
    fn a_whole_game_of_picks_between_two_ticks_all_count() {
        for (mode, seats) in [(Mode::Solo, 1), (Mode::Together, 2)] {
            let mut game =
                Match::new(&[vec![0, 0, 0, 1, 1, 1], vec![1, 1, 1, 0, 0, 0], vec![]], mode);
            let (mut hand, mut pads) = (Hand::new(&game.rules, 0), Seat::PAIR.map(Pad::new));
            // The first pick is of an empty plate. Later that plate is picked again, and is not.
            for plate in [2, 1, 1, 0, 2, 1, 0, 2, 1] {
                hand.catch_up(game.sim.world(), &pads);
                hand.pick(plate, &mut pads[..seats]);
            }
            for _ in 0..3 {
                let inputs = Pad::next_inputs(&mut pads, game.sim.world());
                game.sim.step(&inputs, &mut Events::default());
            }
            assert!(game.sim.is_finished(), "{mode:?}");
        }
    }

    #[test]
    fn a_hint_sets_down_any_run_but_the_one_it_advises() {
        let game =
            Match::new(&[vec![0, 0, 0, 1, 1, 1], vec![1, 1, 1, 0, 0, 0], vec![]], Mode::Solo);
        for (lifted, still_lifted) in [(0, Some(0)), (1, None)] {
            let (mut hand, mut pads) = (Hand::new(&game.rules, 0), [Pad::new(Seat::First)]);
            hand.pick(lifted, &mut pads);
            hand.send(Command::Hint(Move { from: 0, to: 2 }), &mut pads);
            assert_eq!(hand.selected, still_lifted);
        }
    }
}
