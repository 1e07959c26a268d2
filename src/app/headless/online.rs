//! In a room, in real time.

use std::collections::VecDeque;
use std::time::Duration;

use futures_timer::Delay;

use super::conclude;
use crate::app::outputs::MatchOutput;
use crate::app::{Connection, Failure, Outputs, Parting, plans, room_words};
use crate::platform::{self, Disk};
use crate::session::room::{MemberId, Notice, Presence};
use crate::session::{NetError, RoomEvent, TickClock};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// After this long without someone who is needed, a line says so.
const NOTICEABLE: Duration = Duration::from_secs(6);

/// Stays until `matches` have been played to their end, and gives the result of each.
pub async fn play_online(
    mut connection: Connection,
    mut outputs: Outputs,
    disk: &Disk,
    matches: u32,
) -> Result<(), Failure> {
    let mut visit = Visit {
        connection: &mut connection,
        outputs: &mut outputs,
        disk,
        output: None,
        matches_left: matches,
        is_counted: false,
        scores: String::new(),
    };
    let outcome = visit.play().await;
    let (output, is_counted) = (visit.output, visit.is_counted);
    let runner = connection
        .leave(outcome.as_ref().err().map_or(Parting::Goodbye, |failure| failure.parting));
    while !connection.room.has_left() {
        Delay::new(POLL_INTERVAL).await;
        connection.update();
    }
    let unfinished = runner.zip(output).filter(|_| !is_counted && outcome.is_err());
    conclude(unfinished, outcome, outputs, disk).await
}

/// A stay in a room.
struct Visit<'a> {
    connection: &'a mut Connection,
    outputs: &'a mut Outputs,
    disk: &'a Disk,
    output: Option<MatchOutput>,
    matches_left: u32,
    /// Whether the result of the room's present match has been given.
    is_counted: bool,
    /// The scoreboard, as it was last shown.
    scores: String,
}

impl Visit<'_> {
    async fn play(&mut self) -> Result<(), Failure> {
        let (mut clock, mut awaited, mut before) = (TickClock::default(), None, Duration::ZERO);
        // The scoreboard comes a moment after the result.
        let is_done = |visit: &mut Self| {
            let is_scored =
                visit.connection.room.party().round.as_ref().is_none_or(|round| round.is_over);
            let is_delivered = !visit.is_counted || visit.connection.room.is_result_delivered();
            visit.matches_left == 0 && is_delivered && (is_scored || !visit.is_counted)
        };
        while !is_done(self) {
            let mut closed = None;
            let mut events = VecDeque::from(self.connection.update());
            while let Some(event) = events.pop_front() {
                let starts_another = matches!(event, RoomEvent::Agreed(_));
                closed = closed.or(self.handle(event)?);
                events
                    .extend(starts_another.then(|| self.connection.update()).into_iter().flatten());
            }
            let now = self.connection.age();
            if let Some(runner) = self.connection.room.runner() {
                for _ in 0..clock.ticks_due(now - before, runner.pace()) {
                    runner.tick()?;
                }
                let output =
                    self.output.get_or_insert_with(|| self.outputs.begin_match(self.disk, runner));
                output.record(runner);
                if runner.has_ended()
                    && self.matches_left > 0
                    && !std::mem::replace(&mut self.is_counted, true)
                {
                    output.finish(runner);
                    output.print_result(runner);
                    self.matches_left -= 1;
                }
            }
            self.connection.room.flush();
            self.outputs.check_recording()?;
            self.report(&mut awaited);
            if let Some(cause) = closed {
                return if self.matches_left == 0 { Ok(()) } else { Err(cause.into()) };
            }
            before = now;
            Delay::new(POLL_INTERVAL).await;
        }
        Ok(())
    }

    /// Returns why the room has closed, if it has.
    fn handle(&mut self, event: RoomEvent) -> Result<Option<NetError>, Failure> {
        let room = &mut self.connection.room;
        match event {
            RoomEvent::Ended(mut runner) => {
                let mut output = self
                    .output
                    .take()
                    .unwrap_or_else(|| self.outputs.begin_match(self.disk, &runner));
                output.finish(&mut runner);
                if !std::mem::take(&mut self.is_counted)
                    && runner.has_ended()
                    && self.matches_left > 0
                {
                    output.print_result(&runner);
                    self.matches_left -= 1;
                }
            }
            RoomEvent::Agreed(wish) => _ = plans::grant(&wish, room, None),
            RoomEvent::Notice(Notice::Stopped(tick)) => return Err(NetError::Desync(tick).into()),
            RoomEvent::Notice(notice @ Notice::Left(_))
                if room.is_host() && self.matches_left > 0 =>
            {
                let words =
                    room_words::notice(&notice, room.party(), room.me()).unwrap_or_default();
                platform::warn(&format!("{words} The room stays open."));
            }
            RoomEvent::Trouble(cause) => return Err(cause.into()),
            RoomEvent::Closed(cause) => return Ok(Some(cause)),
            _ => {}
        }
        Ok(None)
    }

    /// Says who is being waited for, and how the scores stand.
    fn report(&mut self, awaited: &mut Option<MemberId>) {
        let (status, party) = (self.connection.room.status(), self.connection.room.party());
        let silent =
            status.waiting_for.filter(|&(_, silence)| silence > NOTICEABLE).map(|(id, _)| id);
        match (std::mem::replace(awaited, silent), silent) {
            (None, Some(MemberId::HOST)) => platform::warn("Waiting for the host…"),
            (None, Some(id)) => {
                platform::warn(&format!("Waiting for {}, for up to 5 minutes…", party.name(id)))
            }
            (Some(id), None) if party.presence(id) != Presence::Left => {
                platform::warn(&format!("{} is back.", party.name(id)))
            }
            _ => {}
        }
        if party.scoreboard().len() > 2 && party.matches > 0 {
            let scores = room_words::scoreboard(party);
            if std::mem::replace(&mut self.scores, scores) != self.scores {
                platform::warn(&self.scores);
            }
        }
        let notices = self.connection.notices.drain(..).chain(self.disk.notices());
        notices.for_each(|notice| platform::warn(&notice));
    }
}
