//! What a unit does next, by itself, to get its task done.

use serde::{Deserialize, Serialize};

use super::Duty;
use crate::games::walker::rules::actions::{self, Action, Deed, Effect};
use crate::games::walker::rules::aiming;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};

/// A unit whose goal is occupied has arrived once it is within this many steps.
const NEAR: u16 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Stays, and attacks or heals whoever comes into its line.
    #[default]
    Guard,
    Go(Tile),
    Chase(u8),
    Clear(Tile),
    Do(Action),
}

pub enum Move {
    Step(Tile),
    Act(Deed),
    Wait,
    /// There is no way on for now.
    Stuck,
}

/// A task's walk from where the unit stands, and the action at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    pub route: Vec<Tile>,
    pub action: Option<Action>,
}

/// How a unit would go about a task if nothing else moved. `None` if it is done, or cannot be.
pub fn course(board: &Board, piece: &Piece, task: Task) -> Option<Course> {
    let reach = || Reach::within(board, piece, ANY_DISTANCE);
    let aim = |reach: &Reach, target| {
        let (from, action) = aiming::stance(board, piece, reach, target, |_, steps| steps.into())?;
        Some(Course { route: reach.route(from), action: Some(action) })
    };
    match task {
        Task::Guard => None,
        Task::Do(action) => Some(Course { route: Vec::new(), action: Some(action) }),
        Task::Go(to) => {
            let (course, gap) = approach(board, piece, &reach(), to)?;
            (!course.route.is_empty() || gap > NEAR).then_some(course)
        }
        Task::Chase(target) => {
            let target = board.pieces.get(usize::from(target));
            let (target, reach) = (target.filter(|it| it.is_standing() && *it != piece)?, reach());
            let is_target =
                (target.unit.team == piece.unit.team) == (piece.unit.class == Class::Healer);
            let follow = || approach(board, piece, &reach, target.tile).map(|(course, _)| course);
            aim(&reach, target.tile).filter(|_| is_target).or_else(follow)
        }
        Task::Clear(cube) if !board.cell(cube).has_cube => None,
        Task::Clear(cube) if piece.unit.class.breaks_cubes() => aim(&reach(), cube),
        Task::Clear(cube) => {
            let (reach, lifted) = (reach(), board.without(piece.unit.number));
            reach.tiles().iter().find_map(|&tile| {
                let push = Action::Push(board.grid.dir_to(tile, cube)?);
                actions::resolve(&lifted, &Piece { tile, ..*piece }, push).ok()?;
                Some(Course { route: reach.route(tile), action: Some(push) })
            })
        }
    }
}

/// The way to the open tile that is nearest to `goal`, and how far that is from it.
fn approach(board: &Board, piece: &Piece, reach: &Reach, goal: Tile) -> Option<(Course, u16)> {
    let gaps = Reach::past_units(board, goal, piece.unit.class.climbs());
    let (nearest, gap) = reach.nearest_to(&gaps)?;
    Some((Course { route: reach.route(nearest), action: None }, gap))
}

/// The weakest of those that a unit could hit or heal from where it stands, and who is `wanted`.
fn in_line(board: &Board, piece: &Piece, duty: &Duty, wanted: impl Fn(u8) -> bool) -> Option<Deed> {
    let usual = Dir::ALL.map(|dir| Action::usual(piece.unit.class, dir));
    let deeds = usual.into_iter().filter(|&action| duty.is_ready_for(action));
    let deeds = deeds.filter_map(|action| actions::resolve(board, piece, action).ok());
    let targets = deeds.filter_map(|deed| match deed.effect {
        Effect::Damage { unit, .. } | Effect::Heal { unit, .. } if wanted(unit) => {
            Some((unit, deed))
        }
        _ => None,
    });
    targets.min_by_key(|(unit, deed)| (board.piece(*unit).stats.hp, deed.distance)).map(|it| it.1)
}

/// What the unit does in this tick. A task that is done is replaced by [`Task::Guard`].
pub fn next_move(board: &Board, piece: &Piece, duty: &mut Duty) -> Move {
    let defence = |duty: &Duty| in_line(board, piece, duty, |_| true).map(Move::Act);
    match duty.task {
        Task::Guard => return defence(duty).unwrap_or(Move::Wait),
        Task::Chase(target) => {
            if let Some(deed) = in_line(board, piece, duty, |unit| unit == target) {
                return Move::Act(deed);
            }
        }
        _ => {}
    }
    if duty.step_ticks > 0 && !matches!(duty.task, Task::Do(_)) {
        return Move::Wait;
    }
    let Some(Course { route, action }) = course(board, piece, duty.task) else {
        duty.task = Task::Guard;
        return Move::Wait;
    };
    match (route.first(), duty.task, action) {
        (Some(&to), Task::Go(goal), _) if to == goal => {
            duty.task = Task::Guard;
            Move::Step(to)
        }
        (Some(&to), ..) => Move::Step(to),
        (None, Task::Do(_) | Task::Clear(_), Some(action)) if duty.is_ready_for(action) => {
            duty.task = Task::Guard;
            actions::resolve(board, piece, action).map_or(Move::Wait, Move::Act)
        }
        (None, Task::Clear(_), _) => Move::Stuck,
        (None, ..) => defence(duty).unwrap_or(Move::Stuck),
    }
}
