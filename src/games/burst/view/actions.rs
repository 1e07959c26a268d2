//! What the keys and buttons do, and how the HUD and the pause menu say so.

use crate::games::ControlHelp;
use crate::games::burst::rules::Command;
use crate::games::burst::rules::components::BallColor;
use crate::games::throwing::{Keys, is_by_touch};
use crate::sim::Pad;
use crate::stage::input::GamepadButton::{self as Button, Cross};
use crate::stage::input::{Action, Hands, Input, KeyCode as Key, Phase, Way};

pub const UP: Action = Action::new("burst.up", "Aim up", &[Key::W, Key::Up], &[Cross(Way::Up)]);
pub const LEFT: Action =
    Action::new("burst.left", "Aim left", &[Key::A, Key::Left], &[Cross(Way::Left)]);
pub const DOWN: Action =
    Action::new("burst.down", "Aim down", &[Key::S, Key::Down], &[Cross(Way::Down)]);
pub const RIGHT: Action =
    Action::new("burst.right", "Aim right", &[Key::D, Key::Right], &[Cross(Way::Right)]);
pub const THROW: Action = Action::new(
    "burst.throw",
    "Throw",
    &[Key::Space, Key::Enter],
    &[Button::A, Button::RightTrigger],
);
pub const CORAL: Action =
    Action::new("burst.coral", "Coral", &[Key::Key1, Key::Key8], &[Button::B]);
pub const TEAL: Action = Action::new("burst.teal", "Teal", &[Key::Key2, Key::Key9], &[Button::X]);
pub const YELLOW: Action =
    Action::new("burst.yellow", "Yellow", &[Key::Key3, Key::Key0], &[Button::Y]);
pub const RESET: Action =
    Action::new("burst.reset", "Reset", &[Key::R, Key::Backspace], &[Button::Select]);
/// They open the system's file dialog, which a gamepad could not close.
pub const CUBE_TEXTURE: Action = Action::new("burst.cube-texture", "Cube Texture", &[Key::T], &[]);
pub const FLOOR_TEXTURE: Action =
    Action::new("burst.floor-texture", "Floor Texture", &[Key::G], &[]);

pub const ACTIONS: &[Action] =
    &[UP, LEFT, DOWN, RIGHT, THROW, CORAL, TEAL, YELLOW, RESET, CUBE_TEXTURE, FLOOR_TEXTURE];
pub const KEYS: Keys = Keys { aiming: [UP, LEFT, DOWN, RIGHT], throw: THROW };
/// In the order of the balls' colours.
pub const COLORS: [Action; 3] = [CORAL, TEAL, YELLOW];

pub fn send_commands(input: &Input, hands: Hands, pad: &mut Pad) {
    for (action, _) in input.actions(ACTIONS, hands).filter(|(_, phase)| *phase == Phase::Down) {
        match COLORS.iter().position(|&color| color == action) {
            Some(index) => pad.send(Command::Color(BallColor::ALL[index])),
            None if action == RESET => pad.send(Command::Reset),
            None => {}
        }
    }
}

pub fn help(input: &Input, people: usize) -> Vec<ControlHelp> {
    let mut rows = KEYS.help(input, people);
    if is_by_touch(input, Hands::Any) {
        rows.push(ControlHelp::new("Colour", "Tap a colour"));
        rows.push(ControlHelp::new("Reset", "Tap the round arrow"));
        return rows;
    }
    let colors = |hands| COLORS.map(|color| input.hint(color, hands)).join(" ");
    rows.push(ControlHelp::of_each("Colour", people, colors));
    rows.push(ControlHelp::of_each("Reset", people, |hands| input.hint(RESET, hands).to_owned()));
    let [cubes, floor] = [CUBE_TEXTURE, FLOOR_TEXTURE].map(|it| input.hint(it, Hands::Any));
    if !input.has_gamepad(Hands::Any) {
        rows.push(
            ControlHelp::new("Textures", format!("{cubes} for cubes, {floor} for the floor"))
                .for_watchers_too(),
        );
    }
    rows
}
