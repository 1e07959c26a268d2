//! Sending confirmed inputs to whoever lacks them: a player who is back, or a spectator.

use std::time::Duration;

use super::message::{Message, PROTOCOL_VERSION, RoundMessage};
use super::round::Round;
use crate::session::link::WatcherId;
use crate::sim::replay::{Chunk, Replay};

/// Well under what the room server relays, so that a match on the relay is never held up.
const BYTES_PER_SECOND: f64 = 40_000.0;
/// A message's own cost, beyond its inputs.
const OVERHEAD_BYTES: f64 = 30.0;
/// Spectators get this many ticks at a time.
const WATCH_BATCH_TICKS: u32 = 6;

#[derive(Default)]
pub struct Budget {
    bytes: f64,
    filled_at: Duration,
}

impl Budget {
    pub fn refill(&mut self, now: Duration) {
        let earned =
            (now - std::mem::replace(&mut self.filled_at, now)).as_secs_f64() * BYTES_PER_SECOND;
        self.bytes = (self.bytes + earned).min(BYTES_PER_SECOND / 4.0);
    }

    /// The next inputs from tick `sent`, if there are any and the budget allows. Advances `sent`.
    pub fn next_inputs(&mut self, replay: &Replay, sent: &mut u32) -> Option<RoundMessage> {
        let inputs = (self.bytes > 0.0)
            .then(|| replay.inputs_from(*sent))
            .filter(|inputs| !inputs.is_empty())?;
        let (first_tick, chunk) = (*sent, Chunk::pack(&inputs, Vec::new()));
        *sent += inputs.len() as u32;
        self.bytes -= chunk.size() as f64 + OVERHEAD_BYTES;
        Some(RoundMessage::Inputs { first_tick, chunk })
    }
}

/// What the host has told one spectator. Spectators never answer, so none can slow the match.
pub struct Watcher {
    pub id: WatcherId,
    is_greeted: bool,
    round: Option<u32>,
    sent_ticks: u32,
    has_end: bool,
}

impl Watcher {
    pub fn new(id: WatcherId) -> Self {
        Self { id, is_greeted: false, round: None, sent_ticks: 0, has_end: false }
    }

    pub fn pending_messages(&mut self, round: Option<&Round>, budget: &mut Budget) -> Vec<Message> {
        let mut messages = Vec::new();
        if !std::mem::replace(&mut self.is_greeted, true) {
            messages.push(Message::Hello { protocol: PROTOCOL_VERSION });
        }
        if self.round != round.map(|round| round.number) {
            *self = Self {
                round: round.map(|round| round.number),
                is_greeted: true,
                ..Self::new(self.id)
            };
            messages.push(round.map_or(Message::BackToRoom, Round::start_message));
        }
        let Some(round) = round else { return messages };
        let (replay, ticks) = (round.runner.replay(), round.runner.confirmed().world().tick());
        let least = if replay.end().is_some() { 1 } else { WATCH_BATCH_TICKS };
        while ticks >= self.sent_ticks + least
            && let Some(inputs) = budget.next_inputs(replay, &mut self.sent_ticks)
        {
            messages.push(Message::Round(round.number, inputs));
        }
        if let Some(end) = replay.end().filter(|end| end.ticks == self.sent_ticks && !self.has_end)
        {
            self.has_end = true;
            messages.push(Message::Round(round.number, RoundMessage::Finished(end)));
        }
        messages
    }
}
