//! Gravity, the floor and the walls.

use super::Event;
use super::components::{Ball, Body};
use super::level::Arena;
use crate::sim::math::{Fx, FxVec, fx, per_tick};
use crate::sim::{Events, TICKS_PER_SECOND, World};

pub const GRAVITY: Fx = fx!(18);
pub const BALL_LIFE_TICKS: u16 = 8 * TICKS_PER_SECOND as u16;
/// A ball that rests on something and is slower than this is removed.
const STOPPED_SPEED: Fx = fx!(0.5);
/// The shares of speed that a bounce keeps.
const FLOOR_BOUNCE: Fx = fx!(0.55);
const FLOOR_GRIP: Fx = fx!(0.85);
const WALL_BOUNCE: Fx = fx!(0.7);
/// A softer landing is a roll: it makes no sound and does not rebound.
pub const KNOCK_SPEED: Fx = fx!(1.2);
const ROLLING_GRIP: Fx = fx!(0.97);

/// What a body met in one tick.
#[derive(Default)]
pub struct Contact {
    pub is_on_floor: bool,
    /// The speed into the floor or a wall.
    pub impact: Fx,
}

/// Moves a body of this `radius` for one tick.
#[inline]
pub fn fly(body: &mut Body, radius: Fx, arena: &Arena) -> Contact {
    body.previous = body.position;
    body.velocity.y -= per_tick(GRAVITY);
    body.position += body.velocity.map(per_tick);

    // Whatever is outside is put back, so no speed can tunnel through a wall.
    let inside = confine(body.position, radius, arena);
    let pushed = inside - body.position;
    body.position = inside;

    let mut contact = Contact::default();
    for (push, speed) in [(pushed.x, &mut body.velocity.x), (pushed.z, &mut body.velocity.z)] {
        if push != fx!(0) {
            contact.impact = contact.impact.max(speed.abs());
            *speed = speed.abs() * push.signum() * WALL_BOUNCE;
        }
    }
    if pushed.y > fx!(0) {
        let fall = body.velocity.y.abs();
        let (grip, rebound) = if fall > KNOCK_SPEED {
            (FLOOR_GRIP, fall * FLOOR_BOUNCE)
        } else {
            (ROLLING_GRIP, fx!(0))
        };
        body.velocity = FxVec { y: rebound, ..body.velocity * grip };
        contact = Contact { is_on_floor: true, impact: contact.impact.max(fall) };
    }
    contact
}

fn confine(position: FxVec, radius: Fx, arena: &Arena) -> FxVec {
    let low = FxVec::new(radius - arena.half_width, radius, arena.back + radius);
    position.clamp(low, FxVec::new(arena.half_width - radius, Fx::MAX, arena.front - radius))
}

pub fn move_balls(world: &mut World, arena: &Arena, events: &mut Events) {
    for (id, (ball, body)) in world.in_order::<(&mut Ball, &mut Body)>() {
        let contact = fly(body, Ball::RADIUS, arena);
        ball.age_ticks += 1;
        ball.is_touching = contact.is_on_floor;
        if contact.impact > KNOCK_SPEED {
            let bounced = Event::Bounced { at: body.position, speed: contact.impact };
            events.emit(id, ball.knock(), bounced);
        }
    }
}

/// Removes balls that are too old or have nearly stopped. A ball that is slow in mid-air is kept.
pub fn retire_balls(world: &mut World, arena: &Arena) {
    for (ball, body) in world.ecs.query_mut::<(&mut Ball, &mut Body)>() {
        // A cube or another ball may have shoved it towards a wall.
        body.position = confine(body.position, Ball::RADIUS, arena);
        if ball.is_touching && body.velocity.length() < STOPPED_SPEED {
            ball.age_ticks = BALL_LIFE_TICKS;
        }
    }
    world.despawn_where(|ball: &Ball| ball.age_ticks >= BALL_LIFE_TICKS);
}
