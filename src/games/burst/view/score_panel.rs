//! The scores: each pane's panel, and the line that names who took an arena.

use std::fmt::{self, Display};

use macroquad::math::{Rect, Vec2, vec2};

use super::actions::{KEYS, RESET, THROW};
use super::hud::{Hud, is_roomy};
use super::scene::{PATTERNS, ball_color};
use crate::games::burst::rules::components::{Ball, Recovery, Tally, Thrower};
use crate::games::throwing::{has_mouse, is_by_touch};
use crate::sim::{Seat, World};
use crate::stage::input::{Hands, Input};
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GOLD, MARGIN, MUTED, TOUCH};
use crate::stage::ui::{Layout, Ui};

#[derive(Clone, Copy)]
enum Hint {
    Aim,
    Charge,
    Reset,
}

impl Hud<'_> {
    /// The lines at the foot of the panel, for whoever plays with `hands`.
    fn hints(&self, ui: &Ui, hands: Hands) -> &'static [Hint] {
        match (is_by_touch(&ui.input, hands), self.is_split) {
            _ if self.camera.area.h < 260.0 => &[],
            (true, true) => &[],
            (true, false) => &[Hint::Charge],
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
        let has_mouse = has_mouse(hands) && !input.has_gamepad(hands);
        fmt::from_fn(move |text| match hint {
            Hint::Aim => write!(text, "{} to aim", KEYS.how_to_aim(input, hands)),
            Hint::Reset => write!(text, "{reset} resets the arena."),
            Hint::Charge if !self.is_split => {
                KEYS.how_to_throw(input, hands, clicks_to_charge).fmt(text)
            }
            Hint::Charge => match (has_mouse, clicks_to_charge) {
                (false, _) => write!(text, "Hold {throw} · {reset} resets"),
                (true, false) => write!(text, "Hold click or {throw} · {reset} resets"),
                (true, true) => write!(text, "Click twice or hold {throw} · {reset} resets"),
            },
        })
    }

    /// With the handicap that is in it, if there is one.
    fn score(&self, thrower: &Thrower) -> impl Display {
        let points = self.rules.worth(thrower.seat, thrower.score);
        let bonus = self.rules.bonus(thrower.seat);
        fmt::from_fn(move |text| match bonus {
            0 => write!(text, "{points}"),
            _ => write!(text, "{points} (+{bonus}%)"),
        })
    }

    fn rivals_with_no_pane(&self, of: &Thrower) -> impl Iterator<Item = Thrower> {
        self.rivals(of.seat).filter(|rival| !self.has_pane[rival.seat.index()])
    }

    pub fn panel(&self, ui: &mut Ui, thrower: &Thrower, hands: Option<Hands>) {
        let (area, hints) = (self.camera.area, hands.map_or(&[][..], |it| self.hints(ui, it)));
        let least = if self.names.len() > 2 { 360.0 } else { 260.0 };
        if self.is_split && area.size().min_element() < least {
            return self.small_panel(ui, thrower, hands);
        }
        let (width, zoom) =
            if is_roomy(area) { (340.0, 1.35) } else { (240.0_f32.min(area.w - 130.0), 1.0) };
        let [padding, title, line, bar, hint] =
            [11.0, 24.0, 23.0, 22.0, 16.0].map(|length| length * zoom);
        let rivals = || self.rivals_with_no_pane(thrower);
        let lines = 1.0 + rivals().count() as f32;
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
        let badge = |paint: &mut Painter, row: &mut Rect, thrower: &Thrower| {
            ball_badge(
                paint,
                row.cut_left(20.0 * zoom).cut_left(15.0 * zoom).center(),
                7.2 * zoom,
                thrower,
            );
        };
        if self.names.len() > 1 {
            badge(paint, &mut row, thrower);
        }
        paint.label(format_args!("Score: {}", self.score(thrower)), row, figures);
        for rival in rivals() {
            let mut row = inside.cut_top(line);
            badge(paint, &mut row, &rival);
            paint.label(
                format_args!("{}: {}", self.names[rival.seat.index()], self.score(&rival)),
                row,
                figures.color(MUTED),
            );
        }
        let mut row = inside.cut_top(bar);
        let is_recovering = Recovery::of(self.world, thrower.seat).is_some();
        paint.label(
            if is_recovering { "Recover" } else { "Charge" },
            row.cut_left(52.0 * zoom),
            Text::new(13.0 * zoom),
        );
        self.gauge(thrower).bar(paint, row.at_most(row.w, 12.0 * zoom));
        for (&topic, hands) in hints.iter().zip(hands.into_iter().cycle()) {
            let text = self.hint(topic, &ui.input, hands, ui.comfort.clicks_to_charge);
            paint.label(text, inside.cut_top(hint), Text::new(11.5 * zoom).color(MUTED));
        }
    }

    /// For a quarter of a screen, where the whole panel would hide the cubes.
    fn small_panel(&self, ui: &mut Ui, thrower: &Thrower, hands: Option<Hands>) {
        let (area, rivals) = (self.camera.area, || self.rivals_with_no_pane(thrower));
        let height = 44.0 + 16.0 * rivals().count() as f32;
        let panel = Rect::new(area.x + 6.0, area.y + 6.0, (area.w - 70.0).min(150.0), height);
        ui.panel(panel);
        let mut inside = panel.inset(4.0);
        ball_badge(&mut ui.paint, inside.cut_left(26.0).cut_top(36.0).center(), 8.0, thrower);
        let (name, style) = (&self.names[thrower.seat.index()], Text::new(14.0));
        ui.paint.label(name, inside.cut_top(18.0), style.color(GOLD));
        ui.paint.label(format_args!("Score: {}", self.score(thrower)), inside.cut_top(18.0), style);
        let small = Text::new(12.0).color(MUTED);
        for rival in rivals() {
            let (name, score) = (&self.names[rival.seat.index()], self.score(&rival));
            ui.paint.label(format_args!("{name}: {score}"), inside.cut_top(16.0), small);
        }
        let mut foot = area.inset(MARGIN).cut_bottom(32.0).cut_left(200.0);
        if let Some(hands) = hands.filter(|_| area.w >= 440.0) {
            for &topic in self.hints(ui, hands) {
                let text = self.hint(topic, &ui.input, hands, ui.comfort.clicks_to_charge);
                ui.paint.label(text, foot.cut_top(16.0), small.shadowed());
            }
        }
    }
}

/// A thrower's ball in small, with its seat's pattern.
pub fn ball_badge(paint: &mut Painter, centre: Vec2, radius: f32, thrower: &Thrower) {
    paint.shape(Shape::disc(centre, radius, ball_color(thrower.color)));
    let (bands, color) = PATTERNS[thrower.seat.index()];
    for (from, to) in bands {
        let height = (from + to) / 2.0;
        let size = vec2(2.0 * (1.0 - height * height).sqrt(), to - from) * radius;
        paint.fill(centred(centre + Vec2::Y * height * radius, size), 1.0, color);
    }
}

/// Shown while the arena is clear. `winner` is given once the match is over.
pub fn tally_line(
    ui: &mut Ui,
    world: &World,
    names: &[String],
    winner: Option<Option<Seat>>,
    has_lower_panes: bool,
) {
    let Some(tally) = Tally::of(world).filter(|tally| tally.clear_ticks > 0) else { return };
    let news = fmt::from_fn(|text| match (winner.filter(|_| tally.cleared > 1), tally.taker) {
        (Some(Some(seat)), _) => write!(text, "{} comes out on top", names[seat.index()]),
        (Some(None), _) => write!(text, "Nobody comes out on top"),
        (None, Some(seat)) => write!(text, "{} takes the arena", names[seat.index()]),
        (None, None) => write!(text, "A tie: nobody takes the arena"),
    });
    // Two to a line, so that long names fit a phone.
    let lines = names.chunks(2).zip(tally.taken.chunks(2)).map(|(names, taken)| {
        fmt::from_fn(move |text| {
            let mut counts = names.iter().zip(taken).zip(["", " · "]);
            counts.try_for_each(|((name, taken), dot)| write!(text, "{dot}{name}: {taken}"))
        })
    });
    let widths = lines.clone().map(|line| ui.paint.text_width(line, 15.0));
    let width = widths.fold(ui.paint.text_width(&news, 20.0), f32::max);
    let mut card = ui.screen.inset(MARGIN).at_most(width + 32.0, 46.0 + 20.0 * lines.len() as f32);
    // The middle has the upper panes' buttons and the lower ones' scores.
    if has_lower_panes {
        card.y = ui.screen.center().y - MARGIN - TOUCH - 4.0 - card.h;
    }
    ui.card(card);
    let mut inside = card.inset(8.0);
    ui.paint.label(news, inside.cut_top(29.0), Text::new(20.0).centred());
    for line in lines {
        ui.paint.label(line, inside.cut_top(20.0), Text::new(15.0).color(MUTED).centred());
    }
}
