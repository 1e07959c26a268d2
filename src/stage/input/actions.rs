//! A game declares its actions and asks for those, whichever key or button they are on.

use std::fmt::{self, Display};

use super::gamepads::button_name;
use super::{Device, GamepadButton, Input, KeyCode, KeyEvent, key_name};
use crate::platform::GamepadId;

/// Something that a player does with a key or a button. Make each a `const`, and `match` on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// Its name in the settings file, which must never change.
    pub id: &'static str,
    pub name: &'static str,
    /// Up to two. Where two people share the keyboard, each has one.
    pub keys: &'static [KeyCode],
    pub buttons: &'static [GamepadButton],
}

impl Action {
    /// These two work in every game. Only the first can be rebound.
    pub const MUTE: Self = Self::new("mute", "Mute", &[KeyCode::N], &[]);
    pub const BACK: Self = Self::new("back", "Back", &[KeyCode::Escape; 2], &[GamepadButton::B]);

    pub const fn new(
        id: &'static str,
        name: &'static str,
        keys: &'static [KeyCode],
        buttons: &'static [GamepadButton],
    ) -> Self {
        Self { id, name, keys, buttons }
    }
}

/// Whose keys and gamepad are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    /// One person has them all, or two take turns.
    Any,
    /// One of several who play at once, counted from 0. The first two have half the keyboard each.
    Of { person: usize, people: usize },
}

impl Hands {
    pub const PAIR: [Self; 2] = [Self::of(0, 2), Self::of(1, 2)];

    pub const fn of(person: usize, people: usize) -> Self {
        if people > 1 { Self::Of { person, people } } else { Self::Any }
    }

    pub fn have_keys(self) -> bool {
        self.include(0) || self.include(1)
    }

    /// Whether they are `person`'s, alone or shared.
    pub fn include(self, person: usize) -> bool {
        !matches!(self, Self::Of { person: other, .. } if other != person)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Repeat,
    Up,
}

impl Input {
    /// What happened in this frame to any of `actions`, in order.
    pub fn actions<'a>(
        &'a self,
        actions: &'a [Action],
        hands: Hands,
    ) -> impl Iterator<Item = (Action, Phase)> {
        let by_key = self.keys.iter().flat_map(move |event| {
            let (key, phase) = match *event {
                KeyEvent::Down(key) => (key, Phase::Down),
                KeyEvent::Repeat(key) => (key, Phase::Repeat),
                KeyEvent::Up(key) => (key, Phase::Up),
            };
            let action = actions.iter().find(|&&it| self.keys_for(it, hands).any(|it| it == key));
            action.map(|&action| (action, phase))
        });
        by_key.chain(self.gamepads.events(hands).filter_map(|(button, phase)| {
            Some((*actions.iter().find(|action| action.buttons.contains(&button))?, phase))
        }))
    }

    /// Whether it began in this frame.
    pub fn began(&self, action: Action, hands: Hands) -> bool {
        self.actions(&[action], hands).any(|(_, phase)| phase == Phase::Down)
    }

    pub fn is_held(&self, action: Action, hands: Hands) -> bool {
        self.keys_for(action, hands).any(|key| self.is_down(key))
            || action.buttons.iter().any(|&button| self.gamepads.is_down(button, hands))
    }

    pub fn has_gamepad(&self, hands: Hands) -> bool {
        self.gamepad_of(hands).is_some()
    }

    pub(in crate::stage) fn gamepad_of(&self, hands: Hands) -> Option<GamepadId> {
        self.gamepads
            .in_use(hands)
            .filter(|_| hands != Hands::Any || self.device == Device::Gamepad)
    }

    fn uses_buttons(&self, hands: Hands) -> bool {
        self.has_gamepad(hands) || !hands.have_keys()
    }

    /// The key or button to press, for a hint.
    pub fn hint(&self, action: Action, hands: Hands) -> &'static str {
        let button = action.button_name().filter(|_| self.uses_buttons(hands));
        button.or(self.keys_for(action, hands).next().map(key_name)).unwrap_or("(no key)")
    }

    /// One hint for the actions that go up, left, down and right.
    pub fn steering_hint(&self, actions: [Action; 4], hands: Hands) -> impl Display {
        fmt::from_fn(move |text| match actions.map(|action| self.hint(action, hands)) {
            _ if self.uses_buttons(hands) => text.write_str("Stick or D-pad"),
            ["Up", "Left", "Down", "Right"] => text.write_str("Arrows"),
            [up, left, down, right] => write!(text, "{up} {left} {down} {right}"),
        })
    }

    pub fn keys_for(&self, action: Action, hands: Hands) -> impl Iterator<Item = KeyCode> {
        let keys = self.keymap.keys(action).into_iter().enumerate();
        keys.filter_map(move |(person, key)| key.filter(|_| hands.include(person)))
    }
}

impl Action {
    pub fn button_name(self) -> Option<&'static str> {
        self.buttons.first().copied().map(button_name)
    }
}

#[cfg(test)]
mod tests {
    use macroquad::miniquad::{EventHandler, KeyMods};

    use super::*;
    use crate::platform::GamepadChange;

    const JUMP: Action =
        Action::new("jump", "Jump", &[KeyCode::Space, KeyCode::Enter], &[GamepadButton::A]);
    const HANDS: [Hands; 3] = [Hands::Any, Hands::PAIR[0], Hands::PAIR[1]];

    #[test]
    fn an_action_follows_its_key_and_so_does_its_hint() {
        let mut input = Input::default();
        input.keymap.bind(JUMP, 0, Some(KeyCode::J), &[JUMP]);
        input.key_down_event(KeyCode::Space, KeyMods::default(), false);
        assert!(!input.began(JUMP, Hands::Any));
        input.key_down_event(KeyCode::J, KeyMods::default(), false);
        assert_eq!(HANDS.map(|hands| input.began(JUMP, hands)), [true, true, false]);
        assert_eq!(HANDS.map(|hands| input.is_held(JUMP, hands)), [true, true, false]);
        assert_eq!(HANDS.map(|hands| input.hint(JUMP, hands)), ["J", "J", "Enter"]);
        assert_eq!(input.hint(JUMP, Hands::of(2, 3)), "A");
        assert_eq!(input.muted().hint(JUMP, Hands::Any), "J");
    }

    #[test]
    fn a_button_is_its_action_in_a_game_and_a_key_in_a_menu_and_nothing_under_one() {
        let mut input = Input::default();
        for change in [GamepadChange::Connected, GamepadChange::Button(GamepadButton::A, true)] {
            input.gamepads.hear(GamepadId(0), change);
        }
        assert_eq!(HANDS.map(|hands| input.began(JUMP, hands)), [true, false, true]);
        assert_eq!([HANDS[1], HANDS[2]].map(|hands| input.hint(JUMP, hands)), ["Space", "A"]);
        assert!(input.pressed(KeyCode::Enter));
        let muted = input.muted();
        assert!(!muted.is_held(JUMP, Hands::Any) && !muted.pressed(KeyCode::Enter));
    }
}
