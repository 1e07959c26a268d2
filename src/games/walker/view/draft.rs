//! The sheet on which the teams pick their characters.

use macroquad::math::{Rect, vec2};

use super::battle::{Battle, team_color};
use super::panels::sheet;
use super::portraits;
use crate::games::Play;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::components::{Team, Unit};
use crate::games::walker::rules::draft::{Draft, PICK_TICKS, POOL};
use crate::sim::TICKS_PER_SECOND;
use crate::stage::paint::{Shape, Text};
use crate::stage::theme::{GAP, GOLD, INK, MUTED, SLATE, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

const CARD_HEIGHT: f32 = 134.0;

pub fn draw(ui: &mut Ui, play: &mut Play, battle: &Battle, draft: Draft) {
    let world = play.predicted.world();
    let board = battle.rules.board(world);
    let (order, Some(next)) = (Draft::order(&board), draft.next(&board)) else { return };
    let seat = battle.rules.commander(world, &next);
    let pad = play.pads.iter_mut().find(|pad| pad.seat() == seat && pad.is_settled(world));
    let (columns, rows) = if ui.is_portrait() { (4, 2) } else { (7, 1) };
    let mut body = sheet(ui, 760.0, 96.0 + rows as f32 * (CARD_HEIGHT + GAP));

    let mut heading = body.cut_top(40.0).inset(4.0);
    let left = PICK_TICKS.saturating_sub(draft.ticks).div_ceil(TICKS_PER_SECOND);
    ui.paint.label(
        format_args!("{left} s"),
        heading.cut_right(50.0),
        Text::new(17.0).color(MUTED).right(),
    );
    let style = Text::new(25.0).color(mix(team_color(next.team), WHITE, 0.45));
    match battle.seats[..] {
        [mine] if mine == seat => ui.paint.label("Your pick", heading, style),
        _ => ui.paint.label(format_args!("{} picks", battle.names[seat.index()]), heading, style),
    }
    for (team, row) in Team::ALL.into_iter().zip(body.cut_top(56.0).columns::<2>()) {
        draw_team(ui, row, &order, team, draft.picks.into());
    }

    let (mut picked, cells) = (None, body.cut_bottom(body.h - GAP).grid(columns, rows));
    for (character, cell) in POOL.into_iter().zip(cells) {
        let (profile, left) = (character.profile(), draft.left(&board, character));
        let color = if left > 0 && pad.is_some() { SLATE } else { mix(SLATE, INK, 0.6) };
        if Button::new("").known_as(profile.name).color(color).show(ui, cell) && left > 0 {
            picked = Some(character);
        }
        let mut face = cell.inset(4.0);
        let mut line = |ui: &mut Ui, words: &dyn std::fmt::Display, color| {
            ui.paint.label(words, face.cut_bottom(16.0), Text::new(12.0).color(color).centred());
        };
        line(ui, &format_args!("{left} left"), GOLD);
        line(ui, &format_args!("{} attack", profile.attack), MUTED);
        line(ui, &format_args!("{} HP", profile.hp), MUTED);
        line(ui, &format_args!("{:?}", profile.class), WHITE);
        portraits::draw(
            &mut ui.paint,
            &Unit { character, ..next },
            face.center(),
            face.h.min(face.w) * 0.42,
        );
        ui.paint.transcribe(profile.name, cell);
        if left == 0 {
            ui.paint.fill(cell, 16.0, INK.with_alpha(0.6));
        }
    }
    pad.zip(picked).into_iter().for_each(|(pad, character)| pad.send(Command::Pick(character)));
}

/// Who has been picked, and a ring for each place that is open.
fn draw_team(ui: &mut Ui, row: Rect, order: &[Unit], team: Team, picks: usize) {
    let places = order.iter().enumerate().filter(|(_, unit)| unit.team == team);
    let count = places.clone().count() as f32;
    let pitch = (row.w / count).min(50.0);
    for (column, (turn, unit)) in places.enumerate() {
        let centre = row.center() + vec2((column as f32 - (count - 1.0) / 2.0) * pitch, 0.0);
        let (color, width) = if turn == picks { (GOLD, 3.0) } else { (team_color(team), 2.0) };
        match turn < picks {
            true => portraits::draw(&mut ui.paint, unit, centre, pitch * 0.44),
            false => ui.paint.shape(Shape::disc(centre, pitch * 0.4, color).outlined(width)),
        }
    }
}
