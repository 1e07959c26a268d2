//! Taking moves back. A unit remembers only where its run of moves began, so the state stays the
//! same size however many moves are made.

use hecs::Entity;

use super::components::{Allowance, Anchor, Place, Turn};
use super::orders::Refusal;
use super::{Event, entity_of, report};
use crate::sim::{Events, ShortList, World};

/// Records where undo would put the unit back. Call it as the unit starts to move.
pub fn record_start(world: &mut World, unit: u8) {
    let (order, entity) = (Turn::of(world).orders, entity_of(world, unit));
    let parts = world.ecs.query_one_mut::<(&Place, &Allowance, Option<&Anchor>)>(entity);
    let (&Place(tile), &Allowance { steps, .. }, old) = parts.expect("a unit has these");
    let fresh = Anchor { tile, steps, first_order: order, last_order: order };
    let anchor = Anchor { last_order: order, ..*old.unwrap_or(&fresh) };
    world.ecs.insert_one(entity, anchor).expect("the unit exists");
}

fn anchors(world: &mut World) -> Vec<(Entity, Anchor)> {
    let anchors = world.ecs.query_mut::<(Entity, &Anchor)>().into_iter();
    anchors.map(|(entity, anchor)| (entity, *anchor)).collect()
}

/// Makes the moves so far final. Call it when something irreversible happens.
pub fn forget(world: &mut World) {
    for (entity, _) in anchors(world) {
        world.ecs.remove_one::<Anchor>(entity).expect("it has an anchor");
    }
}

/// Puts the unit that moved last back, along with any that moved since it first set off. The
/// board is then as it once really was, so undo can neither stack units nor win free steps.
pub fn take_back(world: &mut World, events: &mut Events) -> Result<(), Refusal> {
    let mut anchors = anchors(world);
    anchors.sort_short_by_key(|(_, anchor)| std::cmp::Reverse(anchor.last_order));
    let mut back_to = anchors.first().ok_or(Refusal::NothingToUndo)?.1.last_order;
    for (entity, anchor) in anchors {
        if anchor.last_order < back_to {
            break;
        }
        back_to = back_to.min(anchor.first_order);
        let parts = world.ecs.query_one_mut::<(&mut Place, &mut Allowance)>(entity);
        let (place, allowance) = parts.expect("a unit has these");
        (place.0, allowance.steps) = (anchor.tile, anchor.steps);
        world.ecs.remove_one::<Anchor>(entity).expect("it has an anchor");
    }
    report(world, events, Event::Undone);
    Ok(())
}
