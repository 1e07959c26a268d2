//! What each action and each gesture does.

use std::collections::VecDeque;

use macroquad::math::Vec2;

use super::actions::{self, ACTIONS};
use super::battle::Situation;
use super::controls::{Controls, Panel};
use super::gestures::{Gesture, Gestures};
use super::hud::Areas;
use super::orbit::{Orbit, dir_for_key};
use super::space;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::grid::Tile;
use crate::stage::input::{Action, Hands, KeyCode, Phase, Stick};
use crate::stage::ui::Ui;

/// The right stick at full tilt turns the cube as a drag of this speed does.
const STICK_DRAG: Vec2 = Vec2::new(380.0, -380.0);

fn arrow(action: Action) -> Option<Vec2> {
    match action {
        actions::UP => Some(Vec2::NEG_Y),
        actions::LEFT => Some(Vec2::NEG_X),
        actions::DOWN => Some(Vec2::Y),
        actions::RIGHT => Some(Vec2::X),
        _ => None,
    }
}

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
        layout: &Areas,
        controls: &mut Controls,
        orbit: &mut Orbit,
    ) {
        self.read_pointer(ui, now, layout, controls, orbit);
        if ui.input.began(Action::BACK, Hands::Any) && controls.can_cancel() {
            return controls.cancel();
        }
        self.read_actions(ui, now, controls, orbit);
        if now.is_ready && controls.queue.is_empty() {
            self.take_step(now, layout, controls, orbit);
        }
    }

    fn read_pointer(
        &mut self,
        ui: &Ui,
        now: &Situation,
        layout: &Areas,
        controls: &mut Controls,
        orbit: &mut Orbit,
    ) {
        let is_steered = ui.input.actions(ACTIONS, Hands::Any).any(|(action, phase)| {
            phase != Phase::Up && (arrow(action).is_some() || action == actions::LIST)
        });
        self.is_hovering = ui.input.mouse.is_some()
            && (ui.input.mouse_moved
                || (self.is_hovering && !is_steered && !ui.input.has_gamepad(Hands::Any)));
        if self.is_hovering {
            let mouse = ui.input.mouse.filter(|&mouse| layout.is_open(mouse));
            controls.aim = mouse.and_then(|mouse| tile_at(now, layout, controls, orbit, mouse));
        }
        for gesture in self.gestures.read(ui) {
            let tile = match gesture {
                Gesture::Click(at) | Gesture::Tap(at) | Gesture::Ask(at) => {
                    tile_at(now, layout, controls, orbit, at)
                }
                Gesture::Drag(_) | Gesture::Zoom(_) => None,
            };
            let board = &now.board;
            match (gesture, tile.filter(|_| now.is_ready && controls.queue.is_empty())) {
                (Gesture::Drag(moved), _) => orbit.drag(moved),
                (Gesture::Zoom(factor), _) => orbit.zoom_by(factor),
                (Gesture::Click(at), Some(tile)) => {
                    let is_adding =
                        [KeyCode::LeftShift, KeyCode::RightShift].map(|key| ui.input.is_down(key));
                    controls.click(board, tile, at, is_adding.contains(&true));
                }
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
        orbit: &mut Orbit,
    ) {
        let stick = ui.input.gamepads.stick(Stick::Right, Hands::Any);
        if stick != Vec2::ZERO {
            orbit.drag(stick * STICK_DRAG * ui.delta);
        }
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
                actions::MAP => controls.shows_map ^= true,
                actions::TURN_LEFT => orbit.quarter_turn(1.0),
                actions::TURN_RIGHT => orbit.quarter_turn(-1.0),
                actions::ZOOM_IN => orbit.zoom_by(1.25),
                actions::ZOOM_OUT => orbit.zoom_by(0.8),
                actions::OPTIONS if now.my_team.is_some() => controls.panel = Panel::Options,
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
        layout: &Areas,
        controls: &mut Controls,
        orbit: &mut Orbit,
    ) {
        let Some((way, is_repeat)) = self.steps.pop_front() else { return };
        let Some(from) = controls.cursor(board) else { return };
        let (face, map) = (board.grid.face(from), layout.big_map(board.grid));
        orbit.reveal(face);
        let dir = dir_for_key(way, |dir| match controls.shows_map {
            true => map.on_screen(dir),
            false => orbit.on_screen(face, dir),
        });
        if !(is_repeat && controls.aim == Some(board.grid.step(from, dir).tile)) {
            controls.step(board, dir);
        }
        controls.cursor(board).inspect(|&tile| orbit.reveal(board.grid.face(tile)));
    }
}

fn tile_at(
    now: &Situation,
    layout: &Areas,
    controls: &Controls,
    orbit: &Orbit,
    point: Vec2,
) -> Option<Tile> {
    if controls.shows_map {
        return layout.big_map(now.board.grid).pick(point);
    }
    space::pick(&now.board, orbit.ray(point))
}
