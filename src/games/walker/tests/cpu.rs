//! How the CPU plays. `WALKER_MATCHES=200` turns the last two tests into the full measurement.

use std::collections::BTreeSet;

use super::*;
use crate::games::walker::campaign::LEVELS;
use crate::sim::Difficulty::{self, Easy, Hard, Normal};

/// Shares of fewer matches than this are mostly luck.
const ENOUGH_MATCHES: u64 = 200;

fn matches_per_map() -> u64 {
    std::env::var("WALKER_MATCHES").map_or(4, |count| count.parse().expect("a number of matches"))
}

fn play(setup: &Setup, strengths: [Difficulty; 2]) -> Battle {
    let mut battle = Battle::start(setup);
    let mut bots = Seat::ALL.map(|seat| (GAME.bot)(setup, seat, strengths[seat.index()]).unwrap());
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
fn balance_each_strength_beats_the_one_below() {
    for (strong, weak, percent) in [(Hard, Easy, 90), (Hard, Normal, 60), (Normal, Easy, 60)] {
        let count = matches_per_map().max(24);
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

#[test]
fn balance_every_match_on_a_versus_map_ends_and_neither_side_is_favoured() {
    let count = matches_per_map();
    for (level, name) in (LEVELS..).zip(GAME.modes) {
        let winner = |seed| play(&built_in(level, seed), [Hard; 2]).sim.standing().winner;
        let winners: Vec<_> = (0..count).map(winner).collect();
        let [blue, red, draws] = [Some(Seat::First), Some(Seat::Second), None]
            .map(|wanted| winners.iter().filter(|&&winner| winner == wanted).count() as u64);
        println!("{name}: blue {blue}, red {red}, draws {draws}");
        assert!(draws < count, "nobody ever wins on {name}");
        if count >= ENOUGH_MATCHES {
            assert!(draws * 100 < count * 15, "{name} has too many draws");
            assert!((40..=60).contains(&(blue * 100 / (blue + red))), "{name} is unfair");
        }
    }
}
