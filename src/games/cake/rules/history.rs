//! The moves made on a table, for undo, redo and a restart that can be undone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, Finished, Move, Refusal};

/// The longest line of moves, and how far back undo is sure to reach.
pub const MAX_MOVES: usize = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    Move(Move),
    Restart,
}

/// It stores moves only: a position is found by playing them on the deal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// Snapshots share it, and it is copied only when a step is added.
    steps: Arc<Vec<Step>>,
    /// The steps from here on have been undone.
    done: u16,
}

impl History {
    /// No move has been made, not even one that was undone.
    pub fn is_blank(&self) -> bool {
        self.steps.is_empty()
    }

    fn steps_done(&self) -> &[Step] {
        self.steps.get(..self.done.into()).unwrap_or(&self.steps)
    }

    fn since_restart(&self) -> &[Step] {
        self.steps_done().rsplit(|step| *step == Step::Restart).next().unwrap_or_default()
    }

    /// The moves that lead from the deal to the present position.
    pub fn line(&self) -> impl Iterator<Item = Move> {
        self.since_restart().iter().filter_map(|step| match step {
            Step::Move(made) => Some(*made),
            Step::Restart => None,
        })
    }

    pub fn moves(&self) -> u32 {
        self.since_restart().len() as u32
    }

    /// Whether legal play from `deal` could have produced this history.
    pub fn is_legal(&self, deal: &Board) -> bool {
        let is_playable = |attempt: &[Step]| {
            let mut board = deal.clone();
            let mut plays = |step: &Step| matches!(*step, Step::Move(made) if board.play(made, Finished::Leave).is_ok());
            attempt.len() <= MAX_MOVES && attempt.iter().all(&mut plays)
        };
        (usize::from(self.done)..=4 * MAX_MOVES).contains(&self.steps.len())
            && self.steps.split(|step| *step == Step::Restart).all(is_playable)
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        usize::from(self.done) < self.steps.len()
    }

    pub fn add(&mut self, made: Move) -> Result<(), Refusal> {
        refuse_unless(self.since_restart().len() < MAX_MOVES, Refusal::TooManyMoves)?;
        self.push(Step::Move(made));
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        refuse_unless(self.can_undo(), Refusal::NothingToUndo).map(|()| self.done -= 1)
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        refuse_unless(self.can_redo(), Refusal::NothingToRedo).map(|()| self.done += 1)
    }

    pub fn restart(&mut self) -> Result<(), Refusal> {
        refuse_unless(self.moves() > 0, Refusal::NothingToUndo)?;
        self.push(Step::Restart);
        // Whole attempts are forgotten, oldest first, so that the history has a bound.
        let steps = Arc::make_mut(&mut self.steps);
        let spare = &steps[..steps.len().saturating_sub(MAX_MOVES)];
        if let Some(last) = spare.iter().rposition(|step| *step == Step::Restart) {
            steps.drain(..=last);
            self.done = steps.len() as u16;
        }
        Ok(())
    }

    fn push(&mut self, step: Step) {
        let steps = Arc::make_mut(&mut self.steps);
        steps.truncate(self.done.into());
        steps.push(step);
        self.done = steps.len() as u16;
    }
}

pub fn refuse_unless(is_allowed: bool, refusal: Refusal) -> Result<(), Refusal> {
    if is_allowed { Ok(()) } else { Err(refusal) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVE: Move = Move { from: 0, to: 1 };

    #[test]
    fn a_copy_shares_the_steps() {
        let mut history = History::default();
        history.add(MOVE).unwrap();
        let copy = history.clone();
        history.undo().unwrap();
        assert!(Arc::ptr_eq(&history.steps, &copy.steps));
        assert_eq!((history.moves(), copy.moves()), (0, 1));
    }

    #[test]
    fn endless_play_stays_within_a_bound_and_can_still_be_undone() {
        let mut history = History::default();
        for _ in 0..5 {
            (0..MAX_MOVES).for_each(|_| history.add(MOVE).unwrap());
            assert_eq!(history.add(MOVE), Err(Refusal::TooManyMoves));
            history.restart().unwrap();
            assert!(history.steps.len() <= 2 * MAX_MOVES);
        }
        history.undo().unwrap();
        assert_eq!(history.moves(), MAX_MOVES as u32);
    }
}
