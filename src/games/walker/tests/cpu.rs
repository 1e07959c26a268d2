//! How the CPU plays. The maps' balance is tested in tests/cli/walker.rs.

use std::collections::BTreeSet;

use super::*;
use crate::games::walker::campaign::{MAPS, SECOND};
use crate::sim::Difficulty::{Easy, Hard, Normal};

fn play(setup: &Setup, strengths: [Difficulty; 2]) -> Battle {
    let battle = Battle::between_cpus(setup, &strengths);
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
            let battle = play(&built_in(MAPS.start + seed as u32 % 4, seed), strengths);
            battle.sim.standing().winner == Some(seat)
        };
        let wins = (0..count).filter(is_won).count() as u64;
        println!("{strong:?} beats {weak:?} in {wins} of {count}");
        assert!(wins * 100 >= count * percent);
    }
}

#[test]
fn matches_on_every_versus_map_end_and_can_be_won() {
    for level in MAPS {
        let is_won = |seed| play(&built_in(level, seed), [Hard; 2]).sim.standing().winner.is_some();
        assert!((0..4).any(is_won), "nobody ever wins on level {level}");
    }
}

#[test]
fn in_real_time_each_strength_beats_the_one_below() {
    for strengths in [[Hard, Normal], [Normal, Easy]] {
        let is_won = |&level: &u32| {
            let setup = in_real_time(built_in(level, 1));
            play(&setup, strengths).sim.standing().winner == Some(Seat::First)
        };
        assert!(MAPS.filter(is_won).count() >= 3, "{strengths:?}");
    }
}

/// Easy goes for the goal, but takes no notice of what is announced.
#[test]
fn from_the_second_campaigns_third_level_easy_wins_under_a_fifth_of_its_tries() {
    let tries: u64 = std::env::var("TRIES").map_or(10, |count| count.parse().unwrap());
    for level in SECOND.skip(2) {
        let wins = [Easy, Normal, Hard].map(|red| {
            let winner = |seed| play(&built_in(level, seed), [Easy, red]).sim.standing().winner;
            (0..tries).filter(|&seed| winner(seed) == Some(Seat::First)).count() as u64
        });
        println!("level {level}: Easy wins {wins:?} of {tries} against each strength");
        assert!(5 * wins.iter().sum::<u64>() < 3 * tries, "level {level}: {wins:?}");
    }
}

#[test]
fn the_cpu_plays_goals_in_a_level_where_nobody_announces() {
    let raider = with(unit("RIZARD_ROGUE", 3, -3), "maxHP", 900);
    let level = |goal| {
        let (blue, red) = ([unit("BOARBARIAN", -3, -3)], [raider.clone()]);
        setup_of(
            &json!({ "cubeSize": 7, "blueTeam": blue, "redTeam": red, "merchant": at(2, 2), "goal": goal }),
        )
    };
    let flag = json!({ "type": "reach", "face": "-Z", "u": -3, "v": 3, "rounds": 2 });
    assert_eq!(play(&level(flag), [Easy; 2]).sim.standing().winner, Some(Seat::First));
    let raided = play(&level(json!({ "type": "protect", "rounds": 5 })), [Easy; 2]);
    assert_eq!((raided.sim.standing().winner, raided.board().ward()), (Some(Seat::Second), None));
}
