//! A CPU that tries a few throws in the real physics, a little in each tick, and makes the best of
//! them with a hand that is a little off.

use super::rules::components::{Block, Phase, Referee, Thrower};
use super::rules::kinds::{BallKind, Kind};
use super::rules::level::Mode;
use super::rules::throw::Throw;
use super::rules::trial::Trial;
use super::rules::{Command, Topple, effects};
use crate::games::throwing::arm::Arm;
use crate::games::throwing::charge::{
    DROP_BUTTON, FULL_CHARGE_TICKS, MIN_CHARGE_TICKS, clamp_axis,
};
use crate::physics::{Body, Motion, Pose, Real, Solid, Vector, real};
use crate::sim::{Bot, Dice, Difficulty, Id, Pad, Seat, World};

/// How many awake bodies it may move by one tick, in each tick of the match. So thinking costs
/// about what a collapse of that many blocks does. A trial's own tick is never split, and what it
/// overdraws is paid off by waiting.
pub const BUDGET: i32 = 160;
/// What a tick costs before any body moves, and what a copy of the world costs.
const TICK_COST: i32 = 4;
const COPY_COST: i32 = 40;
/// For how long a throw is followed once it has woken something, and in all.
const COLLAPSE_TICKS: u32 = 100;
const TRIAL_TICKS: u32 = 240;
/// In a puzzle it waits this long at most for the last throw to come to rest.
const PATIENCE_TICKS: u32 = 420;

struct Skill {
    trials: u32,
    /// The furthest that its hand is off, on each axis.
    error: u32,
    /// The longest that it rests before a throw in a siege, which is a race.
    pause_ticks: u32,
}

impl Skill {
    fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self { trials: 1, error: 220, pause_ticks: 390 },
            Difficulty::Normal => Self { trials: 3, error: 100, pause_ticks: 180 },
            Difficulty::Hard => Self { trials: 8, error: 16, pause_ticks: 9 },
        }
    }
}

/// The throw that is being tried.
struct Attempt {
    throw: Throw,
    standing_before: i64,
    ticks: u32,
    collapse_ticks: u32,
}

pub struct Cpu {
    rules: Topple,
    skill: Skill,
    dice: Dice,
    arm: Arm,
    trial: Trial,
    attempt: Option<Attempt>,
    /// Each throw that has been tried since the last one made, with its worth.
    tried: Vec<(Throw, i64)>,
    credit: i32,
}

/// How much of a tower still stands, which a throw should lower. Gems count most, and then height.
fn standing(world: &World, owner: Option<Seat>) -> i64 {
    let mut blocks = world.ecs.query::<(&Block, &Pose)>();
    let worths = blocks.iter().filter(|(block, _)| block.owner == owner).map(|(block, pose)| {
        let height = pose.position.y.min(real!(12));
        if block.kind == Kind::Gem { 1000 + height.of(60) } else { height.of(4) }
    });
    worths.sum::<i64>() + 100_000 * i64::from(Referee::of(world).is_penalty_down)
}

impl Cpu {
    pub fn new(rules: Topple, difficulty: Difficulty, dice: Dice) -> Self {
        let (skill, trial) = (Skill::of(difficulty), Trial::new(&rules, true));
        let arm = Arm::new(5);
        Self { rules, skill, dice, arm, trial, attempt: None, tried: Vec::new(), credit: 0 }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let count = u32::try_from(items.len()).ok().filter(|&count| count > 0)?;
        Some(items[self.dice.roll(count) as usize])
    }

    /// In a siege it goes for whoever has most gems, but not always.
    fn choose_stop(&mut self, world: &World, seat: Seat) -> Option<u8> {
        let weight = |stop: u8| match self.rules.field.rival(seat, stop) {
            None => 1,
            rival => usize::from(Block::gems(world, rival).min(9)).pow(2),
        };
        let stops =
            (0..self.rules.field.stops()).flat_map(|it| std::iter::repeat_n(it, weight(it)));
        self.pick(&Vec::from_iter(stops))
    }

    fn random_throw(&mut self, world: &World, thrower: &Thrower) -> Option<Throw> {
        let stop = self.choose_stop(world, thrower.seat)?;
        let rival = self.rules.field.rival(thrower.seat, stop);
        let mut query = world.ecs.query::<(&Id, &Block, &Body, &Pose)>();
        let mut blocks: Vec<_> = query.iter().filter(|it| it.1.owner == rival).collect();
        blocks.sort_unstable_by_key(|it| *it.0);
        // Half of its tries go for a gem, and a quarter for what breaks or explodes.
        let kinds: &[Kind] = match self.dice.roll(4) {
            0 | 1 => &[Kind::Gem],
            2 => &[Kind::Glass, Kind::Bomb, Kind::Pair],
            _ => &[],
        };
        if blocks.iter().any(|it| kinds.contains(&it.1.kind)) {
            blocks.retain(|it| kinds.contains(&it.1.kind));
        }
        let (_, _, body, pose) = self.pick(&blocks)?;
        let shift = [(); 3].map(|()| Real::ratio(i64::from(self.dice.roll(13)) - 6, 10));
        let spread = Solid::new(body.shape, pose).extent().to_array();
        let point = pose.position + Vector::from([0, 1, 2].map(|axis| shift[axis] * spread[axis]));
        let balls: Vec<_> = BallKind::ALL.into_iter().filter(|&kind| thrower.has(kind)).collect();
        let charges =
            [FULL_CHARGE_TICKS, FULL_CHARGE_TICKS, FULL_CHARGE_TICKS, MIN_CHARGE_TICKS * 2];
        Some(Throw {
            stop,
            aim: self.rules.field.stance(thrower.seat, stop).axes_towards(point),
            charge_ticks: self.pick(&charges)?,
            ball: self.pick(&balls)?,
        })
    }

    /// Spends this tick's budget. Returns whether it has tried all that it is going to.
    fn think(&mut self, world: &World, thrower: &Thrower) -> bool {
        self.credit = self.credit.min(0) + BUDGET;
        while self.credit > 0 && self.tried.len() < self.skill.trials as usize {
            let Some(mut attempt) = self.attempt.take() else {
                let Some(throw) = self.random_throw(world, thrower) else { return false };
                self.trial.begin(world, &self.rules, thrower.seat, &throw);
                let standing_before =
                    standing(world, self.rules.field.rival(thrower.seat, throw.stop));
                self.attempt =
                    Some(Attempt { throw, standing_before, ticks: 0, collapse_ticks: 0 });
                self.credit -= COPY_COST;
                continue;
            };
            self.trial.step();
            let awake = self.trial.world().count::<Motion>();
            self.credit -= TICK_COST + awake as i32;
            attempt.ticks += 1;
            attempt.collapse_ticks += u32::from(awake > 1);
            if attempt.ticks < TRIAL_TICKS && attempt.collapse_ticks < COLLAPSE_TICKS {
                self.attempt = Some(attempt);
            } else {
                let rival = self.rules.field.rival(thrower.seat, attempt.throw.stop);
                let worth = attempt.standing_before - standing(self.trial.world(), rival);
                self.tried.push((attempt.throw, worth));
            }
        }
        self.tried.len() >= self.skill.trials as usize
    }

    fn commit(&mut self, pad: &mut Pad) {
        let Some((throw, _)) = self.tried.drain(..).max_by_key(|&(_, worth)| worth) else { return };
        let Skill { error, pause_ticks, .. } = self.skill;
        let aim = throw.aim.map(|axis| {
            clamp_axis(i32::from(axis) + self.dice.roll(2 * error + 1) as i32 - error as i32)
        });
        // In a puzzle a rest would only keep the others waiting.
        let pause = if self.rules.mode == Mode::Siege { pause_ticks } else { pause_ticks / 3 };
        pad.send(Command::Walk(throw.stop));
        pad.send(Command::Take(throw.ball));
        // Long enough for its aim to arrive, even before a bare tap.
        self.arm.begin(aim, throw.charge_ticks, 30 + self.dice.roll(pause));
    }
}

impl Bot for Cpu {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let (referee, seat) = (Referee::of(world), pad.seat());
        let Some(thrower) = Thrower::of(world, seat) else { return };
        if !self.rules.may_throw(&referee, seat) {
            (self.attempt, self.tried) = (None, Vec::new());
            self.arm.give_up();
            return pad.hold(if referee.phase == Phase::Throwing { DROP_BUTTON } else { 0 });
        }
        let is_settled = match self.rules.mode {
            Mode::Puzzle => effects::is_calm(world) || referee.ticks > PATIENCE_TICKS,
            // Its last ball has landed by then.
            Mode::Siege => thrower.reload[0] < 130 && thrower.charge_ticks == 0,
        };
        if self.arm.is_idle() && is_settled && self.think(world, &thrower) {
            self.commit(pad);
        }
        self.arm.play(pad, thrower.reload[0] == 0);
    }
}
