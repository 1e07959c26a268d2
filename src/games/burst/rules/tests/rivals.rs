//! What version 2 adds between rivals: the recovery after a throw, and the tally.

use super::*;

impl Table {
    fn tally(&self) -> Tally {
        Tally::of(self.sim.world()).unwrap()
    }

    fn clear_with(&mut self, scores: &[u32]) {
        let world = self.sim.world_mut();
        world.despawn_where::<Cube>(|_| true);
        world
            .in_order::<&mut Thrower>()
            .into_iter()
            .zip(scores)
            .for_each(|((_, it), &score)| it.score = score);
        self.run(1);
    }
}

#[test]
fn only_rivals_under_version_2_wait_for_their_next_ball() {
    for (seats, rules_version, balls) in [(1, 2, 5), (2, 1, 5), (2, 2, 1)] {
        let mut table = Table::of(&Setup { rules_version, ..setup(seats) });
        (0..5).for_each(|_| table.throw(2));
        assert_eq!(table.all::<Ball>().len(), balls, "{seats} seats, version {rules_version}");
    }
}

/// How many of 40 arenas the Normal CPU takes from someone who clicks for `press` ticks at a time,
/// with no look at the cubes.
fn arenas_lost_by_a_masher(rules_version: u16, press: u32, sweeps: bool) -> usize {
    let is_lost = |&seed: &u64| {
        let (setup, cpu) = (Setup { seed, rules_version, ..setup(2) }, seed as usize % 2);
        let mut bot = (GAME.rules.bot)(&setup, Seat::ALL[cpu], Difficulty::Normal).unwrap();
        let (mut table, mut rng) = (Table::of(&setup), fastrand::Rng::with_seed(seed));
        while table.sim.world().count::<Cube>() > 0 {
            let (tick, masher) = (table.sim.world().tick(), &mut table.pads[1 - cpu]);
            masher.hold(if tick % (press + 3) < press { THROW_BUTTON } else { 0 });
            if sweeps && tick % 20 == 0 {
                masher.aim([rng.i16(-AXIS_LIMIT / 2..AXIS_LIMIT / 2), rng.i16(0..AXIS_LIMIT / 2)]);
            }
            bot.play(table.sim.world(), &mut table.pads[cpu]);
            table.run(1);
        }
        table.scores()[cpu] > table.scores()[1 - cpu]
    };
    (0..40).filter(is_lost).count()
}

#[test]
fn a_blind_masher_loses_nine_arenas_in_ten_to_the_normal_cpu() {
    assert!(arenas_lost_by_a_masher(1, 3, true) < 10, "under version 1 this masher wins");
    for (press, sweeps) in [(1, true), (3, true), (6, true), (12, true), (3, false)] {
        let lost = arenas_lost_by_a_masher(VERSION, press, sweeps);
        println!("pressing for {press} ticks, sweeping {sweeps}: lost {lost} of 40");
        assert!(lost >= 36);
    }
}

#[test]
fn the_most_points_take_an_arena_a_tie_takes_none_and_play_goes_on() {
    let mut table = Table::new(4);
    for (scores, taken) in [
        ([100, 900, 0, 300], [0, 1, 0, 0]),
        ([500, 0, 500, 0], [0, 1, 0, 0]),
        ([0, 0, 0, 1], [0, 1, 0, 1]),
    ] {
        table.clear_with(&scores);
        table.run(600);
        assert_eq!((table.tally().taken, table.sim.is_finished()), (taken, false));
        table.send(2, Command::Reset);
    }
}

#[test]
fn a_match_of_three_arenas_builds_each_by_itself_and_goes_to_whoever_took_most() {
    let mut setup = setup(3);
    Options { arenas: Some(3) }.store(&mut setup);
    let mut table = Table::of(&setup);
    for scores in [[0, 0, 100], [2500, 0, 0], [0, 0, 100]] {
        assert!(table.sim.world().count::<Cube>() == 25 && !table.sim.is_finished());
        table.clear_with(&scores);
        table.run(tally::PAUSE_TICKS.into());
    }
    assert_eq!((table.sim.is_finished(), table.sim.standing().winner), (true, Some(Seat::ALL[2])));
}
