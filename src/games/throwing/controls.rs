//! From mouse, keys, fingers and gamepad to one thrower's pad.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::charge::{AXIS_LIMIT, DROP_BUTTON, THROW_BUTTON};
use super::keys::{Keys, has_mouse, is_by_touch};
use crate::sim::Pad;
use crate::stage::input::{Hands, Input, MouseButton, Phase, Pointer, Press, Stick};
use crate::stage::motion::approach;
use crate::stage::ui::{Button, Ui};

/// Of the round button that a finger holds.
pub const THROW_SIZE: f32 = 104.0;
/// How quickly the aim follows the hand.
const FOLLOW_RATE: f32 = 16.0;
/// Keys start slow, for fine aim, and reach the second speed after [`KEY_RAMP_SECONDS`].
const KEY_SPEEDS: [f32; 2] = [0.45, 1.5];
const KEY_RAMP_SECONDS: f32 = 0.5;
/// At full tilt. It falls with the square of the tilt, for fine aim.
const STICK_SPEED: f32 = 1.8;
/// A drag across this share of the pane's short side takes the aim from the middle to the edge.
const DRAG_REACH: f32 = 0.4;

/// What can be held to charge.
#[derive(Clone, Copy)]
enum Grip {
    /// A key or a gamepad's button. It counts only if it went down in the match, and not in a menu.
    Key,
    Mouse,
    ThrowButton,
}

pub struct Controls {
    pub hands: Hands,
    keys: Keys,
    /// Both run from −1 to 1. The throw follows `aim`.
    goal: Vec2,
    aim: Vec2,
    key_seconds: f32,
    /// Whether each [`Grip`] is held.
    grips: [bool; 3],
}

impl Controls {
    pub fn new(hands: Hands, keys: Keys) -> Self {
        Self { hands, keys, goal: Vec2::ZERO, aim: Vec2::ZERO, key_seconds: 0.0, grips: [false; 3] }
    }

    pub fn aiming_at(self, axes: [i16; 2]) -> Self {
        let aim = Vec2::from(axes.map(f32::from)) / f32::from(AXIS_LIMIT);
        Self { goal: aim, aim, ..self }
    }

    pub fn axes(&self) -> [i16; 2] {
        (self.aim * f32::from(AXIS_LIMIT)).round().to_array().map(|axis| axis as i16)
    }

    /// `aim_at` gives the aim for a place of the mouse.
    pub fn read(&mut self, ui: &Ui, area: Rect, aim_at: impl Fn(Vec2) -> Vec2, pad: &mut Pad) {
        let (input, has_mouse) = (&ui.input, has_mouse(self.hands));
        self.goal =
            input.mouse.filter(|_| has_mouse && input.mouse_moved).map_or(self.goal, aim_at);
        self.steer(input, area, ui.delta);
        self.aim += (self.goal - self.aim) * approach(FOLLOW_RATE, ui.delta);
        pad.aim(self.axes());
        if input.is_interrupted || input.gamepads.has_lost_one() {
            self.drop_charge(pad);
        }

        for (_, phase) in input.actions(&[self.keys.throw], self.hands) {
            if phase != Phase::Repeat {
                self.grip(Grip::Key, phase == Phase::Down, pad);
            }
        }
        let is_click = |press: &&Press| press.pointer == Pointer::Mouse(MouseButton::Left);
        let clicks = input.scene_presses().filter(is_click).filter(|_| has_mouse);
        if ui.comfort.clicks_to_charge {
            for _ in clicks.filter(|click| click.began) {
                self.grip(Grip::Mouse, !self.grips[Grip::Mouse as usize], pad);
            }
        } else {
            self.follow(Grip::Mouse, clicks, pad);
        }
    }

    /// Shows a finger its button, in the bottom right corner of `room`.
    pub fn throw_button(&mut self, ui: &mut Ui, room: Rect, color: Color, pad: &mut Pad) {
        let size = (room.w - 8.0).min(THROW_SIZE);
        let area = Rect::new(room.right() - size, room.bottom() - size, size, size);
        let button = Button::new("Throw").color(color).round().in_hud();
        let response = is_by_touch(&ui.input, self.hands).then(|| button.respond(ui, area));
        self.follow(Grip::ThrowButton, response.into_iter().flat_map(|it| ui.presses_on(it)), pad);
    }

    /// Charges for as long as one of `presses` lasts, however short that is.
    fn follow<'p>(&mut self, grip: Grip, presses: impl Iterator<Item = &'p Press>, pad: &mut Pad) {
        let mut is_held = false;
        for press in presses {
            if press.cancelled {
                self.drop_charge(pad);
                continue;
            }
            self.grip(grip, true, pad);
            is_held |= !press.ended;
            self.grip(grip, is_held, pad);
        }
        self.grip(grip, is_held, pad);
    }

    pub fn drop_charge(&mut self, pad: &mut Pad) {
        if std::mem::take(&mut self.grips).contains(&true) {
            [DROP_BUTTON, 0].into_iter().for_each(|buttons| pad.hold(buttons));
        }
    }

    fn grip(&mut self, grip: Grip, is_held: bool, pad: &mut Pad) {
        self.grips[grip as usize] = is_held;
        pad.hold(if self.grips.contains(&true) { THROW_BUTTON } else { 0 });
    }

    fn steer(&mut self, input: &Input, area: Rect, delta: f32) {
        let fingers =
            input.scene_presses().filter(|press| matches!(press.pointer, Pointer::Finger(_)));
        for finger in fingers.filter(|finger| area.contains(finger.start)) {
            self.goal += finger.moved / (area.size().min_element() * DRAG_REACH) * vec2(1.0, -1.0);
        }
        for stick in [Stick::Left, Stick::Right].map(|it| input.gamepads.stick(it, self.hands)) {
            self.goal += stick * stick.length() * STICK_SPEED * delta;
        }

        let [up, left, down, right] = self
            .keys
            .aiming
            .map(|way| f32::from(input.is_held(way, self.hands) || input.began(way, self.hands)));
        let direction = vec2(right - left, up - down);
        self.key_seconds = if direction == Vec2::ZERO { 0.0 } else { self.key_seconds + delta };
        let ramp = (self.key_seconds / KEY_RAMP_SECONDS).min(1.0);
        self.goal += direction * (KEY_SPEEDS[0] + (KEY_SPEEDS[1] - KEY_SPEEDS[0]) * ramp) * delta;
        self.goal = self.goal.clamp(Vec2::NEG_ONE, Vec2::ONE);
    }
}
