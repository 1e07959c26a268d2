//! The plain way to play a unit: hit the best target in range, or else walk towards one. It is
//! the easy CPU, and it stands in for both sides in the stronger CPUs' rollouts.

use crate::games::walker::rules::actions::{self, Action};
use crate::games::walker::rules::aiming;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};

/// A walk, and perhaps an action at the end of it.
#[derive(Default)]
pub struct MoveAndAction {
    pub route: Vec<Tile>,
    pub action: Option<Action>,
}

/// The enemies that a unit could hit, or the allies that it could heal.
pub fn targets<'b>(board: &'b Board, piece: &Piece) -> impl Iterator<Item = &'b Piece> + use<'b> {
    let (unit, heals) = (piece.unit, piece.unit.class == Class::Healer);
    let side = if heals { unit.team } else { unit.team.other() };
    board.team(side).filter(move |it| !heals || (it.unit != unit && it.stats.wounds() > 0))
}

/// How much it is worth to hit or heal `target`: most for a dangerous unit that is nearly down.
pub fn urgency(piece: &Piece, target: &Piece) -> i32 {
    let blows = target.stats.hp.div_ceil(piece.stats.attack.max(1));
    (i32::from(target.stats.attack) + 10) * 100 / i32::from(blows)
}

/// `priority` ranks the targets that are in range.
pub fn choose(
    board: &Board,
    piece: &Piece,
    mut priority: impl FnMut(&Piece) -> i32,
) -> MoveAndAction {
    if targets(board, piece).next().is_none() {
        return MoveAndAction::default();
    }
    let (reach, steps) =
        (Reach::within(board, piece, ANY_DISTANCE), u16::from(piece.allowance.steps));
    let options = targets(board, piece).filter_map(|target| {
        let (from, action) =
            aiming::stance(board, piece, &reach, target.tile, |_, steps| steps.into())?;
        let cost = reach.cost(from)?;
        Some((if cost <= steps { priority(target) } else { -i32::from(cost) }, from, action))
    });
    match options.max_by_key(|(rank, ..)| *rank) {
        Some((_, from, action)) => within_steps(piece, reach.route(from), Some(action)),
        None => breach(board, piece),
    }
}

/// Heads straight for the nearest enemy, and breaks or pushes the first cube in the way.
pub fn breach(board: &Board, piece: &Piece) -> MoveAndAction {
    let over_cubes = Reach::search(board, piece.tile, ANY_DISTANCE, |cell| cell.is_vacant());
    let beside_enemies =
        board.team(piece.unit.team.other()).flat_map(|it| board.grid.around(it.tile));
    let nearest = beside_enemies.filter_map(|it| Some((over_cubes.cost(it.tile)?, it.tile))).min();
    let mut route = nearest.map(|(_, tile)| over_cubes.route(tile)).unwrap_or_default();
    let is_in_the_way = |&tile: &Tile| !board.cell(tile).admits(piece.unit.class.climbs());
    let action = route.iter().position(is_in_the_way).and_then(|index| {
        let cube = route[index];
        route.truncate(index);
        let dir = board.grid.dir_to(*route.last().unwrap_or(&piece.tile), cube)?;
        Some(if piece.unit.class == Class::Tank { Action::Push(dir) } else { Action::Attack(dir) })
    });
    within_steps(piece, route, action)
}

fn within_steps(piece: &Piece, mut route: Vec<Tile>, action: Option<Action>) -> MoveAndAction {
    let steps = usize::from(piece.allowance.steps);
    let action = action.filter(|_| route.len() <= steps && piece.allowance.has_action);
    route.truncate(steps);
    MoveAndAction { route, action }
}

/// Plays a unit's turn out on `board`.
pub fn play(board: &mut Board, number: u8) {
    let piece = *board.piece(number);
    if !piece.is_standing() {
        return;
    }
    let MoveAndAction { route, action } = choose(board, &piece, |target| urgency(&piece, target));
    board.walk(number, &route);
    if let Some(Ok(deed)) = action.map(|it| actions::resolve(board, board.piece(number), it)) {
        board.act(number, deed);
    }
}
