//! A game's keys for throwing, and how its HUD and the pause menu name them.

use std::fmt::{self, Display};

use crate::games::ControlHelp;
use crate::stage::input::{Action, Hands, Input};

#[derive(Clone, Copy)]
pub struct Keys {
    /// Up, left, down and right.
    pub aiming: [Action; 4],
    pub throw: Action,
}

pub fn has_mouse(hands: Hands) -> bool {
    hands.include(0)
}

pub fn is_by_touch(input: &Input, hands: Hands) -> bool {
    input.is_touch && !input.has_gamepad(hands)
}

/// What these hands can do, with `by_mouse` first if that is among it.
fn or_mouse(input: &Input, hands: Hands, by_mouse: &str, otherwise: impl Display) -> impl Display {
    fmt::from_fn(move |text| match has_mouse(hands) && !input.has_gamepad(hands) {
        true => write!(text, "{by_mouse} or {otherwise}"),
        false => otherwise.fmt(text),
    })
}

impl Keys {
    pub fn how_to_aim(self, input: &Input, hands: Hands) -> impl Display {
        or_mouse(input, hands, "Mouse", input.steering_hint(self.aiming, hands))
    }

    /// A line for a HUD.
    pub fn how_to_throw(self, input: &Input, hands: Hands, clicks_to_charge: bool) -> impl Display {
        let is_by_mouse = has_mouse(hands) && !input.has_gamepad(hands);
        let key = input.hint(self.throw, hands);
        fmt::from_fn(move |text| match (is_by_mouse, clicks_to_charge) {
            _ if is_by_touch(input, hands) => write!(text, "Drag to aim — hold Throw to charge"),
            (false, _) => write!(text, "Hold {key} to charge — release to throw"),
            (true, false) => write!(text, "Hold click to charge — release to throw"),
            (true, true) => write!(text, "Click to charge — click again to throw"),
        })
    }

    /// The first rows of the pause menu's list.
    pub fn help(self, input: &Input, people: usize) -> Vec<ControlHelp> {
        if is_by_touch(input, Hands::Any) {
            return vec![
                ControlHelp::new("Aim", "Drag anywhere"),
                ControlHelp::new("Throw", "Hold Throw, then let go"),
            ];
        }
        vec![
            ControlHelp::of_each("Aim", people, |hands| self.how_to_aim(input, hands).to_string()),
            ControlHelp::of_each("Throw", people, |hands| {
                or_mouse(input, hands, "Click", input.hint(self.throw, hands)).to_string()
            }),
        ]
    }
}
