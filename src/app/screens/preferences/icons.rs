//! The pictures on the settings' buttons.

use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{self, Arc, Dot, Fill, Line};

const SPEAKER: Stroke = Fill(&[
    [-0.78, -0.16],
    [-0.5, -0.16],
    [-0.16, -0.52],
    [-0.16, 0.52],
    [-0.5, 0.16],
    [-0.78, 0.16],
]);

pub static SOUND: Icon = Icon(&[
    SPEAKER,
    Arc { centre: [-0.1, 0.0], radius: 0.42, from: -25.0, to: 25.0 },
    Arc { centre: [-0.1, 0.0], radius: 0.86, from: -42.0, to: 42.0 },
]);
pub static SILENCE: Icon =
    Icon(&[SPEAKER, Line(&[[0.3, -0.26], [0.82, 0.26]]), Line(&[[0.3, 0.26], [0.82, -0.26]])]);
pub static GEAR: Icon = Icon(&[
    Arc { centre: [0.0, 0.0], radius: 0.42, from: 0.0, to: 360.0 },
    Arc { centre: [0.0, 0.0], radius: 0.52, from: 0.0, to: 360.0 },
    Dot { centre: [0.0, -0.7], radius: 0.22 },
    Dot { centre: [0.61, -0.35], radius: 0.22 },
    Dot { centre: [0.61, 0.35], radius: 0.22 },
    Dot { centre: [0.0, 0.7], radius: 0.22 },
    Dot { centre: [-0.61, 0.35], radius: 0.22 },
    Dot { centre: [-0.61, -0.35], radius: 0.22 },
]);
pub static GAMEPAD: Icon = Icon(&[
    Line(&[[-0.55, -0.5], [0.55, -0.5], [0.72, -0.3], [0.84, 0.45], [0.62, 0.58], [0.3, 0.32]]),
    Line(&[[-0.55, -0.5], [-0.72, -0.3], [-0.84, 0.45], [-0.62, 0.58], [-0.3, 0.32], [0.3, 0.32]]),
    Dot { centre: [-0.3, -0.09], radius: 0.15 },
    Dot { centre: [0.3, -0.09], radius: 0.15 },
]);
