//! A battle's options, and the one place that knows how a setup stores them.

use super::level::MAX_COINS;
use super::upgrades::Upgrades;
use crate::sim::Setup;

const CAMPAIGN: &str = "campaign";
const COINS: &str = "coins";
const UPGRADES: &str = "upgrades";
const REAL_TIME: &str = "realtime";
const DRAFT: &str = "draft";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// It is a battle of the player's saved campaign.
    pub is_campaign: bool,
    /// What blue brings from earlier levels.
    pub coins: u16,
    pub upgrades: Upgrades,
    pub is_real_time: bool,
    pub is_drafted: bool,
}

impl Options {
    pub fn of(setup: &Setup) -> Self {
        let (number, has) = (
            |key| setup.options.get(key).copied().unwrap_or(0),
            |key| setup.options.contains_key(key),
        );
        Self {
            is_campaign: has(CAMPAIGN),
            coins: number(COINS).clamp(0, MAX_COINS.into()) as u16,
            upgrades: Upgrades(number(UPGRADES) as u8),
            is_real_time: has(REAL_TIME),
            is_drafted: has(DRAFT),
        }
    }

    /// Replaces those that `setup` has.
    pub fn store(self, setup: &mut Setup) {
        setup.clear_game_options();
        let values = [
            (CAMPAIGN, self.is_campaign.into()),
            (COINS, self.coins.into()),
            (UPGRADES, self.upgrades.0.into()),
            (REAL_TIME, self.is_real_time.into()),
            (DRAFT, self.is_drafted.into()),
        ];
        let given = values.into_iter().filter(|&(_, value)| value != 0);
        setup.options.extend(given.map(|(key, value)| (key.to_owned(), value)));
    }
}
