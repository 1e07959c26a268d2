//! What the keys and buttons do, and how the pause menu says so.

use crate::games::ControlHelp;
use crate::games::throwing::{Keys, is_by_touch};
use crate::games::topple::rules::level::Mode;
use crate::stage::input::GamepadButton::{self as Button, Cross};
use crate::stage::input::{Action, Hands, Input, KeyCode as Key, Way};

pub const KEYS: Keys = Keys {
    aiming: [
        Action::new("topple.up", "Aim up", &[Key::W, Key::Up], &[Cross(Way::Up)]),
        Action::new("topple.left", "Aim left", &[Key::A, Key::Left], &[Cross(Way::Left)]),
        Action::new("topple.down", "Aim down", &[Key::S, Key::Down], &[Cross(Way::Down)]),
        Action::new("topple.right", "Aim right", &[Key::D, Key::Right], &[Cross(Way::Right)]),
    ],
    throw: Action::new(
        "topple.throw",
        "Throw",
        &[Key::Space, Key::Enter],
        &[Button::A, Button::RightTrigger],
    ),
};
pub const WALKING: [Action; 2] = [
    Action::new("topple.walk-left", "Go left", &[Key::Q, Key::Comma], &[Button::LeftBumper]),
    Action::new("topple.walk-right", "Go right", &[Key::E, Key::Period], &[Button::RightBumper]),
];
/// In the order of the kinds of ball.
pub const BALLS: [Action; 3] = [
    Action::new("topple.plain", "Plain ball", &[Key::Key1, Key::Key8], &[Button::B]),
    Action::new("topple.heavy", "Heavy ball", &[Key::Key2, Key::Key9], &[Button::X]),
    Action::new("topple.bomb", "Bomb ball", &[Key::Key3, Key::Key0], &[Button::Y]),
];
pub const RESTART: Action =
    Action::new("topple.restart", "Restart", &[Key::R, Key::Backspace], &[Button::LeftTrigger]);
pub const LEVELS: Action = Action::new("topple.levels", "Levels", &[Key::L], &[Button::Select]);

pub const ACTIONS: &[Action] = {
    let ([up, left, down, right], [plain, heavy, bomb]) = (KEYS.aiming, BALLS);
    &[
        up, left, down, right, KEYS.throw, WALKING[0], WALKING[1], plain, heavy, bomb, RESTART,
        LEVELS,
    ]
};

pub fn help(input: &Input, mode: Mode, people: usize) -> Vec<ControlHelp> {
    let walk = if mode == Mode::Siege { "Rival" } else { "Walk" };
    let mut rows = KEYS.help(input, people);
    if is_by_touch(input, Hands::Any) {
        rows.extend([
            ControlHelp::new(walk, "Tap an arrow"),
            ControlHelp::new("Ball", "Tap a ball"),
        ]);
        return rows;
    }
    let row = |name, actions: &[Action]| {
        ControlHelp::of_each(name, people, |hands| {
            Vec::from_iter(actions.iter().map(|&action| input.hint(action, hands))).join(" ")
        })
    };
    rows.extend([row(walk, &WALKING), row("Ball", &BALLS)]);
    rows.extend((mode == Mode::Puzzle).then(|| row(RESTART.name, &[RESTART])));
    rows
}
