//! The places that matter to a battle: where to go, and where something is about to happen.

use macroquad::color::Color;
use macroquad::math::Quat;

use super::battle::Situation;
use super::icons;
use super::marks::{DANGER, MAGIC};
use super::scene::Diorama;
use super::space::Footing;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::goals::{Kind, Status};
use crate::games::walker::rules::grid::{Face, Tile};
use crate::stage::paint::Icon;
use crate::stage::render::Instance;
use crate::stage::theme::{GOLD, TEAL, WHITE};

#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    Flag,
    Book,
    /// This reinforcement comes here when the round ends.
    Arrival(u8),
    /// The boss flies here when the round ends.
    Lair,
    /// With the ticks until it lands.
    Star(u16),
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "Flag",
            Self::Book => "Book",
            Self::Arrival(_) => "Reinforcement",
            Self::Lair => "Next lair",
            Self::Star(_) => "Star",
        }
    }

    pub fn look(self) -> (&'static Icon, Color) {
        match self {
            Self::Flag => (&icons::FLAG, TEAL),
            Self::Book => (&icons::BOOK, GOLD),
            Self::Arrival(_) => (&icons::ARRIVAL, DANGER),
            Self::Lair => (&icons::ARRIVAL, MAGIC),
            Self::Star(_) => (&icons::STAR, GOLD),
        }
    }
}

fn open_goals(board: &Board) -> impl Iterator<Item = Kind> + Clone {
    let goals = board.script.goals.iter().enumerate();
    goals.filter(|&(index, _)| board.status(index) == Status::Open).map(|(_, goal)| goal.kind)
}

pub fn all(now: &Situation) -> impl Iterator<Item = (Tile, Site)> {
    let board = &now.board;
    let goals = open_goals(board).flat_map(|kind| match kind {
        Kind::Reach(tile, _) => [Some((tile, Site::Flag)), None],
        Kind::Fetch(home) => {
            [board.mission.book.map(|it| (it, Site::Book)), Some((home, Site::Flag))]
        }
        _ => [None; 2],
    });
    let due = board.reinforcements().filter(|it| it.round == board.round);
    let star = now.contest.map(|it| (it.star, Site::Star(it.star_lands_in())));
    star.into_iter()
        .chain(goals.flatten())
        .chain(due.map(|it| (board.piece(it.unit).tile, Site::Arrival(it.unit))))
        .chain(board.flight().map(|(_, lair)| (lair, Site::Lair)))
}

pub fn held_faces(board: &Board) -> impl Iterator<Item = Face> + Clone {
    open_goals(board)
        .filter_map(|kind| if let Kind::Hold(face, _) = kind { Some(face) } else { None })
}

pub fn draw(diorama: &mut Diorama, now: &Situation, time: f32) {
    let (board, glass) = (&now.board, diorama.glass);
    for face in held_faces(board) {
        let (size, mut middle) =
            (f32::from(board.grid.size), Footing::ground(board.grid, board.grid.tile(face, 0, 0)));
        middle.point = middle.up * size / 2.0;
        diorama.mark(glass.square, middle, size, GOLD.with_alpha(0.2 + 0.05 * (time * 3.0).sin()));
        diorama.mark(glass.frame, middle, size + 0.14 * size, GOLD.with_alpha(0.9));
    }
    let spinning = |at: Footing, height: f32| {
        let point = at.raised(height + 0.06 * (time * 3.0).sin()).point;
        Instance::at(point).rotated(at.rotation() * Quat::from_rotation_y(time * 2.0)).glowing(0.4)
    };
    for (tile, site) in all(now) {
        let (at, color) = (Footing::top(board, tile), site.look().1);
        diorama.mark(glass.square, at, 0.9, color.with_alpha(0.45));
        diorama.mark(glass.frame, at, 0.94, color);
        diorama.mark(glass.ring, at, 0.45 * (1.0 - time.fract()), WHITE);
        match site {
            Site::Flag => {
                diorama.put(
                    diorama.flag,
                    Instance::at(at.point).rotated(at.rotation()).colored(color),
                );
            }
            Site::Book => {
                diorama.put(diorama.items[Item::Book as usize], spinning(at, 0.55).sized(1.6))
            }
            Site::Star(ticks) => {
                let height = 0.55 + (f32::from(ticks) / 400.0).min(1.6);
                diorama.put(diorama.star, spinning(at, height).sized(1.2));
            }
            Site::Arrival(_) | Site::Lair => {}
        }
    }
    if let Some(carrier) = board.mission.carrier {
        let at = diorama.footings[usize::from(carrier)];
        diorama.put(diorama.items[Item::Book as usize], spinning(at, 1.25).sized(1.2));
    }
}
