//! Taps, drags and keys for one table.

use macroquad::math::Vec3;

use super::animation::LIFT;
use super::hand::Hand;
use super::layout::Grid;
use crate::games::cake::rules::Command;
use crate::sim::Pad;
use crate::stage::ControlHelp;
use crate::stage::input::KeyCode::{self, *};
use crate::stage::input::{Input, KeyEvent, Pointer};

/// A press that moves less than this is a tap.
const DRAG_START: f32 = 14.0;
const PLATE_KEYS: [KeyCode; 12] =
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal];

#[derive(Clone, Copy)]
enum Action {
    Step(i8, i8),
    Pick,
    Send(Command),
    Hint,
}

/// Two who race on one keyboard have a half each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    All,
    LeftHalf,
    RightHalf,
}

impl Keys {
    fn action(self, key: KeyCode) -> Option<Action> {
        let left = [A, D, W, S, Space, Z, X, R, H];
        let right = [Left, Right, Up, Down, Enter, Backspace, Period, Comma, Slash];
        let actions = [
            Action::Step(-1, 0),
            Action::Step(1, 0),
            Action::Step(0, -1),
            Action::Step(0, 1),
            Action::Pick,
            Action::Send(Command::Undo),
            Action::Send(Command::Redo),
            Action::Send(Command::Restart),
            Action::Hint,
        ];
        let halves = [(left, Self::LeftHalf), (right, Self::RightHalf)].into_iter();
        let mut mine = halves.filter(|&(_, half)| self == Self::All || self == half);
        mine.find_map(|(keys, _)| keys.iter().position(|&other| other == key))
            .map(|index| actions[index])
    }
}

/// A press that holds the selected run.
#[derive(Clone, Copy)]
struct Grip {
    pointer: Pointer,
    /// Then letting go on the spot sets the run down.
    was_lifted_before: bool,
}

pub struct Controls {
    pub hand: Hand,
    keys: Keys,
    grip: Option<Grip>,
    /// Where on the table the selected run is being dragged.
    pub dragged_to: Option<Vec3>,
    /// The keyboard's plate, once the keyboard is in use.
    pub cursor: Option<u8>,
    pub wants_hint: bool,
}

impl Controls {
    pub fn new(hand: Hand, keys: Keys) -> Self {
        Self { hand, keys, grip: None, dragged_to: None, cursor: None, wants_hint: false }
    }

    /// What to write on a plate for those who play by its key.
    pub fn key_of(&self, plate: u8) -> Option<char> {
        "1234567890-="
            .chars()
            .nth(plate.into())
            .filter(|_| self.cursor.is_some() && self.keys != Keys::RightHalf)
    }

    pub fn let_go(&mut self) {
        (self.hand.selected, self.grip, self.dragged_to) = (None, None, None);
    }

    pub fn read(&mut self, input: &Input, grid: &Grid, pads: &mut [Pad]) {
        self.read_presses(input, grid, pads);
        for &event in &input.keys {
            let (KeyEvent::Down(key) | KeyEvent::Repeat(key)) = event else { continue };
            let is_repeat = event == KeyEvent::Repeat(key);
            match self.keys.action(key) {
                Some(Action::Step(x, y)) => {
                    self.cursor = Some(self.cursor.map_or(0, |at| step(grid, at, x, y)))
                }
                Some(Action::Send(command @ (Command::Undo | Command::Redo))) => {
                    self.hand.send(command, pads)
                }
                _ if is_repeat => {}
                Some(Action::Send(command)) => self.hand.send(command, pads),
                Some(Action::Pick) => self.hand.pick(*self.cursor.get_or_insert(0), pads),
                Some(Action::Hint) => self.wants_hint = true,
                None if key == Escape => self.hand.selected = None,
                None if self.keys == Keys::RightHalf => {}
                None => {
                    if let Some(plate) =
                        grid.plates().find(|&plate| PLATE_KEYS[usize::from(plate)] == key)
                    {
                        self.hand.pick(plate, pads);
                        self.cursor = Some(plate);
                    }
                }
            }
        }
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

pub fn help(is_touch: bool, is_shared: bool) -> &'static [ControlHelp] {
    const GOAL: ControlHelp = ControlHelp { action: "Goal", how: "Put six alike on a plate" };
    const RULE: ControlHelp =
        ControlHelp { action: "Rule", how: "Onto the same kind, or an empty plate" };
    const ORDER: ControlHelp = ControlHelp { action: "On top", how: "The slices by the gold rim" };
    match (is_touch, is_shared) {
        (true, _) => {
            &[GOAL, RULE, ORDER, ControlHelp { action: "Move", how: "Tap two plates, or drag" }]
        }
        (false, false) => &[
            GOAL,
            RULE,
            ORDER,
            ControlHelp { action: "Move", how: "Click two plates, or drag" },
            ControlHelp { action: "Keys", how: "Arrows and Space, or 1 to 0, - and =" },
            ControlHelp { action: "Undo, redo", how: "Z, X" },
            ControlHelp { action: "Also", how: "R restart, H hint, M menu" },
        ],
        (false, true) => &[
            GOAL,
            ControlHelp { action: "Mouse", how: "Click or drag on your own table" },
            ControlHelp { action: "Player 1", how: "W A S D and Space" },
            ControlHelp { action: "Player 2", how: "Arrows and Enter" },
            ControlHelp { action: "Undo, redo", how: "Z, X or Backspace, full stop" },
            ControlHelp { action: "Restart", how: "R or comma" },
            ControlHelp { action: "Hint", how: "H or slash" },
        ],
    }
}
