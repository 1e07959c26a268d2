//! The pictures on the HUD's buttons.

use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Fill, Line};
pub use crate::stage::paint::icons::{FLAG, UNDO};

pub static BOLT: Icon = Icon(&[Fill(&[
    [0.2, -0.8],
    [-0.45, 0.1],
    [-0.02, 0.1],
    [-0.2, 0.8],
    [0.45, -0.1],
    [0.02, -0.1],
])]);
pub static CROSSHAIR: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.56, from: 0.0, to: 360.0 },
    Line(&[[-0.84, 0.0], [-0.4, 0.0]]),
    Line(&[[0.84, 0.0], [0.4, 0.0]]),
    Line(&[[0.0, -0.84], [0.0, -0.4]]),
    Line(&[[0.0, 0.84], [0.0, 0.4]]),
]);
pub static MAP: Icon = Icon(&[
    Line(&[[-0.8, -0.5], [-0.27, -0.7], [0.27, -0.5], [0.8, -0.7], [0.8, 0.5], [0.27, 0.7]]),
    Line(&[[-0.8, -0.5], [-0.8, 0.7], [-0.27, 0.5], [0.27, 0.7], [0.27, -0.5]]),
    Line(&[[-0.27, -0.7], [-0.27, 0.5]]),
]);
pub static FAST: Icon = Icon(&[
    Fill(&[[-0.75, -0.45], [-0.15, 0.0], [-0.75, 0.45]]),
    Fill(&[[0.15, -0.45], [0.75, 0.0], [0.15, 0.45]]),
]);
