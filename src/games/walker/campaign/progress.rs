//! What a player has won and bought in the two campaigns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FIRST, SECOND};
use crate::games::walker::rules::goals::MAX_GOALS;
use crate::games::walker::rules::level::MAX_COINS;
use crate::games::walker::rules::upgrades::{Upgrade, Upgrades};
use crate::sim::Difficulty;

/// How many of the first campaign's levels open the second.
pub const WINS_FOR_SECOND: u32 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// How many of the first campaign's levels have been won, which is also the furthest that is open.
    pub won: u32,
    /// The level after the last win.
    level: u32,
    /// The first campaign's purse.
    pub coins: u16,
    /// Of the CPU in each new battle.
    pub strength: Difficulty,
    /// By level number.
    records: BTreeMap<u32, Record>,
    upgrades: Upgrades,
}

/// The best of all the wins on one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub medals: [bool; MAX_GOALS],
    /// What was left in the purse.
    pub coins: u16,
    /// The strongest CPU that was beaten. `None` for a win that came without a record.
    pub strength: Option<Difficulty>,
}

impl Record {
    fn improve(&mut self, other: Self) {
        self.medals = std::array::from_fn(|goal| self.medals[goal] || other.medals[goal]);
        self.coins = self.coins.max(other.coins);
        self.strength = self.strength.into_iter().chain(other.strength).max_by_key(|&it| it as u8);
    }

    pub fn medal_count(&self) -> u16 {
        self.medals.into_iter().map(u16::from).sum()
    }
}

impl Progress {
    pub fn record(&self, level: u32) -> Record {
        let mut record = self.records.get(&level).copied().unwrap_or_default();
        record.medals[0] |= FIRST.contains(&level) && level < self.won;
        record
    }

    pub fn is_won(&self, level: u32) -> bool {
        self.record(level).medals[0]
    }

    pub fn is_open(&self, level: u32) -> bool {
        match level {
            _ if FIRST.contains(&level) => level <= self.won,
            _ if level == SECOND.start => self.won >= WINS_FOR_SECOND,
            _ => SECOND.contains(&level) && self.is_won(level - 1),
        }
    }

    pub fn wins(&self) -> u32 {
        self.won.saturating_add(SECOND.filter(|&level| self.is_won(level)).count() as u32)
    }

    /// The furthest level of the campaign that was last won in, or else of the other. With all won,
    /// it goes round.
    pub fn next_level(&self) -> u32 {
        let ahead =
            [FIRST, SECOND].map(|mut it| it.find(|&it| self.is_open(it) && !self.is_won(it)));
        let last = usize::from(self.level > SECOND.start);
        let round = Some(super::skipping_maps(self.level)).filter(|&it| self.is_open(it));
        ahead[last].or(ahead[1 - last]).or(round).unwrap_or(0)
    }

    /// What the second campaign has earned: a coin for each medal, and each level's best purse. It
    /// never shrinks, so nothing that is done can make the campaign unwinnable.
    fn earnings(&self) -> u16 {
        let records = SECOND.map(|level| self.record(level));
        records.map(|record| record.medal_count() + record.coins.min(MAX_COINS)).sum()
    }

    pub fn upgrades(&self) -> Upgrades {
        if self.upgrades.cost() <= self.earnings() { self.upgrades } else { Upgrades::default() }
    }

    pub fn coins_for_upgrades(&self) -> u16 {
        self.earnings() - self.upgrades().cost()
    }

    /// Buys an upgrade if there are coins for it, or takes it back for its full price.
    pub(super) fn set_upgrade(&mut self, upgrade: Upgrade, is_wanted: bool) {
        let upgrades = self.upgrades().with(upgrade, is_wanted);
        if upgrades.cost() <= self.earnings() {
            self.upgrades = upgrades;
        }
    }

    /// In the first campaign, a level's first win settles what was found and spent in it. A later
    /// win can only add.
    pub(super) fn win(&mut self, level: u32, brought: u16, record: Record) {
        if FIRST.contains(&level) {
            let coins = match level < self.won {
                true => self.coins.max(record.coins),
                false => self.coins.saturating_add(record.coins).saturating_sub(brought),
            };
            (self.won, self.coins) = (self.won.max(level + 1), coins.min(MAX_COINS));
        }
        self.level = level.saturating_add(1);
        self.records.entry(level).or_default().improve(record);
    }

    pub(super) fn merge_from(&mut self, theirs: &Self) {
        if self.won == 0 && self.strength == Difficulty::default() {
            self.strength = theirs.strength;
        }
        if theirs.wins() > self.wins() {
            self.level = theirs.level;
        }
        if self.upgrades == Upgrades::default() {
            self.upgrades = theirs.upgrades;
        }
        (self.won, self.coins) = (self.won.max(theirs.won), self.coins.max(theirs.coins));
        for (&level, &record) in &theirs.records {
            self.records.entry(level).or_default().improve(record);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn won_with(coins: u16, medals: [bool; MAX_GOALS]) -> Record {
        Record { medals, coins, strength: Some(Difficulty::Easy) }
    }

    #[test]
    fn a_first_win_pays_for_what_was_bought_and_a_replay_never_takes_away() {
        let mut progress = Progress::default();
        for (level, brought, purse, coins) in
            [(0, 0, 5, 5), (0, 5, 2, 5), (0, 5, 6, 6), (1, 5, 2, 3), (1, 0, 0, 3)]
        {
            progress.win(level, brought, won_with(purse, [true; _]));
            assert_eq!(progress.coins, coins, "level {level} from {brought} to {purse}");
        }
    }

    #[test]
    fn the_sixth_win_opens_the_second_campaign_and_solo_follows_the_last_win() {
        let mut progress = Progress::default();
        let mut win = |level| {
            assert!(progress.is_open(level), "level {level}");
            progress.win(level, 0, won_with(0, [true, false, false]));
            (progress.is_open(16), progress.next_level())
        };
        assert_eq!([0, 1, 2, 3, 4].map(&mut win)[4], (false, 5));
        assert_eq!([5, 16, 2].map(&mut win), [(true, 6), (true, 17), (true, 6)]);
        assert_eq!((6..12).map(&mut win).last(), Some((true, 17)));
        assert_eq!((17..28).map(&mut win).last(), Some((true, 0)));
        assert_eq!([3, 11].map(&mut win), [(true, 4), (true, 16)]);
        assert!(![12, 15, 28].into_iter().any(|level| progress.is_open(level)));
    }

    #[test]
    fn medals_add_up_over_wins_and_pay_once_for_upgrades_that_can_be_taken_back() {
        let mut progress = Progress { won: 6, ..Progress::default() };
        for (coins, medals) in [(3, [true, true, false]), (1, [true, false, true]), (3, [true; 3])]
        {
            progress.win(16, 0, won_with(coins, medals));
        }
        assert_eq!((progress.record(16).medals, progress.coins_for_upgrades()), ([true; 3], 6));
        let mut set = |upgrade, is_wanted| {
            progress.set_upgrade(upgrade, is_wanted);
            (Vec::from_iter(progress.upgrades().owned()), progress.coins_for_upgrades())
        };
        assert_eq!(set(Upgrade::Helmet, true), (vec![Upgrade::Helmet], 1));
        assert_eq!(set(Upgrade::Boots, true), (vec![Upgrade::Helmet], 1));
        assert_eq!(set(Upgrade::Helmet, false), (vec![], 6));
        assert_eq!(set(Upgrade::Boots, true), (vec![Upgrade::Boots], 0));
    }

    #[test]
    fn a_merge_takes_the_further_campaign_the_fuller_purse_and_every_medal() {
        let progress = |won, coins, medals| {
            let records = [(16, won_with(0, medals))].into();
            Progress { won, coins, records, ..Progress::default() }
        };
        let pair = [progress(7, 1, [true, true, false]), progress(6, 4, [true, false, true])];
        for [mut ours, theirs] in [pair.clone(), [1, 0].map(|it| pair[it].clone())] {
            ours.merge_from(&theirs);
            assert_eq!((ours.won, ours.coins, ours.record(16).medals), (7, 4, [true; 3]));
        }
    }
}
