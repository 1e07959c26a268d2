//! A battle's options, and the one place that knows how a setup stores them.

use super::level::MAX_COINS;
use crate::sim::Setup;

const CAMPAIGN: &str = "campaign";
const COINS: &str = "coins";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// It is a battle of the player's saved campaign.
    pub is_campaign: bool,
    /// What blue brings from earlier levels.
    pub coins: u16,
}

impl Options {
    pub fn of(setup: &Setup) -> Self {
        let coins = setup.options.get(COINS).map_or(0, |&it| it.clamp(0, MAX_COINS.into()));
        Self { is_campaign: setup.options.contains_key(CAMPAIGN), coins: coins as u16 }
    }

    /// Replaces those that `setup` has.
    pub fn store(self, setup: &mut Setup) {
        setup.clear_game_options();
        setup.options.extend(self.is_campaign.then(|| (CAMPAIGN.to_owned(), 1)));
        setup.options.insert(COINS.to_owned(), self.coins.into());
    }
}
