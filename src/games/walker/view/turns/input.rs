//! What each action and each gesture does.

use std::collections::VecDeque;

use macroquad::math::Vec2;

use super::controls::Controls;
use crate::games::walker::rules::Command;
use crate::games::walker::view::actions::{self, ACTIONS, arrow};
use crate::games::walker::view::battle::Situation;
use crate::games::walker::view::gestures::{Gesture, Gestures};
use crate::games::walker::view::panels::is_shifted;
use crate::games::walker::view::viewport::Viewport;
use crate::stage::input::{Action, Hands, Phase};
use crate::stage::ui::Ui;

/// What the pointer and the keys are in the middle of.
#[derive(Default)]
pub struct Steering {
    gestures: Gestures,
    /// Direction keys that wait for a hop to end, and whether each came from a held key.
    pub steps: VecDeque<(Vec2, bool)>,
    /// Whether the mouse aims, and not the keys.
    is_hovering: bool,
}

impl Steering {
    pub fn read(
        &mut self,
        ui: &Ui,
        now: &Situation,
        controls: &mut Controls,
        viewport: &mut Viewport,
    ) {
        self.read_pointer(ui, now, controls, viewport);
        if ui.input.began(Action::BACK, Hands::Any) {
            if controls.can_cancel() {
                return controls.cancel();
            } else if std::mem::take(&mut viewport.shows_map) {
                return;
            }
        }
        self.read_actions(ui, now, controls, viewport);
        if now.is_ready && controls.queue.is_empty() {
            self.take_step(now, controls, viewport);
        }
    }

    fn read_pointer(
        &mut self,
        ui: &Ui,
        now: &Situation,
        controls: &mut Controls,
        viewport: &mut Viewport,
    ) {
        let is_steered = ui.input.actions(ACTIONS, Hands::Any).any(|(action, phase)| {
            phase != Phase::Up && (arrow(action).is_some() || action == actions::LIST)
        });
        self.is_hovering = ui.input.mouse.is_some()
            && (ui.input.mouse_moved
                || (self.is_hovering && !is_steered && !ui.input.has_gamepad(Hands::Any)));
        if self.is_hovering {
            let mouse = ui.input.mouse.filter(|&mouse| viewport.areas.is_open(mouse));
            controls.aim = mouse.and_then(|mouse| viewport.tile_at(&now.board, mouse));
        }
        for gesture in self.gestures.read(ui, ui.screen) {
            let tile = match gesture {
                Gesture::Click(at) | Gesture::Tap(at) | Gesture::Ask(at) => {
                    viewport.tile_at(&now.board, at)
                }
                Gesture::Drag(_) | Gesture::Zoom(_) => None,
            };
            let board = &now.board;
            match (gesture, tile.filter(|_| now.is_ready && controls.queue.is_empty())) {
                (Gesture::Drag(moved), _) => viewport.orbit.drag(moved),
                (Gesture::Zoom(factor), _) => viewport.orbit.zoom_by(factor),
                (Gesture::Click(at), Some(tile)) => controls.click(board, tile, at, is_shifted(ui)),
                (Gesture::Tap(at), Some(tile)) => controls.tap(board, tile, at),
                (Gesture::Ask(at), Some(tile)) => controls.ask(board, tile, Some(at)),
                (_, None) if tile.is_none() => controls.aim = None,
                (_, None) => {}
            }
        }
    }

    fn read_actions(
        &mut self,
        ui: &Ui,
        now: &Situation,
        controls: &mut Controls,
        viewport: &mut Viewport,
    ) {
        viewport.follow_stick(ui, Hands::Any);
        for (action, phase) in ui.input.actions(ACTIONS, Hands::Any) {
            let board = &now.board;
            match action {
                _ if controls.is_panel_open() || phase == Phase::Up => {}
                // A held key walks on, but never confirms an attack.
                _ if phase == Phase::Repeat => {
                    let way = arrow(action).filter(|_| now.is_ready && self.steps.is_empty());
                    self.steps.extend(way.map(|way| (way, true)));
                }
                actions::THREATS => controls.shows_threats ^= true,
                _ if viewport.obey(action) => {}
                actions::LIST if !now.is_my_turn => controls.is_fast ^= true,
                _ if !now.is_my_turn => {}
                actions::END_TURN => controls.end_turn(),
                actions::UNDO => controls.queue.push_back(Command::Undo),
                actions::NEXT => controls.select_next(board, ui.input.modifiers.shift),
                actions::ALL => controls.toggle_all(board),
                actions::LIST if now.is_ready => match controls.pointed_at() {
                    Some(tile) => controls.ask(board, tile, None),
                    None => controls.list_actions(board),
                },
                actions::CONFIRM if now.is_ready => {
                    let tile = controls.aim.or(controls.cursor(board));
                    tile.into_iter().for_each(|tile| controls.confirm(board, tile, None));
                }
                _ => self.steps.extend(arrow(action).map(|way| (way, false))),
            }
        }
    }

    fn take_step(
        &mut self,
        Situation { board, .. }: &Situation,
        controls: &mut Controls,
        viewport: &mut Viewport,
    ) {
        let Some((way, is_repeat)) = self.steps.pop_front() else { return };
        let Some(from) = controls.cursor(board) else { return };
        viewport.orbit.reveal(board.grid.face(from));
        let dir = viewport.dir_for_key(board, from, way);
        if !(is_repeat && controls.aim == Some(board.grid.step(from, dir).tile)) {
            controls.step(board, dir);
        }
        controls.cursor(board).inspect(|&tile| viewport.orbit.reveal(board.grid.face(tile)));
    }
}
