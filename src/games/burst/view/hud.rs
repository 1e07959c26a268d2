//! What lies over one pane: the crosshair, the score panel and the buttons.

use std::fmt::{self, Display};

use macroquad::math::{Rect, Vec2, vec2};

use super::actions::{self, COLORS, RESET, THROW};
use super::controls::{Controls, Grip};
use super::scene::ball_color;
use crate::games::burst::rules::components::{Ball, BallColor, Cube, Thrower};
use crate::games::burst::rules::throw::{FULL_CHARGE_TICKS, MIN_CHARGE_TICKS};
use crate::games::burst::rules::{Burst, Command};
use crate::sim::{Pad, Seat, World};
use crate::stage::camera::Camera;
use crate::stage::input::{Hands, Input};
use crate::stage::motion::to_vec3;
use crate::stage::paint::{Painter, Shape, Text, centred, icons};
use crate::stage::theme::{GOLD, INK, MARGIN, MUTED, TOUCH, WHITE, mix};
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
}

#[derive(Clone, Copy)]
enum Hint {
    Touch,
    Aim,
    Charge,
    Reset,
}

impl Hud<'_> {
    pub fn draw(&self, ui: &mut Ui, seat: Seat, player: Option<(&mut Controls, &mut Pad)>) {
        let Some(thrower) = Thrower::of(self.world, seat) else { return };
        let rival = Thrower::of(self.world, seat.other());
        rival.inspect(|rival| self.rival_marker(&mut ui.paint, rival));
        self.crosshair(&mut ui.paint, &thrower);

        let hands = player.as_ref().map(|(controls, _)| controls.hands);
        self.panel(ui, &thrower, rival.filter(|_| !self.is_split), hands);
        if let Some((controls, pad)) = player {
            self.prompt(ui, &thrower, rival, controls);
            self.buttons(ui, &thrower, controls, pad);
        }
    }

    /// The lines at the foot of the panel, for whoever plays with `hands`.
    fn hints(&self, ui: &Ui, hands: Hands) -> &'static [Hint] {
        match (is_by_touch(ui, hands), self.is_split) {
            (true, true) => &[],
            (true, false) => &[Hint::Touch],
            (false, true) => &[Hint::Aim, Hint::Charge],
            (false, false) => &[Hint::Charge, Hint::Reset],
        }
    }

    fn hint(
        &self,
        hint: Hint,
        input: &Input,
        hands: Hands,
        clicks_to_charge: bool,
    ) -> impl Display {
        let [throw, reset] = [THROW, RESET].map(|action| input.hint(action, hands));
        let has_mouse = actions::has_mouse(hands) && !input.has_gamepad(hands);
        fmt::from_fn(move |text| match hint {
            Hint::Touch => write!(text, "Drag to aim — hold Throw to charge"),
            Hint::Aim => write!(text, "{} to aim", actions::how_to_aim(input, hands)),
            Hint::Reset => write!(text, "{reset} resets the arena."),
            Hint::Charge => match (has_mouse, clicks_to_charge, self.is_split) {
                (false, _, false) => write!(text, "Hold {throw} to charge — release to throw"),
                (true, false, false) => write!(text, "Hold click to charge — release to throw"),
                (true, true, false) => write!(text, "Click to charge — click again to throw"),
                (false, _, true) => write!(text, "Hold {throw} · {reset} resets"),
                (true, false, true) => write!(text, "Hold click or {throw} · {reset} resets"),
                (true, true, true) => write!(text, "Click twice or hold {throw} · {reset} resets"),
            },
        })
    }

    /// With the handicap that is in it, if there is one.
    fn score(&self, thrower: &Thrower) -> impl Display {
        let points = self.rules.worth(thrower.seat, thrower.score);
        let bonus = self.rules.bonuses[thrower.seat.index()];
        fmt::from_fn(move |text| match bonus {
            0 => write!(text, "{points}"),
            _ => write!(text, "{points} (+{bonus}%)"),
        })
    }

    fn crosshair(&self, paint: &mut Painter, thrower: &Thrower) {
        let centre = self.crosshair;
        for (edge, color) in [(1.0, INK.with_alpha(0.45)), (0.0, WHITE)] {
            for size in [vec2(22.0, 3.0), vec2(3.0, 22.0)] {
                paint.fill(centred(centre, size).inset(-edge), 2.5, color);
            }
        }
        // Shown at the crosshair, where the player is looking.
        if thrower.charge_ticks > 0 {
            charge_bar(paint, centred(centre + vec2(0.0, -26.0), vec2(48.0, 7.0)), thrower);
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
        paint.shape(Shape::disc(place, 1.5 + 7.0 * charge(rival), color.with_alpha(0.9)));
    }

    fn panel(&self, ui: &mut Ui, thrower: &Thrower, rival: Option<Thrower>, hands: Option<Hands>) {
        let (area, hints) = (self.camera.area, hands.map_or(&[][..], |it| self.hints(ui, it)));
        let (width, zoom) =
            if is_roomy(area) { (340.0, 1.35) } else { (240.0_f32.min(area.w - 130.0), 1.0) };
        let [padding, title, line, bar, hint] =
            [11.0, 24.0, 23.0, 22.0, 16.0].map(|length| length * zoom);
        let lines = 1.0 + f32::from(rival.is_some());
        let height = 2.0 * padding + title + lines * line + bar + hint * hints.len() as f32;
        let panel = Rect::new(area.x + MARGIN, area.y + MARGIN, width, height);
        ui.panel(panel);

        let (paint, mut inside) = (&mut ui.paint, panel.inset(padding));
        let heading = if self.is_split { &self.names[thrower.seat.index()] } else { "Cube Burst" };
        paint.label(heading, inside.cut_top(title), Text::new(21.0 * zoom).color(GOLD));
        let (mut row, figures) = (inside.cut_top(line), Text::new(16.0 * zoom));
        paint.label(
            format_args!("Balls: {}", self.world.count::<Ball>()),
            row.cut_right(row.w * 0.36),
            figures.right(),
        );
        if rival.is_some() || self.is_split {
            ball_badge(paint, row.cut_left(20.0 * zoom), thrower);
        }
        paint.label(format_args!("Score: {}", self.score(thrower)), row, figures);
        if let Some(rival) = rival {
            let mut row = inside.cut_top(line);
            ball_badge(paint, row.cut_left(20.0 * zoom), &rival);
            paint.label(
                format_args!("{}: {}", self.names[rival.seat.index()], self.score(&rival)),
                row,
                figures.color(MUTED),
            );
        }
        let mut row = inside.cut_top(bar);
        paint.label("Charge", row.cut_left(52.0 * zoom), Text::new(13.0 * zoom));
        charge_bar(paint, row.at_most(row.w, 12.0 * zoom), thrower);
        for (&topic, hands) in hints.iter().zip(hands.into_iter().cycle()) {
            let text = self.hint(topic, &ui.input, hands, ui.comfort.clicks_to_charge);
            paint.label(text, inside.cut_top(hint), Text::new(11.5 * zoom).color(MUTED));
        }
    }

    /// Says when a reset is wanted, or due.
    fn prompt(&self, ui: &mut Ui, thrower: &Thrower, rival: Option<Thrower>, controls: &Controls) {
        let (verb, button) = if is_by_touch(ui, controls.hands) {
            ("Tap", "the round arrow")
        } else {
            ("Press", ui.input.hint(RESET, controls.hands))
        };
        let name = self.names.get(thrower.seat.other().index()).map_or("", String::as_str);
        let area = self.camera.area;
        let room =
            centred(area.center() + vec2(0.0, area.h * 0.15), vec2(area.w - 2.0 * MARGIN, 36.0));
        let mut say = |text: fmt::Arguments| ui.paint.pill(text, room, 16.0);
        match rival {
            Some(rival) if rival.wants_reset() => {
                say(format_args!("{name} wants to reset. {verb} {button} to agree."))
            }
            Some(_) if thrower.wants_reset() => {
                say(format_args!("Waiting for {name} to agree to a reset…"))
            }
            _ if self.world.count::<Cube>() == 0 => {
                say(format_args!("{verb} {button} for fresh stacks."))
            }
            _ => {}
        }
    }

    fn buttons(&self, ui: &mut Ui, thrower: &Thrower, controls: &mut Controls, pad: &mut Pad) {
        let mut strip = self.camera.area.inset(MARGIN).cut_bottom(TOUCH);
        let row_width = 4.0 * TOUCH + 30.0;
        let is_touch = is_by_touch(ui, controls.hands);
        let row = if is_touch { strip.cut_left(row_width) } else { strip.cut_right(row_width) };
        let [reset, swatches @ ..] = row.columns::<4>();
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

fn is_by_touch(ui: &Ui, hands: Hands) -> bool {
    ui.input.is_touch && !ui.input.has_gamepad(hands)
}

fn charge(thrower: &Thrower) -> f32 {
    f32::from(thrower.charge_ticks) / f32::from(FULL_CHARGE_TICKS)
}

/// A notch marks the least charge that a throw gets.
fn charge_bar(paint: &mut Painter, track: Rect, thrower: &Thrower) {
    let minimum = f32::from(MIN_CHARGE_TICKS) / f32::from(FULL_CHARGE_TICKS);
    paint.fill(track, track.h, mix(INK, WHITE, 0.22).with_alpha(0.9));
    if thrower.charge_ticks > 0 {
        let color = ball_color(thrower.color);
        let filled = Rect { w: track.w * charge(thrower).max(minimum), ..track };
        let top =
            mix(color, WHITE, if thrower.charge_ticks == FULL_CHARGE_TICKS { 0.8 } else { 0.3 });
        paint.shape(Shape::new(filled, track.h, top).fading_to(color));
    }
    paint.fill(
        Rect { x: track.x + track.w * minimum - 1.0, w: 2.0, ..track },
        0.0,
        WHITE.with_alpha(0.55),
    );
}

/// A thrower's ball in small, with the second seat's stripe.
fn ball_badge(paint: &mut Painter, area: Rect, thrower: &Thrower) {
    let radius = area.w * 0.36;
    let centre = vec2(area.x + radius, area.center().y);
    paint.shape(Shape::disc(centre, radius, ball_color(thrower.color)));
    if thrower.seat == Seat::Second {
        paint.shape(
            Shape::new(centred(centre, Vec2::new(2.0, 0.5) * radius), 1.0, WHITE).turned(-0.5),
        );
    }
}
