//! What the keys and buttons do, and how the pause menu says so.

use crate::games::ControlHelp;
use crate::games::cake::rules::level::Limits;
use crate::games::cake::rules::mix::{Mix, Rule};
use crate::stage::input::GamepadButton::{self as Button, Cross, Lean};
use crate::stage::input::{Action, Hands, Input, KeyCode as Key, Way};

pub const UP: Action =
    Action::new("cake.up", "Go up", &[Key::W, Key::Up], &[Cross(Way::Up), Lean(Way::Up)]);
pub const LEFT: Action =
    Action::new("cake.left", "Go left", &[Key::A, Key::Left], &[Cross(Way::Left), Lean(Way::Left)]);
pub const DOWN: Action =
    Action::new("cake.down", "Go down", &[Key::S, Key::Down], &[Cross(Way::Down), Lean(Way::Down)]);
pub const RIGHT: Action = Action::new(
    "cake.right",
    "Go right",
    &[Key::D, Key::Right],
    &[Cross(Way::Right), Lean(Way::Right)],
);
pub const PICK: Action =
    Action::new("cake.pick", "Lift or place", &[Key::Space, Key::Enter], &[Button::A]);
pub const UNDO: Action =
    Action::new("cake.undo", "Undo", &[Key::Z, Key::Backspace], &[Button::LeftBumper]);
pub const REDO: Action =
    Action::new("cake.redo", "Redo", &[Key::X, Key::Period], &[Button::RightBumper]);
pub const RESTART: Action =
    Action::new("cake.restart", "Restart", &[Key::R, Key::Comma], &[Button::X]);
pub const HINT: Action = Action::new("cake.hint", "Hint", &[Key::H, Key::Slash], &[Button::Y]);
pub const MENU: Action = Action::new("cake.menu", "Menu", &[Key::M], &[Button::Select]);

pub const ACTIONS: &[Action] = &[
    UP,
    LEFT,
    DOWN,
    RIGHT,
    PICK,
    UNDO,
    REDO,
    RESTART,
    HINT,
    MENU,
    Action::new("cake.plate1", "Plate 1", &[Key::Key1], &[]),
    Action::new("cake.plate2", "Plate 2", &[Key::Key2], &[]),
    Action::new("cake.plate3", "Plate 3", &[Key::Key3], &[]),
    Action::new("cake.plate4", "Plate 4", &[Key::Key4], &[]),
    Action::new("cake.plate5", "Plate 5", &[Key::Key5], &[]),
    Action::new("cake.plate6", "Plate 6", &[Key::Key6], &[]),
    Action::new("cake.plate7", "Plate 7", &[Key::Key7], &[]),
    Action::new("cake.plate8", "Plate 8", &[Key::Key8], &[]),
    Action::new("cake.plate9", "Plate 9", &[Key::Key9], &[]),
    Action::new("cake.plate10", "Plate 10", &[Key::Key0], &[]),
    Action::new("cake.plate11", "Plate 11", &[Key::Minus], &[]),
    Action::new("cake.plate12", "Plate 12", &[Key::Equal], &[]),
    Action::new("cake.plate13", "Plate 13", &[Key::LeftBracket], &[]),
    Action::new("cake.plate14", "Plate 14", &[Key::RightBracket], &[]),
];

/// The action that picks each plate.
pub const PLATES: &[Action] = ACTIONS.split_at(ACTIONS.len() - Limits::GAME.plates).1;

pub fn help(input: &Input, is_split: bool, mix: Mix) -> Vec<ControlHelp> {
    let hint = |action| input.hint(action, Hands::Any);
    let moving = |hands| {
        let steering = input.steering_hint([UP, LEFT, DOWN, RIGHT], hands);
        format!("{steering}, then {}", input.hint(PICK, hands))
    };
    let for_each_seat = |actions: &[Action]| {
        let hints = |hands| Vec::from_iter(actions.iter().map(|&it| input.hint(it, hands)));
        Hands::PAIR.map(|hands| hints(hands).join(", ")).join("  |  ")
    };
    let has_gamepad = input.has_gamepad(Hands::Any);
    let count = if mix.has(Rule::Tarts) { "four" } else { "six" };
    let mut rows = vec![
        ControlHelp::new("Goal", format!("Put {count} alike on a plate")),
        ControlHelp::new("Rule", "Onto the same kind, or an empty plate"),
        ControlHelp::new("On top", "The tall slices, by the gold rim"),
    ];
    if input.is_touch && !has_gamepad {
        rows.push(ControlHelp::new("Move", "Tap two plates, or drag"));
        return rows;
    }
    rows.extend((!has_gamepad).then(|| ControlHelp::new("Move", "Click two plates, or drag")));
    if is_split {
        rows.extend([
            ControlHelp::new("Player 1", moving(Hands::PAIR[0])),
            ControlHelp::new("Player 2", moving(Hands::PAIR[1])),
            ControlHelp::new("Undo, redo", for_each_seat(&[UNDO, REDO])),
            ControlHelp::new("Restart", for_each_seat(&[RESTART])),
            ControlHelp::new("Hint", for_each_seat(&[HINT])),
        ]);
    } else {
        let [restart, hint_key, menu] = [RESTART, HINT, MENU].map(hint);
        rows.extend([
            ControlHelp::new(if has_gamepad { "Move" } else { "Keys" }, moving(Hands::Any)),
            ControlHelp::new("Undo, redo", [UNDO, REDO].map(hint).join(", ")),
            ControlHelp::new("Also", format!("{restart} restart, {hint_key} hint, {menu} menu")),
        ]);
    }
    rows
}
