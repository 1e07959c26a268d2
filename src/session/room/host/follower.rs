//! One guest in a match, as the host sees them: how far their record has got, and what they are sent.

use std::time::Duration;

use crate::session::Runner;
use crate::session::link::Peer;
use crate::session::room::context::Context;
use crate::session::room::message::{Order, ToGuest};
use crate::sim::replay::End;

/// Those who watch get this many ticks at a time.
const BATCH_TICKS: u32 = 6;
/// Someone this near to the last tick can be brought level at once.
const NEAR_TICKS: u32 = 60;
/// After this much silence, nothing more is piled up for them.
const QUIET: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    /// They have yet to be told of the round, on this connection.
    #[default]
    Uninvited,
    /// Waiting for their progress.
    Halted,
    /// We have restarted and lack ticks that they have. `since` is when the last came.
    Supplying {
        until: u32,
        since: Duration,
    },
    /// They get the confirmed inputs.
    Following {
        sent: u32,
    },
    /// Waiting for their world at this tick, after a desync.
    Comparing {
        tick: u32,
    },
    Playing {
        end: Option<End>,
    },
    /// They have the result.
    Done,
}

#[derive(Default)]
pub struct Follower {
    /// `None` while there is no way to them.
    pub peer: Option<Peer>,
    pub state: State,
    /// Their world has differed from ours, and is to be compared once they are level.
    pub is_suspect: bool,
    pub desyncs: u32,
    pub repaired_at: Option<u32>,
    /// Whether we have taken ticks from them already.
    pub has_supplied: bool,
    /// How often they have held the others up, and until when their seat stands idle for it.
    pub benchings: u32,
    pub benched_until: Duration,
}

impl Follower {
    pub fn order(&self, round: u32, order: Order, context: &mut Context) {
        self.peer
            .into_iter()
            .zip([order])
            .for_each(|(peer, order)| context.send(peer, ToGuest::Round(round, order)));
    }

    pub fn halt(&mut self, round: u32, context: &mut Context) {
        self.order(round, Order::Halt, context);
        self.state = State::Halted;
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Playing { .. })
    }

    /// Whether they answer, and lack no more than `slack` of the `ticks`.
    fn is_within(&self, slack: u32, ticks: u32, context: &Context) -> bool {
        matches!(self.state, State::Following { sent } if sent + slack >= ticks)
            && context.silence(self.peer) < QUIET
            && context.now >= self.benched_until
    }

    pub fn is_near(&self, ticks: u32, context: &Context) -> bool {
        self.is_within(NEAR_TICKS, ticks, context)
    }

    pub fn is_level(&self, ticks: u32, context: &Context) -> bool {
        self.is_within(0, ticks, context) && !self.is_suspect
    }

    /// Sends what they lack. With `is_awaited`, the match stands still until they have it.
    pub fn serve(&mut self, round: u32, runner: &Runner, is_awaited: bool, context: &mut Context) {
        let Some(peer) = self.peer.filter(|_| context.silence(self.peer) < QUIET) else { return };
        let (replay, ticks) = (runner.replay(), runner.replay().ticks());
        match &mut self.state {
            State::Uninvited if context.may_stream() => {
                context.spend(runner.setup().level.len());
                context.send(peer, ToGuest::Open { round, setup: runner.setup().clone() });
                self.state = State::Halted;
            }
            State::Following { sent } => {
                let least = if runner.is_predicting() { BATCH_TICKS } else { 1 };
                while ticks >= *sent + least
                    && (context.may_stream() || (is_awaited && ticks - *sent <= NEAR_TICKS))
                    && let Some((first_tick, chunk)) = context.next_inputs(replay, sent)
                {
                    context.send(peer, ToGuest::Round(round, Order::Inputs { first_tick, chunk }));
                }
                if *sent == ticks && runner.has_ended() {
                    self.order(round, Order::Over(End::of(runner.confirmed())), context);
                    self.state = State::Done;
                } else if *sent == ticks && self.is_suspect && is_awaited {
                    self.order(round, Order::Compare, context);
                    self.state = State::Comparing { tick: ticks };
                }
            }
            _ => {}
        }
    }
}
