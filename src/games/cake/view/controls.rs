//! Taps, drags, keys and buttons for one table.

use macroquad::math::Vec3;

use super::actions::{ACTIONS, DOWN, HINT, LEFT, PICK, PLATES, REDO, RESTART, RIGHT, UNDO, UP};
use super::animation::LIFT;
use super::hand::Hand;
use super::layout::Grid;
use crate::games::cake::rules::Command;
use crate::sim::Pad;
use crate::stage::input::{Action, Hands, Input, Phase, Pointer, key_name};

/// A press that moves less than this is a tap.
const DRAG_START: f32 = 14.0;

/// A press that holds the selected run.
#[derive(Clone, Copy)]
struct Grip {
    pointer: Pointer,
    /// If the run was already lifted, a release in place sets it down.
    was_lifted_before: bool,
}

pub struct Controls {
    pub hand: Hand,
    pub hands: Hands,
    grip: Option<Grip>,
    /// Where on the table the selected run is being dragged.
    pub dragged_to: Option<Vec3>,
    /// The plate that keys or a gamepad point at, once they are in use.
    pub cursor: Option<u8>,
    pub wants_hint: bool,
}

impl Controls {
    pub fn new(hand: Hand, hands: Hands) -> Self {
        Self { hand, hands, grip: None, dragged_to: None, cursor: None, wants_hint: false }
    }

    /// What to write on a plate for those who play by its key.
    pub fn key_of(&self, input: &Input, plate: u8) -> Option<&'static str> {
        let action = *PLATES.get(usize::from(plate))?;
        let is_by_keys = self.cursor.is_some() && !input.has_gamepad(self.hands);
        input.keys_for(action, self.hands).next().filter(|_| is_by_keys).map(key_name)
    }

    pub fn let_go(&mut self) {
        (self.hand.selected, self.grip, self.dragged_to) = (None, None, None);
    }

    pub fn read(&mut self, input: &Input, grid: &Grid, pads: &mut [Pad]) {
        self.read_presses(input, grid, pads);
        self.cursor = self
            .cursor
            .or(input.has_gamepad(self.hands).then_some(0).filter(|_| input.device.steers()));
        if input.began(Action::BACK, self.hands) {
            self.hand.selected = None;
        }
        for (action, phase) in input.actions(ACTIONS, self.hands) {
            match action {
                _ if phase == Phase::Up => {}
                UP => self.move_cursor(grid, 0, -1),
                LEFT => self.move_cursor(grid, -1, 0),
                DOWN => self.move_cursor(grid, 0, 1),
                RIGHT => self.move_cursor(grid, 1, 0),
                UNDO => self.hand.send(Command::Undo, pads),
                REDO => self.hand.send(Command::Redo, pads),
                _ if phase == Phase::Repeat => {}
                RESTART => self.hand.send(Command::Restart, pads),
                PICK => self.hand.pick(*self.cursor.get_or_insert(0), pads),
                HINT => self.wants_hint = true,
                _ => {
                    if let Some(plate) = grid.plates().find(|&it| PLATES[usize::from(it)] == action)
                    {
                        self.hand.pick(plate, pads);
                        self.cursor = Some(plate);
                    }
                }
            }
        }
    }

    fn move_cursor(&mut self, grid: &Grid, x: i8, y: i8) {
        self.cursor = Some(self.cursor.map_or(0, |at| step(grid, at, x, y)));
    }

    fn read_presses(&mut self, input: &Input, grid: &Grid, pads: &mut [Pad]) {
        self.dragged_to = None;
        let is_mine = |start| grid.camera.area.contains(start);
        for press in
            input.scene_presses().filter(|press| press.is_primary() && is_mine(press.start))
        {
            if press.began {
                let plate = grid.plate_at(press.start);
                let was_lifted_before = plate == self.hand.selected;
                match plate {
                    Some(_) if was_lifted_before => {}
                    Some(plate) => self.hand.pick(plate, pads),
                    None => self.hand.selected = None,
                }
                self.grip = Some(Grip { pointer: press.pointer, was_lifted_before });
                self.cursor = None;
            }
            let grip = self.grip.filter(|grip| grip.pointer == press.pointer);
            let (Some(grip), Some(from)) = (grip, self.hand.selected) else { continue };
            let is_drag = press.start.distance(press.position) > DRAG_START;
            if !press.ended {
                self.dragged_to = grid.under(press.position, LIFT).filter(|_| is_drag);
                continue;
            }
            self.grip = None;
            match if is_drag { grid.plate_at(press.position) } else { Some(from) } {
                Some(plate) if plate == from && !grip.was_lifted_before => {}
                Some(plate) if !press.cancelled => self.hand.pick(plate, pads),
                _ => self.hand.selected = None,
            }
        }
    }
}

/// Sideways it runs through all the plates. Up and down it stops at the edge.
fn step(grid: &Grid, from: u8, x: i8, y: i8) -> u8 {
    let count = grid.plates().end;
    let row = (from / grid.columns).saturating_add_signed(y).min((count - 1) / grid.columns);
    let plate = (row * grid.columns + from % grid.columns).min(count - 1);
    (plate + count).saturating_add_signed(x) % count
}
