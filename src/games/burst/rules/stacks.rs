//! Building the stacks, and letting cubes drop into the gaps.

use super::Event;
use super::components::{Body, Cube};
use super::flight::GRAVITY;
use super::level::{Level, ROW_SPACING};
use crate::sim::math::{FxVec, fx, per_tick};
use crate::sim::{Events, Owner, World};

/// Spawns column by column from the floor up, so ids rise with height.
pub fn build(world: &mut World, level: &Level) {
    let columns = level.stacks.iter().flat_map(|stack| (0..stack.columns).map(move |x| (stack, x)));
    for (column, (stack, across)) in (0..).zip(columns) {
        for row in 0..stack.rows {
            let cube = Cube { column, shatter_seed: world.dice.seed() };
            world.spawn(
                Owner::Level,
                (cube, Body::new(stack.cube_centre(across, row), FxVec::ZERO)),
            );
        }
    }
}

pub fn drop_unsupported(world: &mut World, events: &mut Events) {
    let mut below: Option<(u16, Body)> = None;
    for (id, (cube, body)) in world.in_order::<(&Cube, &mut Body)>() {
        let support = below.filter(|(column, _)| *column == cube.column).map(|(_, body)| body);
        let rest_height = support.map_or(Cube::HALF_SIZE, |below| below.position.y + ROW_SPACING);
        let support_speed = support.map_or(fx!(0), |below| below.velocity.y);
        let was_falling = body.velocity.y < fx!(0);

        body.previous = body.position;
        body.velocity.y -= per_tick(GRAVITY);
        body.position.y += per_tick(body.velocity.y);
        if body.position.y <= rest_height {
            body.position.y = rest_height;
            body.velocity.y = support_speed;
            if was_falling && support_speed == fx!(0) {
                let row = (rest_height / ROW_SPACING).to_num();
                events.emit(id, row, Event::CubeLanded { at: body.position });
            }
        }
        below = Some((cube.column, *body));
    }
}
