//! A room in the window: its lobby or its match, and the sheets that open over either.

mod emblem;
mod invitation;
mod lobby;
mod member_card;
mod net_hud;
mod phrases;
mod picker;
mod podium;
mod prompts;
mod roster;

use std::collections::VecDeque;

use macroquad::math::vec2;

use self::invitation::Invitation;
use self::member_card::NameCard;
use self::phrases::Phrases;
use self::prompts::Prompts;
use super::chrome::Page;
use super::pause::InRoom;
use super::play::{self, Match, Outcome};
use super::screen::{Next, Route, Screen};
use crate::app::progress::{Step, Tracker};
use crate::app::{App, Connection, Failure, Parting, plans, room_words};
use crate::games::Levels;
use crate::session::room::{MemberId, Notice, Party, Presence, Request, RoomStatus, Wish};
use crate::session::{RoomEvent, Runner};
use crate::stage::audio::pieces;
use crate::stage::input::KeyCode;
use crate::stage::ui::Confirm;

enum Sheet {
    Invitation,
    Phrases,
    Member(MemberId),
    Picker,
    Name(NameCard),
    Leaving(Confirm),
}

/// What the parts of the screen share.
struct RoomView {
    connection: Connection,
    /// Copies, as of this frame.
    party: Party,
    status: RoomStatus,
    invitation: Invitation,
    phrases: Phrases,
    sheet: Option<Sheet>,
    /// Set once the player has decided to go.
    parting: Option<Parting>,
}

impl RoomView {
    fn me(&self) -> Option<MemberId> {
        self.connection.room.me()
    }

    fn is_host(&self) -> bool {
        self.connection.room.is_host()
    }

    fn has_say(&self) -> bool {
        self.me().and_then(|me| self.party.member(me)).is_some_and(|me| self.party.has_say(me))
    }

    fn must_send_new_link(&self) -> bool {
        let is_anyone_away = self.party.members.iter().any(|it| it.presence == Presence::Away);
        self.connection.link.is_some() && self.connection.has_new_link() && is_anyone_away
    }

    /// Asks first, if it would end something for others.
    fn leave(&mut self, app: &App, ends_match: bool) {
        let question = match () {
            () if self.is_host() && self.party.staying().count() > 1 => {
                "Leave? The room closes for everyone, and its scores go."
            }
            () if ends_match => "Leave this match? It cannot be taken up again.",
            () => return self.parting = Some(Parting::Goodbye),
        };
        self.sheet = Some(Sheet::Leaving(Confirm::new(&app.stage.ui, question, "Leave it")));
    }

    fn draw_sheet(&mut self, app: &mut App) {
        let Some(mut sheet) = self.sheet.take() else { return };
        app.stage.ui.scrim();
        let is_closed = match &mut sheet {
            Sheet::Invitation => {
                let ui = &mut app.stage.ui;
                let size = if ui.is_portrait() { vec2(340.0, 440.0) } else { vec2(600.0, 270.0) };
                let page =
                    Page::without_backdrop(ui, &format!("Room {}", self.connection.code), size);
                self.invitation.draw(ui, page.body, &mut self.connection);
                page.end(ui)
            }
            Sheet::Phrases => self.phrases.pick(app, &mut self.connection.room),
            Sheet::Member(id) => member_card::draw(app, self, *id),
            Sheet::Picker => picker::draw(app, self),
            Sheet::Name(card) => card.draw(app, self.me().unwrap_or_default()),
            Sheet::Leaving(question) => {
                let answer = question.draw(&mut app.stage.ui);
                self.parting = answer.filter(|&is_yes| is_yes).map(|_| Parting::Goodbye);
                answer.is_some()
            }
        };
        self.sheet = self.sheet.take().or((!is_closed).then_some(sheet));
    }
}

pub struct Online {
    room: RoomView,
    /// The level file that the host brought.
    levels: Option<Levels>,
    round: Option<Match>,
    prompts: Prompts,
    /// The invitation and the people lie over the match.
    shows_room: bool,
    shows_debug: bool,
    /// The player's name on this device, when it was last looked at.
    name: String,
    has_asked_name: bool,
    /// A round that a command was waiting for has ended.
    is_done: bool,
}

impl Online {
    pub fn new(app: &App, connection: Connection, levels: Option<Levels>) -> Self {
        let (party, status, invitation, phrases, sheet, parting) = Default::default();
        let (round, prompts, shows_room, shows_debug, has_asked_name, is_done) = Default::default();
        let room = RoomView { connection, party, status, invitation, phrases, sheet, parting };
        Self {
            room,
            levels,
            round,
            prompts,
            shows_room,
            shows_debug,
            name: app.progress.me().name(),
            has_asked_name,
            is_done,
        }
    }

    /// A round can end before it has been shown, and is then still recorded.
    fn close_round(&mut self, app: &mut App, runner: &mut Runner) {
        let round =
            self.round.take().or_else(|| open_round(app, runner, self.levels.as_ref()).ok());
        if let Some(round) = round {
            round.close(app, runner);
        }
    }

    fn update(&mut self, app: &mut App) -> Result<(), Failure> {
        let (mut outcome, mut is_reseated, mut is_untrue) = (Ok(()), false, false);
        let had_link = self.room.connection.link.is_some();
        let mut events = VecDeque::from(self.room.connection.update());
        self.room.connection.notices.drain(..).for_each(|notice| app.stage.ui.notify(notice));
        if !had_link && self.round.is_some() && self.room.must_send_new_link() {
            self.room.sheet.get_or_insert(Sheet::Invitation);
        }
        while let Some(event) = events.pop_front() {
            let room = &mut self.room.connection.room;
            match event {
                RoomEvent::Started => {
                    (self.prompts, self.shows_room) = Default::default();
                    self.room.sheet.take_if(|sheet| !matches!(sheet, Sheet::Name(_)));
                }
                RoomEvent::Reseated => is_reseated = true,
                RoomEvent::Ended(mut runner) => {
                    self.is_done |= play::is_done(app, &runner);
                    self.close_round(app, &mut runner);
                }
                RoomEvent::Agreed(wish) => {
                    plans::grant(&wish, room, self.levels.as_ref());
                    events.extend(self.room.connection.update());
                }
                RoomEvent::Notice(Notice::Said(id, phrase)) => {
                    self.room.phrases.hear(app, id, phrase)
                }
                // The lobby shows who comes.
                RoomEvent::Notice(Notice::Came(_)) if self.round.is_none() => app.click(),
                RoomEvent::Notice(notice) => {
                    room_words::notice(&notice, room.party(), room.me())
                        .into_iter()
                        .for_each(|it| app.stage.ui.notify(it));
                }
                RoomEvent::Trouble(cause) if !app.outputs.json => {
                    app.stage.ui.notify(cause.to_string())
                }
                RoomEvent::Trouble(cause) => (outcome, is_untrue) = (Err(cause.into()), true),
                RoomEvent::Closed(cause) => outcome = outcome.and(Err(cause.into())),
                RoomEvent::Opened(_) | RoomEvent::Desync(_) | RoomEvent::Note(_) => {}
            }
        }
        let room = &mut self.room.connection.room;
        if let Some(runner) = room.runner() {
            let round = match &mut self.round {
                Some(round) if is_reseated => round.renew_view(app, runner).map(|()| round)?,
                Some(round) => round,
                missing => missing.insert(open_round(app, runner, self.levels.as_ref())?),
            };
            round.is_covered = self.shows_room || self.room.sheet.is_some();
            round.advance(app, runner)?;
        }
        room.flush();
        let has_ended = room.is_result_delivered() && !is_untrue;
        self.is_done |= has_ended && room.runner().is_some_and(|runner| play::is_done(app, runner));
        self.room.status = room.status();
        if self.room.party != *room.party() {
            self.room.party = room.party().clone();
        }
        self.follow_name(app);
        outcome
    }

    /// A new name counts from the next match on. Someone who has none is asked once, but not in the
    /// middle of their own match.
    fn follow_name(&mut self, app: &mut App) {
        let RoomView { connection, party, sheet, .. } = &mut self.room;
        if std::mem::replace(&mut self.name, app.progress.me().name()) != self.name {
            connection.room.request(Request::Rename(self.name.clone()));
        }
        let Some(me) = connection.room.me().and_then(|me| party.member(me)) else { return };
        let is_busy = party.seat_of(me.id).is_some()
            || party.starts_with.is_some_and(|_| party.round.is_none());
        let is_unnamed =
            me.player == Default::default() && self.name.is_empty() && !app.outputs.is_scripted();
        let is_alone = party.staying().count() == 1;
        if is_unnamed
            && !is_busy
            && !is_alone
            && sheet.is_none()
            && !std::mem::replace(&mut self.has_asked_name, true)
        {
            *sheet = Some(Sheet::Name(NameCard::default()));
        }
    }

    fn draw(&mut self, app: &mut App) {
        let (had_sheet, room) = (self.room.sheet.is_some(), &mut self.room);
        room.phrases.advance(app.stage.ui.delta);
        let in_room = InRoom { code: room.connection.code, has_say: room.has_say() };
        match self.round.as_mut().zip(room.connection.room.runner()) {
            Some(_) if self.shows_room => self.shows_room = !lobby::draw(app, room),
            Some((round, runner)) => {
                round.set_room(in_room);
                let is_watching = runner.people().is_empty();
                let outcome = round.draw(app, runner, |app, corner| {
                    net_hud::draw_ping(
                        &mut app.stage.ui,
                        corner,
                        &room.status,
                        is_watching && !in_room.has_say,
                    );
                    room.phrases.draw_over_match(&mut app.stage.ui, &room.party);
                });
                let ends_match =
                    !is_watching && runner.replay().seats() == 2 && round.is_under_way(runner);
                match outcome {
                    Some(Outcome::Step(Step::Propose(wish))) => {
                        room.connection.room.request(Request::Wish(wish))
                    }
                    Some(Outcome::ChangeGame) => {
                        room.connection.room.request(Request::Wish(Wish::Lobby))
                    }
                    Some(Outcome::Step(Step::Leave)) => room.leave(app, ends_match),
                    Some(Outcome::ShowRoom) => self.shows_room = true,
                    Some(Outcome::Say) => room.sheet = Some(Sheet::Phrases),
                    _ => {}
                }
                self.prompts.draw(app, room, round.is_menu_open());
            }
            None => {
                if lobby::draw(app, room) {
                    room.leave(app, false);
                }
            }
        }
        // A sheet that has just been opened must not take the same key for its own.
        if had_sheet {
            room.draw_sheet(app);
        }
    }
}

fn open_round(app: &mut App, runner: &Runner, levels: Option<&Levels>) -> Result<Match, Failure> {
    let tracker = Tracker::of(&app.progress, runner, levels)?;
    Match::new(app, runner, tracker)
}

impl Screen for Online {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let outcome = self.update(app);
        if self.round.is_none() {
            app.stage.audio.play_music(&pieces::LOBBY, false);
        }
        self.draw(app);
        self.shows_debug ^= app.stage.ui.input.pressed(KeyCode::F3);
        if self.shows_debug {
            net_hud::draw_debug(&mut app.stage.ui, &mut self.room);
        }
        match outcome {
            _ if self.is_done => Some(Next::Exit(Ok(()))),
            Err(failure) => {
                self.room.parting = Some(failure.parting);
                Some(if app.outputs.json {
                    Next::Exit(Err(failure))
                } else {
                    Next::Replace(Route::Message(failure))
                })
            }
            Ok(()) => self.room.parting.map(|_| Next::Back),
        }
    }

    fn may_idle(&self) -> bool {
        false
    }

    fn keeps_awake(&self) -> bool {
        true
    }

    fn depth(&self) -> u32 {
        let is_covered = self.shows_room || self.room.sheet.is_some();
        if is_covered { 2 } else { self.round.as_ref().map_or(1, Match::depth) }
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        if let Some(mut runner) = self.room.connection.leave(self.room.parting.unwrap_or_default())
        {
            self.close_round(app, &mut runner);
        }
        app.departures.push(self.room.connection);
    }
}
