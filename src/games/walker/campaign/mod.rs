//! Which battle comes next, and what is saved between them.

mod progress;

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

pub use self::progress::{Progress, Record, WINS_FOR_SECOND};
use super::GAME;
use super::rules::Walker;
use super::rules::announcements::Aim;
use super::rules::components::{Allowance, Phase, Purse, Stats, Team, Turn, Unit};
use super::rules::level::{Level, Scenery};
use super::rules::options::Options;
use super::rules::upgrades::Upgrade;
use crate::games::{
    Campaign, Change, Completion, Finished, Levels, Party, SaveFormat, SaveV1, Slot,
};
use crate::sim::{Dice, Difficulty, Pad, Player, Seat, Setup, Sim, World, plain_text};

/// The built-in file has the first campaign, the versus maps and the second campaign.
pub const FIRST: Range<u32> = 0..12;
pub const MAPS: Range<u32> = 12..16;
pub const SECOND: Range<u32> = 16..28;
pub const FORMAT: SaveFormat = SaveFormat { read_v1, ..SaveFormat::of::<Progress>(Some("walker")) };

/// For [`Campaign::prefer`].
#[derive(Clone, Copy)]
pub enum Preference {
    Strength(Difficulty),
    Upgrade(Upgrade, bool),
}

fn skipping_maps(level: u32) -> u32 {
    if MAPS.contains(&level) { SECOND.start } else { level }
}

/// Each three levels of a campaign share one. Levels 0 to 15 do not name theirs, as saves know
/// those levels by their text.
pub fn built_in_scenery(level: u32) -> Scenery {
    use Scenery::*;
    match level {
        _ if MAPS.contains(&level) => [Meadow, Desert, Autumn, Snow][(level - MAPS.start) as usize],
        _ if FIRST.contains(&level) => [Meadow, Autumn, Desert, Snow][level as usize / 3],
        _ => [Shore, Marsh, Cave, Volcano][(level - SECOND.start) as usize / 3 % 4],
    }
}

impl Progress {
    fn battle(&self, level: u32, person: Player, seed: u64) -> Setup {
        let players = vec![person, Player::cpu(self.strength)];
        let setup = GAME.built_in_levels().setup(level.min(SECOND.end - 1), players, seed);
        let mut setup = setup.expect("the campaign has this level");
        let usual = Options { is_campaign: true, ..Options::default() };
        let options = match FIRST.contains(&level) {
            true => Options { coins: self.coins, ..usual },
            false => Options { upgrades: self.upgrades(), ..usual },
        };
        options.store(&mut setup);
        setup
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

/// `None` for a level that cannot be played with these options.
fn is_versus(setup: &Setup) -> Option<bool> {
    Walker::new(setup).ok().map(|rules| rules.level.versus)
}

fn blue_purse(world: &World) -> u16 {
    world.find(|purse: &Purse| purse.team == Team::Blue).map_or(0, |purse| purse.coins)
}

fn next_seed(setup: &Setup) -> u64 {
    Dice::new(setup.seed).seed()
}

impl Campaign for Progress {
    fn first(&self, levels: &Levels, party: Party) -> Setup {
        let wants_map = party.mode.is_some_and(|mode| MAPS.contains(&mode.first_level));
        if let ([person @ Player { cpu: None, .. }], false) = (&party.players[..], wants_map) {
            return self.battle(self.next_level(), person.clone(), party.seed);
        }
        levels.setup_for(MAPS.start, party).expect("there is a versus map")
    }

    /// With a new seed, so the items are scattered differently.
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
            return self.level(now, levels, skipping_maps(after));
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
            let coins = blue_purse(end.world());
            Options { is_campaign: false, coins, ..Options::of(now) }.store(&mut next);
        }
        Some(next)
    }

    fn level(&self, now: &Setup, _: &Levels, index: u32) -> Option<Setup> {
        let is_open = is_campaign(now) && self.is_open(index);
        is_open.then(|| self.battle(index, now.players[0].clone(), next_seed(now)))
    }

    /// Outside the campaign, the same level with other seats or in another mode is another game.
    fn slot(&self, setup: &Setup) -> Option<Slot> {
        if is_campaign(setup) {
            return Some(Slot { key: slot_key(setup.level_index), is_solo: true });
        }
        let cpus: Vec<_> = setup.players.iter().map(|player| player.cpu).collect();
        let seats =
            cpus.iter().map(|cpu| cpu.map_or("/person".to_owned(), |it| format!("/{it:?}")));
        let Options { is_real_time, is_drafted, .. } = Options::of(setup);
        let mut key = format!("{:016x}", xxh3_64(setup.level.as_bytes()));
        key.extend(seats);
        key.extend(
            is_real_time.then_some("/realtime").into_iter().chain(is_drafted.then_some("/draft")),
        );
        Some(Slot { key, is_solo: matches!(cpus[..], [None, Some(_)]) && !is_versus(setup)? })
    }

    /// Red's opening announcements alone do not count as play.
    fn is_under_way(&self, world: &World) -> bool {
        let (turn, mut units) = (Turn::of(world), world.ecs.query::<(&Unit, &Stats, &Allowance)>());
        let is_opening = world.count::<Aim>() > 0
            && (turn.round, turn.phase) == (1, Phase::Battle)
            && units.iter().all(|(unit, stats, left)| {
                unit.team == Team::Red || *left == Allowance::full(stats)
            });
        turn.orders > 0 && !is_opening
    }

    fn reward(&self, Finished { setup, sim, people, is_online }: Finished) -> Option<Change> {
        let is_won = people == [Seat::First] && sim.standing().winner == Some(Seat::First);
        let (level, brought) = (setup.level_index, Options::of(setup).coins);
        let record = Record {
            medals: Walker::new(setup).ok()?.board(sim.world()).medals(),
            coins: blue_purse(sim.world()),
            strength: setup.players.iter().find_map(|player| player.cpu),
        };
        let win = move |it: &mut dyn Campaign| it.get_mut::<Self>().win(level, brought, record);
        (is_campaign(setup) && is_won && !is_online).then(|| Arc::new(win) as Change)
    }

    fn prefer(&mut self, option: &dyn Any) {
        match option.downcast_ref() {
            Some(&Preference::Strength(strength)) => self.strength = strength,
            Some(&Preference::Upgrade(upgrade, is_wanted)) => self.set_upgrade(upgrade, is_wanted),
            None => {}
        }
    }

    fn merge(&mut self, theirs: &dyn Campaign) {
        self.merge_from(theirs.get());
    }

    fn wins(&self) -> u32 {
        Progress::wins(self)
    }

    fn completion(&self) -> Option<Completion> {
        let medals = |level| self.is_won(level).then(|| self.record(level).medal_count().into());
        Completion::of("medal", &mut FIRST.chain(SECOND).map(medals))
    }

    fn are_rivals(&self, _: &Setup, one: Seat, other: Seat) -> bool {
        Team::of(one) != Team::of(other)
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
