//! The end of an evening.

use macroquad::math::{Rect, Vec2, vec2};

use super::{RoomView, emblem};
use crate::session::room::{Command, Member, MemberId};
use crate::stage::paint::{Shape, Text, centred};
use crate::stage::theme::{GAP, GOLD, INK, MUTED, TOUCH, WHITE, mix, rgb};
use crate::stage::ui::{Button, Layout, Ui};

const ROW: f32 = 22.0;

pub fn draw(ui: &mut Ui, mut area: Rect, room: &mut RoomView) {
    confetti(ui);
    let buttons = area.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH).at_most(420.0, TOUCH);
    let places = room.party.scoreboard();
    let (top, rest) = places.split_at(places.len().min(3));
    let columns = if ui.is_portrait() && rest.len() > 7 { 2 } else { 1 };
    let list = match ui.is_portrait() {
        _ if rest.is_empty() => Rect::default(),
        true => area.cut_bottom(rest.len().div_ceil(columns).min(7) as f32 * ROW + GAP),
        false => area.cut_right(area.w * 0.36),
    };
    let stage = area.at_most(620.0, 460.0);
    // The winner stands in the middle.
    for (&(place, member), column) in top.iter().zip([1, 0, 2]) {
        draw_step(ui, stage.columns::<3>()[column], place, member);
    }
    let (width, rows) = (list.w / columns as f32, ((list.h - GAP) / ROW).max(1.0) as usize);
    let top_edge = if ui.is_portrait() {
        list.y + GAP
    } else {
        list.center().y - rest.len().min(rows) as f32 * ROW / 2.0
    };
    for (index, (place, member)) in rest.iter().take(rows * columns).enumerate() {
        let corner =
            vec2(list.x + (index / rows) as f32 * width, top_edge + (index % rows) as f32 * ROW);
        let mut row =
            Rect::new(corner.x, corner.y, width, ROW).at_most((width - 16.0).min(270.0), ROW);
        ui.paint.transcribe(format_args!("{}: {} points", member.name(), member.points), row);
        ui.paint.label(place, row.cut_left(18.0), Text::new(14.0).color(MUTED));
        emblem::draw(&mut ui.paint, member.id, row.cut_left(24.0).center() - Vec2::X * 3.0, 9.0);
        ui.paint.label(member.points, row.cut_right(22.0), Text::new(15.0).color(GOLD).right());
        ui.paint.label(member.name(), row, Text::new(15.0));
    }
    if !room.is_host() {
        return ui.paint.label(
            "Stay here, if the host plays on.",
            buttons,
            Text::new(15.0).color(MUTED).centred(),
        );
    }
    let [on, afresh] = buttons.columns();
    if Button::new("Play on").primary().show(ui, on) {
        room.connection.room.command(Command::Podium(false));
    }
    if Button::new("New scores").show(ui, afresh) {
        room.connection.room.command(Command::ResetScores);
    }
}

/// Those who are level stand equally high.
fn draw_step(ui: &mut Ui, mut column: Rect, place: u32, member: &Member) {
    let (share, color) =
        [(0.5, GOLD), (0.38, rgb(0xd5dcf0)), (0.28, rgb(0xe0925a))][place.clamp(1, 3) as usize - 1];
    let mut block = column.cut_bottom(column.h * share);
    ui.paint.transcribe(format_args!("{}: {} points", member.name(), member.points), block);
    ui.paint.fill(block, 16.0, mix(color, INK, 0.45));
    block.cut_bottom(6.0);
    ui.paint.shape(Shape::new(block, 16.0, mix(color, WHITE, 0.3)).fading_to(color));
    let mut words = block.at_most(block.w - 8.0, (block.h * 0.8).min(84.0));
    let noun = if member.points == 1 { "point" } else { "points" };
    ui.paint.label(
        format_args!("{} {noun}", member.points),
        words.cut_bottom(18.0),
        Text::new(16.0).color(INK).centred(),
    );
    ui.paint.label(place, words, Text::new(words.h * 0.9).color(INK).centred());
    ui.paint.label(member.name(), column.cut_bottom(30.0), Text::new(21.0).centred().shadowed());
    let radius = (column.w * 0.3).min(column.h * 0.36).min(if place == 1 { 52.0 } else { 40.0 });
    let hop = if place == 1 { (ui.idle_time() * 4.0).sin().abs() * radius * 0.25 } else { 0.0 };
    emblem::draw(
        &mut ui.paint,
        member.id,
        vec2(column.center().x, column.bottom() - radius * 1.15 - hop),
        radius,
    );
}

fn confetti(ui: &mut Ui) {
    let (mut rng, time, screen) = (fastrand::Rng::with_seed(5), ui.idle_time(), ui.screen);
    for index in 0..64 {
        let (x, start, speed, spin) =
            (rng.f32(), rng.f32(), 0.08 + rng.f32() * 0.1, rng.f32() * 6.0 - 3.0);
        let place = vec2(x, (start + time * speed).fract()) * screen.size()
            + Vec2::X * (time * 1.5 + spin).sin() * 14.0;
        let color = emblem::color(MemberId(index)).with_alpha(0.8);
        ui.paint.shape(
            Shape::new(centred(place, vec2(11.0, 6.0)), 1.5, color).turned(spin * (1.0 + time)),
        );
    }
}
