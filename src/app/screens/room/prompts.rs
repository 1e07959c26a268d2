//! What a room asks or tells during a match: a vote, a wait, or a seat that stands idle.

use std::time::Duration;

use macroquad::math::Rect;

use super::RoomView;
use crate::app::screens::play::banner;
use crate::app::{App, Parting, room_words};
use crate::games::{self, Game};
use crate::session::room::{Command, Holder, MemberId, Presence, Request, Round, Wish};
use crate::sim::Seat;
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, GOLD, MARGIN, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

/// A gap that a player would notice, and one that they may not want to wait out.
const QUIET: Duration = Duration::from_millis(1500);
const SILENT: Duration = Duration::from_secs(5);
/// For how long somebody without a seat is told why.
const WATCHING_SECONDS: f32 = 6.0;

enum Answer {
    Request(Request),
    Command(Command),
    LeaveForNow,
    LeaveIdle(Seat),
}

/// The first answer is the likely one.
struct Question(String, Vec<(String, Answer)>);

#[derive(Default)]
pub struct Prompts {
    /// The seats that the host has chosen to leave as they are.
    left_idle: Vec<Seat>,
    seconds_shown: f32,
}

impl Prompts {
    /// With `takes_keys`, a menu is open, and the keys and the gamepad are not the game's.
    pub fn draw(&mut self, app: &mut App, room: &mut RoomView, takes_keys: bool) {
        self.seconds_shown += app.stage.ui.delta;
        let game = room.connection.room.runner().and_then(|it| games::find(&it.setup().game).ok());
        let Some((round, game)) = room.party.round.as_ref().zip(game) else { return };
        self.left_idle.retain(|seat| round.holders.get(seat.index()).is_some_and(|it| it.is_idle));
        let question =
            long_wait(room).or_else(|| vote(room, game)).or_else(|| self.idle_seat(room, round));
        let Some(question) = question else {
            let line = self.news(room, round, game).filter(|_| !takes_keys);
            return line.into_iter().for_each(|line| banner(app, &line, round.is_over));
        };
        match ask(&mut app.stage.ui, question, takes_keys) {
            Some(Answer::Request(request)) => room.connection.room.request(request),
            Some(Answer::Command(command)) => room.connection.room.command(command),
            Some(Answer::LeaveForNow) => room.parting = Some(Parting::ForNow),
            Some(Answer::LeaveIdle(seat)) => self.left_idle.push(seat),
            None => {}
        }
    }

    fn idle_seat(&self, room: &RoomView, round: &Round) -> Option<Question> {
        let is_open = |&(seat, holder): &(Seat, &Holder)| {
            let is_gone =
                holder.player().is_some_and(|id| room.party.presence(id) != Presence::Here);
            holder.is_idle && is_gone && !self.left_idle.contains(&seat)
        };
        let (seat, holder) =
            round.seats().find(is_open).filter(|_| room.is_host() && !round.is_over)?;
        let mut answers = stand_ins(room, seat);
        answers.push(("Leave it".to_owned(), Answer::LeaveIdle(seat)));
        Some(Question(format!("{}'s seat stands idle.", room.party.name(holder.owner?)), answers))
    }

    fn news(&self, room: &RoomView, round: &Round, game: &Game) -> Option<String> {
        let (party, me) = (&room.party, room.party.member(room.me()?)?);
        let is_new = self.seconds_shown < WATCHING_SECONDS && round.seat_of(me.id).is_none();
        Some(match (room.status.waiting_for.filter(|&(_, silence)| silence > QUIET), &me.wish) {
            (Some((id, _)), _) => format!("Waiting for {}…", party.name(id)),
            _ if room.status.is_getting_ready => "Getting ready…".to_owned(),
            (_, Some(wish)) => format!("You have asked {}…", room_words::wish(wish, game)),
            _ if is_new && !me.is_spectator && !round.is_over => {
                "You watch this one. The seats go round.".to_owned()
            }
            _ => return None,
        })
    }
}

/// Who the host can give a seat to.
fn stand_ins(room: &RoomView, seat: Seat) -> Vec<(String, Answer)> {
    let party = &room.party;
    let waiting = party.members.iter().filter(|it| it.wants_seat() && !party.owns_seat(it.id));
    let next = waiting.min_by_key(|member| member.last_played);
    let member = next.map(|it| (format!("Give to {:.8}", it.name()), Some(it.id)));
    let all = member.into_iter().chain([("Give to CPU".to_owned(), None)]);
    all.map(|(label, to)| (label, Answer::Command(Command::Give(seat, to)))).collect()
}

fn long_wait(room: &RoomView) -> Option<Question> {
    let (id, _) = room.status.waiting_for.filter(|&(_, silence)| silence > SILENT)?;
    let words = match (&room.status.server_trouble, room.party.name(id)) {
        (Some(_), _) if id == MemberId::HOST && room.connection.server.is_tunnel() => {
            room_words::TUNNEL_GONE.to_owned()
        }
        (Some(_), _) if id == MemberId::HOST => {
            "The host has left, or cannot be reached. Still trying…".to_owned()
        }
        (Some(trouble), _) => format!("{trouble} Still trying…"),
        (None, _) if room.connection.is_awaiting_address() => {
            room_words::TUNNEL_REOPENING.to_owned()
        }
        (None, name) => format!("Waiting for {name}…"),
    };
    let mut answers = room
        .party
        .seat_of(id)
        .filter(|_| room.is_host())
        .map(|it| stand_ins(room, it))
        .unwrap_or_default();
    answers.truncate(1);
    answers.extend(
        room.is_host().then(|| ("Lobby".to_owned(), Answer::Request(Request::Wish(Wish::Lobby)))),
    );
    answers.push(("Leave for now".to_owned(), Answer::LeaveForNow));
    Some(Question(words, answers))
}

fn vote(room: &RoomView, game: &Game) -> Option<Question> {
    let me = room.party.voters().find(|voter| Some(voter.id) == room.me())?;
    let is_open =
        |wish: &&Wish| [&me.wish, &me.declined].iter().all(|mine| mine.as_ref() != Some(*wish));
    let (asker, wish) =
        room.party.members.iter().find_map(|it| Some((it, it.wish.as_ref().filter(is_open)?)))?;
    let mine = me.wish.as_ref().map(|mine| format!(" You asked {}.", room_words::wish(mine, game)));
    let words = format!(
        "{} asks {}.{}",
        asker.name(),
        room_words::wish(wish, game),
        mine.unwrap_or_default()
    );
    let answers = [("Agree", Request::Wish(wish.clone())), ("No", Request::Decline(wish.clone()))];
    Some(Question(words, answers.map(|(label, it)| (label.to_owned(), Answer::Request(it))).into()))
}

/// Along the top, where it hides figures and no play, and leaves the pause button free.
fn ask(ui: &mut Ui, Question(words, answers): Question, takes_keys: bool) -> Option<Answer> {
    let mut room = ui.screen.inset(MARGIN / 2.0);
    room.cut_right(if ui.is_portrait() { TOUCH + GAP } else { 2.0 * TOUCH + 2.0 * GAP });
    let room = room.at_most(680.0, room.h);
    let buttons_width = (answers.len() as f32 * 104.0).min(room.w - 16.0);
    let is_row = room.w - buttons_width > 200.0;
    let words_width = room.w - 24.0 - if is_row { buttons_width + GAP } else { 0.0 };
    let words_height = ui.paint.paragraph_height(&words, words_width, 15.0);
    let height = 16.0 + if is_row { words_height.max(TOUCH) } else { words_height + 4.0 + TOUCH };
    let card = Rect { h: height, ..room };
    ui.card(card);
    ui.block(card);
    let mut inside = card.inset(8.0);
    let buttons = match is_row {
        true => inside.cut_right(buttons_width).at_most(buttons_width, TOUCH),
        false => inside.cut_bottom(TOUCH),
    };
    ui.paint.paragraph(
        &words,
        inside.at_most(words_width, words_height),
        Text::new(15.0).centred(),
    );
    let cells = buttons.grid(answers.len(), 1).zip(answers).enumerate();
    let shown = cells.map(|(index, (cell, (label, answer)))| {
        let button = Button::new(&label).color(if index == 0 { GOLD } else { SLATE });
        if takes_keys { button } else { button.in_hud() }.show(ui, cell).then_some(answer)
    });
    shown.fold(None, Option::or)
}
