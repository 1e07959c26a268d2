//! From presses to taps, drags and pinches.

use macroquad::math::{Rect, Vec2};

use crate::stage::input::{MouseButton, Pointer};
use crate::stage::ui::Ui;

/// A press that strays further than this is a drag.
const SLOP: f32 = 9.0;
const LONG_PRESS_SECONDS: f32 = 0.55;
const ZOOM_PER_NOTCH: f32 = 1.14;

#[derive(Clone, Copy)]
pub enum Gesture {
    Click(Vec2),
    Tap(Vec2),
    /// A right click, or a long press.
    Ask(Vec2),
    Drag(Vec2),
    Zoom(f32),
}

#[derive(Default)]
pub struct Gestures {
    /// Set once the presses that are down can no longer be a tap.
    is_spent: bool,
    is_dragging: bool,
    held_seconds: f32,
}

impl Gestures {
    /// Those that begin within `area`.
    pub fn read(&mut self, ui: &Ui, area: Rect) -> Vec<Gesture> {
        let presses = ui.input.scene_presses().filter(|press| area.contains(press.start));
        let (presses, mut found) = (Vec::from_iter(presses), Vec::new());
        if ui.input.wheel != 0.0 && ui.input.mouse.is_none_or(|mouse| area.contains(mouse)) {
            found.push(Gesture::Zoom(ZOOM_PER_NOTCH.powf(ui.input.wheel)));
        }
        if let [a, b, ..] = presses[..]
            && !(a.ended && b.began)
            && a.pointer != b.pointer
        {
            let before = (a.position - a.moved).distance(b.position - b.moved);
            found.push(Gesture::Zoom(a.position.distance(b.position).max(1.0) / before.max(1.0)));
            self.is_spent = true;
        } else {
            for press in &presses {
                let is_finger = matches!(press.pointer, Pointer::Finger(_));
                self.is_dragging |= press.position.distance(press.start) > SLOP;
                // A slow frame must not turn a tap into a long press.
                self.held_seconds += ui.delta.min(0.05);
                let is_long = is_finger && self.held_seconds > LONG_PRESS_SECONDS;
                found.push(match press.pointer {
                    _ if self.is_dragging && press.moved != Vec2::ZERO => {
                        Gesture::Drag(press.moved)
                    }
                    _ if self.is_dragging || self.is_spent || press.cancelled => continue,
                    _ if is_long => Gesture::Ask(press.position),
                    _ if !press.ended => continue,
                    Pointer::Finger(_) => Gesture::Tap(press.position),
                    Pointer::Mouse(MouseButton::Left) => Gesture::Click(press.position),
                    Pointer::Mouse(_) => Gesture::Ask(press.position),
                });
                self.is_spent |= is_long;
            }
        }
        if presses.iter().all(|press| press.ended) {
            *self = Self::default();
        }
        found
    }
}
