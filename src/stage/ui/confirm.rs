//! The question before something is thrown away.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Button, Layout, Ui};
use crate::stage::input::KeyCode;
use crate::stage::paint::{Text, centred};
use crate::stage::theme::{CORAL, GAP, MARGIN, TOUCH};

const PADDING: f32 = 18.0;
const SIZE: f32 = 18.0;

pub struct Confirm {
    question: String,
    verb: &'static str,
    /// The click that raised the question.
    asked_at: Option<Vec2>,
}

impl Confirm {
    /// `verb` is on the button that goes ahead.
    pub fn new(ui: &Ui, question: impl Into<String>, verb: &'static str) -> Self {
        Self { question: question.into(), verb, asked_at: ui.last_press }
    }

    /// Returns the answer, once there is one.
    pub fn draw(&self, ui: &mut Ui) -> Option<bool> {
        ui.scrim();
        let width = (ui.screen.w - 2.0 * (MARGIN + PADDING)).min(380.0);
        let height = ui.paint.paragraph_height(&self.question, width, SIZE) + PADDING + TOUCH + 4.0;
        let mut body = centred(ui.screen.center(), vec2(width, height));
        ui.card(body.inset(-PADDING));
        ui.paint.paragraph(&self.question, body, Text::new(SIZE).centred());
        let [no, yes] = place_buttons(body.cut_bottom(TOUCH + 4.0), self.asked_at);
        // The first button takes the focus, so a second Enter cancels. Its own id keeps the focus
        // of the button that raised the question from carrying over to the other.
        let is_cancelled = Button::new("Cancel").known_as("confirm: no").show(ui, no);
        let is_confirmed =
            Button::new(self.verb).known_as("confirm: yes").color(CORAL).show(ui, yes);
        (is_cancelled || ui.input.pressed(KeyCode::Escape) || is_confirmed).then_some(is_confirmed)
    }
}

/// Cancel and the other button, which takes the side away from `asked_at`. So a second click in
/// the same place never confirms the first.
fn place_buttons(row: Rect, asked_at: Option<Vec2>) -> [Rect; 2] {
    let [left, right] = row.columns().map(|cell| cell.at_most(cell.w - 2.0 * GAP, cell.h));
    if asked_at.is_some_and(|at| at.x > row.center().x) { [right, left] } else { [left, right] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_button_that_confirms_is_never_near_the_click_that_asked() {
        let row = Rect::new(30.0, 200.0, 300.0, 48.0);
        for x in 0..360_u16 {
            let click = vec2(x.into(), 220.0);
            let [_, yes] = place_buttons(row, Some(click));
            assert!(!yes.inset(-12.0).contains(click), "{x}");
        }
    }
}
