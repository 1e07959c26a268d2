//! What is left of a burst cube.

use super::components::{Body, Cube, Fragment};
use super::flight;
use super::level::Arena;
use crate::sim::math::{Fx, FxVec, fx};
use crate::sim::{Dice, Id, TICKS_PER_SECOND, World};

pub const PER_CUBE: u8 = 12;
/// The share of the ball's velocity that each fragment takes.
const INHERITED: Fx = fx!(0.18);
const MAX_SPIN: u32 = 9;

pub fn scatter(world: &mut World, cube_id: Id, cube: &Cube, centre: FxVec, impact: FxVec) {
    let mut dice = Dice::new(cube.shatter_seed);
    for index in 0..PER_CUBE {
        let [x, y, z] = [(); 3].map(|()| dice.between(fx!(-0.4), fx!(0.4)));
        let outward = FxVec::new(x, fx!(0), z).direction().unwrap_or(FxVec::UP);
        let velocity = outward * dice.between(fx!(1.5), fx!(5))
            + FxVec::UP * dice.between(fx!(4), fx!(8))
            + impact * INHERITED;
        let fragment = Fragment {
            age_ticks: 0,
            life_ticks: (TICKS_PER_SECOND + dice.roll(TICKS_PER_SECOND + 1)) as u8,
            spin: [(); 3].map(|()| (1 + dice.roll(MAX_SPIN) as i8) * (dice.roll(2) as i8 * 2 - 1)),
            shade: dice.roll(Fragment::SHADES.into()) as u8,
        };
        let body = Body::new(centre + FxVec::new(x, y, z), velocity);
        world.spawn_as(cube_id.part(index), (fragment, body));
    }
}

/// Fragments touch nothing but the arena, so their order does not matter.
pub fn tumble(world: &mut World, arena: &Arena) {
    for (fragment, body) in world.ecs.query_mut::<(&mut Fragment, &mut Body)>() {
        fragment.age_ticks += 1;
        flight::fly(body, fragment.size(Fx::from_num(fragment.age_ticks)) / 2, arena);
    }
    world.despawn_where(|fragment: &Fragment| fragment.age_ticks > fragment.life_ticks);
}
