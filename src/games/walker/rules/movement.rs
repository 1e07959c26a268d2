//! The one movement system, for units, merchants and pushed cubes alike.

use hecs::Entity;

use super::cast::Item;
use super::components::{Activity, Allowance, Journey, Place, Purse, Stats, Unit};
use super::grid::{Grid, Tile};
use super::orders::Walk;
use super::{Event, announce, entity_of, undo};
use crate::sim::{Events, World};

/// A hop round an edge takes longer, so that the eye can follow it.
pub fn hop_ticks(grid: &Grid, from: Tile, to: Tile) -> u8 {
    if grid.face(from) == grid.face(to) { 8 } else { 15 }
}

pub fn send(world: &mut World, mover: Entity, route: Vec<Tile>, rank: u8) {
    if !route.is_empty() {
        let activity = world.ecs.query_one_mut::<&mut Activity>(mover).expect("it can move");
        *activity = Activity::Waiting(Journey { route, rank });
    }
}

pub fn set_off(world: &mut World, walks: Vec<Walk>) {
    for (rank, walk) in (0..).zip(walks) {
        send(world, entity_of(world, walk.unit), walk.route, rank);
    }
}

/// A group walks together, but no unit enters a tile that one of lower rank is on or has yet to
/// cross. The lowest rank never waits, so there is no deadlock, and they end as if they had walked
/// in turn.
pub fn start_hops(world: &mut World, grid: &Grid, events: &mut Events) {
    let mut claims = Vec::new();
    for (&Place(tile), activity) in world.ecs.query_mut::<(&Place, &Activity)>() {
        if let Some(journey) = activity.journey() {
            claims.extend(journey.route.iter().chain([&tile]).map(|&tile| (tile, journey.rank)));
        }
    }
    if claims.is_empty() {
        return;
    }
    let mut hops = Vec::new();
    for (_, (&Place(from), activity, unit)) in
        world.in_order::<(&Place, &mut Activity, Option<&Unit>)>()
    {
        let Activity::Waiting(journey) = activity else { continue };
        let to = journey.route[0];
        if !claims.iter().any(|&(tile, rank)| tile == to && rank < journey.rank) {
            let is_over_edge = grid.face(from) != grid.face(to);
            hops.extend(unit.map(|unit| Event::Hopped { unit: unit.number, to, is_over_edge }));
            *activity = Activity::Hopping { journey: journey.clone(), ticks: 0 };
        }
    }
    hops.into_iter().for_each(|hop| announce(world, events, hop));
}

pub fn land_hops(world: &mut World, grid: &Grid) {
    for (place, activity, allowance) in
        world.ecs.query_mut::<(&mut Place, &mut Activity, Option<&mut Allowance>)>()
    {
        let Activity::Hopping { journey, ticks } = activity else { continue };
        *ticks += 1;
        if *ticks < hop_ticks(grid, place.0, journey.route[0]) {
            continue;
        }
        place.0 = journey.route.remove(0);
        if let Some(allowance) = allowance {
            allowance.steps = allowance.steps.saturating_sub(1);
        }
        let has_arrived = journey.route.is_empty();
        *activity = if has_arrived { Activity::Idle } else { Activity::Waiting(journey.clone()) };
    }
}

pub fn pick_up_items(world: &mut World, events: &mut Events) {
    let mut finds = Vec::new();
    for (&unit, place) in &mut world.ecs.query::<(&Unit, &Place)>() {
        let mut items = world.ecs.query::<(Entity, &Item, &Place)>();
        let underfoot = items.iter().find(|(_, _, lying)| *lying == place);
        finds.extend(underfoot.map(|(entity, &item, _)| (unit, entity, item)));
    }
    finds.sort_unstable_by_key(|(unit, ..)| unit.number);
    for (unit, entity, item) in finds {
        world.despawn(entity);
        if let Some(ware) = item.ware() {
            let finder = entity_of(world, unit.number);
            let parts = world.ecs.query_one_mut::<(&mut Stats, &mut Allowance)>(finder);
            let (stats, allowance) = parts.expect("a unit has these");
            stats.apply_item(ware, allowance);
        } else {
            let purses = world.ecs.query_mut::<&mut Purse>().into_iter();
            purses.filter(|purse| purse.team == unit.team).for_each(|purse| purse.coins += 1);
        }
        undo::forget(world);
        announce(world, events, Event::PickedUp { unit: unit.number, item });
    }
}
