//! What can be done about one member, and the question for a newcomer's name.

use macroquad::math::vec2;

use super::{RoomView, Sheet, emblem};
use crate::app::App;
use crate::app::screens::chrome::Page;
use crate::session::room::{Command, MemberId, Presence, Request};
use crate::sim::Player;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, MUTED, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout};

enum Deed {
    Rename,
    Mute,
    Request(Request),
    Command(Command),
}

/// Returns whether the player is done.
pub fn draw(app: &mut App, room: &mut RoomView, id: MemberId) -> bool {
    let (party, is_host) = (&room.party, room.is_host());
    let Some(member) = party.member(id) else { return true };
    let mut deeds = Vec::new();
    if Some(id) == room.me() {
        deeds.push(("Change my name", Deed::Rename));
        let label = if member.is_spectator { "Play too" } else { "Just watch" };
        deeds.push((label, Deed::Request(Request::Spectate(!member.is_spectator))));
    } else {
        deeds.push((if room.phrases.muted.contains(&id) { "Unmute" } else { "Mute" }, Deed::Mute));
    }
    let mut seats =
        party.round.iter().filter(|round| is_host && !round.is_over).flat_map(|it| it.seats());
    match party.seat_of(id) {
        Some(seat) if is_host && member.presence != Presence::Here => {
            deeds.push(("Let the CPU play", Deed::Command(Command::Give(seat, None))));
        }
        None if member.wants_seat() => {
            let free = seats.find(|(_, it)| {
                it.player().is_none_or(|other| party.presence(other) != Presence::Here)
            });
            deeds.extend(free.map(|(seat, _)| {
                ("Give them a seat", Deed::Command(Command::Give(seat, Some(id))))
            }));
        }
        _ => {}
    }
    if is_host && id != MemberId::HOST && member.presence != Presence::Left {
        deeds.push(("Remove from the room", Deed::Command(Command::Remove(id))));
    }
    let (ui, count) = (&mut app.stage.ui, deeds.len());
    let page = Page::without_backdrop(
        ui,
        &member.name(),
        vec2(320.0, count as f32 * (TOUCH + 4.0 + GAP) - GAP),
    );
    let mut picked = None;
    for ((label, deed), cell) in deeds.into_iter().zip(page.body.grid(1, count)) {
        let color = if matches!(deed, Deed::Command(Command::Remove(_))) { CORAL } else { SLATE };
        picked = Button::new(label).color(color).show(ui, cell).then_some(deed).or(picked);
    }
    match picked {
        Some(Deed::Rename) => {
            room.sheet = Some(Sheet::Name(NameCard { name: member.player.name.clone() }))
        }
        Some(Deed::Mute) => _ = room.phrases.muted.remove(&id) || room.phrases.muted.insert(id),
        Some(Deed::Request(request)) => room.connection.room.request(request),
        Some(Deed::Command(command)) => room.connection.room.command(command),
        None => return page.end(ui),
    }
    true
}

#[derive(Default)]
pub struct NameCard {
    name: String,
}

impl NameCard {
    /// The name is the player's on this device too, so it is asked for only once. Returns whether
    /// they are done.
    pub fn draw(&mut self, app: &mut App, me: MemberId) -> bool {
        let ui = &mut app.stage.ui;
        let mut page = Page::without_backdrop(ui, "What is your name?", vec2(360.0, 146.0));
        let mut row = page.body.cut_top(56.0);
        emblem::draw(&mut ui.paint, me, row.cut_left(64.0).center() - vec2(4.0, 0.0), 26.0);
        let is_entered = ui.text_field("Your name", row, &mut self.name);
        if let Some((limit, _)) = self.name.char_indices().nth(Player::MAX_NAME_CHARS) {
            self.name.truncate(limit);
        }
        let is_done = Button::new("That's me")
            .icon(&icons::TICK)
            .primary()
            .show(ui, page.body.cut_bottom(52.0))
            || is_entered;
        ui.paint.label(
            "Everyone in the room sees it.",
            page.body,
            Text::new(14.0).color(MUTED).centred(),
        );
        let is_back = page.end(ui);
        if is_done && !self.name.trim().is_empty() {
            app.progress.rename(&app.progress.me().id.clone(), self.name.clone());
        }
        is_done || is_back
    }
}
