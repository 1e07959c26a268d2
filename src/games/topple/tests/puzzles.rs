//! The built-in puzzles stand, and their gold can be had by a person but seldom by luck.

use fastrand::Rng;

use super::*;
use crate::games::throwing::charge::{AXIS_LIMIT, MIN_CHARGE_TICKS, clamp_axis};
use crate::games::topple::campaign::PUZZLES;
use crate::games::topple::inspection::centres;
use crate::games::topple::rules::level::Medal;
use crate::games::topple::rules::throw::Throw;
use crate::games::topple::rules::trial::Trial;
use crate::physics::real;

/// These teach the throw, so luck may win them.
const LESSONS: u32 = 2;
/// How far a person's aim is off on each axis, and their charge unless it is full.
const AIM_ERROR: Real = real!(0.1);
const CHARGE_ERROR: i8 = 3;
/// Nobody waits longer for a tower to stop swaying.
const PATIENCE_TICKS: u32 = 600;

fn solutions() -> Vec<Vec<Throw>> {
    serde_json::from_str(include_str!("../../../../tests/data/topple-solutions.json")).unwrap()
}

fn rules_of(index: u32) -> Topple {
    Topple::new(&puzzle(index)).unwrap()
}

impl Match {
    fn is_decided(&self) -> bool {
        matches!(self.referee().phase, Phase::Decided | Phase::Over)
    }

    fn await_calm(&mut self) -> &mut Self {
        self.run_until(|it| {
            it.is_decided() || is_calm(it.sim.world()) || it.referee().ticks >= PATIENCE_TICKS
        })
    }

    fn make(&mut self, throw: &Throw) -> &mut Self {
        self.send(Seat::First, Command::Walk(throw.stop));
        self.send(Seat::First, Command::Take(throw.ball));
        self.pads[0].aim(throw.aim);
        self.pads[0].hold(THROW_BUTTON);
        self.run(throw.charge_ticks.into()).pads[0].hold(0);
        self.run(1)
    }
}

fn wins_gold(index: u32, throws: &[Throw]) -> bool {
    let mut game = Match::of(&puzzle(index));
    for throw in throws {
        if !game.await_calm().is_decided() {
            game.make(throw);
        }
    }
    let referee = game.await_calm().run(2).referee();
    referee.taker.is_some() && game.rules.level.medal(referee.throws) == Medal::Gold
}

/// `throws`, by a hand that is off by up to `clumsiness` times a person's error.
fn fumbled(rules: &Topple, throws: &[Throw], clumsiness: i8, rng: &mut Rng) -> Vec<Throw> {
    let fumble = |mut throw: Throw| {
        let reach = rules.field.stance(Seat::First, throw.stop).reach;
        for (axis, reach) in throw.aim.iter_mut().zip(reach) {
            let most = (AIM_ERROR * i64::from(clumsiness) / reach.length()).of(AXIS_LIMIT.into());
            *axis = clamp_axis(i32::from(*axis) + rng.i32(-most as i32..=most as i32));
        }
        if throw.charge_ticks < FULL_CHARGE_TICKS {
            let most = CHARGE_ERROR * clumsiness;
            let ticks = throw.charge_ticks.saturating_add_signed(rng.i8(-most..=most));
            throw.charge_ticks = ticks.clamp(1, FULL_CHARGE_TICKS);
        }
        throw
    };
    throws.iter().copied().map(fumble).collect()
}

/// As many throws as gold allows. The balls come in the order in which the game hands them over.
fn blind(rules: &Topple, rng: &mut Rng) -> Vec<Throw> {
    let stock = [(BallKind::Bomb, rules.level.bombs), (BallKind::Heavy, rules.level.heavy)];
    let special = stock.into_iter().flat_map(|(it, count)| std::iter::repeat_n(it, count.into()));
    let throws = special.chain(std::iter::repeat(BallKind::Plain)).map(|ball| Throw {
        stop: rng.u8(..TOWER_STOPS),
        aim: [(); 2].map(|()| rng.i16(-AXIS_LIMIT..=AXIS_LIMIT)),
        charge_ticks: rng.u8(MIN_CHARGE_TICKS..=FULL_CHARGE_TICKS),
        ball,
    });
    throws.take(rules.level.throws_for(Medal::Gold).into()).collect()
}

fn golds_by_hand(index: u32, throws: &[Throw], tries: usize, rng: &mut Rng) -> usize {
    let rules = rules_of(index);
    (0..tries).filter(|_| wins_gold(index, &fumbled(&rules, throws, 1, rng))).count()
}

fn golds_by_luck(index: u32, tries: usize, rng: &mut Rng) -> usize {
    let rules = rules_of(index);
    (0..tries).filter(|_| wins_gold(index, &blind(&rules, rng))).count()
}

/// How far any block moves in five seconds with sleep off. `None` if one is gone.
pub(super) fn drift(rules: &Topple) -> Option<Real> {
    let mut trial = Trial::new(rules, false);
    let before = centres(trial.world());
    (0..300).for_each(|_| trial.step());
    let after = centres(trial.world());
    let moves = before.iter().zip(&after).map(|(from, to)| (to.1 - from.1).length());
    (after.len() == before.len()).then(|| moves.fold(Real::ZERO, Real::max))
}

#[test]
fn every_recorded_solution_wins_gold() {
    let solutions = solutions();
    assert_eq!(solutions.len(), PUZZLES as usize);
    let lost = (0..PUZZLES).filter(|&index| !wins_gold(index, &solutions[index as usize]));
    let lost = Vec::from_iter(lost);
    assert!(lost.is_empty(), "{lost:?} are not won: run search_for_solutions_again");
}

#[test]
fn every_puzzle_stands_with_sleep_off() {
    for index in 0..PUZZLES {
        let drift = drift(&rules_of(index));
        assert!(drift.is_some_and(|it| it < real!(0.1)), "level {index} moves by {drift:?}");
    }
}

#[test]
fn the_first_puzzle_is_won_by_any_throw_at_the_middle() {
    for charge_ticks in [1, 18, 30, 42, FULL_CHARGE_TICKS] {
        let throw = Throw { stop: 0, aim: [0; 2], charge_ticks, ball: BallKind::Plain };
        assert!(wins_gold(0, &[throw]), "a charge of {charge_ticks} ticks");
    }
}

/// Too few tries to judge any one level, which `measure_every_puzzle` does.
#[test]
fn a_shaky_hand_mostly_wins_gold_and_a_blind_one_seldom() {
    let (solutions, rng) = (solutions(), &mut Rng::with_seed(1));
    let (mut tries, mut by_hand, mut by_luck) = (0, 0, 0);
    for index in LESSONS..PUZZLES {
        tries += 2;
        by_hand += golds_by_hand(index, &solutions[index as usize], 2, rng);
        by_luck += golds_by_luck(index, 2, rng);
    }
    assert!(by_hand * 10 >= tries * 8, "{by_hand} of {tries} by hand");
    assert!(by_luck * 10 <= tries, "{by_luck} of {tries} by luck");
}

#[test]
#[ignore = "a measurement that takes minutes: run it with --release and --nocapture"]
fn measure_every_puzzle() {
    let mut unfair = Vec::new();
    for (index, throws) in (0..).zip(solutions()) {
        let rng = &mut Rng::with_seed(index.into());
        let by_hand = golds_by_hand(index, &throws, 100, rng);
        let by_luck = golds_by_luck(index, 300, rng) as f64 / 3.0;
        let name = rules_of(index).level.name;
        println!("{index:2} {name:20} gold by hand {by_hand:3}%, by luck {by_luck:4.1}%");
        if by_hand < 70 || (by_luck > 10.0 && index >= LESSONS) {
            unfair.push(name);
        }
    }
    assert!(unfair.is_empty(), "{unfair:?}");
}

/// The steadiest solution near `recorded`, with its golds by hand in 20 tries. It looks ever
/// further away, so that it keeps to the level's idea if it can.
fn search(index: u32, recorded: &[Throw], rng: &mut Rng) -> (Vec<Throw>, usize) {
    let (rules, mut best) = (rules_of(index), (recorded.to_vec(), 0));
    for attempt in 0..300_u16 {
        let throws = fumbled(&rules, &best.0, attempt.div_ceil(25) as i8, rng);
        if wins_gold(index, &throws) && golds_by_hand(index, &throws, 3, rng) >= 2 {
            let golds = golds_by_hand(index, &throws, 20, rng);
            if golds > best.1 {
                best = (throws, golds);
            }
        }
        if best.1 >= 19 {
            break;
        }
    }
    best
}

#[test]
#[ignore = "prints a new topple-solutions.json: run it with --release and --nocapture"]
fn search_for_solutions_again() {
    let (mut lines, mut unsteady) = (Vec::new(), Vec::new());
    for (index, recorded) in (0..).zip(solutions()) {
        let (throws, golds) = search(index, &recorded, &mut Rng::with_seed(index.into()));
        lines.push(serde_json::to_string(&throws).unwrap());
        unsteady.extend((golds < 14).then_some(index));
    }
    println!("[\n {}\n]", lines.join(",\n "));
    assert!(unsteady.is_empty(), "{unsteady:?} need a new solution or a new design");
}
