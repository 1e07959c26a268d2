//! The frame round the cube: whose turn it is, the team's cards, the buttons and the caption.

use std::fmt::{self, Arguments, Display};

use macroquad::math::Rect;

use super::controls::{Controls, Panel, Tool};
use super::menu;
use super::planning::Planning;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::board::Piece;
use crate::games::walker::rules::components::{Phase, Team};
use crate::games::walker::rules::turns::QUIET_ROUNDS;
use crate::games::walker::view::battle::{Battle, Situation, team_color};
use crate::games::walker::view::layout::Areas;
use crate::games::walker::view::marks::{DANGER, Marks};
use crate::games::walker::view::panels::{self, Notice, caption_size, next_cell};
use crate::games::walker::view::viewport::toggle;
use crate::games::walker::view::{actions, goals, icons, tags, words};
use crate::stage::input::{Device, Hands};
use crate::stage::motion::approach;
use crate::stage::paint::{Text, icons::PEOPLE};
use crate::stage::theme::{CORAL, GOLD, INK, MUTED, PANEL, SLATE, TEAL, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

#[derive(Default)]
pub struct Hud {
    layout: Areas,
    pub notice: Notice,
    /// How much of the cube's room the hint takes.
    kept_for_hint: Option<f32>,
}

impl Hud {
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        corner: Rect,
        battle: &Battle,
        now: &Situation,
        panel: &Panel,
    ) -> Areas {
        self.layout = Areas::of(ui.screen, corner, battle);
        if let Panel::Menu { at, choices, .. } = panel
            && !menu::opens_at_pointer(ui, *at)
        {
            self.layout.dock_menu(ui.screen, |room| menu::size(choices.len(), room));
        }
        let hint = battle.hint_now(now);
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
        self.notice.advance(ui.delta);
        self.layout
    }

    pub fn draw(
        &self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        planning: &Planning,
        controls: &mut Controls,
    ) {
        let marks = &planning.marks;
        self.draw_status(ui, battle, now);
        if battle.has_goals() {
            goals::draw_list(
                ui,
                self.layout.goals,
                &now.board,
                marks.end.as_ref().filter(|_| now.is_my_turn),
            );
        }
        if let Some(cell) = self.layout.tool_cells().threats {
            let button =
                toggle(actions::THREATS, &icons::CROSSHAIR, controls.shows_threats, Hands::Any);
            controls.shows_threats ^= button.show(ui, cell);
        }
        self.draw_cards(ui, battle, now, marks, controls);
        self.draw_buttons(ui, battle, now, controls);
        self.draw_caption(ui, battle, now, planning, controls);
    }

    fn draw_status(&self, ui: &mut Ui, battle: &Battle, now: &Situation) {
        ui.panel(self.layout.status);
        let mut inside = self.layout.status.inset(5.0);
        inside.cut_left(8.0);
        panels::draw_coins(
            &mut ui.paint,
            inside.cut_right(50.0),
            now.board.coins[now.viewpoint() as usize],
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
                heading.cut_right(70.0).cut_right(66.0).cut_left(62.0),
                style,
            );
        }
        match now.turn.phase {
            Phase::Striking => ui.paint.label("Red strikes", heading, Text::new(17.0).color(CORAL)),
            _ => ui.paint.label(
                battle.turn_words(now.turn.team, now.mover),
                heading,
                Text::new(17.0).color(color),
            ),
        }
        let mut say =
            |words: Arguments, color| ui.paint.label(words, inside, Text::new(13.0).color(color));
        let (round, last) = (now.turn.round, now.board.script.goals[0].rounds);
        match (last, QUIET_ROUNDS.saturating_sub(now.turn.quiet_rounds())) {
            (Some(last), _) if round == last => {
                say(format_args!("Last round: {round} of {last}"), GOLD)
            }
            (Some(last), _) => say(format_args!("Round {round} of {last}"), WHITE),
            (_, left @ ..=4) => say(format_args!("No damage: draw in {left}"), CORAL),
            _ => say(format_args!("{} · round {round}", battle.title), MUTED),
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
        for (piece, card) in team.clone().zip(panels::card_cells(self.layout.cards, team.count())) {
            let number = piece.unit.number;
            let expected =
                marks.end.as_ref().or(marks.after.as_ref()).map_or(piece, |it| it.piece(number));
            let (is_clicked, corner) = panels::draw_card(
                ui,
                card,
                piece,
                expected.stats.hp,
                controls.selection.contains(&number),
            );
            if !piece.is_standing() {
                continue;
            }
            tags::move_counter(&mut ui.paint, piece, corner, 10.0);
            match is_clicked && now.is_my_turn {
                true if panels::is_shifted(ui) => controls.enlist(number),
                true => controls.select([number]),
                false => {}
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
            let button = if is_roomy {
                Button::new(name).icon(icon)
            } else {
                Button::symbol(name, icon).captioned()
            };
            let width = if is_roomy {
                52.0 + ui.paint.text_width(name, 19.0)
            } else {
                (row.w * 0.17).max(TOUCH)
            };
            button
                .color(color)
                .in_hud()
                .doing(action, Hands::Any)
                .show(ui, next_cell(&mut row, width))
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
        planning: &Planning,
        controls: &Controls,
    ) {
        let lead = controls.lead(&now.board).filter(|_| now.is_ready);
        let is_by_touch = ui.input.device == Device::Touch;
        let mut say = |words: &dyn Display, fill, ink| {
            panels::draw_caption(ui, self.layout.caption, words, [fill, ink])
        };
        let is_fatal = planning.marks.end.as_ref().is_some_and(|it| it.winner() == Some(Team::Red));
        match (self.notice.words(), &planning.offer, lead) {
            (Some(notice), ..) => say(notice, DANGER, WHITE),
            (_, Some(Ok(proposal)), Some(_)) => {
                let risk = fmt::from_fn(|text| match planning.risk {
                    _ if controls.selection.len() > 1 => Ok(()),
                    0 => write!(text, " · safe there"),
                    damage if now.board.script.announces => write!(text, " · takes {damage} there"),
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
            (.., Some(_)) if is_fatal && now.turn.team == Team::Blue => {
                say(&"As things stand, this round is lost", PANEL, CORAL)
            }
            (.., Some(lead)) => say(&words::describe(&now.board, lead), PANEL, MUTED),
            _ => {}
        }
    }
}
