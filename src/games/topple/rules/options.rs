//! A match's options, and the one place that knows how a setup stores them.

use super::level::Mode;
use crate::sim::Setup;

const SIEGE: &str = "siege";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// In place of the level's own.
    pub mode: Option<Mode>,
}

impl Options {
    pub fn of(setup: &Setup) -> Self {
        let mode = |&flag: &i64| if flag == 0 { Mode::Puzzle } else { Mode::Siege };
        Self { mode: setup.options.get(SIEGE).map(mode) }
    }

    /// Replaces those that `setup` has.
    pub fn store(self, setup: &mut Setup) {
        setup.clear_game_options();
        setup.options.extend(self.mode.map(|it| (SIEGE.to_owned(), (it == Mode::Siege).into())));
    }
}
