//! What a handicap does in each game, checked by playing.

use crate::games::{self, find};
use crate::sim::{Difficulty, Events, Handicap, Pad, Player, Seat, Setup, Sim};

/// Two equal CPUs play for `ticks`.
fn play(game: &str, level: u32, handicaps: [i64; 2], ticks: u32) -> Sim {
    let game = find(game).unwrap();
    let mut setup: Setup =
        game.built_in_levels().setup(level, vec![Player::default(); 2], 3).unwrap();
    setup.options.extend(Handicap::OPTIONS.map(str::to_owned).into_iter().zip(handicaps));
    let mut sim = games::start(&setup).unwrap();
    let mut seats = Seat::PAIR
        .map(|seat| ((game.rules.bot)(&setup, seat, Difficulty::Hard).unwrap(), Pad::new(seat)));
    for _ in 0..ticks {
        seats.iter_mut().for_each(|(bot, pad)| bot.play(sim.world(), pad));
        let inputs = Pad::next_inputs(seats.iter_mut().map(|(_, pad)| pad), sim.world());
        sim.step(&inputs, &mut Events::default());
    }
    sim
}

#[test]
fn burst_adds_to_the_points_and_walker_to_the_health_as_they_say() {
    for (game, level, ticks, what) in [("burst", 0, 600, "points"), ("walker", 12, 0, "health")] {
        let even = play(game, level, [0, 0], ticks).standing().scores;
        assert!(even[1] > 0);
        for (step, bonus) in [(1, 25), (2, 50), (3, 100), (i64::MAX, 100)] {
            let helped = play(game, level, [-7, step], ticks).standing().scores;
            // Each unit's health is rounded down.
            let shortfall = even[1] * (100 + bonus) / 100 - helped[1];
            assert!(helped[0] == even[0] && (0..3).contains(&shortfall), "{even:?}, {helped:?}");
            let words = Handicap::from(step).pick(find(game).unwrap().rules.handicaps);
            assert_eq!(words.unwrap(), format!("+{bonus}% {what}"));
        }
    }
}

#[test]
fn cake_holds_the_rival_back_for_the_difference_in_head_starts() {
    for (handicaps, seconds) in [([1, 0], 5), ([2, 0], 10), ([3, 1], 15)] {
        let has_scored = |ticks| {
            let scores = play("cake", 60, handicaps, ticks).standing().scores;
            [scores[0] > 0, scores[1] > 0]
        };
        assert_eq!(has_scored(seconds * 60), [true, false]);
        assert_eq!(has_scored(seconds * 60 + 280), [true, true]);
    }
}
