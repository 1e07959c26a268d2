//! Checks that a world from a peer or a file has what the systems, the CPU and the view rely on.

use std::any::TypeId;

use super::Walker;
use super::actions::{self, Deed, Effect};
use super::board::Board;
use super::cast::{Class, Item};
use super::combat::{FALL_TICKS, RECOVERY_TICKS, impact_tick};
use super::components::{
    Activity, Allowance, Anchor, Cube, Journey, Merchant, Phase, Place, Purse, Stats, Team, Turn,
    Unit,
};
use super::grid::{Grid, MAX_TILES, Tile};
use super::movement::hop_ticks;
use super::seats::Mover;
use super::turns::MAX_ROUNDS;
use crate::sim::{Rules, World};

/// The limit on a unit's stats. It is more than a level and its items can give, and low enough that
/// adding all of those again cannot overflow.
const MAX_FIGURE: u16 = 25_000;
const MAX_STEPS: u8 = 100;
const MAX_COUNT: u32 = 1 << 30;

/// The order matters: each check assumes that those before it passed.
pub fn validate_world(world: &World, rules: &Walker) -> bool {
    has_starting_entities(world, rules)
        && has_bounded_numbers(world)
        && world.all(|it: &Mover| {
            it.seat.index() < rules.seats.max(2) && Team::of(it.seat) == Turn::of(world).team
        })
        && world
            .all(|it: &Mover| rules.has_partners() || it.has_resigned == Mover::FIRST.has_resigned)
        && stands_on_the_cube(world, rules.grid)
        && is_playable(world, &Board::of(world, rules.grid))
}

/// The units, merchants and purses that the level starts with, and one turn.
fn has_starting_entities(world: &World, rules: &Walker) -> bool {
    let [place, activity] = [TypeId::of::<Place>(), TypeId::of::<Activity>()];
    let anchored = [
        TypeId::of::<Anchor>(),
        TypeId::of::<Unit>(),
        TypeId::of::<Stats>(),
        TypeId::of::<Allowance>(),
        place,
        activity,
    ];
    let mut start = World::new(0);
    rules.start(&mut start);
    let traders = |world: &World, trader| world.find(|it: &Merchant| it.trader == trader).is_some();
    world.has_only(&[
        &[TypeId::of::<Turn>()],
        &[TypeId::of::<Purse>()],
        &[TypeId::of::<Mover>()],
        &anchored,
        &anchored[1..],
        &[TypeId::of::<Cube>(), place, activity],
        &[TypeId::of::<Merchant>(), place, activity],
        &[TypeId::of::<Item>(), place],
    ]) && [
        World::count::<Turn>,
        World::count::<Purse>,
        World::count::<Mover>,
        World::count::<Unit>,
        World::count::<Merchant>,
    ]
    .iter()
    .all(|count| count(world) == count(&start))
        && world.count::<Item>() <= start.count::<Item>()
        && world.count::<Cube>() as usize <= MAX_TILES
        && start.all(|unit: &Unit| world.find(|it: &Unit| it == unit).is_some())
        && start.all(|purse: &Purse| world.find(|it: &Purse| it.team == purse.team).is_some())
        && start.all(|merchant: &Merchant| traders(world, merchant.trader))
}

fn has_bounded_numbers(world: &World) -> bool {
    let turn = Turn::of(world);
    (1..=MAX_ROUNDS).contains(&turn.round)
        && turn.last_damage_round <= turn.round
        && turn.orders.max(turn.events) < MAX_COUNT
        && world.all(|it: &Purse| it.coins <= MAX_FIGURE)
        && world.all(|it: &Stats| {
            (it.hp.max(1)..=MAX_FIGURE).contains(&it.max_hp)
                && it.attack <= MAX_FIGURE
                && it.range <= MAX_STEPS
        })
        && world.all(|it: &Allowance| it.steps <= MAX_STEPS)
        && world.all(|it: &Anchor| it.steps <= MAX_STEPS)
        && world.all(|it: &Merchant| {
            it.trader.shelf().iter().all(|&(ware, count)| it.sold[ware as usize] <= count)
        })
}

fn stands_on_the_cube(world: &World, grid: &Grid) -> bool {
    let exists = |tile: Tile| grid.tiles().any(|other| other == tile);
    let is_walkable = |from: Tile, Journey { route, .. }: &Journey| {
        let mut steps = [from].into_iter().chain(route.iter().copied()).zip(route);
        (1..=MAX_TILES).contains(&route.len())
            && steps.all(|(from, &to)| grid.around(from).iter().any(|step| step.tile == to))
    };
    let mut items: Vec<_> =
        world.ecs.query::<&Place>().with::<&Item>().iter().map(|it| it.0).collect();
    items.sort_unstable();
    items.is_sorted_by(|a, b| a < b)
        && world.all(|&Place(tile): &Place| exists(tile))
        && world.all(|anchor: &Anchor| exists(anchor.tile))
        && world.ecs.query::<(&Place, &Activity)>().iter().all(|(&Place(tile), activity)| {
            match activity {
                Activity::Idle | Activity::Fallen => true,
                Activity::Waiting(journey) => is_walkable(tile, journey),
                Activity::Hopping { journey, ticks } => {
                    is_walkable(tile, journey) && *ticks < hop_ticks(grid, tile, journey.route[0])
                }
                Activity::Falling { ticks } => *ticks <= FALL_TICKS,
                Activity::Acting { deed, .. } => {
                    exists(deed.target)
                        && !matches!(deed.effect, Effect::Push { to } if !exists(to))
                }
            }
        })
}

/// Somebody is left to move, and only the fallen lie still. An action in flight is one that the
/// rules would have allowed.
fn is_playable(world: &World, board: &Board) -> bool {
    let mut activities = world.ecs.query::<(&Activity, Option<&Unit>)>();
    let is_busy = |activity: &&Activity| !matches!(activity, Activity::Idle | Activity::Fallen);
    let busy = world.ecs.query::<&Activity>().iter().filter(is_busy).count();
    let is_possible = |unit: &Unit, deed: &Deed, ticks: u8| match deed.effect {
        _ if !(1..=Class::Rogue.attack_reach()).contains(&deed.distance) => false,
        _ if ticks < impact_tick(deed) => {
            busy == 1 && actions::resolve(board, board.piece(unit.number), deed.action) == Ok(*deed)
        }
        Effect::Damage { unit, .. } | Effect::Heal { unit, .. }
            if usize::from(unit) >= board.pieces.len() =>
        {
            false
        }
        _ => ticks < impact_tick(deed) + RECOVERY_TICKS,
    };
    let has_mover =
        matches!(Turn::of(world).phase, Phase::Over(_)) || board.team(board.turn).next().is_some();
    has_mover
        && activities.iter().all(|(activity, unit)| {
            let is_down = unit.is_some_and(|unit| !board.piece(unit.number).is_standing());
            is_down == matches!(activity, Activity::Falling { .. } | Activity::Fallen)
                && match activity {
                    Activity::Acting { deed, ticks } => unit.is_some_and(|unit| {
                        unit.team == board.turn && is_possible(unit, deed, *ticks)
                    }),
                    _ => true,
                }
        })
}
