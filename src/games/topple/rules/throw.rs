//! Walking, taking a ball, charging and letting go.

use super::components::{Ball, Phase, Referee, Thrower};
use super::kinds::BallKind;
use super::level::Mode;
use super::{Command, Event, Topple, puzzle, siege};
use crate::games::throwing::charge;
use crate::physics::{Pose, Real, Vector};
use crate::sim::{Events, Id, Intent, Owner, Seat, World};

pub const BALL_LIFE_TICKS: u16 = 270;

/// All that a thrower chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Throw {
    pub stop: u8,
    pub aim: [i16; 2],
    pub charge_ticks: u8,
    pub ball: BallKind,
}

impl Throw {
    /// Where the ball starts, and its velocity.
    pub fn flight(&self, world: &World, rules: &Topple, seat: Seat) -> (Vector, Vector) {
        let stance = rules.field.stance(seat, self.stop);
        let target = stance.target(world, seat, self.aim);
        (stance.hand, stance.launch(target, self.ball, self.charge_ticks))
    }

    /// Returns the ball and its speed.
    pub fn release(&self, world: &mut World, rules: &Topple, seat: Seat) -> (Id, Real) {
        let (hand, velocity) = self.flight(world, rules, seat);
        let (body, pose, motion) = self.ball.body().placed(Pose::at(hand), velocity);
        let ball = Ball { kind: self.ball, seat, ticks_left: BALL_LIFE_TICKS, knocks: 0, velocity };
        (world.spawn(Owner::Seat(seat), (ball, body, pose, motion)), velocity.length())
    }
}

impl Topple {
    /// Whether it is for `seat` to throw, once they have reloaded.
    pub fn may_throw(&self, referee: &Referee, seat: Seat) -> bool {
        referee.phase == Phase::Throwing
            && (self.mode == Mode::Siege
                || (referee.turn == u8::from(seat)
                    && referee.throws < u16::from(self.level.throws)))
    }
}

pub fn charge_and_release(
    world: &mut World,
    intents: &[Intent],
    rules: &Topple,
    events: &mut Events,
) {
    let (referee, mut released) = (Referee::of(world), Vec::new());
    for (_, thrower) in world.in_order::<&mut Thrower>() {
        let intent = &intents[thrower.seat.index()];
        thrower.aim = intent.held.axes;
        match intent.command() {
            Some(Command::Walk(stop)) if stop < rules.field.stops() => thrower.stop = stop,
            Some(Command::Take(kind)) if thrower.has(kind) => thrower.ball = kind,
            _ => {}
        }
        let is_reloading = thrower.reload[0] > 0;
        thrower.reload[0] -= u16::from(is_reloading);
        if is_reloading || !rules.may_throw(&referee, thrower.seat) || charge::is_dropped(intent) {
            thrower.charge_ticks = 0;
        } else if let Some(charge_ticks) = charge::advance(&mut thrower.charge_ticks, intent) {
            let Thrower { seat, stop, aim, ball, .. } = *thrower;
            released.push((seat, Throw { stop, aim, charge_ticks, ball }));
        }
    }
    for (seat, throw) in released {
        let (ball, speed) = throw.release(world, rules, seat);
        events.emit(ball, 0, Event::Thrown { seat, speed });
        match rules.mode {
            Mode::Puzzle => puzzle::count_throw(world, rules, throw.ball),
            Mode::Siege => siege::reload(world, rules, seat, throw.ball),
        }
    }
}
