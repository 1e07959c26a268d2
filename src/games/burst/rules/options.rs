//! A match's options, and the one place that knows how a setup stores them.

use crate::sim::Setup;

const ARENAS: &str = "arenas";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Rivals stop once they have cleared this many.
    pub arenas: Option<u16>,
}

impl Options {
    pub fn of(setup: &Setup) -> Self {
        Self { arenas: setup.options.get(ARENAS).map(|&count| count.clamp(1, 99) as u16) }
    }

    /// Replaces those that `setup` has.
    pub fn store(self, setup: &mut Setup) {
        setup.clear_game_options();
        setup.options.extend(self.arenas.map(|count| (ARENAS.to_owned(), count.into())));
    }
}
