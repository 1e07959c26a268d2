//! Widgets that hold a value: a slider, a switch, a row of choices and a line of text.

use std::fmt::Display;

use macroquad::math::{Rect, vec2};

use super::{Button, Layout, OnScreenKeyboard, Ui, WidgetId, pixels_per_unit};
use crate::platform;
use crate::sim::plain_text;
use crate::stage::input::{Edit, GamepadButton, KeyCode};
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{GOLD, INK, MUTED, TEAL, WHITE};

pub const MAX_FIELD_CHARS: usize = 300;

impl Ui {
    /// `value` runs from 0 to 1. Returns true once the player has settled on a new one.
    pub fn slider(&mut self, label: &str, mut area: Rect, value: &mut f32) -> bool {
        let response = self.interact(label, area, true);
        self.widgets.last_mut().into_iter().for_each(|widget| widget.slides = true);
        self.focus_ring(response, area, 10.0);
        self.paint.label(label, area.cut_left(76.0).offset(vec2(4.0, 0.0)), Text::new(16.0));
        let reading = area.cut_right(48.0).offset(vec2(-4.0, 0.0));
        let track = centred(area.center(), vec2(area.w - 24.0, 10.0));

        let mut is_settled = false;
        for press in self.presses_on(response) {
            *value = (press.position.x - track.x) / track.w;
            is_settled |= press.ended;
        }
        for key in self.input.strokes().filter(|_| response.has_focus) {
            let step = f32::from(i8::from(key == KeyCode::Right) - i8::from(key == KeyCode::Left));
            *value += step * 0.1;
            is_settled |= step != 0.0;
        }
        *value = (value.clamp(0.0, 1.0) * 20.0).round() / 20.0;

        let filled = Rect { w: track.w * *value, ..track };
        self.paint.fill(track, 5.0, WHITE.with_alpha(0.18));
        self.paint.fill(filled, 5.0, GOLD);
        self.paint.shape(Shape::disc(vec2(filled.right(), track.center().y), 11.0, WHITE));
        self.paint.label(
            format_args!("{:.0}%", *value * 100.0),
            reading,
            Text::new(15.0).color(MUTED).right(),
        );
        is_settled
    }

    /// A row that turns something on and off. Returns whether the player did.
    pub fn switch(&mut self, label: &str, note: &str, mut area: Rect, is_on: &mut bool) -> bool {
        let response = self.interact(label, area, true);
        self.focus_ring(response, area, 10.0);
        let is_flipped = response.clicks % 2 == 1;
        *is_on ^= is_flipped;
        self.has_clicked |= is_flipped;

        let track = area.cut_right(66.0).at_most(56.0, 30.0);
        let knob = track.center() + vec2(if *is_on { 13.0 } else { -13.0 }, 0.0);
        self.paint.fill(track, 15.0, if *is_on { GOLD } else { WHITE.with_alpha(0.18) });
        self.paint.shape(Shape::disc(knob, 12.0, WHITE));
        if *is_on {
            self.paint.icon(&icons::TICK, knob, 15.0, INK);
        }
        area.cut_left(4.0);
        let mut words = area.at_most(area.w, if note.is_empty() { 21.0 } else { 38.0 });
        self.paint.label(label, words.cut_top(21.0), Text::new(16.0));
        self.paint.label(note, words, Text::new(13.0).color(MUTED));
        is_flipped
    }

    /// One of a few, side by side. Returns whether the player picked one.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        area: Rect,
        options: &[(&str, T)],
        value: &mut T,
    ) -> bool {
        let mut has_picked = false;
        for (cell, &(label, option)) in area.grid(options.len(), 1).zip(options) {
            let is_chosen = *value == option;
            let button = if is_chosen { Button::new(label).primary() } else { Button::new(label) };
            if button.show(self, cell) {
                (*value, has_picked) = (option, true);
            }
            if is_chosen {
                self.tick_badge(cell);
            }
        }
        has_picked
    }

    /// Marks a button as switched on, by more than its colour.
    pub fn tick_badge(&mut self, button: Rect) {
        let corner = vec2(button.right() - 5.0, button.y + 4.0);
        self.paint.shape(Shape::disc(corner, 9.0, WHITE));
        self.paint.icon(&icons::TICK, corner, 12.0, INK);
    }

    /// Marks a button as leading to an unfinished game. `name` is for the screen's text.
    pub fn unfinished_badge(&mut self, button: Rect, name: impl Display) {
        let corner = vec2(button.x + 5.0, button.y + 4.0);
        self.paint.shape(Shape::disc(corner, 10.5, INK));
        self.paint.shape(Shape::disc(corner, 9.0, TEAL));
        self.paint.icon(&icons::PAUSE, corner, 10.0, INK);
        self.paint
            .transcribe(format_args!("Unfinished: {name}"), centred(corner, vec2(18.0, 18.0)));
    }

    /// Returns whether Enter was pressed in it.
    pub fn text_field(&mut self, hint: &str, area: Rect, text: &mut String) -> bool {
        let response = self.interact(hint, area, true);
        let field = response.id.map_or(0, WidgetId::for_platform);
        if let Some(edited) = platform::edited_text(field) {
            *text = edited;
        }
        // A slow frame can hold both the last letters and the click that moves the focus on, so
        // the keys stay with a field until the end of the frame in which it loses the focus.
        if self.last_edited.map_or(response.has_focus, |last| response.id == Some(last)) {
            self.edit(text);
        }
        platform::mark_text_field(field, area, pixels_per_unit(), text);
        if response.has_focus {
            self.edited = response.id;
        }
        let wants_keyboard = response.has_focus && self.input.gamepads.pressed(GamepadButton::A);
        if wants_keyboard {
            self.keyboard = Some(OnScreenKeyboard::default());
        }
        self.paint.fill(area, 12.0, WHITE);
        let (size, inner) = ((area.h * 0.42).min(24.0), area.inset(12.0));
        // A long text shows its end, where the typing is.
        let overflows =
            |&start: &usize| self.paint.text_width(&text[start..], size * 0.7) >= inner.w - 4.0;
        let starts = Vec::from_iter(text.char_indices().map(|(start, _)| start));
        let shown = &text[*starts.get(starts.partition_point(overflows)).unwrap_or(&0)..];
        if shown.is_empty() {
            self.paint.label(
                hint,
                inner.offset(vec2(4.0, 0.0)),
                Text::new(size * 0.85).color(INK.with_alpha(0.45)),
            );
        } else {
            self.paint.label(shown, inner, Text::new(size).color(INK));
        }
        if response.has_focus {
            self.paint.shape(Shape::new(area.inset(-2.0), 14.0, GOLD).outlined(3.0));
            if self.time.fract() < 0.6 {
                let x = inner.x + self.paint.text_width(shown, size).min(inner.w) + 1.0;
                self.paint.fill(centred(vec2(x, area.center().y), vec2(2.0, size * 1.1)), 1.0, INK);
            }
        }
        response.has_focus && self.input.pressed(KeyCode::Enter) && !wants_keyboard
    }

    fn edit(&mut self, text: &mut String) {
        self.keyboard.iter_mut().for_each(|keyboard| keyboard.edit(text));
        for edit in &self.input.edits {
            match *edit {
                Edit::Type(letter) => text.push(letter),
                Edit::Erase => _ = text.pop(),
                Edit::Clear => text.clear(),
                Edit::Paste => {
                    let pasted = platform::paste_text().unwrap_or_default();
                    *text += &plain_text(&pasted.replace(['\n', '\t'], " "), MAX_FIELD_CHARS);
                }
            }
        }
        if let Some((limit, _)) = text.char_indices().nth(MAX_FIELD_CHARS) {
            text.truncate(limit);
        }
    }
}
