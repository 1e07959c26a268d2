//! Rollback with ggrs: play on at once with a guess at the peer's input, and when the guess
//! proves wrong, go back and play those ticks again.

pub(super) mod gate;
mod mailbox;

use std::collections::VecDeque;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

pub use self::mailbox::Mailbox;
use super::MatchError;
use crate::sim::replay::{CHECKPOINT_TICKS, End, Replay};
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
    /// Stepped by final inputs only.
    confirmed: Sim,
    confirmed_frames: i32,
    /// The inputs that the predicted world has played beyond the confirmed one.
    unconfirmed: VecDeque<Inputs>,
    replay: Replay,
    rollbacks: u32,
}

impl Rollback {
    pub fn new(confirmed: Sim, replay: Replay, seat: Seat, mailbox: Mailbox) -> Self {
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
            confirmed,
            confirmed_frames: 0,
            unconfirmed: VecDeque::new(),
            replay,
            rollbacks: 0,
        }
    }

    /// Corrects `predicted` if a guess was wrong, then moves it on a tick if the window allows.
    pub fn advance(
        &mut self,
        predicted: &mut Sim,
        events: &mut Events,
        local_inputs: impl FnOnce(&Sim) -> Inputs,
    ) -> Result<(), MatchError> {
        let frame = self.session.current_frame();
        self.mailbox.set_frame(frame);
        if self.session.current_state() == SessionState::Synchronizing {
            self.session.poll_remote_clients();
            self.mailbox.send_again();
            return Ok(());
        }
        let input = *self.offered.get_or_insert_with(|| local_inputs(predicted)[self.seat.index()]);
        self.session.add_local_input(self.seat.index(), input).expect("the seat is local");
        for request in self.session.advance_frame().expect("the session is running") {
            if let GgrsRequest::LoadGameState { frame, .. } = request {
                self.rollbacks += 1;
                self.unconfirmed.truncate((frame - self.confirmed_frames) as usize);
            }
            self.unconfirmed.extend(carry_out(request, predicted, events));
        }
        if self.session.current_frame() == frame {
            self.mailbox.send_again();
        } else {
            self.offered = None;
            self.fit_delay_to_ping(input);
        }
        self.commit();
        self.check_agreement()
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
            // ggrs makes up the time by dropping the next input, so give it one with no news.
            self.offered = Some(last_input);
        }
        let delay = self.delay as usize;
        self.session.set_input_delay(self.seat.index(), delay).expect("the seat is local");
    }

    /// Only right after ggrs's requests are carried out: polling moves `confirmed_frame` before
    /// the rollback that it calls for.
    fn commit(&mut self) {
        let mut unheard = Events::default();
        while self.confirmed_frames <= self.session.confirmed_frame()
            && let Some(inputs) = self.unconfirmed.pop_front()
        {
            self.confirmed_frames += 1;
            if !self.confirmed.is_finished() {
                self.confirmed.step(&inputs, &mut unheard);
                self.replay.record(inputs, &self.confirmed);
            }
        }
        if self.confirmed.is_finished() && self.mailbox.our_end().is_none() {
            self.stop();
            self.mailbox.announce_end(End::of(&self.confirmed));
        }
    }

    fn check_agreement(&mut self) -> Result<(), MatchError> {
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                return Err(MatchError::Desync(frame as u32));
            }
        }
        match (self.mailbox.our_end(), self.mailbox.their_end()) {
            (Some(ours), Some(theirs)) if ours != theirs => Err(MatchError::Desync(ours.ticks)),
            _ => Ok(()),
        }
    }

    pub fn is_end_agreed(&self) -> bool {
        self.mailbox.our_end().is_some_and(|ours| self.mailbox.their_end() == Some(ours))
    }

    pub fn stop(&mut self) {
        self.replay.finish(&self.confirmed);
    }

    /// The side that is ahead takes all the rollbacks, so it eases off while the other hurries.
    pub fn pace(&self) -> f64 {
        (1.0 - 0.02 * f64::from(self.session.frames_ahead())).clamp(0.85, 1.1)
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn confirmed(&self) -> &Sim {
        &self.confirmed
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn rollbacks(&self) -> u32 {
        self.rollbacks
    }
}
