//! How the CPU plays. `scripts/test --slow` runs the test of the maps' balance.

use std::collections::BTreeSet;

use super::*;
use crate::games::walker::campaign::LEVELS;
use crate::sim::Difficulty::{self, Easy, Hard, Normal};

/// Shares of fewer matches than this are mostly luck.
const ENOUGH_MATCHES: u64 = 200;

fn play(setup: &Setup, strengths: [Difficulty; 2]) -> Battle {
    let mut battle = Battle::start(setup);
    let mut bots =
        Seat::ALL.map(|seat| (GAME.rules.bot)(setup, seat, strengths[seat.index()]).unwrap());
    while !battle.sim.is_finished() {
        assert!(battle.sim.world().tick() < 500_000, "the match does not end");
        for (bot, pad) in bots.iter_mut().zip(&mut battle.pads) {
            bot.play(battle.sim.world(), pad);
        }
        battle.tick();
    }
    assert_eq!(battle.refusal(), None);
    battle
}

#[test]
fn the_hard_cpu_uses_every_ability_items_and_the_shop() {
    let mut seen = BTreeSet::new();
    for (level, seed) in
        [2, 6, 10, 14].into_iter().flat_map(|level| (0..3).map(move |it| (level, it)))
    {
        for event in play(&built_in(level, seed), [Hard; 2]).events {
            let name = match event {
                Event::Launched { deed, .. } => format!("{:?}", deed.effect),
                other => format!("{other:?}"),
            };
            seen.extend(name.split(' ').next().map(str::to_owned));
        }
    }
    for expected in ["Damage", "Heal", "Break", "Push", "Create", "PickedUp", "Bought"] {
        assert!(seen.contains(expected), "no {expected} in {seen:?}");
    }
}

#[test]
fn each_strength_beats_the_one_below() {
    for (strong, weak, percent) in [(Hard, Easy, 90), (Hard, Normal, 60), (Normal, Easy, 60)] {
        let count = 24;
        let is_won = |&seed: &u64| {
            let seat = Seat::ALL[seed as usize / 4 % 2];
            let strengths = Seat::ALL.map(|other| if other == seat { strong } else { weak });
            let battle = play(&built_in(LEVELS + seed as u32 % 4, seed), strengths);
            battle.sim.standing().winner == Some(seat)
        };
        let wins = (0..count).filter(is_won).count() as u64;
        println!("{strong:?} beats {weak:?} in {wins} of {count}");
        assert!(wins * 100 >= count * percent);
    }
}

/// Blue's wins, red's wins and the draws of two hard CPUs.
fn results(level: u32, count: u64) -> [u64; 3] {
    let winner = |seed| play(&built_in(level, seed), [Hard; 2]).sim.standing().winner;
    let winners: Vec<_> = (0..count).map(winner).collect();
    [Some(Seat::First), Some(Seat::Second), None]
        .map(|wanted| winners.iter().filter(|&&winner| winner == wanted).count() as u64)
}

#[test]
fn matches_on_every_versus_map_end_and_can_be_won() {
    for (level, map) in (LEVELS..).zip(GAME.modes) {
        assert!(results(level, 4)[2] < 4, "nobody ever wins on {}", map.name);
    }
}

#[test]
#[ignore = "slow: scripts/test --slow runs it"]
fn neither_side_is_favoured_on_a_versus_map() {
    for (level, name) in (LEVELS..).zip(GAME.modes.iter().map(|map| map.name)) {
        let [blue, red, draws] = results(level, ENOUGH_MATCHES);
        println!("{name}: blue {blue}, red {red}, draws {draws}");
        assert!(draws * 100 < ENOUGH_MATCHES * 15, "{name} has too many draws");
        assert!((40..=60).contains(&(blue * 100 / (blue + red))), "{name} is unfair");
    }
}
