//! The pictures on the HUD's buttons.

use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Dot, Fill, Line};

pub static UNDO: Icon = Icon(&[
    Arc { centre: [0.2, 0.17], radius: 0.5, from: -90.0, to: 90.0 },
    Line(&[[0.2, -0.33], [-0.5, -0.33]]),
    Line(&[[0.2, 0.67], [-0.3, 0.67]]),
    Fill(&[[-0.42, -0.64], [-0.8, -0.33], [-0.42, -0.02]]),
]);
pub static BOLT: Icon = Icon(&[Fill(&[
    [0.2, -0.8],
    [-0.45, 0.1],
    [-0.02, 0.1],
    [-0.2, 0.8],
    [0.45, -0.1],
    [0.02, -0.1],
])]);
pub static WARNING: Icon = Icon(&[
    Fill(&[[-0.08, -0.7], [0.08, -0.7], [0.0, 0.12]]),
    Dot { centre: [0.0, 0.65], radius: 0.21 },
    Line(&[[-0.8, -0.4], [-0.55, -0.05]]),
    Line(&[[0.8, -0.4], [0.55, -0.05]]),
]);
pub static MAP: Icon = Icon(&[
    Fill(&[[-0.82, -0.1], [0.82, -0.1], [0.82, 0.1], [-0.82, 0.1]]),
    Fill(&[[-0.35, -0.62], [-0.15, -0.62], [-0.15, 0.62], [-0.35, 0.62]]),
]);
pub static FLAG: Icon = Icon(&[
    Line(&[[-0.55, -0.75], [-0.55, 0.8]]),
    Fill(&[[-0.5, -0.7], [0.65, -0.32], [-0.5, 0.06]]),
]);
pub static FAST: Icon = Icon(&[
    Fill(&[[-0.75, -0.45], [-0.15, 0.0], [-0.75, 0.45]]),
    Fill(&[[0.15, -0.45], [0.75, 0.0], [0.15, 0.45]]),
]);
