//! Checks that a world from a peer or a file has what the systems and the view rely on.

use std::any::TypeId;

use super::components::{Ball, Block, Referee, Thrower};
use super::level::MAX_BLOCKS;
use super::siege::ROUNDS;
use super::{MAX_THROWERS, Topple};
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::physics::limits::MAX_SPEED;
use crate::physics::{self, Body, Motion, Pose};
use crate::sim::{Seat, World};

/// More than can be in the air at once.
const MAX_BALLS: u32 = 32;
/// A counter below this cannot overflow in one match.
const MAX_COUNT: u16 = 1 << 14;

pub fn validate_world(world: &World, rules: &Topple) -> bool {
    let [body, pose, motion] = [TypeId::of::<Body>(), TypeId::of::<Pose>(), TypeId::of::<Motion>()];
    let [block, ball] = [TypeId::of::<Block>(), TypeId::of::<Ball>()];
    let is_seated =
        |seat: Option<Seat>| seat.is_none_or(|it| it.index() < rules.seats.min(MAX_THROWERS));
    world.has_only(&[
        &[TypeId::of::<Thrower>()],
        &[TypeId::of::<Referee>()],
        &[block, body, pose],
        &[block, body, pose, motion],
        &[ball, body, pose],
        &[ball, body, pose, motion],
        physics::OWN_SHAPES[0],
        physics::OWN_SHAPES[1],
    ]) && physics::accepts(world)
        && world.count::<Referee>() == 1
        && world.count::<Thrower>() as usize == rules.seats
        && world.count::<Block>() as usize <= MAX_BLOCKS
        && world.count::<Ball>() <= MAX_BALLS
        && rules.seats().all(|seat| Thrower::of(world, seat).is_some())
        && world.all(|it: &Thrower| {
            it.charge_ticks <= FULL_CHARGE_TICKS
                && it.stop < rules.field.stops()
                && it.reload[0] <= it.reload[1]
                && it.rounds <= ROUNDS
                && it.gems_felled.max(it.gems_kept) < MAX_COUNT
        })
        && world.all(|it: &Referee| {
            usize::from(it.turn) < rules.seats
                && it.rounds <= ROUNDS
                && it.hitters.into_iter().chain([it.taker]).all(is_seated)
        })
        && world.all(|it: &Block| is_seated(it.owner))
        && world.all(|it: &Ball| is_seated(Some(it.seat)) && it.velocity.is_within(MAX_SPEED * 4))
}
