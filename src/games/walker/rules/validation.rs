//! Checks that a world from a peer or a file has what the systems, the CPU and the view rely on.

use std::any::TypeId;

use super::Walker;
use super::actions::{Action, Effect};
use super::announcements::Aim;
use super::board::Board;
use super::cast::{Class, Item};
use super::combat::{RECOVERY_TICKS, impact_tick};
use super::components::{
    Activity, Allowance, Anchor, Cube, Journey, Merchant, Phase, Place, Purse, Stats, Team, Turn,
    Unit,
};
use super::draft::{Draft, PICK_TICKS};
use super::grid::{Grid, MAX_TILES, Tile};
use super::mission::Mission;
use super::movement::hop_ticks;
use super::real_time::tasks::Task;
use super::real_time::{BATTLE_TICKS, Contest, Duty, Flight, OVERTIME_TICKS, TICKS_PER_TILE};
use super::seats::Mover;
use super::turns::MAX_ROUNDS;
use crate::sim::{Rules, World};

/// The limit on a unit's stats. It is more than a level and its items can give, and low enough that
/// adding all of those again cannot overflow.
const MAX_STAT: u16 = 25_000;
const MAX_STEPS: u8 = 100;
const MAX_COUNT: u32 = 1 << 30;

/// The order matters: each check assumes that those before it passed.
pub fn validate_world(world: &World, rules: &Walker) -> bool {
    has_starting_entities(world, rules)
        && numbers_are_in_range(world)
        && world.all(|it: &Mover| {
            it.seat.index() < rules.seats.max(2) && Team::of(it.seat) == Turn::of(world).team
        })
        && world
            .all(|it: &Mover| rules.has_partners() || it.has_resigned == Mover::FIRST.has_resigned)
        && tiles_are_on_the_cube(world, rules.grid)
        && unit_numbers_exist(world)
        && is_playable(world, &Board::of(world, rules))
}

/// The units, merchants and single entities that the level starts with.
fn has_starting_entities(world: &World, rules: &Walker) -> bool {
    let [place, activity] = [TypeId::of::<Place>(), TypeId::of::<Activity>()];
    let unit = |more: &[TypeId]| {
        let own = [TypeId::of::<Unit>(), TypeId::of::<Stats>(), TypeId::of::<Allowance>()];
        [&own[..], &[place, activity], more].concat()
    };
    let [anchor, aim] = [TypeId::of::<Anchor>(), TypeId::of::<Aim>()];
    let mut start = World::new(0);
    rules.start(&mut start);
    let traders = |world: &World, trader| world.find(|it: &Merchant| it.trader == trader).is_some();
    let is_same = |a: &Unit, b: &Unit| match rules.options.is_drafted {
        true => (a.number, a.team) == (b.number, b.team),
        false => a == b,
    };
    world.has_only(&[
        &[TypeId::of::<Turn>()],
        &[TypeId::of::<Purse>()],
        &[TypeId::of::<Mover>()],
        &[TypeId::of::<Mission>()],
        &[TypeId::of::<Draft>()],
        &[TypeId::of::<Contest>()],
        &[TypeId::of::<Flight>()],
        &unit(&[]),
        &unit(&[anchor]),
        &unit(&[aim]),
        &unit(&[aim, anchor]),
        &unit(&[TypeId::of::<Duty>()]),
        &[TypeId::of::<Cube>(), place, activity],
        &[TypeId::of::<Merchant>(), place, activity],
        &[TypeId::of::<Item>(), place],
    ]) && [
        World::count::<Turn>,
        World::count::<Purse>,
        World::count::<Mover>,
        World::count::<Mission>,
        World::count::<Draft>,
        World::count::<Contest>,
        World::count::<Unit>,
        World::count::<Aim>,
        World::count::<Duty>,
        World::count::<Merchant>,
    ]
    .iter()
    .all(|count| count(world) == count(&start))
        && world.count::<Item>() as usize <= rules.level.item_count()
        && world.count::<Cube>().max(world.count::<Flight>()) as usize <= MAX_TILES
        && start.all(|unit: &Unit| world.find(|it: &Unit| is_same(it, unit)).is_some())
        && start.all(|purse: &Purse| world.find(|it: &Purse| it.team == purse.team).is_some())
        && start.all(|merchant: &Merchant| traders(world, merchant.trader))
}

fn numbers_are_in_range(world: &World) -> bool {
    let turn = Turn::of(world);
    (1..=MAX_ROUNDS).contains(&turn.round)
        && turn.last_damage_round <= turn.round
        && turn.orders.max(turn.events) < MAX_COUNT
        && world.all(|it: &Purse| it.coins <= MAX_STAT)
        && world.all(|it: &Stats| {
            (it.hp.max(1)..=MAX_STAT).contains(&it.max_hp)
                && it.attack <= MAX_STAT
                && it.range <= MAX_STEPS
        })
        && world.all(|it: &Allowance| it.steps <= MAX_STEPS)
        && world.all(|it: &Anchor| it.steps <= MAX_STEPS)
        && world.all(|it: &Mission| it.rounds_over <= turn.round)
        && world.all(|it: &Draft| it.ticks <= PICK_TICKS)
        && world.all(|it: &Contest| it.played() <= BATTLE_TICKS + OVERTIME_TICKS)
        && world.all(|it: &Flight| it.ticks <= TICKS_PER_TILE + 1)
        && world.all(|it: &Merchant| {
            it.trader.shelf().iter().all(|&(ware, count)| it.sold[ware as usize] <= count)
        })
}

fn tiles_are_on_the_cube(world: &World, grid: &Grid) -> bool {
    let exists = |tile: Tile| grid.contains(tile);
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
        && world.all(|it: &Mission| it.book.is_none_or(exists))
        && world.all(|it: &Contest| exists(it.star))
        && world.all(|it: &Flight| exists(it.shot.at.tile))
        && world.all(|it: &Duty| match it.task {
            Task::Go(tile) | Task::Clear(tile) | Task::Do(Action::Create(tile)) => exists(tile),
            Task::Guard | Task::Chase(_) | Task::Do(_) => true,
        })
        && world.ecs.query::<(&Place, &Activity)>().iter().all(|(&Place(tile), activity)| {
            match activity {
                Activity::Idle | Activity::Fallen => true,
                Activity::Falling { .. } | Activity::Arriving { .. } => true,
                Activity::Sliding { from, .. } => grid.dir_to(tile, *from).is_some(),
                Activity::Waiting(journey) => is_walkable(tile, journey),
                Activity::Hopping { journey, ticks } => {
                    is_walkable(tile, journey) && *ticks < hop_ticks(grid, tile, journey.route[0])
                }
                Activity::Acting { deed, ticks } => {
                    exists(deed.target)
                        && (1..=Class::Dragon.attack_reach()).contains(&deed.distance)
                        && *ticks < impact_tick(deed) + RECOVERY_TICKS
                        && !matches!(deed.action, Action::Create(tile) if !exists(tile))
                        && !matches!(deed.effect, Effect::Push { to } if !exists(to))
                }
            }
        })
}

fn unit_numbers_exist(world: &World) -> bool {
    let exists = |number: u8| u32::from(number) < world.count::<Unit>();
    world.all(|it: &Mission| it.carrier.is_none_or(exists))
        && world.all(|it: &Flight| exists(it.shooter))
        && world.all(|it: &Activity| match it {
            Activity::Acting { deed, .. } => match deed.effect {
                Effect::Damage { unit, .. } | Effect::Heal { unit, .. } => exists(unit),
                _ => true,
            },
            _ => true,
        })
}

/// The phase can come to an end, and a unit is down exactly when it has no health.
fn is_playable(world: &World, board: &Board) -> bool {
    let can_end = match Turn::of(world).phase {
        Phase::Drafting => Draft::of(world).is_some_and(|draft| draft.next(board).is_some()),
        Phase::Striking => board.strikes_are_due(),
        Phase::Gathering(_) => world.count::<Contest>() == 0,
        Phase::Battle | Phase::Over(_) => true,
    };
    // Only a unit's action is ever moved on.
    let mut others = world.ecs.query::<&Activity>().without::<&Unit>();
    can_end
        && others.iter().all(|activity| !matches!(activity, Activity::Acting { .. }))
        && world
            .ecs
            .query::<(&Activity, &Unit)>()
            .iter()
            .all(|(activity, unit)| board.piece(unit.number).is_standing() != activity.is_down())
}
