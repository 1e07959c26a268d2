//! A siege: everyone throws at once, and the last with a gem standing takes the round.

use super::components::{Block, Phase, Referee, Thrower};
use super::kinds::BallKind;
use super::{Event, Topple, announce};
use crate::physics;
use crate::sim::{Events, Seat, TICKS_PER_SECOND, World};

pub const ROUNDS: u8 = 3;
pub const ROUNDS_TO_WIN: u8 = 2;
/// When a round has run this long, whoever has the most gems standing takes it.
pub const ROUND_TICKS: u32 = 180 * TICKS_PER_SECOND;
/// Nobody has a ball until the castles have been seen.
pub const COUNTDOWN_TICKS: u16 = 180;
pub const PAUSE_TICKS: u32 = 240;
const RELOAD_TICKS: u16 = 210;
/// Everyone gets a heavy ball and a bomb by turns, this often. In the last minute they come twice
/// as fast, to dig out the last gem.
const SUPPLY_TICKS: u32 = 20 * TICKS_PER_SECOND;
pub const LAST_MINUTE: u32 = ROUND_TICKS - 60 * TICKS_PER_SECOND;
const MAX_STOCK: u8 = 3;

pub fn begin_round(world: &mut World, rules: &Topple) {
    physics::clear(world);
    rules.field.build(world, &rules.level);
    for thrower in world.ecs.query_mut::<&mut Thrower>() {
        (thrower.heavy_balls, thrower.bomb_balls, thrower.ball) = (0, 0, BallKind::Plain);
        // The middle one is across the ring.
        (thrower.reload, thrower.stop) = ([COUNTDOWN_TICKS; 2], (rules.field.stops() - 1) / 2);
    }
}

/// Someone whose gems are gone throws on, at half the pace.
pub fn reload(world: &mut World, rules: &Topple, seat: Seat, kind: BallKind) {
    let haste = rules.haste.get(seat.index()).copied().unwrap_or(0);
    let slowness = 1 + u16::from(Block::gems(world, Some(seat)) == 0);
    for thrower in world.ecs.query_mut::<&mut Thrower>().into_iter().filter(|it| it.seat == seat) {
        thrower.spend(kind);
        thrower.reload = [RELOAD_TICKS * (100 - haste) / 100 * slowness; 2];
    }
    let mut referee = Referee::of(world);
    referee.throws = referee.throws.saturating_add(1);
    referee.store(world);
}

fn supply(world: &mut World, ticks: u32, gems: &[u16]) {
    let interval = if ticks > LAST_MINUTE { SUPPLY_TICKS / 2 } else { SUPPLY_TICKS };
    if !ticks.is_multiple_of(interval) {
        return;
    }
    for thrower in world.ecs.query_mut::<&mut Thrower>() {
        let is_heavy = ticks / interval % 2 == 1;
        let stock = if is_heavy { &mut thrower.heavy_balls } else { &mut thrower.bomb_balls };
        *stock += u8::from(*stock < MAX_STOCK && gems[thrower.seat.index()] > 0);
    }
}

/// By rounds taken, and then by the gems that were kept in them all.
pub fn rank(thrower: &Thrower) -> i64 {
    i64::from(thrower.rounds) << 16 | i64::from(thrower.gems_kept)
}

pub fn judge(world: &mut World, rules: &Topple, events: &mut Events) {
    let mut referee = Referee::of(world);
    referee.ticks = referee.ticks.saturating_add(1);
    if referee.phase == Phase::Throwing {
        let gems: Vec<_> = rules.seats().map(|seat| Block::gems(world, Some(seat))).collect();
        supply(world, referee.ticks, &gems);
        if gems.iter().filter(|&&count| count > 0).count() < 2 || referee.ticks >= ROUND_TICKS {
            referee.taker = Seat::leader(rules.seats().zip(gems.iter().map(|&count| count.into())));
            for thrower in world.ecs.query_mut::<&mut Thrower>() {
                thrower.rounds += u8::from(referee.taker == Some(thrower.seat));
                thrower.gems_kept += gems[thrower.seat.index()];
            }
            referee.rounds += 1;
            referee.enter(Phase::Decided);
            announce(world, &referee, Event::Decided(referee.taker), events);
        }
    } else if referee.ticks >= PAUSE_TICKS {
        if referee.rounds >= ROUNDS || !world.all(|it: &Thrower| it.rounds < ROUNDS_TO_WIN) {
            let throwers = rules.seats().filter_map(|seat| Thrower::of(world, seat));
            referee.taker = Seat::leader(throwers.map(|it| (it.seat, rank(&it))));
            referee.enter(Phase::Over);
        } else {
            referee =
                Referee { rounds: referee.rounds, throws: referee.throws, ..Referee::default() };
            begin_round(world, rules);
            announce(world, &referee, Event::RoundBegan, events);
        }
    }
    referee.store(world);
}
