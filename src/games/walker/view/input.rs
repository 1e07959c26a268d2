//! Which key and which gesture does what.

use macroquad::math::Vec2;

use super::controls::Panel;
use super::gestures::Gesture;
use super::orbit::dir_for_key;
use super::{Situation, WalkerView, space};
use crate::games::walker::rules::Command;
use crate::games::walker::rules::grid::Tile;
use crate::stage::ControlHelp;
use crate::stage::input::{KeyCode, KeyEvent};
use crate::stage::ui::Ui;

const fn row(action: &'static str, how: &'static str) -> ControlHelp {
    ControlHelp { action, how }
}

pub static MOUSE_HELP: &[ControlHelp] = &[
    row("Order", "Click a tile or an enemy"),
    row("Step", "WASD or arrows; Enter confirms"),
    row("Actions", "F, or right-click a tile"),
    row("Select", "Tab; Shift-click adds; G for all"),
    row("Look", "Drag, wheel, Q and E; M map"),
    row("Plan", "T shows threats; Z undoes"),
    row("End turn", "Space; F speeds the CPU up"),
];

pub static TOUCH_HELP: &[ControlHelp] = &[
    row("Order", "Tap to preview, again to confirm"),
    row("Actions", "Hold a tile, or tap your unit"),
    row("Select", "Tap a friend, or its card"),
    row("Look", "Drag to turn, pinch to zoom"),
];

fn arrow(key: KeyCode) -> Option<Vec2> {
    match key {
        KeyCode::W | KeyCode::Up => Some(Vec2::NEG_Y),
        KeyCode::A | KeyCode::Left => Some(Vec2::NEG_X),
        KeyCode::S | KeyCode::Down => Some(Vec2::Y),
        KeyCode::D | KeyCode::Right => Some(Vec2::X),
        _ => None,
    }
}

impl WalkerView {
    fn tile_at(&self, now: &Situation, point: Vec2) -> Option<Tile> {
        if self.controls.shows_map {
            return self.layout.big_map(now.board.grid).pick(point);
        }
        space::pick(&now.board, self.orbit.ray(point))
    }

    pub(super) fn read_pointer(&mut self, ui: &Ui, now: &Situation) {
        let is_steered = ui.input.strokes().any(|key| arrow(key).is_some() || key == KeyCode::F);
        self.is_hovering =
            ui.input.mouse.is_some() && (ui.input.mouse_moved || (self.is_hovering && !is_steered));
        if self.is_hovering {
            let mouse = ui.input.mouse.filter(|&mouse| self.layout.is_open(mouse));
            self.controls.aim = mouse.and_then(|mouse| self.tile_at(now, mouse));
        }
        for gesture in self.gestures.read(ui) {
            let tile = match gesture {
                Gesture::Click(at) | Gesture::Tap(at) | Gesture::Ask(at) => self.tile_at(now, at),
                Gesture::Drag(_) | Gesture::Zoom(_) => None,
            };
            let (controls, board) = (&mut self.controls, &now.board);
            match (gesture, tile.filter(|_| now.is_ready && controls.queue.is_empty())) {
                (Gesture::Drag(moved), _) => self.orbit.drag(moved),
                (Gesture::Zoom(factor), _) => self.orbit.zoom_by(factor),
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

    pub(super) fn read_keys(&mut self, ui: &Ui, now: &Situation) {
        for event in &ui.input.keys {
            let (controls, board) = (&mut self.controls, &now.board);
            let key = match *event {
                KeyEvent::Down(key) => key,
                // A held key walks on, but never confirms an attack.
                KeyEvent::Repeat(key) if arrow(key).is_some() && self.steps.is_empty() => {
                    self.steps.extend(arrow(key).map(|way| (way, true)).filter(|_| now.is_ready));
                    continue;
                }
                _ => continue,
            };
            match key {
                KeyCode::Escape => controls.cancel(),
                _ if controls.is_panel_open() => {}
                KeyCode::T => controls.shows_threats ^= true,
                KeyCode::M => controls.shows_map ^= true,
                KeyCode::Q => self.orbit.quarter_turn(1.0),
                KeyCode::E => self.orbit.quarter_turn(-1.0),
                KeyCode::Equal | KeyCode::KpAdd => self.orbit.zoom_by(1.25),
                KeyCode::Minus | KeyCode::KpSubtract => self.orbit.zoom_by(0.8),
                KeyCode::O if now.my_team.is_some() => controls.panel = Panel::Options,
                KeyCode::F if !now.is_my_turn => controls.is_fast ^= true,
                _ if !now.is_my_turn => {}
                KeyCode::Space => controls.end_turn(),
                KeyCode::Z | KeyCode::Backspace => controls.queue.push_back(Command::Undo),
                KeyCode::Tab => controls.select_next(board, ui.input.modifiers.shift),
                KeyCode::G => controls.toggle_all(board),
                KeyCode::F if now.is_ready => controls.list_actions(board),
                KeyCode::Enter if now.is_ready => {
                    let tile = controls.aim.or(controls.cursor(board));
                    tile.into_iter().for_each(|tile| controls.confirm(board, tile, None));
                }
                _ => self.steps.extend(arrow(key).map(|way| (way, false))),
            }
        }
        if now.is_ready && self.controls.queue.is_empty() {
            self.take_step(now);
        }
    }

    fn take_step(&mut self, Situation { board, .. }: &Situation) {
        let Some((way, is_repeat)) = self.steps.pop_front() else { return };
        let Some(from) = self.controls.cursor(board) else { return };
        let (face, map) = (board.grid.face(from), self.layout.big_map(board.grid));
        self.orbit.reveal(face);
        let dir = dir_for_key(way, |dir| match self.controls.shows_map {
            true => map.on_screen(dir),
            false => self.orbit.on_screen(face, dir),
        });
        if !(is_repeat && self.controls.aim == Some(board.grid.step(from, dir).tile)) {
            self.controls.step(board, dir);
        }
        self.controls.cursor(board).inspect(|&tile| self.orbit.reveal(board.grid.face(tile)));
    }
}
