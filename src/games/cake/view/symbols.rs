//! The icons of the buttons, and small things that several screens draw.

use macroquad::math::{Vec2, vec2};

use crate::games::cake::rules::mix::Rule;
use crate::stage::paint::Stroke::{Arc, Dot, Fill, Line};
pub use crate::stage::paint::icons::{CROSS, GRID, LOCK};
use crate::stage::paint::{Icon, Painter, Stroke, icons};
use crate::stage::theme::{GOLD, WHITE};

pub static REDO: Icon = Icon(&[
    Line(&[[0.35, -0.68], [0.75, -0.28], [0.35, 0.12]]),
    Line(&[[0.7, -0.28], [-0.25, -0.28]]),
    Arc { centre: [-0.25, 0.2], radius: 0.48, from: 90.0, to: 270.0 },
    Line(&[[-0.25, 0.68], [0.15, 0.68]]),
]);
pub static BULB: Icon = Icon(&[
    Dot { centre: [0.0, -0.32], radius: 0.6 },
    Fill(&[[-0.25, 0.0], [0.25, 0.0], [0.12, 0.3], [-0.12, 0.3]]),
    Line(&[[-0.13, 0.76], [0.13, 0.76]]),
]);
pub static CALENDAR: Icon = Icon(&[
    Line(&[[-0.7, -0.55], [0.7, -0.55], [0.7, 0.7], [-0.7, 0.7], [-0.7, -0.55]]),
    Line(&[[-0.35, -0.8], [-0.35, -0.4], [0.35, -0.4], [0.35, -0.8]]),
    Dot { centre: [0.0, 0.16], radius: 0.22 },
]);
pub static PODIUM: Icon = Icon(&[
    Fill(&[[-0.75, 0.0], [-0.6, 0.0], [-0.6, 0.65], [-0.75, 0.65]]),
    Fill(&[[-0.08, -0.65], [0.08, -0.65], [0.08, 0.65], [-0.08, 0.65]]),
    Fill(&[[0.6, 0.25], [0.75, 0.25], [0.75, 0.65], [0.6, 0.65]]),
]);
pub static SLIDERS: Icon = Icon(&[
    Line(&[[-0.75, -0.42], [0.75, -0.42]]),
    Line(&[[-0.75, 0.42], [0.75, 0.42]]),
    Dot { centre: [-0.3, -0.42], radius: 0.33 },
    Dot { centre: [0.3, 0.42], radius: 0.33 },
]);
pub static FINGER: Icon = Icon(&[
    Line(&[[-0.2, -0.8], [-0.2, 0.2]]),
    Fill(&[[-0.2, -0.12], [0.52, 0.04], [0.44, 0.78], [-0.12, 0.78], [-0.58, 0.16], [-0.2, 0.3]]),
]);

pub const QUESTION_STROKES: &[Stroke] = &[
    Arc { centre: [0.0, -0.36], radius: 0.38, from: 180.0, to: 430.0 },
    Line(&[[0.1, 0.02], [0.0, 0.24]]),
    Dot { centre: [0.0, 0.74], radius: 0.18 },
];
pub static SURPRISE: Icon = Icon(QUESTION_STROKES);
static SAUCER: Icon = Icon(&[
    Fill(&[[-0.75, 0.1], [0.75, 0.1], [0.35, 0.4], [-0.35, 0.4]]),
    Dot { centre: [0.0, -0.4], radius: 0.26 },
]);
static DOME: Icon = Icon(&[
    Arc { centre: [0.0, 0.4], radius: 0.68, from: 180.0, to: 360.0 },
    Line(&[[-0.8, 0.55], [0.8, 0.55]]),
    Dot { centre: [0.0, -0.52], radius: 0.2 },
]);
static PAINTED: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.72, from: 0.0, to: 360.0 },
    Dot { centre: [0.0, 0.0], radius: 0.32 },
]);
static QUARTERS: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.72, from: 0.0, to: 360.0 },
    Line(&[[-0.7, 0.0], [0.7, 0.0]]),
    Line(&[[0.0, -0.7], [0.0, 0.7]]),
]);

pub fn of_rule(rule: Rule) -> &'static Icon {
    match rule {
        Rule::Saucers => &SAUCER,
        Rule::Lids => &DOME,
        Rule::Painted => &PAINTED,
        Rule::Orders => &icons::PEOPLE,
        Rule::FaceDown => &SURPRISE,
        Rule::Tarts => &QUARTERS,
    }
}

/// Three stars, of which `earned` shine.
pub fn stars(paint: &mut Painter, centre: Vec2, size: f32, earned: u32) {
    for star in 0..3 {
        let color = if star < earned { GOLD } else { WHITE.with_alpha(0.22) };
        paint.icon(
            &icons::STAR,
            centre + vec2((star as f32 - 1.0) * size * 1.05, 0.0),
            size,
            color,
        );
    }
}
