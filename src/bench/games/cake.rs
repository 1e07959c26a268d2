//! The solver against a textbook A*, on the 12-colour boards of the test set.

use super::a_star;
use crate::bench::{FRAME_MS, Figure, median, once};
use crate::games::cake::rules::board::{Board, Finished};
use crate::games::cake::rules::level::Level;
use crate::games::cake::solver::{self, Adviser};

const BOARDS: &[u8] = include_bytes!("../../../tests/data/cake-boards.json");

/// Each board's time in milliseconds, as the median of three runs.
fn times<T>(boards: &[Board], solve: impl Fn(&Board) -> T) -> Vec<f64> {
    let time = |board| once(|| drop(std::hint::black_box(solve(board)))).0;
    boards.iter().map(|board| median([board; 3].map(time).to_vec())).collect()
}

pub fn figures() -> Vec<Figure> {
    let levels: Vec<serde_json::Value> =
        serde_json::from_slice(BOARDS).expect("the test boards are sound");
    let levels = levels.iter().flat_map(|level| Level::parse(&level.to_string(), &solver::BOARDS));
    let boards: Vec<_> =
        levels.map(|level| level.board).filter(|board| board.cakes() == 12).collect();
    let ours = times(&boards, |board| solver::solve(board, Finished::Leave, solver::DEEP_LIMIT));
    let theirs = times(&boards, |board| a_star::fewest_moves(board, Finished::Leave));
    let figure = |name: &str, summary: fn(Vec<f64>) -> f64| {
        Figure::new(name, summary(ours.clone()), "ms", (summary(theirs.clone()), "a textbook A*"))
    };
    let slowest = |times: Vec<f64>| times.into_iter().fold(0.0, f64::max);
    let longest = slowest(boards.iter().map(longest_thought).collect());
    let thought = Figure::new("hint-frame/cake", longest, "ms", (FRAME_MS, "a frame"));
    vec![figure("solve/cake", median), figure("solve-slowest/cake", slowest), thought]
}

/// The most that the search for a hint takes of any one frame.
fn longest_thought(board: &Board) -> f64 {
    let (mut adviser, mut longest) = (Adviser::new(board, solver::PLAY_LIMIT), 0.0_f64);
    loop {
        let (time, is_sure) = once(|| adviser.consider(board).is_some());
        longest = longest.max(time);
        if is_sure {
            return longest;
        }
    }
}
