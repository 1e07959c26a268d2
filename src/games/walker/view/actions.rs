//! What the keys and buttons do, and how the pause menu says so.

use macroquad::math::Vec2;

use crate::games::ControlHelp;
use crate::stage::input::GamepadButton::{self as Button, Click, Cross, Lean};
use crate::stage::input::{Action, Hands, Input, KeyCode as Key, Stick, Way};

pub const UP: Action =
    Action::new("walker.up", "Step up", &[Key::W, Key::Up], &[Cross(Way::Up), Lean(Way::Up)]);
pub const LEFT: Action = Action::new(
    "walker.left",
    "Step left",
    &[Key::A, Key::Left],
    &[Cross(Way::Left), Lean(Way::Left)],
);
pub const DOWN: Action = Action::new(
    "walker.down",
    "Step down",
    &[Key::S, Key::Down],
    &[Cross(Way::Down), Lean(Way::Down)],
);
pub const RIGHT: Action = Action::new(
    "walker.right",
    "Step right",
    &[Key::D, Key::Right],
    &[Cross(Way::Right), Lean(Way::Right)],
);
pub const CONFIRM: Action = Action::new("walker.confirm", "Confirm", &[Key::Enter], &[Button::A]);
/// On the CPU's turn it speeds that up. In real time it makes or pushes a cube, or buys.
pub const LIST: Action =
    Action::new("walker.actions", "Actions", &[Key::F, Key::Slash], &[Button::X]);
/// For real time. On a gamepad, the button that confirms does it.
pub const ATTACK: Action =
    Action::new("walker.attack", "Attack the nearest", &[Key::C, Key::Period], &[]);
/// In real time it stops the clock, against the CPU.
pub const END_TURN: Action =
    Action::new("walker.end-turn", "End turn", &[Key::Space], &[Button::Y]);
/// B undoes only when there is nothing to back out of.
pub const UNDO: Action =
    Action::new("walker.undo", "Undo", &[Key::Z, Key::Backspace], &[Button::B]);
pub const NEXT: Action =
    Action::new("walker.next", "Next unit", &[Key::Tab, Key::Comma], &[Button::RightBumper]);
pub const ALL: Action =
    Action::new("walker.all", "All units", &[Key::G, Key::L], &[Button::LeftBumper]);
pub const THREATS: Action =
    Action::new("walker.threats", "Threats", &[Key::T], &[Button::LeftTrigger]);
pub const MAP: Action = Action::new("walker.map", "Map", &[Key::M], &[Button::RightTrigger]);
pub const TURN_LEFT: Action = Action::new("walker.turn-left", "Turn left", &[Key::Q], &[]);
pub const TURN_RIGHT: Action = Action::new("walker.turn-right", "Turn right", &[Key::E], &[]);
pub const ZOOM_IN: Action =
    Action::new("walker.zoom-in", "Zoom in", &[Key::Equal, Key::KpAdd], &[Click(Stick::Right)]);
pub const ZOOM_OUT: Action = Action::new(
    "walker.zoom-out",
    "Zoom out",
    &[Key::Minus, Key::KpSubtract],
    &[Click(Stick::Left)],
);
pub const OPTIONS: Action = Action::new("walker.options", "Options", &[Key::O], &[Button::Select]);

#[rustfmt::skip]
pub const ACTIONS: &[Action] = &[
    UP, LEFT, DOWN, RIGHT, CONFIRM, LIST, ATTACK, END_TURN, UNDO, NEXT, ALL, THREATS, MAP,
    TURN_LEFT, TURN_RIGHT, ZOOM_IN, ZOOM_OUT, OPTIONS,
];

/// Which way on the screen a step goes.
pub fn arrow(action: Action) -> Option<Vec2> {
    match action {
        UP => Some(Vec2::NEG_Y),
        LEFT => Some(Vec2::NEG_X),
        DOWN => Some(Vec2::Y),
        RIGHT => Some(Vec2::X),
        _ => None,
    }
}

pub fn real_time_help(input: &Input, people: usize) -> Vec<ControlHelp> {
    let each =
        |name, action| ControlHelp::of_each(name, people, |it| input.hint(action, it).to_owned());
    let look = |how| ControlHelp::new("Look", how).for_watchers_too();
    if input.is_touch {
        return vec![
            ControlHelp::new("Order", "Tap a tile or an enemy"),
            ControlHelp::new("Make a cube", "Hold a tile beside a wizard"),
            ControlHelp::new("Select", "Tap a friend, or its card"),
            look("Drag to turn, pinch to zoom"),
        ];
    }
    let attack = |hands| {
        input.hint(if input.has_gamepad(hands) { CONFIRM } else { ATTACK }, hands).to_owned()
    };
    let select = |hands| format!("{}; {} for all", input.hint(NEXT, hands), input.hint(ALL, hands));
    vec![
        ControlHelp::new("Order", "Click a tile or an enemy"),
        ControlHelp::of_each("Steer", people, |it| {
            input.steering_hint([UP, LEFT, DOWN, RIGHT], it).to_string()
        }),
        ControlHelp::of_each("Attack", people, attack),
        each("Cube, or buy", LIST),
        ControlHelp::of_each("Select", people, select),
        look("Drag, wheel or right stick"),
        ControlHelp::new(
            "Stop the clock",
            format!("{}, against the CPU", input.hint(END_TURN, Hands::Any)),
        ),
    ]
}

pub fn help(input: &Input) -> Vec<ControlHelp> {
    let (row, hint) = (ControlHelp::new, |action| input.hint(action, Hands::Any));
    let steering = input.steering_hint([UP, LEFT, DOWN, RIGHT], Hands::Any);
    let [confirm, list, end_turn, undo, next, all] =
        [CONFIRM, LIST, END_TURN, UNDO, NEXT, ALL].map(hint);
    let [threats, map, options] = [THREATS, MAP, OPTIONS].map(hint);
    let [left, right, closer, further] = [TURN_LEFT, TURN_RIGHT, ZOOM_IN, ZOOM_OUT].map(hint);
    let step = row("Step", format!("{steering}; {confirm} confirms"));
    let plan = row("Plan", format!("{threats} threats; {map} map; {undo} undoes"));
    let end = row("End turn", format!("{end_turn}; {list} speeds the CPU up"));
    if input.has_gamepad(Hands::Any) {
        vec![
            step,
            row("Actions", list.to_owned()),
            row("Select", format!("{next} for the next; {all} for all")),
            row("Look", format!("Right stick; {closer} and {further} zoom")).for_watchers_too(),
            plan,
            end,
            row("Options", options.to_owned()),
        ]
    } else if input.is_touch {
        vec![
            ControlHelp::new("Order", "Tap to preview, again to confirm"),
            ControlHelp::new("Actions", "Hold a tile, or tap your unit"),
            ControlHelp::new("Select", "Tap a friend, or its card"),
            ControlHelp::new("Look", "Drag to turn, pinch to zoom").for_watchers_too(),
        ]
    } else {
        vec![
            ControlHelp::new("Order", "Click a tile or an enemy"),
            step,
            row("Actions", format!("{list}, or right-click a tile")),
            row("Select", format!("{next}; Shift-click adds; {all} for all")),
            row("Look", format!("Drag, wheel, {left} and {right}")).for_watchers_too(),
            plan,
            end,
        ]
    }
}
