//! Measuring speed. Each figure stands beside a baseline from the same run. Nothing but the `bench`
//! command depends on this.

#[cfg(feature = "count-allocations")]
mod allocations;
mod baseline;
mod figure;
mod frames;
mod games;
pub mod matches;
pub mod replays;
#[cfg(not(target_arch = "wasm32"))]
pub mod rooms;

pub use self::figure::{FRAME_MS, Figure, Report, by_turns, median, milliseconds, once};
pub use self::frames::FrameBench;
#[cfg(test)]
pub use self::games::a_star;
use crate::app::Failure;
use crate::games::Game;
use crate::server;

/// A browser runs no server.
#[cfg(target_arch = "wasm32")]
pub mod rooms {
    pub fn figures() -> Result<Vec<super::Figure>, String> {
        Ok(Vec::new())
    }
}

/// Those that every game gets, unless the game has its own of that name, and then its own.
pub fn of_game(game: &'static Game) -> Result<Vec<Figure>, Failure> {
    let own = games::figures(game);
    let mut figures =
        vec![matches::rollback(game)?, matches::verify(game)?, matches::traffic(game)?];
    figures.retain(|common| own.iter().all(|figure| figure.name != common.name));
    figures.extend(own);
    Ok(figures)
}

pub fn download() -> Option<Figure> {
    let [sent, unpacked] = server::download_bytes()?.map(|bytes| bytes as f64 / 1e6);
    Some(Figure::new("download/browser", sent, "MB", (unpacked, "no compression")))
}
