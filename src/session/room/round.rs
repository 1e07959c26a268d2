//! One match in a room, which outlasts disconnects and desyncs.
//!
//! A start, a rejoin and a desync all go the same way. Each side says how many confirmed ticks it
//! has, the one with more sends the rest, both compare checksums, and a new ggrs session begins.

use super::RoomEvent;
use super::desync::{self, DesyncReport};
use super::message::{Message, Position, RoundMessage};
use super::stream::Budget;
use crate::platform;
use crate::session::rollback::Mailbox;
use crate::session::{Catalog, NetError, Runner};
use crate::sim::replay::{End, Replay};
use crate::sim::{Seat, Setup, SetupError};

/// A catch-up of more ticks than this makes the view start afresh.
const JUMP_TICKS: u32 = 64;
/// After this many desyncs the match stops, as rebuilding does not help.
const MAX_DESYNCS: u32 = 20;

enum Phase {
    /// The peer is away, or we only watch.
    Waiting,
    Agreeing(Box<Agreement>),
    Playing {
        session: u16,
        mailbox: Mailbox,
        has_sent_end: bool,
    },
}

struct Agreement {
    is_desync: bool,
    our_ticks: u32,
    /// How many ticks the peer will have once it gets what we have sent. `None` until it reports.
    their_ticks: Option<u32>,
    /// Our world and replay from before the repair.
    evidence: Option<(String, Replay)>,
    their_dump: Option<Vec<u8>>,
    their_world: Option<Vec<u8>>,
    ready: [Option<(End, u16)>; 2],
}

pub struct Round {
    pub number: u32,
    pub runner: Runner,
    /// What we have asked to play next.
    pub next: Option<Setup>,
    pub they_want_next: bool,
    pub outbox: Vec<Message>,
    phase: Phase,
    desyncs: u32,
}

impl Round {
    pub fn new(number: u32, runner: Runner) -> Self {
        Self {
            number,
            runner,
            next: None,
            they_want_next: false,
            outbox: Vec::new(),
            phase: Phase::Waiting,
            desyncs: 0,
        }
    }

    pub fn start_message(&self) -> Message {
        Message::Start { round: self.number, setup: self.runner.setup().clone() }
    }

    fn send(&mut self, message: RoundMessage) {
        self.outbox.push(Message::Round(self.number, message));
    }

    pub fn ask_next(&mut self, setup: Setup) {
        self.next = Some(setup);
        self.send(RoundMessage::WantNext);
    }

    /// Call it when the connection to the peer is lost. The match stops at its last confirmed tick.
    pub fn interrupt(&mut self) {
        self.runner.interrupt();
        (self.phase, self.they_want_next) = (Phase::Waiting, false);
        self.outbox.clear();
    }

    /// Call it on each new connection to the peer, to agree where to play from.
    pub fn greet(&mut self) {
        self.begin_agreeing(false);
        if self.next.is_some() {
            self.send(RoundMessage::WantNext);
        }
    }

    fn begin_agreeing(&mut self, is_desync: bool) {
        self.runner.interrupt();
        let ticks = self.runner.confirmed().world().tick();
        self.send(RoundMessage::Progress { ticks, is_desync });
        let agreement = Agreement {
            is_desync,
            our_ticks: ticks,
            their_ticks: None,
            evidence: None,
            their_dump: None,
            their_world: None,
            ready: [None; 2],
        };
        self.phase = Phase::Agreeing(Box::new(agreement));
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub fn desyncs(&self) -> u32 {
        self.desyncs
    }

    pub fn mailbox(&self, wanted: u16) -> Option<&Mailbox> {
        match &self.phase {
            Phase::Playing { session, mailbox, .. } if *session == wanted => Some(mailbox),
            _ => None,
        }
    }

    pub fn position(&self) -> Option<Position> {
        let Phase::Playing { session, mailbox, .. } = &self.phase else { return None };
        Some(Position { session: *session, frame: mailbox.frame() })
            .filter(|position| position.frame > 0)
    }

    pub fn handle_message(&mut self, message: RoundMessage) {
        if matches!((&message, &self.phase), (RoundMessage::Progress { .. }, Phase::Playing { .. }))
        {
            self.begin_agreeing(true);
        }
        match (message, &mut self.phase) {
            (RoundMessage::WantNext, _) => self.they_want_next = true,
            (RoundMessage::Finished(end), Phase::Playing { mailbox, .. }) => {
                mailbox.set_their_end(end)
            }
            (RoundMessage::Finished(end), Phase::Waiting) => self.runner.finish_watching(end),
            (RoundMessage::Inputs { first_tick, chunk }, Phase::Waiting | Phase::Agreeing(_)) => {
                self.runner.feed(first_tick, &chunk.unpack().unwrap_or_default());
            }
            (RoundMessage::Progress { ticks, is_desync }, Phase::Agreeing(agreement)) => {
                agreement.their_ticks = Some(ticks);
                agreement.is_desync |= is_desync;
            }
            (RoundMessage::Dump(packed), Phase::Agreeing(agreement)) => {
                agreement.their_dump = Some(packed)
            }
            (RoundMessage::World(packed), Phase::Agreeing(agreement)) => {
                agreement.their_world = Some(packed)
            }
            (RoundMessage::Ready { base, session }, Phase::Agreeing(agreement)) => {
                agreement.ready[1] = Some((base, session));
            }
            _ => {}
        }
    }

    /// Puts what the match's ticks have produced in the outbox.
    pub fn collect(&mut self) {
        let Phase::Playing { session, mailbox, has_sent_end } = &mut self.phase else { return };
        let session = *session;
        self.outbox.extend(
            mailbox.collect().into_iter().map(|packet| Message::Rollback { session, packet }),
        );
        let is_desync = mailbox.is_desync();
        if let Some(end) = mailbox.our_end().filter(|_| !std::mem::replace(has_sent_end, true)) {
            self.send(RoundMessage::Finished(end));
        }
        if is_desync {
            self.begin_agreeing(true);
        }
    }

    /// Takes the agreement as far as it can go. Call it after each message, as the next may
    /// belong to the session that this one begins.
    pub fn agree(
        &mut self,
        catalog: &dyn Catalog,
        budget: &mut Budget,
        events: &mut Vec<RoomEvent>,
    ) -> Result<(), NetError> {
        let Self { phase: Phase::Agreeing(agreement), runner, outbox, number, .. } = self else {
            return Ok(());
        };
        let Some(their_ticks) = &mut agreement.their_ticks else { return Ok(()) };
        let mut send = |message| outbox.push(Message::Round(*number, message));
        while let Some(inputs) = budget.next_inputs(runner.replay(), their_ticks) {
            send(inputs);
        }
        let tick = runner.confirmed().world().tick();
        if tick != *their_ticks {
            return Ok(());
        }
        let is_host = runner.online_seat() == Some(Seat::First);
        let unplayable = |error: SetupError| NetError::Unplayable(error.to_string());
        if agreement.is_desync && agreement.evidence.is_none() {
            let dump = runner.confirmed().snapshot().dump();
            send(RoundMessage::Dump(desync::pack(&dump)));
            agreement.evidence = Some((dump, runner.replay().clone()));
            runner.rebuild(catalog, None).map_err(unplayable)?;
            if is_host {
                send(RoundMessage::World(desync::if_it_fits(runner.confirmed().export())));
            }
        }
        if agreement.ready[0].is_none() {
            if agreement.is_desync && !is_host {
                let Some((hosts, _)) = agreement.ready[1] else { return Ok(()) };
                // The same inputs give another world here, so the two machines really differ.
                if hosts != End::of(runner.confirmed()) {
                    runner.rebuild(catalog, agreement.their_world.take()).map_err(unplayable)?;
                }
            }
            let (base, session) =
                (End::of(runner.confirmed()), u16::from_le_bytes(platform::random()));
            agreement.ready[0] = Some((base, session));
            send(RoundMessage::Ready { base, session });
        }
        let [Some((ours, our_half)), Some((theirs, their_half))] = agreement.ready else {
            return Ok(());
        };
        if let Some((dump, replay)) = agreement.evidence.take() {
            let report = DesyncReport::new(
                replay,
                &dump,
                agreement.their_dump.as_deref().unwrap_or_default(),
            );
            events.push(RoomEvent::Desync(Box::new(report)));
            self.desyncs += 1;
        }
        if ours != theirs && !agreement.is_desync {
            self.begin_agreeing(true);
        } else if ours != theirs || self.desyncs > MAX_DESYNCS {
            self.phase = Phase::Waiting;
            return Err(NetError::Desync(tick));
        } else {
            if tick > agreement.our_ticks + JUMP_TICKS {
                events.push(RoomEvent::Started);
            }
            let mailbox = Mailbox::default();
            runner.resume(mailbox.clone());
            events.push(RoomEvent::Note(format!("Playing from tick {tick}")));
            self.phase =
                Phase::Playing { session: our_half ^ their_half, mailbox, has_sent_end: false };
        }
        Ok(())
    }
}
