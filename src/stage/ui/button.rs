//! A chunky toy button.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::{Layout, Response, Ui};
use crate::stage::input::{Action, Hands};
use crate::stage::paint::{Icon, Shape, Text};
use crate::stage::theme::{GOLD, INK, SLATE, WHITE, is_light, mix};

/// How far the face stands above its base.
const LIP: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Button<'a> {
    label: &'a str,
    id: &'a str,
    icon: Option<&'static Icon>,
    shows_label: bool,
    has_caption: bool,
    color: Color,
    is_round: bool,
    takes_focus: bool,
    action: Option<(Action, Hands)>,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            id: label,
            icon: None,
            shows_label: true,
            has_caption: false,
            color: SLATE,
            is_round: false,
            takes_focus: true,
            action: None,
        }
    }

    /// A button that shows only its icon.
    pub fn symbol(name: &'a str, icon: &'static Icon) -> Self {
        Self { shows_label: false, ..Self::new(name).icon(icon) }
    }

    /// Puts a symbol's name under it, in small.
    pub fn captioned(self) -> Self {
        Self { has_caption: true, ..self }
    }

    /// A button that shows only its colour.
    pub fn swatch(name: &'a str, color: Color) -> Self {
        Self { shows_label: false, ..Self::new(name).color(color).round() }
    }

    /// Lets a button whose label changes keep the focus.
    pub fn known_as(self, id: &'a str) -> Self {
        Self { id, ..self }
    }

    pub fn icon(self, icon: &'static Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn primary(self) -> Self {
        self.color(GOLD)
    }

    pub fn round(self) -> Self {
        Self { is_round: true, ..self }
    }

    /// Leaves the arrows, Enter and Space to the game.
    pub fn in_hud(self) -> Self {
        Self { takes_focus: false, ..self }
    }

    /// Shows someone with a gamepad which of its buttons does the same.
    pub fn doing(self, action: Action, hands: Hands) -> Self {
        Self { action: Some((action, hands)), ..self }
    }

    /// Draws it, and returns whether it was clicked.
    pub fn show(self, ui: &mut Ui, area: Rect) -> bool {
        let is_clicked = self.respond(ui, area).clicks > 0;
        ui.has_clicked |= is_clicked;
        is_clicked
    }

    /// Draws it, for a button that is held or whose clicks must be counted.
    pub fn respond(self, ui: &mut Ui, area: Rect) -> Response {
        let response = ui.interact(self.id, area, self.takes_focus);
        let radius = if self.is_round { area.h / 2.0 } else { (area.h * 0.3).min(16.0) };
        let color = mix(self.color, WHITE, if response.is_hovered { 0.14 } else { 0.0 });
        let base = Rect { y: area.y + LIP, h: area.h - LIP, ..area };
        let face = base.offset(vec2(0.0, if response.is_held { -1.0 } else { -LIP }));
        ui.paint.fill(base, radius, mix(color, INK, 0.45));
        ui.paint.shape(Shape::new(face, radius, mix(color, WHITE, 0.22)).fading_to(color));
        let gleam =
            Shape::new(face, radius, WHITE.with_alpha(0.35)).fading_to(WHITE.with_alpha(0.0));
        ui.paint.shape(gleam.outlined(1.5));
        self.draw_content(ui, face);
        self.draw_shortcut(ui, area);
        ui.focus_ring(response, area, radius);
        response
    }

    fn draw_shortcut(self, ui: &mut Ui, area: Rect) {
        let action = self.action.filter(|&(_, hands)| ui.input.has_gamepad(hands));
        let Some(name) = action.and_then(|(action, _)| action.button_name()) else { return };
        let width = ui.paint.text_width(name, 11.0) + 10.0;
        let badge = Rect::new(area.right() + 2.0 - width, area.y - 5.0, width, 17.0);
        ui.paint.fill(badge, 8.5, WHITE);
        ui.paint.label(name, badge, Text::new(11.0).color(INK).centred());
    }

    fn draw_content(self, ui: &mut Ui, face: Rect) {
        let ink = if is_light(self.color) { INK } else { WHITE };
        if let Some(icon) = self.icon.filter(|_| self.has_caption) {
            let mut face = face.inset(2.0);
            ui.paint.label(self.label, face.cut_bottom(13.0), Text::new(11.0).color(ink).centred());
            return ui.paint.icon(icon, face.center() + vec2(0.0, 1.0), face.h * 0.8, ink);
        }
        if !self.shows_label {
            ui.paint.transcribe(self.label, face);
            self.icon.inspect(|icon| ui.paint.icon(icon, face.center(), face.h * 0.52, ink));
            return;
        }
        let size = (face.h * 0.4).clamp(15.0, 22.0);
        let icon_room = self.icon.map_or(0.0, |_| size * 1.5);
        let width = ui.paint.text_width(self.label, size) + icon_room + 1.0;
        let mut content = face.at_most(width.min(face.w - 16.0), face.h);
        if let Some(icon) = self.icon {
            let centre = content.cut_left(icon_room).center() - vec2(size * 0.2, 0.0);
            ui.paint.icon(icon, centre, size * 1.1, ink);
        }
        ui.paint.label(self.label, content, Text::new(size).color(ink).centred());
    }
}
