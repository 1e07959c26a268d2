//! Rollback with ggrs: play on at once with a guess at the peer's input, and when the guess
//! proves wrong, go back and play those ticks again.

mod confirmed_match;
pub(super) mod gate;
mod mailbox;

use std::collections::VecDeque;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

pub use self::confirmed_match::ConfirmedMatch;
pub use self::mailbox::Mailbox;
use super::NetStats;
use crate::sim::replay::{CHECKPOINT_TICKS, End};
use crate::sim::{Events, Input, Inputs, Seat, Sim, Snapshot, TICKS_PER_SECOND};

/// How far to run ahead of the peer's last input. It covers a 300 ms round trip.
const WINDOW_TICKS: i32 = 16;
/// Latency up to this is hidden by rollback alone. Input delay takes over what is beyond it.
const UNDELAYED_TICKS: u32 = 2;
const MAX_DELAY_TICKS: u32 = 4;
/// ggrs can stall or desync if the delay changes twice between two inputs.
const DELAY_CHANGE_TICKS: i32 = 60;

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
            let inputs = Seat::ALL.map(|seat| inputs[seat.index()].0);
            sim.step(&inputs, events);
            Some(inputs)
        }
    }
}

pub struct Rollback {
    session: P2PSession<Netcode>,
    mailbox: Mailbox,
    seat: Seat,
    /// The input for the current frame. ggrs keeps the first that it is given, so a stall must
    /// not take another from the pad.
    offered: Option<Input>,
    delay: u32,

    confirmed_frames: i32,
    /// The inputs that the predicted world has played beyond the confirmed one.
    unconfirmed: VecDeque<Inputs>,
}

impl Rollback {
    pub fn new(seat: Seat, mailbox: Mailbox) -> Self {
        // The room decides when a peer is gone. ggrs can panic if it does so itself.
        let never = Duration::from_secs(u32::MAX.into());
        let session = SessionBuilder::<Netcode>::new()
            .with_max_prediction_window(WINDOW_TICKS as usize)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKPOINT_TICKS })
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never)
            .add_player(PlayerType::Local, seat.index())
            .and_then(|it| it.add_player(PlayerType::Remote(seat.other()), seat.other().index()))
            .and_then(|it| it.start_p2p_session(mailbox.socket(seat.other())))
            .expect("one local and one remote seat make a valid session");
        Self {
            session,
            mailbox,
            seat,
            offered: None,
            delay: 0,
            confirmed_frames: 0,
            unconfirmed: VecDeque::new(),
        }
    }

    /// Corrects `predicted` if a guess was wrong, then moves it on a tick if the window allows.
    pub fn advance(
        &mut self,
        predicted: &mut Sim,
        confirmed: &mut ConfirmedMatch,
        events: &mut Events,
        stats: &mut NetStats,
        local_inputs: impl FnOnce(&Sim) -> Inputs,
    ) {
        let frame = self.session.current_frame();
        self.mailbox.set_frame(frame);
        if self.session.current_state() == SessionState::Synchronizing {
            self.session.poll_remote_clients();
            self.mailbox.send_again();
            return;
        }
        let input = *self.offered.get_or_insert_with(|| local_inputs(predicted)[self.seat.index()]);
        self.session.add_local_input(self.seat.index(), input).expect("the seat is local");
        for request in self.session.advance_frame().expect("the session is running") {
            if let GgrsRequest::LoadGameState { frame: loaded, .. } = request {
                (stats.rollbacks, stats.rollback_depth) =
                    (stats.rollbacks + 1, (frame - loaded) as u32);
                self.unconfirmed.truncate((loaded - self.confirmed_frames) as usize);
            }
            self.unconfirmed.extend(carry_out(request, predicted, events));
        }
        if self.session.current_frame() == frame {
            self.mailbox.send_again();
        } else {
            self.offered = None;
            self.fit_delay_to_ping(input);
        }
        stats.input_delay = self.delay;
        self.commit(confirmed);
        self.check_agreement();
    }

    fn fit_delay_to_ping(&mut self, last_input: Input) {
        if self.session.current_frame() % DELAY_CHANGE_TICKS != 0 {
            return;
        }
        let one_way = (self.mailbox.ping() / 2 * TICKS_PER_SECOND).as_secs() as u32;
        let wanted = one_way.saturating_sub(UNDELAYED_TICKS).div_ceil(2).min(MAX_DELAY_TICKS);
        if wanted > self.delay {
            self.delay += 1;
        } else if wanted < self.delay {
            self.delay -= 1;
            // ggrs shortens the delay by dropping the next input, so offer a repeat that is safe to
            // lose.
            self.offered = Some(last_input);
        }
        let delay = self.delay as usize;
        self.session.set_input_delay(self.seat.index(), delay).expect("the seat is local");
    }

    /// Appends the newly confirmed inputs. Call it only right after ggrs's requests are carried
    /// out, as polling advances `confirmed_frame` before the rollback that corrects those frames.
    fn commit(&mut self, confirmed: &mut ConfirmedMatch) {
        while self.confirmed_frames <= self.session.confirmed_frame()
            && let Some(inputs) = self.unconfirmed.pop_front()
        {
            self.confirmed_frames += 1;
            confirmed.append(inputs);
        }
        if confirmed.sim.is_finished() && self.mailbox.our_end().is_none() {
            self.mailbox.announce_end(End::of(&confirmed.sim));
        }
    }

    fn check_agreement(&mut self) {
        let is_detected =
            self.session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. }));
        let ends = self.mailbox.our_end().zip(self.mailbox.their_end());
        if is_detected || ends.is_some_and(|(ours, theirs)| ours != theirs) {
            self.mailbox.announce_desync();
        }
    }

    pub fn is_end_agreed(&self) -> bool {
        self.mailbox.our_end().is_some_and(|ours| self.mailbox.their_end() == Some(ours))
    }

    /// The side that is ahead takes all the rollbacks, so it slows down while the other speeds up.
    pub fn pace(&self) -> f64 {
        (1.0 - 0.008 * self.mailbox.lead()).clamp(0.9, 1.1)
    }
}
