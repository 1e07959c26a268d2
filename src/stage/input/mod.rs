//! One frame's input, read from the event queue so that a click shorter than a frame still counts.

mod actions;
mod gamepads;
mod keymap;

use macroquad::input::utils::repeat_all_miniquad_input;
pub use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};

pub use self::actions::{Action, Hands, Phase};
pub use self::gamepads::Gamepads;
use self::gamepads::menu_key;
pub use self::keymap::{Keymap, is_bindable, key_name};
use super::ui::WidgetId;
use crate::platform::{self, GamepadChange, GamepadId};
pub use crate::platform::{GamepadButton, Stick, Way};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

impl Device {
    /// Whether it moves the focus, and has no pointer.
    pub fn steers(self) -> bool {
        matches!(self, Self::Keyboard | Self::Gamepad)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Mouse(MouseButton),
    Finger(u64),
}

/// A mouse button or a finger, from going down to coming up.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub pointer: Pointer,
    pub start: Vec2,
    pub position: Vec2,
    /// How far it moved in this frame.
    pub moved: Vec2,
    pub began: bool,
    pub ended: bool,
    /// It ended without being let go, as when the window lost the focus.
    pub cancelled: bool,
    /// The widget that it began on.
    pub(super) owner: Option<WidgetId>,
}

impl Press {
    /// The left button or a finger.
    pub fn is_primary(&self) -> bool {
        matches!(self.pointer, Pointer::Mouse(MouseButton::Left) | Pointer::Finger(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    Down(KeyCode),
    Repeat(KeyCode),
    Up(KeyCode),
}

/// What a key does to a text field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Type(char),
    Erase,
    Clear,
    Paste,
}

#[derive(Default)]
pub struct Input {
    pub(super) presses: Vec<Press>,
    /// In order.
    pub keys: Vec<KeyEvent>,
    /// In order.
    pub(super) edits: Vec<Edit>,
    pub gamepads: Gamepads,
    pub keymap: Keymap,
    /// Where the mouse is, unless a finger was used since.
    pub mouse: Option<Vec2>,
    pub mouse_moved: bool,
    /// In notches. Away from the player is positive.
    pub wheel: f32,
    pub modifiers: KeyMods,
    /// What the player used last.
    pub device: Device,
    /// Whether the browser's Back was pressed. It counts as Escape too.
    pub is_browser_back: bool,
    /// Whether the last pointer used was a finger.
    pub is_touch: bool,
    is_out_of_focus: bool,
    /// Whether what was held has been cut off, by a menu or by another window, and not let go.
    pub is_interrupted: bool,
    keys_down: Vec<KeyCode>,
    pixels_per_unit: f32,
}

impl Input {
    pub(super) fn new() -> Self {
        Self { is_touch: platform::is_touch_device(), ..Self::default() }
    }

    /// Nothing pressed, for what lies under a menu.
    pub(super) fn muted(&self) -> Self {
        let (gamepads, keymap) = (self.gamepads.muted(), self.keymap.clone());
        let Self { device, is_touch, .. } = *self;
        Self { device, is_touch, gamepads, keymap, is_interrupted: true, ..Self::default() }
    }

    /// Hides this frame's keys and buttons from all that comes after.
    pub(super) fn swallow(&mut self) {
        self.keys.clear();
        self.edits.clear();
        self.gamepads.forget_events();
    }

    pub(super) fn gather_gamepads(&mut self, source: &mut platform::Gamepads, seconds: f32) {
        source.poll(|id, change| self.hear_gamepad(id, change));
        if self.gamepads.advance(seconds) {
            self.device = Device::Gamepad;
        }
    }

    /// Unlike keys, a gamepad's buttons reach every window.
    fn hear_gamepad(&mut self, id: GamepadId, change: GamepadChange) {
        let is_plugging = matches!(change, GamepadChange::Connected | GamepadChange::Disconnected);
        if is_plugging || !self.is_out_of_focus {
            self.gamepads.hear(id, change);
        }
    }

    pub(super) fn gather(&mut self, subscriber: usize, pixels_per_unit: f32) {
        self.presses.retain(|press| !press.ended);
        self.presses.iter_mut().for_each(|press| (press.began, press.moved) = (false, Vec2::ZERO));
        self.swallow();
        (self.mouse_moved, self.wheel, self.pixels_per_unit) = (false, 0.0, pixels_per_unit);
        self.is_interrupted = false;
        repeat_all_miniquad_input(self, subscriber);
        platform::read_own_input(self);
        self.is_browser_back = platform::take_back_press();
        self.keys.extend(self.is_browser_back.then_some(KeyEvent::Down(KeyCode::Escape)));
        // macroquad keeps these until someone asks for them.
        macroquad::input::clear_input_queue();
    }

    /// Whether the player is touching nothing.
    pub fn is_idle(&self) -> bool {
        let has_keys = !self.keys.is_empty() || !self.keys_down.is_empty();
        let has_mouse = self.mouse_moved || self.wheel != 0.0;
        self.presses.is_empty() && !has_keys && !has_mouse && self.gamepads.are_idle()
    }

    /// The presses that are on the scene and not on a widget, in the order that they began.
    pub fn scene_presses(&self) -> impl Iterator<Item = &Press> {
        self.presses.iter().filter(|press| press.owner.is_none())
    }

    pub fn is_down(&self, key: KeyCode) -> bool {
        self.keys_down.contains(&key)
    }

    /// For menus, where a gamepad's buttons count as keys. A game asks for its [`Action`]s.
    pub fn pressed(&self, key: KeyCode) -> bool {
        let is_key = |(button, phase)| phase == Phase::Down && menu_key(button) == Some(key);
        self.keys.contains(&KeyEvent::Down(key)) || self.gamepads.events(Hands::Any).any(is_key)
    }

    /// For menus: the keys that went down or repeated, in order.
    pub fn strokes(&self) -> impl Iterator<Item = KeyCode> {
        let keys = self.keys.iter().filter_map(|event| match *event {
            KeyEvent::Down(key) | KeyEvent::Repeat(key) => Some(key),
            KeyEvent::Up(_) => None,
        });
        let buttons = self.gamepads.events(Hands::Any).filter(|(_, phase)| *phase != Phase::Up);
        keys.chain(buttons.filter_map(|(button, _)| menu_key(button)))
    }

    fn place(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) / self.pixels_per_unit
    }

    fn begin(&mut self, pointer: Pointer, position: Vec2) {
        self.is_touch = matches!(pointer, Pointer::Finger(_));
        self.device = if self.is_touch { Device::Touch } else { Device::Mouse };
        self.mouse = Some(position).filter(|_| !self.is_touch);
        // Its last release may have been missed, outside the window.
        self.end(|other| other == pointer, true);
        let (start, moved) = (position, Vec2::ZERO);
        self.presses.push(Press {
            pointer,
            start,
            position,
            moved,
            began: true,
            ended: false,
            cancelled: false,
            owner: None,
        });
    }

    fn live(&mut self, is_meant: impl Fn(Pointer) -> bool) -> impl Iterator<Item = &mut Press> {
        self.presses.iter_mut().filter(move |press| !press.ended && is_meant(press.pointer))
    }

    fn slide(&mut self, is_meant: impl Fn(Pointer) -> bool, position: Vec2) {
        for press in self.live(is_meant) {
            press.moved += position - std::mem::replace(&mut press.position, position);
        }
    }

    fn end(&mut self, is_meant: impl Fn(Pointer) -> bool, cancelled: bool) {
        self.live(is_meant).for_each(|press| (press.ended, press.cancelled) = (true, cancelled));
    }
}

/// Games need not know of the number pad.
fn plain(key: KeyCode) -> KeyCode {
    if key == KeyCode::KpEnter { KeyCode::Enter } else { key }
}

impl EventHandler for Input {
    fn update(&mut self) {}
    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let position = self.place(x, y);
        self.mouse_moved |= self.mouse != Some(position);
        self.mouse = Some(position);
        self.slide(|pointer| matches!(pointer, Pointer::Mouse(_)), position);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.wheel += y / platform::WHEEL_NOTCH;
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.begin(Pointer::Mouse(button), self.place(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.end(|pointer| pointer == Pointer::Mouse(button), false);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let (finger, position) = (Pointer::Finger(id), self.place(x, y));
        match phase {
            TouchPhase::Started => self.begin(finger, position),
            TouchPhase::Moved => self.slide(|pointer| pointer == finger, position),
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.end(|pointer| pointer == finger, phase == TouchPhase::Cancelled);
            }
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        let key = plain(key);
        (self.device, self.modifiers) = (Device::Keyboard, modifiers);
        let is_command = (modifiers.ctrl && !modifiers.alt) || modifiers.logo;
        // A Russian keyboard has no V, and a Dvorak one has it elsewhere.
        let is_v = || {
            let cap = platform::key_cap(key).filter(char::is_ascii);
            cap.map_or(key == KeyCode::V, |cap| cap == 'V')
        };
        self.edits.extend(match key {
            KeyCode::Backspace if is_command => Some(Edit::Clear),
            KeyCode::Backspace => Some(Edit::Erase),
            KeyCode::Insert if modifiers.shift => Some(Edit::Paste),
            _ => (is_command && is_v()).then_some(Edit::Paste),
        });
        if self.is_down(key) {
            self.keys.push(KeyEvent::Repeat(key));
        } else {
            self.keys_down.push(key);
            self.keys.push(KeyEvent::Down(key));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keys_down.retain(|down| *down != plain(key));
        self.keys.push(KeyEvent::Up(plain(key)));
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        if platform::is_text(letter) && !modifiers.logo && (!modifiers.ctrl || modifiers.alt) {
            self.edits.push(Edit::Type(letter));
        }
    }

    /// miniquad sends this when the focus goes, after which no release will come.
    fn window_minimized_event(&mut self) {
        // A key that went down this very frame would pass for a tap.
        let is_held = |key: &KeyCode| self.keys_down.contains(key);
        self.keys.retain(|event| !matches!(event, KeyEvent::Down(key) if is_held(key)));
        self.keys.extend(self.keys_down.drain(..).map(KeyEvent::Up));
        self.end(|_| true, true);
        self.gamepads = self.gamepads.muted();
        (self.is_out_of_focus, self.is_interrupted) = (true, true);
    }

    fn window_restored_event(&mut self) {
        self.is_out_of_focus = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_is_not_heard_while_another_window_has_the_focus() {
        let (mut input, id) = (Input::default(), GamepadId(0));
        let press = GamepadChange::Button(GamepadButton::A, true);
        [GamepadChange::Connected, press].into_iter().for_each(|it| input.hear_gamepad(id, it));
        input.window_minimized_event();
        input.hear_gamepad(id, press);
        assert!(input.is_idle() && input.is_interrupted);
        input.window_restored_event();
        input.hear_gamepad(id, press);
        assert!(input.pressed(KeyCode::Enter));
    }

    #[test]
    fn a_slow_frame_keeps_its_edits_in_order() {
        let (mut input, plain) = (Input::default(), KeyMods::default());
        input.char_event('a', plain, false);
        input.key_down_event(KeyCode::Backspace, plain, false);
        input.char_event('\u{f702}', plain, false);
        input.char_event('b', plain, false);
        input.key_down_event(KeyCode::V, KeyMods { logo: true, ..plain }, false);
        assert_eq!(input.edits, [Edit::Type('a'), Edit::Erase, Edit::Type('b'), Edit::Paste]);
    }
}
