//! Which battle comes next, and what is saved between them.

use serde::{Deserialize, Serialize};

use super::GAME;
use super::rules::CARRIED_COINS;
use super::rules::level::Level;
use crate::games::saves::{self, Keep, Merge, Portable};
use crate::games::{self, Levels, Opening, Party};
use crate::platform::{Document, Store};
use crate::sim::replay::Replay;
use crate::sim::{Dice, Difficulty, Player, Setup, plain_text};

/// The built-in file has this many campaign levels, and then the versus maps.
pub const LEVELS: u32 = 12;
pub const SAVES: &[Portable] = &[Portable::of::<Campaign>()];
/// The setup's option that marks a battle of the saved campaign.
const IS_SAVED: &str = "campaign";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Campaign {
    /// The level that Solo starts, and how many have been won.
    pub level: u32,
    pub won: u32,
    pub coins: u16,
    pub strength: Difficulty,
    battle: Option<Replay>,
}

impl Document for Campaign {
    const NAME: &str = "walker";
    const VERSION: u32 = 1;
}

impl Merge for Campaign {
    /// The side that has won more says where the campaign goes on.
    fn merge(&mut self, theirs: Self, keep: Keep) -> bool {
        if self.won == 0 && self.battle.is_none() {
            self.strength = theirs.strength;
        }
        if theirs.won > self.won {
            (self.level, self.coins) = (theirs.level, theirs.coins.max(self.coins));
        } else if theirs.won == self.won {
            self.coins = self.coins.max(theirs.coins);
        }
        let is_behind = theirs.won < self.won && keep == Keep::Ours;
        self.won = self.won.max(theirs.won);
        if is_behind && self.battle.is_none() {
            return theirs.battle.is_some();
        }
        saves::merge_unfinished(&mut self.battle, theirs.battle, keep)
    }
}

impl Campaign {
    pub fn setup(&self, level: u32, person: Player, seed: u64) -> Setup {
        let players = vec![person, Player::cpu(self.strength)];
        let setup = GAME.built_in_levels().setup(level.min(LEVELS - 1), players, seed);
        let options = [(IS_SAVED.to_owned(), 1), (CARRIED_COINS.to_owned(), self.coins.into())];
        Setup { options: options.into(), ..setup.expect("the campaign has this level") }
    }

    pub fn keep_battle(&mut self, battle: &Replay) {
        (self.level, self.battle) = (battle.setup().level_index, Some(battle.clone()));
    }

    /// `winnings` is the purse, if the battle was won. A loss costs nothing.
    pub fn close_battle(&mut self, level: u32, winnings: Option<u16>) {
        self.battle = None;
        if let Some(coins) = winnings {
            let next = level.saturating_add(1);
            (self.level, self.won, self.coins) = (next % LEVELS, self.won.max(next), coins);
        }
    }
}

pub fn is_saved(setup: &Setup) -> bool {
    setup.options.contains_key(IS_SAVED) && !setup.is_practice()
}

pub fn opening(store: &mut Store, Party { mut players, mode, seed }: Party) -> Opening {
    if let [person @ Player { cpu: None, .. }] = &players[..] {
        let mut campaign: Campaign = store.load();
        let is_playable = |setup: &Setup| setup.game == GAME.key && games::start(setup).is_ok();
        return match campaign.battle.take().filter(|battle| is_playable(battle.setup())) {
            Some(battle) => Opening::Resume(battle),
            None => Opening::New(campaign.setup(campaign.level, person.clone(), seed)),
        };
    }
    players.resize(2, players.first().cloned().unwrap_or_default());
    let map = LEVELS + (mode % GAME.modes.len()) as u32;
    Opening::New(GAME.built_in_levels().setup(map, players, seed).expect("each mode has a map"))
}

/// The same battle, with other scattered items.
pub fn again(setup: &Setup) -> Setup {
    Setup { seed: Dice::new(setup.seed).seed(), ..setup.clone() }
}

/// The next level of the same kind. Versus maps go round, and a campaign takes blue's coins along
/// and has an end.
pub fn next(levels: &Levels, setup: &Setup, coins: u16) -> Option<Setup> {
    let is_versus = |setup: &Setup| Level::parse(&setup.level).ok().map(|level| level.versus);
    let (versus, after) = (is_versus(setup)?, setup.level_index.saturating_add(1));
    let wrapped = if versus { after.min(levels.count()) } else { 0 };
    let mut later = (after..levels.count())
        .chain(0..wrapped)
        .filter_map(|index| levels.setup(index, setup.players.clone(), again(setup).seed).ok());
    let mut next = later.find(|other| is_versus(other) == Some(versus))?;
    next.options = setup.options.clone();
    if !versus {
        next.options.insert(CARRIED_COINS.to_owned(), coins.into());
    }
    Some(next)
}

/// Safe to show, whoever wrote the level.
pub fn title(level: &Level, index: u32) -> String {
    let name = plain_text(&level.name, 40);
    if name.is_empty() { format!("Level {index}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Events, Inputs};

    #[test]
    fn stored_samples_open() {
        crate::platform::open_samples::<Campaign>();
    }

    /// With so many levels won, and a battle of this seed and length under way.
    fn campaign(won: u32, battle: Option<(u64, u32)>) -> Campaign {
        let mut campaign = Campaign { level: won, won, coins: won as u16, ..Campaign::default() };
        if let Some((seed, ticks)) = battle {
            let mut replay = Replay::new(campaign.setup(won, Player::default(), seed));
            let mut sim = games::start(replay.setup()).unwrap();
            (0..ticks)
                .for_each(|_| replay.play(Inputs::default(), &mut sim, &mut Events::default()));
            campaign.keep_battle(&replay);
        }
        campaign
    }

    #[test]
    fn a_merge_takes_the_further_campaign_and_drops_no_battle_unasked() {
        let (short, long, other) = (Some((1, 310)), Some((1, 650)), Some((2, 700)));
        for (ours, theirs, keep, merged, is_left_out) in [
            ((0, None), (3, short), Keep::Ours, (3, short), false),
            ((3, short), (3, long), Keep::Ours, (3, long), false),
            ((3, long), (3, short), Keep::Theirs, (3, long), false),
            ((3, short), (3, other), Keep::Ours, (3, short), true),
            ((3, short), (3, other), Keep::Theirs, (3, other), false),
            ((5, None), (3, short), Keep::Ours, (5, None), true),
            ((2, short), (6, None), Keep::Ours, (6, short), false),
        ] {
            let mut saved = campaign(ours.0, ours.1);
            assert_eq!(saved.merge(campaign(theirs.0, theirs.1), keep), is_left_out);
            let battle = saved.battle.map(|battle| (battle.setup().seed, battle.ticks()));
            assert_eq!((saved.won, battle), merged, "{ours:?} and {theirs:?}");
            assert_eq!((saved.level, u32::from(saved.coins)), (merged.0, merged.0));
        }
    }
}
