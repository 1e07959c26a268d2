//! Rival balls knock each other off course, so a throw can block.

use super::Event;
use super::components::{Ball, Body};
use super::flight::KNOCK_SPEED;
use super::hits::sweep;
use crate::sim::math::{Fx, FxVec, fx};
use crate::sim::{Events, World};

/// Each ball takes this share of the closing speed: 0.5 would stick them together, 1 is elastic.
const EXCHANGE: Fx = fx!(0.9);
/// Two balls further apart than this along x cannot have touched within the tick.
const REACH: Fx = fx!(2);

pub fn collide_balls(world: &mut World, events: &mut Events) {
    let mut balls = world.in_order::<(&mut Ball, &mut Body)>();
    balls.sort_by_key(|(_, (_, body))| body.position.x);
    let mut rest = balls.as_mut_slice();
    while let Some(((id, (ball, body)), others)) = rest.split_first_mut() {
        let limit = body.position.x + REACH;
        let near = others.iter_mut().take_while(|(_, (_, other))| other.position.x <= limit);
        for (other_id, (other_ball, other_body)) in near {
            if other_ball.seat != ball.seat
                && collide(body, other_body).is_some_and(|speed| speed > KNOCK_SPEED)
            {
                // The event's subject must not depend on which ball is further left, as a rollback
                // can change that.
                let (id, ball) =
                    if id < other_id { (*id, &mut *ball) } else { (*other_id, other_ball) };
                events.emit(id, ball.knock(), Event::Blocked { at: body.position });
            }
        }
        rest = others;
    }
}

/// Bounces two balls apart if they met during the tick, and returns their closing speed.
fn collide(one: &mut Body, other: &mut Body) -> Option<Fx> {
    let touching = Ball::RADIUS * 2;
    if (one.position.z - other.position.z).abs() > REACH {
        return None;
    }
    let is_touch = |(a, b): &(FxVec, FxVec)| (*a - *b).is_shorter_than(touching);
    let (here, there) = sweep(one).zip(sweep(other)).find(is_touch)?;
    let normal = (here - there).direction().unwrap_or(FxVec::UP);
    let closing = (other.velocity - one.velocity).dot(normal);
    if closing <= fx!(0) {
        return None;
    }
    (one.position, other.position) = (here, there);
    one.velocity += normal * (closing * EXCHANGE);
    other.velocity -= normal * (closing * EXCHANGE);
    Some(closing)
}
