//! How good a board is for blue, in a level with goals or announcements.

use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::goals::{Kind, Status};
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};

/// What a whole goal is worth in hit points: the main one, and a side goal.
const GOAL_WORTH: [i32; 2] = [1500, 360];
const MERCHANT_WEIGHT: i32 = 4;

/// `cares_for_medals` says whether side goals count.
pub fn for_blue(board: &Board, cares_for_medals: bool) -> i32 {
    let goals = 0..if cares_for_medals { board.script.goals.len() } else { 1 };
    let worth = |index: usize| GOAL_WORTH[index.min(1)] * progress(board, index) / 100;
    let ending = match board.winner() {
        Some(Team::Red) => -GOAL_WORTH[0],
        // A win that comes early gives up the medals that are still open.
        Some(Team::Blue) if cares_for_medals && has_time_for_more(board) => -GOAL_WORTH[0],
        Some(Team::Blue) => GOAL_WORTH[0],
        None => 0,
    };
    let merchant = MERCHANT_WEIGHT * i32::from(board.mission.merchant_hp);
    strength(board, Team::Blue) - strength(board, Team::Red)
        + merchant
        + goals.map(worth).sum::<i32>()
        + ending
}

fn has_time_for_more(board: &Board) -> bool {
    let is_open = |index: usize| board.status(index) == Status::Open && !board.medals()[index];
    board.script.goals[0].rounds.is_some_and(|last| board.round < last)
        && (1..board.script.goals.len()).any(is_open)
}

fn strength(board: &Board, team: Team) -> i32 {
    let worth = |Piece { stats, .. }: &Piece| 30 + i32::from(stats.hp) + i32::from(stats.attack);
    board.team(team).map(worth).sum()
}

/// From −100 for a goal that has failed to 100 for one that is met.
fn progress(board: &Board, index: usize) -> i32 {
    let kind = board.script.goals[index].kind;
    match (board.status(index), kind, board.tally(index)) {
        (Status::Met, ..) => 100,
        (Status::Failed, ..) => -100,
        (.., Some((count, needed))) => {
            let lead = if let Kind::Hold(face, _) = kind { board.lead_on(face).min(2) } else { 0 };
            100 * i32::from(count) / i32::from(needed) + 3 * lead
        }
        (_, Kind::Reach(tile, unit), _) => 60 - 2 * steps_to(board, tile, unit),
        (_, Kind::Fetch(home), _) => match board.mission.book {
            Some(book) => 30 - steps_to(board, book, None),
            None => 80 - steps_to(board, home, board.mission.carrier),
        },
        (_, Kind::Defeat(Some(unit)), _) | (_, Kind::Protect(Some(unit)), _) => {
            let Piece { stats, .. } = board.piece(unit);
            let left = 100 * i32::from(stats.hp) / i32::from(stats.max_hp);
            if kind.is_lasting() { left / 3 } else { 100 - left }
        }
        _ if kind.is_lasting() => 100,
        _ => 0,
    }
}

/// For the nearest of blue's units, or for one. A way through cubes or enemies counts as longer.
fn steps_to(board: &Board, goal: Tile, unit: Option<u8>) -> i32 {
    const DETOUR: u16 = 8;
    let is_friendly = |tile| board.piece_at(tile).is_none_or(|it| it.unit.team == Team::Blue);
    let runners = board.team_or_only(Team::Blue, unit);
    let steps = runners.map(|piece| {
        let (reach, straight) =
            (Reach::within(board, piece, ANY_DISTANCE), board.grid.gap(piece.tile, goal) as u16);
        let nearest = || reach.tiles().iter().map(|&it| board.grid.gap(it, goal) as u16).min();
        let blocked =
            || straight + DETOUR + 2 * nearest().unwrap_or(0) + u16::from(!is_friendly(goal));
        reach.cost(goal).unwrap_or_else(blocked)
    });
    steps.min().map_or(30, i32::from)
}

/// The tiles that blue has a reason to walk to.
pub fn goal_tiles(board: &Board) -> impl Iterator<Item = Tile> {
    let open = (0..board.script.goals.len()).filter(|&index| board.status(index) == Status::Open);
    open.filter_map(|index| match board.script.goals[index].kind {
        Kind::Reach(tile, _) => Some(tile),
        Kind::Fetch(home) => Some(board.mission.book.unwrap_or(home)),
        _ => None,
    })
}

/// Whether blue has a reason to end its turn on a tile, so that red does well to aim at it.
pub fn attracts_blue(board: &Board, tile: Tile) -> bool {
    let is_held = |kind| matches!(kind, Kind::Hold(face, _) if face == board.grid.face(tile));
    let mut due = board.reinforcements().filter(|it| it.round == board.round);
    is_held(board.script.goals[0].kind) || due.any(|it| board.piece(it.unit).tile == tile)
}
