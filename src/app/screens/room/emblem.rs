//! Each member's colour and emblem. Either alone tells the first eight apart.

use macroquad::color::Color;
use macroquad::math::Vec2;

use crate::session::room::MemberId;
use crate::stage::paint::Stroke::{Arc, Dot, Fill};
use crate::stage::paint::icons::{BOLT, GEM, HEART, STAR};
use crate::stage::paint::{Icon, Painter, Shape};
use crate::stage::theme::{CORAL, GOLD, INK, TEAL, WHITE, mix, rgb};

const COLORS: [Color; 8] =
    [GOLD, TEAL, CORAL, rgb(0x74a9ff), rgb(0x8be04f), rgb(0xff8fd0), rgb(0xb79bff), rgb(0xff9a3d)];

static CROWN: Icon = Icon(&[Fill(&[
    [-0.7, -0.4],
    [-0.32, 0.05],
    [0.0, -0.6],
    [0.32, 0.05],
    [0.7, -0.4],
    [0.55, 0.5],
    [-0.55, 0.5],
])]);
static FLOWER: Icon = Icon(&[
    Dot { centre: [0.0, -0.5], radius: 0.36 },
    Dot { centre: [0.5, 0.0], radius: 0.36 },
    Dot { centre: [0.0, 0.5], radius: 0.36 },
    Dot { centre: [-0.5, 0.0], radius: 0.36 },
]);
static TARGET: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.66, from: 0.0, to: 360.0 },
    Dot { centre: [0.0, 0.0], radius: 0.28 },
]);
static DROP: Icon = Icon(&[
    Dot { centre: [0.0, 0.28], radius: 0.56 },
    Fill(&[[0.0, -0.72], [0.34, 0.04], [-0.34, 0.04]]),
]);
static EMBLEMS: [&Icon; 8] = [&CROWN, &STAR, &HEART, &BOLT, &FLOWER, &GEM, &TARGET, &DROP];

pub fn color(id: MemberId) -> Color {
    COLORS[usize::from(id.0) % COLORS.len()]
}

pub fn draw(paint: &mut Painter, id: MemberId, centre: Vec2, radius: f32) {
    let number = usize::from(id.0);
    paint.shape(Shape::disc(centre + Vec2::Y * radius * 0.12, radius, mix(color(id), INK, 0.5)));
    paint.shape(Shape::disc(centre, radius, mix(color(id), WHITE, 0.3)).fading_to(color(id)));
    // Past the first eight, the pairs shift.
    paint.icon(EMBLEMS[(number + number / 8 * 3) % EMBLEMS.len()], centre, radius * 1.25, INK);
}
