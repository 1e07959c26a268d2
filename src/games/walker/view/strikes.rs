//! The arrows and figures of what red has announced. They lie over the scene, so that no body
//! hides them.

use std::f32::consts::FRAC_PI_4;
use std::fmt::{self, Display};

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::marks::{self, DANGER, HEALTH, Marks};
use super::orbit::Orbit;
use super::space::Footing;
use super::tags::badge;
use crate::games::walker::rules::actions::{Action, Effect};
use crate::games::walker::rules::announcements::Strike;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::grid::Tile;
use crate::stage::paint::{Painter, Shape, centred};
use crate::stage::theme::{INK, WHITE, mix};

/// An arrowhead over each border that a line crosses.
pub fn draw_arrows(paint: &mut Painter, marks: &Marks, after: &Board, orbit: &Orbit, time: f32) {
    let arm = (orbit.tile_width() * 0.24).clamp(8.0, 18.0);
    for strike in &marks.strikes {
        let path = marks::flight(after, strike.from, &strike.deed);
        // A boss is wider than its tile, and the first arrowheads would hide its face.
        let is_boss = after.script.boss.as_ref().is_some_and(|boss| boss.unit == strike.unit);
        for border in is_boss.into()..strike.deed.distance {
            let along = f32::from(border) + 0.56 + 0.07 * (time * 5.0).sin();
            let [tail, head] =
                [along - 0.05, along].map(|it| Footing::on_path(&path, it).raised(-0.15));
            if orbit.sees(head) {
                let (tip, way) = (
                    orbit.project(head.point),
                    orbit.project(head.point) - orbit.project(tail.point),
                );
                draw_arrowhead(paint, tip, way.to_angle(), arm, marks::strike_color(strike));
            }
        }
    }
}

fn draw_arrowhead(paint: &mut Painter, tip: Vec2, angle: f32, arm: f32, color: Color) {
    for (rim, color) in [(3.5, WHITE), (0.0, color)] {
        for angle in [angle - FRAC_PI_4, angle + FRAC_PI_4] {
            let area =
                centred(tip - Vec2::from_angle(angle) * arm * 0.33, vec2(arm, arm * 0.34) + rim);
            paint.shape(Shape::new(area, area.h / 2.0, color).turned(angle));
        }
    }
}

pub fn draw_labels(paint: &mut Painter, marks: &Marks, after: &Board, orbit: &Orbit, size: f32) {
    for (tile, words, colors) in labels(marks, after) {
        let footing = Footing::top(after, tile);
        if orbit.sees(footing) {
            badge(paint, words, orbit.project(footing.point) + vec2(0.0, size * 0.3), size, colors);
        }
    }
}

/// One label where each announced line ends: what it will do there, or what it would to a body.
pub fn labels<'m>(
    marks: &'m Marks,
    after: &'m Board,
) -> impl Iterator<Item = (Tile, impl Display, [Color; 2])> {
    let firsts = marks.strikes.iter().enumerate();
    let firsts = firsts.filter(|(index, it)| {
        marks.strikes[..*index].iter().all(|other| other.deed.target != it.deed.target)
    });
    firsts.map(move |(_, first)| {
        let tile = first.deed.target;
        let there = || marks.strikes.iter().filter(move |it| it.deed.target == tile);
        let change = |strike: &Strike| match strike.deed.effect {
            Effect::Damage { amount, .. } | Effect::Raid { amount } => -i32::from(amount),
            Effect::Heal { amount, .. } => amount.into(),
            _ => 0,
        };
        let merchant = (after.ward() == Some(tile)).then_some(after.mission.merchant_hp);
        let hp = after.piece_at(tile).map(|it| it.stats.hp).or(merchant);
        let (change, attack) =
            (there().map(change).sum::<i32>(), after.piece(first.unit).stats.attack);
        let words = fmt::from_fn(move |text| match (change, first.deed.action) {
            (0, Action::Heal(_)) => write!(text, "+{}", 2 * attack),
            (0, _) => write!(text, "{attack}"),
            _ if hp.is_some_and(|hp| i32::from(hp) + change <= 0) => write!(text, "{change} KO"),
            _ => write!(text, "{change:+}"),
        });
        let colors = match change {
            0 => [INK, mix(marks::strike_color(first), WHITE, 0.5)],
            ..0 => [DANGER, WHITE],
            _ => [HEALTH, INK],
        };
        (tile, words, colors)
    })
}
