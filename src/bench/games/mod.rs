//! What is measured of one game only.

pub mod a_star;
pub mod burst;
mod cake;
#[cfg(feature = "rapier")]
mod rapier;
mod topple;
mod walker;

use super::Figure;
use super::baseline::RowSerde;
use crate::games::{self, Game};

pub fn figures(game: &Game) -> Vec<Figure> {
    match game.key {
        "burst" => burst::figures(),
        "cake" => cake::figures(),
        "walker" => walker::figures(),
        "topple" => topple::figures(),
        _ => Vec::new(),
    }
}

/// The baseline needs the game's component types.
pub fn row_serde(game: &Game) -> Option<RowSerde> {
    let register = match game.key {
        "burst" => games::burst::rules::register,
        "cake" => games::cake::rules::register,
        "walker" => games::walker::rules::register,
        "topple" => games::topple::rules::register,
        _ => return None,
    };
    Some(register(RowSerde::default()))
}
