//! From mouse, keys and fingers to one thrower's pad.

use macroquad::math::{Rect, Vec2, vec2};

use crate::games::burst::rules::aim::AXIS_LIMIT;
use crate::games::burst::rules::components::BallColor;
use crate::games::burst::rules::{Command, THROW_BUTTON};
use crate::sim::{Pad, Seat};
use crate::stage::ControlHelp;
use crate::stage::input::{Input, KeyCode, KeyEvent, MouseButton, Pointer, Press};
use crate::stage::motion::approach;
use crate::stage::ui::Ui;

/// How quickly the camera follows the hand.
const FOLLOW_RATE: f32 = 16.0;
/// Keys start slow, for fine aim, and reach the second speed after [`KEY_RAMP_SECONDS`].
const KEY_SPEEDS: [f32; 2] = [0.45, 1.5];
const KEY_RAMP_SECONDS: f32 = 0.5;
/// A drag across this share of the pane's short side takes the aim from the middle to the edge.
const DRAG_REACH: f32 = 0.4;

pub struct Keys {
    /// Left, right, down and up.
    aim: [KeyCode; 4],
    throw: KeyCode,
    colors: [KeyCode; 3],
    reset: KeyCode,
    pub color_names: [&'static str; 3],
    pub reset_name: &'static str,
    /// For the HUD of a split screen.
    pub hints: [&'static str; 2],
}

static KEYS: [Keys; 2] = {
    use KeyCode::*;
    [
        Keys {
            aim: [A, D, S, W],
            throw: Space,
            colors: [Key1, Key2, Key3],
            reset: R,
            color_names: ["1", "2", "3"],
            reset_name: "R",
            hints: ["Mouse or W A S D to aim", "Hold click or Space · R resets"],
        },
        Keys {
            aim: [Left, Right, Down, Up],
            throw: Enter,
            colors: [Key8, Key9, Key0],
            reset: Backspace,
            color_names: ["8", "9", "0"],
            reset_name: "Backspace",
            hints: ["Arrow keys to aim", "Hold Enter · Backspace resets"],
        },
    ]
};

/// What a pointer can hold to charge.
#[derive(Clone, Copy)]
pub enum Grip {
    Mouse,
    ThrowButton,
}

pub struct Controls {
    /// Someone who has the keyboard to themselves can use either side of it.
    keys: &'static [Keys],
    has_mouse: bool,
    /// Both run from −1 to 1. The camera, and so the throw, follows `aim`.
    goal: Vec2,
    aim: Vec2,
    key_seconds: f32,
    /// The throw key, if it went down during the match and not in a menu.
    throw_key: Option<KeyCode>,
    /// Whether each [`Grip`] is held.
    grips: [bool; 2],
}

impl Controls {
    pub fn new(seat: Seat, is_sharing: bool) -> Self {
        Self {
            keys: if is_sharing { &KEYS[seat.index()..=seat.index()] } else { &KEYS },
            has_mouse: !is_sharing || seat == Seat::First,
            goal: Vec2::ZERO,
            aim: Vec2::ZERO,
            key_seconds: 0.0,
            throw_key: None,
            grips: [false; 2],
        }
    }

    pub fn keys(&self) -> &'static Keys {
        &self.keys[0]
    }

    pub fn axes(&self) -> [i16; 2] {
        (self.aim * f32::from(AXIS_LIMIT)).round().to_array().map(|axis| axis as i16)
    }

    pub fn read(&mut self, ui: &Ui, area: Rect, pad: &mut Pad) {
        self.steer(&ui.input, area, ui.delta);
        self.aim += (self.goal - self.aim) * approach(FOLLOW_RATE, ui.delta);
        pad.aim(self.axes());

        for event in &ui.input.keys {
            match *event {
                KeyEvent::Down(key) => self.press(key, pad),
                KeyEvent::Up(key) => _ = self.throw_key.take_if(|held| *held == key),
                KeyEvent::Repeat(_) => {}
            }
            self.update_button(pad);
        }
        // A release that happened under a menu was never seen here.
        self.throw_key.take_if(|key| !ui.input.is_down(*key));
        let is_click = |press: &&Press| press.pointer == Pointer::Mouse(MouseButton::Left);
        let clicks = ui.input.scene_presses().filter(is_click);
        let has_mouse = self.has_mouse;
        self.follow(Grip::Mouse, clicks.filter(|_| has_mouse), pad);
    }

    /// Charges for as long as one of `presses` lasts, however short that is.
    pub fn follow<'p>(
        &mut self,
        grip: Grip,
        presses: impl Iterator<Item = &'p Press>,
        pad: &mut Pad,
    ) {
        let mut is_held = false;
        for press in presses {
            self.grips[grip as usize] = true;
            self.update_button(pad);
            is_held |= !press.ended;
            self.grips[grip as usize] = is_held;
            self.update_button(pad);
        }
        self.grips[grip as usize] = is_held;
        self.update_button(pad);
    }

    fn update_button(&self, pad: &mut Pad) {
        let is_held = self.throw_key.is_some() || self.grips.contains(&true);
        pad.hold(if is_held { THROW_BUTTON } else { 0 });
    }

    fn press(&mut self, key: KeyCode, pad: &mut Pad) {
        for keys in self.keys {
            if key == keys.throw {
                self.throw_key = Some(key);
            } else if key == keys.reset {
                pad.send(Command::Reset);
            } else if let Some(index) = keys.colors.iter().position(|color| *color == key) {
                pad.send(Command::Color(BallColor::ALL[index]));
            }
        }
    }

    fn steer(&mut self, input: &Input, area: Rect, delta: f32) {
        let upward = vec2(1.0, -1.0);
        if let Some(mouse) = input.mouse.filter(|_| self.has_mouse && input.mouse_moved) {
            self.goal = (mouse - area.center()) / (area.size() * 0.45) * upward;
        }
        let fingers =
            input.scene_presses().filter(|press| matches!(press.pointer, Pointer::Finger(_)));
        for finger in fingers.filter(|finger| area.contains(finger.start)) {
            self.goal += finger.moved / (area.size().min_element() * DRAG_REACH) * upward;
        }

        let is_down = |side: usize| {
            self.keys
                .iter()
                .any(|keys| input.is_down(keys.aim[side]) || input.pressed(keys.aim[side]))
        };
        let [left, right, down, up] = [0, 1, 2, 3].map(|side| f32::from(is_down(side)));
        let direction = vec2(right - left, up - down);
        self.key_seconds = if direction == Vec2::ZERO { 0.0 } else { self.key_seconds + delta };
        let ramp = (self.key_seconds / KEY_RAMP_SECONDS).min(1.0);
        self.goal += direction * (KEY_SPEEDS[0] + (KEY_SPEEDS[1] - KEY_SPEEDS[0]) * ramp) * delta;
        self.goal = self.goal.clamp(Vec2::NEG_ONE, Vec2::ONE);
    }
}

pub fn help(is_touch: bool, is_split: bool) -> &'static [ControlHelp] {
    match (is_touch, is_split) {
        (true, _) => &[
            ControlHelp { action: "Aim", how: "Drag anywhere" },
            ControlHelp { action: "Throw", how: "Hold Throw, then let go" },
            ControlHelp { action: "Colour", how: "Tap a colour" },
            ControlHelp { action: "Reset", how: "Tap the round arrow" },
        ],
        (false, false) => &[
            ControlHelp { action: "Aim", how: "Mouse, arrows or W A S D" },
            ControlHelp { action: "Throw", how: "Hold click or Space" },
            ControlHelp { action: "Colour", how: "1, 2 or 3" },
            ControlHelp { action: "Reset", how: "R" },
            ControlHelp { action: "Textures", how: "T for cubes, G for the floor" },
        ],
        (false, true) => &[
            ControlHelp { action: "Aim", how: "Mouse or W A S D  |  Arrows" },
            ControlHelp { action: "Throw", how: "Click or Space  |  Enter" },
            ControlHelp { action: "Colour", how: "1 2 3  |  8 9 0" },
            ControlHelp { action: "Reset", how: "R  |  Backspace" },
            ControlHelp { action: "Textures", how: "T for cubes, G for the floor" },
        ],
    }
}
