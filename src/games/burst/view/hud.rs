//! What lies over one pane: the crosshair, the prompts and the buttons.

use std::fmt;

use macroquad::math::{Rect, Vec2, vec2};

use super::actions::{COLORS, RESET};
use super::controls::{Controls, Grip};
use super::scene::ball_color;
use super::score_panel::ball_badge;
use crate::games::burst::rules::components::{BallColor, Cube, Recovery, Thrower};
use crate::games::burst::rules::throw::{FULL_CHARGE_TICKS, MIN_CHARGE_TICKS};
use crate::games::burst::rules::{Burst, Command, MAX_THROWERS};
use crate::sim::{Pad, Seat, World};
use crate::stage::camera::Camera;
use crate::stage::input::Hands;
use crate::stage::motion::to_vec3;
use crate::stage::paint::{Painter, Shape, Text, centred, icons};
use crate::stage::theme::{INK, MARGIN, MUTED, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

const THROW_SIZE: f32 = 104.0;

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
        self.crosshair(&mut ui.paint, &thrower);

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

    fn crosshair(&self, paint: &mut Painter, thrower: &Thrower) {
        let centre = self.crosshair;
        for (edge, color) in [(1.0, INK.with_alpha(0.45)), (0.0, WHITE)] {
            for size in [vec2(22.0, 3.0), vec2(3.0, 22.0)] {
                paint.fill(centred(centre, size).inset(-edge), 2.5, color);
            }
        }
        // Shown at the crosshair, where the player is looking.
        if thrower.charge_ticks > 0 || Recovery::of(self.world, thrower.seat).is_some() {
            self.charge_bar(paint, centred(centre + vec2(0.0, -26.0), vec2(48.0, 7.0)), thrower);
        }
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
        ball_badge(paint, place, 3.0 + 5.5 * charge(rival), rival);
    }

    /// A notch marks the least charge that a throw gets. A recovery drains away in grey.
    pub fn charge_bar(&self, paint: &mut Painter, track: Rect, thrower: &Thrower) {
        let minimum = f32::from(MIN_CHARGE_TICKS) / f32::from(FULL_CHARGE_TICKS);
        paint.fill(track, track.h, mix(INK, WHITE, 0.22).with_alpha(0.9));
        if let Some(Recovery { ticks_left, ticks }) = Recovery::of(self.world, thrower.seat) {
            let left = track.w * f32::from(ticks_left) / f32::from(ticks);
            return paint.fill(Rect { x: track.right() - left, w: left, ..track }, track.h, MUTED);
        }
        if thrower.charge_ticks > 0 {
            let color = ball_color(thrower.color);
            let filled = Rect { w: track.w * charge(thrower).max(minimum), ..track };
            let top = mix(
                color,
                WHITE,
                if thrower.charge_ticks == FULL_CHARGE_TICKS { 0.8 } else { 0.3 },
            );
            paint.shape(Shape::new(filled, track.h, top).fading_to(color));
        }
        paint.fill(
            Rect { x: track.x + track.w * minimum - 1.0, w: 2.0, ..track },
            0.0,
            WHITE.with_alpha(0.55),
        );
    }

    /// Says when a reset is wanted, or due.
    fn prompt(&self, ui: &mut Ui, thrower: &Thrower, controls: &Controls) {
        let (verb, button) = if is_by_touch(ui, controls.hands) {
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
        let is_touch = is_by_touch(ui, controls.hands);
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

        let size = (strip.w - 8.0).min(THROW_SIZE);
        let area = Rect::new(strip.right() - size, strip.bottom() - size, size, size);
        let button = Button::new("Throw").color(ball_color(thrower.color)).round().in_hud();
        let response = is_touch.then(|| button.respond(ui, area));
        controls.follow(
            Grip::ThrowButton,
            response.into_iter().flat_map(|it| ui.presses_on(it)),
            pad,
        );
    }
}

pub fn is_by_touch(ui: &Ui, hands: Hands) -> bool {
    ui.input.is_touch && !ui.input.has_gamepad(hands)
}

fn charge(thrower: &Thrower) -> f32 {
    f32::from(thrower.charge_ticks) / f32::from(FULL_CHARGE_TICKS)
}
