//! A keyboard on the screen, with which a gamepad fills in a text field.

use macroquad::math::{IVec2, Rect, ivec2};

use super::Layout;
use crate::stage::input::{GamepadButton, Gamepads, Hands, Phase, Way};
use crate::stage::paint::{Painter, Text};
use crate::stage::theme::{CARD, GOLD, INK, MARGIN, MUTED, SLATE, WHITE};

const ROWS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:/"];
const SIZE: IVec2 = ivec2(10, 4);

#[derive(Default)]
pub struct OnScreenKeyboard {
    cursor: IVec2,
    is_upper_case: bool,
    /// What has been typed since the field last looked. `None` rubs a letter out.
    edits: Vec<Option<char>>,
    /// The field's text, as the keyboard may hide the field.
    shown: String,
}

impl OnScreenKeyboard {
    /// Returns whether it stays open.
    pub fn steer(&mut self, gamepads: &Gamepads) -> bool {
        for (button, phase) in gamepads.events(Hands::Any).filter(|it| it.1 != Phase::Up) {
            match button {
                GamepadButton::Cross(way) | GamepadButton::Lean(way) => {
                    let step = match way {
                        Way::Left => IVec2::NEG_X,
                        Way::Right => IVec2::X,
                        Way::Up => IVec2::NEG_Y,
                        Way::Down => IVec2::Y,
                    };
                    self.cursor = (self.cursor + step).rem_euclid(SIZE);
                }
                GamepadButton::X => self.edits.push(None),
                _ if phase == Phase::Repeat => {}
                GamepadButton::A => self.edits.push(Some(self.letter(self.cursor))),
                GamepadButton::Y => self.edits.push(Some(' ')),
                GamepadButton::LeftBumper => self.is_upper_case ^= true,
                GamepadButton::B | GamepadButton::Start => return false,
                _ => {}
            }
        }
        true
    }

    pub fn edit(&mut self, text: &mut String) {
        for edit in self.edits.drain(..) {
            match edit {
                Some(letter) => text.push(letter),
                None => _ = text.pop(),
            }
        }
        self.shown.clone_from(text);
    }

    fn letter(&self, place: IVec2) -> char {
        let letter = char::from(ROWS[place.y as usize].as_bytes()[place.x as usize]);
        if self.is_upper_case { letter.to_ascii_uppercase() } else { letter }
    }

    pub fn draw(&self, paint: &mut Painter, screen: Rect) {
        paint.fill(screen.inset(-2.0), 0.0, INK.with_alpha(0.75));
        let card = screen.inset(MARGIN).at_most(520.0, 300.0);
        paint.fill(card, 22.0, CARD);
        let mut body = card.inset(MARGIN);
        let field = body.cut_top(52.0).inset(2.0);
        paint.fill(field, 12.0, WHITE);
        paint.label(format_args!("{}|", self.shown), field.inset(12.0), Text::new(22.0).color(INK));
        let legend = "A type · X erase · Y space · LB capitals · B done";
        paint.label(legend, body.cut_bottom(26.0), Text::new(15.0).color(MUTED).centred());
        body.cut_top(6.0);
        let pitch = body.size() / SIZE.as_vec2();
        for place in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| ivec2(x, y))) {
            let key = Rect { w: pitch.x, h: pitch.y, ..body }.offset(pitch * place.as_vec2());
            let [face, ink] = if place == self.cursor { [GOLD, INK] } else { [SLATE, WHITE] };
            paint.fill(key.inset(2.0), 9.0, face);
            paint.label(self.letter(place), key, Text::new(20.0).color(ink).centred());
        }
    }
}
