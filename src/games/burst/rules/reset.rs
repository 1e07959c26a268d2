//! Starting over. While cubes remain, every player who is there must agree.

use super::components::{Body, Cube, Thrower};
use super::level::Level;
use super::{Command, Event, stacks};
use crate::sim::{Events, Intent, TICKS_PER_SECOND, World};

/// A vote to reset expires after this, so that an old one cannot wipe a later score.
pub const VOTE_TICKS: u16 = 8 * TICKS_PER_SECOND as u16;

pub fn count_votes(world: &mut World, intents: &[Intent], level: &Level, events: &mut Events) {
    let is_clear = world.count::<Cube>() == 0;
    let mut throwers = world.in_order::<&mut Thrower>();
    let mut new_vote = None;
    for ((id, thrower), intent) in throwers.iter_mut().zip(intents) {
        thrower.reset_vote_ticks = thrower.reset_vote_ticks.saturating_sub(1);
        if intent.command() == Some(Command::Reset) {
            thrower.reset_vote_ticks = VOTE_TICKS;
            thrower.reset_votes += 1;
            new_vote = Some((*id, **thrower));
        }
    }
    let Some((voter_id, voter)) = new_vote else { return };
    let mut votes = throwers.iter().zip(intents);
    if !is_clear && !votes.all(|((_, thrower), intent)| thrower.wants_reset() || intent.is_away()) {
        events.emit(voter_id, voter.reset_votes, Event::ResetAsked { seat: voter.seat });
        return;
    }
    rebuild(world, level);
    events.emit(voter_id, voter.reset_votes, Event::Reset);
}

pub fn rebuild(world: &mut World, level: &Level) {
    for thrower in world.ecs.query_mut::<&mut Thrower>() {
        thrower.score = 0;
        thrower.reset_vote_ticks = 0;
    }
    world.despawn_where::<Body>(|_| true);
    stacks::build(world, level);
}
