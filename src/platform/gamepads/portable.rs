//! Gamepads through gilrs, on Windows, on macOS and in a browser.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Gilrs};

use super::{GamepadButton, GamepadChange, GamepadId, RUMBLE_STRENGTH, Stick, Way};

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// Gamepads that were connected at the start, for which gilrs sends no event.
    unannounced: Vec<GamepadId>,
    /// An effect stops when it is dropped, so each gamepad's last is kept.
    rumbles: Vec<(GamepadId, Effect)>,
}

impl Gamepads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().ok();
        let present = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| GamepadId(id.into()));
        Self { unannounced: present.collect(), gilrs, rumbles: Vec::new() }
    }

    pub fn poll(&mut self, mut report: impl FnMut(GamepadId, GamepadChange)) {
        self.unannounced.drain(..).for_each(|id| report(id, GamepadChange::Connected));
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if let Some(change) = change(event.event) {
                report(GamepadId(event.id.into()), change);
            }
        }
    }

    pub fn rumble(&mut self, id: GamepadId, milliseconds: u16) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(place) = gilrs.gamepads().position(|(other, _)| id.0 == usize::from(other)) else {
            return;
        };
        rumble_in_browser(place, milliseconds);
        let target = gilrs.gamepads().nth(place).filter(|(_, it)| it.is_ff_supported());
        let Some((target, _)) = target else { return };
        let magnitude = (RUMBLE_STRENGTH * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect { kind: BaseEffectType::Strong { magnitude }, ..<_>::default() })
            .repeat(Repeat::For(Ticks::from_ms(milliseconds.into())))
            .gamepads(&[target])
            .finish(gilrs);
        self.rumbles.retain(|(other, _)| *other != id);
        self.rumbles.extend(effect.ok().filter(|it| it.play().is_ok()).map(|it| (id, it)));
    }
}

fn change(event: EventType) -> Option<GamepadChange> {
    Some(match event {
        EventType::Connected => GamepadChange::Connected,
        EventType::Disconnected => GamepadChange::Disconnected,
        EventType::ButtonPressed(which, _) => GamepadChange::Button(button(which)?, true),
        EventType::ButtonReleased(which, _) => GamepadChange::Button(button(which)?, false),
        EventType::AxisChanged(axis, value, _) => match axis {
            Axis::LeftStickX => GamepadChange::StickX(Stick::Left, value),
            Axis::LeftStickY => GamepadChange::StickY(Stick::Left, value),
            Axis::RightStickX => GamepadChange::StickX(Stick::Right, value),
            Axis::RightStickY => GamepadChange::StickY(Stick::Right, value),
            _ => return None,
        },
        _ => return None,
    })
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::A,
        Button::East => GamepadButton::B,
        Button::West => GamepadButton::X,
        Button::North => GamepadButton::Y,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::LeftThumb => GamepadButton::Click(Stick::Left),
        Button::RightThumb => GamepadButton::Click(Stick::Right),
        Button::DPadLeft => GamepadButton::Cross(Way::Left),
        Button::DPadRight => GamepadButton::Cross(Way::Right),
        Button::DPadUp => GamepadButton::Cross(Way::Up),
        Button::DPadDown => GamepadButton::Cross(Way::Down),
        _ => return None,
    })
}

/// gilrs has no rumble in a browser. `place` is the gamepad's index among those connected.
#[cfg(target_arch = "wasm32")]
fn rumble_in_browser(place: usize, milliseconds: u16) {
    #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = cubecadeHost)]
    extern "C" {
        fn rumble(place: usize, milliseconds: u16, strength: f32);
    }
    rumble(place, milliseconds, RUMBLE_STRENGTH);
}

#[cfg(not(target_arch = "wasm32"))]
fn rumble_in_browser(_place: usize, _milliseconds: u16) {}
