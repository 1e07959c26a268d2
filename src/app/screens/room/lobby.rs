//! The room between matches: the invitation, the people, and what is played next. Over a match it
//! shows the first two.

use macroquad::math::{Rect, vec2};

use super::{RoomView, Sheet, invitation, picker, podium, roster};
use crate::app::screens::chrome;
use crate::app::{App, plans, room_words};
use crate::session::room::{AWAY_AFTER, Command, MemberId, Request};
use crate::stage::input::KeyCode;
use crate::stage::paint::Stroke::{Arc, Fill};
use crate::stage::paint::{Icon, Text, icons};
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, MARGIN, MUTED, SLATE, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const SPACE: f32 = 6.0;
const BODY: &[[f32; 2]] = &[[-0.5, 0.0], [0.5, 0.0], [0.5, 0.65], [-0.5, 0.65]];
static LOCKED: Icon =
    Icon(&[Fill(BODY), Arc { centre: [0.0, -0.3], radius: 0.38, from: 150.0, to: 390.0 }]);
static UNLOCKED: Icon =
    Icon(&[Fill(BODY), Arc { centre: [0.0, -0.42], radius: 0.38, from: 130.0, to: 330.0 }]);

/// Returns whether the player wants to go back.
pub fn draw(app: &mut App, room: &mut RoomView) -> bool {
    app.posters.prepare(&mut app.stage);
    let (is_covered, is_in_match) = (room.sheet.is_some(), room.party.round.is_some());
    let ui = &mut app.stage.ui;
    if !room.connection.has_opened() || room.party.members.is_empty() {
        return waiting(ui, room);
    }
    chrome::backdrop(ui);
    let is_portrait = ui.is_portrait();
    let mut page = ui
        .screen
        .inset(MARGIN)
        .at_most(if is_portrait { 560.0 } else { 1160.0 }, if is_portrait { 900.0 } else { 600.0 });
    let header = page.cut_top(TOUCH + GAP).cut_top(TOUCH);
    let is_stranded = room.connection.server.is_tunnel()
        && room.status.server_trouble.is_some()
        && is_host_away(room);
    let has_invitation = if is_stranded {
        let words = page.at_most(420.0, 110.0);
        ui.paint.paragraph(room_words::TUNNEL_GONE, words, Text::new(20.0).centred());
        true
    } else if room.party.shows_podium {
        podium::draw(ui, page, room);
        false
    } else {
        if !is_in_match {
            let area = match is_portrait {
                true => page.cut_bottom(198.0 + GAP).cut_bottom(198.0),
                false => {
                    let width = (page.w * 0.3).clamp(200.0, 340.0);
                    page.cut_right(width + GAP).cut_right(width)
                }
            };
            draw_next_match(app, area, room);
        }
        draw_people(&mut app.stage.ui, page, room)
    };
    let ui = &mut app.stage.ui;
    draw_header(ui, header, room, has_invitation)
        || (!is_covered && ui.input.pressed(KeyCode::Escape))
}

fn is_host_away(room: &RoomView) -> bool {
    room.status
        .waiting_for
        .is_some_and(|(id, silence)| id == MemberId::HOST && silence > AWAY_AFTER)
}

fn waiting(ui: &mut Ui, room: &RoomView) -> bool {
    let connection = &room.connection;
    let words = match (room.is_host(), &room.status.server_trouble) {
        (true, Some(trouble)) => format!("{trouble} Trying again…"),
        (true, None) => "Opening the room…".to_owned(),
        (false, Some(_)) => "Looking for the host…".to_owned(),
        (false, None) if connection.link.is_some() && connection.age() > AWAY_AFTER => {
            "The room is here, but its host is away. You are let in once they are back.".to_owned()
        }
        (false, None) => "Connecting to the host…".to_owned(),
    };
    chrome::waiting_page(ui, &format!("Room {}", connection.code), &words)
}

fn draw_header(ui: &mut Ui, mut area: Rect, room: &mut RoomView, has_invitation: bool) -> bool {
    let (back, is_locked) = (area.cut_left(TOUCH), room.party.is_locked);
    let mut next = || area.cut_right(TOUCH + SPACE).cut_right(TOUCH);
    if Button::symbol("Say", &icons::SPEECH).show(ui, next()) {
        room.sheet = Some(Sheet::Phrases);
    }
    let (name, icon, color) =
        if is_locked { ("Unlock", &LOCKED, CORAL) } else { ("Lock", &UNLOCKED, SLATE) };
    if room.is_host() && Button::symbol(name, icon).known_as("lock").color(color).show(ui, next()) {
        room.connection.room.command(Command::Lock(!is_locked));
        ui.notify(if is_locked {
            "Anyone with the link can come in."
        } else {
            "The room is locked to newcomers."
        });
    }
    if !has_invitation && Button::symbol("Invite", &icons::QR_CODE).color(TEAL).show(ui, next()) {
        room.sheet = Some(Sheet::Invitation);
    }
    area.cut_left(GAP);
    let is_cut_off = room.status.server_trouble.is_some() || room.connection.link.is_none();
    let trouble = is_cut_off.then_some("Nobody can join for now");
    match trouble.or(is_locked.then_some("Locked")) {
        Some(note) => ui.paint.label(note, area.cut_bottom(14.0), Text::new(12.0).color(CORAL)),
        None if area.w > 300.0 => {
            ui.paint.label("Room", area.cut_left(66.0), Text::new(22.0).color(MUTED))
        }
        None => {}
    }
    ui.paint.label(room.connection.code, area, Text::new(area.h * 0.8).color(GOLD));
    Button::symbol("Back", &icons::BACK).show(ui, back)
}

/// Returns whether the invitation had room beside them.
fn draw_people(ui: &mut Ui, mut area: Rect, room: &mut RoomView) -> bool {
    let count = room.party.scoreboard().len();
    let invitation = if ui.is_portrait() {
        let rows = if count > 3 { count.div_ceil(2) } else { count };
        let height = (area.h - rows as f32 * (roster::PITCH[0] + 3.0)).min(380.0);
        (height >= 130.0).then(|| area.cut_top(height).cut_top(height - GAP))
    } else {
        let columns = count.div_ceil(((area.h + 3.0) / roster::PITCH[0]).max(1.0) as usize);
        let width = (area.w - 190.0 * columns as f32).min(area.w * 0.48).min(380.0);
        (width >= 150.0).then(|| area.cut_left(width).cut_left(width - GAP))
    };
    invitation.into_iter().for_each(|area| room.invitation.draw(ui, area, &mut room.connection));
    roster::draw(ui, area, room);
    // A low screen has room for the advice only here.
    if count == 1 && room.connection.link.is_some() && !ui.is_portrait() && area.h < 420.0 {
        area.cut_top(roster::PITCH[1] + GAP);
        ui.paint.paragraph(
            invitation::advice(&room.connection),
            area,
            Text::new(15.0).color(MUTED).centred(),
        );
    }
    invitation.is_some()
}

fn draw_next_match(app: &mut App, mut area: Rect, room: &mut RoomView) {
    let (ui, party) = (&mut app.stage.ui, &room.party);
    let lower = area.cut_bottom(TOUCH + SPACE).cut_bottom(TOUCH);
    let main = area.cut_bottom(52.0 + SPACE).cut_bottom(52.0);
    let guests = || party.members.iter().filter(|it| it.wants_seat() && it.id != MemberId::HOST);
    let ready = guests().filter(|it| it.is_ready || it.player.cpu.is_some()).count();
    let note = match (party.mix.zip(party.countdown), party.starts_with) {
        _ if is_host_away(room) => "Waiting for the host to come back…".to_owned(),
        (Some((mix, seconds)), _) => {
            format!("Match {} of {} in {seconds} s", mix.started.saturating_add(1), mix.total)
        }
        (_, Some(count)) => format!("It starts once {count} are here."),
        _ if !room.is_host() => "The host picks and starts.".to_owned(),
        _ if guests().count() == 0 => "Waiting for friends…".to_owned(),
        _ => format!("{ready} of {} friends ready", guests().count()),
    };
    ui.paint.label(
        note,
        area.cut_bottom(22.0).offset(vec2(0.0, 2.0)),
        Text::new(14.0).color(MUTED).centred(),
    );
    let (me, is_mix, matches) =
        (room.me().and_then(|me| party.member(me)).cloned(), party.mix.is_some(), party.matches);
    let (me, is_host, inner) = (me.unwrap_or_default(), room.is_host(), &mut room.connection.room);
    let mut wants_picker = false;
    if !is_host {
        let ready = Button::new(if me.is_ready { "Ready!" } else { "I'm ready" })
            .known_as("ready")
            .icon(&icons::TICK);
        if !me.is_spectator && ready.color(if me.is_ready { TEAL } else { GOLD }).show(ui, main) {
            inner.request(Request::Ready(!me.is_ready));
        }
        let area = if me.is_spectator { main } else { lower };
        if Button::new(if me.is_spectator { "Play too" } else { "Just watch" })
            .known_as("watch")
            .show(ui, area)
        {
            inner.request(Request::Spectate(!me.is_spectator));
        }
    } else if is_mix {
        if Button::new("Stop the mix").show(ui, main) {
            inner.command(Command::StopMix);
        }
    } else {
        if Button::new("Start").icon(&icons::PLAY).primary().show(ui, main) {
            plans::start_pick(&app.progress, inner);
        }
        let mut cells = lower.grid(2 + usize::from(matches > 0), 1);
        let mut button = |label, color| {
            cells.next().is_some_and(|it| Button::new(label).color(color).show(ui, it))
        };
        wants_picker = button("Games", BLUE);
        if button(if lower.w < 260.0 && matches > 0 { "Mix" } else { "Party mix" }, CORAL) {
            plans::start_mix(&app.progress, inner);
        }
        if button("Podium", SLATE) {
            inner.command(Command::Podium(true));
        }
    }
    if picker::draw_pick(app, area, room) || wants_picker {
        room.sheet = Some(Sheet::Picker);
    }
}
