//! Rollback with ggrs: play on at once with a guess at the others' inputs, and when a guess proves
//! wrong, go back and play those ticks again.

mod confirmed_match;
mod exchange;
pub mod packet;
mod socket;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

pub use self::confirmed_match::ConfirmedMatch;
use self::exchange::WIDEST_WINDOW;
pub use self::exchange::{Exchange, Source};
pub use self::packet::InputPacket;
use self::socket::Feeder;
pub use self::socket::FrameChecksum;
use super::NetStats;
use super::link::Peer;
use crate::sim::replay::CHECKPOINT_TICKS;
use crate::sim::{Events, Input, Inputs, MAX_SEATS, Seat, Sim, Snapshot, TICKS_PER_SECOND};

/// Latency up to this is hidden by rollback alone. Input delay takes over what is beyond it.
const UNDELAYED_TICKS: u32 = 2;
const MAX_DELAY_TICKS: u32 = 4;
/// The delay changes by one tick in this many, so that a player does not feel it.
const DELAY_CHANGE_TICKS: u32 = 60;

pub struct Netcode;

impl ggrs::Config for Netcode {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = Seat;
}

/// Carries out one of ggrs's requests on `sim`. Returns the inputs if it played a tick.
pub fn carry_out(
    request: GgrsRequest<Netcode>,
    sim: &mut Sim,
    events: &mut Events,
) -> Option<Inputs> {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            let used = cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous()));
            let mut snapshot = used.unwrap_or_default();
            sim.save(&mut snapshot);
            let checksum = snapshot.checksum().0.into();
            cell.save(frame, Some(snapshot), Some(checksum));
            None
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            sim.restore(&cell.data().expect("ggrs loads only what it saved"));
            None
        }
        GgrsRequest::AdvanceFrame { inputs } => {
            let inputs =
                Seat::ALL.map(|seat| inputs.get(seat.index()).map(|it| it.0).unwrap_or_default());
            sim.step(&inputs, events);
            Some(inputs)
        }
    }
}

/// One ggrs session. It lasts for as long as the same machines play the same seats.
pub struct Rollback {
    pub exchange: Exchange,
    session: P2PSession<Netcode>,
    feeder: Feeder,
    checksums: Receiver<FrameChecksum>,
    /// How many frames of each remote seat ggrs has been given.
    fed: [u32; MAX_SEATS],
    delay: u32,
}

impl Rollback {
    pub fn new(exchange: Exchange) -> Self {
        // The room decides when a peer is gone. ggrs can panic if it does so itself.
        let never = Duration::from_secs(u32::MAX.into());
        let (socket, feeder, checksums) = socket::open();
        let builder = SessionBuilder::<Netcode>::new()
            .with_max_prediction_window(WIDEST_WINDOW as usize + 2)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKPOINT_TICKS })
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never)
            .with_num_players(exchange.sources().count());
        let add = |builder: SessionBuilder<_>, (seat, source): (Seat, _)| match source {
            Source::Peer(_) => builder.add_player(PlayerType::Remote(seat), seat.index()),
            Source::Here | Source::Nobody => builder.add_player(PlayerType::Local, seat.index()),
        };
        let mut session = builder
            .and_then(|builder| exchange.sources().try_fold(builder, add))
            .and_then(|builder| builder.start_p2p_session(socket))
            .expect("every seat has a source");
        while session.current_state() == SessionState::Synchronizing {
            session.poll_remote_clients();
        }
        Self { exchange, session, feeder, checksums, fed: [0; MAX_SEATS], delay: 0 }
    }

    /// Corrects `predicted` if a guess was wrong and moves it on a tick, if the window allows.
    pub fn advance(
        &mut self,
        predicted: &mut Sim,
        confirmed: &mut ConfirmedMatch,
        events: &mut Events,
        stats: &mut NetStats,
        local_inputs: impl FnOnce(&Sim) -> Inputs,
    ) {
        let frame = self.exchange.frame;
        if !self.exchange.must_wait() {
            self.fit_delay_to_ping();
            // A longer delay repeats an input, and a shorter one leaves it in the pad for a tick.
            if self.exchange.produced <= frame + self.delay {
                let inputs = local_inputs(predicted);
                (self.exchange.produced..=frame + self.delay)
                    .for_each(|_| self.exchange.produce(&inputs));
            }
            self.hand_over_inputs();
            for request in self.session.advance_frame().expect("the session is running") {
                if let GgrsRequest::LoadGameState { frame: loaded, .. } = request {
                    (stats.rollbacks, stats.rollback_depth) =
                        (stats.rollbacks + 1, frame - loaded as u32);
                }
                carry_out(request, predicted, events);
            }
            self.exchange.frame = self.session.current_frame() as u32;
            stats.input_delay = self.delay;
        }
        for frame in self.exchange.confirmed..self.exchange.final_frames() {
            confirmed.append(Seat::ALL.map(|seat| self.exchange.input(seat, frame)));
            self.exchange.confirmed += 1;
        }
    }

    fn hand_over_inputs(&mut self) {
        let Self { exchange, session, feeder, fed, .. } = self;
        for (seat, source) in exchange.sources() {
            let input = |frame| exchange.input(seat, frame);
            if !matches!(source, Source::Peer(_)) {
                session
                    .add_local_input(seat.index(), input(exchange.frame))
                    .expect("the seat is local");
                continue;
            }
            let known = exchange.known(seat).min(exchange.frame + 1);
            for frame in std::mem::replace(&mut fed[seat.index()], known)..known {
                let last = frame.checked_sub(1).map(input).unwrap_or_default();
                feeder.input(seat, exchange.sources().count(), frame, [last, input(frame)]);
            }
        }
    }

    fn fit_delay_to_ping(&mut self) {
        if self.exchange.frame % DELAY_CHANGE_TICKS == DELAY_CHANGE_TICKS / 2 {
            let one_way =
                (self.exchange.longest_round_trip() / 2 * TICKS_PER_SECOND).as_secs() as u32;
            let wanted = one_way.saturating_sub(UNDELAYED_TICKS).div_ceil(2).min(MAX_DELAY_TICKS);
            self.delay = wanted.clamp(self.delay.saturating_sub(1), self.delay + 1);
        }
    }

    /// Our latest checksum, once. A guest sends it to the host.
    pub fn take_checksum(&mut self) -> Option<FrameChecksum> {
        self.checksums.try_iter().last()
    }

    /// For the host: has ggrs compare a guest's checksum with ours.
    pub fn compare(&mut self, from: Peer, report: FrameChecksum) {
        let seat = self.exchange.sources().find(|&(_, source)| source == Source::Peer(from));
        if let Some((seat, _)) = seat.filter(|_| report.frame <= self.exchange.produced) {
            self.feeder.checksum(seat, report);
        }
    }

    /// Someone whose checksum has differed from ours.
    pub fn take_desync(&mut self) -> Option<Peer> {
        let seat = self.session.events().find_map(|event| match event {
            GgrsEvent::DesyncDetected { addr, .. } => Some(addr),
            _ => None,
        });
        match self.exchange.sources().nth(seat?.index())? {
            (_, Source::Peer(peer)) => Some(peer),
            _ => None,
        }
    }

    /// Whoever is ahead takes all the rollbacks, so they slow down while the others speed up.
    pub fn pace(&self) -> f64 {
        (1.0 - 0.008 * self.exchange.lead()).clamp(0.9, 1.1)
    }
}
