//! Checks that a world from a peer or a file has what the systems and the view rely on.

use std::any::TypeId;

use super::Burst;
use super::components::{Ball, Body, Cube, Fragment, Recovery, Tally, Thrower};
use super::flight::BALL_LIFE_TICKS;
use super::fragments::PER_CUBE;
use super::tally::PAUSE_TICKS;
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::sim::World;
use crate::sim::math::{FxVec, fx};

/// A counter below this cannot overflow in a day of play.
const MAX_COUNT: u32 = 1 << 30;

pub fn validate_world(world: &World, rules: &Burst) -> bool {
    let (seats, cubes) = (rules.stances.len(), rules.level.cube_count());
    let body = TypeId::of::<Body>();
    let [ball, cube, fragment] =
        [TypeId::of::<Ball>(), TypeId::of::<Cube>(), TypeId::of::<Fragment>()];
    let is_in_range =
        |vector: FxVec| vector == vector.clamp(FxVec::splat(fx!(-500)), FxVec::splat(fx!(500)));

    let thrower = [TypeId::of::<Thrower>(), TypeId::of::<Recovery>()];
    let thrower = &thrower[..1 + usize::from(rules.has_rivals())];

    world.has_only(&[
        thrower,
        &[TypeId::of::<Tally>()],
        &[ball, body],
        &[cube, body],
        &[fragment, body],
    ]) && world.count::<Thrower>() as usize == seats
        && rules.seats().all(|seat| Thrower::of(world, seat).is_some())
        && world.count::<Tally>() == u32::from(rules.has_rivals())
        && world.all(|it: &Tally| {
            it.clear_ticks <= PAUSE_TICKS && it.taker.is_none_or(|seat| seat.index() < seats)
        })
        && world.all(|it: &Recovery| it.ticks_left <= it.ticks)
        && world.count::<Ball>() <= u32::from(BALL_LIFE_TICKS)
        && world.count::<Cube>() as usize <= cubes
        && world.count::<Fragment>() as usize <= cubes * usize::from(PER_CUBE)
        && world.all(|it: &Thrower| {
            it.charge_ticks <= FULL_CHARGE_TICKS && it.score.max(it.reset_votes) < MAX_COUNT
        })
        && world
            .all(|it: &Body| [it.position, it.previous, it.velocity].into_iter().all(is_in_range))
        && world.all(|it: &Ball| it.seat.index() < seats && it.age_ticks < BALL_LIFE_TICKS)
        && world.all(|it: &Fragment| {
            (1..u8::MAX).contains(&it.life_ticks)
                && it.age_ticks <= it.life_ticks
                && it.shade < Fragment::SHADES
        })
}
