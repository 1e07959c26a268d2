//! The frame round the cube: whose turn it is, the team's cards, the buttons and the caption.

use std::fmt::{self, Arguments, Display};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::actions;
use super::battle::{Battle, Situation, team_color};
use super::controls::{Controls, Panel, Tool};
use super::marks::{DANGER, Marks};
use super::net::Net;
use super::orbit::Orbit;
use super::{icons, menu, portraits, proposal, tags};
use crate::games::walker::rules::Command;
use crate::games::walker::rules::board::Piece;
use crate::games::walker::rules::grid::Grid;
use crate::games::walker::rules::turns::QUIET_ROUNDS;
use crate::stage::input::{Action, Device, Hands, KeyCode};
use crate::stage::motion::approach;
use crate::stage::paint::{Shape, Text, centred, icons::PEOPLE};
use crate::stage::theme::{
    CORAL, GAP, GOLD, INK, MARGIN, MUTED, PANEL, SLATE, TEAL, TOUCH, WHITE, mix,
};
use crate::stage::ui::{Button, Layout, Ui};

const ROW: f32 = 50.0;
const NOTICE_SECONDS: f32 = 2.2;
const SPACE: f32 = 6.0;

/// Where everything goes on this screen.
#[derive(Clone, Copy, Default)]
pub struct Areas {
    /// What is left for the cube.
    pub stage: Rect,
    status: Rect,
    small_map: Rect,
    /// The badges of enemies that are behind the cube.
    hidden: Rect,
    tools: Rect,
    cards: Rect,
    buttons: Rect,
    /// Captions stand on its lower edge.
    caption: Rect,
    /// The list of actions, unless it opens at the pointer.
    pub menu: Rect,
    is_portrait: bool,
}

impl Areas {
    pub fn of(screen: Rect, corner: Rect) -> Self {
        let (mut rest, is_portrait) = (screen.inset(MARGIN), screen.h > screen.w);
        let mut cards = rest.cut_bottom(ROW);
        let mut buttons = cards;
        if is_portrait {
            rest.cut_bottom(SPACE);
            cards = rest.cut_bottom(ROW);
        } else {
            buttons = cards.cut_right(if screen.w > 1000.0 { 480.0 } else { 272.0 });
            cards.cut_right(GAP);
        }
        rest.cut_bottom(SPACE);
        let side = if is_portrait { 128.0 } else { (screen.w * 0.21).min(260.0) };
        let status_width = if is_portrait { rest.w - TOUCH - SPACE } else { side.max(215.0) };
        let status = Rect { w: status_width, h: TOUCH + 2.0, ..rest };
        let small_map = Rect { y: status.bottom() + SPACE, w: side, h: side * 0.76, ..rest };
        let mut tools = Rect::new(
            corner.right() - TOUCH,
            corner.bottom() + SPACE,
            TOUCH,
            3.0 * TOUCH + 2.0 * SPACE,
        );
        let (mut stage, mut caption) = (rest, rest);
        let mut hidden = Rect { y: small_map.bottom() + SPACE, h: TOUCH, ..small_map };
        if is_portrait {
            tools = Rect { x: tools.right() - tools.h, w: tools.h, h: TOUCH, ..tools };
            hidden = Rect::new(
                small_map.right() + SPACE,
                tools.bottom() + SPACE,
                rest.w - side - SPACE,
                TOUCH,
            );
            stage.cut_top(small_map.bottom() - rest.y - 24.0);
            stage.cut_bottom(24.0);
        } else {
            stage.cut_left(side);
            stage.cut_right(TOUCH + SPACE + (side - TOUCH) * 0.5);
            caption = Rect { x: rest.x, w: rest.w - TOUCH - SPACE, ..rest };
        }
        hidden.h = cards.y - hidden.y;
        let menu = Rect::default();
        Self { stage, status, small_map, hidden, tools, cards, buttons, caption, menu, is_portrait }
    }

    /// Gives a menu the foot or the side of the screen. The cube moves over, so that its previews
    /// stay in sight.
    fn dock_menu(&mut self, screen: Rect, rows: usize) {
        let mut room = screen.inset(MARGIN + 8.0);
        if self.is_portrait {
            self.menu = room.cut_bottom(menu::size(rows, vec2(room.w, room.h * 0.42)).y);
            let edge = self.menu.y - 8.0 - SPACE;
            for area in [&mut self.stage, &mut self.caption] {
                area.h = area.h.min(edge - area.y);
            }
        } else {
            let size = menu::size(rows, vec2(room.w * 0.6, room.h));
            self.menu = room.cut_right(size.x).cut_bottom(size.y);
            let edge = self.menu.x - 8.0 - SPACE;
            for area in [&mut self.stage, &mut self.caption] {
                area.w = area.w.min(edge - area.x);
            }
        }
    }

    pub fn big_map(&self, grid: &'static Grid) -> Net {
        let mut area = self.stage;
        if self.is_portrait {
            area.cut_top(self.tools.bottom() - area.y);
        }
        area.cut_bottom(if self.is_portrait { 26.0 } else { 36.0 });
        Net::fitted(grid, area)
    }

    /// Whether a point is clear of the HUD.
    pub fn is_open(&self, point: Vec2) -> bool {
        point.y < self.cards.y
            && ![self.status, self.small_map, self.tools].iter().any(|it| it.contains(point))
    }
}

/// Cuts the next button off the left of a row.
fn next(row: &mut Rect, width: f32) -> Rect {
    let cell = row.cut_left(width);
    row.cut_left(SPACE);
    cell
}

#[derive(Default)]
pub struct Hud {
    pub layout: Areas,
    /// A complaint, and how many seconds it has left.
    notice: Option<(String, f32)>,
    /// How much of the cube's room the hint takes.
    kept_for_hint: Option<f32>,
}

impl Hud {
    pub fn complain(&mut self, complaint: String) {
        self.notice = Some((complaint, NOTICE_SECONDS));
    }

    /// `hint` is the level's, for as long as it is shown.
    pub fn begin_frame(&mut self, ui: &Ui, corner: Rect, hint: &str, panel: &Panel) {
        self.layout = Areas::of(ui.screen, corner);
        if let Panel::Menu { at, choices, .. } = panel
            && !menu::opens_at_pointer(ui, *at)
        {
            self.layout.dock_menu(ui.screen, choices.len());
        }
        let Areas { stage, caption, .. } = &mut self.layout;
        let height = ui.paint.paragraph_height(hint, caption.w - 24.0, caption_size(ui));
        let wanted =
            if hint.is_empty() { stage.h } else { caption.bottom() - height - 14.0 - stage.y };
        // The cube glides to its new size.
        let spare = (stage.h - wanted).clamp(0.0, stage.h / 2.0);
        let kept = self.kept_for_hint.get_or_insert(spare);
        *kept +=
            (spare - *kept) * if ui.comfort.reduces_motion { 1.0 } else { approach(6.0, ui.delta) };
        stage.h -= *kept;
        self.notice.iter_mut().for_each(|(_, left)| *left -= ui.delta);
        self.notice.take_if(|(_, left)| *left <= 0.0);
    }

    pub fn draw(
        &self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        marks: &Marks,
        controls: &mut Controls,
        orbit: &mut Orbit,
    ) {
        let (board, selection) = (&now.board, &controls.selection);
        if controls.shows_map {
            ui.paint.fill(ui.screen.inset(-2.0), 0.0, INK);
            self.layout.big_map(board.grid).draw(&mut ui.paint, board, marks, selection, None);
        } else {
            if let Some(face) = tags::draw_hidden(ui, now, orbit, self.layout.hidden) {
                orbit.put_on_top(face);
            }
            let area = self.layout.small_map;
            ui.panel(area);
            Net::fitted(board.grid, area.inset(6.0)).draw(
                &mut ui.paint,
                board,
                marks,
                selection,
                Some(orbit),
            );
            controls.shows_map = ui.interact("Small map", area, false).clicks > 0;
        }
        self.draw_status(ui, battle, now);
        self.draw_tools(ui, battle, now, controls);
        self.draw_cards(ui, battle, now, marks, controls);
        self.draw_buttons(ui, battle, now, controls);
        self.draw_caption(ui, battle, now, marks, controls);
    }

    fn draw_status(&self, ui: &mut Ui, battle: &Battle, now: &Situation) {
        ui.panel(self.layout.status);
        let mut inside = self.layout.status.inset(5.0);
        inside.cut_left(8.0);
        let mut purse = inside.cut_right(50.0);
        let coin = purse.cut_left(20.0).center();
        ui.paint.shape(Shape::disc(coin, 8.0, GOLD));
        ui.paint.shape(Shape::disc(coin, 5.0, mix(GOLD, INK, 0.3)).outlined(1.5));
        ui.paint.label(
            now.board.coins[now.viewpoint() as usize],
            purse,
            Text::new(17.0).color(GOLD),
        );
        let color = mix(team_color(now.turn.team), WHITE, 0.45);
        let mut heading = inside.cut_top(20.0);
        if let Some(seconds) = now.seconds_left {
            let style = Text::new(14.0).color(if seconds <= 10 { CORAL } else { MUTED }).right();
            ui.paint.label(
                format_args!("{seconds} s"),
                heading.cut_right(38.0).cut_left(34.0),
                style,
            );
        } else if let Some(strength) = battle.opponent {
            let style = Text::new(11.0).color(MUTED).right();
            ui.paint.label(
                format_args!("{strength:?} CPU"),
                heading.cut_right(66.0).cut_left(62.0),
                style,
            );
        }
        ui.paint.label(
            battle.turn_words(now.turn.team, now.mover),
            heading,
            Text::new(17.0).color(color),
        );
        let mut say =
            |words: Arguments, color| ui.paint.label(words, inside, Text::new(13.0).color(color));
        match QUIET_ROUNDS.saturating_sub(now.turn.quiet_rounds()) {
            left @ ..=4 => say(format_args!("No damage: draw in {left}"), CORAL),
            _ => say(format_args!("{} · round {}", battle.title, now.turn.round), MUTED),
        }
    }

    fn draw_tools(&self, ui: &mut Ui, battle: &Battle, now: &Situation, controls: &mut Controls) {
        let tools = self.layout.tools;
        let pitch = if tools.w > tools.h { Vec2::X } else { Vec2::Y } * (TOUCH + SPACE);
        let cell = |index: f32| Rect { w: TOUCH, h: TOUCH, ..tools }.offset(pitch * index);
        // In a row the sheet's button comes first, so that it can grow to the left there too.
        let [threats, map, sheet] =
            if tools.w > tools.h { [1., 2., 0.] } else { [0., 1., 2.] }.map(cell);
        let toggle = |action: Action, icon, is_on| {
            let color = if is_on { TEAL } else { SLATE };
            Button::symbol(action.name, icon).color(color).in_hud().doing(action, Hands::Any)
        };
        controls.shows_threats ^=
            toggle(actions::THREATS, &icons::CROSSHAIR, controls.shows_threats).show(ui, threats);
        controls.shows_map ^= toggle(actions::MAP, &icons::MAP, controls.shows_map).show(ui, map);
        let (button, area) = match battle.is_campaign {
            true => (
                Button::new("Levels").in_hud().doing(actions::OPTIONS, Hands::Any),
                Rect { x: sheet.x - 22.0, w: sheet.w + 22.0, ..sheet },
            ),
            false => (toggle(actions::OPTIONS, &icons::FLAG, false), sheet),
        };
        if now.my_team.is_some() && button.show(ui, area) {
            controls.panel = Panel::Options;
        }
    }

    fn draw_cards(
        &self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        marks: &Marks,
        controls: &mut Controls,
    ) {
        // A partner's units have no cards here.
        let is_shown = |piece: &&Piece| match piece.unit.team == now.viewpoint() {
            true if now.is_my_turn => !now.board.waiting.has(piece.unit.number),
            true if battle.rules.has_partners() && now.my_team.is_some() => {
                battle.seats.contains(&battle.rules.owner(&piece.unit))
            }
            is_ours => is_ours,
        };
        let team = now.board.pieces.iter().filter(is_shown);
        let mut row = self.layout.cards;
        let width = ((row.w + SPACE) / team.clone().count() as f32 - SPACE).min(176.0);
        for piece in team {
            let (card, number) = (next(&mut row, width), piece.unit.number);
            let expected = marks.proposal().map_or(piece, |it| it.after.piece(number)).stats.hp;
            draw_card(ui, card, piece, expected, controls.selection.contains(&number));
            let is_clicked = ui.interact("card", card, false).clicks > 0;
            ui.paint.transcribe(format_args!("Card {}", proposal::name(piece)), card);
            if is_clicked && piece.is_standing() && now.is_my_turn {
                let is_shifted =
                    ui.input.is_down(KeyCode::LeftShift) || ui.input.is_down(KeyCode::RightShift);
                if is_shifted {
                    controls.enlist(number);
                } else {
                    controls.select([number]);
                }
            }
        }
    }

    fn draw_buttons(&self, ui: &mut Ui, battle: &Battle, now: &Situation, controls: &mut Controls) {
        let mut row = self.layout.buttons;
        if !now.is_my_turn {
            let color = if controls.is_fast { TEAL } else { SLATE };
            let button = Button::new("Fast")
                .icon(&icons::FAST)
                .color(color)
                .in_hud()
                .doing(actions::LIST, Hands::Any);
            controls.is_fast ^= !battle.is_online && button.show(ui, row.cut_right(122.0));
            return;
        }
        let is_roomy = row.w > 400.0;
        let mut button = |name, action, icon, color| {
            let button =
                if is_roomy { Button::new(name).icon(icon) } else { Button::symbol(name, icon) };
            let width = if is_roomy {
                52.0 + ui.paint.text_width(name, 19.0)
            } else {
                (row.w * 0.17).max(TOUCH)
            };
            button.color(color).in_hud().doing(action, Hands::Any).show(ui, next(&mut row, width))
        };
        if button(
            "All",
            actions::ALL,
            &PEOPLE,
            if controls.selection.len() > 1 { TEAL } else { SLATE },
        ) {
            controls.toggle_all(&now.board);
        }
        if button(
            "Undo",
            actions::UNDO,
            &icons::UNDO,
            if now.can_undo { SLATE } else { mix(SLATE, INK, 0.7) },
        ) {
            controls.queue.push_back(Command::Undo);
        }
        let is_using_tool = controls.tool != Tool::Usual;
        if button("Actions", actions::LIST, &icons::BOLT, if is_using_tool { TEAL } else { SLATE })
            && now.is_ready
        {
            if is_using_tool { controls.cancel() } else { controls.list_actions(&now.board) }
        }
        let is_done = now.board.movers().all(|piece| !piece.allowance.has_action);
        let color = if is_done { GOLD } else { team_color(now.turn.team) };
        if Button::new("End turn")
            .color(color)
            .in_hud()
            .doing(actions::END_TURN, Hands::Any)
            .show(ui, row)
        {
            controls.end_turn();
        }
    }

    /// One line on what the pointer means, or else on the level or the selected unit.
    fn draw_caption(
        &self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        marks: &Marks,
        controls: &Controls,
    ) {
        let lead = controls.lead(&now.board).filter(|_| now.is_ready);
        let is_by_touch = ui.input.device == Device::Touch;
        let mut say = |words: &dyn Display, fill, ink| {
            draw_caption(ui, self.layout.caption, words, [fill, ink])
        };
        match (&self.notice, &marks.offer, lead) {
            (Some((notice, _)), ..) => say(notice, DANGER, WHITE),
            (_, Some(Ok(proposal)), Some(lead)) => {
                let threat = marks.threats[proposal.after.piece(lead.unit.number).tile.index()];
                let risk = fmt::from_fn(|text| match threat {
                    _ if controls.selection.len() > 1 => Ok(()),
                    0 => write!(text, " · safe there"),
                    damage => write!(text, " · enemies can deal {damage} there"),
                });
                let again = if is_by_touch { " · tap again" } else { "" };
                say(&format_args!("{}{risk}{again}", proposal.words), WHITE, INK);
            }
            (_, Some(Err(cause)), _) => say(cause, PANEL, WHITE),
            _ if controls.tool == Tool::Create => say(&"Pick a tile for the cube", WHITE, INK),
            _ if is_by_touch && matches!(controls.panel, Panel::Menu { .. }) => {
                say(&"Tap a row to see it, and again to do it", PANEL, WHITE)
            }
            (.., Some(_)) if !battle.hint_now(now).is_empty() => say(&battle.hint, PANEL, GOLD),
            (.., Some(lead)) => say(&proposal::describe(&now.board, lead), PANEL, MUTED),
            _ => {}
        }
    }
}

fn caption_size(ui: &Ui) -> f32 {
    if ui.screen.size().min_element() > 500.0 { 17.0 } else { 14.0 }
}

/// It stands on the lower edge of `room`.
fn draw_caption(ui: &mut Ui, room: Rect, words: &dyn Display, [fill, ink]: [Color; 2]) {
    let size = caption_size(ui);
    ui.paint.spell(words, |paint, words| {
        let width = (paint.text_width(words, size) + 2.0).min(room.w - 24.0);
        let height = paint.paragraph_height(words, width, size);
        let text =
            centred(vec2(room.center().x, room.bottom() - height / 2.0 - 5.0), vec2(width, height));
        paint.fill(centred(text.center(), text.size() + vec2(24.0, 10.0)), 14.0, fill);
        paint.paragraph(words, text, Text::new(size).color(ink).centred());
    });
}

fn draw_card(ui: &mut Ui, card: Rect, piece: &Piece, expected_hp: u16, is_selected: bool) {
    ui.paint.fill(card, 12.0, PANEL);
    let rim = if is_selected { (GOLD, 2.5) } else { (WHITE.with_alpha(0.14), 1.0) };
    ui.paint.shape(Shape::new(card, 12.0, rim.0).outlined(rim.1));
    let mut inside = card.inset(6.0);
    let (face, bar);
    if card.w > 133.0 {
        face = inside.cut_left(inside.h);
        inside.cut_left(9.0);
        ui.paint.label(proposal::name(piece), inside.cut_top(20.0), Text::new(14.0));
        bar = inside.at_most(inside.w - 3.0, 13.0);
    } else {
        bar = inside.cut_bottom(11.0).at_most(inside.w - 3.0, 11.0);
        face = inside.at_most(26.0, 26.0).offset(vec2(-5.0, -1.5));
    }
    portraits::draw(&mut ui.paint, &piece.unit, face.center(), face.h / 2.0);
    let time = ui.idle_time();
    tags::health_bar(&mut ui.paint, bar, piece, expected_hp, time);
    ui.paint.label(piece.stats.hp, bar, Text::new(bar.h).centred().shadowed());
    if !piece.is_standing() {
        ui.paint.fill(card, 12.0, INK.with_alpha(0.65));
    } else {
        tags::move_counter(&mut ui.paint, piece, vec2(face.center().x + 18.0, face.y + 3.0), 10.0);
    }
}
