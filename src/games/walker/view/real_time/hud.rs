//! The frame round a battle in real time: the score and the clock, and each person's cards.

use macroquad::math::{Rect, vec2};

use super::pane::Pane;
use crate::games::walker::rules::actions::Action;
use crate::games::walker::rules::board::Piece;
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::Dir;
use crate::games::walker::rules::orders::{self, Order};
use crate::games::walker::rules::real_time::{
    self, BATTLE_TICKS, COUNTDOWN_TICKS, Contest, Duties, OVERTIME_TICKS, RETURN_TICKS, STAR_POINTS,
};
use crate::games::walker::view::battle::{Situation, team_color};
use crate::games::walker::view::layout::SPACE;
use crate::games::walker::view::marks::DANGER;
use crate::games::walker::view::panels::{self, next_cell};
use crate::games::walker::view::{actions, icons, tags, words};
use crate::sim::TICKS_PER_SECOND;
use crate::stage::input::Hands;
use crate::stage::paint::icons::{PAUSE, PEOPLE, PLAY};
use crate::stage::paint::{Text, centred};
use crate::stage::theme::{CORAL, GOLD, INK, MUTED, PANEL, SLATE, TEAL, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

/// For how long the caption explains the scoring.
const LESSON_TICKS: u16 = 9 * TICKS_PER_SECOND as u16;

fn seconds(ticks: u16) -> u32 {
    u32::from(ticks).div_ceil(TICKS_PER_SECOND)
}

/// Blue's points are in a round badge and red's in a square one, as their units are.
pub fn draw_score(ui: &mut Ui, area: Rect, contest: Contest, coins: Option<u16>) {
    ui.panel(area);
    let mut inside = area.inset(6.0);
    coins.inspect(|&coins| {
        panels::draw_coins(&mut ui.paint, inside.cut_right(48.0).cut_right(42.0), coins)
    });
    let cells = [inside.cut_left(44.0), inside.cut_right(44.0)];
    for ((team, cell), corner) in Team::ALL.into_iter().zip(cells).zip([cells[0].h, 6.0]) {
        let points = contest.points[team as usize];
        ui.paint.fill(cell, corner, team_color(team));
        ui.paint.label(points, cell, Text::new(22.0).centred());
        ui.paint.transcribe(format_args!("{team:?} has {points}"), cell);
    }
    let is_overtime = contest.played() >= BATTLE_TICKS;
    let end = BATTLE_TICKS + u16::from(is_overtime) * OVERTIME_TICKS;
    let left = seconds(end.saturating_sub(contest.played()));
    let style =
        Text::new(21.0).color(if left <= 20 || is_overtime { CORAL } else { WHITE }).centred();
    ui.paint.label(format_args!("{}:{:02}", left / 60, left % 60), inside, style);
}

pub fn draw_countdown(ui: &mut Ui, contest: Contest) {
    if let left @ 1.. = seconds(COUNTDOWN_TICKS.saturating_sub(contest.ticks)) {
        let area = centred(ui.screen.center(), vec2(120.0, 100.0));
        ui.paint.label(left, area, Text::new(84.0).color(GOLD).centred().shadowed());
    }
}

/// `is_frozen` is `None` where the clock cannot be stopped.
pub fn draw_pane(
    ui: &mut Ui,
    pane: &mut Pane,
    now: &Situation,
    duties: &Duties,
    is_frozen: Option<&mut bool>,
) {
    pane.viewport.draw_maps(ui, now, &pane.marks, &pane.selection.0);
    draw_cards(ui, pane, now, duties);
    if now.is_ready {
        let is_stopped = is_frozen.as_deref() == Some(&true);
        draw_buttons(ui, pane, now, is_frozen);
        draw_caption(ui, pane, now, is_stopped);
    }
}

/// A card's badge counts the seconds until its unit can strike again, or until it returns.
fn draw_cards(ui: &mut Ui, pane: &mut Pane, now: &Situation, duties: &Duties) {
    let board = &now.board;
    let is_shown = |it: &&Piece| {
        it.unit.team == board.turn && (pane.seat.is_none() || !board.waiting.has(it.unit.number))
    };
    let team = board.pieces.iter().filter(is_shown);
    let mut clicked = None;
    for (piece, card) in
        team.clone().zip(panels::card_cells(pane.viewport.areas.cards, team.count()))
    {
        let (number, duty) = (piece.unit.number, duties[usize::from(piece.unit.number)]);
        let (is_clicked, corner) =
            panels::draw_card(ui, card, piece, piece.stats.hp, pane.selection.0.contains(&number));
        let (timer, whole) = real_time::cooldown(Action::usual(piece.unit.class, Dir::PlusU));
        if !piece.is_standing() {
            let left = seconds(RETURN_TICKS.saturating_sub(duty.out_ticks));
            ui.paint.label(left, card, Text::new(22.0).centred().shadowed());
        } else if let left @ 1.. = duty.cooldowns[timer] {
            let share = f32::from(left) / f32::from(whole);
            ui.paint.fill(
                Rect { w: card.w * share.min(1.0), ..card },
                12.0,
                WHITE.with_alpha(0.14),
            );
            tags::badge(&mut ui.paint, seconds(left), corner, 10.0, [SLATE, WHITE]);
        } else {
            ui.paint.fill(centred(corner, vec2(15.0, 15.0)), 8.0, GOLD);
            ui.paint.icon(&icons::BOLT, corner, 11.0, INK);
        }
        clicked = clicked.or((is_clicked && now.is_ready && piece.is_standing()).then_some(number));
    }
    clicked.inspect(|&unit| pane.selection.pick(unit, panels::is_shifted(ui)));
}

fn draw_buttons(ui: &mut Ui, pane: &mut Pane, now: &Situation, is_frozen: Option<&mut bool>) {
    let (mut room, hands) = (pane.viewport.areas.buttons, pane.hands);
    let (is_column, count) = (room.h > room.w, 2.0 + f32::from(is_frozen.is_some()));
    let width = (room.w + SPACE) / count - SPACE;
    let mut show = |ui: &mut Ui, name, icon, action, color| {
        let cell = if is_column {
            room.cut_bottom(TOUCH + SPACE).cut_bottom(TOUCH)
        } else {
            next_cell(&mut room, width)
        };
        let button = match cell.w > 100.0 {
            true => Button::new(name).icon(icon),
            false => Button::symbol(name, icon).captioned(),
        };
        button.color(color).in_hud().doing(action, hands).show(ui, cell)
    };
    let lit = |is_on| if is_on { TEAL } else { SLATE };
    if show(ui, "All", &PEOPLE, actions::ALL, lit(pane.selection.0.len() > 1)) {
        pane.selection.toggle_all(&now.board);
    }
    let has_wizard = pane.has_wizard(&now.board);
    let color = if has_wizard { lit(pane.is_creating) } else { mix(SLATE, INK, 0.7) };
    let is_pressed = show(ui, "Cube", &icons::CUBE, actions::LIST, color);
    pane.is_creating = has_wizard && pane.is_creating != is_pressed;
    if is_pressed && !has_wizard {
        pane.notice.show("Select a wizard to make a cube".to_owned());
    }
    if let Some(is_frozen) = is_frozen {
        let (name, icon, color) =
            if *is_frozen { ("Go on", &PLAY, GOLD) } else { ("Freeze", &PAUSE, SLATE) };
        *is_frozen ^= show(ui, name, icon, actions::END_TURN, color);
    }
}

/// A merchant's goods take the caption's place, so that buying stops nothing.
fn draw_caption(ui: &mut Ui, pane: &mut Pane, now: &Situation, is_frozen: bool) {
    let (mut room, board, contest) =
        (pane.viewport.areas.caption, &now.board, now.contest.unwrap_or_default());
    if let Some((unit, shelf)) = pane.selection.at_stall(board) {
        let row = room
            .cut_bottom(TOUCH + SPACE)
            .cut_bottom(TOUCH)
            .at_most(150.0 * shelf.len() as f32, TOUCH);
        for (&(ware, _), cell) in shelf.iter().zip(row.grid(shelf.len(), 1)) {
            let is_offered = orders::seller(board, board.piece(unit), ware).is_ok();
            let (color, ink) = if is_offered { (GOLD, INK) } else { (mix(SLATE, INK, 0.5), MUTED) };
            if Button::new("").known_as("ware").color(color).in_hud().show(ui, cell) {
                pane.queue.push(Ok(Order::Buy { unit, ware }));
            }
            let mut face = cell.inset(3.0);
            let style = |size| Text::new(size).color(ink).centred();
            ui.paint.label(
                format_args!("{ware:?} for {}", ware.price()),
                face.cut_top(19.0),
                style(15.0),
            );
            ui.paint.label(words::benefit_words(ware), face.cut_top(14.0), style(11.0));
        }
    }
    let mut say =
        |words: &dyn std::fmt::Display, colors| panels::draw_caption(ui, room, words, colors);
    match pane.notice.words() {
        Some(notice) => say(notice, [DANGER, WHITE]),
        None if pane.is_creating => say(&"Pick a tile for the cube", [WHITE, INK]),
        None if is_frozen => say(&"The clock is stopped. Give your orders.", [WHITE, INK]),
        None if contest.played() >= BATTLE_TICKS => {
            say(&"A tie! The next point wins.", [PANEL, GOLD])
        }
        None if contest.ticks < LESSON_TICKS && pane.hands == Hands::Any => {
            say(
                &format_args!("A knockout is 1 point, and the star is {STAR_POINTS}."),
                [PANEL, GOLD],
            );
        }
        None => {}
    }
}
