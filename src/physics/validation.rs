//! Checks that a world from a peer or a file is within the [`limits`](super::limits).

use std::any::TypeId;

use super::contact::{Contact, Contacts, MAX_POINTS, Manifold};
use super::islands::{Island, TICKS_TO_SLEEP};
use super::limits::{MAX_IMPULSE, MAX_MASS, MAX_POSITION, MAX_SIZE, MAX_SPEED, MIN_SIZE};
use super::{Body, Bounds, Motion, Pose, Real, Shape, real};
use crate::sim::{Frozen, Id, World};

/// The components of the entities that the physics spawns, for [`World::has_only`].
pub const OWN_SHAPES: [&[TypeId]; 2] =
    [&[TypeId::of::<Contacts>()], &[TypeId::of::<Frozen<Island>>()]];
/// How far from a body a point of its contacts can be, while that is still a gap.
const MAX_GAP: Real = real!(8);

pub fn accepts(world: &World) -> bool {
    let mut bodies = world.ecs.query::<(&Id, &Body)>();
    let mut shapes: Vec<_> = bodies.iter().map(|(id, body)| (*id, body.shape)).collect();
    shapes.sort_unstable_by_key(|(id, _)| *id);
    let is_sound = |contact: &Contact| is_sound_contact(contact, &shapes);
    world.count::<Contacts>() == 1
        && world.all(is_sound_body)
        && world.all(is_sound_pose)
        && world.all(|it: &Motion| {
            [it.velocity, it.spin].iter().all(|speed| speed.is_within(MAX_SPEED))
                && it.still_ticks <= TICKS_TO_SLEEP
                && is_sound_pose(&it.previous)
        })
        && world.all(|it: &Contacts| it.0.iter().all(is_sound))
        && world.all(|it: &Frozen<Island>| {
            let is_near =
                |it: &Bounds| [it.low, it.high].iter().all(|it| it.is_within(MAX_POSITION * 2));
            is_near(&it.bounds)
                && it.members.iter().all(|(_, bounds)| is_near(bounds))
                && it.contacts.iter().all(is_sound)
        })
}

fn is_sound_body(&Body { shape, mass, surface, doublings, .. }: &Body) -> bool {
    let halves = match shape {
        Shape::Box(half) => half.to_array(),
        Shape::Sphere(radius) => [radius; 3],
    };
    halves.iter().all(|half| (MIN_SIZE / 2..=MAX_SIZE / 2).contains(half))
        && (1..=MAX_MASS.checked_shr(doublings.into()).unwrap_or(0)).contains(&mass)
        && surface.friction.max(surface.restitution).max(surface.rolling_resistance) <= 100
}

fn is_sound_pose(pose: &Pose) -> bool {
    pose.position.is_within(MAX_POSITION) && pose.rotation.is_unit()
}

fn is_sound_contact(contact: &Contact, shapes: &[(Id, Shape)]) -> bool {
    let shape_of = |id| shapes.binary_search_by_key(&id, |it| it.0).ok().map(|it| shapes[it].1);
    // The ground has no size, and a body may just have been taken away.
    let reaches = contact.pair.map(|id| id.and_then(shape_of).map_or(MAX_SIZE, Shape::swing));
    contact.slack.is_within(MAX_SIZE * 2)
        && contact.manifold.as_ref().is_none_or(|manifold| {
            // One that is to be found again only hands on its impulses.
            let room = if contact.slack.is_negative() { MAX_GAP } else { Real::ONE };
            is_sound_manifold(manifold, reaches.map(|reach| reach + room))
        })
}

fn is_sound_manifold(manifold: &Manifold, reaches: [Real; 2]) -> bool {
    let Manifold { normal, arms, points, count, mass, friction, torque, .. } = *manifold;
    let width = reaches[0].min(reaches[1]) * 2;
    (1..=MAX_POINTS).contains(&usize::from(count))
        && mass <= MAX_MASS
        && normal.is_within(real!(2))
        && (normal.dot(normal) - Real::ONE).is_within(real!(0.01))
        && arms.iter().zip(reaches).all(|(arm, reach)| arm.is_within(reach))
        && friction.is_within(MAX_IMPULSE * 2)
        && torque.is_within(MAX_IMPULSE * width)
        && points.iter().all(|point| {
            point.place.iter().all(|it| it.is_within(width))
                && point.gap.is_within(MAX_SIZE * 2)
                && (Real::ZERO..=MAX_IMPULSE).contains(&point.impulse)
        })
}
