//! Immediate-mode widgets that work by mouse, by touch and by keyboard.
//!
//! A press belongs to the topmost widget that was under it in the frame that the player saw, so
//! a view can read the presses on its scene before it draws its buttons.

mod button;
mod fields;
mod focus;
mod layout;
mod notices;

use macroquad::input::utils::register_input_subscriber;
use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::window;
use xxhash_rust::xxh3::xxh3_64;

pub use self::button::Button;
pub use self::layout::Layout;
use self::notices::Notices;
use super::input::{Device, Input, KeyCode, Press};
use super::paint::{Painter, Shape};
use super::theme::{CARD, INK, PANEL, WHITE};
use crate::platform;

/// Layouts are made for screens from the first size to the second, long side first. Outside
/// that, the whole interface shrinks or grows.
const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);
const LARGEST: Vec2 = Vec2::new(1280.0, 720.0);

/// Device pixels to one unit of the interface.
pub fn pixels_per_unit() -> f32 {
    let pixels = Vec2::from(window::screen_size()).max(Vec2::ONE);
    let sides = Vec2::new(pixels.max_element(), pixels.min_element());
    window::dpi_scale().clamp((sides / LARGEST).min_element(), (sides / SMALLEST).min_element())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WidgetId(u64);

#[derive(Clone, Copy)]
struct Widget {
    id: WidgetId,
    area: Rect,
    takes_focus: bool,
}

/// What the player is doing to a widget in this frame.
#[derive(Clone, Copy, Default)]
pub struct Response {
    /// More than one if the frame was slow.
    pub clicks: u32,
    pub is_held: bool,
    pub is_hovered: bool,
    pub has_focus: bool,
    id: Option<WidgetId>,
}

pub struct Ui {
    pub paint: Painter,
    pub input: Input,
    pub screen: Rect,
    /// The length of the last frame, and the time since the start, in seconds.
    pub delta: f32,
    pub time: f64,
    subscriber: usize,
    widgets: Vec<Widget>,
    last_widgets: Vec<Widget>,
    focus: Option<WidgetId>,
    /// The text field that is typed into in this frame, and the one that was in the last.
    edited: Option<WidgetId>,
    last_edited: Option<WidgetId>,
    /// Whether a button was clicked in this frame.
    pub has_clicked: bool,
    notices: Notices,
}

impl Ui {
    pub(super) fn new() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self {
            paint: Painter::new(),
            input: Input::new(),
            screen: Rect::default(),
            delta: 0.0,
            time: 0.0,
            subscriber: register_input_subscriber(),
            widgets: Vec::new(),
            last_widgets: Vec::new(),
            focus: None,
            edited: None,
            last_edited: None,
            has_clicked: false,
            notices: Notices::default(),
        }
    }

    pub fn begin_frame(&mut self, delta: f32) {
        let scale = pixels_per_unit();
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE) / scale;
        self.screen = Rect::new(0.0, 0.0, size.x, size.y);
        (self.delta, self.has_clicked) = (delta, false);
        self.time += f64::from(delta);
        self.paint.begin_frame(scale);
        self.input.gather(self.subscriber, scale);

        std::mem::swap(&mut self.widgets, &mut self.last_widgets);
        self.widgets.clear();
        for press in self.input.presses.iter_mut().filter(|press| press.began) {
            let widget = self.last_widgets.iter().rfind(|widget| widget.area.contains(press.start));
            press.owner = widget.map(|widget| widget.id);
            self.focus =
                widget.filter(|widget| widget.takes_focus).map(|widget| widget.id).or(self.focus);
        }
        self.focus = focus::follow_keys(self.focus, &self.last_widgets, &self.input);
    }

    pub fn end_frame(&mut self) {
        self.last_edited = self.edited.take();
        if self.last_edited.is_none() {
            platform::edit_text(None);
        }
        self.notices.draw(&mut self.paint, self.screen, self.delta);
        self.paint.end_frame();
    }

    pub fn is_portrait(&self) -> bool {
        self.screen.h > self.screen.w
    }

    /// Shows a message for a few seconds, over whatever screen there is.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.notices.add(message.into());
    }

    /// Makes an area react. Widgets with one `name` are told apart by their order.
    pub fn interact(&mut self, name: &str, area: Rect, takes_focus: bool) -> Response {
        let mut id = WidgetId(xxh3_64(name.as_bytes()));
        while self.widgets.iter().any(|twin| twin.id == id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.widgets.push(Widget { id, area, takes_focus });

        let has_focus = takes_focus && self.focus == Some(id);
        let mut response = Response { has_focus, id: Some(id), ..Response::default() };
        let is_click =
            |press: &&Press| press.ended && !press.cancelled && area.contains(press.position);
        let by_key = has_focus
            && [KeyCode::Enter, KeyCode::Space].into_iter().any(|key| self.input.pressed(key));
        response.clicks =
            self.presses_on(response).filter(is_click).count() as u32 + u32::from(by_key);
        response.is_held = self.presses_on(response).any(|press| !press.ended);
        response.is_hovered = self.input.mouse.is_some_and(|mouse| area.contains(mouse));
        response
    }

    /// The presses that began on a widget.
    pub fn presses_on(&self, widget: Response) -> impl Iterator<Item = &Press> {
        self.input
            .presses
            .iter()
            .filter(move |press| press.owner == widget.id && press.is_primary())
    }

    /// Shows where the keyboard is, to those who use it.
    pub fn focus_ring(&mut self, response: Response, area: Rect, radius: f32) {
        if response.has_focus && self.input.device == Device::Keyboard {
            self.paint.shape(Shape::new(area.inset(-4.5), radius + 4.5, WHITE).outlined(2.5));
        }
    }

    /// The dark glass of a HUD. Presses go through it.
    pub fn panel(&mut self, area: Rect) {
        self.paint.fill(area, 18.0, PANEL);
        self.paint.shape(Shape::new(area, 18.0, WHITE.with_alpha(0.12)).outlined(1.0));
    }

    /// The solid card of a menu.
    pub fn card(&mut self, area: Rect) {
        self.paint.shadow(area, 22.0);
        self.paint.fill(area, 22.0, CARD);
        self.paint.shape(Shape::new(area, 22.0, WHITE.with_alpha(0.14)).outlined(1.5));
    }

    /// Dims all that has been drawn so far, and takes its presses and its focus.
    pub fn scrim(&mut self) {
        self.paint.fill(self.screen.inset(-2.0), 0.0, INK.with_alpha(0.6));
        self.widgets.iter_mut().for_each(|widget| widget.takes_focus = false);
        self.interact("scrim", self.screen, false);
    }
}
