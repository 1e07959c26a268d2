//! Which battle comes next, and what is saved between them.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::GAME;
use super::rules::components::{Purse, Team, Turn};
use super::rules::level::{Level, MAX_COINS};
use super::rules::options::Options;
use crate::games::{Campaign, Change, Finished, Levels, Party, SaveFormat, SaveV1, Slot};
use crate::sim::{Dice, Difficulty, Pad, Player, Seat, Setup, Sim, World, plain_text};

/// The built-in file has this many campaign levels, and then the versus maps.
pub const LEVELS: u32 = 12;
pub const FORMAT: SaveFormat = SaveFormat { read_v1, ..SaveFormat::of::<Progress>(Some("walker")) };

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// How many levels have been won, which is also the furthest that is open.
    pub won: u32,
    /// The level after the last win. It says where to go on once all have been won.
    level: u32,
    pub coins: u16,
    /// Of the CPU in each new battle.
    pub strength: Difficulty,
}

impl Progress {
    fn battle(&self, level: u32, person: Player, seed: u64) -> Setup {
        let players = vec![person, Player::cpu(self.strength)];
        let setup = GAME.built_in_levels().setup(level.min(LEVELS - 1), players, seed);
        let mut setup = setup.expect("the campaign has this level");
        Options { is_campaign: true, coins: self.coins }.store(&mut setup);
        setup
    }

    /// A level's first win settles what was found and spent in it. A later win can only add.
    fn win(&mut self, level: u32, brought: u16, purse: u16) {
        let coins = match level < self.won {
            true => self.coins.max(purse),
            false => self.coins.saturating_add(purse).saturating_sub(brought),
        };
        let next = level.min(LEVELS - 1) + 1;
        (self.level, self.won, self.coins) = (next, self.won.max(next), coins.min(MAX_COINS));
    }
}

/// Whether it is a battle of the saved campaign.
pub fn is_campaign(setup: &Setup) -> bool {
    Options::of(setup).is_campaign && !setup.is_practice()
}

/// The key of a campaign battle that is left unfinished.
pub fn slot_key(level: u32) -> String {
    level.to_string()
}

fn is_versus(setup: &Setup) -> Option<bool> {
    Level::parse(&setup.level).ok().map(|level| level.versus)
}

fn blue_purse(world: &World) -> u16 {
    world.find(|purse: &Purse| purse.team == Team::Blue).map_or(0, |purse| purse.coins)
}

fn next_seed(setup: &Setup) -> u64 {
    Dice::new(setup.seed).seed()
}

impl Campaign for Progress {
    fn first(&self, levels: &Levels, mut party: Party) -> Setup {
        if let [person @ Player { cpu: None, .. }] = &party.players[..] {
            let level = if self.won < LEVELS { self.won } else { self.level % LEVELS };
            return self.battle(level, person.clone(), party.seed);
        }
        if let [cpu] = &party.players[..] {
            party.players.push(cpu.clone());
        }
        levels.setup_for(LEVELS, party).expect("there is a versus map")
    }

    /// With other scattered items.
    fn again(&self, now: &Setup) -> Setup {
        match is_campaign(now) {
            true => self.battle(now.level_index, now.players[0].clone(), next_seed(now)),
            false => Setup { seed: next_seed(now), ..now.clone() },
        }
    }

    fn restart(&self, now: &Setup, _: &mut [Pad]) -> Option<Setup> {
        Some(Setup { seed: now.seed, ..self.again(now) })
    }

    /// The next level of the same kind. Versus maps go round. Other levels must be won, take blue's
    /// coins along, and have an end.
    fn next(&self, now: &Setup, levels: &Levels, end: &Sim) -> Option<Setup> {
        let (versus, after) = (is_versus(now)?, now.level_index.saturating_add(1));
        if !versus && end.standing().winner != Some(Team::Blue.seat()) {
            return None;
        }
        if is_campaign(now) {
            return self.level(now, levels, after);
        }
        let wrapped = if versus { after.min(levels.count()) } else { 0 };
        let mut later = (after..levels.count()).chain(0..wrapped).map(|index| {
            let level = levels.texts()[index as usize].clone();
            Setup {
                level,
                level_index: index,
                seed: next_seed(now),
                tick_limit: None,
                ..now.clone()
            }
        });
        let mut next = later.find(|other| is_versus(other) == Some(versus))?;
        if !versus {
            Options { is_campaign: false, coins: blue_purse(end.world()) }.store(&mut next);
        }
        Some(next)
    }

    fn level(&self, now: &Setup, _: &Levels, index: u32) -> Option<Setup> {
        let is_open = is_campaign(now) && index <= self.won && index < LEVELS;
        is_open.then(|| self.battle(index, now.players[0].clone(), next_seed(now)))
    }

    /// Outside the campaign, the same level with other seats is another game.
    fn slot(&self, setup: &Setup) -> Option<Slot> {
        if is_campaign(setup) {
            return Some(Slot { key: slot_key(setup.level_index), is_solo: true });
        }
        let cpus: Vec<_> = setup.players.iter().map(|player| player.cpu).collect();
        let seats =
            cpus.iter().map(|cpu| cpu.map_or("/person".to_owned(), |it| format!("/{it:?}")));
        let key = format!("{:016x}{}", xxh3_64(setup.level.as_bytes()), String::from_iter(seats));
        Some(Slot { key, is_solo: matches!(cpus[..], [None, Some(_)]) && !is_versus(setup)? })
    }

    fn is_under_way(&self, world: &World) -> bool {
        Turn::of(world).orders > 0
    }

    fn reward(&self, Finished { setup, sim, people, is_online }: Finished) -> Option<Change> {
        let is_won = people == [Seat::First] && sim.standing().winner == Some(Seat::First);
        let (level, brought) = (setup.level_index, Options::of(setup).coins);
        let purse = blue_purse(sim.world());
        let win = move |it: &mut dyn Campaign| it.get_mut::<Self>().win(level, brought, purse);
        (is_campaign(setup) && is_won && !is_online).then(|| Arc::new(win) as Change)
    }

    fn prefer(&mut self, option: &dyn Any) {
        self.strength = option.downcast_ref().copied().unwrap_or(self.strength);
    }

    fn merge(&mut self, theirs: &dyn Campaign) {
        let theirs: &Self = theirs.get();
        if self.won == 0 && self.strength == Difficulty::default() {
            self.strength = theirs.strength;
        }
        if theirs.won > self.won {
            (self.won, self.level) = (theirs.won, theirs.level);
        }
        self.coins = self.coins.max(theirs.coins);
    }

    fn wins(&self) -> u32 {
        self.won
    }
}

fn read_v1(json: Value) -> serde_json::Result<SaveV1> {
    let unfinished = Deserialize::deserialize(&json["battle"])?;
    let progress: Progress = serde_json::from_value(json)?;
    Ok(SaveV1 { campaigns: vec![(String::new(), Box::new(progress))], unfinished })
}

/// Safe to show, whoever wrote the level.
pub fn title(level: &Level, index: u32) -> String {
    let name = plain_text(&level.name, 40);
    if name.is_empty() { format!("Level {}", index.saturating_add(1)) } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_win_pays_for_what_was_bought_and_a_replay_never_takes_away() {
        let mut progress = Progress::default();
        for (level, brought, purse, coins) in
            [(0, 0, 5, 5), (0, 5, 2, 5), (0, 5, 6, 6), (1, 5, 2, 3), (1, 0, 0, 3)]
        {
            progress.win(level, brought, purse);
            assert_eq!(progress.coins, coins, "level {level} from {brought} to {purse}");
        }
    }

    #[test]
    fn a_merge_takes_the_further_campaign_and_the_fuller_purse() {
        let progress = |won, coins| Progress { won, coins, ..Progress::default() };
        for (mut ours, theirs) in
            [(progress(5, 1), progress(3, 4)), (progress(3, 4), progress(5, 1))]
        {
            ours.merge(&theirs);
            assert_eq!((ours.won, ours.coins), (5, 4));
        }
    }
}
