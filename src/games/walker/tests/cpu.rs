//! How the CPU plays. The maps' balance is tested in tests/cli/walker.rs.

use std::collections::BTreeSet;

use super::*;
use crate::games::walker::campaign::LEVELS;
use crate::sim::Difficulty::{self, Easy, Hard, Normal};

fn play(setup: &Setup, strengths: [Difficulty; 2]) -> Battle {
    let mut battle = Battle::start(setup);
    let mut bots =
        Seat::PAIR.map(|seat| (GAME.rules.bot)(setup, seat, strengths[seat.index()]).unwrap());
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
            let seat = Seat::PAIR[seed as usize / 4 % 2];
            let strengths = Seat::PAIR.map(|other| if other == seat { strong } else { weak });
            let battle = play(&built_in(LEVELS + seed as u32 % 4, seed), strengths);
            battle.sim.standing().winner == Some(seat)
        };
        let wins = (0..count).filter(is_won).count() as u64;
        println!("{strong:?} beats {weak:?} in {wins} of {count}");
        assert!(wins * 100 >= count * percent);
    }
}

#[test]
fn matches_on_every_versus_map_end_and_can_be_won() {
    for (level, map) in (LEVELS..).zip(GAME.modes) {
        let is_won = |seed| play(&built_in(level, seed), [Hard; 2]).sim.standing().winner.is_some();
        assert!((0..4).any(is_won), "nobody ever wins on {}", map.name);
    }
}
