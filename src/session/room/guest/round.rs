//! A match, as a guest has it: it does what the host orders, and reports.

use crate::session::link::Peer;
use crate::session::rollback::{Exchange, Source};
use crate::session::room::context::Context;
use crate::session::room::message::{Order, Report, ToHost};
use crate::session::room::{DesyncReport, MemberId, RoomEvent, desync};
use crate::session::{NetError, Runner};
use crate::sim::codec::MAX_DECODED_BYTES;
use crate::sim::replay::End;

enum State {
    /// It takes the host's confirmed inputs, as a spectator does all the time.
    Following,
    /// It sends its own to a host who has lost them.
    Supplying {
        sent: u32,
    },
    Playing {
        session: u16,
        has_sent_end: bool,
    },
}

pub struct GuestRound {
    pub number: u32,
    pub runner: Runner,
    state: State,
    /// What has come so far of the host's world, after a desync.
    hosts_world: Vec<u8>,
}

impl GuestRound {
    pub fn new(number: u32, runner: Runner) -> Self {
        Self { number, runner, state: State::Following, hosts_world: Vec::new() }
    }

    pub fn obey(&mut self, order: Order, host: Peer, me: MemberId, context: &mut Context) {
        let runner = &mut self.runner;
        runner.interrupt();
        self.state = State::Following;
        // Any other order ends the series of parts.
        let mut world = std::mem::take(&mut self.hosts_world);
        let report = match order {
            Order::Halt | Order::Rewind => {
                let ticks = runner.replay().ticks();
                Report::Progress { ticks, digest: runner.replay().digest(ticks) }
            }
            Order::Fetch(sent) => return self.state = State::Supplying { sent },
            Order::Inputs { first_tick, chunk } => {
                return runner
                    .feed(first_tick, &chunk.unpack(runner.replay().seats()).unwrap_or_default());
            }
            Order::Play { base, lineup, .. }
                if base != End::of(runner.confirmed())
                    || lineup.len() != runner.replay().seats() =>
            {
                Report::Differs
            }
            Order::Play { session, base, lineup } => {
                let source = |player| match player {
                    Some((id, _)) if id == me => Source::Here,
                    Some((MemberId::HOST, _)) => Source::Peer(host),
                    Some((_, peer)) => Source::Peer(peer),
                    None => Source::Nobody,
                };
                runner.resume(Exchange::new(
                    session,
                    lineup.into_iter().map(source).collect(),
                    Some(host),
                ));
                self.state = State::Playing { session, has_sent_end: false };
                return context.note(format!("Playing from tick {}", base.ticks));
            }
            Order::Compare => Report::Dump(desync::pack(&runner.confirmed().snapshot().dump())),
            Order::Dump(theirs) => {
                let report = DesyncReport::new(
                    runner.replay().clone(),
                    &runner.confirmed().snapshot().dump(),
                    &theirs,
                );
                return context.emit(RoomEvent::Desync(Box::new(report)));
            }
            Order::WorldPart(part) => {
                world.extend(part);
                world.truncate(MAX_DECODED_BYTES);
                return self.hosts_world = world;
            }
            Order::Repair { base } => {
                runner.rebuild(context.catalog, None);
                // The same inputs give another world here, so the two machines really differ.
                if base != End::of(runner.confirmed()) {
                    runner.rebuild(context.catalog, Some(world));
                }
                return;
            }
            Order::Over(end) => {
                if end != End::of(runner.confirmed()) {
                    context.emit(RoomEvent::Trouble(NetError::EndDiffers));
                }
                return runner.finish();
            }
        };
        context.send(host, ToHost::Round(self.number, report));
    }

    pub fn update(&mut self, host: Peer, context: &mut Context) {
        let send =
            |context: &mut Context, report| context.send(host, ToHost::Round(self.number, report));
        match &mut self.state {
            State::Following => {}
            State::Supplying { sent } => {
                while context.may_stream()
                    && let Some((first_tick, chunk)) =
                        context.next_inputs(self.runner.replay(), sent)
                {
                    send(context, Report::Inputs { first_tick, chunk });
                }
            }
            State::Playing { session, has_sent_end } => {
                if let Some(report) = self.runner.rollback().and_then(|it| it.take_checksum()) {
                    send(context, Report::Checksum { session: *session, report });
                }
                let sim = self.runner.confirmed();
                if sim.is_finished() && !std::mem::replace(has_sent_end, true) {
                    send(context, Report::Finished(End::of(sim)));
                }
            }
        }
    }
}
