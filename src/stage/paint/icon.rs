//! Small pictures, described by strokes in a square that runs from −1 to 1 with y downward.

use macroquad::math::{Vec2, vec2};

const HALF_STROKE: f32 = 0.15;

pub enum Stroke {
    Line(&'static [[f32; 2]]),
    /// A filled polygon with rounded corners.
    Fill(&'static [[f32; 2]]),
    /// Clockwise from `from` to `to` degrees, where 0 is to the right.
    Arc {
        centre: [f32; 2],
        radius: f32,
        from: f32,
        to: f32,
    },
    Dot {
        centre: [f32; 2],
        radius: f32,
    },
}

/// Keep each in a `static`, as the atlas uses its address as its key.
pub struct Icon(pub &'static [Stroke]);

impl Icon {
    /// How much of each pixel of a square it covers, row by row.
    pub fn rasterize(&self, pixels: u32) -> Vec<u8> {
        let half = pixels as f32 / 2.0;
        let cover = |index: u32| {
            let point = (vec2((index % pixels) as f32, (index / pixels) as f32) + 0.5) / half - 1.0;
            let outside =
                self.0.iter().map(|stroke| stroke.distance(point)).fold(f32::MAX, f32::min);
            ((0.5 - outside * half).clamp(0.0, 1.0) * 255.0) as u8
        };
        (0..pixels * pixels).map(cover).collect()
    }
}

impl Stroke {
    /// How far outside the stroke `point` is.
    fn distance(&self, point: Vec2) -> f32 {
        let to_edge = |(from, to): (Vec2, Vec2)| {
            let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            point.distance(from.lerp(to, along))
        };
        let edges = |corners: &'static [[f32; 2]]| {
            let corners = corners.iter().map(|&corner| Vec2::from(corner));
            corners.clone().zip(corners.cycle().skip(1))
        };
        match *self {
            Self::Line(points) => {
                edges(points).take(points.len() - 1).map(to_edge).fold(f32::MAX, f32::min)
                    - HALF_STROKE
            }
            Self::Fill(corners) => {
                let is_crossed = |(from, to): &(Vec2, Vec2)| {
                    (from.y > point.y) != (to.y > point.y)
                        && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
                };
                let side =
                    if edges(corners).filter(is_crossed).count() % 2 == 1 { -1.0 } else { 1.0 };
                side * edges(corners).map(to_edge).fold(f32::MAX, f32::min) - HALF_STROKE
            }
            Self::Arc { centre, radius, from, to } => {
                let offset = point - Vec2::from(centre);
                let angle = from + (offset.y.atan2(offset.x).to_degrees() - from).rem_euclid(360.0);
                let gap =
                    |degrees: f32| offset.distance(Vec2::from_angle(degrees.to_radians()) * radius);
                gap(angle.min(to)).min(gap(from)) - HALF_STROKE
            }
            Self::Dot { centre, radius } => point.distance(centre.into()) - radius,
        }
    }
}

pub mod icons {
    use super::Icon;
    use super::Stroke::{Arc, Dot, Fill, Line};

    pub static PLAY: Icon = Icon(&[Fill(&[[-0.45, -0.62], [0.62, 0.0], [-0.45, 0.62]])]);
    pub static PAUSE: Icon = Icon(&[
        Fill(&[[-0.48, -0.6], [-0.32, -0.6], [-0.32, 0.6], [-0.48, 0.6]]),
        Fill(&[[0.32, -0.6], [0.48, -0.6], [0.48, 0.6], [0.32, 0.6]]),
    ]);
    pub static STAR: Icon = Icon(&[Fill(&[
        [0.0, -0.74],
        [0.19, -0.2],
        [0.76, -0.19],
        [0.3, 0.16],
        [0.47, 0.71],
        [0.0, 0.38],
        [-0.47, 0.71],
        [-0.3, 0.16],
        [-0.76, -0.19],
        [-0.19, -0.2],
    ])]);
    pub static BOLT: Icon = Icon(&[Fill(&[
        [0.2, -0.8],
        [-0.45, 0.1],
        [-0.02, 0.1],
        [-0.2, 0.8],
        [0.45, -0.1],
        [0.02, -0.1],
    ])]);
    pub static GEM: Icon =
        Icon(&[Fill(&[[-0.36, -0.48], [0.36, -0.48], [0.66, -0.12], [0.0, 0.62], [-0.66, -0.12]])]);
    pub static LOCK: Icon = Icon(&[
        Fill(&[[-0.5, 0.0], [0.5, 0.0], [0.5, 0.65], [-0.5, 0.65]]),
        Arc { centre: [0.0, -0.32], radius: 0.36, from: 160.0, to: 380.0 },
    ]);
    pub static GRID: Icon = Icon(&[
        Dot { centre: [-0.45, -0.45], radius: 0.35 },
        Dot { centre: [0.45, -0.45], radius: 0.35 },
        Dot { centre: [-0.45, 0.45], radius: 0.35 },
        Dot { centre: [0.45, 0.45], radius: 0.35 },
    ]);
    pub static BACK: Icon = Icon(&[Line(&[[0.25, -0.62], [-0.37, 0.0], [0.25, 0.62]])]);
    pub static RESTART: Icon = Icon(&[
        Arc { centre: [0.0, 0.08], radius: 0.64, from: -10.0, to: 280.0 },
        Fill(&[[0.14, -0.82], [0.5, -0.54], [0.14, -0.28]]),
    ]);
    pub static PEOPLE: Icon = Icon(&[
        Dot { centre: [-0.5, -0.36], radius: 0.32 },
        Dot { centre: [0.5, -0.36], radius: 0.32 },
        Fill(&[[-0.8, 0.6], [-0.68, 0.24], [-0.32, 0.24], [-0.2, 0.6]]),
        Fill(&[[0.2, 0.6], [0.32, 0.24], [0.68, 0.24], [0.8, 0.6]]),
    ]);
    pub static PERSON: Icon = Icon(&[
        Dot { centre: [0.0, -0.42], radius: 0.4 },
        Fill(&[[-0.5, 0.68], [-0.32, 0.26], [0.32, 0.26], [0.5, 0.68]]),
    ]);
    pub static BEACON: Icon = Icon(&[
        Dot { centre: [0.0, 0.55], radius: 0.22 },
        Arc { centre: [0.0, 0.6], radius: 0.62, from: 225.0, to: 315.0 },
        Arc { centre: [0.0, 0.6], radius: 1.12, from: 225.0, to: 315.0 },
    ]);
    pub static ENTER: Icon = Icon(&[
        Line(&[[-0.8, 0.0], [0.15, 0.0]]),
        Line(&[[-0.18, -0.36], [0.18, 0.0], [-0.18, 0.36]]),
        Line(&[[0.25, -0.72], [0.75, -0.72], [0.75, 0.72], [0.25, 0.72]]),
    ]);
    pub static ONWARD: Icon = Icon(&[Line(&[[-0.25, -0.62], [0.37, 0.0], [-0.25, 0.62]])]);
    pub static STEP_BACK: Icon = Icon(&[
        Line(&[[-0.55, -0.55], [-0.55, 0.55]]),
        Fill(&[[0.55, -0.48], [-0.12, 0.0], [0.55, 0.48]]),
    ]);
    pub static STEP_ON: Icon = Icon(&[
        Line(&[[0.55, -0.55], [0.55, 0.55]]),
        Fill(&[[-0.55, -0.48], [0.12, 0.0], [-0.55, 0.48]]),
    ]);
    pub static UNDO: Icon = Icon(&[
        Line(&[[-0.35, -0.68], [-0.75, -0.28], [-0.35, 0.12]]),
        Line(&[[-0.7, -0.28], [0.25, -0.28]]),
        Arc { centre: [0.25, 0.2], radius: 0.48, from: 270.0, to: 450.0 },
        Line(&[[0.25, 0.68], [-0.15, 0.68]]),
    ]);
    pub static FLAG: Icon = Icon(&[
        Line(&[[-0.55, -0.7], [-0.55, 0.8]]),
        Fill(&[[-0.55, -0.7], [0.62, -0.3], [-0.55, 0.1]]),
    ]);
    pub static FOLDER: Icon = Icon(&[Fill(&[
        [-0.72, -0.52],
        [-0.22, -0.52],
        [-0.04, -0.28],
        [0.72, -0.28],
        [0.72, 0.52],
        [-0.72, 0.52],
    ])]);
    pub static FILM: Icon = Icon(&[
        Arc { centre: [0.0, 0.0], radius: 0.78, from: 0.0, to: 360.0 },
        Fill(&[[-0.16, -0.26], [0.3, 0.0], [-0.16, 0.26]]),
    ]);
    pub static FULL_SCREEN: Icon = Icon(&[
        Line(&[[-0.68, -0.26], [-0.68, -0.68], [-0.26, -0.68]]),
        Line(&[[0.68, -0.26], [0.68, -0.68], [0.26, -0.68]]),
        Line(&[[-0.68, 0.26], [-0.68, 0.68], [-0.26, 0.68]]),
        Line(&[[0.68, 0.26], [0.68, 0.68], [0.26, 0.68]]),
    ]);
    pub static MINUS: Icon = Icon(&[Line(&[[-0.55, 0.0], [0.55, 0.0]])]);
    pub static PLUS: Icon =
        Icon(&[Line(&[[-0.55, 0.0], [0.55, 0.0]]), Line(&[[0.0, -0.55], [0.0, 0.55]])]);
    pub static CROSS: Icon =
        Icon(&[Line(&[[-0.5, -0.5], [0.5, 0.5]]), Line(&[[0.5, -0.5], [-0.5, 0.5]])]);
    pub static SPEECH: Icon = Icon(&[Fill(&[
        [-0.68, -0.55],
        [0.68, -0.55],
        [0.68, 0.28],
        [0.0, 0.28],
        [-0.42, 0.68],
        [-0.38, 0.28],
        [-0.68, 0.28],
    ])]);
    pub static QR_CODE: Icon = Icon(&[
        Line(&[[-0.72, -0.72], [-0.22, -0.72], [-0.22, -0.22], [-0.72, -0.22], [-0.72, -0.72]]),
        Line(&[[0.72, -0.72], [0.22, -0.72], [0.22, -0.22], [0.72, -0.22], [0.72, -0.72]]),
        Line(&[[-0.72, 0.72], [-0.22, 0.72], [-0.22, 0.22], [-0.72, 0.22], [-0.72, 0.72]]),
        Dot { centre: [0.26, 0.26], radius: 0.2 },
        Dot { centre: [0.68, 0.68], radius: 0.2 },
    ]);
    pub static MORE: Icon = Icon(&[
        Dot { centre: [-0.65, 0.0], radius: 0.22 },
        Dot { centre: [0.0, 0.0], radius: 0.22 },
        Dot { centre: [0.65, 0.0], radius: 0.22 },
    ]);
    pub static HEART: Icon = Icon(&[
        Dot { centre: [-0.4, -0.3], radius: 0.47 },
        Dot { centre: [0.4, -0.3], radius: 0.47 },
        Fill(&[[-0.62, -0.08], [0.62, -0.08], [0.0, 0.66]]),
    ]);
    pub static TICK: Icon = Icon(&[Line(&[[-0.6, 0.05], [-0.18, 0.48], [0.62, -0.45]])]);
    pub static MAP: Icon = Icon(&[
        Line(&[[-0.8, -0.5], [-0.27, -0.7], [0.27, -0.5], [0.8, -0.7], [0.8, 0.5], [0.27, 0.7]]),
        Line(&[[-0.8, -0.5], [-0.8, 0.7], [-0.27, 0.5], [0.27, 0.7], [0.27, -0.5]]),
        Line(&[[-0.27, -0.7], [-0.27, 0.5]]),
    ]);
    pub static PICTURE: Icon = Icon(&[
        Dot { centre: [0.48, -0.48], radius: 0.27 },
        Fill(&[[-0.78, 0.6], [-0.3, -0.25], [0.12, 0.42], [0.42, 0.14], [0.78, 0.6]]),
    ]);
}
