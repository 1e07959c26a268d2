//! The pictures on the HUD's buttons.

use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Fill, Line};
pub use crate::stage::paint::icons::{BOLT, FLAG, LOCK, MAP, STAR, UNDO};

pub static CROSSHAIR: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.56, from: 0.0, to: 360.0 },
    Line(&[[-0.84, 0.0], [-0.4, 0.0]]),
    Line(&[[0.84, 0.0], [0.4, 0.0]]),
    Line(&[[0.0, -0.84], [0.0, -0.4]]),
    Line(&[[0.0, 0.84], [0.0, 0.4]]),
]);
pub static FAST: Icon = Icon(&[
    Fill(&[[-0.75, -0.45], [-0.15, 0.0], [-0.75, 0.45]]),
    Fill(&[[0.15, -0.45], [0.75, 0.0], [0.15, 0.45]]),
]);
pub static CUBE: Icon = Icon(&[
    Line(&[
        [0.0, -0.8],
        [0.7, -0.4],
        [0.7, 0.4],
        [0.0, 0.8],
        [-0.7, 0.4],
        [-0.7, -0.4],
        [0.0, -0.8],
    ]),
    Line(&[[-0.7, -0.4], [0.0, 0.0], [0.7, -0.4]]),
    Line(&[[0.0, 0.0], [0.0, 0.8]]),
]);
pub static BOOK: Icon = Icon(&[
    Line(&[
        [0.0, -0.4],
        [-0.78, -0.6],
        [-0.78, 0.45],
        [0.0, 0.65],
        [0.78, 0.45],
        [0.78, -0.6],
        [0.0, -0.4],
    ]),
    Line(&[[0.0, -0.4], [0.0, 0.65]]),
]);
pub static ARRIVAL: Icon = Icon(&[
    Line(&[[0.0, -0.75], [0.0, 0.3]]),
    Line(&[[-0.45, -0.1], [0.0, 0.35], [0.45, -0.1]]),
    Line(&[[-0.65, 0.72], [0.65, 0.72]]),
]);
