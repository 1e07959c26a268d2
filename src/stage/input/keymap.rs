//! Which keys the player has moved, and what keys are called.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, KeyCode};
use crate::platform;

/// An action's first and second key.
type Keys = [Option<KeyCode>; 2];
/// Keys by name, as in the settings file.
type Stored = BTreeMap<String, [Option<String>; 2]>;

/// It holds only what differs from the games' own choices, and is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Keymap(Arc<BTreeMap<String, Keys>>);

impl Keymap {
    pub fn keys(&self, action: Action) -> Keys {
        let moved = self.0.get(action.id).filter(|_| action != Action::BACK);
        moved.copied().unwrap_or(usual_keys(action))
    }

    /// Which of `actions` has `key`, and in which column.
    pub fn holder(&self, key: KeyCode, actions: &[Action]) -> Option<(Action, usize)> {
        actions.iter().find_map(|&action| {
            Some((action, self.keys(action).iter().position(|&other| other == Some(key))?))
        })
    }

    /// If one of `rivals` had the key, the two swap, and that one is returned.
    pub fn bind(
        &mut self,
        action: Action,
        column: usize,
        key: Option<KeyCode>,
        rivals: &[Action],
    ) -> Option<Action> {
        let (old, holder) = (self.keys(action)[column], key.and_then(|it| self.holder(it, rivals)));
        if let Some((rival, its_column)) = holder {
            self.set(rival, its_column, old);
        }
        self.set(action, column, key);
        holder.map(|(rival, _)| rival).filter(|&rival| rival != action)
    }

    fn set(&mut self, action: Action, column: usize, key: Option<KeyCode>) {
        let mut keys = self.keys(action);
        keys[column] = key;
        let moved = Arc::make_mut(&mut self.0);
        if keys == usual_keys(action) {
            moved.remove(action.id);
        } else {
            moved.insert(action.id.to_owned(), keys);
        }
    }
}

fn usual_keys(action: Action) -> Keys {
    [0, 1].map(|column| action.keys.get(column).copied())
}

/// An action with a key that has no such name keeps its usual keys.
impl From<Stored> for Keymap {
    fn from(stored: Stored) -> Self {
        let key = |name: Option<String>| match name {
            None => Some(None),
            Some(name) => {
                NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(&name)).map(|it| Some(it.0))
            }
        };
        let known = stored.into_iter().filter_map(|(id, [a, b])| Some((id, [key(a)?, key(b)?])));
        Self(Arc::new(known.collect()))
    }
}

impl From<Keymap> for Stored {
    fn from(keymap: Keymap) -> Self {
        let names = |keys: &Keys| keys.map(|key| key.map(|key| stored_name(key).to_owned()));
        keymap.0.iter().map(|(id, keys)| (id.clone(), names(keys))).collect()
    }
}

/// Escape, the function keys and those that make shortcuts belong to menus, browser and system.
pub fn is_bindable(key: KeyCode) -> bool {
    NAMES.iter().any(|(other, _)| *other == key)
}

/// As the player's own keyboard has it.
pub fn key_name(key: KeyCode) -> &'static str {
    thread_local! {
        /// A few dozen for each layout, so they are never freed.
        static CAPS: RefCell<BTreeMap<char, &'static str>> = RefCell::default();
    }
    match platform::key_cap(key) {
        None => stored_name(key),
        // Alone, these are too small to read.
        Some(',') => "Comma",
        Some('.') => "Full stop",
        Some(';') => "Semicolon",
        Some('\'') => "Quote",
        Some('`') => "Backquote",
        Some(cap) => {
            CAPS.with_borrow_mut(|caps| *caps.entry(cap).or_insert_with(|| cap.to_string().leak()))
        }
    }
}

fn stored_name(key: KeyCode) -> &'static str {
    let unlisted = if key == KeyCode::Escape { "Escape" } else { "That key" };
    NAMES.iter().find(|(other, _)| *other == key).map_or(unlisted, |(_, name)| name)
}

#[rustfmt::skip]
static NAMES: &[(KeyCode, &str)] = {
    use KeyCode::*;
    &[
        (A, "A"), (B, "B"), (C, "C"), (D, "D"), (E, "E"), (F, "F"), (G, "G"), (H, "H"), (I, "I"),
        (J, "J"), (K, "K"), (L, "L"), (M, "M"), (N, "N"), (O, "O"), (P, "P"), (Q, "Q"), (R, "R"),
        (S, "S"), (T, "T"), (U, "U"), (V, "V"), (W, "W"), (X, "X"), (Y, "Y"), (Z, "Z"),
        (Key1, "1"), (Key2, "2"), (Key3, "3"), (Key4, "4"), (Key5, "5"),
        (Key6, "6"), (Key7, "7"), (Key8, "8"), (Key9, "9"), (Key0, "0"),
        (Minus, "-"), (Equal, "="), (LeftBracket, "["), (RightBracket, "]"), (Backslash, "\\"),
        (Slash, "/"), (Semicolon, "Semicolon"), (Apostrophe, "Quote"), (GraveAccent, "Backquote"),
        (Comma, "Comma"), (Period, "Full stop"),
        (Space, "Space"), (Enter, "Enter"), (Tab, "Tab"), (Backspace, "Backspace"),
        (Left, "Left"), (Right, "Right"), (Up, "Up"), (Down, "Down"),
        (Insert, "Insert"), (Home, "Home"), (End, "End"), (PageUp, "Page up"),
        (PageDown, "Page down"), (LeftShift, "Left Shift"), (RightShift, "Right Shift"),
        (Kp0, "Num 0"), (Kp1, "Num 1"), (Kp2, "Num 2"), (Kp3, "Num 3"), (Kp4, "Num 4"),
        (Kp5, "Num 5"), (Kp6, "Num 6"), (Kp7, "Num 7"), (Kp8, "Num 8"), (Kp9, "Num 9"),
        (KpAdd, "Num +"), (KpSubtract, "Num -"), (KpMultiply, "Num *"), (KpDivide, "Num /"),
        (KpDecimal, "Num ."),
    ]
};

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::KeyCode::{Enter, J, R, Space};
    use super::*;

    const JUMP: Action = Action::new("jump", "Jump", &[Space, Enter], &[]);
    const REST: Action = Action::new("rest", "Rest", &[R], &[]);

    #[test]
    fn a_key_that_is_taken_is_swapped_and_swapping_back_leaves_nothing_to_store() {
        let mut keymap = Keymap::default();
        assert_eq!(keymap.bind(JUMP, 1, Some(R), &[JUMP, REST]), Some(REST));
        let keys = [JUMP, REST].map(|action| keymap.keys(action));
        assert_eq!(keys, [[Some(Space), Some(R)], [Some(Enter), None]]);
        keymap.bind(REST, 0, Some(R), &[JUMP, REST]);
        assert_eq!(keymap, Keymap::default());
        assert_eq!(keymap.bind(JUMP, 0, Some(Enter), &[JUMP, REST]), None);
        assert_eq!(keymap.keys(JUMP), [Some(Enter), Some(Space)]);
    }

    #[test]
    fn every_key_survives_the_file() {
        for &(key, _) in NAMES {
            let mut keymap = Keymap::default();
            keymap.bind(REST, 1, Some(key), &[]);
            assert_eq!(serde_json::from_value::<Keymap>(json!(keymap)).unwrap(), keymap);
        }
    }

    #[test]
    fn a_file_can_neither_name_a_strange_key_nor_move_escape() {
        let file = json!({ "jump": ["Escape", "J"], "rest": [null, "j"], "back": ["J", null] });
        let keymap: Keymap = serde_json::from_value(file).unwrap();
        assert_eq!(keymap.keys(JUMP), [Some(Space), Some(Enter)]);
        assert_eq!(keymap.keys(REST), [None, Some(J)]);
        assert_eq!(keymap.keys(Action::BACK), [Some(KeyCode::Escape); 2]);
    }
}
