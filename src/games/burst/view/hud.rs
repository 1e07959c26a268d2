//! What lies over one pane: the crosshair, the prompts and the buttons.

use std::fmt;

use macroquad::math::{Rect, Vec2, vec2};

use super::actions::{COLORS, RESET};
use super::scene::ball_color;
use super::score_panel::ball_badge;
use crate::games::burst::rules::components::{BallColor, Cube, Recovery, Thrower};
use crate::games::burst::rules::{Burst, Command, MAX_THROWERS};
use crate::games::throwing::{Controls, Gauge, THROW_SIZE, is_by_touch};
use crate::sim::{Pad, Seat, World};
use crate::stage::camera::Camera;
use crate::stage::motion::to_vec3;
use crate::stage::paint::{Painter, Shape, Text, centred, icons};
use crate::stage::theme::{INK, MARGIN, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

pub fn is_roomy(area: Rect) -> bool {
    area.w >= 900.0 && area.h >= 560.0
}

/// Where the middle of the held ball may be, so that no button hides it.
pub fn room_for_hand(area: Rect) -> Rect {
    let mut room = area.inset(MARGIN + 0.05 * area.size().min_element());
    room.cut_bottom(TOUCH + 6.0);
    room.cut_right(THROW_SIZE);
    room
}

pub struct Hud<'a> {
    pub world: &'a World,
    pub rules: &'a Burst,
    pub names: &'a [String],
    pub camera: &'a Camera,
    pub crosshair: Vec2,
    pub is_split: bool,
    /// For each seat. A rival who has none is listed in the panels.
    pub has_pane: [bool; MAX_THROWERS],
}

impl Hud<'_> {
    pub fn draw(&self, ui: &mut Ui, seat: Seat, player: Option<(&mut Controls, &mut Pad)>) {
        let Some(thrower) = Thrower::of(self.world, seat) else { return };
        self.rivals(seat).for_each(|rival| self.rival_marker(&mut ui.paint, &rival));
        self.gauge(&thrower).crosshair(&mut ui.paint, self.crosshair);

        let hands = player.as_ref().map(|(controls, _)| controls.hands);
        self.panel(ui, &thrower, hands);
        if let Some((controls, pad)) = player {
            self.prompt(ui, &thrower, controls);
            self.buttons(ui, &thrower, controls, pad);
        }
    }

    pub fn rivals(&self, of: Seat) -> impl Iterator<Item = Thrower> {
        let others = self.rules.seats().filter(move |&seat| seat != of);
        others.filter_map(|seat| Thrower::of(self.world, seat))
    }

    pub fn gauge(&self, thrower: &Thrower) -> Gauge {
        let recovery = Recovery::of(self.world, thrower.seat);
        let wait = recovery.map(|it| f32::from(it.ticks_left) / f32::from(it.ticks));
        Gauge { charge_ticks: thrower.charge_ticks, wait, color: ball_color(thrower.color) }
    }

    fn rival_marker(&self, paint: &mut Painter, rival: &Thrower) {
        let target = self.rules.stances[rival.seat.index()].sight(rival.aim).target;
        let place = self
            .camera
            .project(to_vec3(target))
            .filter(|it| self.camera.area.inset(16.0).contains(*it));
        let Some(place) = place else { return };
        let color = ball_color(rival.color);
        paint.shape(Shape::disc(place, 12.0, color.with_alpha(0.9)).outlined(2.5));
        ball_badge(paint, place, 3.0 + 5.5 * self.gauge(rival).charge(), rival);
    }

    /// Says when a reset is wanted, or due.
    fn prompt(&self, ui: &mut Ui, thrower: &Thrower, controls: &Controls) {
        let (verb, button) = if is_by_touch(&ui.input, controls.hands) {
            ("Tap", "the round arrow")
        } else {
            ("Press", ui.input.hint(RESET, controls.hands))
        };
        let name = |rival: Thrower| &self.names[rival.seat.index()];
        let [asker, awaited] = [true, false]
            .map(|wants| self.rivals(thrower.seat).find(|it| it.wants_reset() == wants).map(name));
        let area = self.camera.area;
        let room =
            centred(area.center() + vec2(0.0, area.h * 0.15), vec2(area.w - 2.0 * MARGIN, 36.0));
        let mut say = |text: fmt::Arguments| match ui.paint.text_width(text, 11.0) + 20.0 < room.w {
            true => ui.paint.pill(text, room, 16.0),
            false => {
                let style = Text::new(13.0).centred().shadowed();
                ui.paint.paragraph(&text.to_string(), Rect { h: 70.0, ..room }, style);
            }
        };
        match (asker, awaited) {
            (Some(name), _) if !thrower.wants_reset() => {
                say(format_args!("{name} wants to reset. {verb} {button} to agree."))
            }
            (_, Some(name)) if thrower.wants_reset() => {
                say(format_args!("Waiting for {name} to agree to a reset…"))
            }
            _ if !controls.hands.have_keys() && !ui.input.has_gamepad(controls.hands) => {
                say(format_args!("Connect a gamepad, and press a button on it."))
            }
            _ if self.world.count::<Cube>() == 0 && self.rules.arenas.is_none() => {
                say(format_args!("{verb} {button} for fresh stacks."))
            }
            _ => {}
        }
    }

    fn buttons(&self, ui: &mut Ui, thrower: &Thrower, controls: &mut Controls, pad: &mut Pad) {
        let mut strip = self.camera.area.inset(MARGIN).cut_bottom(TOUCH);
        // A quarter of a phone has no room for the colours.
        let has_colors = strip.w >= 4.0 * TOUCH + 30.0;
        let row_width = if has_colors { 4.0 * TOUCH + 30.0 } else { TOUCH };
        let is_touch = is_by_touch(&ui.input, controls.hands);
        let row = if is_touch { strip.cut_left(row_width) } else { strip.cut_right(row_width) };
        let [reset, swatches @ ..] = if has_colors { row.columns::<4>() } else { [row; 4] };
        let swatches = swatches.into_iter().filter(|_| has_colors);
        if Button::symbol("Reset", &icons::RESTART)
            .round()
            .in_hud()
            .doing(RESET, controls.hands)
            .show(ui, reset)
        {
            pad.send(Command::Reset);
        }
        for (index, (color, area)) in BallColor::ALL.into_iter().zip(swatches).enumerate() {
            if Button::swatch(COLORS[index].name, ball_color(color)).in_hud().show(ui, area) {
                pad.send(Command::Color(color));
            }
            let face = area.offset(vec2(0.0, -2.0));
            if !is_touch {
                ui.paint.label(
                    ui.input.hint(COLORS[index], controls.hands),
                    face.inset(3.0),
                    Text::new(18.0).color(INK).centred(),
                );
            } else if thrower.color == color {
                ui.paint.icon(&icons::TICK, face.center(), 20.0, INK);
            }
            if thrower.color == color {
                ui.paint.shape(Shape::new(area.inset(-3.5), TOUCH, WHITE).outlined(2.5));
            }
        }

        controls.throw_button(ui, strip, ball_color(thrower.color), pad);
    }
}
