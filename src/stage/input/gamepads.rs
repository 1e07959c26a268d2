//! What each gamepad holds, with its buttons repeating as keys do.

use macroquad::math::Vec2;

use super::{Hands, KeyCode, Phase};
use crate::platform::{GamepadButton, GamepadChange, GamepadId, Stick, Way};

/// A worn stick rests this far from its centre.
const DEAD_ZONE: f32 = 0.18;
/// The left stick leans past the first of these, and until it is back within the second.
const LEAN: [f32; 2] = [0.6, 0.4];
const FIRST_REPEAT_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.12;
/// So that one slow frame does not turn a tap into two.
const LONGEST_STEP: f32 = 0.05;

#[derive(Clone)]
struct Gamepad {
    id: GamepadId,
    /// Each with the seconds until it repeats.
    held: Vec<(GamepadButton, f32)>,
    sticks: [Vec2; 2],
    has_been_used: bool,
}

#[derive(Clone, Default)]
pub struct Gamepads {
    /// In the order of connecting. One that leaves keeps its place free, so no other changes hands.
    places: Vec<Option<Gamepad>>,
    /// This frame's, in order, each with its gamepad's place.
    events: Vec<(usize, GamepadButton, Phase)>,
    last_used: Option<usize>,
    has_lost_one: bool,
}

impl Gamepads {
    pub fn count(&self) -> usize {
        self.places.iter().flatten().count()
    }

    pub fn are_idle(&self) -> bool {
        let is_idle = |gamepad: &Gamepad| {
            gamepad.held.is_empty() && gamepad.sticks.iter().all(|tilt| tilt.length() <= DEAD_ZONE)
        };
        self.events.is_empty() && self.places.iter().flatten().all(is_idle)
    }

    /// Whether one that had been played with was disconnected in this frame.
    pub fn has_lost_one(&self) -> bool {
        self.has_lost_one
    }

    /// Where it points, right and up being positive. It is no longer than 1.
    pub fn stick(&self, stick: Stick, hands: Hands) -> Vec2 {
        let pushes = self.in_hands(hands).map(|gamepad| {
            let tilt = gamepad.sticks[stick as usize];
            tilt.normalize_or_zero() * (tilt.length() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE)
        });
        pushes.sum::<Vec2>().clamp_length_max(1.0)
    }

    pub fn pressed(&self, button: GamepadButton) -> bool {
        self.events(Hands::Any).any(|event| event == (button, Phase::Down))
    }

    pub(in crate::stage) fn events(
        &self,
        hands: Hands,
    ) -> impl Iterator<Item = (GamepadButton, Phase)> {
        let mine = self.events.iter().filter(move |(place, ..)| self.is_in(hands, *place));
        mine.map(|&(_, button, phase)| (button, phase))
    }

    pub(super) fn is_down(&self, button: GamepadButton, hands: Hands) -> bool {
        self.in_hands(hands).flat_map(|gamepad| &gamepad.held).any(|(held, _)| *held == button)
    }

    /// The one that these hands last played with.
    pub(super) fn in_use(&self, hands: Hands) -> Option<GamepadId> {
        let gamepad = match hands {
            Hands::Any => self.places[self.last_used?].as_ref(),
            Hands::Of { .. } => self.in_hands(hands).find(|gamepad| gamepad.has_been_used),
        };
        gamepad.map(|gamepad| gamepad.id)
    }

    /// With too few to go round, they go to the last people, as the first have the keys.
    fn is_in(&self, hands: Hands, place: usize) -> bool {
        match hands {
            Hands::Any => true,
            Hands::Of { person, people } => {
                person == place % people + people.saturating_sub(self.places.len())
            }
        }
    }

    fn in_hands(&self, hands: Hands) -> impl Iterator<Item = &Gamepad> {
        let places = self.places.iter().enumerate();
        places.filter(move |(place, _)| self.is_in(hands, *place)).flat_map(|(_, it)| it)
    }

    /// The same gamepads with nothing pressed.
    pub(super) fn muted(&self) -> Self {
        let at_rest = |it: &Gamepad| Gamepad { held: Vec::new(), sticks: [Vec2::ZERO; 2], ..*it };
        let places = self.places.iter().map(|place| place.as_ref().map(at_rest)).collect();
        Self { places, last_used: self.last_used, ..Self::default() }
    }

    pub(super) fn forget_events(&mut self) {
        self.events.clear();
        self.has_lost_one = false;
    }

    pub(super) fn hear(&mut self, id: GamepadId, change: GamepadChange) {
        let known = self.places.iter().position(|it| it.as_ref().is_some_and(|it| it.id == id));
        let Some(place) = known else {
            if change == GamepadChange::Connected {
                self.connect(id);
            }
            return;
        };
        let Some(gamepad) = &mut self.places[place] else { return };
        let tame = |tilt: f32| if tilt.is_nan() { 0.0 } else { tilt.clamp(-1.0, 1.0) };
        match change {
            GamepadChange::Connected => {}
            GamepadChange::Disconnected => {
                self.events.extend(gamepad.held.iter().map(|&(it, _)| (place, it, Phase::Up)));
                self.has_lost_one |= gamepad.has_been_used;
                self.places[place] = None;
            }
            GamepadChange::Button(button, is_down) => self.set(place, button, is_down),
            GamepadChange::StickX(stick, tilt) => gamepad.sticks[stick as usize].x = tame(tilt),
            GamepadChange::StickY(stick, tilt) => gamepad.sticks[stick as usize].y = tame(tilt),
        }
    }

    fn connect(&mut self, id: GamepadId) {
        let gamepad =
            Gamepad { id, held: Vec::new(), sticks: [Vec2::ZERO; 2], has_been_used: false };
        match self.places.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some(gamepad),
            None => self.places.push(Some(gamepad)),
        }
    }

    fn set(&mut self, place: usize, button: GamepadButton, is_down: bool) {
        let Some(gamepad) = &mut self.places[place] else { return };
        match gamepad.held.iter().position(|(held, _)| *held == button) {
            None if is_down => {
                gamepad.held.push((button, FIRST_REPEAT_SECONDS));
                (gamepad.has_been_used, self.last_used) = (true, Some(place));
                self.events.push((place, button, Phase::Down));
            }
            Some(index) if !is_down => {
                gamepad.held.remove(index);
                self.events.push((place, button, Phase::Up));
            }
            _ => {}
        }
    }

    /// Call it after a frame's changes. Returns whether anything went down in that frame.
    pub(super) fn advance(&mut self, seconds: f32) -> bool {
        for place in 0..self.places.len() {
            let Some(gamepad) = &mut self.places[place] else { continue };
            for (button, wait) in &mut gamepad.held {
                *wait -= seconds.min(LONGEST_STEP);
                if *wait <= 0.0 {
                    *wait = REPEAT_SECONDS;
                    self.events.push((place, *button, Phase::Repeat));
                }
            }
            let lean = gamepad.lean();
            for (way, _) in WAYS {
                self.set(place, GamepadButton::Lean(way), lean == Some(way));
            }
        }
        self.events.iter().any(|(.., phase)| *phase == Phase::Down)
    }
}

const WAYS: [(Way, Vec2); 4] =
    [(Way::Left, Vec2::NEG_X), (Way::Right, Vec2::X), (Way::Up, Vec2::Y), (Way::Down, Vec2::NEG_Y)];

impl Gamepad {
    /// One way at a time, and the old one for as long as it will do, so a diagonal takes one step.
    fn lean(&self) -> Option<Way> {
        let pushes = WAYS.map(|(way, along)| (way, self.sticks[Stick::Left as usize].dot(along)));
        let is_held = |way| self.held.iter().any(|(held, _)| *held == GamepadButton::Lean(way));
        let kept = pushes.into_iter().find(|&(way, push)| is_held(way) && push > LEAN[1]);
        let strongest = pushes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        kept.or(strongest.filter(|&(_, push)| push > LEAN[0])).map(|(way, _)| way)
    }
}

/// The key that a button stands for in menus.
pub(super) fn menu_key(button: GamepadButton) -> Option<KeyCode> {
    Some(match button {
        GamepadButton::A => KeyCode::Enter,
        GamepadButton::B => KeyCode::Escape,
        GamepadButton::LeftBumper => KeyCode::PageUp,
        GamepadButton::RightBumper => KeyCode::PageDown,
        GamepadButton::Cross(way) | GamepadButton::Lean(way) => match way {
            Way::Left => KeyCode::Left,
            Way::Right => KeyCode::Right,
            Way::Up => KeyCode::Up,
            Way::Down => KeyCode::Down,
        },
        _ => return None,
    })
}

pub(super) fn button_name(button: GamepadButton) -> &'static str {
    match button {
        GamepadButton::A => "A",
        GamepadButton::B => "B",
        GamepadButton::X => "X",
        GamepadButton::Y => "Y",
        GamepadButton::LeftBumper => "LB",
        GamepadButton::RightBumper => "RB",
        GamepadButton::LeftTrigger => "LT",
        GamepadButton::RightTrigger => "RT",
        GamepadButton::Select => "Select",
        GamepadButton::Start => "Start",
        GamepadButton::Click(Stick::Left) => "L3",
        GamepadButton::Click(Stick::Right) => "R3",
        GamepadButton::Cross(_) => "D-pad",
        GamepadButton::Lean(_) => "Stick",
    }
}

#[cfg(test)]
mod tests {
    use super::GamepadButton::{A, B, Lean};
    use super::GamepadChange::{Button, Connected, Disconnected, StickX, StickY};
    use super::*;

    /// Plays one frame, and returns what each seat got.
    fn frame(
        gamepads: &mut Gamepads,
        changes: &[(usize, GamepadChange)],
    ) -> [Vec<(GamepadButton, Phase)>; 2] {
        gamepads.forget_events();
        changes.iter().for_each(|&(id, change)| gamepads.hear(GamepadId(id), change));
        gamepads.advance(1.0 / 60.0);
        Hands::PAIR.map(|hands| gamepads.events(hands).collect())
    }

    #[test]
    fn a_lone_gamepad_is_player_twos_and_two_keep_their_seats_through_an_unplugging() {
        let gamepads = &mut Gamepads::default();
        let (down, up) = (vec![(A, Phase::Down)], vec![(A, Phase::Up)]);
        assert_eq!(
            frame(gamepads, &[(7, Connected), (7, Button(A, true))]),
            [vec![], down.clone()]
        );
        frame(gamepads, &[(7, Button(A, false)), (3, Connected)]);
        assert_eq!(frame(gamepads, &[(3, Button(A, true))]), [vec![], down.clone()]);
        assert_eq!(frame(gamepads, &[(3, Disconnected), (7, Button(A, true))]), [down, up]);
        let back = frame(gamepads, &[(9, Connected), (9, Button(B, true))]);
        assert_eq!(back, [vec![], vec![(B, Phase::Down)]]);
    }

    #[test]
    fn a_diagonal_push_leans_one_way_and_repeats_after_a_wait() {
        let gamepads = &mut Gamepads::default();
        let push = [(0, Connected), (0, StickX(Stick::Left, 0.72)), (0, StickY(Stick::Left, 0.69))];
        assert_eq!(frame(gamepads, &push)[1], [(Lean(Way::Right), Phase::Down)]);
        let mut wobble = |frames| -> Vec<_> {
            (0..frames)
                .flat_map(|_| frame(gamepads, &[(0, StickY(Stick::Left, 0.75))]))
                .flatten()
                .collect()
        };
        assert_eq!(wobble(20), []);
        assert_eq!(wobble(15), [(Lean(Way::Right), Phase::Repeat); 2]);
    }

    #[test]
    fn a_stick_rests_in_its_dead_zone_and_never_passes_one() {
        let gamepads = &mut Gamepads::default();
        for (tilt, expected) in [(0.15, 0.0), (f32::NAN, 0.0), (-1.0, -1.0), (f32::INFINITY, 1.0)] {
            frame(gamepads, &[(0, Connected), (0, StickX(Stick::Right, tilt))]);
            assert_eq!(gamepads.stick(Stick::Right, Hands::Any), Vec2::X * expected);
        }
    }
}
