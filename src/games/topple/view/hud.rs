//! What says how the match stands: a puzzle's panel and hint, and a siege's board.

use std::fmt::{self, Display};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, Vec3, vec2};

use super::actions::KEYS;
use super::icons;
use super::models::{GEM_COLOR, seat_color};
use super::things::{to_f32, to_vec3};
use crate::games::topple::rules::Topple;
use crate::games::topple::rules::components::{Block, Phase, Referee, Thrower};
use crate::games::topple::rules::effects::is_calm;
use crate::games::topple::rules::kinds::Kind;
use crate::games::topple::rules::level::Medal;
use crate::games::topple::rules::siege::{COUNTDOWN_TICKS, ROUND_TICKS, ROUNDS_TO_WIN};
use crate::physics::Pose;
use crate::sim::{Seat, TICKS_PER_SECOND, World};
use crate::stage::camera::Camera;
use crate::stage::clock;
use crate::stage::input::Hands;
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{GOLD, INK, MARGIN, MUTED, PANEL, WHITE, mix, rgb};
use crate::stage::ui::{Layout, Ui};

fn medal_color(medal: Medal) -> Color {
    [rgb(0xd9894a), rgb(0xd5dcec), GOLD][medal as usize]
}

/// It has one, two or three pips, so that its colour need not be seen.
pub fn draw_medal(paint: &mut Painter, centre: Vec2, radius: f32, medal: Medal) {
    let (color, pips) = (medal_color(medal), medal as u8 + 1);
    paint.shape(Shape::disc(centre, radius, mix(color, WHITE, 0.35)).fading_to(color));
    paint.shape(Shape::disc(centre, radius, mix(color, INK, 0.3)).outlined(radius * 0.12));
    for pip in 0..pips {
        let offset = (f32::from(pip) - f32::from(pips - 1) / 2.0) * radius * 0.46;
        paint.shape(Shape::disc(centre + Vec2::X * offset, radius * 0.17, mix(color, INK, 0.7)));
    }
}

pub fn throws(count: u16) -> impl Display {
    fmt::from_fn(move |text| write!(text, "{count} throw{}", if count == 1 { "" } else { "s" }))
}

pub struct Hud<'a> {
    pub rules: &'a Topple,
    pub world: &'a World,
    pub names: &'a [String],
    pub people: &'a [Seat],
}

impl Hud<'_> {
    fn zoom(ui: &Ui) -> f32 {
        if ui.screen.w >= 900.0 && ui.screen.h >= 560.0 { 1.3 } else { 1.0 }
    }

    /// Returns where the panel is.
    pub fn puzzle(&self, ui: &mut Ui, title: &str) -> Rect {
        let (referee, level, zoom) = (Referee::of(self.world), &self.rules.level, Self::zoom(ui));
        let lines = if self.names.len() > 1 { 3.0 } else { 2.0 };
        let panel = Rect::new(MARGIN, MARGIN, 196.0 * zoom, (42.0 + 21.0 * lines) * zoom);
        ui.panel(panel);
        let (paint, mut inside, style) =
            (&mut ui.paint, panel.inset(9.0 * zoom), Text::new(15.0 * zoom));
        paint.label(title, inside.cut_top(24.0 * zoom), Text::new(18.0 * zoom).color(GOLD));
        let mut row = inside.cut_top(21.0 * zoom);
        let left = u16::from(level.throws).saturating_sub(referee.throws);
        paint.label(format_args!("Throws: {left}"), row.cut_right(row.w * 0.48), style.right());
        paint.icon(
            &icons::GEM,
            row.cut_left(22.0 * zoom).center() - vec2(2.0, 0.0),
            17.0 * zoom,
            GEM_COLOR,
        );
        paint.label(format_args!("Gems: {}", Block::gems(self.world, None)), row, style);

        let mut row = inside.cut_top(21.0 * zoom);
        // The last throw may still win, until all has come to rest.
        let needs_another = referee.phase == Phase::Throwing && is_calm(self.world);
        let medal = level.medal(referee.throws + u16::from(needs_another));
        draw_medal(paint, row.cut_left(22.0 * zoom).center() - vec2(2.0, 0.0), 8.0 * zoom, medal);
        let (most, small) = (throws(level.throws_for(medal).into()), Text::new(13.0 * zoom));
        match referee.phase {
            Phase::Settling => paint.label("Will the rest stay up?", row, small),
            _ => paint.label(format_args!("{medal:?} for {most}"), row, small.color(MUTED)),
        }
        let seat = Seat::ALL[usize::from(referee.turn)];
        if self.names.len() > 1 && self.rules.may_throw(&referee, seat) {
            let words = fmt::from_fn(|text| {
                match self.people == [seat] {
                    true => write!(text, "Your throw")?,
                    false => write!(text, "{} throws", self.names[seat.index()])?,
                }
                let left = self.rules.turn_ticks_left(&referee);
                left.iter()
                    .try_for_each(|it| write!(text, " · {} s", it.div_ceil(TICKS_PER_SECOND)))
            });
            paint.label(words, inside, style.color(seat_color(seat)));
        }
        panel
    }

    /// Until the first throw. It goes beside the panel, or else under it and the corner's buttons.
    pub fn hint(
        &self,
        ui: &mut Ui,
        hint: &str,
        teaches_throwing: bool,
        [panel, corner]: [Rect; 2],
    ) {
        let lines = u8::from(teaches_throwing && !self.people.is_empty());
        if Referee::of(self.world).throws > 0 || (hint.is_empty() && lines == 0) {
            return;
        }
        let mut room = ui.screen.inset(MARGIN);
        match corner.x - panel.right() > 250.0 {
            true => (room.x, room.w) = (panel.right() + 8.0, corner.x - panel.right() - 16.0),
            false => room.y = panel.bottom().max(corner.bottom()) + 8.0,
        }
        let (size, padding) = (14.0 * Self::zoom(ui), 9.0);
        let how = KEYS.how_to_throw(&ui.input, Hands::Any, ui.comfort.clicks_to_charge);
        let widest =
            ui.paint.text_width(hint, size).max(f32::from(lines) * ui.paint.text_width(&how, size));
        let width = (widest + 2.0).min(room.w - 2.0 * padding);
        let text = ui.paint.paragraph_height(hint, width, size);
        let card = Rect { h: text + f32::from(lines) * size * 1.4 + 2.0 * padding, ..room };
        let card = card.at_most(width + 2.0 * padding, f32::MAX);
        ui.paint.fill(card, 14.0, PANEL);
        let mut inside = card.inset(padding);
        ui.paint.paragraph(hint, inside.cut_top(text), Text::new(size).centred());
        if lines > 0 {
            ui.paint.label(how, inside, Text::new(size * 0.9).color(MUTED).centred());
        }
    }

    pub fn siege(&self, ui: &mut Ui) {
        let (referee, zoom) = (Referee::of(self.world), Self::zoom(ui));
        let line = 18.0 * zoom;
        let panel = Rect::new(
            MARGIN,
            MARGIN,
            168.0 * zoom,
            line * (self.names.len() + 1) as f32 + 14.0 * zoom,
        );
        ui.panel(panel);
        let (paint, mut inside, style) =
            (&mut ui.paint, panel.inset(7.0 * zoom), Text::new(14.0 * zoom));
        let (is_on, heading) = (referee.phase == Phase::Throwing, inside.cut_top(line).inset(2.0));
        paint.label(
            format_args!("Round {}", referee.rounds + u8::from(is_on)),
            heading,
            style.color(GOLD),
        );
        if is_on {
            paint.label(clock(ROUND_TICKS.saturating_sub(referee.ticks)), heading, style.right());
        }
        for thrower in self.rules.seats().filter_map(|seat| Thrower::of(self.world, seat)) {
            let (mut row, name) = (inside.cut_top(line), &self.names[thrower.seat.index()]);
            let (gems, color) =
                (Block::gems(self.world, Some(thrower.seat)), seat_color(thrower.seat));
            paint.transcribe(format_args!("{name}: {gems} gems, {} rounds", thrower.rounds), row);
            paint.icon(&icons::GEM, row.cut_left(line).center(), 15.0 * zoom, color);
            paint.label(gems, row.cut_left(line), style.color(color));
            for round in (0..ROUNDS_TO_WIN).rev() {
                let pip = Shape::disc(row.cut_right(11.0 * zoom).center(), 4.2 * zoom, GOLD);
                paint.shape(if round < thrower.rounds { pip } else { pip.outlined(1.2) });
            }
            paint.label(name, row, style.color(if gems > 0 { WHITE } else { MUTED }));
        }
    }

    /// The countdown, and who took the round.
    pub fn news(&self, ui: &mut Ui) {
        let Referee { phase, ticks, taker, .. } = Referee::of(self.world);
        let room =
            ui.screen.inset(MARGIN).at_most(f32::MAX, 44.0).offset(vec2(0.0, 0.12 * ui.screen.h));
        match (phase, taker, u32::from(COUNTDOWN_TICKS).checked_sub(ticks)) {
            (Phase::Throwing, _, Some(left @ 1..)) => {
                let style = Text::new(64.0).centred().shadowed();
                ui.paint.label(left.div_ceil(TICKS_PER_SECOND), room, style);
            }
            (Phase::Decided, Some(seat), _) => {
                ui.paint.pill(
                    format_args!("{} takes the round", self.names[seat.index()]),
                    room,
                    22.0,
                );
            }
            (Phase::Decided, None, _) => ui.paint.pill("A tie: nobody takes the round", room, 22.0),
            _ => {}
        }
    }

    /// Where `rival`'s gems are, as a castle is built to hide them.
    pub fn gem_marks(&self, paint: &mut Painter, camera: &Camera, rival: Seat) {
        for (block, pose) in &mut self.world.ecs.query::<(&Block, &Pose)>() {
            let place =
                camera.project(to_vec3(pose.position)).filter(|&it| camera.area.contains(it));
            if let Some(place) =
                place.filter(|_| block.kind == Kind::Gem && block.owner == Some(rival))
            {
                paint.shape(Shape::disc(place, 7.5, PANEL));
                paint.icon(&icons::GEM, place, 10.0, mix(seat_color(rival), WHITE, 0.3));
            }
        }
    }

    /// Each castle's owner, over it. `viewer`'s own needs none.
    pub fn name_tags(&self, paint: &mut Painter, camera: &Camera, viewer: Option<Seat>) {
        for (seat, castle) in self.rules.seats().zip(&self.rules.field.castles) {
            let top = to_vec3(castle.position) + Vec3::Y * (to_f32(self.rules.field.height) + 0.8);
            let place = camera.project(top).filter(|_| Some(seat) != viewer);
            let area = place.map(|it| centred(it, vec2(130.0, 18.0)));
            if let Some(area) = area
                .filter(|it| camera.area.intersect(*it).is_some_and(|on| on.size() == it.size()))
            {
                let style = Text::new(14.0).color(mix(seat_color(seat), WHITE, 0.25));
                let name = &self.names[seat.index()];
                paint.fill(area.at_most(paint.text_width(name, 14.0) + 14.0, area.h), 9.0, PANEL);
                paint.label(name, area, style.centred());
            }
        }
    }
}
