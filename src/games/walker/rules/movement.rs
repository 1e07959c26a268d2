//! The systems that move units, merchants and pushed cubes along their routes, hop by hop.

use hecs::Entity;

use super::board::Board;
use super::components::{Activity, Journey, Place, Unit};
use super::grid::{Grid, Tile};
use super::orders::Walk;
use super::{Event, Walker, entity_of, report, undo};
use crate::sim::{Events, Id, ShortList, World};

pub const FALL_TICKS: u8 = 36;
pub const SLIDE_TICKS: u8 = 16;
pub const ARRIVAL_TICKS: u8 = 30;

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

pub fn start_walks(world: &mut World, walks: Vec<Walk>) {
    for (rank, walk) in (0..).zip(walks) {
        send(world, entity_of(world, walk.unit), walk.route, rank);
    }
}

/// A group walks together, but no unit enters a tile that one of lower rank is on or has yet to
/// cross. The lowest rank never waits, so there is no deadlock, and they end as if they had walked
/// in turn.
pub fn start_hops(world: &mut World, grid: &Grid, events: &mut Events) {
    let (mut claims, mut waiting) = (Vec::new(), Vec::new());
    for (entity, &id, &Place(tile), activity) in
        world.ecs.query_mut::<(Entity, &Id, &Place, &Activity)>()
    {
        let Some(journey) = activity.journey() else { continue };
        claims.extend(journey.route.iter().chain([&tile]).map(|&tile| (tile, journey.rank)));
        waiting.extend(matches!(activity, Activity::Waiting(_)).then_some((id, entity, tile)));
    }
    waiting.sort_short_by_key(|(id, ..)| *id);
    for (_, entity, from) in waiting {
        let parts = world.ecs.query_one_mut::<(&mut Activity, Option<&Unit>)>(entity);
        let (activity, unit) = parts.expect("it is waiting");
        let Activity::Waiting(journey) = activity else { continue };
        let to = journey.route[0];
        if !claims.iter().any(|&(tile, rank)| tile == to && rank < journey.rank) {
            let is_over_edge = grid.face(from) != grid.face(to);
            let hop = unit.map(|unit| Event::Hopped { unit: unit.number, to, is_over_edge });
            *activity = Activity::Hopping { journey: journey.clone(), ticks: 0 };
            hop.into_iter().for_each(|hop| report(world, events, hop));
        }
    }
}

pub fn land_hops(world: &mut World, rules: &Walker, events: &mut Events) {
    let mut landings = Vec::new();
    for (place, activity, unit) in
        world.ecs.query_mut::<(&mut Place, &mut Activity, Option<&Unit>)>()
    {
        let Activity::Hopping { journey, ticks } = activity else { continue };
        *ticks += 1;
        if *ticks < hop_ticks(rules.grid, place.0, journey.route[0]) {
            continue;
        }
        place.0 = journey.route.remove(0);
        landings.extend(unit.map(|unit| (unit.number, place.0)));
        let has_arrived = journey.route.is_empty();
        *activity = if has_arrived { Activity::Idle } else { Activity::Waiting(journey.clone()) };
    }
    if landings.is_empty() {
        return;
    }
    landings.sort_unstable();
    let mut board = Board::of(world, rules);
    for (unit, tile) in landings {
        let (before, item) = (board.mission, board.step(unit, tile));
        if item.is_some() || board.mission != before {
            undo::forget(world);
        }
        item.inspect(|&item| report(world, events, Event::PickedUp { unit, item }));
    }
    board.store(world);
}

/// Ends the falls, slides and arrivals that have had their time.
pub fn settle(world: &mut World) {
    for activity in world.ecs.query_mut::<&mut Activity>() {
        match activity {
            Activity::Falling { ticks: FALL_TICKS.. } => *activity = Activity::Fallen,
            Activity::Sliding { ticks: SLIDE_TICKS.., .. }
            | Activity::Arriving { ticks: ARRIVAL_TICKS.. } => *activity = Activity::Idle,
            Activity::Falling { ticks }
            | Activity::Sliding { ticks, .. }
            | Activity::Arriving { ticks } => *ticks += 1,
            _ => {}
        }
    }
}
