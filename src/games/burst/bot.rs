//! A CPU that throws like a person: it picks a cube, brings its aim over, and is a little off.

use super::rules::aim::Stance;
use super::rules::components::{Body, Cube, Recovery, Thrower};
use super::rules::flight::GRAVITY;
use super::rules::{Command, throw};
use crate::games::throwing::arm::Arm;
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::sim::math::{Fx, FxVec, fx, per_tick};
use crate::sim::{Bot, Dice, Difficulty, Id, Pad, Seat, World};

struct Skill {
    /// The furthest that it aims from a cube's centre.
    error: Fx,
    /// The longest that it rests between throws.
    pause_ticks: u32,
    sluggishness: i32,
}

impl Skill {
    fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self { error: fx!(1.9), pause_ticks: 110, sluggishness: 14 },
            Difficulty::Normal => Self { error: fx!(1.1), pause_ticks: 50, sluggishness: 9 },
            Difficulty::Hard => Self { error: fx!(0.5), pause_ticks: 14, sluggishness: 6 },
        }
    }
}

pub struct BurstBot {
    stance: Stance,
    skill: Skill,
    dice: Dice,
    arm: Arm,
    last_target: Option<Id>,
}

impl BurstBot {
    pub fn new(stance: Stance, difficulty: Difficulty, dice: Dice) -> Self {
        let skill = Skill::of(difficulty);
        Self { stance, arm: Arm::new(skill.sluggishness), skill, dice, last_target: None }
    }

    fn plan(&mut self, world: &World) {
        let mut query = world.ecs.query::<(&Id, &Body)>().with::<&Cube>();
        let mut cubes: Vec<_> = query.iter().map(|(id, body)| (*id, body.position)).collect();
        // Near cubes first, as they hide the others, but not the one its last ball is flying at.
        cubes.sort_by_key(|(id, centre)| (Some(*id) == self.last_target, -centre.z, *id));
        let Ok(choices @ 1..) = u32::try_from(cubes.len().div_ceil(2)) else { return };
        let (id, centre) = cubes[self.dice.roll(choices) as usize];
        self.last_target = Some(id);

        let [x, y] = [(); 2].map(|()| self.dice.between(-self.skill.error, self.skill.error));
        let charge_ticks = FULL_CHARGE_TICKS - self.dice.roll(10) as u8;
        let pause = self.skill.pause_ticks / 2 + self.dice.roll(self.skill.pause_ticks / 2);
        let aim = aim_for(&self.stance, centre + FxVec::new(x, y, fx!(0)), charge_ticks);
        self.arm.begin(aim, charge_ticks, pause);
    }
}

impl Bot for BurstBot {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        let wants_reset = |seat| Thrower::of(world, seat).is_some_and(|t| t.wants_reset());
        if Seat::ALL.into_iter().any(wants_reset)
            && !wants_reset(pad.seat())
            && pad.is_settled(world)
        {
            pad.send(Command::Reset);
        }
        if self.arm.is_idle() {
            self.plan(world);
        }
        self.arm.play(pad, Recovery::of(world, pad.seat()).is_none());
    }
}

/// The aim from which a throw passes through `point`. The hand moves with the aim, so it is
/// found by correcting a guess a few times.
pub fn aim_for(stance: &Stance, point: FxVec, charge_ticks: u8) -> [i16; 2] {
    let mut aim = [0; 2];
    for _ in 0..6 {
        let sight = stance.sight(aim);
        let ball = throw::launch(&sight, charge_ticks);
        let depth = point.z - ball.position.z;
        let seconds = depth / ball.velocity.z.min(fx!(-1));
        let drop = GRAVITY * seconds * (seconds + per_tick(fx!(1))) / 2;
        let miss = point - (ball.position + ball.velocity * seconds - FxVec::UP * drop);
        let lever = (sight.target.z - ball.position.z) / depth;
        aim = stance.axes_towards(sight.target + miss * lever);
    }
    aim
}
