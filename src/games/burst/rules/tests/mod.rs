//! Checks the rules and their constants by playing matches.

mod rivals;

use proptest::prelude::*;

use super::components::*;
use super::*;
use crate::games::burst::{GAME, bot::aim_for};
use crate::games::throwing::charge::*;
use crate::sim::math::fx;
use crate::sim::{Difficulty, Id, MAX_SEATS, Pad, Player, Sim};

struct Table {
    sim: Sim,
    pads: [Pad; MAX_SEATS],
    seen: Vec<Event>,
}

fn setup(seats: usize) -> Setup {
    GAME.built_in_levels().setup(0, vec![Player::default(); seats], 7).unwrap()
}

impl Table {
    fn new(seats: usize) -> Self {
        Self::of(&setup(seats))
    }

    fn of(setup: &Setup) -> Self {
        let sim = crate::games::start(setup).unwrap();
        Self { sim, pads: Seat::ALL.map(Pad::new), seen: Vec::new() }
    }

    fn without_cubes(seats: usize) -> Self {
        let mut table = Self::new(seats);
        table.sim.world_mut().despawn_where::<Cube>(|_| true);
        table
    }

    fn with_one_cube() -> Self {
        let mut table = Self::without_cubes(1);
        let body = Body::new(at(fx!(0), fx!(0.5), fx!(0)), FxVec::ZERO);
        table.sim.world_mut().spawn(Owner::Level, (Cube { column: 0, shatter_seed: 3 }, body));
        table
    }

    fn run(&mut self, ticks: u32) {
        let mut events = Events::default();
        for _ in 0..ticks {
            let inputs = self.pads.each_mut().map(|pad| pad.next_input(self.sim.world()));
            self.sim.step(&inputs, &mut events);
        }
        self.seen.extend(events.drain().map(|event| *event.detail::<Event>().unwrap()));
    }

    fn throw(&mut self, charge_ticks: u32) {
        self.pads[0].hold(THROW_BUTTON);
        self.run(charge_ticks);
        self.pads[0].hold(0);
        self.run(1);
    }

    fn send(&mut self, seat: usize, command: Command) {
        self.pads[seat].send(command);
        self.run(1);
    }

    fn place_ball(&mut self, seat: Seat, position: FxVec, velocity: FxVec) {
        let parts = (Ball::new(seat, BallColor::Coral), Body::new(position, velocity));
        self.sim.world_mut().spawn(Owner::Seat(seat), parts);
    }

    fn all<T: hecs::Component + Copy>(&mut self) -> Vec<(T, Body)> {
        let found = self.sim.world_mut().in_order::<(&T, &Body)>();
        found.into_iter().map(|(_, (part, body))| (*part, *body)).collect()
    }

    fn ball(&mut self) -> Body {
        self.all::<Ball>()[0].1
    }

    fn scores(&self) -> Vec<i64> {
        self.sim.standing().scores
    }

    /// One cube, hit head on in the next tick at exactly `speed`.
    fn hit_at(speed: Fx) -> Self {
        let mut table = Self::with_one_cube();
        let velocity = at(fx!(0), fx!(0.3), -speed);
        table.place_ball(Seat::First, at(fx!(0), fx!(0.5), fx!(0.83)), velocity);
        table.run(1);
        table
    }
}

fn at(x: Fx, y: Fx, z: Fx) -> FxVec {
    FxVec::new(x, y, z)
}

#[track_caller]
fn assert_near(value: Fx, expected: Fx) {
    assert!((value - expected).abs() < fx!(0.01), "{value} is not {expected}");
}

#[test]
fn three_stacks_hold_25_unit_cubes_spaced_1_2_across_and_1_05_up() {
    let mut table = Table::new(1);
    table.run(120);
    let mut cubes = table.all::<Cube>().into_iter();
    let stacks = [
        (vec![fx!(-4.8), fx!(-3.6), fx!(-2.4)], 3, fx!(-6)),
        (vec![fx!(0.6), fx!(1.8)], 4, fx!(-7.5)),
        (vec![fx!(-3), fx!(-1.8), fx!(-0.6), fx!(0.6)], 2, fx!(-3.8)),
    ];
    for (columns, rows, z) in stacks {
        for x in columns {
            for &y in &[fx!(0.5), fx!(1.55), fx!(2.6), fx!(3.65)][..rows] {
                let centre = cubes.next().unwrap().1.position;
                assert_near((centre - at(x, y, z)).length(), fx!(0));
            }
        }
    }
    assert!(cubes.next().is_none());
    assert_eq!((table.sim.world().count::<Cube>(), Cube::HALF_SIZE * 2), (25, fx!(1)));
    assert_eq!(table.seen, []);
}

#[test]
fn speed_runs_from_12_at_the_minimum_charge_to_28_after_0_9_seconds() {
    let cases = [
        (1, fx!(12)),
        (6, fx!(12)),
        (30, fx!(20)),
        (53, fx!(27.667)),
        (54, fx!(28)),
        (400, fx!(28)),
    ];
    for (charge_ticks, speed) in cases {
        let mut table = Table::new(1);
        table.throw(charge_ticks);
        let before_gravity = table.ball().velocity + at(fx!(0), fx!(0.3), fx!(0));
        assert_near(before_gravity.length(), speed);
        assert_eq!(table.all::<Ball>().len(), 1);
    }
}

#[test]
fn a_ball_leaves_for_the_point_under_the_crosshair() {
    let sight = Burst::new(&setup(1)).unwrap().stances[0].sight([700, -300]);
    let ball = throw::launch(&sight, 54);
    let seconds = (sight.target.z - ball.position.z) / ball.velocity.z;
    assert_near((ball.position + ball.velocity * seconds - sight.target).length(), fx!(0));
}

#[test]
fn the_eye_follows_the_aim_within_modest_limits() {
    let stance = Burst::new(&setup(1)).unwrap().stances[0];
    let shift = |axes| stance.sight(axes).eye - stance.sight([0, 0]).eye;
    assert_eq!(shift([AXIS_LIMIT, AXIS_LIMIT]), at(fx!(1.5), fx!(0.7), fx!(0)));
    assert_eq!(shift([i16::MIN, i16::MIN]), at(fx!(-1.5), fx!(-0.7), fx!(0)));
}

#[test]
fn balls_are_not_rationed() {
    let mut table = Table::without_cubes(1);
    (0..40).for_each(|_| table.throw(1));
    assert_eq!(table.all::<Ball>().len(), 40);
}

#[test]
fn gravity_pulls_at_18_and_the_floor_takes_speed_both_ways() {
    let mut table = Table::without_cubes(1);
    table.place_ball(Seat::First, at(fx!(-5), fx!(9.5), fx!(0)), at(fx!(4), fx!(0), fx!(0)));
    table.run(60);
    assert_near(table.ball().velocity.y, fx!(-18));
    table.run(1);
    assert_near(table.ball().velocity.y, fx!(18.3) * fx!(0.55));
    assert_near(table.ball().velocity.x, fx!(3.4));
    assert!(matches!(table.seen[..], [Event::Bounced { .. }]));
}

#[test]
fn every_wall_sends_a_full_speed_ball_back() {
    let walls = [
        (fx!(1), fx!(0), fx!(9.6)),
        (fx!(-1), fx!(0), fx!(9.6)),
        (fx!(0), fx!(-1), fx!(12.6)),
        (fx!(0), fx!(1), fx!(13.6)),
    ];
    for (x, z, distance) in walls {
        let outward = at(x, fx!(0), z);
        let mut table = Table::without_cubes(1);
        table.place_ball(Seat::First, outward * distance + FxVec::UP * fx!(3), outward * fx!(28));
        table.run(1);
        assert_near(table.ball().velocity.dot(outward), fx!(-19.6));
        assert_near(table.ball().position.dot(outward), distance + fx!(0.08));
    }
}

#[test]
fn a_ball_that_keeps_moving_expires_after_8_seconds() {
    let mut table = Table::without_cubes(1);
    table.place_ball(Seat::First, at(fx!(0), fx!(2000), fx!(0)), FxVec::ZERO);
    table.run(479);
    assert_eq!(table.all::<Ball>().len(), 1);
    table.run(1);
    assert_eq!(table.all::<Ball>().len(), 0);
}

#[test]
fn a_ball_goes_when_it_stops_on_the_floor_or_a_cube_but_not_at_the_top_of_a_bounce() {
    for (x, height) in [(fx!(4), fx!(1.2)), (fx!(0), fx!(1.8))] {
        let mut table = Table::with_one_cube();
        table.place_ball(Seat::First, at(x, height, fx!(0)), FxVec::ZERO);
        table.run(20);
        assert_eq!(table.all::<Ball>().len(), 1);
        table.run(80);
        assert_eq!((table.all::<Ball>().len(), table.all::<Cube>().len()), (0, 1));
    }
}

#[test]
fn only_an_impact_above_5_bursts_a_cube_for_100_points() {
    let mut soft = Table::hit_at(fx!(5));
    assert_eq!((soft.scores(), soft.all::<Cube>().len()), (vec![0], 1));
    assert!(soft.ball().velocity.z > fx!(0), "it bounces off");
    let mut hard = Table::hit_at(fx!(5.01));
    assert_eq!((hard.scores(), hard.all::<Cube>().len()), (vec![100], 0));
}

#[test]
fn on_contact_a_ball_loses_speed_and_bounces_upward() {
    for speed in [fx!(3), fx!(6), fx!(28)] {
        let velocity = Table::hit_at(speed).ball().velocity;
        assert!(velocity.y > fx!(0) && velocity.length() < speed * fx!(0.6), "{velocity:?}");
    }
}

#[test]
fn twelve_fragments_fly_up_and_outward_with_some_of_the_impact() {
    let (slow, fast) =
        (Table::hit_at(fx!(8)).all::<Fragment>(), Table::hit_at(fx!(28)).all::<Fragment>());
    assert_eq!(slow.len(), 12);
    for ((fragment, body), (_, faster)) in slow.into_iter().zip(fast) {
        assert!(body.velocity.y > fx!(3));
        assert!(body.velocity.x * body.previous.x >= fx!(0), "outward");
        assert!(!fragment.spin.contains(&0));
        assert_near(faster.velocity.z - body.velocity.z, fx!(-20) * fx!(0.18));
    }
}

#[test]
fn fragments_bounce_shrink_and_last_one_to_two_seconds() {
    let mut table = Table::hit_at(fx!(10));
    let (mut has_bounced, mut last) = (false, table.all::<Fragment>());
    for _ in 1..60 {
        table.run(1);
        let now = table.all::<Fragment>();
        assert_eq!(now.len(), 12);
        for ((before, was), (after, is)) in last.iter().zip(&now) {
            let size = |fragment: &Fragment| fragment.size(Fx::from_num(fragment.age_ticks));
            assert!(size(after) < size(before) && is.position.y >= fx!(0));
            has_bounced |= was.velocity.y < fx!(0) && is.velocity.y > fx!(0);
        }
        last = now;
    }
    assert!(has_bounced);
    table.run(61);
    assert_eq!(table.all::<Fragment>().len(), 0);
}

#[test]
fn cubes_drop_straight_down_when_their_support_goes() {
    let mut table = Table::new(1);
    let before = table.all::<Cube>();
    let bottom = table.sim.world_mut().in_order::<hecs::With<hecs::Entity, &Cube>>()[0].1;
    table.sim.world_mut().despawn(bottom);
    table.run(10);
    assert!(table.all::<Cube>()[0].1.position.y > fx!(1), "it takes time");
    table.run(20);
    let places =
        |cubes: &[(Cube, Body)]| cubes.iter().map(|cube| cube.1.position).collect::<Vec<_>>();
    assert_eq!(places(&table.all::<Cube>()), [places(&before[..2]), places(&before[3..])].concat());
    assert!(matches!(table.seen[..], [Event::CubeLanded { .. }, Event::CubeLanded { .. }]));
}

#[test]
fn every_cube_can_be_hit_dead_centre_from_every_seat() {
    let stances = [1, 2].map(|seats| Burst::new(&setup(seats)).unwrap().stances).concat();
    let arena = level::Arena::default();
    for stance in stances {
        for (_, cube) in Table::new(1).all::<Cube>() {
            let mut ball = throw::launch(&stance.sight(aim_for(&stance, cube.position, 54)), 54);
            while ball.position.z > cube.position.z {
                flight::fly(&mut ball, Ball::RADIUS, &arena);
            }
            let miss = hits::sweep(&ball).map(|point| (point - cube.position).length()).min();
            assert!(miss.unwrap() < fx!(0.15), "{miss:?} from {:?}", cube.position);
        }
    }
}

#[test]
fn keys_1_2_3_colour_the_next_ball() {
    let mut table = Table::without_cubes(1);
    for color in [BallColor::Yellow, BallColor::Teal, BallColor::Coral] {
        table.send(0, Command::Color(color));
        table.throw(1);
    }
    let colors: Vec<_> = table.all::<Ball>().iter().map(|(ball, _)| ball.color).collect();
    assert_eq!(colors, [BallColor::Yellow, BallColor::Teal, BallColor::Coral]);
}

#[test]
fn reset_restores_the_stacks_and_clears_balls_fragments_and_score() {
    let mut table = Table::hit_at(fx!(20));
    table.send(0, Command::Reset);
    let counts =
        (table.all::<Cube>().len(), table.all::<Ball>().len(), table.all::<Fragment>().len());
    assert_eq!((counts, table.scores()), ((25, 0, 0), vec![0]));
}

#[test]
fn an_empty_arena_is_no_win_and_no_end() {
    let mut table = Table::hit_at(fx!(20));
    table.run(1000);
    assert_eq!(table.sim.standing(), Standing { scores: vec![100], is_over: false, winner: None });
}

#[test]
fn reset_takes_both_players_until_the_arena_is_clear() {
    let resets = |table: &Table| table.seen.iter().filter(|seen| **seen == Event::Reset).count();
    let mut table = Table::new(2);
    table.send(0, Command::Reset);
    table.run(reset::VOTE_TICKS.into());
    table.send(1, Command::Reset);
    assert_eq!(resets(&table), 0, "the first vote had lapsed");
    table.send(0, Command::Reset);
    assert_eq!(resets(&table), 1);

    for seat in [0, 1] {
        let mut table = Table::without_cubes(2);
        table.send(seat, Command::Reset);
        assert_eq!(resets(&table), 1);
    }
}

#[test]
fn rival_balls_block_each_other_even_head_on_at_full_speed() {
    for gap in 0..10 {
        let mut table = Table::without_cubes(2);
        let start = fx!(2) + fx!(0.05) * gap;
        table.place_ball(Seat::First, at(-start, fx!(5), fx!(0)), at(fx!(28), fx!(0), fx!(0)));
        table.place_ball(Seat::Second, at(start, fx!(5), fx!(0)), at(fx!(-28), fx!(0), fx!(0)));
        table.run(8);
        assert_near(table.ball().velocity.x, fx!(-22.4));
        assert!(matches!(table.seen[..], [Event::Cleared, Event::Blocked { .. }]));
    }
}

#[test]
fn points_go_to_the_thrower_and_neither_seat_always_wins_a_tie() {
    let scores = [0, 1].map(|wait| {
        let mut table = Table::new(2);
        table.run(wait);
        for (seat, side) in [(Seat::First, fx!(1)), (Seat::Second, fx!(-1))] {
            let position = at(fx!(-4.8), fx!(2.6), fx!(-6) + side * fx!(0.9));
            table.place_ball(seat, position, at(fx!(0), fx!(0), side * fx!(-20)));
        }
        table.run(1);
        table.scores()
    });
    assert_eq!(scores, [[100, 0], [0, 100]]);
}

#[test]
fn one_players_throw_does_not_renumber_the_others() {
    let second_seats_ball = |first_throws: bool| -> Id {
        let mut table = Table::new(2);
        if first_throws {
            table.throw(1);
        }
        table.place_ball(Seat::Second, FxVec::UP, FxVec::ZERO);
        table.sim.world_mut().in_order::<&Ball>().last().unwrap().0
    };
    assert_eq!(second_seats_ball(true), second_seats_ball(false));
}

fn ticks_for_a_cpu_to_clear(difficulty: Difficulty, seed: u64) -> u32 {
    let setup = Setup { seed, ..setup(1) };
    let mut bot = (GAME.rules.bot)(&setup, Seat::First, difficulty).unwrap();
    let mut table = Table::new(1);
    while table.sim.world().count::<Cube>() > 0 {
        assert!(table.sim.world().tick() < 30_000, "the CPU is stuck");
        bot.play(table.sim.world(), &mut table.pads[0]);
        table.run(1);
    }
    table.sim.world().tick()
}

#[test]
fn every_cpu_clears_the_arena_and_a_harder_one_does_it_sooner() {
    let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|level| (0..10).map(|seed| ticks_for_a_cpu_to_clear(level, seed)).sum::<u32>());
    assert!(hard < normal && normal < easy, "{hard}, {normal}, {easy}");
}

#[test]
fn a_cpu_agrees_to_a_reset() {
    let mut bot = (GAME.rules.bot)(&setup(2), Seat::Second, Difficulty::Normal).unwrap();
    let mut table = Table::new(2);
    table.send(0, Command::Reset);
    for _ in 0..5 {
        bot.play(table.sim.world(), &mut table.pads[1]);
        table.run(1);
    }
    assert_eq!(table.seen, [Event::ResetAsked { seat: Seat::First }, Event::Reset]);
}

#[test]
fn a_bad_level_names_the_field_and_the_cause() {
    let stack = r#"{"columns":2,"rows":2,"x":0,"z":-5}"#;
    let cases = [
        (r#"{"stacks":[]}"#.to_owned(), "stacks: the number of cubes: 0 is outside 1 to 400"),
        (format!(r#"{{"stacks":[{stack},{stack}]}}"#), "stacks[1]: it overlaps stacks[0]"),
        (
            format!(r#"{{"stacks":[{}]}}"#, stack.replace("-5", "9")),
            "stacks[0].z: 9 is outside -12.5 to 6",
        ),
        (
            format!(r#"{{"stacks":[{}]}}"#, stack.replace("-5", "1e9")),
            "stacks[0].z: 1e9 is out of range",
        ),
        (
            format!(r#"{{"stacks":[{}]}}"#, stack.replace(r#""rows":2,"#, "")),
            "stacks[0].rows: it is missing",
        ),
    ];
    for (json, message) in cases {
        assert_eq!(Level::parse(&json).unwrap_err().to_string(), message);
    }
}

proptest! {
    #[test]
    fn a_full_speed_ball_never_tunnels_through_a_cube_or_its_edge(
        across in -780..=780, phase in 0..470, speed in 28..=34
    ) {
        let thousandths = |count| crate::sim::math::ratio(count, 1000);
        let mut table = Table::with_one_cube();
        let start = at(thousandths(across), fx!(0.7), fx!(1.5) + thousandths(phase));
        table.place_ball(Seat::First, start, at(fx!(0), fx!(0), -Fx::from_num(speed)));
        table.run(8);
        prop_assert_eq!(table.scores(), [100]);
    }
}

#[test]
fn a_dropped_charge_throws_nothing_from_version_2_on() {
    for (rules_version, balls) in [(1, 1), (2, 0)] {
        let mut table = Table::new(1);
        table.sim = crate::games::start(&Setup { rules_version, ..setup(1) }).unwrap();
        for buttons in [THROW_BUTTON, DROP_BUTTON, 0] {
            table.pads[0].hold(buttons);
            table.run(5);
        }
        assert_eq!(table.all::<Ball>().len(), balls);
    }
}
