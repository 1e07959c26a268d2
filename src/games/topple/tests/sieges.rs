//! The built-in castles stand and are fair, and the CPUs' strengths are in order.

use std::ops::Range;

use super::puzzles::drift;
use super::*;
use crate::games::throwing::arm::Arm;
use crate::games::throwing::charge::{AXIS_LIMIT, MIN_CHARGE_TICKS};
use crate::games::topple::campaign::PUZZLES;
use crate::games::topple::cpu::Cpu;
use crate::games::topple::rules::level::{Level, Mode};
use crate::games::topple::rules::siege::ROUND_TICKS;
use crate::physics::real;
use crate::sim::Difficulty::{self, Easy, Hard, Normal};
use crate::sim::{Bot, Dice, TICKS_PER_SECOND};

const CASTLES: Range<u32> = PUZZLES..PUZZLES + 6;
/// The stronger and the weaker. `None` throws blind.
const DUELS: [[Option<Difficulty>; 2]; 3] =
    [[Some(Hard), Some(Normal)], [Some(Normal), Some(Easy)], [Some(Easy), None]];

/// Throws whatever it has, anywhere in the window, as soon as it can.
struct Blind(Arm, fastrand::Rng);

impl Bot for Blind {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let Self(arm, rng) = self;
        if arm.is_idle() {
            pad.send(Command::Take(BallKind::ALL[rng.usize(..3)]));
            let aim = [(); 2].map(|()| rng.i16(-AXIS_LIMIT..=AXIS_LIMIT));
            arm.begin(aim, rng.u8(MIN_CHARGE_TICKS..=FULL_CHARGE_TICKS), 30);
        }
        arm.play(pad, Thrower::of(world, pad.seat()).unwrap().reload[0] == 0);
    }
}

/// Who takes the first round, and in how many seconds.
fn play_round(index: u32, players: &[Option<Difficulty>], seed: u64) -> (Option<Seat>, u32) {
    let mut game = Match::of(&castle(index, players.len()));
    let bot = |(seat, player): (Seat, &Option<Difficulty>)| -> Box<dyn Bot> {
        match *player {
            Some(it) => Box::new(Cpu::new(game.rules.clone(), it, Dice::for_seat(seed, seat))),
            None => Box::new(Blind(Arm::new(5), fastrand::Rng::with_seed(seed))),
        }
    };
    let mut bots = Vec::from_iter(game.rules.seats().zip(players).map(bot));
    while game.referee().phase == Phase::Throwing {
        for (bot, pad) in bots.iter_mut().zip(&mut game.pads) {
            bot.play(game.sim.world(), pad);
        }
        game.run(1);
    }
    (game.referee().taker, game.sim.world().tick() / TICKS_PER_SECOND)
}

/// The rounds that each of two takes. They change seats after each tour of the castles.
fn duel(players: [Option<Difficulty>; 2], rounds: usize) -> [usize; 2] {
    let mut wins = [0; 2];
    for (round, index) in CASTLES.cycle().take(rounds).enumerate() {
        let first = round / CASTLES.len() % 2;
        let (taker, _) = play_round(index, &[players[first], players[1 - first]], round as u64);
        if let Some(seat) = taker {
            wins[seat.index() ^ first] += 1;
        }
    }
    wins
}

fn is_near(one: Vector, other: Vector) -> bool {
    (one - other).is_within(real!(0.01))
}

#[test]
fn every_castle_opens_and_stands_for_two_three_and_four() {
    for index in CASTLES {
        for seats in 2..=4 {
            let rules = Topple::new(&castle(index, seats)).unwrap();
            assert_eq!(rules.mode, Mode::Siege);
            assert!((3..=5).contains(&rules.level.count(Kind::Gem)), "level {index}");
            let drift = drift(&rules);
            assert!(drift.is_some_and(|it| it < real!(0.1)), "{index} for {seats}: {drift:?}");
        }
    }
}

#[test]
fn every_castle_is_its_own_mirror_image() {
    for index in CASTLES {
        let Level { blocks, .. } = Level::parse(&castle(index, 2).level).unwrap();
        for (number, block) in blocks.iter().enumerate() {
            let solid = block.solid();
            let image = Vector { x: -solid.centre.x, ..solid.centre };
            let mut twins = blocks.iter().filter(|it| it.kind == block.kind).map(|it| it.solid());
            assert!(
                twins.any(|it| is_near(it.centre, image) && is_near(it.extent(), solid.extent())),
                "level {index}, block {number}"
            );
        }
    }
}

#[test]
fn every_seat_sees_the_same_from_each_stop() {
    for (index, seats) in CASTLES.flat_map(|index| (2..=4).map(move |seats| (index, seats))) {
        let mut game = Match::of(&castle(index, seats));
        let (gems, field) = (game.places(Kind::Gem), &game.rules.field);
        let each = gems.len() / seats;
        let sight = |seat: Seat, stop| {
            let (stance, rival) = (field.stance(seat, stop), field.rival(seat, stop).unwrap());
            let [right, up] = stance.reach.map(|it| it.direction().unwrap());
            let ways = gems[rival.index() * each..][..each].iter().map(|&it| it - stance.hand);
            Vec::from_iter(ways.map(|it| Vector::from([it.dot(right), it.dot(up), it.length()])))
        };
        for seat in game.rules.seats() {
            for stop in 0..field.stops() {
                let mut pairs = sight(seat, stop).into_iter().zip(sight(Seat::First, stop));
                assert!(pairs.all(|(a, b)| is_near(a, b)), "level {index}, {seat:?} of {seats}");
            }
        }
    }
}

#[test]
fn a_stronger_cpu_beats_a_weaker() {
    for players in DUELS {
        let [stronger, weaker] = duel(players, 5);
        assert!(stronger > weaker, "{players:?}: {stronger} to {weaker}");
    }
}

#[test]
#[ignore = "a measurement that takes minutes: run it with --release and --nocapture"]
fn measure_round_lengths_and_wins() {
    for seats in 2..=4 {
        let mut wins = vec![0; seats];
        for index in CASTLES {
            let mut lengths = Vec::new();
            for round in 0..12 {
                let seed = u64::from(index * 100 + round);
                let (taker, seconds) = play_round(index, &vec![Some(Normal); seats], seed);
                taker.into_iter().for_each(|seat| wins[seat.index()] += 1);
                lengths.push(seconds);
            }
            lengths.sort_unstable();
            println!("level {index} for {seats}: rounds of {lengths:?} s");
            let median = lengths[lengths.len() / 2];
            assert!((60..ROUND_TICKS / TICKS_PER_SECOND).contains(&median));
        }
        println!("wins by seat: {wins:?}");
    }
    for players in DUELS {
        let [stronger, weaker] = duel(players, 48);
        println!("{players:?}: {stronger} to {weaker} in 48 rounds");
        assert!(stronger > 2 * weaker);
    }
}
