//! How puzzles and sieges are judged.

use super::*;
use crate::games::topple::rules::components::Ball;
use crate::games::topple::rules::level::{Level, Medal};
use crate::games::topple::rules::siege::{COUNTDOWN_TICKS, ROUND_TICKS};
use crate::physics::{Motion, real};
use crate::sim::{Handicap, Input};

const MISS: [f64; 3] = [9.0, 9.0, 0.0];

fn siege(seats: usize) -> Setup {
    setup_of(&json!({ "mode": "siege", "blocks": perch(0.0) }), seats)
}

impl Match {
    /// Where `seat`'s gem stands at the start of a round.
    fn gem_of(&self, seat: Seat) -> Vector {
        self.rules.field.castles[seat.index()].position + point([0.0, 2.5, 0.0])
    }

    fn await_ball(&mut self, seat: Seat) -> &mut Self {
        self.run_until(|it| {
            it.referee().phase == Phase::Throwing && it.thrower(seat).reload[0] == 0
        })
    }

    fn fell(&mut self, seat: Seat, rival: Seat) -> &mut Self {
        let stop = (0..3).find(|&stop| self.rules.field.rival(seat, stop) == Some(rival)).unwrap();
        let gem = self.await_ball(seat).send(seat, Command::Walk(stop)).gem_of(rival);
        self.throw_together(&[(seat, gem)], FULL_CHARGE_TICKS);
        self.run_until(|it| Block::gems(it.sim.world(), Some(rival)) == 0)
    }
}

#[test]
fn a_puzzle_is_lost_when_the_throws_are_spent_but_the_last_may_still_win_it() {
    for (last, winner) in [(MISS, None), ([0.0, 2.5, 0.0], Some(Seat::First))] {
        let mut game = Match::alone(json!({ "throws": 2, "blocks": perch(0.0) }));
        game.throw_at(MISS).rest().throw_at(last).throw_at([0.0, 2.5, 0.0]);
        assert_eq!((game.finish(), game.referee().throws), (winner, 2));
    }
}

#[test]
fn medals_go_by_throws_and_a_level_need_not_name_them() {
    let medals = |level: Value| {
        let level = Level::parse(&level.to_string()).unwrap();
        Vec::from_iter((1..=5).map(|throws| level.medal(throws)))
    };
    let [gold, silver, bronze] = [Medal::Gold, Medal::Silver, Medal::Bronze];
    let named = json!({ "gold": 2, "silver": 4, "blocks": perch(0.0) });
    assert_eq!(medals(named), [gold, gold, silver, silver, bronze]);
    assert_eq!(medals(json!({ "blocks": perch(0.0) })), [gold, silver, silver, bronze, bronze]);
}

#[test]
fn a_shared_puzzle_goes_by_turns_which_the_clock_and_an_absence_pass_on() {
    let mut setup = setup_of(&json!({ "blocks": perch(0.0) }), 3);
    setup.set_turn_clock(5);
    let mut game = Match::of(&setup);
    game.throw_together(&[(Seat::Second, point(MISS))], 10);
    assert_eq!((game.referee().throws, game.referee().turn), (0, 0));
    assert_eq!((game.throw_at(MISS).referee().throws, game.referee().turn), (1, 1));
    assert_eq!(game.run(298).referee().turn, 1);
    assert_eq!(game.run(1).referee().turn, 2);
    game.sim.step(&[Input::AWAY; _], &mut Events::default());
    assert_eq!((game.referee().throws, game.referee().turn), (1, 0));
}

#[test]
fn nobody_throws_before_the_countdown_ends_or_while_reloading() {
    let mut game = Match::of(&siege(2));
    assert_eq!(game.throw_at(MISS).referee().throws, 0);
    game.await_ball(Seat::First);
    assert_eq!(game.sim.world().tick(), u32::from(COUNTDOWN_TICKS));
    assert_eq!(game.throw_at(MISS).throw_at(MISS).referee().throws, 1);
    assert_eq!(game.await_ball(Seat::First).throw_at(MISS).referee().throws, 2);
}

#[test]
fn a_handicap_shortens_the_reload_as_it_says() {
    for (step, share) in [(1, 15), (2, 30), (3, 50)] {
        let mut setup = siege(2);
        setup.options.insert(Handicap::OPTIONS[1].to_owned(), step);
        let mut game = Match::of(&setup);
        game.await_ball(Seat::First).throw_together(&Seat::PAIR.map(|it| (it, point(MISS))), 1);
        let [usual, helped] = Seat::PAIR.map(|seat| game.thrower(seat).reload[1]);
        assert_eq!(helped, usual * (100 - share) / 100);
        let words = Handicap::from(step).pick(GAME.rules.handicaps).unwrap();
        assert_eq!(words, format!("{share}% less reloading"));
    }
}

#[test]
fn balls_block_balls() {
    let mut game = Match::of(&siege(2));
    let throws = [(Seat::First, Seat::Second), (Seat::Second, Seat::First)];
    let throws = throws.map(|(seat, rival)| (seat, game.gem_of(rival)));
    game.await_ball(Seat::First).throw_together(&throws, FULL_CHARGE_TICKS);
    let have_met = |it: &Event| matches!(it, Event::Knock { kind: None, is_on_ground: false, .. });
    game.run_until(|it| it.count(have_met) > 0).run(1);
    for (_, (_, motion)) in game.sim.world_mut().in_order::<(&Ball, &Motion)>() {
        assert!(motion.velocity.z.abs() < real!(10));
    }
}

#[test]
fn the_last_with_a_gem_takes_the_round_and_two_rounds_take_the_match() {
    let (mut game, [first, second, third]) =
        (Match::of(&siege(3)), [0, 1, 2].map(|it| Seat::ALL[it]));
    assert_eq!(game.fell(second, first).run(1).referee().phase, Phase::Throwing);
    assert_eq!(game.fell(second, third).run(1).sim.standing().scores, [0, 101, 0]);
    game.await_ball(first);
    assert_eq!(game.sim.standing().scores, [1, 102, 1], "the castles stand again");
    // Someone who is out can still take revenge.
    game.fell(second, third).fell(third, first);
    assert_eq!((game.finish(), game.referee().rounds), (Some(second), 2));
}

#[test]
fn a_siege_in_which_nobody_throws_ends_in_a_draw() {
    let mut game = Match::of(&siege(2));
    assert_eq!(game.run(ROUND_TICKS).referee().phase, Phase::Decided);
    assert_eq!((game.run(2 * ROUND_TICKS).finish(), game.referee().rounds), (None, 3));
}
