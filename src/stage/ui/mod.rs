//! Immediate-mode widgets that work by mouse, touch, keyboard and gamepad.
//!
//! A press belongs to the topmost widget that was under it in the frame that the player saw, so
//! a view can read the presses on its scene before it draws its buttons.

mod audit;
mod button;
mod confirm;
mod fields;
mod focus;
mod keyboard;
mod layout;
mod notices;
mod pager;
mod scale;
mod system;

use macroquad::input::utils::register_input_subscriber;
use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::window;
use xxhash_rust::xxh3::xxh3_64;

use self::audit::Audit;
pub use self::button::Button;
pub use self::confirm::Confirm;
pub use self::fields::MAX_FIELD_CHARS;
use self::keyboard::OnScreenKeyboard;
pub use self::layout::Layout;
use self::notices::Notices;
pub use self::scale::{has_room_for, pixels_per_unit};
pub use self::system::FileChoice;
use self::system::Requests;
use super::Comfort;
use super::input::{Device, Hands, Input, KeyCode, KeyEvent, Pointer, Press};
use super::paint::{Painter, Shape, centred};
use super::theme::{CARD, INK, PANEL, TOUCH, WHITE};
use crate::platform;

/// A gamepad's motors need this long to get going.
const SPIN_UP_MS: u16 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WidgetId(u64);

impl WidgetId {
    fn for_platform(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Copy)]
struct Widget {
    id: WidgetId,
    area: Rect,
    takes_focus: bool,
    /// Left and Right are its own, and do not move the focus.
    slides: bool,
}

/// What came while a widget waited for a key.
#[derive(Clone, Copy)]
pub enum Caught {
    Key(KeyCode),
    /// A click, a tap or a gamepad's B.
    Other,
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
    pub comfort: Comfort,
    pub screen: Rect,
    /// The length of the last frame, and the time since the start, in seconds.
    pub delta: f32,
    pub time: f64,
    subscriber: usize,
    gamepads: platform::Gamepads,
    widgets: Vec<Widget>,
    last_widgets: Vec<Widget>,
    focus: Option<WidgetId>,
    /// The text field that is typed into in this frame, and the one that was in the last.
    edited: Option<WidgetId>,
    last_edited: Option<WidgetId>,
    keyboard: Option<OnScreenKeyboard>,
    wants_key: bool,
    caught: Option<Caught>,
    /// Where the last click or tap began.
    last_press: Option<Vec2>,
    /// Whether a button was clicked in this frame.
    pub has_clicked: bool,
    /// The last card that was drawn in this frame.
    pub top_card: Option<Rect>,
    notices: Notices,
    requests: Requests,
    /// Kept only while the layout is being checked.
    audit: Option<Audit>,
}

impl Ui {
    pub(super) fn new() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self {
            paint: Painter::new(),
            input: Input::new(),
            comfort: Comfort::default(),
            screen: Rect::default(),
            delta: 0.0,
            time: 0.0,
            subscriber: register_input_subscriber(),
            gamepads: platform::Gamepads::open(),
            widgets: Vec::new(),
            last_widgets: Vec::new(),
            focus: None,
            edited: None,
            last_edited: None,
            keyboard: None,
            wants_key: false,
            caught: None,
            last_press: None,
            has_clicked: false,
            top_card: None,
            notices: Notices::default(),
            requests: Requests::default(),
            audit: None,
        }
    }

    pub fn begin_frame(&mut self, delta: f32) {
        scale::set_size(self.comfort.interface_size);
        let scale = pixels_per_unit();
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE) / scale;
        self.screen = Rect::new(0.0, 0.0, size.x, size.y);
        (self.delta, self.has_clicked, self.top_card) = (delta, false, None);
        self.time += f64::from(delta);
        self.paint.begin_frame(scale);
        self.input.gather(self.subscriber, scale);
        self.follow_gamepads();
        self.intercept_keys();

        std::mem::swap(&mut self.widgets, &mut self.last_widgets);
        self.widgets.clear();
        for press in self.input.presses.iter_mut().filter(|press| press.began) {
            let widget = widget_under(&self.last_widgets, press);
            self.last_press = Some(press.start);
            press.owner = widget.map(|widget| widget.id);
            self.focus =
                widget.filter(|widget| widget.takes_focus).map(|widget| widget.id).or(self.focus);
        }
        self.focus = focus::follow_keys(self.focus, &self.last_widgets, &self.input);
        self.withhold_input_for_prompt();
    }

    fn follow_gamepads(&mut self) {
        let before = self.input.gamepads.count();
        self.input.gather_gamepads(&mut self.gamepads, self.delta);
        match self.input.gamepads.count() {
            count if count < before => self.notify("A gamepad was disconnected."),
            count if count == before => {}
            1 => self.notify("A gamepad is connected."),
            count => self.notify(format!("{count} gamepads are connected.")),
        }
    }

    /// The keyboard on the screen, or a widget that waits for a key, keeps them from all others.
    fn intercept_keys(&mut self) {
        let input = &mut self.input;
        self.keyboard.take_if(|_| input.device != Device::Gamepad || self.last_edited.is_none());
        if self.keyboard.is_some() {
            self.keyboard.take_if(|keyboard| !keyboard.steer(&input.gamepads));
            input.swallow();
        }
        self.caught = None;
        if std::mem::take(&mut self.wants_key) {
            let key = input.keys.iter().find_map(|event| match *event {
                KeyEvent::Down(key) => Some(Caught::Key(key)),
                _ => None,
            });
            let is_other =
                input.pressed(KeyCode::Escape) || input.presses.iter().any(|press| press.began);
            self.caught = key.or(is_other.then_some(Caught::Other));
            input.swallow();
        }
    }

    /// Call it in each frame until it returns something. No key does anything else meanwhile.
    pub fn catch_key(&mut self) -> Option<Caught> {
        self.wants_key = self.caught.is_none();
        self.caught.take()
    }

    /// Whether keys go to a text field.
    pub fn is_typing(&self) -> bool {
        self.last_edited.is_some()
    }

    /// The clock for what moves only for show. Under reduced motion it stands still.
    pub fn idle_time(&self) -> f32 {
        if self.comfort.reduces_motion { 0.0 } else { self.time as f32 }
    }

    /// Shakes the gamepad in these hands, or else the phone, if the player allows it.
    pub fn vibrate(&mut self, hands: Hands, milliseconds: u16) {
        match self.input.gamepad_of(hands) {
            _ if !self.comfort.vibrates => {}
            Some(gamepad) => self.gamepads.rumble(gamepad, milliseconds + SPIN_UP_MS),
            None => platform::vibrate(milliseconds.into()),
        }
    }

    /// From now on, [`Ui::layout_faults`] finds them.
    pub fn check_layout(&mut self) {
        self.audit = Some(Audit::default());
        self.paint.transcript.get_or_insert_default();
    }

    /// Call it after the frame's end.
    pub fn layout_faults(&mut self) -> Vec<String> {
        self.audit.as_mut().map_or(Vec::new(), |it| it.faults(self.screen, &self.paint.cut_texts))
    }

    pub fn end_frame(&mut self, is_seen: bool) {
        self.follow_requests();
        self.last_edited = self.edited.take();
        platform::end_text_fields(self.last_edited.map(WidgetId::for_platform));
        self.keyboard.as_ref().inspect(|keyboard| keyboard.draw(&mut self.paint, self.screen));
        self.notices.draw(&mut self.paint, self.screen, self.delta);
        self.paint.end_frame(is_seen);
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
        self.audit.iter_mut().for_each(|audit| audit.add(name, area));
        let mut id = WidgetId(xxh3_64(name.as_bytes()));
        while self.widgets.iter().any(|twin| twin.id == id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.widgets.push(Widget { id, area, takes_focus, slides: false });

        let has_focus = takes_focus && self.focus == Some(id);
        let mut response = Response { has_focus, id: Some(id), ..Response::default() };
        let is_click = |press: &&Press| {
            press.ended && !press.cancelled && reach(area, press).contains(press.position)
        };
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

    /// Shows where the focus is, to those who steer it.
    pub fn focus_ring(&mut self, response: Response, area: Rect, radius: f32) {
        if response.has_focus && self.input.device.steers() {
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
        self.top_card = Some(area);
        self.paint.shadow(area, 22.0);
        self.paint.fill(area, 22.0, CARD);
        self.paint.shape(Shape::new(area, 22.0, WHITE.with_alpha(0.14)).outlined(1.5));
    }

    /// Dims all that has been drawn so far, and takes its presses and its focus.
    pub fn scrim(&mut self) {
        self.paint.fill(self.screen.inset(-2.0), 0.0, INK.with_alpha(0.6));
        self.widgets.iter_mut().for_each(|widget| widget.takes_focus = false);
        platform::cover_text_fields();
        self.edited = None;
        self.block(self.screen);
    }

    /// Takes the presses on an area from the scene, and from the widgets drawn there so far.
    pub fn block(&mut self, area: Rect) -> Response {
        let response = self.interact("block", area, false);
        self.audit.iter_mut().for_each(|audit| audit.cover(area));
        response
    }
}

/// Where a press counts as on a widget. A small phone shrinks the interface, but not the finger.
fn reach(area: Rect, press: &Press) -> Rect {
    let finger = TOUCH * window::dpi_scale() / pixels_per_unit();
    match press.pointer {
        Pointer::Finger(_) => centred(area.center(), area.size().max(Vec2::splat(finger))),
        Pointer::Mouse(_) => area,
    }
}

/// The topmost, and the nearest of those that a finger reaches.
fn widget_under<'w>(widgets: &'w [Widget], press: &Press) -> Option<&'w Widget> {
    let hit = widgets.iter().rposition(|widget| widget.area.contains(press.start));
    let distance = |widget: &&Widget| widget.area.center().distance(press.start);
    let above = widgets[hit.map_or(0, |index| index + 1)..].iter();
    let near = above.filter(|widget| reach(widget.area, press).contains(press.start));
    let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let hit = hit.map(|index| &widgets[index]);
    // A control that is hit outright gives way to no neighbour, but a backdrop does.
    nearest.filter(|near| hit.is_none_or(|hit| hit.area.contains(near.area.center()))).or(hit)
}
