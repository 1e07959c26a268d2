//! The buttons at the foot of a pane.

use macroquad::math::{Rect, vec2};

use super::actions::{BALLS, LEVELS, RESTART, WALKING};
use super::icons::{BALL, BOMB, GRID, WEIGHT};
use super::models::seat_color;
use super::pane::Pane;
use crate::games::throwing::{THROW_SIZE, is_by_touch};
use crate::games::topple::rules::components::Thrower;
use crate::games::topple::rules::kinds::BallKind;
use crate::games::topple::rules::level::Mode;
use crate::games::topple::rules::{Command, Topple};
use crate::sim::Pad;
use crate::stage::input::{Action, Hands};
use crate::stage::paint::{Icon, Shape, Text, centred, icons};
use crate::stage::theme::{GOLD, INK, MARGIN, SLATE, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Response, Ui};

const PITCH: f32 = TOUCH + 8.0;

/// The places for buttons, from the bottom left corner. They leave room for a finger's Throw.
pub struct Cells {
    room: Rect,
    columns: u8,
    used: u8,
}

impl Cells {
    pub fn new(ui: &Ui, pane: Rect) -> Self {
        let room = pane.inset(MARGIN);
        let width = room.w + 8.0 - if ui.input.is_touch { THROW_SIZE + 8.0 } else { 0.0 };
        Self { room, columns: ((width / PITCH) as u8).max(1), used: 0 }
    }

    fn next(&self) -> Rect {
        let [column, row] = [self.used % self.columns, self.used / self.columns].map(f32::from);
        Rect::new(
            self.room.x + column * PITCH,
            self.room.bottom() - TOUCH - row * PITCH,
            TOUCH,
            TOUCH,
        )
    }

    /// Someone with a keyboard sees the key in its corner.
    fn show(
        &mut self,
        ui: &mut Ui,
        button: Button,
        (action, hands): (Action, Hands),
    ) -> (Rect, Response) {
        let area = self.next();
        self.used += 1;
        let response = button.round().in_hud().doing(action, hands).respond(ui, area);
        let key = ui.input.hint(action, hands);
        if !ui.input.is_touch && !ui.input.has_gamepad(hands) && key.chars().count() == 1 {
            let badge = centred(vec2(area.right() - 4.0, area.y + 3.0), vec2(15.0, 15.0));
            ui.paint.fill(badge, 4.0, WHITE.with_alpha(0.9));
            ui.paint.label(key, badge, Text::new(11.0).color(INK).centred());
        }
        (area, response)
    }

    fn is_chosen(&mut self, ui: &mut Ui, action: Action, icon: &'static Icon) -> bool {
        let (_, response) = self.show(ui, Button::symbol(action.name, icon), (action, Hands::Any));
        response.clicks > 0 || ui.input.began(action, Hands::Any)
    }

    pub fn wants_restart(&mut self, ui: &mut Ui) -> bool {
        self.is_chosen(ui, RESTART, &icons::RESTART)
    }

    pub fn wants_levels(&mut self, ui: &mut Ui) -> bool {
        self.is_chosen(ui, LEVELS, &GRID)
    }

    pub fn for_thrower(
        &mut self,
        ui: &mut Ui,
        rules: &Topple,
        pane: &mut Pane,
        thrower: &Thrower,
        pad: &mut Pad,
    ) {
        let Some(controls) = &mut pane.controls else { return };
        let hands = controls.hands;
        controls.throw_button(ui, self.room, seat_color(thrower.seat), pad);
        if !hands.have_keys() && !ui.input.has_gamepad(hands) {
            let room = self.room.at_most(f32::MAX, 30.0).offset(vec2(0.0, self.room.h * 0.25));
            return ui.paint.pill("Connect a gamepad, and press A.", room, 14.0);
        }
        let ways = WALKING.into_iter().zip([&icons::BACK, &icons::ONWARD]).zip([-1, 1]);
        for (side, ((action, icon), step)) in ways.enumerate().filter(|_| rules.field.stops() > 1) {
            let (_, response) = self.show(ui, Button::symbol(action.name, icon), (action, hands));
            pane.clicked_steps +=
                step * ui.presses_on(response).filter(|it| it.began).count() as i32;
            pane.held_buttons[side] = response.is_held;
        }
        let is_offered = |kind| match kind {
            _ if rules.mode == Mode::Siege => {
                is_by_touch(&ui.input, hands) || self.room.h > 200.0 || thrower.has(kind)
            }
            BallKind::Plain => rules.level.heavy.max(rules.level.bombs) > 0,
            BallKind::Heavy => rules.level.heavy > 0,
            BallKind::Bomb => rules.level.bombs > 0,
        };
        let offered = BallKind::ALL.map(|kind| Some(kind).filter(|&it| is_offered(it)));
        for kind in offered.into_iter().flatten() {
            let (action, icon) = (BALLS[kind as usize], [&BALL, &WEIGHT, &BOMB][kind as usize]);
            let color = match thrower.has(kind) {
                true if thrower.ball == kind => GOLD,
                true => SLATE,
                false => mix(SLATE, INK, 0.7),
            };
            if thrower.ball == kind {
                ui.paint.shape(Shape::new(self.next().inset(-3.0), TOUCH, WHITE).outlined(2.0));
            }
            let (area, response) =
                self.show(ui, Button::symbol(action.name, icon).color(color), (action, hands));
            if response.clicks > 0 {
                pad.send(Command::Take(kind));
            }
            if let Some(stock) = thrower.stock(kind) {
                let badge =
                    centred(vec2(area.right() - 5.0, area.bottom() - 6.0), vec2(18.0, 18.0));
                ui.paint.fill(badge, 9.0, INK);
                ui.paint.label(stock, badge, Text::new(13.0).centred());
            }
        }
    }
}
