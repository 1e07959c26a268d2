//! The viewer's controls: a timeline over a row of buttons, and their keys.

use macroquad::math::{Rect, vec2};

use crate::session::Timeline;
use crate::sim::{Seat, TICKS_PER_SECOND};
use crate::stage::clock;
use crate::stage::input::{Input, KeyCode, KeyEvent};
use crate::stage::paint::{Shape, Text, centred, icons};
use crate::stage::theme::{BLUE, CARD, CORAL, GOLD, MARGIN, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const SKIP_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
const PADDING: f32 = 6.0;
/// From this width on, the timeline and the buttons share a row.
const ONE_ROW_WIDTH: f32 = 780.0;
const BUTTONS_WIDTH: f32 = 430.0;

#[derive(Clone, Copy)]
pub enum Action {
    /// Play, or pause if it is playing.
    Play,
    StepBack,
    StepOn,
    Slower,
    Faster,
    Seek(u32),
    /// A seek by a finger that is still down.
    Scrub(u32),
    Skip(i32),
    LastMark,
    NextMark,
    TakeOver,
}

fn action_of(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Space => Action::Play,
        KeyCode::Comma => Action::StepBack,
        KeyCode::Period => Action::StepOn,
        KeyCode::Down => Action::Slower,
        KeyCode::Up => Action::Faster,
        KeyCode::Left => Action::Skip(-SKIP_TICKS),
        KeyCode::Right => Action::Skip(SKIP_TICKS),
        KeyCode::Home => Action::Seek(0),
        KeyCode::End => Action::Seek(u32::MAX),
        KeyCode::PageUp => Action::LastMark,
        KeyCode::PageDown => Action::NextMark,
        KeyCode::Enter => Action::TakeOver,
        _ => return None,
    })
}

/// What the viewer's keys ask for. The game does not get them.
pub fn take_keys(input: &mut Input) -> Vec<Action> {
    let mut actions = Vec::new();
    input.keys.retain(|event| {
        let (KeyEvent::Down(key) | KeyEvent::Repeat(key)) = *event else { return true };
        let is_toggle = matches!(event, KeyEvent::Repeat(KeyCode::Space | KeyCode::Enter));
        actions.extend(action_of(key).filter(|_| !is_toggle));
        action_of(key).is_none()
    });
    actions
}

/// The key is consumed, so that it does not open the pause menu.
pub fn take_escape(input: &mut Input) {
    input.keys.retain(|event| *event != KeyEvent::Down(KeyCode::Escape));
}

pub struct Bar<'a> {
    pub timeline: &'a Timeline,
    pub tick: u32,
    pub is_playing: bool,
    pub speed: f64,
}

impl Bar<'_> {
    pub fn height(screen: Rect) -> f32 {
        2.0 * PADDING + if screen.w < ONE_ROW_WIDTH { 2.0 * TOUCH } else { TOUCH }
    }

    pub fn draw(&self, ui: &mut Ui) -> Vec<Action> {
        let whole = { ui.screen }.cut_bottom(Self::height(ui.screen));
        ui.block(whole);
        // Past the screen's edges, which may lie inside a phone's notch.
        ui.paint.fill(
            Rect::new(whole.x - 200.0, whole.y, whole.w + 400.0, whole.h + 200.0),
            0.0,
            CARD,
        );
        let mut area = whole.at_most(whole.w - 2.0 * MARGIN, whole.h - 2.0 * PADDING);
        let buttons = if whole.w < ONE_ROW_WIDTH {
            area.cut_bottom(TOUCH).at_most(BUTTONS_WIDTH, TOUCH)
        } else {
            let buttons = area.cut_right(BUTTONS_WIDTH);
            area.cut_right(MARGIN);
            buttons
        };
        let mut actions = self.buttons(ui, buttons);
        actions.extend(self.track(ui, area));
        actions
    }

    fn buttons(&self, ui: &mut Ui, mut row: Rect) -> Vec<Action> {
        let is_roomy = row.w >= BUTTONS_WIDTH;
        let play = if self.is_playing {
            Button::symbol("Hold", &icons::PAUSE)
        } else {
            Button::symbol("Play", &icons::PLAY)
        };
        let take_over = if is_roomy {
            Button::new("Take over")
        } else {
            Button::symbol("Take over", &icons::ENTER)
        };
        let mut actions = Vec::new();
        let mut button = |ui: &mut Ui, button: Button, area, action| {
            actions.extend((0..button.in_hud().respond(ui, area).clicks).map(|_| action));
        };
        button(
            ui,
            take_over.color(BLUE),
            row.cut_right(if is_roomy { 112.0 } else { TOUCH }),
            Action::TakeOver,
        );
        row.cut_right(8.0);
        button(ui, Button::symbol("Faster", &icons::PLUS), row.cut_right(TOUCH), Action::Faster);
        let speed = row.cut_right(TOUCH);
        ui.paint.label(format_args!("{}×", self.speed), speed, Text::new(16.0).centred());
        button(ui, Button::symbol("Slower", &icons::MINUS), row.cut_right(TOUCH), Action::Slower);
        for (shown, action) in [
            (Button::symbol("One tick back", &icons::STEP_BACK), Action::StepBack),
            (play.primary(), Action::Play),
            (Button::symbol("One tick on", &icons::STEP_ON), Action::StepOn),
        ] {
            button(ui, shown, row.cut_left(TOUCH + 4.0).cut_left(TOUCH), action);
        }
        actions
    }

    fn track(&self, ui: &mut Ui, mut area: Rect) -> Option<Action> {
        let length = self.timeline.length().max(1);
        let [mut words, total] = [area.cut_left(70.0), area.cut_right(48.0)];
        if !self.is_playing {
            let tick = format_args!("tick {}", self.tick);
            ui.paint.label(tick, words.cut_bottom(18.0), Text::new(12.0).color(MUTED));
        }
        ui.paint.label(clock(self.tick), words, Text::new(17.0));
        ui.paint.label(clock(length), total, Text::new(15.0).color(MUTED).right());

        let response = ui.interact("Timeline", area, false);
        let track = centred(area.center(), vec2(area.w - 18.0, 8.0));
        ui.paint.transcribe("Timeline", track);
        let until = |tick: u32| Rect { w: track.w * tick as f32 / length as f32, ..track };
        ui.paint.fill(track, 4.0, WHITE.with_alpha(0.1));
        ui.paint.fill(until(self.timeline.surveyed()), 4.0, WHITE.with_alpha(0.16));
        ui.paint.fill(until(self.tick), 4.0, GOLD);
        // The first seat's marks stand above the line, the second's hang below it, and so on in turn.
        for (seat, (side, color)) in
            Seat::ALL.into_iter().zip([(-1.0, TEAL), (1.0, CORAL)].into_iter().cycle())
        {
            let mut last = f32::MIN;
            for x in self.timeline.marks(seat).iter().map(|&mark| until(mark).right()) {
                if x - last >= 4.0 {
                    ui.paint.fill(
                        centred(vec2(x, track.center().y + side * 11.0), vec2(3.0, 9.0)),
                        1.5,
                        color,
                    );
                    last = x;
                }
            }
        }
        ui.paint.shape(Shape::disc(vec2(until(self.tick).right(), track.center().y), 9.0, WHITE));

        let press = ui.presses_on(response).last()?;
        let tick = (((press.position.x - track.x) / track.w).clamp(0.0, 1.0) * length as f32)
            .round() as u32;
        Some(if press.ended { Action::Seek(tick) } else { Action::Scrub(tick) })
    }
}
