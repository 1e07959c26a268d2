//! Which battle comes next, and what is saved between them.

use serde::{Deserialize, Serialize};

use super::GAME;
use super::rules::CARRIED_COINS;
use super::rules::level::Level;
use crate::games::{Levels, Opening, Party};
use crate::platform::{Document, Store};
use crate::sim::replay::Replay;
use crate::sim::{Dice, Difficulty, Player, Setup, plain_text};

/// The built-in file has this many campaign levels, and then the versus maps.
pub const LEVELS: u32 = 12;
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
        return match campaign.battle.take().filter(|battle| battle.setup().game == GAME.key) {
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
