//! What touches lead to: knocks, broken glass, explosions, and gems and penalties on the ground.

use std::cmp::Reverse;

use hecs::Entity;

use super::Event;
use super::components::{Ball, Block, Referee, Thrower};
use super::kinds::{BallKind, Kind, UNIT_MASS};
use crate::physics::{self, Body, Bounds, Motion, Pose, Real, Solid, Touch, Vector, real};
use crate::sim::{Events, Id, Seat, World};

/// A slower meeting is not heard, and only the hardest few of a tick are.
const KNOCK_SPEED: Real = real!(1);
const KNOCKS_IN_A_TICK: usize = 4;
/// Glass shatters, and a bomb goes off, when it is hit this fast.
const GLASS_SPEED: Real = real!(3);
const BOMB_SPEED: Real = real!(4.5);
/// The share of its velocity that a ball keeps through glass.
const THROUGH_GLASS: Real = real!(0.8);

pub const BLAST_RADIUS: Real = real!(4.5);
/// At its middle: the impulse, in unit masses times speed, and the most speed that anything gets.
const BLAST_IMPULSE: i64 = 30;
const BLAST_SPEED: Real = real!(13);
/// A blast sets off bombs and breaks glass within this. The bombs wait, so that a chain is seen.
const BLAST_TRIGGER: Real = real!(2.6);
pub const CHAIN_TICKS: u8 = 9;

pub fn remember_speeds(world: &mut World) {
    for (ball, motion) in world.ecs.query_mut::<(&mut Ball, &Motion)>() {
        ball.velocity = motion.velocity;
    }
}

pub fn react(world: &mut World, touches: &[Touch], events: &mut Events) {
    if !touches.is_empty() {
        let mut referee = Referee::of(world);
        let mut things = world.in_order::<Thing>();
        for touch in touches {
            apply_touch(&mut things, touch, &mut referee, events);
        }
        report_knocks(&mut things, touches, events);
        referee.store(world);
    }
    burn_fuses(world, events);
    retire_balls(world, events);
}

#[derive(hecs::Query)]
struct Thing<'a> {
    block: Option<&'a mut Block>,
    ball: Option<&'a mut Ball>,
    motion: &'a mut Motion,
}

fn find<'t, 'w>(things: &'t mut [(Id, Thing<'w>)], id: Option<Id>) -> Option<&'t mut Thing<'w>> {
    let index = things.binary_search_by_key(&id?, |it| it.0).ok()?;
    Some(&mut things[index].1)
}

fn apply_touch(
    things: &mut [(Id, Thing)],
    touch: &Touch,
    referee: &mut Referee,
    events: &mut Events,
) {
    for (id, other) in [(Some(touch.body), touch.other), (touch.other, Some(touch.body))] {
        let met = find(things, other).and_then(|it| it.block.as_deref().copied());
        let Some((id, thing)) = id.zip(find(things, id)) else { continue };
        if let Some(ball) = &mut thing.ball {
            if let Some(block) = met {
                *referee.hitter(block.owner) = Some(ball.seat);
            }
            if ball.kind == BallKind::Bomb {
                ball.ticks_left = 0;
            } else if met.is_some_and(|it| it.kind == Kind::Glass) && touch.speed > GLASS_SPEED {
                thing.motion.velocity = ball.velocity * THROUGH_GLASS;
            }
        }
        let Some(block) = &mut thing.block else { continue };
        match block.kind {
            Kind::Gem if other.is_none() => block.light(0),
            Kind::Glass if touch.speed > GLASS_SPEED => block.light(0),
            Kind::Bomb if touch.speed > BOMB_SPEED => block.light(0),
            Kind::Pair if met.is_some_and(|it| it.kind == Kind::Pair) => block.light(0),
            Kind::Penalty if other.is_none() && block.owner.is_none() => {
                referee.is_penalty_down = true;
                events.emit(id, 0, Event::PenaltyDown { at: touch.at });
            }
            _ => {}
        }
    }
}

fn report_knocks(things: &mut [(Id, Thing)], touches: &[Touch], events: &mut Events) {
    let mut heard: Vec<_> = touches.iter().filter(|touch| touch.speed > KNOCK_SPEED).collect();
    heard.sort_by_key(|touch| Reverse(touch.speed));
    for &Touch { body, other, at, speed, mass } in heard.into_iter().take(KNOCKS_IN_A_TICK) {
        let kinds = [Some(body), other].map(|id| Some(find(things, id)?.block.as_ref()?.kind));
        let Some(thing) = find(things, Some(body)) else { continue };
        let (block, ball) = (thing.block.as_mut(), thing.ball.as_mut());
        let Some(knocks) = block.map(|it| &mut it.knocks).or(ball.map(|it| &mut it.knocks)) else {
            continue;
        };
        *knocks = knocks.wrapping_add(1);
        let (kind, is_on_ground) = (kinds[0].or(kinds[1]), other.is_none());
        events.emit(body, (*knocks).into(), Event::Knock { at, speed, mass, kind, is_on_ground });
    }
}

fn burn_fuses(world: &mut World, events: &mut Events) {
    let mut due = Vec::new();
    for (entity, id, block, body, pose) in
        world.ecs.query_mut::<(Entity, &Id, &mut Block, &Body, &Pose)>()
    {
        match &mut block.fuse {
            None => {}
            Some(0) => due.push((*id, entity, *block, Solid::new(body.shape, pose))),
            Some(ticks) => *ticks -= 1,
        }
    }
    due.sort_unstable_by_key(|it| it.0);
    due.iter().for_each(|it| physics::remove(world, it.1));
    for (id, _, Block { kind, owner, .. }, solid) in due {
        let at = solid.centre;
        match kind {
            Kind::Gem => {
                let by = *Referee::of(world).hitter(owner);
                for thrower in world.ecs.query_mut::<&mut Thrower>() {
                    thrower.gems_felled += u16::from(Some(thrower.seat) == by);
                }
                events.emit(id, 0, Event::GemDown { at, owner, by });
            }
            Kind::Glass => events.emit(id, 0, Event::Shattered { at, extent: solid.extent() }),
            _ => explode(world, id, at, None, events),
        }
    }
}

fn retire_balls(world: &mut World, events: &mut Events) {
    let mut due = Vec::new();
    for (id, (entity, ball, pose)) in world.in_order::<(Entity, &mut Ball, &Pose)>() {
        match ball.ticks_left {
            0 => due.push((id, entity, *ball, pose.position)),
            _ => ball.ticks_left -= 1,
        }
    }
    for (id, entity, ball, at) in due {
        physics::remove(world, entity);
        match ball.kind {
            BallKind::Bomb => explode(world, id, at, Some(ball.seat), events),
            _ => events.emit(id, 0, Event::BallGone { at }),
        }
    }
}

fn explode(world: &mut World, id: Id, centre: Vector, by: Option<Seat>, events: &mut Events) {
    events.emit(id, 0, Event::Exploded { at: centre });
    let (area, mut referee) =
        (Bounds::around(centre, Vector::splat(BLAST_RADIUS)), Referee::of(world));
    physics::wake(world, area);
    for (body, pose, motion, block) in
        world.ecs.query_mut::<(&Body, &Pose, &mut Motion, Option<&mut Block>)>()
    {
        let solid = Solid::new(body.shape, pose);
        let Some(nearest) = area.overlaps(&solid.bounds()).then(|| solid.nearest(centre)) else {
            continue;
        };
        let distance = (nearest - centre).length();
        if distance >= BLAST_RADIUS {
            continue;
        }
        // Halfway to the middle, which spins things less wildly than a push at the surface would.
        let at = (nearest + pose.position) / 2;
        let away = (at - centre).direction().unwrap_or(Vector::Y);
        let most = Real::ratio(BLAST_IMPULSE * i64::from(UNIT_MASS), body.mass.into());
        let speed = most.min(BLAST_SPEED) * (Real::ONE - distance / BLAST_RADIUS);
        motion.push(&solid, at, (away + Vector::Y * real!(0.3)) * speed);
        if let Some(block) = block {
            *referee.hitter(block.owner) = by.or(*referee.hitter(block.owner));
            match block.kind {
                Kind::Bomb if distance < BLAST_TRIGGER => block.light(CHAIN_TICKS),
                Kind::Glass if distance < BLAST_TRIGGER => block.light(0),
                _ => {}
            }
        }
    }
    referee.store(world);
}

/// Whether nothing more can happen until the next throw.
pub fn is_calm(world: &World) -> bool {
    world.count::<Motion>() + world.count::<Ball>() == 0
        && world.all(|it: &Block| it.fuse.is_none())
}
