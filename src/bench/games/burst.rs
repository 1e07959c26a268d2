//! Scenes that are busier than play gets, and a hand that never rests.

use crate::bench::{self, Figure};
use crate::games::burst::GAME;
use crate::games::burst::rules::components::{Ball, BallColor, Body, Cube};
use crate::games::burst::rules::level::Stack;
use crate::games::burst::rules::{Burst, Command, MAX_THROWERS, fragments};
use crate::games::throwing::charge::THROW_BUTTON;
use crate::sim::math::{Fx, FxVec, fx};
use crate::sim::{
    Bot, Dice, Events, Inputs, Intent, Owner, Pad, Player, Registry, Rules, Seat, Sim, Standing,
    World,
};

/// The usual arena `copies` times side by side, with 30 balls of four throwers flying in each.
struct Crowd {
    rules: Burst,
    copies: i32,
    /// Whether every cube has just burst.
    is_shattered: bool,
}

impl Crowd {
    /// Ten copies stand in two ranks, and so are five times as wide.
    fn sim(copies: i32, is_shattered: bool) -> Sim {
        let setup = GAME
            .built_in_levels()
            .setup(0, vec![Player::default(); MAX_THROWERS], 1)
            .expect("there is a level 0");
        let mut rules = Burst::new(&setup).expect("the built-in level is sound");
        let (level, across) = (&mut rules.level, copies.min(5));
        let (stacks, half_width) = (level.stacks.clone(), level.arena.half_width);
        let copy = |index: i32| {
            let (x, z) =
                (half_width * (index % across * 2 + 1 - across), fx!(1.5) * (index / across));
            stacks.iter().map(move |stack| Stack { x: stack.x + x, z: stack.z + z, ..*stack })
        };
        (level.stacks, level.arena.half_width) =
            ((0..copies).flat_map(copy).collect(), half_width * across);
        Sim::new(Box::new(Self { rules, copies, is_shattered }), &setup)
    }
}

impl Rules for Crowd {
    fn components(&self) -> Registry {
        self.rules.components()
    }

    fn start(&self, world: &mut World) {
        self.rules.start(world);
        let arena = self.rules.level.arena;
        for seat in self.rules.seats().cycle().take(30 * self.copies as usize) {
            let mut draw = |low: Fx, high: Fx| world.dice.between(low, high);
            let position = FxVec::new(
                draw(-arena.half_width, arena.half_width),
                draw(fx!(1), fx!(5)),
                draw(arena.back, arena.front),
            );
            let velocity =
                FxVec::new(draw(fx!(-4), fx!(4)), draw(fx!(0), fx!(4)), draw(fx!(-20), fx!(-8)));
            world.spawn(
                Owner::Seat(seat),
                (Ball::new(seat, BallColor::Coral), Body::new(position, velocity)),
            );
        }
        if self.is_shattered {
            let cubes = world.in_order::<(&Cube, &Body)>().into_iter();
            for (id, cube, centre) in
                cubes.map(|(id, (cube, body))| (id, *cube, body.position)).collect::<Vec<_>>()
            {
                fragments::scatter(world, id, &cube, centre, FxVec::ZERO);
            }
            world.despawn_where::<Cube>(|_| true);
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        self.rules.step(world, intents, events);
    }

    fn standing(&self, world: &World) -> Standing {
        self.rules.standing(world)
    }

    fn is_over(&self, world: &World) -> bool {
        self.rules.is_over(world)
    }
}

pub fn figures() -> Vec<Figure> {
    const TICKS: u32 = 30;
    let [large, usual] = [10, 1].map(|copies| {
        let mut sim = Crowd::sim(copies, false);
        let start = sim.snapshot();
        let half_a_second = bench::milliseconds(|| {
            sim.restore(&start);
            (0..TICKS).for_each(|_| sim.step(&Inputs::default(), &mut Events::default()));
        });
        half_a_second / f64::from(TICKS)
    });
    vec![
        bench::matches::rollback_from(&GAME, Crowd::sim(1, true), &Default::default()),
        Figure::new("tick-tenfold/burst", large, "ms", (usual, "25 cubes and 30 balls")),
    ]
}

/// Aims without a pause and with a pixel of tremor, throws all the time, and resets an empty arena.
pub struct RestlessHand {
    dice: Dice,
    aim: [i32; 2],
    speed: [i32; 2],
    goal: [i32; 2],
}

impl RestlessHand {
    pub fn new(seat: Seat) -> Self {
        Self { dice: Dice::for_seat(1, seat), aim: [0; 2], speed: [0; 2], goal: [0; 2] }
    }
}

impl Bot for RestlessHand {
    fn play(&mut self, world: &World, pad: &mut Pad) {
        if self.dice.roll(30) == 0 {
            self.goal = [1800, 1200].map(|range| self.dice.roll(range) as i32 - range as i32 / 2);
        }
        let aim = [0, 1].map(|axis| {
            self.speed[axis] += ((self.goal[axis] - self.aim[axis]) / 8 - self.speed[axis]) / 4;
            self.aim[axis] += self.speed[axis];
            (self.aim[axis] + self.dice.roll(3) as i32 - 1) as i16
        });
        pad.aim(aim);
        match self.dice.roll(60) {
            0..2 => pad.hold(0),
            2..12 => pad.hold(THROW_BUTTON),
            _ if world.count::<Cube>() == 0 && pad.is_settled(world) => pad.send(Command::Reset),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::burst::rules::components::Fragment;

    #[test]
    fn the_scenes_are_as_busy_as_their_figures_say() {
        let counts = |sim: Sim| {
            [World::count::<Cube>, World::count::<Ball>, World::count::<Fragment>]
                .map(|count| count(sim.world()))
        };
        assert_eq!(counts(Crowd::sim(1, true)), [0, 30, 300]);
        assert_eq!(counts(Crowd::sim(1, false)), [25, 30, 0]);
        assert_eq!(counts(Crowd::sim(10, false)), [250, 300, 0]);
    }
}
