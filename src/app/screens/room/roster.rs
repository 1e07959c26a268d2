//! Who is in the room, in the order of their points: the scoreboard.

use std::fmt;

use macroquad::math::{Rect, vec2};

use super::{RoomView, Sheet, emblem};
use crate::session::room::{Member, MemberId, Presence};
use crate::sim::MAX_SEATS;
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{CORAL, GOLD, INK, MUTED, PANEL, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Layout, Ui};

/// From the top of one tile to the next, at least and at most.
pub const PITCH: [f32; 2] = [TOUCH + 3.0, 62.0];
const NARROWEST: f32 = 128.0;

/// Those who have left are only shown if there is room.
pub fn draw(ui: &mut Ui, area: Rect, room: &mut RoomView) {
    let mut members = room.party.scoreboard();
    let most_rows = (((area.h + 3.0) / PITCH[0]) as usize).max(1);
    if members.len() > most_rows * (area.w / NARROWEST) as usize {
        members.retain(|(_, member)| member.presence != Presence::Left);
    }
    let columns = members.len().div_ceil(most_rows).max(1);
    let rows = members.len().div_ceil(columns).max(1);
    let pitch = vec2((area.w + 6.0) / columns as f32, ((area.h + 3.0) / rows as f32).min(PITCH[1]));
    // The places that friends have yet to fill.
    for row in (rows..MAX_SEATS).filter(|_| columns == 1 && area.h >= 420.0) {
        let place = Rect::new(area.x, area.y + pitch.y * row as f32, area.w, pitch.y - 6.0);
        if place.bottom() <= area.bottom() {
            ui.paint.fill(place, 14.0, INK.with_alpha(0.22));
        }
    }
    let mut picked = None;
    for (index, (_, member)) in members.into_iter().enumerate() {
        let corner = area.point() + pitch * vec2((index / rows) as f32, (index % rows) as f32);
        let tile = Rect::new(corner.x, corner.y, pitch.x - 6.0, (pitch.y - 6.0).max(TOUCH));
        picked = draw_tile(ui, tile, room, member).then_some(member.id).or(picked);
    }
    picked.into_iter().for_each(|id| room.sheet = Some(Sheet::Member(id)));
}

/// Returns whether it was pressed.
fn draw_tile(ui: &mut Ui, tile: Rect, room: &RoomView, member: &Member) -> bool {
    let (party, name) = (&room.party, member.name());
    let response = ui.interact("member", tile, true);
    let (state, color) = match member.presence {
        Presence::Left => ("Left", MUTED),
        Presence::Away => ("Away", CORAL),
        _ if party.seat_of(member.id).is_some() => ("Playing", TEAL),
        _ if member.is_spectator || party.round.is_some() => ("Watching", MUTED),
        _ if member.id == MemberId::HOST => ("Host", GOLD),
        _ if member.is_ready || member.player.cpu.is_some() => ("Ready", TEAL),
        _ => ("Here", MUTED),
    };
    let paint = &mut ui.paint;
    paint.fill(tile, 14.0, PANEL);
    let is_me = Some(member.id) == room.me();
    let rim = if is_me { emblem::color(member.id) } else { WHITE.with_alpha(0.12) };
    paint.shape(Shape::new(tile, 14.0, rim).outlined(if is_me { 2.0 } else { 1.0 }));
    let mut inside = tile.inset(5.0);
    let face = inside.cut_left(inside.h + 5.0).cut_left(inside.h);
    emblem::draw(paint, member.id, face.center(), face.h * 0.48);
    if state == "Ready" {
        let corner = vec2(face.right() - 6.0, face.y + 4.0);
        paint.shape(Shape::disc(corner, 7.5, WHITE));
        paint.icon(&icons::TICK, corner, 10.0, INK);
    }
    paint.transcribe(format_args!("{name}: {} points", member.points), tile);
    if party.matches > 0 && tile.w >= 180.0 {
        let mut points = inside.cut_right(38.0).cut_left(34.0);
        if member.gained > 0 {
            paint.label(
                format_args!("+{}", member.gained),
                points.cut_bottom(13.0),
                Text::new(12.0).color(TEAL).right(),
            );
        }
        paint.label(member.points, points, Text::new(21.0).color(GOLD).right());
    } else if party.matches > 0 {
        let badge = centred(vec2(face.center().x + 8.0, face.bottom() - 4.0), vec2(24.0, 15.0));
        paint.fill(badge, 7.5, INK);
        paint.label(member.points, badge, Text::new(12.0).color(GOLD).centred());
    }
    let [top, bottom] = [inside.cut_top(inside.h * 0.56), inside];
    paint.label(&name, top, Text::new(if tile.h > 50.0 { 18.0 } else { 15.0 }));
    let ping =
        room.connection.room.ping_of(member.id).filter(|_| member.presence == Presence::Here);
    let ping = fmt::from_fn(|text| ping.map_or(Ok(()), |ping| write!(text, " · {ping} ms")));
    let has_room = paint.text_width(format_args!("{state}{ping}"), 11.0) < bottom.w;
    match has_room {
        true => paint.label(format_args!("{state}{ping}"), bottom, Text::new(13.0).color(color)),
        false => paint.label(state, bottom, Text::new(13.0).color(color)),
    }
    if member.presence != Presence::Here {
        paint.fill(tile, 14.0, INK.with_alpha(0.4));
    }
    let mut bubble = top.combine_with(bottom);
    bubble.cut_left((bubble.w - 110.0).clamp(0.0, paint.text_width(&name, 18.0) + 10.0));
    room.phrases.draw_bubble(paint, member.id, bubble);
    ui.focus_ring(response, tile, 14.0);
    ui.has_clicked |= response.clicks > 0;
    response.clicks > 0
}
