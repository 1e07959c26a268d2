//! What the keys and buttons do, and how the HUD and the pause menu say so.

use std::fmt::{self, Display};

use crate::games::ControlHelp;
use crate::stage::input::GamepadButton::{self as Button, Cross};
use crate::stage::input::{Action, Hands, Input, KeyCode as Key, Way};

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
pub const AIMING: [Action; 4] = [UP, LEFT, DOWN, RIGHT];
/// In the order of the balls' colours.
pub const COLORS: [Action; 3] = [CORAL, TEAL, YELLOW];

pub fn has_mouse(hands: Hands) -> bool {
    hands.include(0)
}

/// What these hands can do, with `by_mouse` first if that is among it.
fn or_mouse(input: &Input, hands: Hands, by_mouse: &str, otherwise: impl Display) -> impl Display {
    fmt::from_fn(move |text| match has_mouse(hands) && !input.has_gamepad(hands) {
        true => write!(text, "{by_mouse} or {otherwise}"),
        false => otherwise.fmt(text),
    })
}

pub fn how_to_aim(input: &Input, hands: Hands) -> impl Display {
    or_mouse(input, hands, "Mouse", input.steering_hint(AIMING, hands))
}

pub fn help(input: &Input, people: usize) -> Vec<ControlHelp> {
    if input.is_touch && !input.has_gamepad(Hands::Any) {
        return vec![
            ControlHelp::new("Aim", "Drag anywhere"),
            ControlHelp::new("Throw", "Hold Throw, then let go"),
            ControlHelp::new("Colour", "Tap a colour"),
            ControlHelp::new("Reset", "Tap the round arrow"),
        ];
    }
    let row = |name, how: &dyn Fn(Hands) -> String| {
        // A third and a fourth have gamepads, which are all alike.
        let each = (0..people.clamp(1, 3)).map(|person| how(Hands::of(person, people)));
        ControlHelp::new(name, each.collect::<Vec<_>>().join("  |  "))
    };
    let [cubes, floor] = [CUBE_TEXTURE, FLOOR_TEXTURE].map(|it| input.hint(it, Hands::Any));
    let mut rows = vec![
        row("Aim", &|hands| how_to_aim(input, hands).to_string()),
        row("Throw", &|hands| {
            or_mouse(input, hands, "Click", input.hint(THROW, hands)).to_string()
        }),
        row("Colour", &|hands| COLORS.map(|color| input.hint(color, hands)).join(" ")),
        row("Reset", &|hands| input.hint(RESET, hands).to_owned()),
    ];
    if !input.has_gamepad(Hands::Any) {
        rows.push(
            ControlHelp::new("Textures", format!("{cubes} for cubes, {floor} for the floor"))
                .for_watchers_too(),
        );
    }
    rows
}
