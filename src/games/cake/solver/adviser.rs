//! Keeps a verdict on a position that changes, with a little work in each frame.

use super::{Search, Verdict};
use crate::games::cake::rules::board::{Board, Finished};

enum State {
    Thinking(Box<Search>),
    Sure(Verdict),
}

pub struct Adviser {
    board: Board,
    state: State,
    limit: usize,
}

impl Adviser {
    /// A small part of a frame, as `cubecade bench cake` shows.
    const POSITIONS_AT_A_TIME: usize = 2500;

    pub fn new(board: &Board, limit: usize) -> Self {
        let search = Search::new(board, Finished::Leave, limit);
        Self { board: board.clone(), state: State::Thinking(Box::new(search)), limit }
    }

    /// Searches a little further, and returns the verdict once there is one. A changed `board`
    /// restarts the search, so the verdict is never stale.
    pub fn consider(&mut self, board: &Board) -> Option<&Verdict> {
        if *board != self.board && !self.follow_advice_to(board) {
            *self = Self::new(board, self.limit);
        }
        if let State::Thinking(search) = &mut self.state {
            self.state = State::Sure(search.advance(Self::POSITIONS_AT_A_TIME)?);
        }
        match &self.state {
            State::Sure(verdict) => Some(verdict),
            State::Thinking(_) => None,
        }
    }

    /// The rest of a shortest solution is itself shortest, so playing the hinted move needs no new
    /// search.
    fn follow_advice_to(&mut self, board: &Board) -> bool {
        let State::Sure(Verdict::Solved(line)) = &mut self.state else { return false };
        !line.is_empty()
            && self.board.play(line.remove(0), Finished::Leave).is_ok()
            && self.board == *board
    }
}
