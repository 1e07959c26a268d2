//! A puzzle: bring every gem down, in a few throws. Several players share the throws, in turn.

use super::components::{Block, Phase, Referee, Thrower};
use super::kinds::{BallKind, Kind};
use super::{Event, Topple, announce, effects};
use crate::sim::{Events, Intent, Seat, World};

const RELOAD_TICKS: u16 = 30;
/// The longest wait for things to come to rest, as a tower can sway for a long time.
const SETTLE_TICKS: u32 = 600;
/// The rest of the collapse is watched for this long before the result.
const WATCH_TICKS: u32 = 100;

pub fn begin(world: &mut World, rules: &Topple) {
    rules.field.build(world, &rules.level);
    for thrower in world.ecs.query_mut::<&mut Thrower>() {
        (thrower.heavy_balls, thrower.bomb_balls) = (rules.level.heavy, rules.level.bombs);
        // A level that gives a special ball is built around it, so it starts in hand.
        let strongest = BallKind::ALL.into_iter().rfind(|&kind| thrower.has(kind));
        thrower.ball = strongest.unwrap_or_default();
    }
}

pub fn count_throw(world: &mut World, rules: &Topple, kind: BallKind) {
    for thrower in world.ecs.query_mut::<&mut Thrower>() {
        thrower.spend(kind);
        thrower.reload = [RELOAD_TICKS; 2];
    }
    let mut referee = Referee::of(world);
    referee.throws += 1;
    pass_turn(&mut referee, rules);
    referee.store(world);
}

fn pass_turn(referee: &mut Referee, rules: &Topple) {
    (referee.turn, referee.ticks) = ((referee.turn + 1) % rules.seats as u8, 0);
}

impl Topple {
    /// What is left on the turn clock, if one is running.
    pub fn turn_ticks_left(&self, referee: &Referee) -> Option<u32> {
        let is_running =
            self.seats > 1 && self.may_throw(referee, Seat::ALL[usize::from(referee.turn)]);
        Some(self.turn_ticks.filter(|_| is_running)?.saturating_sub(referee.ticks))
    }
}

pub fn judge(world: &mut World, intents: &[Intent], rules: &Topple, events: &mut Events) {
    let mut referee = Referee::of(world);
    referee.ticks = referee.ticks.saturating_add(1);
    let has_rested = |world: &World| referee.ticks >= SETTLE_TICKS || effects::is_calm(world);
    let is_cleared = Block::gems(world, None) == 0 && rules.level.count(Kind::Gem) > 0;
    let has_throws = referee.throws < u16::from(rules.level.throws);
    let is_won = match referee.phase {
        Phase::Throwing | Phase::Settling if referee.is_penalty_down => Some(false),
        Phase::Throwing if is_cleared => {
            referee.enter(Phase::Settling);
            None
        }
        Phase::Throwing if !has_throws => has_rested(world).then_some(false),
        Phase::Throwing => {
            let is_late = rules.turn_ticks_left(&referee) == Some(0);
            if is_late || intents[usize::from(referee.turn)].is_away() {
                pass_turn(&mut referee, rules);
            }
            None
        }
        Phase::Settling => {
            (rules.level.count(Kind::Penalty) == 0 || has_rested(world)).then_some(true)
        }
        Phase::Decided | Phase::Over => {
            if referee.ticks >= WATCH_TICKS
                || (referee.ticks >= WATCH_TICKS / 2 && has_rested(world))
            {
                referee.enter(Phase::Over);
            }
            None
        }
    };
    if let Some(is_won) = is_won {
        referee.enter(Phase::Decided);
        referee.taker = is_won.then_some(Seat::First);
        announce(world, &referee, Event::Decided(referee.taker), events);
    }
    referee.store(world);
}
