//! Balls against cubes: a hard hit bursts the cube, and a soft one bounces off.

use hecs::Entity;
use smallvec::SmallVec;

use super::components::{Ball, Body, Cube, Thrower};
use super::flight::KNOCK_SPEED;
use super::{Event, fragments};
use crate::sim::math::{Fx, FxVec, fx, ratio};
use crate::sim::{Events, Id, World};

pub const POINTS_PER_CUBE: u32 = 100;
/// A ball must be faster than this to burst a cube.
pub const BURST_SPEED: Fx = fx!(5);
/// On contact a ball keeps one share of its speed over the ground, and turns another into lift.
const KEPT: Fx = fx!(0.5);
const LIFT: Fx = fx!(0.3);
/// Collision samples in a tick. The fastest ball moves less than half its radius between two.
const SWEEP_STEPS: i32 = 4;
/// A cube further from a ball than this along x or z cannot have been touched within the tick.
const REACH: Fx = fx!(1.6);

/// Points along a body's path through the tick, up to where it is now.
pub fn sweep(body: &Body) -> impl Iterator<Item = FxVec> + use<> {
    let Body { previous, position, .. } = *body;
    (1..=SWEEP_STEPS).map(move |step| previous.lerp(position, ratio(step, SWEEP_STEPS)))
}

fn nearest_on_cube(centre: FxVec, point: FxVec) -> FxVec {
    let half = FxVec::splat(Cube::HALF_SIZE);
    point.clamp(centre - half, centre + half)
}

/// Whether a ball at `point` overlaps the cube at `centre`.
pub fn touches(centre: FxVec, point: FxVec) -> bool {
    let gap = point - nearest_on_cube(centre, point);
    let is_near = |axis: Fx| axis.abs() < Ball::RADIUS;
    is_near(gap.z) && is_near(gap.y) && is_near(gap.x) && gap.is_shorter_than(Ball::RADIUS)
}

#[derive(Clone, Copy)]
struct Target {
    id: Id,
    entity: Entity,
    cube: Cube,
    centre: FxVec,
    is_burst: bool,
}

pub fn strike_cubes(world: &mut World, seats: usize, events: &mut Events) {
    let cubes = world.in_order::<(Entity, &Cube, &Body)>().into_iter();
    let mut targets: Vec<_> = cubes
        .map(|(id, (entity, &cube, body))| Target {
            id,
            entity,
            cube,
            centre: body.position,
            is_burst: false,
        })
        .collect();
    targets.sort_by_key(|target| target.centre.x);

    // When two balls reach one cube in the same tick, the seats take turns to be first.
    let (tick, count) = (world.tick(), seats as u32);
    let mut balls = world.in_order::<(&mut Ball, &mut Body)>();
    if seats > 2 {
        balls.sort_by_key(|(_, (ball, _))| (u32::from(u8::from(ball.seat)) + tick % count) % count);
    } else if tick % 2 == 1 {
        balls.reverse();
    }
    let mut bursts = Vec::new();
    for (id, (ball, body)) in balls {
        let Some((point, target)) = first_touch(body, &mut targets) else { continue };
        let speed = body.velocity.length();
        ball.is_touching = true;
        body.position = point;
        if speed > BURST_SPEED {
            target.is_burst = true;
            bursts.push((*target, ball.seat, body.velocity));
        } else if deflect(body, target.centre) > KNOCK_SPEED {
            events.emit(id, ball.knock(), Event::Bounced { at: point, speed });
        }
        body.velocity = FxVec { y: speed * LIFT, ..body.velocity * KEPT };
    }

    for (Target { id, entity, cube, centre, .. }, seat, impact) in bursts {
        world.despawn(entity);
        fragments::scatter(world, id, &cube, centre, impact);
        for thrower in world.ecs.query_mut::<&mut Thrower>() {
            thrower.score += if thrower.seat == seat { POINTS_PER_CUBE } else { 0 };
        }
        events.emit(id, 0, Event::Burst { seat, at: centre });
    }
}

/// Where along its path a ball first touches a cube, and the nearest cube there.
fn first_touch<'t>(body: &Body, by_x: &'t mut [Target]) -> Option<(FxVec, &'t mut Target)> {
    let start = by_x.partition_point(|target| target.centre.x < body.position.x - REACH);
    let end = by_x.partition_point(|target| target.centre.x <= body.position.x + REACH);
    let is_near = |&index: &usize| {
        (by_x[index].centre.z - body.position.z).abs() <= REACH && !by_x[index].is_burst
    };
    let near: SmallVec<[usize; 32]> = (start..end).filter(is_near).collect();
    near.first()?;
    let (point, &index) = sweep(body).find_map(|point| {
        let touched = near.iter().filter(|&&index| touches(by_x[index].centre, point));
        Some((point, touched.min_by_key(|&&index| (by_x[index].centre - point).length())?))
    })?;
    Some((point, &mut by_x[index]))
}

/// Puts a ball back outside the cube, heading away. Returns how fast it was heading in.
fn deflect(body: &mut Body, centre: FxVec) -> Fx {
    let mut surface = nearest_on_cube(centre, body.position);
    let normal = (body.position - surface).direction().unwrap_or_else(|| {
        // A cube fell on it: squeeze it out towards the throwers.
        surface.z = centre.z + Cube::HALF_SIZE;
        FxVec::new(fx!(0), fx!(0), fx!(1))
    });
    body.position = surface + normal * Ball::RADIUS;
    let inward = (-body.velocity.dot(normal)).max(fx!(0));
    body.velocity += normal * (inward * 2);
    inward
}
